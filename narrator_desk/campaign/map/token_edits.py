"""Putting tokens on maps, lighting and linking them, with no rule of movement involved."""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec.structs import replace

from narrator_desk.grid.light_types import Light
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.calendar import MINUTE
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Documents, Id, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Stage, Token, current_encounter
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of


def ensure_encounter(draft: Draft) -> Id:
    """The current encounter. When there is none, one for exploring becomes current."""
    if fight := current_encounter(draft):
        return fight.id
    found = next((each for each in draft.all(Encounter) if each.exploring), None)
    fight = found or replace(system_of(draft).turns.new_encounter("Exploring"), exploring=True)
    draft.put(replace(draft.campaign, encounter=draft.put(fight).id))
    return fight.id


def set_map(draft: Draft, encounter: Id, map: Id | None) -> None:
    draft.put(replace(draft.get(encounter, Encounter), map=map))


def toggle_without_tokens(draft: Draft) -> None:
    """Let the players see who is in a fight that has a map, but is played with no tokens."""
    fight = current_encounter(draft)
    if not fight or fight.exploring or fight.tokens:
        raise Refusal("That is for a fight in which nobody has a token.")
    draft.put(replace(fight, without_tokens=not fight.without_tokens))


def put(draft: Draft, encounter: Id, map: Id, places: Mapping[Id, Tile]) -> None:
    """Stand creatures on a map, wherever they were before. They keep their lights and links."""
    fight, area = draft.get(encounter, Encounter), draft.get(map, BattleMap).box
    tokens = {token.creature: token for token in fight.tokens}
    for id, (x, y) in places.items():
        creature = draft.get(id, Creature)
        across, down = creature.footprint
        if not area.holds((x, y)) or not area.holds((x + across - 1, y + down - 1)):
            raise Refusal(f"{creature.name} would be off the map.")
        tokens[id] = replace(tokens.get(id, Token(id, map, x, y)), map=map, x=x, y=y)
    placed = tuple(tokens.values())
    draft.put(replace(fight, tokens=placed, map=fight.map or map, without_tokens=False))


def take_off(draft: Draft, encounter: Id, creatures: Collection[Id]) -> None:
    fight = draft.get(encounter, Encounter)
    left = tuple(token for token in fight.tokens if token.creature not in creatures)
    draft.put(replace(fight, tokens=left))


def give_light(
    draft: Draft, encounter: Id, creatures: Collection[Id], light: Light | None, burns: int = 0
) -> None:
    _update(draft, encounter, creatures, lambda token: replace(token, light=light, burns=burns))


def link(draft: Draft, encounter: Id, creatures: Collection[Id]) -> None:
    """Make several creatures the parts of one colossal creature."""
    if len(creatures) < 2:
        raise Refusal("Select every part of the creature first.")
    shared = new_id()
    _update(draft, encounter, creatures, lambda token: replace(token, link=shared))


def unlink(draft: Draft, encounter: Id, creatures: Collection[Id]) -> None:
    _update(draft, encounter, creatures, lambda token: replace(token, link=None))


def with_parts(encounter: Encounter, creatures: Collection[Id]) -> list[Id]:
    """Some creatures, and all that are linked to them."""
    links = {token.link for token in encounter.tokens if token.creature in creatures} - {None}
    parts = (token.creature for token in encounter.tokens if token.link in links)
    return list(dict.fromkeys((*creatures, *parts)))


def unplaced(documents: Documents, encounter: Encounter | None) -> list[Id]:
    """The party and those in the encounter who are on no map."""
    present = [each.id for each in party(documents)]
    if not encounter:
        return present
    placed = {token.creature for token in encounter.tokens}
    others = [] if encounter.stage is Stage.ENDED else encounter.fighting()
    return [id for id in dict.fromkeys((*present, *others)) if id not in placed]


def bring_party(draft: Draft, old: Encounter, encounter: Id) -> None:
    """Let characters with no place in the next encounter stay where they stood on its map."""
    new = draft.get(encounter, Encounter)
    missing = set(unplaced(draft, new)) & set(draft.campaign.party_order)
    stayed = (token for token in old.tokens if token.creature in missing and token.map == new.map)
    draft.put(replace(new, tokens=(*new.tokens, *stayed)))


def _update(
    draft: Draft, encounter: Id, creatures: Collection[Id], updated: Callable[[Token], Token]
) -> None:
    fight = draft.get(encounter, Encounter)
    if not any(token.creature in creatures for token in fight.tokens):
        raise Refusal("Select a token on the map first.")
    tokens = tuple(updated(each) if each.creature in creatures else each for each in fight.tokens)
    draft.put(replace(fight, tokens=tokens))


class _Lamp(Labelled):
    TORCH = "torch", "Torch"
    CANDLE = "candle", "Candle"
    LANTERN = "lantern", "Lantern"
    BEAM = "beam", "Beam lantern"
    MAGIC = "magic", "Magic light"
    NONE = "none", "None"


_LIGHTS = {
    _Lamp.TORCH: Light(0, 0, bright=3, dim=6, colour="#ffc27a"),
    _Lamp.CANDLE: Light(0, 0, bright=1, dim=3),
    _Lamp.LANTERN: Light(0, 0, bright=5, dim=9),
    _Lamp.BEAM: Light(0, 0, bright=8, dim=14, spread=60),
    _Lamp.MAGIC: Light(0, 0, bright=4, dim=8, colour="#bcd8ff"),
}
_MINUTES_OF_FUEL = {_Lamp.TORCH: 60, _Lamp.CANDLE: 60, _Lamp.LANTERN: 360, _Lamp.BEAM: 360}
_FACINGS = (
    *("East", "South-east", "South", "South-west"),
    *("West", "North-west", "North", "North-east"),
)
_FARTHEST = 60


def carry_light(draft: Draft, encounter: Id, creatures: Sequence[Id]) -> None:
    """Those who all carry one already are offered to put it out."""
    held = (draft.get(encounter, Encounter).token(id) for id in creatures)
    lit = all(token and token.light for token in held)
    kind = draft.ask.pick("light", "Light", _Lamp, _Lamp.NONE if lit else _Lamp.TORCH)
    minutes = _MINUTES_OF_FUEL.get(kind, 0)
    if light := _LIGHTS.get(kind):
        bright = draft.ask.amount("bright", "Bright, in tiles", round(light.bright), high=_FARTHEST)
        dim = draft.ask.amount("dim", "Dim, in tiles", round(light.dim), high=_FARTHEST)
        facing = draft.ask.position("facing", "Facing", _FACINGS) if light.spread < 360 else 0
        light = replace(light, bright=bright, dim=dim, facing=45 * facing)
        minutes = draft.ask.amount("minutes", "Minutes it lasts, or 0 for ever", minutes, high=9999)
    give_light(draft, encounter, creatures, light, minutes * MINUTE)
