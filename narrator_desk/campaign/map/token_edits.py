"""Putting tokens on maps, lighting and linking them, with no rule of movement involved."""

from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec.structs import replace

from narrator_desk.campaign.map import encounter_setup
from narrator_desk.grid.light_types import Light
from narrator_desk.grid.tiles import Tile
from narrator_desk.model import places
from narrator_desk.model.calendar import MINUTE
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Documents, Id, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Side, Stage, Token, current_encounter
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of


def play_on(draft: Draft, map: Id) -> None:
    """Put a map on the table, for the current encounter too unless that is over."""
    if (fight := current_encounter(draft)) and fight.stage is not Stage.ENDED:
        draft.put(replace(fight, map=map))
    draft.put(replace(draft.campaign, map=map))


def toggle_without_tokens(draft: Draft) -> None:
    """Let the players see who is in a fight that has a map, but is played with no tokens."""
    fight, tokens = current_encounter(draft), places.all_tokens(draft)
    npcs = (
        (m for m in fight.roster if m.creature not in draft.campaign.party_order) if fight else ()
    )
    if not fight or any(member.creature in tokens for member in npcs):
        raise Refusal("That is for a fight in which no NPC has a token.")
    draft.put(replace(fight, without_tokens=not fight.without_tokens))


def put(draft: Draft, map: Id, tiles: Mapping[Id, Tile]) -> None:
    """Stand creatures on a map, wherever they were before. They keep their lights and links."""
    area, standing = draft.get(map, BattleMap).box, places.all_tokens(draft)
    tokens = []
    for id, (x, y) in tiles.items():
        creature = draft.get(id, Creature)
        across, down = creature.footprint
        if not area.holds((x, y)) or not area.holds((x + across - 1, y + down - 1)):
            raise Refusal(f"{creature.name} would be off the map.")
        tokens.append(replace(standing.get(id, Token(id, map, x, y)), map=map, x=x, y=y))
    _take_to_the_map(
        draft, map, [id for id in tiles if id not in standing or standing[id].map != map]
    )
    places.put_tokens(draft, tokens)


def clear_the_fallen(draft: Draft, map: Id) -> None:
    """Take off those who are down, unless they are on the party's side."""
    everyone = Battlefield.of(draft, draft.get(map, BattleMap)).creatures.values()
    vitals, others = system_of(draft).creatures.vitals, (p for p in everyone if not p.waiting)
    fallen = {p.id for p in others if p.member.side is not Side.PARTY and vitals(draft, p.id).down}
    if not fallen:
        raise Refusal("No enemy lies on this map.")
    places.take_off(draft, fallen)


def give_light(
    draft: Draft, creatures: Collection[Id], light: Light | None, burns: int = 0
) -> None:
    _update(draft, creatures, lambda token: replace(token, light=light, burns=burns))


def link(draft: Draft, creatures: Collection[Id]) -> None:
    """Make several creatures the parts of one colossal creature."""
    if len(creatures) < 2:
        raise Refusal("Select every part of the creature first.")
    shared = new_id()
    _update(draft, creatures, lambda token: replace(token, link=shared))


def unlink(draft: Draft, creatures: Collection[Id]) -> None:
    _update(draft, creatures, lambda token: replace(token, link=None))


def with_parts(documents: Documents, creatures: Collection[Id]) -> list[Id]:
    """Some creatures, and all that are linked to them."""
    tokens = places.all_tokens(documents).values()
    links = {token.link for token in tokens if token.creature in creatures} - {None}
    parts = (token.creature for token in tokens if token.link in links)
    return list(dict.fromkeys((*creatures, *parts)))


def unplaced(documents: Documents) -> list[Id]:
    """The party and those in the current encounter who are on no map, or on none of its own."""
    fight, tokens = current_encounter(documents), places.all_tokens(documents)
    wanted = [each.id for each in party(documents)]
    if not fight or fight.stage is Stage.ENDED:
        return [id for id in wanted if id not in tokens]
    floors = encounter_setup.floors_of(documents, fight)
    able = (id for id in fight.fighting() if id in tokens or not _is_down(documents, id))
    placed = {id for id, token in tokens.items() if token.map in floors or not floors}
    return [id for id in dict.fromkeys((*wanted, *able)) if id not in placed]


def _is_down(documents: Documents, id: Id) -> bool:
    """Most of a crowd are unhurt, and their Health need not be worked out."""
    system, creature = system_of(documents), documents.get(id, Creature)
    if creature.wounds:
        return system.creatures.vitals(documents, id).down
    return system.language.is_out(documents, creature)


def _take_to_the_map(draft: Draft, map: Id, arriving: Collection[Id]) -> None:
    """The first of an encounter or of the party to be put down settles where the game is."""
    fight, party = current_encounter(draft), draft.campaign.party_order
    if not any(id in party or (fight and fight.member(id)) for id in arriving):
        return
    if fight and fight.stage is not Stage.ENDED:
        draft.put(replace(fight, map=fight.map or map, without_tokens=False))
    elif not draft.campaign.map:
        play_on(draft, map)


def _update(draft: Draft, creatures: Collection[Id], updated: Callable[[Token], Token]) -> None:
    tokens = [token for id, token in places.all_tokens(draft).items() if id in creatures]
    if not tokens:
        raise Refusal("Select a token on the map first.")
    places.put_tokens(draft, map(updated, tokens))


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


def carry_light(draft: Draft, creatures: Sequence[Id]) -> None:
    """Those who all carry one already are offered to put it out."""
    held = (places.token_of(draft, id) for id in creatures)
    lit = all(token and token.light for token in held)
    kind = draft.ask.pick("light", "Light", _Lamp, _Lamp.NONE if lit else _Lamp.TORCH)
    minutes = _MINUTES_OF_FUEL.get(kind, 0)
    if light := _LIGHTS.get(kind):
        bright = draft.ask.amount("bright", "Bright, in tiles", round(light.bright), high=_FARTHEST)
        dim = draft.ask.amount("dim", "Dim, in tiles", round(light.dim), high=_FARTHEST)
        facing = draft.ask.position("facing", "Facing", _FACINGS) if light.spread < 360 else 0
        light = replace(light, bright=bright, dim=dim, facing=45 * facing)
        minutes = draft.ask.amount("minutes", "Minutes it lasts, or 0 for ever", minutes, high=9999)
    give_light(draft, creatures, light, minutes * MINUTE)
