"""QtAwesome's icons as outlines, which are sharp at any size and on paper.

Only its font files are read: importing it would add 0.2 s to the start.
"""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QRawFont, QTransform

from narrator_desk.ui.kit import theme

_FONTS = {"mdi6": "materialdesignicons6-webfont", "fa6s": "fontawesome6-solid-webfont"}
_DRAWN_AT = 256


def paint_icon(painter: QPainter, box: QRectF, icon: str, colour: QColor | str) -> None:
    """As large as fits. `icon` is a name such as `mdi6.skull`, or a letter or two."""
    painter.save()
    painter.translate(box.center())
    painter.scale(*[min(box.width(), box.height())] * 2)
    painter.fillPath(outline(icon), QColor(colour))
    painter.restore()


@lru_cache(maxsize=512)
def outline(icon: str) -> QPainterPath:
    """One unit across, about the origin."""
    prefix, _, name = icon.partition(".")
    if prefix in _FONTS:
        font, codes = _font(prefix)
        path = font.pathForGlyph(font.glyphIndexesForString(chr(int(codes[name], 16)))[0])
    else:
        path, lettering = QPainterPath(), QFont(theme.font(theme.TextStyle.TITLE))
        lettering.setPixelSize(_DRAWN_AT)
        path.addText(0, 0, lettering, icon)
    bounds = path.boundingRect()
    scale = 1 / max(bounds.width(), bounds.height(), 1)
    return QTransform.fromScale(scale, scale).map(path.translated(-bounds.center()))


@cache
def _font(prefix: str) -> tuple[QRawFont, dict[str, str]]:
    package = find_spec("qtawesome")
    assert package
    assert package.submodule_search_locations
    folder, stem = Path(package.submodule_search_locations[0], "fonts"), _FONTS[prefix]
    font, names = (next(folder.glob(f"{stem}-*.{kind}")).read_bytes() for kind in ("ttf", "json"))
    unhinted = QFont.HintingPreference.PreferNoHinting
    return QRawFont(font, _DRAWN_AT, unhinted), msgspec.json.decode(names, type=dict[str, str])
