"""The pictures in a page: taking one in, and decoding it to be drawn."""

from base64 import b64decode
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QColor, QImage

from narrator_desk.exchange.file_reading import read_bytes
from narrator_desk.exchange.picture_decoding import background_of
from narrator_desk.exchange.picture_map_import import recognises
from narrator_desk.model.journal_links import PICTURE
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.picture_files import png_of, shrunk
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.theme import px


class Pictures:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.waiting: dict[str, bytes] = {}
        """Those that go into the campaign with the next change to the page."""
        self._decoded = lru_cache(32)(self._decode)

    def take(self, source: Path | QMimeData) -> str:
        data = read_bytes(source) if isinstance(source, Path) else png_of(source.imageData())
        return self._keep(data)

    def take_pasted(self, address: str) -> str:
        """The picture that pasted text holds or keeps in a file, or nothing if it is elsewhere."""
        url, (head, _, held) = QUrl(address), address.partition(",")
        with suppress(Refusal, ValueError):
            if head.startswith("data:"):
                return self._keep(_storable(b64decode(unquote(held))))
            # With a host, reading the file would reach over the network.
            if url.isLocalFile() and not url.toLocalFile().startswith(("//", "\\\\", "/\\")):
                file = Path(url.toLocalFile())
                return self._keep(_storable(read_bytes(file))) if file.is_file() else ""
        return ""

    def _keep(self, data: bytes) -> str:
        name = background_of(data).asset
        self.waiting[name] = data
        return name

    def without_missing(self, markdown: str) -> str:
        """Pasted text may name a picture that only another campaign has."""
        return PICTURE.sub(lambda picture: picture[0] if self._bytes(picture[1]) else "", markdown)

    def shown(self, name: str) -> QImage:
        """One that is missing or damaged is a grey patch, which can be seen and deleted."""
        try:
            return self._decoded(name)
        except Refusal:
            patch = QImage(px(48), px(32), QImage.Format.Format_RGB32)
            patch.fill(QColor(theme.colours.line))
            return patch

    def _decode(self, name: str) -> QImage:
        return shrunk(self._bytes(name), px(1200), px(840))

    def _bytes(self, name: str) -> bytes:
        try:
            return self.waiting.get(name) or self._desk.store.asset(name)
        except Refusal:
            return b""


def _storable(data: bytes) -> bytes:
    """Word processors also hand over GIFs and bitmaps."""
    return data if recognises(data) else png_of(QImage.fromData(data))
