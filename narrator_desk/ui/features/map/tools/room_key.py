"""Numbering rooms, each of which then has a key."""

import math
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.map import rooms
from narrator_desk.grid.tiles import Box, Point, Tile, centre
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battle_map import REACH, BattleMap, RoomPin
from narrator_desk.model.map.room_areas import room_at, tiles_of
from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.features.map.board_and_tool_base import Board, Mode, Pointer
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.object_tool_base import ObjectTool
from narrator_desk.ui.features.map.tools.option_fields import with_label
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Number
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.labels import caption
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.theme import faded, px

_FURTHEST = 40


def pin_at(board: Board, point: Point) -> RoomPin | None:
    reach = px(12) / board.camera.scale
    return next((e for e in board.map.rooms if math.dist((e.x, e.y), point) < reach), None)


def open_key(board: Board, pin: RoomPin, naming: bool = False) -> None:
    board.desk.run("room key", board.map.id, pin.id, naming)


def add_key(board: Board, tile: Tile, reach: int = REACH) -> None:
    before = board.map
    board.commit(
        "Add a room key", partial(rooms.add_room, map=before.id, at=centre(tile), reach=reach)
    )
    for pin in board.desk.documents.get(before.id, BattleMap).rooms[len(before.rooms) :]:
        open_key(board, pin, naming=True)


def floor_item(board: Board, tile: Tile) -> MenuItem:
    if pin := room_at(board.map, tile):
        return f"Open the key to room {pin.number}", partial(open_key, board, pin)
    return "Write a key for this room", partial(add_key, board, tile)


class RoomKeyTool(ObjectTool[RoomPin]):
    modes, noun = (Mode.ROOMS,), "room’s number"
    hint = "Click in a room to number it and write its key. Drag a number to move it."
    pattern = RoomPin(x=0.5, y=0.5, number=0, page="")

    def placed(self) -> Sequence[RoomPin]:
        return self.board.map.rooms

    def is_at(self, feature: RoomPin, at: Pointer) -> bool:
        return centre(at.tile) == (feature.x, feature.y) or feature is pin_at(self.board, at.point)

    def made(self, start: Pointer, at: Pointer) -> RoomPin:
        number = max((pin.number for pin in self.placed()), default=0) + 1
        return replace(super().made(start, at), number=number)

    def release(self, at: Pointer) -> None:
        if pin := self.selected:
            super().release(at)
            open_key(self.board, pin)
        else:
            self.cancel()
            add_key(self.board, at.tile, self.pattern.reach)

    def fields(self, form: Form) -> list[QWidget]:
        def key_pins(draft: Draft) -> None:
            rooms.key_pins(draft, self.board.map.id)

        title, about = "Make rooms of the pins", "Each plain pin’s words become a room’s key"
        convert = Button(title, partial(self.board.commit, title, key_pins), "snug", about)
        booklet = Button("Print the booklet…", partial(self.desk.run, "print booklet"), "snug")
        reach = with_label("Reach", form.bind(Number(1, _FURTHEST, 52), "reach"))
        reach.setToolTip("The most steps from its number that count as the room")
        return [caption("Click in a room to write its key."), reach, convert, booklet]

    def paint(self, painter: QPainter) -> None:
        """The floor that counts as the room."""
        if pin := self.highlighted():
            for tile in tiles_of(self.board.shown, pin):
                painter.fillRect(self.board.camera.rect(Box(*tile)), faded(palette.SECRET, 0.22))
            preview_outlines.ring(painter, self.board, (pin.x, pin.y), px(16))
