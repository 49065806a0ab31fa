"""A sheet of paper: its size, its lettering, and how it is drawn."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QLocale, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
)

from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.exports import Paper
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.right_to_left import has_right_to_left, left_to_right
from narrator_desk.ui.kit.theme import PAPER, PAPER_DIM

INCH = 96
MARGIN = 48
PAGE_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}


@dataclass(frozen=True)
class PrintedPage:
    """One page. It is drawn only when it is wanted, since a map can have thousands."""

    paper: Paper
    draw: Callable[[QPainter], None]
    sideways: bool = False

    @property
    def size(self) -> QSizeF:
        return size_of(self.paper, self.sideways)

    @property
    def orientation(self) -> QPageLayout.Orientation:
        ways = QPageLayout.Orientation
        return ways.Landscape if self.sideways else ways.Portrait

    def picture(self, scale: float) -> QImage:
        return render_image(self.size, scale, self.draw)


def size_of(paper: Paper, sideways: bool = False) -> QSizeF:
    size = QPageSize(PAGE_SIZES[paper]).size(QPageSize.Unit.Inch) * INCH
    return size.transposed() if sideways else size


def paper_called(name: str | None) -> Paper:
    """With no name, the size that is usual in this country."""
    if paper := Paper.named(name or ""):
        return paper
    if name:
        raise Refusal(f"The paper is {' or '.join(map(str, Paper))}, not “{name}”.")
    countries = QLocale.Country
    letter = countries.UnitedStates, countries.Canada, countries.Mexico, countries.Philippines
    return Paper.LETTER if QLocale.system().territory() in letter else Paper.A4


def font(size: int, bold: bool = False, words: str = "") -> QFont:
    """The desk's typeface, at a size that neither the text scale nor the screen can change."""
    made = QFont(theme.font().families())
    made.setPixelSize(size)
    made.setBold(bold)
    # Shaping would turn a typed `->` into an arrow, and dashes into glyphs that cannot be copied.
    # Arabic `words` cannot be read without it.
    if not has_right_to_left(words):
        made.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


def caption(painter: QPainter, line: QRectF, left: str, right: str = "") -> None:
    """Small words at the two ends of a line."""
    painter.setFont(font(10, words=left + right))
    painter.setPen(QColor(PAPER_DIM))
    metrics, flags = painter.fontMetrics(), Qt.AlignmentFlag
    room = round(line.width()) - metrics.horizontalAdvance(right) - 24
    left = left_to_right(" ".join(left.split()))
    left = metrics.elidedText(left, Qt.TextElideMode.ElideRight, room)
    painter.drawText(line, flags.AlignLeft | flags.AlignVCenter, left)
    painter.drawText(line, flags.AlignRight | flags.AlignVCenter, right)


def render_image(size: QSizeF, scale: float, draw: Callable[[QPainter], None]) -> QImage:
    image = QImage((size * scale).toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor(PAPER))
    with QPainter(image) as painter:
        draw_scaled(painter, scale, scale, draw)
    return image


def draw_scaled(
    painter: QPainter, across: float, down: float, draw: Callable[[QPainter], None]
) -> None:
    painter.save()
    painter.scale(across, down)
    hints = QPainter.RenderHint
    painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
    try:
        draw(painter)
    finally:
        painter.restore()
