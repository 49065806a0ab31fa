"""Placing lights, and setting the ambient level."""

import math
from collections.abc import Sequence
from functools import cached_property, partial

from msgspec.structs import replace
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk import limits
from narrator_desk.campaign.map import editing
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.tiles import Point, centre, snapped
from narrator_desk.model.map.battle_map import Lamp
from narrator_desk.model.map.looks import TimeOfDay
from narrator_desk.refusal import Refusal
from narrator_desk.ui.features.map.board_and_tool_base import Board, Mode, Pointer
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.object_tool_base import ObjectTool
from narrator_desk.ui.features.map.tools.option_fields import (
    bind_field,
    choice,
    with_label,
    with_tooltip,
)
from narrator_desk.ui.kit.fields import Checkbox, Choice, ParsedText, Segments
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.theme import px

LEVELS = {level.name.title(): level for level in LightLevel}
_COLOURS = {
    "Flame": "#ffd9a0",
    "White": "#ffffff",
    "Moon": "#b4ccff",
    "Red": "#ff6a55",
    "Green": "#7df08e",
    "Blue": "#5aa8ff",
    "Violet": "#c58aff",
}
_SPREADS = {"Round": 360.0} | {f"{angle:g}° beam": angle for angle in (180.0, 90.0, 60.0, 30.0)}
_STRENGTHS = {"Visible": LightLevel.VISIBLE, "Blinding": LightLevel.BLINDING}


class LampTool(ObjectTool[Lamp]):
    modes, noun = (Mode.LIGHT,), "lamp"
    hint = (
        "Click to place a light, off the tile’s centre with Ctrl. Drag to aim a new beam, and\n"
        "Shift-drag to aim an old one. Double-click a lamp to put it out or light it."
    )
    pattern = Lamp(x=0, y=0)

    def placed(self) -> Sequence[Lamp]:
        return self.board.map.lamps

    def is_at(self, feature: Lamp, at: Pointer) -> bool:
        return math.dist((feature.x, feature.y), at.point) < 0.45

    def made(self, start: Pointer, at: Pointer) -> Lamp:
        beam = self.pattern.shine.spread < 360
        x, y = _spot(start if beam else at)
        lamp = replace(self.pattern, x=x, y=y)
        return _aimed(lamp, at) if beam else lamp

    def moved(self, feature: Lamp, start: Pointer, at: Pointer) -> Lamp:
        if at.shift:
            return _aimed(feature, at)
        if math.dist(start.point, at.point) < 0.2:
            return feature
        x, y = _spot(at)
        return replace(feature, x=x, y=y)

    def double_click(self, at: Pointer) -> None:
        self.switch()

    def change(self, feature: Lamp) -> None:
        """A radius counts when it is finished: 35, on the way from 3 to 5, would lift the fog."""
        if self.selected:
            self.desk.deferred.when_typed(
                partial(self.desk.do, "Change a lamp", self._placing(feature))
            )
        else:
            super().change(feature)

    def switched(self, feature: Lamp) -> tuple[str, Lamp]:
        return "Put it out" if feature.lit else "Light it", replace(feature, lit=not feature.lit)

    def fields(self, form: Form) -> list[QWidget]:
        level = "Level in the bright radius"
        return [
            self.times,
            self.ambient,
            with_label("Bright", form.bind(_distance_field(), "shine", "bright")),
            with_label("Dim", form.bind(_distance_field(), "shine", "dim")),
            with_tooltip("Colour", form.bind(Choice(_COLOURS), "shine", "colour")),
            with_tooltip("Spread", form.bind(Choice(_SPREADS), "shine", "spread")),
            with_tooltip(level, form.bind(Choice(_STRENGTHS), "shine", "level")),
            self.for_the_next(form, Checkbox("Lit", "Whether the next one is placed lit"), "lit"),
            self.switch_button(form, "Light it"),
        ]

    @cached_property
    def times(self) -> QWidget:
        board, times = self.board, Segments({each.label: each for each in TimeOfDay}, "segment")
        bind_field(times, board.map.time, partial(set_time, board))
        board.refreshed.connect(lambda: times.display(board.map.time))
        return with_tooltip("Time of day", times)

    @cached_property
    def ambient(self) -> QWidget:
        board = self.board
        levels = choice(LEVELS, board.map.ambient, partial(set_ambient, board))
        board.refreshed.connect(lambda: levels.display(board.map.ambient))
        return with_label("Ambient", levels)

    def paint(self, painter: QPainter) -> None:
        board = self.board
        for each in self.placed():
            if each.shine.baked:  # These have no flame of their own to be found by.
                preview_outlines.ring(painter, board, (each.x, each.y), 4)
        if lamp := self.highlighted():
            spot, scale = (lamp.x, lamp.y), board.camera.scale
            preview_outlines.ring(painter, board, spot, 0.3 * scale)
            preview_outlines.ring(painter, board, spot, lamp.shine.bright * scale, dash=9)
            preview_outlines.ring(painter, board, spot, lamp.shine.dim * scale, dash=3)


def set_ambient(board: Board, level: LightLevel) -> None:
    edit = partial(editing.set_ambient, id=board.map.id, level=level)
    board.commit("Set the ambient light", edit)


def set_time(board: Board, time: TimeOfDay) -> None:
    board.commit("Set the time of day", partial(editing.set_time, id=board.map.id, time=time))


def _distance_field() -> ParsedText:
    """A number of tiles, which need not be whole."""
    field = ParsedText(_tiles, lambda tiles: f"{tiles:.3g}")
    field.setFixedWidth(px(44))
    return field


def _tiles(text: str) -> float:
    if text.replace(".", "", 1).isdecimal() and float(text) <= limits.MAP_SIDE:
        return float(text)
    raise Refusal(f"Type a number of tiles, up to {limits.MAP_SIDE}.")


def _spot(at: Pointer) -> Point:
    return snapped(at.point) if at.ctrl else centre(at.tile)


def _aimed(lamp: Lamp, at: Pointer) -> Lamp:
    dx, dy = at.point[0] - lamp.x, at.point[1] - lamp.y
    if math.hypot(dx, dy) < 0.7:
        return lamp
    facing = round(math.degrees(math.atan2(dy, dx)) / 5) * 5 % 360
    return replace(lamp, shine=replace(lamp.shine, facing=facing))
