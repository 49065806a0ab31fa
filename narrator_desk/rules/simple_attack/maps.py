"""Simple Attack has no grid, so its map measures and shows, and limits nothing."""

from collections.abc import Sequence
from itertools import pairwise

from narrator_desk.grid.lights import LightLevel
from narrator_desk.grid.templates import Template
from narrator_desk.grid.tiles import Box, Tile, king_distance
from narrator_desk.model.battlefield import Battlefield
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.events import Did, who
from narrator_desk.model.ground import Footing, Ground
from narrator_desk.rules import moves
from narrator_desk.rules.moves import NO_WAY, Gait, Move
from narrator_desk.rules.simple_attack import deeds, figures, sighting, table
from narrator_desk.rules.simple_attack.house_rules import FEET_PER_TILE
from narrator_desk.rules.system import Deed

gaits = (Gait.WALK,)


class Mover:
    """Goes round walls, objects and impassable ground, with a diagonal counting 1."""

    def __init__(self, documents: Documents, field: Battlefield, id: Id) -> None:
        from narrator_desk.model.ways import Ways  # Keeps numpy out of fights with no map.

        self._documents, self._field, self._id = documents, field, id
        objects = (obstacle.box for obstacle in field.map.obstacles)
        self._ways = Ways(field, id, _price, objects, diagonal=True)

    def plan(self, stops: Sequence[Tile]) -> Move:
        path = self._ways.cheapest(stops)
        places = path.tiles if path else tuple(stops)
        due = moves.hazards_met(self._field, self._id, list(enumerate(places))[1:])
        feet = measure(self._documents, [Box(*place) for place in places])
        faults = () if path else (NO_WAY,)
        return Move(self._id, Gait.WALK, places, feet, faults=faults, due=moves.in_order(due))

    def reach(self, stops: Sequence[Tile]) -> list[frozenset[Tile]]:
        return []

    def zones_under(self) -> list[Reminder]:
        return moves.zones_under(self._field, self._id)


def mover(documents: Documents, field: Battlefield, id: Id, gait: Gait) -> Mover:
    return Mover(documents, field, id)


def pay(draft: Draft, move: Move) -> None:
    if table.fight_of(draft, move.creature):
        draft.tell(Did(who(figures.of(draft, move.creature)), f"moves {move.caption}"))


def settle(draft: Draft, reminder: Reminder) -> bool:
    """Its moves meet nothing but hazards, which the desk settles."""
    return True


def measure(documents: Documents, stops: Sequence[Box]) -> str:
    feet = sum(king_distance(a, b) for a, b in pairwise(stops)) * FEET_PER_TILE.of(documents)
    return "1 foot" if feet == 1 else f"{feet} feet"


def line_of_fire(documents: Documents, actor: Id, target: Id) -> list[str]:
    field = Battlefield.under(documents, actor)
    if not field or target not in field.pieces:
        return []
    seen = sighting.of(documents, actor, target)
    words = [measure(documents, [field.pieces[actor].box, field.pieces[target].box])]
    if not seen.in_sight:
        return [*words, "out of sight"]
    if seen.shelter:
        words.append(f"behind {seen.shelter}")
    if seen.light is not LightLevel.VISIBLE:
        words.append(seen.light.name.title())
    return words


def area_deeds(documents: Documents, actor: Id, area: Template, caught: Sequence[Id]) -> list[Deed]:
    offered = deeds.offered(documents, actor, caught)
    return [deed for deed in offered if deed.group in ("Magic", "Maneuver")]


def strike_cover(draft: Draft, actor: Id) -> int:
    table.act(draft, [actor])
    return draft.ask.amount("Damage", 1)


def _price(ground: Ground) -> int:
    return 0 if ground.footing is Footing.IMPASSABLE else 1
