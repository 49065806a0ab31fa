"""The line, the rectangle and the ellipse, which differ only in the tiles that they cover."""

from narrator_desk.grid import paint_shapes
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Tile
from narrator_desk.ui.features.map.tools.brush import WideTool
from narrator_desk.ui.features.map.tools.shape_tool_base import ShapeTool, dragged_box


class Line(WideTool):
    icon = "M2.5 13.5 13.5 2.5"
    hint = "Drag from end to end. Shift keeps it level or upright."

    def cover(self, start: Tile, tile: Tile, shift: bool) -> Region:
        if shift:
            level = abs(tile[0] - start[0]) >= abs(tile[1] - start[1])
            tile = (tile[0], start[1]) if level else (start[0], tile[1])
        return self.stroke(start, tile)


class Rectangle(ShapeTool):
    icon = "M2 3.5h12v9H2z"
    hint = "Drag from corner to corner. Shift makes a square."

    def cover(self, start: Tile, tile: Tile, shift: bool) -> Region:
        return Region.filling(dragged_box(start, tile, shift))


class Ellipse(ShapeTool):
    icon = "M1.5 8a6.5 5 0 1 0 13 0 6.5 5 0 1 0-13 0"
    hint = "Drag from corner to corner. Shift makes a circle."

    def cover(self, start: Tile, tile: Tile, shift: bool) -> Region:
        return paint_shapes.ellipse(dragged_box(start, tile, shift))
