"""The selected prop, which Select and the prop tool both move, turn, resize and copy."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from narrator_desk.campaign.map import editing, prop_edits, stairs
from narrator_desk.grid.tiles import Box, Point, Tile, tile_at
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Edit
from narrator_desk.model.map.prop_kinds import stacking
from narrator_desk.model.map.props import Prop, index_of
from narrator_desk.ui.drawing.map import drawing_primitives, palette
from narrator_desk.ui.features.map.board_and_tool_base import (
    ARROWS,
    Board,
    BoardPart,
    Keys,
    Pointer,
)
from narrator_desk.ui.features.map.hover_text import describe_prop
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.popup_menus import MenuItem

QUARTER, NUDGE = 90, 15
_HANDLE = 4
_HELP = "Drag it or a corner. R turns, Ctrl+D copies, Del removes. Right-click for more."


class _Grip(NamedTuple):
    prop: Prop
    start: Pointer
    anchor: Tile | None
    """The corner that stays, when the opposite one is dragged."""


class PropSelection(BoardPart):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.copied: Prop | None = None
        self.on_change: Callable[[], object] = lambda: None
        self._selected: tuple[Id, Id] | None = None
        self._grip: _Grip | None = None
        self._dragged: Prop | None = None
        board.tool_changed.connect(partial(self.select, None))

    @property
    def prop(self) -> Prop | None:
        map = self.board.map
        if not self._selected or self._selected[0] != map.id:
            return None
        return next((each for each in map.props if each.id == self._selected[1]), None)

    @property
    def is_gripped(self) -> bool:
        return self._grip is not None

    @property
    def is_by_a_corner(self) -> bool:
        return bool(self._grip and self._grip.anchor)

    def under(self, point: Point) -> Prop | None:
        here = index_of(self.board.map.props).meeting(Box(*tile_at(point)))
        return max(reversed(here), key=stacking, default=None)

    def select(self, prop: Prop | None) -> None:
        self._selected = (self.board.map.id, prop.id) if prop else None
        if prop:
            self.desk.hovered.emit(f"{describe_prop(prop)} · {_HELP}")
        self.on_change()
        self.board.update()

    def select_next(self, step: int = 1) -> None:
        """In the order of reading."""
        if props := sorted(self.board.map.props, key=lambda each: (each.y, each.x)):
            place = props.index(self.prop) + step if self.prop else min(step, 0)
            self.desk.select(())
            self.select(prop := props[place % len(props)])
            self.board.bring_into_view(prop.box)

    def grip(self, at: Pointer, other: Prop | None) -> bool:
        """Take hold of the selected one by a corner or its body, or else of another."""
        prop, anchor = self.prop, self._anchor(at.point)
        held = prop if prop and (anchor or (prop.box.holds(at.point) and not other)) else other
        self._grip = _Grip(held, at, anchor) if held else None
        return self.is_gripped

    def drag(self, at: Pointer) -> None:
        if not self._grip:
            return
        prop, start, anchor = self._grip
        dx, dy = (round(at.point[n] - start.point[n]) for n in (0, 1))
        if not (dx or dy or self._dragged):
            return
        if anchor:
            x, y, width, height = prop.box
            corner = 2 * x + width - 1 - anchor[0] + dx, 2 * y + height - 1 - anchor[1] + dy
            moved = prop.on(Box.between(anchor, corner).overlap(self.board.map.box))
        else:
            moved = self._on_the_map(prop.shifted(dx, dy))
            moved = replace(moved, id="copy", link=None) if start.ctrl else moved
        if moved != self._dragged and moved.width and moved.height:
            self._dragged = moved
            self.board.sketch(self._putting(moved))

    def drop(self, at: Pointer) -> bool:
        """Say whether it was dragged at all."""
        self.drag(at)
        grip, dragged = self._grip, self._dragged
        self.let_go()
        if grip and dragged:
            if dragged.id == grip.prop.id:
                self.change("Resize a prop" if grip.anchor else "Move a prop", dragged)
            else:
                self.change("Copy a prop", prop_edits.copy_of(dragged))
        return bool(dragged)

    def let_go(self) -> None:
        if self._dragged:
            self.board.sketch(None)
        self._grip = self._dragged = None

    def change(self, step: str, prop: Prop, run: object = None) -> None:
        if self.desk.do(step, self._putting(prop), run=run):
            self.select(prop)

    def turn(self, degrees: int) -> None:
        if prop := self.prop:
            self.change("Turn a prop", self._on_the_map(prop.turned(degrees)), ("turn", prop.id))

    def keys(self) -> Keys:
        browse: Keys = {".": self.select_next, ",": partial(self.select_next, -1)}
        if self._dragged:
            return {"Ctrl+Z": self.board.cancel}
        if not (prop := self.prop):
            return browse if self.board.map.props else {}
        return {
            **browse,
            **{key: partial(self._step, prop, way) for key, way in ARROWS.items()},
            **{f"Shift+{key}": partial(self._grow, prop, *way) for key, way in ARROWS.items()},
            "]": partial(self._grow, prop, 1, 1),
            "[": partial(self._grow, prop, -1, -1),
            "R": partial(self.turn, QUARTER),
            "Shift+R": partial(self.turn, NUDGE),
            "Ctrl+D": partial(self._duplicate, prop),
            "Ctrl+C": partial(self._copy, prop),
            "Ctrl+X": partial(self._cut, prop),
            "Del": partial(self._remove, prop),
            "Backspace": partial(self._remove, prop),
            "Esc": partial(self.select, None),
        }

    def menu_items(self, prop: Prop) -> Iterator[MenuItem]:
        def switch(title: str, **fields: bool) -> MenuItem:
            return title, partial(self.change, title, replace(prop, **fields))

        yield "Turn it · R", partial(self.change, "Turn a prop", self._on_the_map(prop.turned(90)))
        yield "Make it larger · ]", partial(self._grow, prop, 1, 1)
        if prop.width * prop.height > 1:
            yield "Make it smaller · [", partial(self._grow, prop, -1, -1)
        yield "Duplicate it · Ctrl+D", partial(self._duplicate, prop)
        if prop.shine:
            yield switch("Put it out" if prop.lit else "Light it", lit=not prop.lit)
        title = "Show it to players" if prop.hidden else "Hide it from players"
        yield switch(title, hidden=not prop.hidden)
        yield "Remove it · Del", partial(self._remove, prop)

    def wear_items(self, prop: Prop) -> Iterator[MenuItem]:
        for damage in range(1, min(prop.durability or 0, 6) + 1) if prop.grade else ():
            id = self.board.map.id
            edit = partial(editing.damage_cover, id=id, obstacle=prop.id, damage=damage)
            step = partial(self.board.commit, f"Wear down {prop.name}", edit)
            yield f"Take {damage} from its durability", step

    def paint(self, painter: QPainter) -> None:
        if not (prop := self._dragged or self.prop):
            return
        camera = self.board.camera
        preview_outlines.frame(painter, self.board, prop.box)
        painter.setPen(palette.pen(palette.SHADE, 1))
        painter.setBrush(QColor(theme.colours.accent))
        for corner, _ in _corners(prop.box):
            handle = QRectF(-_HANDLE, -_HANDLE, 2 * _HANDLE, 2 * _HANDLE)
            painter.drawRect(handle.translated(camera.pixel(corner)))
        there = stairs.leads_to(self.desk.documents, prop)
        words = f"{prop.name} to {there.name}" if there else prop.name
        size = preview_outlines.size_of(prop.box)
        drawing_primitives.caption(painter, camera.rect(prop.box), f"{words} · {size}", below=True)

    def _anchor(self, point: Point) -> Tile | None:
        reach = min(2.5 * _HANDLE / self.board.camera.scale, 0.35)
        corners = _corners(self.prop.box) if self.prop else ()
        return next((far for corner, far in corners if math.dist(corner, point) <= reach), None)

    def _on_the_map(self, prop: Prop) -> Prop:
        return prop_edits.kept_within([prop], self.board.map.box)[0]

    def _putting(self, prop: Prop) -> Edit:
        return partial(prop_edits.put, id=self.board.map.id, props=[prop])

    def _step(self, prop: Prop, way: Tile) -> None:
        self.change("Move a prop", moved := self._on_the_map(prop.shifted(*way)), ("move", prop.id))
        self.board.bring_into_view(moved.box)

    def _grow(self, prop: Prop, across: int, down: int) -> None:
        area = self.board.map.box
        width = min(max(prop.width + across, 1), area.width)
        height = min(max(prop.height + down, 1), area.height)
        grown = self._on_the_map(replace(prop, width=width, height=height))
        self.change("Resize a prop", grown, ("resize", prop.id))

    def _duplicate(self, prop: Prop) -> None:
        """To its right or, at the edge of the map, to its left."""
        fits = prop.box.right + prop.width <= self.board.map.box.right
        beside = prop.shifted(prop.width if fits else -prop.width, 0)
        self.change("Copy a prop", prop_edits.copy_of(self._on_the_map(beside)))

    def _copy(self, prop: Prop) -> None:
        self.copied = prop
        self.desk.say(f"{prop.name} is copied. Ctrl+V and a click put it down, on any map.")

    def _cut(self, prop: Prop) -> None:
        self._copy(prop)
        self._remove(prop)

    def _remove(self, prop: Prop) -> None:
        removal = partial(prop_edits.remove, id=self.board.map.id, props={prop.id})
        self.board.commit("Remove a prop", removal)
        self.select(None)


def _corners(box: Box) -> Iterator[tuple[Point, Tile]]:
    """Each, with the tile in the corner opposite."""
    for x, far_x in (box.x, box.right - 1), (box.right, box.x):
        for y, far_y in (box.y, box.bottom - 1), (box.bottom, box.y):
            yield (x, y), (far_x, far_y)
