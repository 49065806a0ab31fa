"""What is drawn above the scenery, apart from the creatures and their doings."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from narrator_desk.campaign.map.rooms import Room
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.rules.engine.dark_sight import dark_sight
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.drawing.map.labels_pins_entrances import (
    draw_caption,
    draw_entrance,
    draw_notes,
    draw_room_pins,
)
from narrator_desk.ui.drawing.map.light import unseen_shade
from narrator_desk.ui.drawing.map.tile_primitives import edges
from narrator_desk.ui.features.map.board_and_tool_base import Board, Mode, Overlay, Underlay
from narrator_desk.ui.features.map.tools.room_key import pin_at
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.theme import TextStyle, faded, px

_LEGIBLE = 20


class LabelsOverlay(Underlay):
    """Labels, pins and entrances."""

    def paint(self, painter: QPainter) -> None:
        board = self.board
        in_view = board.in_view().grown(8)
        notes = [note for note in board.shown.notes if in_view.holds((note.x, note.y))]
        for entrance in board.shown.entrances:
            draw_entrance(painter, board.camera.rect(Box(entrance.x, entrance.y)))
        draw_notes(painter, notes, board.camera, theme.font(TextStyle.SMALL))
        draw_room_pins(painter, board.shown.rooms, board.camera, theme.font(TextStyle.SMALL))


class PinText(Overlay):
    """The words of the pin that the mouse is on."""

    def paint(self, painter: QPainter) -> None:
        board, at = self.board, self.board.pointer
        for note in board.shown.notes:
            spot = note.x, note.y
            if at and note.secret and math.dist(at.point, spot) * board.camera.scale < px(14):
                painter.setFont(theme.font())
                place = board.camera.pixel(spot) + QPointF(0, px(12))
                draw_caption(painter, place, note.text or "An empty pin", board.area())
        if at and (pin := pin_at(board, at.point)):
            painter.setFont(theme.font())
            place = board.camera.pixel((pin.x, pin.y)) + QPointF(0, px(16))
            draw_caption(painter, place, Room(board.documents, board.map, pin).title, board.area())


class LightContours(Underlay):
    """While light is being worked on, the tile edges at which the rules' level changes."""

    def shows(self) -> object:
        return self.board.mode is Mode.LIGHT

    def paint(self, painter: QPainter) -> None:
        board = self.board
        if board.mode is not Mode.LIGHT or board.camera.scale < _LEGIBLE:
            return
        box = board.in_view().grown(1).overlap(board.map.box)
        levels, hair = board.illumination.levels[box.slices], 1 / board.camera.scale
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.setTransform(board.camera.transform, combine=True)
        painter.setPen(palette.pen(faded(palette.CHALK, 0.45), hair, dash=3 * hair))
        for level in LightLevel.DIM, LightLevel.VISIBLE, LightLevel.BLINDING:
            painter.drawLines(edges(Region(box, levels >= level)))


class UnseenOverlay(Overlay):
    """Over everything, while the narrator looks through a creature's eyes."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._drawn_for: object = None
        self._image = QImage()

    def paint(self, painter: QPainter) -> None:
        board = self.board
        if not board.eyes:
            return
        viewers = [placed.box for placed in board.field.parts(board.eyes)]
        keen = dark_sight(board.documents, board.field.creatures[board.eyes].creature)
        wanted = board.size, board.camera, board.illumination, viewers, keen
        if wanted != self._drawn_for:
            self._drawn_for, self._image = wanted, unseen_shade(*wanted)
        painter.drawImage(0, 0, self._image)
