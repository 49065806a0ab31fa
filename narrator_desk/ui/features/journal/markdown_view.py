"""A text box that holds Markdown, character for character, and shows it as a page."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit

from narrator_desk.model.journal_links import Lookup
from narrator_desk.model.markdown_lines import Segment, SegmentKind, read_line
from narrator_desk.model.markdown_outline import TABLE, LineContext, LineRole, outline
from narrator_desk.model.markdown_secrets import MARK
from narrator_desk.ui.features.journal.cursor_positions import Selection
from narrator_desk.ui.features.journal.line_styles import Styler, label_font
from narrator_desk.ui.features.journal.styled_line import LineStyle, StandIn, qt_length
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.painting import draw_text
from narrator_desk.ui.kit.theme import TextStyle, px

_MARGIN = 12
_WAY_OUT = "Press Secret to go on in public"
_Key = tuple[str, LineContext, tuple[int, ...]]
"""All that a line's look depends on: its text, its context and its table's columns."""


class MarkdownView(QTextEdit):
    def __init__(self, lookup: Lookup, picture: Callable[[str], QImage]) -> None:
        super().__init__()
        self.setAcceptRichText(False)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(px(_MARGIN))
        # Selected text keeps its own colours, or the marks would be seen.
        palette = self.palette()
        palette.setBrush(QPalette.ColorRole.HighlightedText, Qt.BrushStyle.NoBrush)
        palette.setColor(QPalette.ColorRole.Highlight, theme.faded(theme.colours.party, 0.4))
        self.setPalette(palette)
        self._styler = Styler(theme.font(), lookup, picture)
        self._text = ""
        self._keys: list[_Key] = []
        self._line_styles: list[LineStyle] = []
        self.changing = False
        """Whether the change that Qt reports is one that `put` is making."""
        self._restyle()
        self.cursorPositionChanged.connect(self.viewport().update)

    def source(self) -> str:
        """`toPlainText` would turn a non-breaking space into an ordinary one."""
        return self.document().toRawText().replace("\u2029", "\n")

    def shown(self) -> str:
        """The words as they are read."""
        lines = (each.line for each in self._line_styles)
        seen = (line for line in lines if line.context.role is not LineRole.UNDER_HEAD)
        return "\n".join("".join(map(self._styler.shown, line.segments)) for line in seen)

    def selection(self) -> Selection:
        cursor = self.textCursor()
        ends = map(self.offset_of, (cursor.selectionStart(), cursor.selectionEnd()))
        return Selection(self._text, *ends)

    def offset_of(self, position: int) -> int:
        if self._text.isascii():
            return position
        units = self._text[:position].encode("utf-16-le", "surrogatepass")[: 2 * position]
        return len(units.decode("utf-16-le", "surrogatepass"))

    def offset_at(self, point: QPoint) -> int:
        return self.offset_of(self.cursorForPosition(point).position())

    def position_of(self, offset: int) -> int:
        return qt_length(self._text[:offset])

    def select(self, anchor: int, offset: int) -> None:
        cursor = self.textCursor()
        cursor.setPosition(self.position_of(anchor))
        cursor.setPosition(self.position_of(offset), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def put(self, text: str) -> int:
        """Change only what differs, and say at which offset that ends."""
        old = self.source()
        start = _shared(old, text)
        kept = _shared(old[start:][::-1], text[start:][::-1])
        if old != self._text:
            # Qt has changed the text by itself, and may have moved any line's formats.
            self._keys, self._line_styles = [], []
        elif old == text:
            return len(text)
        self.changing, self._text = True, text
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.setPosition(qt_length(old[:start]))
        cursor.setPosition(qt_length(old[: len(old) - kept]), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(text[start : len(text) - kept])
        touched = range(text.count("\n", 0, start), text.count("\n", 0, len(text) - kept) + 1)
        self._restyle(touched)
        cursor.endEditBlock()
        self.changing = False
        return len(text) - kept

    def refresh_link_names(self) -> None:
        if self._styler.names_changed():
            self._restyle_lines_with("](")

    def segment_at(self, point: QPoint) -> Segment | None:
        """The link or picture that is drawn at a point of the viewport."""
        cursor = self.cursorForPosition(point)
        block, line_style = cursor.block(), self._line_styles[cursor.blockNumber()]
        for segment in line_style.line.segments:
            if segment.address and any(box.contains(point) for box in self._boxes(block, segment)):
                return segment
        return None

    def tick_box_at(self, point: QPoint) -> int | None:
        """The offset of what is between the brackets of a task."""
        block = self.cursorForPosition(point).block()
        line = self._line_styles[block.blockNumber()].line
        boxes = self._boxes(block, Segment(SegmentKind.TEXT, line.prefix))
        if line.part("task") and any(box.contains(point) for box in boxes):
            return self.offset_of(block.position()) + line.prefix.index("[") + 1
        return None

    def scroll_to(self, row: int) -> None:
        """Put a line at the top, and the cursor in it."""
        block = self.document().findBlockByNumber(row)
        start = self.offset_of(block.position()) + len(self._line_styles[row].line.prefix)
        self.select(start, start)
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + round(self._box(block).top()) - px(_MARGIN))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The scroll bar's room is always left, or a picture could make it come and go for ever.
        bar = self.verticalScrollBar().sizeHint().width()
        room = self.contentsRect().width() - bar - 2 * px(_MARGIN)
        if room != self._styler.room:
            self._styler.room = room
            self._restyle_lines_with("](", "|")
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        blocks = list(self._blocks_in(event.rect().top(), event.rect().bottom()))
        with QPainter(self.viewport()) as painter:
            for block, line_style in blocks:
                self._paint_behind(painter, self._box(block), line_style)
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(painter.RenderHint.Antialiasing)
            painter.setRenderHints(painter.RenderHint.SmoothPixmapTransform)
            for block, line_style in blocks:
                for stand_in in line_style.stand_ins:
                    self._paint_stand_in(painter, block, stand_in)
            self._paint_way_out(painter)

    def _paint_way_out(self, painter: QPainter) -> None:
        """Enter never ends a secret, so its empty last line says what does."""
        here = self.selection().first
        line = here.line
        if self.hasFocus() and here.secret and not here.at and line.text == line.prefix + MARK:
            box = self.cursorRect().adjusted(px(16), 0, self.width(), 0)
            draw_text(painter, box, _WAY_OUT, TextStyle.SMALL, theme.colours.dim)

    def _restyle_lines_with(self, *marks: str) -> None:
        lines = outline(self._text)[0]
        rows = [row for row, line in enumerate(lines) if any(mark in line for mark in marks)]
        was, self.changing = self.changing, True
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        self._restyle(rows)
        cursor.endEditBlock()
        self.changing = was

    def _restyle(self, touched: Sequence[int] = ()) -> None:
        """Style the lines that were touched, and those whose look has changed because of it.

        Within an edit block, Qt then lays them all out at once.
        """
        old, keys = self._keys, self._current_keys()
        # Lines after the touched ones have moved by as many as were added.
        split, added = (touched[0] if touched and old else 0), len(keys) - len(old)
        if added > 0:
            old = [*old[:split], *keys[split : split + added], *old[split:]]
            self._line_styles[split:split] = [LineStyle(read_line("", LineContext()))] * added
        else:
            old = old[:split] + old[split - added :]
            del self._line_styles[split : split - added]
        stale = {row for row, (was, now) in enumerate(zip(old, keys, strict=True)) if was != now}
        self._keys, document = keys, self.document()
        for row in stale.union(touched, range(split, split + added)):
            text, context, columns = keys[row]
            line_style = self._styler.line_style(read_line(text, context), columns)
            self._line_styles[row] = line_style
            block = document.findBlockByNumber(row)
            block.layout().setFormats(line_style.ranges)
            if block.blockFormat() != line_style.block:
                QTextCursor(block).setBlockFormat(line_style.block)

    def _current_keys(self) -> list[_Key]:
        keys: list[_Key] = []
        lines = zip(*outline(self._text), strict=True)
        for in_table, group in groupby(lines, lambda line: line[1].role in TABLE):
            run = tuple(group)
            columns = self._styler.columns(run, self._styler.room) if in_table else ()
            keys += [(text, context, columns) for text, context in run]
        return keys

    def _blocks_in(self, top: int, bottom: int) -> Iterator[tuple[QTextBlock, LineStyle]]:
        block = self.cursorForPosition(QPoint(0, top)).block()
        block = block.previous() if block.previous().isValid() else block
        while block.isValid() and self._box(block).top() <= bottom + px(8):
            yield block, self._line_styles[block.blockNumber()]
            block = block.next()

    def _box(self, block: QTextBlock) -> QRectF:
        """A paragraph's place in the viewport, from margin to margin."""
        box = self.document().documentLayout().blockBoundingRect(block)
        top = box.top() - self.verticalScrollBar().value()
        return QRectF(px(_MARGIN), top, self.viewport().width() - 2 * px(_MARGIN), box.height())

    def _boxes(self, block: QTextBlock, segment: Segment) -> Iterator[QRectF]:
        """One for each line over which the segment is wrapped."""
        layout, text = block.layout(), block.text()
        start, end = qt_length(text[: segment.start]), qt_length(text[: segment.end])
        for line in map(layout.lineAt, range(layout.lineCount())):
            first = max(start, line.textStart())
            last = min(end, line.textStart() + line.textLength())
            if first < last:
                left, right = sorted(line.cursorToX(at)[0] for at in (first, last))  # type: ignore[index]
                box = QRectF(left, line.y(), right - left, line.height())
                yield box.translated(self._origin(block))

    def _origin(self, block: QTextBlock) -> QPointF:
        scrolled = QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        return block.layout().position() - scrolled

    def _paint_behind(self, painter: QPainter, box: QRectF, line_style: LineStyle) -> None:
        line, colours = line_style.line, theme.colours
        if line.part("quote"):
            band = box.adjusted(0, -px(2), 0, px(2))
            painter.fillRect(band, QColor(colours.active))
            band.setWidth(px(3))
            painter.fillRect(band, QColor(colours.accent))
        painter.setPen(QColor(colours.line))
        if line.context.role is LineRole.DIVIDER:
            painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()))
        elif line.context.role in (LineRole.TABLE_HEAD, LineRole.TABLE_ROW):
            row = box.adjusted(0, -px(3), px(4), px(3))
            if line.context.role is LineRole.TABLE_HEAD:
                painter.fillRect(row, QColor(colours.raised))
            painter.drawRect(row)
        if line.context.secret or any(segment.secret for segment in line.segments):
            painter.setPen(QPen(QColor(colours.dim), px(2), Qt.PenStyle.DotLine))
            x = box.left() - px(6)
            painter.drawLine(QLineF(x, box.top(), x, box.bottom()))

    def _paint_stand_in(self, painter: QPainter, block: QTextBlock, stand_in: StandIn) -> None:
        colours, position = theme.colours, qt_length(block.text()[: stand_in.offset])
        line = block.layout().lineForTextPosition(position)
        if not line.isValid():
            return
        left = min(line.cursorToX(at)[0] for at in (position, position + 1))  # type: ignore[index]
        box = QRectF(left, line.y(), stand_in.width, line.height()).translated(self._origin(block))
        baseline = box.top() + line.ascent()
        if image := stand_in.image:
            box.setHeight(box.width() * image.height() / image.width())
            painter.drawImage(box.translated(0, px(3)), image)
        elif stand_in.kind is SegmentKind.SECRET_MARK:
            font = label_font(theme.font())
            metrics = QFontMetricsF(font)
            top, width = baseline - metrics.ascent() - px(2), box.width() - px(4)
            tag = QRectF(box.x() + px(1), top, width, metrics.height() + px(3))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.neutral))
            painter.drawRoundedRect(tag, px(3), px(3))
            painter.setPen(QColor(colours.ink))
            painter.setFont(font)
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, stand_in.text)
        elif format := stand_in.format:
            coloured = format.foreground().style() is not Qt.BrushStyle.NoBrush
            painter.setPen(format.foreground().color() if coloured else QColor(colours.text))
            if format.background().style() is not Qt.BrushStyle.NoBrush and not stand_in.indent:
                painter.fillRect(box, format.background())
            painter.setFont(format.font())
            painter.drawText(QPointF(box.x() + stand_in.indent, baseline), stand_in.text)
        elif stand_in.text:
            row, x = self._box(block), round(box.right() - px(8))
            edge = QRectF(x, row.top() - px(3), 1, row.height() + px(6))
            painter.fillRect(edge, QColor(colours.line))


def _shared(one: str, other: str) -> int:
    """How many characters two texts share at their starts."""
    lengths = range(min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length]) - 1
