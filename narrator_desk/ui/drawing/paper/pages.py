"""Sheets of paper, and putting them on a printer, in a PDF or on the screen."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.exports import Paper
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.right_to_left import has_right_to_left, left_to_right
from narrator_desk.ui.kit.sliced_task import Steps
from narrator_desk.ui.kit.theme import PAPER, PAPER_DIM

INCH = 96
MARGIN = 48
_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}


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
    size = QPageSize(_SIZES[paper]).size(QPageSize.Unit.Inch) * INCH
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
        _draw(painter, scale, scale, draw)
    return image


def set_paper(device: QPagedPaintDevice, page: PrintedPage) -> None:
    """Give a device the paper for a page."""
    device.setPageSize(QPageSize(_SIZES[page.paper]))
    device.setPageOrientation(page.orientation)


def print_pages(pages: Sequence[PrintedPage], device: QPagedPaintDevice) -> Steps:
    """At their true size, on a device whose origin is the paper's own corner."""
    set_paper(device, pages[0])
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal("The printer did not take the pages.")
    with painter:
        for number, page in enumerate(pages):
            yield f"Page {number + 1:,} of {len(pages):,}…"
            if number:
                device.setPageOrientation(page.orientation)
                device.newPage()
            _draw(painter, device.logicalDpiX() / INCH, device.logicalDpiY() / INCH, page.draw)


def pdf(pages: Sequence[PrintedPage]) -> Generator[str, None, bytes]:
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(file)
    writer.setCreator("Narrator Desk")
    writer.setResolution(2 * INCH)
    writer.setPageMargins(QMarginsF())
    yield from print_pages(pages, writer)
    # Qt 6.8.0 leaves the first dictionary unclosed. The mend moves no byte after it.
    return bytes(file.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped /False>>\n", 1)


def _draw(painter: QPainter, across: float, down: float, draw: Callable[[QPainter], None]) -> None:
    painter.save()
    painter.scale(across, down)
    hints = QPainter.RenderHint
    painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
    try:
        draw(painter)
    finally:
        painter.restore()
