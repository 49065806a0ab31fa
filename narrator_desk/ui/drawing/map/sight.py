"""What the players know of a map and what they see of it now, as wedges. Units are tiles."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import ClassVar

import numpy as np
from msgspec.structs import replace
from PySide6.QtGui import QPainterPath, QPolygonF

from narrator_desk.campaign.players.public_types import PublicTerrain
from narrator_desk.grid.barriers import Barriers
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Mask, Region
from narrator_desk.grid.tile_layers import Layer
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, Walls
from narrator_desk.grid.wedges import Edge, Wedges
from narrator_desk.model.map.ground import SOLID, Ground
from narrator_desk.ui.drawing.map.tile_primitives import path_of, polygon_of


@dataclass(frozen=True, eq=False)
class SightShapes:
    terrain: PublicTerrain
    walls: Walls
    _last: ClassVar["SightShapes | None"] = None
    """The narrator's map and the players' screen ask for the same. Only speed depends on it."""

    @classmethod
    def of(cls, terrain: PublicTerrain) -> "SightShapes":
        last = cls._last
        if last and last.terrain == terrain:
            return last
        cls._last = made = cls(terrain, _as_walls(terrain.walls, last.walls if last else Walls()))
        return made

    @cached_property
    def ground(self) -> Layer:
        """With its faces of rock."""
        faces = self.terrain.faces
        return self.terrain.ground.painted(
            Region(faces.box, faces.array() > 0).trimmed(), Ground.ROCK
        )

    @cached_property
    def barriers(self) -> Barriers:
        return Barriers.to_sight(self.walls, self.ground, SOLID)

    @cached_property
    def known(self) -> Wedges:
        return self._wedges(self.terrain.fog_levels.array() > 0)

    @cached_property
    def clear(self) -> Wedges:
        """Of the tiles that show their light. On paper, all that are known do."""
        lit = self.terrain.levels.array() > 0
        remembered = (self.terrain.fog_levels.array() > 0) & ~lit
        return self._wedges(lit) if remembered.any() else self.known

    def _wedges(self, tiles: Mask) -> Wedges:
        """One who stands in the dark knows that tile, and no way from it to any other."""
        levels = self.terrain.levels
        dark = Region(levels.box, levels.array() == LightLevel.DARK)
        return Wedges.of(Region(levels.box, tiles), self.barriers, dark)


def _as_walls(wanted: tuple[Wall, ...], old: Walls) -> Walls:
    """With the chunks of `old` that are still right, and in an order that owes it nothing."""
    had, has, kept = set(old), set(wanted), set(map(id, old.chunks))
    chunks = (
        e if id(e) in kept else replace(e, walls=tuple(sorted(e.walls, key=attrgetter("ends"))))
        for e in old.changed(has - had, had - has).chunks
    )
    return Walls(tuple(sorted(chunks, key=attrgetter("place"))))


def outside(wedges: Wedges, tiles: Region) -> QPainterPath:
    """What lies outside the shape, of its own tiles and some others. Clip it to their box."""
    box = tiles.box
    path = path_of(Region(box, tiles.mask & ~wedges.tiles.over(box)))
    for edge in _near(wedges, box):
        path.addPolygon(_between(edge))
    return path


def rim_of(wedges: Wedges, box: Box) -> QPainterPath:
    """What lies outside the shape, on the tiles that it reaches in and near a box."""
    return outside(wedges, Region(box.grown(2), wedges.rim.over(box.grown(2))))


@lru_cache(maxsize=4096)
def _between(edge: Edge) -> QPolygonF:
    """What lies between its steps and its line, which changes sides."""
    return polygon_of(np.array([*edge.steps, *edge.line[::-1], edge.steps[0]], np.float64))


def edge_lines(wedges: Wedges, box: Box) -> list[QPolygonF]:
    return [polygon_of(np.array(edge.line, np.float64)) for edge in _near(wedges, box)]


def _near(wedges: Wedges, box: Box) -> list[Edge]:
    return [edge for edge in wedges.edges if edge.box.meets(box)]
