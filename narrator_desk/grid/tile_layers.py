"""One byte for each tile of a map, in immutable chunks that its versions share.

numpy is imported only when arrays are needed, because loading a campaign needs none.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from narrator_desk.grid.tiles import Box, Tile

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from narrator_desk.grid.region import Region

CHUNK = 32
_BLANK = bytes(CHUNK * CHUNK)


def _chunks_along(tiles: int) -> int:
    return -(-tiles // CHUNK)


class Layer(Struct, frozen=True, forbid_unknown_fields=True):
    """Values from 0 to 255. Chunks run row by row, and one that is all zeros is empty."""

    width: int
    height: int
    chunks: tuple[bytes, ...]

    def __post_init__(self) -> None:
        expected = _chunks_along(self.width) * _chunks_along(self.height)
        if len(self.chunks) != expected or not set(map(len, self.chunks)) <= {0, len(_BLANK)}:
            raise ValueError("the tiles do not match the size of the map")

    @classmethod
    def blank(cls, width: int, height: int) -> Layer:
        """A layer of zeros."""
        return cls(width, height, (b"",) * (_chunks_along(width) * _chunks_along(height)))

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def at(self, tile: Tile) -> int:
        """The value of one tile, and 0 beyond the edge."""
        if not self.box.holds(tile):
            return 0
        (column, x), (row, y) = divmod(tile[0], CHUNK), divmod(tile[1], CHUNK)
        chunk = self.chunks[row * _chunks_along(self.width) + column]
        return chunk[y * CHUNK + x] if chunk else 0

    def array(self) -> NDArray[np.uint8]:
        """Every value, indexed [y, x] and read-only."""
        return _array(self)

    def chunk_boxes(self) -> tuple[Box, ...]:
        """Where each chunk lies. Those on the right and at the bottom overhang the map."""
        return _chunk_boxes(self.width, self.height)

    def changed_from(self, other: Layer) -> Iterator[Box]:
        """The chunks to redraw since another version of the same size."""
        boxes = zip(self.chunk_boxes(), self.chunks, other.chunks, strict=True)
        return (box for box, mine, theirs in boxes if mine != theirs)

    def painted(self, region: Region, value: int | NDArray[np.uint8]) -> Layer:
        """With a region set to one value, or to those of an array that covers its box."""
        import numpy as np

        values = np.broadcast_to(np.asarray(value, np.uint8), region.mask.shape)
        inside = region.box.overlap(self.box)
        chunks = list(self.chunks)
        for index, box in enumerate(self.chunk_boxes()):
            if not box.meets(inside):
                continue
            part = box.overlap(inside)
            source = part.shifted(-region.box.x, -region.box.y).slices
            tiles = chunk_array(chunks[index]).copy()
            target = tiles[part.shifted(-box.x, -box.y).slices]
            np.copyto(target, values[source], where=region.mask[source])
            if (data := tiles.tobytes()) != (chunks[index] or _BLANK):
                chunks[index] = b"" if data == _BLANK else data
        return Layer(self.width, self.height, tuple(chunks))

    def reframed(self, box: Box) -> Layer:
        """The part under a box as a layer of its own, with zeros where the box overhangs."""
        from narrator_desk.grid.region import Region

        old = Region.filling(self.box.shifted(-box.x, -box.y))
        return Layer.blank(box.width, box.height).painted(old, self.array())


def chunk_array(chunk: bytes) -> NDArray[np.uint8]:
    """The values of one chunk, indexed [y, x]."""
    import numpy as np

    return np.frombuffer(chunk or _BLANK, np.uint8).reshape(CHUNK, CHUNK)


@lru_cache(maxsize=16)
def _chunk_boxes(width: int, height: int) -> tuple[Box, ...]:
    rows, columns = range(0, height, CHUNK), range(0, width, CHUNK)
    return tuple(Box(x, y, CHUNK, CHUNK) for y in rows for x in columns)


# Cached beside the layers and not on them, or every version in the history would keep its array.
@lru_cache(maxsize=16)
def _array(layer: Layer) -> NDArray[np.uint8]:
    import numpy as np

    rows, columns = _chunks_along(layer.height), _chunks_along(layer.width)
    data = np.frombuffer(b"".join(chunk or _BLANK for chunk in layer.chunks), np.uint8)
    tiles = data.reshape(rows, columns, CHUNK, CHUNK).swapaxes(1, 2)
    array = tiles.reshape(rows * CHUNK, columns * CHUNK)[: layer.height, : layer.width].copy()
    array.flags.writeable = False
    return array
