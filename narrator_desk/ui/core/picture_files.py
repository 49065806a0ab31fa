"""Between a picture's file and Qt's image of it."""

from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QFileDialog, QWidget

from narrator_desk.exchange.picture_decoding import open_picture


def ask_for_picture(parent: QWidget | None, title: str) -> Path | None:
    filters = "Pictures (*.png *.jpg *.jpeg *.webp)"
    name, _ = QFileDialog.getOpenFileName(parent, title, filter=filters)
    return Path(name) if name else None


def shrunk(data: bytes, width: int, height: int) -> QImage:
    """Upright, and no larger than so many pixels. A damaged picture is refused."""
    with open_picture(data) as image:
        image.thumbnail((width, height))
        coloured = image.convert("RGBA")
    return QImage(coloured.tobytes(), *coloured.size, QImage.Format.Format_RGBA8888).copy()


def png_of(image: QImage) -> bytes:
    file = QBuffer()
    writer = QImageWriter(file, b"png")
    writer.setCompression(25)  # Several times faster than the default, and barely larger.
    writer.write(image)
    return bytes(file.data().data())
