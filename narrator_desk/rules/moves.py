"""A move on the map, in the words that every game and the window share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import Reminder, Token
from narrator_desk.model.map.battle_map import Hazard
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.model.map.props import CoverGrade

if TYPE_CHECKING:
    from narrator_desk.model.map.routes import CreatureRoutes

HAZARD = "hazard"
NO_WAY = "No open way leads there."
_BY_FOOTING = {Footing.FIRM: 1, Footing.SLIPPERY: 1, Footing.ROUGH: 2, Footing.IMPASSABLE: 0}
_PRICES = {ground: _BY_FOOTING[ground.footing] for ground in Ground}


class MoveType(StrEnum):
    WALK = "Move"
    JUMP = "Jump"
    FORCED = "Forced"
    """Pushed or pulled, in a straight line and at no cost."""
    FREE = "Free"
    """Picked up and put down, outside the rules."""


class Move(Struct, frozen=True):
    """What a drag would do if it were dropped now."""

    creature: Id
    move_type: MoveType
    path: tuple[Tile, ...]
    """The top left tile of its footprint at each step, from where it stands."""
    caption: str = ""
    cost: int = 0
    problems: tuple[str, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    """In the order that they are met."""
    rough: int = 0
    """How many of its tiles cost more than others."""


class Mover(Protocol):
    """Kept for the length of a drag. Stops begin with where the creature stands."""

    def preview(self, stops: Sequence[Tile]) -> Move: ...

    def reach(self, stops: Sequence[Tile]) -> Sequence[frozenset[Tile]]:
        """Where it could go on to from the last stop, in bands that cost ever more of its turn."""

    def zone_reminders(self) -> Sequence[Reminder]:
        """What is due because its turn starts where it stands."""


class Gait(NamedTuple):
    """How a creature gets about a map that has nobody else on it."""

    price: Callable[[Ground], int]
    """Of entering a tile, or 0 where it cannot."""
    stopped_by: frozenset[CoverGrade] = frozenset(CoverGrade)
    """The objects that it must go round."""
    diagonal: bool = False
    through_walls: bool = False

    def routes(self, field: Battlefield, id: Id, blocked: Iterable[Box] = ()) -> "CreatureRoutes":
        from narrator_desk.model.map.routes import CreatureRoutes  # Keeps numpy out of loading.

        objects = (each.box for each in field.map.obstacles if each.grade in self.stopped_by)
        ways = {"diagonal": self.diagonal, "through_walls": self.through_walls}
        return CreatureRoutes(field, id, self.price, (*objects, *blocked), **ways)


class Threat(NamedTuple):
    """An enemy who would strike at a creature that leaves its reach."""

    enemy: PlacedCreature
    box: Box
    reach: int


class Walker(Struct, frozen=True):
    """All that is needed to choose a creature's way for it."""

    body: Id
    """Itself, or what carries it."""
    gait: Gait
    budgets: Sequence[int]
    """What it can spend on tiles with no further action, with one, with two…"""
    along: Callable[[tuple[Tile, ...], int], Move]
    """The move by an open path, whose ground costs so much."""
    blockers: Callable[[Box], Sequence[Box]]
    """The creatures in an area that it cannot pass."""
    threats: Callable[[Box], Sequence[Threat]] = lambda _area: ()
    """Those who reach into an area."""


TimedReminder = tuple[int, Reminder]
"""A reminder, after the number of the step at which it is met."""


def price_on_foot(ground: Ground) -> int:
    return _PRICES[ground]


def in_order(reminders: Iterable[TimedReminder]) -> tuple[Reminder, ...]:
    return tuple(reminder for _, reminder in sorted(reminders, key=lambda each: each[0]))


def token_at(placed: PlacedCreature, place: Tile) -> Token:
    return replace(placed.token, x=place[0], y=place[1])


def footprints(parts: Sequence[PlacedCreature], place: Tile) -> list[Box]:
    """Where each part of a creature is when the first is at a place."""
    lead = parts[0].token
    return [part.box.shifted(place[0] - lead.x, place[1] - lead.y) for part in parts]


def hazards_met(
    field: Battlefield, id: Id, steps: Sequence[tuple[int, Tile]]
) -> Iterator[TimedReminder]:
    """Each hazard counts once a move, for the first part of the creature that touches it.

    A zone that a rule laid counts only for those whom it affects, as they come in.
    """
    parts = field.parts(id)
    touched = [
        (step, place, part, frozenset(box.tiles()))
        for step, place in (steps if field.hazards else ())
        for part, box in zip(parts, footprints(parts, place), strict=True)
    ]
    zones = {zone.id: zone for zone in field.zones}
    for hazard in field.hazards:
        tiles, zone = field.hazard_tiles[hazard.id], zones.get(hazard.id)
        outside = all(tiles.isdisjoint(part.box.tiles()) for part in parts)
        for step, place, part, under in touched:
            if tiles.isdisjoint(under):
                continue
            ruled, at = zone and zone.status, token_at(parts[0], place)
            if zone and ruled and not (outside and zone.affects(part.member)):
                continue
            met = _meeting(part, "enters" if ruled else "crosses", hazard, at)
            yield step, replace(met, zone=hazard.id) if zone and outside else met
            break


def zone_reminders(field: Battlefield, id: Id) -> list[Reminder]:
    placed = field.creatures[id]
    return [
        _meeting(placed, "starts a turn in", zone, placed.token)
        for zone in field.zone_hazards
        if zone.outcomes and not field.hazard_tiles[zone.id].isdisjoint(placed.box.tiles())
    ]


def _meeting(placed: PlacedCreature, verb: str, hazard: Hazard, at: Token) -> Reminder:
    does = ", ".join(map(str, hazard.outcomes))
    text = f"{placed.creature.name} {verb} {hazard.name}" + (f": {does}" if does else "")
    return Reminder(text, placed.id, HAZARD, at=at, outcomes=hazard.outcomes)
