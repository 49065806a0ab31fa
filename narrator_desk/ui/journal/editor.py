"""A page's text, edited as it will be read. What it proposes is Markdown."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QUrl, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit

from narrator_desk.campaign.journal import is_prompt
from narrator_desk.model.journal import IMAGE, addressed, linked
from narrator_desk.refusal import Refusal
from narrator_desk.ui import stock
from narrator_desk.ui.clipboard import files_in, is_picture
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.journal import following, formatting, pasting, reading
from narrator_desk.ui.journal.formatting import Shape
from narrator_desk.ui.journal.highlights import Highlights, dice_in, links_in
from narrator_desk.ui.journal.linking import Linker, keep_links_whole
from narrator_desk.ui.journal.pictures import Pictures
from narrator_desk.ui.journal.writing import to_markdown
from narrator_desk.ui.theme import px
from narrator_desk.ui.widgets.keys import Manners, is_chord, is_enter


class PageEditor(QTextEdit):
    edited = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        Manners(self, wheel=True)
        self._desk = desk
        self.lookup = stock.lookup(desk)
        self.pictures = Pictures(desk)
        self.linker = Linker(desk, self)
        self._stored = self._written = ""
        """The page's text as it is in the campaign, and as this editor would write it."""
        self._names: list[str | None] = []
        self._busy = False
        self._visiting = False
        """Whether this click brought the keyboard, which goes back if it was only to use a link."""
        self.setAccessibleName("Text")
        self.setPlaceholderText("Type [[ to link to anything, or 2d6 for dice to click.")
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.viewport().setMouseTracking(True)
        reading.dress(self.document())
        self._highlights = Highlights(self.document(), self.lookup)
        self.textChanged.connect(self._propose)

    def load(self, value: str) -> None:
        """Redraw only if the text, or the name of something it links to, is not what is shown."""
        if value != self._stored or self._names != self._link_names():
            at, scrolled = self.textCursor().position(), self.verticalScrollBar().value()
            self._busy = True
            self.setHtml(reading.to_html(value, self.lookup) or "<p></p>")
            self._busy = False
            self._stored, self._written = value, to_markdown(self.document())
            self._names = self._link_names()
            cursor = self.textCursor()
            cursor.setPosition(min(at, self.document().characterCount() - 1))
            self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(scrolled)

    def begin_writing(self) -> None:
        """At a template's first question, if one is left."""
        block = self.document().begin()
        while block.isValid() and not is_prompt(block.text()):
            block = block.next()
        if block.isValid():
            self.setTextCursor(QTextCursor(block))
        self.setFocus()

    def embolden(self) -> None:
        weight = QFont.Weight.Normal if self.currentFont().bold() else QFont.Weight.Bold
        self._step(lambda: self.setFontWeight(weight))

    def italicise(self) -> None:
        self._step(lambda: self.setFontItalic(not self.fontItalic()))

    def reshape(self, shape: Shape) -> None:
        """Asking again for the shape that a paragraph has takes it away."""
        again = formatting.shape_of(self.textCursor().block()) is shape
        self._step(lambda: formatting.reshape(self.textCursor(), Shape.TEXT if again else shape))

    def add_picture(self, source: Path | QMimeData) -> None:
        try:
            name = self.pictures.take(source)
        except Refusal as refusal:
            self._desk.say(str(refusal))
        else:
            self._step(lambda: self.textCursor().insertImage(IMAGE + name))

    def loadResource(self, type: int, name: QUrl | str) -> object:  # noqa: N802
        return self.pictures.shown(QUrl(name).path(), self.viewport().width() - px(24))

    def canInsertFromMimeData(self, source: QMimeData) -> bool:  # noqa: N802
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:  # noqa: N802
        if files := files_in(source):
            for file in files:
                self.add_picture(file)
        elif is_picture(source):
            self.add_picture(source)
        else:
            self._step(lambda: self._paste(source))

    def event(self, event: QEvent) -> bool:
        """Elsewhere, the key for italics imports files."""
        asked = event.type() == QEvent.Type.ShortcutOverride
        if (
            asked
            and isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Italic)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.linker.takes(event):
            return
        if event.matches(QKeySequence.StandardKey.Bold):
            self.embolden()
        elif event.matches(QKeySequence.StandardKey.Italic):
            self.italicise()
        elif is_enter(event) and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._follow(self._target(self.textCursor(), at_edges=True))
        elif event.key() == Qt.Key.Key_Escape:
            self._leave()
        else:
            self._whole(lambda: self._type(event))
        if is_enter(event):
            self._desk.session.end_run()

    def focusNextPrevChild(self, next: bool) -> bool:  # noqa: N802
        """Tab moves an item of a list in and out, if the cursor is at its start."""
        cursor = self.textCursor()
        if self.hasFocus() and cursor.currentList() and cursor.atBlockStart():
            self._step(lambda: formatting.indent(cursor, 1 if next else -1))
            return True
        return super().focusNextPrevChild(next)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._visiting = event.reason() is Qt.FocusReason.MouseFocusReason

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.linker.close()
        self._desk.session.end_run()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        over = self._under(event.position().toPoint())
        shape = Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.IBeamCursor
        self.viewport().setCursor(shape)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.linker.close()
        self._desk.session.end_run()
        visiting, self._visiting = self._visiting, False
        clicked = (
            event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        )
        if clicked and (target := self._under(event.position().toPoint())):
            if visiting:
                self._leave()
            self._follow(target)

    def _leave(self) -> None:
        self.clearFocus()
        self._desk.finished.emit()

    def _type(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        shape = formatting.shape_of(cursor.block())
        leaving = is_enter(event) and not cursor.block().text()
        backing = event.key() == Qt.Key.Key_Backspace and cursor.atBlockStart()
        if shape is not Shape.TEXT and (leaving or backing) and not cursor.hasSelection():
            formatting.reshape(cursor, Shape.TEXT)
            return
        if event.text().isalnum() and not is_chord(event) and is_prompt(cursor.block().text()):
            self.setTextCursor(formatting.cleared(cursor))
        keep_links_whole(self, event)
        look = self.currentCharFormat()
        super().keyPressEvent(event)
        if is_enter(event) and self.textCursor().blockFormat().headingLevel():
            formatting.reshape(self.textCursor(), Shape.TEXT)
            self.setCurrentCharFormat(self.textCursor().blockCharFormat())
        elif event.text() in (" ", "*", "_") and formatting.obey_markdown(self.textCursor()):
            self.setCurrentCharFormat(look)
        self.linker.follow_typing()

    def _paste(self, source: QMimeData) -> None:
        markdown = pasting.markdown_of(source, self.linker.named, self._take_pasted)
        if markdown is None:
            self.insertPlainText(source.text())
        else:
            html = reading.to_html(self.pictures.without_strangers(markdown), self.lookup)
            pasting.insert(self.textCursor(), html)

    def _take_pasted(self, address: str) -> str:
        if not (name := self.pictures.take_pasted(address)):
            self._desk.say("A picture did not come with the text. Copy it by itself, and paste it.")
        return name

    def _step(self, change: Callable[[], object]) -> None:
        """Make a change that undoes by itself."""
        self._desk.session.end_run()
        self._whole(change)
        self._desk.session.end_run()
        self.setFocus()

    def _whole(self, change: Callable[[], object]) -> None:
        """Propose the text once, however many changes Qt reports on the way."""
        self._busy = True
        try:
            change()
        finally:
            self._busy = False
        self._propose()

    def _propose(self) -> None:
        if not self._busy and (written := to_markdown(self.document())) != self._written:
            self._stored = self._written = written
            self._names = self._link_names()
            self.edited.emit(written)

    def _link_names(self) -> list[str | None]:
        targets = map(self.lookup, linked(self._stored))
        return [target.name if target else None for target in targets]

    def _under(self, point: QPoint) -> str:
        return self.anchorAt(point) or self._dice_under(point)

    def _dice_under(self, point: QPoint) -> str:
        cursor = self.cursorForPosition(point)
        near = self.cursorRect(cursor).adjusted(-px(5), 0, px(5), 0).contains(point)
        return self._target(cursor) if near else ""

    def _target(self, cursor: QTextCursor, at_edges: bool = False) -> str:
        """A click at the edge of some dice only puts the cursor there, so they can be edited."""
        at, block = cursor.positionInBlock(), cursor.block()
        spans = *links_in(block), *dice_in(block)
        return next((to for start, end, to in spans if start - at_edges < at < end + at_edges), "")

    def _follow(self, target: str) -> None:
        if id := addressed(target):
            following.go(self._desk, id)
        elif "://" in target:
            QGuiApplication.clipboard().setText(target)
            self._desk.say(f"Copied {target}")
        elif target:
            following.roll(self._desk, target)
