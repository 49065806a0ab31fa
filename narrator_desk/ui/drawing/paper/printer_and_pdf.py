"""Putting pages on a printer, or in a PDF."""

from collections.abc import Generator, Sequence

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import (
    QPagedPaintDevice,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from narrator_desk.refusal import Refusal
from narrator_desk.ui.drawing.paper.pages import INCH, PAGE_SIZES, PrintedPage, draw_scaled
from narrator_desk.ui.kit.sliced_task import Steps


def set_paper(device: QPagedPaintDevice, page: PrintedPage) -> None:
    """Give a device the paper for a page."""
    device.setPageSize(QPageSize(PAGE_SIZES[page.paper]))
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
            draw_scaled(
                painter, device.logicalDpiX() / INCH, device.logicalDpiY() / INCH, page.draw
            )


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
