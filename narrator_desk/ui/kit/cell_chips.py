"""A cell's words with some of them set on chips, painted and found by one layout."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.item_list import Index
from narrator_desk.ui.kit.painting import fill_rounded
from narrator_desk.ui.kit.theme import px

SPANS = Qt.ItemDataRole.UserRole
"""The role in which a model gives a cell's `Spans`."""
_PAD = "\u202f"
_MOST_LETTERS = 1000
_UNBROKEN = 24
"""A chip of up to this many letters stays on one line."""


class Span(NamedTuple):
    """Part of a cell. With an `ink`, which is a colour of the theme, it is a chip."""

    text: str
    ink: str = ""
    click: Callable[[], object] | None = None


class Spans:
    """Qt would make plain lists of tuples."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self.spans = spans


class ChipDelegate(QStyledItemDelegate):
    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not (chips := self._laid_out(index, self._view.visualRect(index))):
            super().paint(painter, option, index)
            return
        self._view.style().drawControl(
            QStyle.ControlElement.CE_ItemViewItem, option, painter, self._view
        )
        chips.paint(painter, index.data(Qt.ItemDataRole.ForegroundRole))

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._view.columnWidth(index.column())
        chips = self._laid_out(index, QRect(0, 0, width, 0))
        return (
            QSize(width, round(chips.height) + px(4)) if chips else super().sizeHint(option, index)
        )

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        released = event.type() == QEvent.Type.MouseButtonRelease
        if (
            released
            and isinstance(event, QMouseEvent)
            and event.button() == Qt.MouseButton.LeftButton
        ):
            chips = self._laid_out(index, self._view.visualRect(index))
            if chips and (chip := chips.chip_at(event.position())) and chip.click:
                chip.click()
        return False

    def _laid_out(self, index: Index, cell: QRect) -> "_ChipLayout | None":
        given = index.data(SPANS)
        return _ChipLayout(given.spans, self._view.font(), cell) if given else None


class _ChipLayout:
    def __init__(self, spans: Sequence[Span], font: QFont, cell: QRect) -> None:
        self._spans = spans
        texts = [_padded(span.text) if span.ink else span.text for span in spans]
        # Qt counts in halves of an emoji.
        self._starts = [*accumulate((len(it.encode("utf-16-le")) // 2 for it in texts), initial=0)]
        self._layout = layout = QTextLayout("".join(texts)[:_MOST_LETTERS].replace("\n", "⏎"), font)
        self.height = 0.0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(cell.width() - px(18))
            line.setPosition(QPointF(0, self.height))
            self.height += line.height() + px(2)
        layout.endLayout()
        # As many whole lines as fit stand in the middle.
        step = self.height / (layout.lineCount() or 1) or 1
        shown = min(self.height, max(cell.height() // step, 1) * step)
        self._origin = QPointF(
            cell.left() + px(4), cell.top() + (cell.height() - shown + px(2)) / 2
        )
        self._clip = QRectF(cell.left(), self._origin.y() - px(1), cell.width(), shown)

    def paint(self, painter: QPainter, ink: QColor) -> None:
        painter.save()
        painter.setClipRect(self._clip)
        for _, box in self._boxes():
            fill_rounded(painter, box, theme.colours.raised, px(4), theme.colours.line)
        formats = []
        for span, start, end in self._chips():
            part: Any = QTextLayout.FormatRange()  # Its fields are missing from the stubs.
            formats.append(part)
            coloured = QTextCharFormat()
            coloured.setForeground(QColor(getattr(theme.colours, span.ink)))
            coloured.setFontUnderline(bool(span.click))
            part.start, part.length, part.format = start + 1, end - start - 2, coloured
        painter.setPen(ink)
        self._layout.draw(painter, self._origin, formats)
        if self.height > self._clip.height() + 1:
            corner = self._clip.adjusted(self._clip.width() - px(16), 0, 0, 0)
            painter.drawText(
                corner, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, "…"
            )
        painter.restore()

    def chip_at(self, point: QPointF) -> Span | None:
        return next((span for span, box in self._boxes() if box.contains(point)), None)

    def _chips(self) -> Iterator[tuple[Span, int, int]]:
        placed = zip(self._spans, self._starts, self._starts[1:], strict=False)
        return (each for each in placed if each[0].ink)

    def _boxes(self) -> Iterator[tuple[Span, QRectF]]:
        """One for each line that a chip is on."""
        for span, start, end in self._chips():
            for line in map(self._layout.lineAt, range(self._layout.lineCount())):
                first = max(start, line.textStart())
                last = min(end, line.textStart() + line.textLength())
                if first < last:
                    left, right = (line.cursorToX(at)[0] for at in (first, last))  # type: ignore[index]
                    box = QRectF(left, line.y(), right - left, line.height()).normalized()
                    yield span, box.translated(self._origin)


def _padded(text: str) -> str:
    return _PAD + (text.replace(" ", "\xa0") if len(text) <= _UNBROKEN else text) + _PAD
