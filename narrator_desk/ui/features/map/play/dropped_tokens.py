"""What is dragged onto the map from the Bestiary, an encounter or the turn order."""

from PySide6.QtGui import QPainter

from narrator_desk.campaign import fights
from narrator_desk.campaign.map import dropping
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.ui.features.map.board_and_tool_base import Board, Overlay
from narrator_desk.ui.features.map.tools import preview_outlines


class DroppedTokens(Overlay):
    """Frames the tile that they would land on."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._carried: Creature | Encounter | None = None
        self._tile: Tile | None = None

    def carry(self, document: Document | None) -> bool:
        """Whether it can be put on a map."""
        self._carried = document if isinstance(document, Creature | Encounter) else None
        self.hover(None)
        return bool(self._carried)

    def hover(self, tile: Tile | None) -> None:
        self._tile = tile
        self.board.update()

    def paint(self, painter: QPainter) -> None:
        if self._tile:
            size = self._carried.footprint if isinstance(self._carried, Creature) else ()
            preview_outlines.frame(painter, self.board, Box(*self._tile, *size))

    def drop(self, tile: Tile) -> None:
        carried, map = self._carried, self.board.map.id
        self.carry(None)
        if isinstance(carried, Encounter):
            group = carried.id
            self.desk.do(
                f"Place {carried.name}", lambda d: dropping.drop_group(d, group, map, tile)
            )
        elif carried:
            self._drop_creature(carried, tile)
        self.board.open(map)

    def _drop_creature(self, creature: Creature, tile: Tile) -> None:
        """A new encounter is then the one at hand, so that the next creature joins it too."""
        desk, board = self.desk, self.board
        group = at_hand = board.encounter.id if board.encounter else None

        def drop(draft: Draft) -> None:
            nonlocal group
            group = dropping.drop_creature(draft, creature, at_hand, board.map.id, tile)
            if group != at_hand and not desk.in_preparation:
                fights.make_current(draft, group)

        if desk.do(f"Place {creature.name}", drop) and group != at_hand and desk.in_preparation:
            desk.prepare(group)
