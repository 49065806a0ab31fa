"""The ground that auras and zones cover."""

from collections import defaultdict

from PySide6.QtGui import QColor, QPainter

from narrator_desk.grid.tiles import Tile
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import Side
from narrator_desk.rules.engine.auras import auras_of
from narrator_desk.ui.core.widgets.avatar import side_colour
from narrator_desk.ui.drawing.map import drawing_primitives, palette
from narrator_desk.ui.features.map.board_and_tool_base import Board, Overlay, Underlay

Tiles = frozenset[Tile]


class AurasAndZones(Underlay):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.auras: dict[tuple[Id, Side, Tiles], list[str]] = {}
        """The names of those that one creature has over the same tiles."""

    def refresh(self) -> None:
        board, self.auras = self.board, defaultdict(list)
        for placed in (each for each in board.field.creatures.values() if not each.waiting):
            for aura in auras_of(board.documents, board.field, placed):
                self.auras[placed.id, placed.member.side, aura.tiles].append(aura.name)

    def zones(self) -> list[tuple[Tiles, str]]:
        field = self.board.field
        return [
            (field.hazard_tiles[zone.id], zone.name if zone.revealed else f"{zone.name} · hidden")
            for zone in field.zone_hazards
        ]

    def shows(self) -> object:
        return list(self.auras), self.zones()

    def paint(self, painter: QPainter) -> None:
        camera = self.board.camera
        for _, side, tiles in self.auras:
            drawing_primitives.shade(painter, camera, tiles, QColor(side_colour(side)), 0.1)
        for tiles, name in self.zones():
            if tiles:
                drawing_primitives.shade(painter, camera, tiles, palette.AREA, 0.2, dashed=True)
            drawing_primitives.name_area(painter, camera, tiles, name)


class AuraNames(Overlay):
    """Only those of the selected are named, or a crowd would be all captions."""

    def paint(self, painter: QPainter) -> None:
        for (id, _, tiles), names in self.board.part(AurasAndZones).auras.items():
            if id in self.desk.selection:
                drawing_primitives.name_area(painter, self.board.camera, tiles, ", ".join(names))
