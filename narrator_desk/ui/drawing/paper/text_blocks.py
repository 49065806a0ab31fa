"""Rich text for paper: writing it so that text stays text, and setting it to a width."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape

from PySide6.QtCore import QRectF, QSizeF, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPainter,
    QPalette,
    QPen,
    QTextDocument,
)

from narrator_desk.ui.core.picture_files import shrunk
from narrator_desk.ui.core.widgets.avatar import Assets, Avatar
from narrator_desk.ui.drawing.paper.pages import font, render_image
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.right_to_left import keep_left_to_right

_PADDING, _UNBROKEN_LINES, _PIXELS_A_DOT = 10, 10, 3
_STYLE = f"""
p, ul, ol {{ margin: 0 0 5px 0 }}
h1, h2, h3, h4, h5, h6 {{ margin: 9px 0 3px 0; color: {theme.PAPER_ACCENT} }}
h1 {{ font-size: large }} h2, h3, h4, h5, h6 {{ font-size: medium }}
blockquote {{ margin: 0 14px; font-style: italic }}
a {{ color: {theme.PAPER_INK}; font-weight: 600; text-decoration: none }}
table {{ border-collapse: collapse }}
td, th {{ padding: 3px 4px; border-bottom: 1px solid {theme.PAPER_ROW_LINE} }}
th {{ font-size: 10px; font-weight: 400; color: {theme.PAPER_DIM}; text-align: left }}
.secret {{ background: {theme.PAPER_SECRET} }}
.bare {{ padding: 0; border-bottom: none }}
.title {{ font-size: 18px; font-weight: 700; margin: 0 }}
.about {{ font-size: 11px; color: {theme.PAPER_DIM}; margin: 0 0 6px 0 }}
.heading {{ font-size: 11px; font-weight: 700; color: {theme.PAPER_ACCENT}; margin: 7px 0 1px 0 }}
.line {{ margin: 0 0 3px 0 }}
"""


@dataclass(frozen=True)
class Block:
    name: str
    """Shown above it where it runs on into another column."""
    html: str
    pictures: Mapping[str, QImage] = field(default_factory=dict)
    framed: bool = False
    """A card, to be cut out, and so kept whole if any column can hold it."""
    wide: bool = False
    """Across both columns."""
    runs_on: bool = False
    """More of the block before it."""


def text(words: str) -> str:
    return escape(words).replace("\n", "<br>")


def title(name: str, *about: str) -> str:
    under = text(" · ".join(filter(None, about)))
    return f'<p class="title">{text(name)}</p>' + (under and f'<p class="about">{under}</p>')


def section(heading: str, lines: Iterable[tuple[str, str]]) -> str:
    """Lines that each have a lead, in bold, and a rest. Nothing if there are none."""
    body = "".join(
        f'<p class="line">{lead and f"<b>{text(lead)}</b> "}{text(rest)}</p>'
        for lead, rest in lines
        if lead or rest
    )
    return body and (heading and f'<p class="heading">{text(heading)}</p>') + body


def table(columns: Sequence[str], rows: Iterable[Sequence[str]], head: Sequence[str] = ()) -> str:
    """Each column is the attributes of its cells. The rows are already rich text."""

    def line(tag: str, cells: Iterable[str]) -> str:
        pairs = zip(columns, cells, strict=True)
        return "<tr>" + "".join(f"<{tag} {how}>{cell}</{tag}>" for how, cell in pairs) + "</tr>"

    top = line("th", map(text, head)) if head else ""
    return f'<table width="100%">{top}{"".join(line("td", row) for row in rows)}</table>'


def picture(data: bytes, width: int, height: int) -> QImage:
    """No larger than so many dots, with enough pixels to each for a printer."""
    made = shrunk(data, width * _PIXELS_A_DOT, height * _PIXELS_A_DOT)
    made.setDevicePixelRatio(max(made.width() / width, made.height() / height, 1))
    return made


def avatar_picture(avatar: Avatar, assets: Assets, side: int) -> QImage:
    """In ink, and so many dots across."""
    box, size = QRectF(0, 0, side, side), QSizeF(side, side)
    made = render_image(size, _PIXELS_A_DOT * 2, lambda p: avatar.paint(p, box, assets, ink=True))
    made.setDevicePixelRatio(_PIXELS_A_DOT * 2)
    return made


class LaidOutBlock:
    """A block set to a width, from which slices are cut."""

    def __init__(self, block: Block, width: float) -> None:
        self.block, self.width = block, width
        self.padding = _PADDING if block.framed else 0
        self._text = document = QTextDocument()
        document.setUseDesignMetrics(True)
        document.setDefaultFont(font(12, words=block.html))
        document.setDocumentMargin(0)
        document.setIndentWidth(18)
        document.setDefaultStyleSheet(_STYLE)
        for name, image in block.pictures.items():
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        document.setHtml(block.html)
        keep_left_to_right(document)
        document.setTextWidth(width - 2 * self.padding)
        self.height = document.size().height()

    @cached_property
    def cuts(self) -> list[float]:
        """How far down it can be cut, and not through a line, a short paragraph or a heading."""
        cuts, reach, kept = [], 0.0, True
        for top, bottom, keep_with_next in sorted(self._lines()):
            if top >= reach - 0.5 and not kept:
                cuts.append(top - min(top - reach, 3))
            reach, kept = max(reach, bottom), keep_with_next
        return cuts

    def draw(self, painter: QPainter, start: float, stop: float) -> None:
        """The slice between two heights, with its corner at the painter's origin."""
        painter.save()
        if self.block.framed:
            painter.setPen(QPen(QColor(theme.PAPER_RULE), 1))
            painter.drawRoundedRect(QRectF(0, 0, self.width, stop - start + 2 * _PADDING), 6, 6)
        painter.translate(self.padding, self.padding - start)
        shown = QRectF(-1, start, self.width + 2, stop - start)
        painter.setClipRect(shown)
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(theme.PAPER_INK))
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette, context.clip = palette, shown.adjusted(0, 1, 0, -1)  # type: ignore[attr-defined]
        self._text.documentLayout().draw(painter, context)
        painter.restore()

    def _lines(self) -> Iterator[tuple[float, float, bool]]:
        """The top and bottom of each line, and whether it must stay with the next."""
        paragraph, layout = self._text.begin(), self._text.documentLayout()
        while paragraph.isValid():
            top, lines = layout.blockBoundingRect(paragraph).top(), paragraph.layout()
            accented = paragraph.charFormat().foreground().color() == QColor(theme.PAPER_ACCENT)
            heading = bool(paragraph.blockFormat().headingLevel()) or (accented)
            for line in map(lines.lineAt, range(lines.lineCount())):
                inner = line.lineNumber() + 1 < lines.lineCount() <= _UNBROKEN_LINES
                yield top + line.y(), top + line.y() + line.height(), heading or inner
            paragraph = paragraph.next()
