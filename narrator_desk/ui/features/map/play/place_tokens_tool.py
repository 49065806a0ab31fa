"""Creatures on their way onto the map. The narrator sees where they would stand, and says when."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.map import token_placement
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.document_filter import choice_labels
from narrator_desk.model.documents import Id, by_name
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.wording import short_list
from narrator_desk.refusal import Refusal
from narrator_desk.ui.features.map.board_and_tool_base import Board, Keys, Mode, Pointer, Tool
from narrator_desk.ui.features.map.play.token_tray import TokenTray
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import Label


class PlacementTool(Tool):
    modes = (Mode.PLACING,)
    _groups: Sequence[Sequence[Id]] = ()
    """Each is placed by a click of its own."""
    _encounter: Id | None = None
    _spot: Tile | None = None
    _pointed: Tile | None = None
    """The spot that was proposed holds until the mouse leaves the tile that it rests on."""
    _places: dict[Id, Tile] | None = None

    def begin(self, *groups: Sequence[Id]) -> None:
        board, documents = self.board, self.desk.documents
        self._groups = [each for each in groups if all(map(documents.lookup, each))]
        self._encounter = board.encounter.id if board.encounter else None
        if not self._groups:
            board.use(board.tools[0])
            return
        group = self._next_group
        self._spot = token_placement.proposed_tile(board.documents, board.field, group)
        self._pointed = board.pointer.tile if board.pointer and self._spot else None
        board.use(PlacementTool)
        if self._spot:
            board.bring_into_view(Box(*self._spot))

    def refresh(self) -> None:
        board, documents, self._places = self.board, self.desk.documents, None
        waiting = [each for id in self._next_group if (each := documents.find(id, Creature))]
        elsewhere = self._encounter != (board.encounter.id if board.encounter else None)
        if elsewhere or len(waiting) < len(self._next_group):
            board.use(board.tools[0])
        else:
            names = short_list([each.name for each in waiting], 1)
            self._prompt.setText(f"Click where to put {names}. Players see nothing until then.")

    def options(self) -> list[QWidget]:
        return [self._prompt, Button("Cancel · Esc", self.begin, "flat")]

    def move(self, at: Pointer) -> None:
        if at.tile != self._pointed:
            self._spot = self._pointed = at.tile
            self._places = None

    def release(self, at: Pointer) -> None:
        self.put_down(at.tile)

    def keys(self) -> Keys:
        return {"Return": partial(self.put_down, self._spot)} if self._spot else {}

    def put_down(self, tile: Tile) -> None:
        map, group = self.board.map.id, self._next_group
        edit = partial(token_placement.place_near, map=map, creatures=group, near=tile)
        if self.desk.do("Place tokens", self.board.on_tokens(edit)):
            self.begin(*self._groups[1:])

    def paint(self, painter: QPainter) -> None:
        board, documents = self.board, self.desk.documents
        if self._places is None and (spot := self._spot):
            self._places = {}
            with suppress(Refusal):  # The narrator is told on clicking there.
                self._places = token_placement.free_tiles(
                    board.documents, board.field, self._next_group, spot
                )
        for id, place in (self._places or {}).items():
            creature = documents.get(id, Creature)
            box = Box(*place, *creature.footprint)
            painter.setOpacity(0.7)
            board.part(TokenTray).draw(painter, creature, board.camera.rect(box))
            painter.setOpacity(1)
            preview_outlines.frame(painter, board, box)

    @property
    def _next_group(self) -> Sequence[Id]:
        return self._groups[0] if self._groups else ()

    @cached_property
    def _prompt(self) -> Label:
        self.board.own(prompt := Label(""))
        return prompt


def place_missing(board: Board, tile: Tile | None = None) -> None:
    """One side after another, and the first of them on a tile that has been chosen already."""
    sides = token_placement.missing_by_side(board.documents)
    if _begin(board, sides, "Everyone is on a map already.") and tile:
        board.part(PlacementTool).put_down(tile)


def bring_party(board: Board) -> None:
    everyone = [each.id for each in party(board.desk.documents)]
    _begin(board, [everyone], "The party has no characters yet.")


def send(board: Board) -> None:
    """The selected creatures stay where they are until the other map has been clicked."""
    creatures, tokens = board.desk.subjects(), places.all_tokens(board.documents)
    here = {tokens[id].map for id in creatures if id in tokens}
    maps = choice_labels(by_name(e for e in board.desk.documents.all(BattleMap) if {e.id} != here))

    def go(map: Id) -> None:
        board.open(map)
        board.part(PlacementTool).begin(creatures)

    if not creatures:
        board.desk.say("Select a creature first.")
    elif not maps:
        board.desk.say("There is no other map. Make or import one first.")
    elif len(maps) == 1:
        go(*maps.values())
    else:
        items = [(name, partial(go, id)) for name, id in maps.items()]
        board.menu_wanted.emit(board.in_view().centre, items)


def _begin(board: Board, groups: Sequence[Sequence[Id]], otherwise: str) -> bool:
    if not board.require_map():
        return False
    if any(groups):
        board.part(PlacementTool).begin(*groups)
    else:
        board.desk.say(otherwise)
    return any(groups)
