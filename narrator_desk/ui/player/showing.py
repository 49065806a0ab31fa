"""What the narrator has told the player screen to show. None of it is in the history."""

from collections.abc import Mapping

from msgspec import Struct
from PySide6.QtGui import QImage

from narrator_desk.grid.tiles import Point, Tile
from narrator_desk.model.documents import Id


class TitleCard(Struct, frozen=True):
    title: str
    subtitle: str = ""


class NoteHandout(Struct, frozen=True):
    title: str
    markdown: str


class ImageHandout(Struct, frozen=True):
    image: QImage


Card = TitleCard | NoteHandout | ImageHandout


class Frame(Struct, frozen=True):
    """The players' camera on one map."""

    middle: Tile
    """The corner of the grid that is in the middle of the screen."""
    across: int
    """Tiles from side to side, unless real miniatures settle that."""


class Mark(Struct, frozen=True):
    """A template's tiles, or a ruler's line and what it measures."""

    map: Id
    tiles: frozenset[Tile] = frozenset()
    line: tuple[Point, ...] = ()
    words: str = ""


class Showing(Struct, frozen=True):
    blank: bool = True
    frozen: bool = False
    card: Card | None = None
    """Shown in the place of the game."""
    map: Id | None = None
    eyes: frozenset[Id] = frozenset()
    frames: Mapping[Id, Frame] = {}
    """By map. With none, the camera keeps what the party knows in view."""
    overview: bool = False
    quarter_turns: int = 0
    miniatures: bool = False
    character_tokens: bool = True
    order: bool = True
    rolls: bool = True
    mark: Mark | None = None
