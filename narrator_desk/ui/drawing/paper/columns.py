"""Laying blocks out on pages of two columns."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from narrator_desk.ui.core.exports import Paper
from narrator_desk.ui.drawing.paper.pages import MARGIN, PrintedPage, caption, size_of
from narrator_desk.ui.drawing.paper.text_blocks import Block, LaidOutBlock

_GUTTER, _GAP, _CAPTION = 22, 18, 18
_LEAST_START = 90
"""A block with less room than this begins in the next column, not as a title on its own."""


class _Slice(NamedTuple):
    laid_out: LaidOutBlock
    start: float
    stop: float
    x: float
    y: float
    continued: bool


def column_width(paper: Paper) -> float:
    return (size_of(paper).width() - 2 * MARGIN - _GUTTER) / 2


def paginate(blocks: Iterable[Block], paper: Paper, footer: str) -> Iterator[PrintedPage]:
    """Each page comes as it is begun, and can be drawn once the last has come."""
    pages, begun = _Pages(paper), 0
    for block in blocks:
        pages.add(block)
        for number in range(begun, len(pages.slices)):
            if pages.slices[number]:
                yield PrintedPage(paper, partial(_draw, pages.slices, number, paper, footer))
                begun = number + 1


class _Pages:
    def __init__(self, paper: Paper) -> None:
        self.slices: list[list[_Slice]] = [[]]
        self._width, self._foot = column_width(paper), size_of(paper).height() - MARGIN - 8
        self._right = False
        self._top: float = MARGIN
        """Where the columns begin, which is below any wide block."""
        self._y: float = MARGIN

    def add(self, block: Block) -> None:
        laid_out = LaidOutBlock(block, 2 * self._width + _GUTTER if block.wide else self._width)
        if block.wide and self._right:
            self._next_column(block)
        if block.runs_on:
            self._y -= _GAP
        whole = laid_out.height + 2 * laid_out.padding
        card = block.framed and whole <= self._foot - MARGIN
        continued, start = False, 0.0
        while self._foot - self._y < (whole if card else min(whole, _LEAST_START)):
            self._next_column(block)
            continued = block.runs_on
        while (start := self._place(laid_out, start, continued)) < laid_out.height:
            self._next_column(block)
            continued = bool(start) or block.runs_on
        if block.wide:
            self._top = self._y

    def _place(self, laid_out: LaidOutBlock, start: float, continued: bool) -> float:
        """Put in as much as fits, and say how far that got."""
        y = self._y + _CAPTION * continued
        limit, stop = start + self._foot - y - 2 * laid_out.padding, laid_out.height
        if stop > limit:
            uncut = limit if self._y == MARGIN else start
            stop = max((cut for cut in laid_out.cuts if start < cut <= limit), default=uncut)
        if stop > start:
            x = MARGIN + self._right * (self._width + _GUTTER)
            self.slices[-1].append(_Slice(laid_out, start, stop, x, y, continued))
            self._y = y + stop - start + 2 * laid_out.padding + _GAP
        return stop

    def _next_column(self, block: Block) -> None:
        self._right = not (self._right or block.wide)
        if not self._right:
            self.slices.append([])
            self._top = MARGIN
        self._y = self._top


def _draw(
    pages: list[list[_Slice]], number: int, paper: Paper, footer: str, painter: QPainter
) -> None:
    for laid_out, start, stop, x, y, continued in pages[number]:
        if continued:
            above = QRectF(x, y - _CAPTION, laid_out.width, _CAPTION - 4)
            caption(painter, above, f"{laid_out.block.name}, continued")
        painter.translate(x, y)
        laid_out.draw(painter, start, stop)
        painter.translate(-x, -y)
    size = size_of(paper)
    foot = QRectF(MARGIN, size.height() - MARGIN, size.width() - 2 * MARGIN, 16)
    caption(painter, foot, footer, f"{number + 1} of {len(pages)}")
