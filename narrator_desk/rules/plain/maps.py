"""A map that measures and shows, and limits nothing. A diagonal step counts 1."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box, Tile, king_distance
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Reminder, running_fight
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.model.wording import pluralised
from narrator_desk.rules import moves
from narrator_desk.rules.engine import after_moves
from narrator_desk.rules.moves import NO_WAY, Gait, Move, MoveType
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Action


class Mover:
    """Goes round walls, objects and impassable ground."""

    def __init__(self, documents: Documents, field: Battlefield, id: Id) -> None:
        self._documents, self._field, self._id = documents, field, id
        self._routes = Gait(_price, diagonal=True).routes(field, id)

    def preview(self, stops: Sequence[Tile]) -> Move:
        if found := self._routes.cheapest(stops):
            return walk(self._documents, self._field, self._id, found.tiles)
        move = walk(self._documents, self._field, self._id, tuple(stops))
        return replace(move, problems=(NO_WAY,))

    def reach(self, stops: Sequence[Tile]) -> list[frozenset[Tile]]:
        return []

    def zone_reminders(self) -> list[Reminder]:
        return moves.zone_reminders(self._field, self._id)


class Maps:
    move_types: Sequence[MoveType] = (MoveType.WALK,)
    diagonal_steps = True
    after_move = staticmethod(after_moves.after_move)

    def mover(self, documents: Documents, field: Battlefield, id: Id, move_type: MoveType) -> Mover:
        return Mover(documents, field, id)

    def pay_for_move(self, draft: Draft, move: Move) -> None:
        if (fight := running_fight(draft)) and move.creature in fight.fighting():
            draft.narrate(move.creature, f"moves {move.caption}")

    def resolve_reminder(self, draft: Draft, reminder: Reminder) -> bool:
        """Its moves meet nothing but hazards, which the desk settles."""
        return True

    def measure(self, documents: Documents, stops: Sequence[Box]) -> str:
        return pluralised(steps_through(stops), "tile")

    def line_of_fire(self, documents: Documents, actor: Id, target: Id) -> list[str]:
        field = Battlefield.under(documents, actor)
        if not field or target not in field.creatures:
            return []
        return [self.measure(documents, [field.creatures[actor].box, field.creatures[target].box])]

    def area_actions(
        self, documents: Documents, actor: Id, area: Template, caught: Sequence[Id]
    ) -> list[Action]:
        return list(system_of(documents).actions.offered(documents, actor, caught))

    def attack_cover(self, draft: Draft, actor: Id) -> int:
        return draft.ask.amount("damage", "Damage", 1)


def walk(documents: Documents, field: Battlefield, id: Id, path: tuple[Tile, ...]) -> Move:
    met = moves.in_order(moves.hazards_met(field, id, list(enumerate(path))[1:]))
    length = system_of(documents).maps.measure(documents, [Box(*tile) for tile in path])
    return Move(id, MoveType.WALK, path, length, reminders=met)


def steps_through(stops: Sequence[Box]) -> int:
    return sum(king_distance(a, b) for a, b in pairwise(stops))


def _price(ground: Ground) -> int:
    return 0 if ground.footing is Footing.IMPASSABLE else 1
