"""Title cards and handouts."""

from PySide6.QtCore import QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPainter,
    QPalette,
    QRadialGradient,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
)

from narrator_desk.ui.player.drawing.brush import BLACK, Brush, font_of
from narrator_desk.ui.player.showing import Card, ImageHandout, NoteHandout, TitleCard
from narrator_desk.ui.theme import DARK
from narrator_desk.ui.widgets.painting import CENTRE

_PAPER, _INK, _RUBRIC = "#efe6d0", "#2b2419", "#7a3420"
_TEXT_SIZES = 48, 42, 36, 32, 28, 24, 20, 16, 12
_MARKDOWN = QTextDocument.MarkdownFeature


class _Page(QTextDocument):
    def space_out(self, size: int) -> None:
        self.setIndentWidth(size * 1.4)
        gap, everything = QTextBlockFormat(), QTextCursor(self)
        gap.setTopMargin(size * 0.45)
        everything.select(QTextCursor.SelectionType.Document)
        everything.mergeBlockFormat(gap)

    def loadResource(self, type: int, name: QUrl | str) -> QImage:  # noqa: N802
        """A note is only its words: it fetches no picture that it names."""
        nothing = QImage(1, 1, QImage.Format.Format_ARGB32)
        nothing.fill(Qt.GlobalColor.transparent)
        return nothing


def draw_card(brush: Brush, area: QRectF, card: Card) -> None:
    if isinstance(card, ImageHandout):
        _draw_image(brush.painter, card.image)
        return
    glow = QRadialGradient(area.center(), area.width() * 0.6)
    glow.setColorAt(0, QColor(DARK.raised))
    glow.setColorAt(1, BLACK)
    brush.painter.fillRect(area, glow)
    if isinstance(card, TitleCard):
        _draw_title(brush, area, card)
    else:
        _draw_note(brush, area, card)


def _draw_image(painter: QPainter, image: QImage) -> None:
    screen = painter.window()
    fitted = image.scaled(
        screen.size(),
        Qt.AspectRatioMode.KeepAspectRatio,
        Qt.TransformationMode.SmoothTransformation,
    )
    spare = screen.size() - fitted.size()
    painter.resetTransform()
    painter.drawImage(spare.width() // 2, spare.height() // 2, fitted)


def _draw_title(brush: Brush, area: QRectF, card: TitleCard) -> None:
    painter, middle = brush.painter, area.center() + QPointF(0, 50)
    above = QRectF(120, 0, area.width() - 240, middle.y() - 36)
    flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
    for size in 128, 96, 72, 48:
        painter.setFont(font_of(size, bold=True))
        if above.contains(painter.boundingRect(above, flags, card.title).adjusted(1, 1, -1, -1)):
            break
    painter.setPen(QColor(DARK.text))
    painter.drawText(above, flags, card.title)
    brush.plate(QRectF(middle.x() - 110, middle.y(), 220, 5), 2, DARK.accent)
    below = QRectF(120, middle.y() + 36, area.width() - 240, 80)
    brush.write(below, card.subtitle, 52, DARK.dim, CENTRE)


def _draw_note(brush: Brush, area: QRectF, note: NoteHandout) -> None:
    """On a sheet of paper, in the largest type at which all of it fits."""
    width, heading = min(area.width() - 120, 1400), 110 if note.title else 0
    page = _Page()
    for size in _TEXT_SIZES:
        page.setDefaultFont(font_of(size))
        page.setMarkdown(note.markdown, _MARKDOWN.MarkdownDialectGitHub | _MARKDOWN.MarkdownNoHTML)
        page.space_out(size)
        page.setTextWidth(width - 160)
        if (height := page.size().height() + heading + 140) <= area.height() - 80:
            break
    sheet = QRectF(0, 0, width, min(height, area.height() - 80))
    sheet.moveCenter(area.center())
    brush.plate(sheet, 14, _PAPER)
    words = sheet.adjusted(80, 64, -80, -40)
    title = QRectF(words.x() + 4, words.y(), words.width(), 84)
    brush.write(title, note.title, 68, _RUBRIC, bold=True)
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette.setColor(QPalette.ColorRole.Text, QColor(_INK))  # type: ignore[attr-defined]
    brush.painter.setClipRect(words, Qt.ClipOperation.IntersectClip)
    brush.painter.translate(words.x(), words.y() + heading)
    page.documentLayout().draw(brush.painter, context)
