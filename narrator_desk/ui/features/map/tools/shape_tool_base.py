"""What the tools that cover tiles have in common: a drag is sketched, and made one step."""

from functools import partial

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.draft import Draft
from narrator_desk.ui.features.map.board_and_tool_base import Pointer, Tool
from narrator_desk.ui.features.map.tools import preview_outlines
from narrator_desk.ui.features.map.tools.brush_contents import PAINTS, paint_of


class ShapeTool(Tool):
    modes = tuple(PAINTS)
    sketches = True
    """Whether the map shows the edit in mid-drag."""
    start: Tile | None = None
    region: Region | None = None
    """What the drag covers so far."""
    _last: tuple[Tile, bool] | None = None

    def cover(self, start: Tile, tile: Tile, shift: bool) -> Region:
        """The tiles of a drag that has come this far."""
        raise NotImplementedError

    def apply(self, draft: Draft, region: Region) -> None:
        paint_of(self.board).lay(draft, region)

    def step(self) -> str:
        return f"Paint {paint_of(self.board).noun}"

    def press(self, at: Pointer) -> None:
        self.start = self._near_map(at.tile)
        self.move(at)

    def move(self, at: Pointer) -> None:
        tile = self._near_map(at.tile)
        if self.start and (tile, at.shift) != self._last:
            self.region, self._last = self.cover(self.start, tile, at.shift), (tile, at.shift)
            self.board.sketch(partial(self.apply, region=self.region) if self.sketches else None)

    def release(self, at: Pointer) -> None:
        self.move(at)
        region = self.region
        if self.cancel() and region is not None:
            self.board.commit(self.step(), partial(self.apply, region=region))

    def cancel(self) -> bool:
        busy, self.start, self.region, self._last = bool(self.start), None, None, None
        return busy

    def options(self) -> list[QWidget]:
        return paint_of(self.board).options()

    def paint(self, painter: QPainter) -> None:
        if self.region is not None:
            preview_outlines.outline(painter, self.board, self.region)
            preview_outlines.pointer_text(
                painter, self.board, preview_outlines.size_of(self.region.box)
            )
        elif at := self.board.pointer:
            preview_outlines.outline(painter, self.board, self.cover(at.tile, at.tile, shift=False))

    def _near_map(self, tile: Tile) -> Tile:
        """A drag may run off the map, but not so far that its shape is slow to work out."""
        around = self.board.map.box.grown(50)
        return min(max(tile[0], around.x), around.right), min(max(tile[1], around.y), around.bottom)


def dragged_box(start: Tile, tile: Tile, square: bool) -> Box:
    dx, dy = tile[0] - start[0], tile[1] - start[1]
    if square:
        side = max(abs(dx), abs(dy))
        dx, dy = (side if dx >= 0 else -side), (side if dy >= 0 else -side)
    return Box.between(start, (start[0] + dx, start[1] + dy))
