"""What has been pasted or dropped."""

import re
from pathlib import Path

from PySide6.QtCore import QMimeData

_ADDRESS_OR_NOTHING = re.compile(r"(?i)\w+:\S+|.*\.(?:png|jpe?g|webp|gif)|\ufffc?")


def is_picture(data: QMimeData) -> bool:
    """A copied picture may come with its address, and copied cells with a picture of them."""
    return data.hasImage() and bool(_ADDRESS_OR_NOTHING.fullmatch(data.text().strip()))


def files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
