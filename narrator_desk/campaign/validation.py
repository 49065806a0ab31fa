"""What the edits keep true and types cannot say, checked of documents that come from outside."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, to_builtins
from msgspec.structs import astuple

from narrator_desk import limits
from narrator_desk.campaign import roster
from narrator_desk.campaign.tables import editing
from narrator_desk.grid.light_types import Light
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Campaign, Document, Documents, Id
from narrator_desk.model.encounters import Encounter, Layout
from narrator_desk.model.map import battle_map
from narrator_desk.model.map.battle_map import Background, BattleMap
from narrator_desk.model.map.fog import Fog
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.places import Occupants
from narrator_desk.model.projects import Project
from narrator_desk.model.rule_language.names import names_in
from narrator_desk.model.rule_language.rules import Rule
from narrator_desk.model.tables.table import Table
from narrator_desk.model.wording import shortened
from narrator_desk.refusal import Refusal

_FAR = 4 * limits.MAP_SIDE
"""In tiles. Things can be left beyond a map's edge, but never so far."""
_HUGE = 2**62
_KNOWN_GROUND = bytes(Ground)


def check(documents: Documents) -> None:
    """Refuse what is past a limit, or would fail later, in play."""
    for document in documents.all(Document):
        for flaw in _flaws(documents, document):
            raise Refusal(f"“{document.name}” is damaged: {flaw}.")


def _flaws(documents: Documents, document: Document) -> Iterator[str]:
    match document:
        case Campaign():
            yield from _missing(documents, document.party_order)
            tokens = sum(len(each.tokens) for each in documents.all(Occupants))
            if tokens > len(places.all_tokens(documents)):
                yield "a creature stands in two places"
        case Table():
            editing.check_size(len(document.rows))
        case Encounter():
            yield from _encounter_flaws(documents, document)
        case Occupants():
            yield from _occupants_flaws(document)
        case BattleMap():
            yield from _map_flaws(document)
        case Fog() if not all(map(_is_usable, document.memory.pictures)):
            yield "a picture has no true size or place"
        case Project() if document.stages < 1:
            yield "it has no stages"
    is_long = document.has_own_file or isinstance(document, Table)
    if not is_long and _has_huge_number(to_builtins(document)):
        yield "it holds a number too large to use"
    yield from () if is_long else _rule_flaws(document)


def _rule_flaws(document: Document) -> Iterator[str]:
    try:
        names_in(_rules_in(document))  # This reads every phrase and formula in them.
    except Refusal as refusal:
        yield f"one of its rules cannot be read. {shortened(str(refusal), 200).rstrip('.')}"


def _rules_in(value: object) -> Iterator[Rule]:
    if isinstance(value, Rule):
        yield value
    elif isinstance(value, Struct):
        yield from _rules_in(astuple(value))
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _rules_in(each)


def _has_huge_number(value: object) -> bool:
    if isinstance(value, dict | list | tuple):
        return any(map(_has_huge_number, value.values() if isinstance(value, dict) else value))
    return isinstance(value, int | float) and abs(value) > _HUGE


def _encounter_flaws(documents: Documents, fight: Encounter) -> Iterator[str]:
    # The party joins as a fight starts, however full it is.
    roster.check_size(len(fight.opening.roster or fight.roster))
    yield from _missing(documents, (member.creature for member in fight.roster))
    yield from _layout_flaws(fight.setup)
    yield from _layout_flaws(fight.opening)


def _occupants_flaws(occupants: Occupants) -> Iterator[str]:
    maps = {token.map for token in occupants.tokens} | {zone.map for zone in occupants.zones}
    if occupants.id != places.occupants_id(occupants.map) or maps - {occupants.map}:
        yield "it holds what belongs to another map"
    yield from _layout_flaws(occupants)


def _layout_flaws(layout: Layout | Occupants) -> Iterator[str]:
    for token in layout.tokens:
        yield from _too_far("a token", token.x, token.y, *_measures(token.light))
    for zone in layout.zones:
        yield from _too_far("a zone", *zone.template.origin, zone.template.size)


def _map_flaws(map: BattleMap) -> Iterator[str]:
    battle_map.check_size(map.box.width, map.box.height)
    battle_map.check_contents(len(map.walls), len(map.lamps), map.props)
    if map.zones.box != map.box or b"".join(map.ground.chunks).translate(None, _KNOWN_GROUND):
        yield "its tiles cannot be read"
    for wall in map.walls:
        yield from _too_far("a wall", wall.x1, wall.y1, wall.x2, wall.y2)
    for feature in map.features:
        yield from _too_far("something on it", feature.x, feature.y)
    if not all(0 <= pin.reach <= limits.MAP_SIDE for pin in map.rooms):
        yield "a room has no true size"
    for lamp in map.lamps:
        yield from _too_far("a light", *_measures(lamp.shine))
    for prop in map.props:
        yield from _too_far("a prop", *prop.box, prop.turn, *_measures(prop.shine))
        if not 1 <= min(prop.box[2:]) <= max(prop.box[2:]) <= limits.MAP_SIDE:
            yield "a prop has no true size"
    for hazard in map.hazards:
        yield from _too_far("a hazard", *(number for tile in hazard.shape for number in tile))
    if map.background and not _is_usable(map.background):
        yield "its picture has no true size or place"


def _is_usable(picture: Background) -> bool:
    sides = all(0 < side <= limits.IMAGE_SIDE for side in picture.pixels)
    scale = all(1 / _FAR <= side <= _FAR * limits.IMAGE_SIDE for side in picture.pixels_per_tile)
    return sides and scale and max(map(abs, picture.corner)) <= _FAR * limits.IMAGE_SIDE


def _measures(light: Light | None) -> tuple[float, ...]:
    return (light.bright, light.dim, light.facing, light.spread) if light else ()


def _too_far(what: str, *measures: float) -> Iterator[str]:
    if any(abs(measure) > _FAR for measure in measures):
        yield f"{what} reaches far beyond the map"


def _missing(documents: Documents, creatures: Iterable[Id]) -> Iterator[str]:
    if not all(documents.find(id, Creature) for id in creatures):
        yield "one of its creatures is missing"
