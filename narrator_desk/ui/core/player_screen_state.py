"""What the narrator has told the player screen to show. None of it is in the history."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from PySide6.QtGui import QImage

from narrator_desk.campaign.players.handouts import Handout
from narrator_desk.grid.tiles import Point, Tile
from narrator_desk.model.documents import Documents, Id


class HandoutSource(Struct, frozen=True):
    """A handout that waits for the narrator's word, and is made anew as the campaign changes."""

    read: Callable[[Documents], Handout | None]
    """Gives nothing once what was chosen is no longer there."""
    title_card: bool = False


class TitleCard(Struct, frozen=True):
    title: str
    markdown: str = ""
    page: int = 0
    """Words that are too many for a subtitle are drawn as a note."""


class NoteHandout(Struct, frozen=True):
    """A `Handout` with its pictures decoded, open at one of its pages."""

    title: str
    markdown: str
    pictures: Mapping[str, QImage] = {}
    page: int = 0


class ImageHandout(Struct, frozen=True):
    image: QImage


Paged = TitleCard | NoteHandout
Card = Paged | ImageHandout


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


class ScreenState(Struct, frozen=True):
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
    motion: bool = True
    mark: Mark | None = None
