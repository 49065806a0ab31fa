"""How a line of Markdown looks in the editor."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, zip_longest

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QImage,
    QTextBlockFormat,
    QTextCharFormat,
    QTextOption,
)

from narrator_desk.model.journal_links import BY_NAME, IMAGE, ROLL, Lookup, addressed, link_name
from narrator_desk.model.markdown_lines import (
    InlineStyle,
    MarkdownLine,
    Segment,
    SegmentKind,
    read_line,
)
from narrator_desk.model.markdown_outline import TABLE, LineContext, LineRole
from narrator_desk.model.obsidian_marks import BLOCK_ID, CALLOUT, HIGHLIGHT, callout_name, tick_box
from narrator_desk.ui.features.journal.link_and_dice_clicks import dice_in
from narrator_desk.ui.features.journal.styled_line import LineStyle, StandIn, advance, invisible
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.theme import px

_HEADING_SCALES = {1: 1.6, 2: 1.3, 3: 1.1}
_ALOUD_SCALE = 1.15
"""It is read aloud, often in a dark room."""
_BULLETS = "•◦▪"
_STEP, _QUOTE_INDENT, _CELL_PADDING, _TALLEST_PICTURE = 22, 14, 8, 420
SECRET_LABEL = "Secret"
_Height, _PLAIN = QTextBlockFormat.LineHeightTypes, Segment(SegmentKind.TEXT, "")


class Styler:
    def __init__(self, font: QFont, lookup: Lookup, picture: Callable[[str], QImage]) -> None:
        self._font, self._lookup, self._picture = font, lookup, picture
        self._formats: dict[tuple[float, InlineStyle, bool, bool], QTextCharFormat] = {}
        self._names: dict[str, tuple[str, bool]] = {}
        self.cell_widths = lru_cache(4096)(self._cell_widths)
        self.columns = lru_cache(1024)(self._columns)
        self.room = 0
        """The width of the page."""

    def names_changed(self) -> bool:
        """Whether something that is linked to has been renamed, deleted or brought back."""
        changed = any(self._name(address) != name for address, name in self._names.items())
        if changed:
            self._names.clear()
            self.cell_widths.cache_clear()
            self.columns.cache_clear()
        return changed

    def _columns(self, table: Sequence[tuple[str, LineContext]], room: int) -> tuple[int, ...]:
        """The width of each column but the last, which has the rest of the page.

        They grow in steps, since each change lays the whole table out again.
        """
        rows = (read_line(*each) for each in table if each[1].role is not LineRole.UNDER_HEAD)
        cells = zip_longest(*map(self.cell_widths, rows), fillvalue=0.0)
        widths = [(int(max(each)) // px(16) + 1) * px(16) + 2 * px(_CELL_PADDING) for each in cells]
        while len(widths) > 1 and sum(widths[:-1]) > room - min(widths[-1], room / 3):
            widest = widths.index(max(widths[:-1]))
            if widths[widest] <= px(48):
                break
            widths[widest] -= px(16)
        return tuple(widths[:-1])

    def line_style(self, line: MarkdownLine, columns: Sequence[int] = ()) -> LineStyle:
        line_style, role = LineStyle(line), line.context.role
        if role is LineRole.UNDER_HEAD or role is LineRole.DIVIDER:
            line_style.hide(0, len(line.text), self._format(line))
            if role is LineRole.UNDER_HEAD:
                line_style.block.setLineHeight(0.01, _Height.FixedHeight.value)
            return line_style
        self._shape(line_style)
        for segment in line.segments:
            self._style_segment(line_style, segment)
        if role in TABLE:
            self._cells(line_style, columns)
        if role is not LineRole.CODE:
            self._obsidian_marks(line_style)
        for start, end, _ in dice_in(line):
            line_style.paint(start, end, _as_dice(QTextCharFormat()))
        return line_style

    def _obsidian_marks(self, line_style: LineStyle) -> None:
        line, colours = line_style.line, theme.colours
        plain = self._format(line)
        if callout := CALLOUT.match(line.text):
            title = QTextCharFormat()
            title.setFontWeight(QFont.Weight.Bold)
            for segment in filter(lambda each: each.is_text, line.segments):
                line_style.paint(max(segment.start, callout.end()), segment.end, title)
            label = QTextCharFormat(self._format(line, _PLAIN._replace(style=InlineStyle.BOLD)))
            label.setForeground(QColor(colours.accent_text))
            name, start = callout_name(callout["kind"]), callout.start("mark")
            stand_in = StandIn(start, advance(label, f"{name}  "), SegmentKind.TEXT, name, label)
            line_style.replace(callout.end(), stand_in, plain)
        if block := "^" in line.text and BLOCK_ID.search(line.text):
            faint = QTextCharFormat()
            faint.setForeground(QColor(colours.dim))
            line_style.paint(*block.span(), faint)
        for found in HIGHLIGHT.finditer(line.text) if "==" in line.text else ():
            marked = QTextCharFormat()
            marked.setBackground(_mixed(colours.field, colours.accent, 0.35))
            line_style.paint(*found.span(1), marked)
            line_style.hide(found.start(), found.start(1), plain)
            line_style.hide(found.end(1), found.end(), plain)

    def _shape(self, line_style: LineStyle) -> None:
        line, block = line_style.line, line_style.block
        plain = self._format(line)
        left = px(_QUOTE_INDENT) if line.part("quote") else 0
        block.setLineHeight(px(2), _Height.LineDistanceHeight.value)
        block.setBottomMargin(px(2))
        if line.part("heading"):
            block.setTopMargin(px(6))
        if not line.text:
            block.setLineHeight(60, _Height.ProportionalHeight.value)
        if depth := line.context.depth:
            number = line.context.number
            mark = _BULLETS[(depth - 1) % len(_BULLETS)] if number is None else f"{number}."
            mark = f"  {mark}" if number is None else mark
            mark = f" {tick_box(task)}" if (task := line.part("task")) else mark
            width = max(px(_STEP), advance(plain, mark + " "))
            start = len(line.prefix) - len(line.prefix.lstrip("> \t"))
            line_style.hide(0, start, plain)
            stand_in = StandIn(start, width, SegmentKind.TEXT, mark, plain)
            line_style.replace(len(line.prefix), stand_in, plain)
            # A tab cannot be made narrow, but its stop can be near.
            stops = range(1, line.prefix.count("\t") + 1)
            block.setTabPositions([QTextOption.Tab(n, QTextOption.TabType.LeftTab) for n in stops])
            left += px(_STEP) * (depth - 1) + round(width)
            block.setTextIndent(-round(width))
        else:
            line_style.hide(0, len(line.prefix), plain)
        block.setLeftMargin(left)

    def _style_segment(self, line_style: LineStyle, segment: Segment) -> None:
        format = self._format(line_style.line, segment)
        if segment.is_text:
            line_style.paint(segment.start, segment.end, format)
        elif segment.kind is SegmentKind.EMPHASIS_MARK:
            line_style.hide(segment.start, segment.end, format)
        elif segment.kind is SegmentKind.PICTURE:
            image = self._picture(segment.address.removeprefix(IMAGE))
            room = max(self.room - line_style.block.leftMargin() - px(4), px(40))
            size = QSizeF(image.size())
            if size.width() > room or size.height() > px(_TALLEST_PICTURE):
                size.scale(room, px(_TALLEST_PICTURE), Qt.AspectRatioMode.KeepAspectRatio)
            stand_in = StandIn(segment.start, size.width(), segment.kind, image=image)
            line_style.replace(segment.end, stand_in, self._format(line_style.line))
        elif segment.kind is not SegmentKind.CELL_EDGE:
            self._words(line_style, segment, format)

    def _words(self, line_style: LineStyle, segment: Segment, format: QTextCharFormat) -> None:
        """Words that are in the text are shown where they are, so that they wrap."""
        shown = self.shown(segment)
        if segment.kind is SegmentKind.SECRET_MARK:
            label = SECRET_LABEL if segment.secret else ""
            width = self._width(line_style.line, segment)
            stand_in = StandIn(segment.start, width, segment.kind, label)
            line_style.replace(segment.end, stand_in, format)
        elif shown and shown == segment.shown and segment.source.startswith(shown, 1):
            line_style.hide(segment.start, segment.start + 1, format)
            line_style.paint(segment.start + 1, segment.start + 1 + len(shown), format)
            line_style.hide(segment.start + 1 + len(shown), segment.end, format)
        else:
            metrics = QFontMetricsF(format.font())
            shown = metrics.elidedText(shown, Qt.TextElideMode.ElideRight, max(self.room, px(80)))
            stand_in = StandIn(segment.start, advance(format, shown), segment.kind, shown, format)
            line_style.replace(segment.end, stand_in, format)

    def shown(self, segment: Segment) -> str:
        """A link shows the name that its document has now."""
        if segment.kind is not SegmentKind.LINK:
            return segment.shown
        name, _ = self._names[segment.address] = self._name(segment.address)
        return name or segment.shown or segment.address

    def _cells(self, line_style: LineStyle, columns: Sequence[int]) -> None:
        """Each edge takes up what its cell leaves of the column.

        A row is one paragraph, so a long cell is wrapped here, within its column, and the next
        cell begins beside its last line.
        """
        line, padding = line_style.line, px(_CELL_PADDING)
        plain = self._format(line)
        edges = [0, *accumulate(columns), max(self.room, sum(columns) + px(48))]
        column, x, hanging = 0, float(padding), 0
        for segment in line.segments:
            if segment.kind is SegmentKind.CELL_EDGE:
                closing = segment.end == len(line.text.rstrip())
                inner = bool(segment.start) and not closing
                column = min(column + inner, len(columns))
                gap = max(edges[column] - x, 1) if inner else 0
                width = gap + padding * (not closing)
                edge = StandIn(segment.start, width, segment.kind, "|" * inner)
                line_style.replace(segment.end, edge, plain)
                x += width * inner
            elif not segment.is_text:
                x += self._width(line, segment)
            else:
                format, left = self._format(line, segment), edges[column] + padding
                for word in re.finditer(r" *[^ ]+| +", segment.source):
                    x += advance(format, word[0])
                    if x > edges[column + 1] - padding and word[0][0] == " " and word[0].strip():
                        hanging = hanging or left
                        start = segment.start + word.end() - len(word[0].lstrip(" "))
                        self._wrap(line_style, start, left - hanging, format)
                        x = left + advance(format, word[0].lstrip(" "))
        hanging = hanging or min(edges[-2] + padding, round(self.room * 0.8))
        line_style.block.setLineHeight(0, _Height.SingleHeight.value)
        line_style.block.setLeftMargin(hanging)
        line_style.block.setTextIndent(-hanging)
        line_style.block.setTopMargin(px(6))
        line_style.block.setBottomMargin(0 if line.context.role is LineRole.TABLE_HEAD else px(6))

    def _wrap(self, style: LineStyle, start: int, indent: float, format: QTextCharFormat) -> None:
        """A space as wide as the page ends the line, and a wide first letter indents the next."""
        unshaded = QTextCharFormat(format)
        unshaded.setBackground(QColor(Qt.GlobalColor.transparent))
        space = invisible(unshaded, QFont.SpacingType.AbsoluteSpacing, self.room)
        style.paint(start - 1, start, space)
        if indent:
            letter = style.line.text[start]
            width = indent + advance(format, letter)
            stand_in = StandIn(start, width, SegmentKind.TEXT, letter, format, indent=indent)
            style.replace(start + 1, stand_in, unshaded)

    def _cell_widths(self, line: MarkdownLine) -> list[float]:
        widths = [0.0]
        for segment in line.segments:
            if segment.kind is not SegmentKind.CELL_EDGE:
                widths[-1] += self._width(line, segment)
            elif segment.start and segment.end < len(line.text.rstrip()):
                widths.append(0)
        return widths

    def _width(self, line: MarkdownLine, segment: Segment) -> float:
        if segment.kind is SegmentKind.SECRET_MARK:
            label = QFontMetricsF(label_font(self._font)).horizontalAdvance(SECRET_LABEL)
            return label + px(14) if segment.secret else px(8)
        return advance(self._format(line, segment), self.shown(segment))

    def _name(self, address: str) -> tuple[str, bool]:
        """The name that a link shows, if any, and whether what it led to is gone."""
        id = addressed(address)
        return link_name(address, self._lookup), id is not None and not self._lookup(id)

    def _format(self, line: MarkdownLine, segment: Segment = _PLAIN) -> QTextCharFormat:
        heading = len(line.part("heading") or "")
        scale = _HEADING_SCALES.get(heading, _ALOUD_SCALE if line.part("quote") else 1)
        bold = heading or line.context.role is LineRole.TABLE_HEAD
        style = segment.style | InlineStyle.BOLD if bold else segment.style
        key = scale, style, segment.secret, segment.kind is SegmentKind.CODE
        if key not in self._formats:
            self._formats[key] = self._new_format(*key)
        if segment.kind is not SegmentKind.LINK:
            return self._formats[key]
        format, (_, gone) = QTextCharFormat(self._formats[key]), self._name(segment.address)
        if segment.address.startswith(ROLL):
            return _as_dice(format)
        faint = gone or segment.address.startswith(BY_NAME)
        format.setForeground(QColor(theme.colours.dim if faint else theme.colours.accent_text))
        format.setFontUnderline(not gone)
        format.setFontStrikeOut(gone or InlineStyle.STRIKE in style)
        return format

    def _new_format(
        self, scale: float, style: InlineStyle, secret: bool, code: bool
    ) -> QTextCharFormat:
        font, format = QFont(self._font), QTextCharFormat()
        font.setPixelSize(round(QFontInfo(self._font).pixelSize() * scale))
        font.setBold(InlineStyle.BOLD in style)
        font.setItalic(InlineStyle.ITALIC in style)
        font.setStrikeOut(InlineStyle.STRIKE in style)
        if code:
            font.setFamilies(["Menlo", "Consolas", "monospace"])
        format.setFont(font)
        if secret:
            format.setBackground(_mixed(theme.colours.field, theme.colours.neutral, 0.15))
        return format


def label_font(font: QFont) -> QFont:
    small = QFont(font)
    small.setPixelSize(round(QFontInfo(font).pixelSize() * 0.8))
    small.setBold(True)
    return small


def _as_dice(format: QTextCharFormat) -> QTextCharFormat:
    format.setForeground(QColor(theme.colours.shield))
    format.setBackground(QColor(theme.colours.selected))
    return format


def _mixed(under: str, over: str, share: float) -> QColor:
    """Opaque, since the backgrounds of neighbouring words overlap."""
    pairs = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]), strict=True)
    return QColor(*(round(low + (high - low) * share) for low, high in pairs))
