"""Lifting and laying fog by hand: with a brush, a rectangle, or one click for a room."""

from functools import partial

from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.players import fog_edits
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.fog import FogLevel, fog_of
from narrator_desk.ui.features.map.board_and_tool_base import Board, BoardPart, Mode
from narrator_desk.ui.features.map.tool_list import FOG_VERBS
from narrator_desk.ui.features.map.tools.brush import Brush
from narrator_desk.ui.features.map.tools.fill import Fill
from narrator_desk.ui.features.map.tools.line_rectangle_ellipse import Rectangle
from narrator_desk.ui.features.map.tools.option_fields import bind_field, with_tooltip
from narrator_desk.ui.features.map.tools.shape_tool_base import ShapeTool
from narrator_desk.ui.kit.buttons import MenuButton
from narrator_desk.ui.kit.fields import Checkbox, Segments
from narrator_desk.ui.kit.popup_menus import MenuItem


def paint_all(board: Board, fog_level: FogLevel) -> None:
    edit = partial(fog_edits.paint_all, map=board.map.id, fog_level=fog_level)
    board.desk.do(f"{FOG_VERBS[fog_level]} the whole map", edit)


class FogOptions(BoardPart):
    fog_level = FogLevel.CLEAR

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        hint = "Whether the party’s sight and light lift this map’s fog"
        self.by_sight = Checkbox("By sight", hint)
        self.by_sight.edited.connect(self._set_by_sight)
        verbs = Segments({verb: fog_level for fog_level, verb in FOG_VERBS.items()}, "segment")
        bind_field(verbs, self.fog_level, partial(setattr, self, "fog_level"))
        hint = "What the tool does. Dim shows a place without its creatures."
        whole = MenuButton("Whole map ▾", self._whole_map_items, "flat")
        self.fields = [with_tooltip(hint, verbs), self.by_sight, whole]
        board.own(*self.fields)

    def _whole_map_items(self) -> list[MenuItem]:
        paint = partial(paint_all, self.board)
        return [(f"{verb} it all", partial(paint, level)) for level, verb in FOG_VERBS.items()]

    def _set_by_sight(self, on: bool) -> None:
        edit = partial(fog_edits.set_by_sight, map=self.board.map.id, by_sight=on)
        self.desk.do("Fog by sight" if on else "Fog by hand", edit)


class _FogTool(ShapeTool):
    modes, sketches = (Mode.FOG,), False

    def apply(self, draft: Draft, region: Region) -> None:
        fog_edits.paint(draft, self.board.map.id, region, self.board.part(FogOptions).fog_level)

    def step(self) -> str:
        return f"{FOG_VERBS[self.board.part(FogOptions).fog_level]} part of the map"

    def options(self) -> list[QWidget]:
        return self.board.part(FogOptions).fields

    def refresh(self) -> None:
        fog = fog_of(self.desk.documents, self.board.map)
        self.board.part(FogOptions).by_sight.display(fog.by_sight)


class FogRoom(Fill, _FogTool):
    hint = "Click a room. It ends at its doors, open or shut."
    _room: Region | None = None

    def refresh(self) -> None:
        self._room = None
        _FogTool.refresh(self)

    def cover(self, start: Tile, tile: Tile, shift: bool) -> Region:
        if self._room is None or tile not in self._room:
            self._room = fog_edits.room(self.board.map, tile)
        return self._room


class FogBrush(Brush, _FogTool):
    """A brush that lifts or lays fog."""


class FogRectangle(Rectangle, _FogTool):
    """A rectangle of fog, lifted or laid."""
