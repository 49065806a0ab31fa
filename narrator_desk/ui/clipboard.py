"""Pictures that are pasted or dropped."""

import re

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage, QImageWriter

_ADDRESS_OR_NOTHING = re.compile(r"(?i)\w+:\S+|.*\.(?:png|jpe?g|webp|gif)|\ufffc?")


def is_picture(data: QMimeData) -> bool:
    """A copied picture may come with its address, and copied cells with a picture of them."""
    return data.hasImage() and bool(_ADDRESS_OR_NOTHING.fullmatch(data.text().strip()))


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())
