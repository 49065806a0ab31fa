"""Title cards and handouts."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPainter,
    QPalette,
    QRadialGradient,
    QTextCursor,
    QTextDocument,
    QTextOption,
)

from narrator_desk.model.journal_links import IMAGE
from narrator_desk.model.markdown import escaped
from narrator_desk.ui.core.player_screen_state import Card, ImageHandout, NoteHandout, TitleCard
from narrator_desk.ui.drawing.map.palette import UNSEEN
from narrator_desk.ui.drawing.markdown import render
from narrator_desk.ui.drawing.player_screen.text_and_face_painter import ScreenPainter, font_of
from narrator_desk.ui.kit.right_to_left import keep_left_to_right
from narrator_desk.ui.kit.theme import DARK, HANDOUT, HANDOUT_DIM, HANDOUT_HEADING, HANDOUT_INK

_TEXT_SIZES = 52, 46, 40, 36
"""The last can still be read across a room, so what does not fit in it gets more pages."""
_SURELY_PAGES = 3000
"""So many characters fit on no one page in larger type."""
_STYLE = f"h1, h2, h3 {{ color: {HANDOUT_HEADING} }} td, th {{ border-color: {HANDOUT_DIM} }}"
_MARGIN, _PADDING, _WIDEST = 40, 64, 1500


def draw_card(screen: ScreenPainter, area: QRectF, card: Card) -> tuple[int, int]:
    """Say which page was drawn, from 0, and how many there are."""
    if isinstance(card, ImageHandout):
        _draw_image(screen.painter, card.image)
        return 0, 1
    glow = QRadialGradient(area.center(), area.width() * 0.6)
    glow.setColorAt(0, QColor(DARK.raised))
    glow.setColorAt(1, UNSEEN)
    screen.painter.fillRect(area, glow)
    if isinstance(card, NoteHandout):
        return _draw_note(screen, area, card)
    room = QSizeF(area.width() - 240, area.height() / 2 - 120)
    subtitle = _laid_out(card.markdown, {}, room, Qt.AlignmentFlag.AlignHCenter)
    if subtitle.pageCount() > 1:
        return _draw_note(screen, area, NoteHandout(card.title, card.markdown, page=card.page))
    _draw_title(screen, area, card, subtitle)
    return 0, 1


def _draw_image(painter: QPainter, image: QImage) -> None:
    screen = painter.window()
    how = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    fitted = image.scaled(screen.size(), *how)
    spare = screen.size() - fitted.size()
    painter.resetTransform()
    painter.drawImage(spare.width() // 2, spare.height() // 2, fitted)


def _draw_title(
    screen: ScreenPainter, area: QRectF, card: TitleCard, subtitle: QTextDocument
) -> None:
    painter, middle = screen.painter, area.center() + QPointF(0, 50)
    above = QRectF(120, 0, area.width() - 240, middle.y() - 36)
    flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
    for size in 128, 96, 72, 48:
        painter.setFont(font_of(size, bold=True))
        if above.contains(painter.boundingRect(above, flags, card.title).adjusted(1, 1, -1, -1)):
            break
    painter.setPen(QColor(DARK.text))
    painter.drawText(above, flags, card.title)
    screen.plate(QRectF(middle.x() - 110, middle.y(), 220, 5), 2, DARK.accent)
    _draw_page(painter, subtitle, 0, QPointF(120, middle.y() + 36), DARK.dim)


def _draw_note(screen: ScreenPainter, area: QRectF, note: NoteHandout) -> tuple[int, int]:
    """On a sheet of paper, which is no taller than it need be."""
    sheet = QRectF(0, 0, min(area.width() - 2 * _MARGIN, _WIDEST), area.height() - 2 * _MARGIN)
    room = sheet.size() - QSizeF(2 * _PADDING, 2 * _PADDING)
    heading = f"# {escaped(note.title)}\n\n" if note.title else ""
    words = _laid_out(heading + note.markdown, note.pictures, room, Qt.AlignmentFlag.AlignLeft)
    pages = words.pageCount()
    page = min(note.page, pages - 1)
    if pages == 1:
        words.setTextWidth(room.width())
        sheet.setHeight(min(words.size().height(), room.height()) + 2 * _PADDING)
    sheet.moveCenter(area.center())
    screen.plate(sheet, 14, HANDOUT)
    if pages > 1:
        foot = QRectF(sheet.x(), sheet.bottom() - _PADDING, sheet.width() - 32, _PADDING - 8)
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        screen.write(foot, f"{page + 1} / {pages}", 30, HANDOUT_DIM, right)
    corner = sheet.topLeft() + QPointF(_PADDING, _PADDING)
    _draw_page(screen.painter, words, page, corner, HANDOUT_INK)
    return page, pages


def _laid_out(
    markdown: str, pictures: Mapping[str, QImage], room: QSizeF, side: Qt.AlignmentFlag
) -> QTextDocument:
    """In the largest type at which it fits on one page, or else in pages."""
    for size in _TEXT_SIZES if len(markdown) < _SURELY_PAGES else _TEXT_SIZES[-1:]:
        words, option = render(markdown, font_of(size), pictures.get, style=_STYLE), QTextOption()
        option.setAlignment(side)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        words.setDefaultTextOption(option)
        words.setDocumentMargin(0)
        keep_left_to_right(words)
        _fit_pictures(words, pictures, QSizeF(room.width(), room.height() * 0.6))
        words.setPageSize(room)
        if words.pageCount() == 1:
            break
    return words


def _fit_pictures(words: QTextDocument, pictures: Mapping[str, QImage], room: QSizeF) -> None:
    """Each keeps all its pixels, for a screen that has more than this layout counts."""
    found = QTextCursor(words)
    while not (found := words.find("\N{OBJECT REPLACEMENT CHARACTER}", found)).isNull():
        style = found.charFormat().toImageFormat()
        if (picture := pictures.get(style.name().removeprefix(IMAGE))) is not None:
            largest = room.boundedTo(QSizeF(picture.size()) * 3)
            size = QSizeF(picture.size()).scaled(largest, Qt.AspectRatioMode.KeepAspectRatio)
            style.setWidth(size.width())
            style.setHeight(size.height())
            found.setCharFormat(style)
            if found.block().length() == 2:
                centred = found.blockFormat()
                centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
                found.setBlockFormat(centred)


def _draw_page(painter: QPainter, words: QTextDocument, page: int, at: QPointF, ink: str) -> None:
    size = words.pageSize() if words.pageSize().isValid() else words.size()
    part = QRectF(QPointF(0, page * size.height()), size)
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette.setColor(QPalette.ColorRole.Text, QColor(ink))  # type: ignore[attr-defined]
    context.clip = part  # type: ignore[attr-defined]
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(at - part.topLeft())
    painter.setClipRect(part, Qt.ClipOperation.IntersectClip)
    words.documentLayout().draw(painter, context)
