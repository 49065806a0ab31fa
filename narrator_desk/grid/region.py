"""A set of tiles of any shape, held as a mask."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from narrator_desk.grid.tiles import Box, Tile

Mask = NDArray[np.bool_]
T = TypeVar("T", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Region:
    """The tiles of `box` where `mask[y, x]`, counted from the box's corner, is true."""

    box: Box
    mask: Mask

    @classmethod
    def filling(cls, box: Box) -> "Region":
        """Every tile of a box."""
        return cls(box, np.ones((box.height, box.width), bool))

    @classmethod
    def of(cls, tiles: Iterable[Tile]) -> "Region":
        xs, ys = np.array(list(tiles), int).reshape(-1, 2).T
        if not len(xs):
            return cls.filling(Box(0, 0, 0, 0))
        box = Box.between((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max())))
        mask = np.zeros((box.height, box.width), bool)
        mask[ys - box.y, xs - box.x] = True
        return cls(box, mask)

    def __iter__(self) -> Iterator[Tile]:
        ys, xs = self.mask.nonzero()
        return zip((xs + self.box.x).tolist(), (ys + self.box.y).tolist(), strict=True)

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))

    def __contains__(self, tile: Tile) -> bool:
        return self.box.holds(tile) and bool(self.mask[tile[1] - self.box.y, tile[0] - self.box.x])

    def __or__(self, other: "Region") -> "Region":
        box = self.box.joined(other.box)
        return Region(box, self.over(box) | other.over(box))

    def over(self, box: Box) -> Mask:
        """The mask of another box, such as the whole map."""
        return reframed(self.mask, self.box, box)

    def trimmed(self) -> "Region":
        """The same tiles in the smallest box."""
        ys, xs = np.flatnonzero(self.mask.any(axis=1)), np.flatnonzero(self.mask.any(axis=0))
        if not len(xs):
            return Region.of(())
        inner = Box.between((int(xs[0]), int(ys[0])), (int(xs[-1]), int(ys[-1])))
        return Region(inner.shifted(self.box.x, self.box.y), self.mask[inner.slices])


def reframed(values: NDArray[T], old: Box, new: Box) -> NDArray[T]:
    """An array that covers `old`, cropped and padded with zeros so that it covers `new`."""
    result = np.zeros((new.height, new.width), values.dtype)
    both = old.overlap(new)
    result[both.shifted(-new.x, -new.y).slices] = values[both.shifted(-old.x, -old.y).slices]
    return result


def moved(values: NDArray[T], dx: int, dy: int) -> NDArray[T]:
    """Shifted by some tiles, with zeros coming in behind."""
    box = Box(0, 0, *values.shape[::-1])
    return reframed(values, box.shifted(dx, dy), box)
