"""A page's Markdown, edited as it will be read: what each key, click and paste does to it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QDragLeaveEvent,
    QDropEvent,
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QTextCursor,
)

from narrator_desk.campaign.evenings_and_quests import is_template_question
from narrator_desk.model.journal_links import IMAGE
from narrator_desk.model.markdown_lines import InlineStyle, SegmentKind
from narrator_desk.model.markdown_outline import TABLE
from narrator_desk.model.markdown_secrets import with_hidden_text_marked, without_secrets
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.journal import copy_and_paste, formatting, text_edits
from narrator_desk.ui.features.journal.cursor_positions import (
    Selection,
    TextEdit,
    cursor_stop,
    position_at,
)
from narrator_desk.ui.features.journal.formatting import Shape
from narrator_desk.ui.features.journal.link_and_dice_clicks import follow, target_at
from narrator_desk.ui.features.journal.link_completer import LinkCompleter
from narrator_desk.ui.features.journal.markdown_view import MarkdownView
from narrator_desk.ui.features.journal.pictures import Pictures
from narrator_desk.ui.kit.clipboard import files_in, is_picture
from narrator_desk.ui.kit.shortcut_key_filter import KeyFilter, is_enter
from narrator_desk.ui.kit.theme import px

_KEY, _MOVE = QKeySequence.StandardKey, QTextCursor.MoveOperation
_ERASING_FURTHER = {
    _KEY.DeleteStartOfWord: _MOVE.PreviousWord,
    _KEY.DeleteEndOfWord: _MOVE.NextWord,
}


class PageEditor(MarkdownView):
    edited = Signal(object)
    style_changed = Signal()

    def __init__(self, desk: Desk) -> None:
        self.lookup, self.pictures = available_documents.lookup(desk), Pictures(desk)
        super().__init__(self.lookup, self.pictures.shown)
        KeyFilter(self, wheel=True)
        self._desk = desk
        self.linker = LinkCompleter(desk, self, self.write)
        self.keys: dict[str, Callable[[], object]] = {}
        """They come before the window's shortcuts while the page has the keyboard."""
        self._stored = ""
        self._next_style: InlineStyle | None = None
        """The style for what is typed next, if that is not the one at the cursor."""
        self._left_secret = False
        """Whether the cursor was just put outside a secret on purpose, for public words."""
        self._focused_by_click = False
        """Whether this click brought the keyboard, which goes back if it was only to use a link."""
        self.setAccessibleName("Text")
        self.setPlaceholderText("Type [[ to link to anything, or 2d6 for dice to click.")
        self.viewport().setMouseTracking(True)
        self.textChanged.connect(self._store_outside_change)
        self.cursorPositionChanged.connect(self._forget_style)

    def display(self, value: str) -> None:
        """After an undo the cursor goes to what was undone."""
        if value != self._stored:
            self._stored = value
            end = self.put(text_edits.normalised(with_hidden_text_marked(value)[0]))
            if self.hasFocus():
                self.select(end, end)
            self._snap_cursor()
        self.refresh_link_names()

    def begin_writing(self) -> None:
        """At a template's first question, if one is left."""
        text, start = self.source(), 0
        for line in text.split("\n"):
            if line.startswith("_") and is_template_question(position_at(text, start).line.shown):
                self.select(start, start)
                break
            start += len(line) + 1
        self.setFocus()

    def change(self, edit: TextEdit) -> None:
        """Every change passes here, and is in the campaign before this returns."""
        before = self.selection()
        self._commit(before.text, edit(before))

    def write(self, edit: TextEdit) -> None:
        """Make a change where words would go, which beside a secret is inside it."""
        before = self.writing_position()
        after = edit(before)
        self._commit(before.text, after)
        self._left_secret = before.first.secret and not after.first.secret

    def writing_position(self) -> Selection:
        selection = self.selection()
        return selection if self._left_secret else text_edits.into_secret(selection)

    def step(self, edit: TextEdit) -> None:
        """Make a change that undoes by itself."""
        self._desk.session.end_run()
        self.change(edit)
        self._desk.session.end_run()
        self.setFocus()

    def emphasise(self, style: InlineStyle) -> None:
        if (selection := self.selection()).empty:
            self._next_style = self.style_at(selection) ^ style
            self.style_changed.emit()
            self.setFocus()
        else:
            self.step(partial(formatting.emphasised, style=style))

    def style_at(self, selection: Selection) -> InlineStyle:
        """That which the next word would have."""
        return selection.style if self._next_style is None else self._next_style

    def reshape(self, shape: Shape) -> None:
        self.step(partial(formatting.reshaped, shape=shape))

    def toggle_secret(self) -> None:
        before = self.writing_position() if self.selection().empty else self.selection()
        self.step(lambda _: formatting.secret_toggled(before))
        self._left_secret = before.empty and before.first.secret
        revealed = without_secrets(self.source()).split() != without_secrets(before.text).split()
        if formatting.is_secret(before) and revealed:
            self._desk.say("That is no longer secret.")

    def add_picture(self, source: Path | QMimeData) -> None:
        try:
            name = self.pictures.take(source)
        except Refusal as refusal:
            self._desk.say(str(refusal))
        else:
            self.insert(f"![]({IMAGE}{name})")

    def cut(self) -> None:
        self.copy()
        self.step(partial(text_edits.replaced, segments=[]))

    def createMimeDataFromSelection(self) -> QMimeData:  # noqa: N802
        return copy_and_paste.to_mime_data(text_edits.copied(self.selection()), self.lookup)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:  # noqa: N802
        return source.hasImage() or source.hasHtml() or source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:  # noqa: N802
        if files := files_in(source):
            for file in files:
                self.add_picture(file)
        elif is_picture(source):
            self.add_picture(source)
        elif markdown := copy_and_paste.from_mime_data(
            source, self.linker.named, self._take_pasted
        ):
            self.insert(self.pictures.without_missing(markdown))

    def dropEvent(self, event: QDropEvent) -> None:
        """Qt would move text without regard for the marks in it."""
        target, moved = self.offset_at(event.position().toPoint()), self.selection()
        own = event.source() in (self, self.viewport())
        if own and event.dropAction() is Qt.DropAction.MoveAction:
            self.step(partial(text_edits.moved, target=target))
        elif not (own and moved.start < target < moved.end):
            self.select(target, target)
            self.insertFromMimeData(event.mimeData())
        # It ends Qt's own part in the drag, and takes its cursor away.
        self.dragLeaveEvent(QDragLeaveEvent())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and self._command(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.linker.takes(event):
            return
        if command := self._command(event):
            command()
        elif is_enter(event) and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._activate(target_at(self._text, self.selection().end, at_edges=True))
        elif is_enter(event):
            self.write(text_edits.new_line)
            self._left_secret = False
            self._desk.session.end_run()
        elif event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._tab(not event.modifiers() and event.key() == Qt.Key.Key_Tab)
        elif event.key() == Qt.Key.Key_Escape:
            self._leave()
        elif event.matches(_KEY.Cut):
            self.cut()
        elif event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._erase(event)
        elif _is_typing(event):
            self._type(event.text())
        else:
            self._move(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """What an accent key or an input method has finished is typed like anything else."""
        text = "" if event.replacementLength() else event.commitString()
        if not event.replacementLength():
            if event.preeditString() and self.textCursor().hasSelection():
                self.write(partial(text_edits.replaced, segments=[]))
            if text:
                super().inputMethodEvent(QInputMethodEvent())
                self._type(text)
                event.setCommitString("")
        self.changing = not event.replacementLength()
        super().inputMethodEvent(event)
        self.changing = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._focused_by_click = event.reason() is Qt.FocusReason.MouseFocusReason

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.linker.close()
        self._desk.session.end_run()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        point = event.position().toPoint()
        over = self._target_at(point) or self.tick_box_at(point)
        shape = Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.IBeamCursor
        self.viewport().setCursor(shape)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.linker.close()
        self._desk.session.end_run()
        visiting, self._focused_by_click = self._focused_by_click, False
        if event.button() != Qt.MouseButton.LeftButton or self.textCursor().hasSelection():
            return
        self._snap_cursor()
        if box := self.tick_box_at(event.position().toPoint()):
            self.step(partial(formatting.ticked, at=box))
        elif target := self._target_at(event.position().toPoint()):
            if visiting:
                self._leave()
            self._activate(target)

    def _commit(self, before: str, after: Selection) -> None:
        after = text_edits.with_secrets_repaired(before, after)
        text = text_edits.normalised(after.text)
        self.put(text)
        self.select(after.start, after.end)
        if text != before:
            self._stored = text
            self.edited.emit(text)

    def _command(self, event: QKeyEvent) -> Callable[[], object] | None:
        return self.keys.get(QKeySequence(event.keyCombination()).toString())

    def _leave(self) -> None:
        self.clearFocus()
        self._desk.finished.emit()

    def _tab(self, forward: bool) -> None:
        """It never takes the keyboard away, or the next words would be taken for commands."""
        selection = self.selection()
        context = selection.first.line.context
        if context.role in TABLE:
            self.change(partial(text_edits.tabbed, forward=forward))
        elif context.depth:
            self.step(partial(formatting.indented, inward=forward))
        elif forward and selection.empty:
            self._type("\t")

    def _move(self, event: QKeyEvent) -> None:
        self._left_secret = False
        before, text = self.textCursor(), self._text
        super().keyPressEvent(event)
        cursor = self.textCursor()
        if self._text == text and cursor.position() != before.position():
            stepped = event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
            stepped &= cursor.hasSelection() or not before.hasSelection()
            self._snap_cursor(self.offset_of(before.position()), stepped)
            self.linker.close()

    def _type(self, text: str) -> None:
        """A space stands outside the marks of emphasis, but the style goes on after it."""
        if not text.isspace():
            self._clear_prompt()
        style = self.style_at(self.selection())
        self.write(partial(text_edits.typed, text=text, style=self._next_style))
        self._next_style = style if text.isspace() else None
        self.linker.update_suggestions()

    def insert(self, markdown: str) -> None:
        self._desk.session.end_run()
        self._clear_prompt()
        self.write(partial(text_edits.pasted, markdown=markdown))
        self._desk.session.end_run()
        self.setFocus()

    def _clear_prompt(self) -> None:
        """A template's question gives way to its answer."""
        selection = self.selection()
        here = selection.first
        if here.row == selection.last.row and is_template_question(here.line.shown):
            start = here.line_start + len(here.line.prefix)
            whole = Selection(selection.text, start, here.line_end)
            self.change(lambda _: text_edits.replaced(text_edits.into_secret(whole), []))

    def _erase(self, event: QKeyEvent) -> None:
        forward, cursor = event.key() == Qt.Key.Key_Delete, self.textCursor()
        further = next((move for key, move in _ERASING_FURTHER.items() if event.matches(key)), None)
        if further and not cursor.hasSelection():
            cursor.movePosition(further, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)
        self.change(partial(text_edits.erased, forward=forward))
        self.linker.update_suggestions()

    def _store_outside_change(self) -> None:
        """Whatever Qt changes by itself is stored too."""
        before = self._text
        if not self.changing and (text := self.source()) != before:
            self.put(text)
            self._commit(before, self.selection())

    def _forget_style(self) -> None:
        if not self.changing:
            self._next_style, self._left_secret = None, False

    def _snap_cursor(self, came_from: int = 0, stepped: bool = False) -> None:
        """Keep it out of marks and links."""
        cursor = self.textCursor()
        offset = self.offset_of(cursor.position())
        settled = cursor_stop(self._text, offset, came_from, stepped)
        if settled != offset:
            selecting = cursor.hasSelection()
            self.select(self.offset_of(cursor.anchor()) if selecting else settled, settled)

    def _take_pasted(self, address: str) -> str:
        if not (name := self.pictures.take_pasted(address)):
            self._desk.say("A picture did not come with the text. Copy it by itself, and paste it.")
        return name

    def _target_at(self, point: QPoint) -> str:
        if segment := self.segment_at(point):
            return segment.address if segment.kind is SegmentKind.LINK else ""
        cursor = self.cursorForPosition(point)
        near = self.cursorRect(cursor).adjusted(-px(5), 0, px(5), 0).contains(point)
        return target_at(self._text, self.offset_of(cursor.position()), links=False) if near else ""

    def _activate(self, target: str) -> None:
        here = self.selection().first
        if target:
            follow(self._desk, target, self.linker.named)
        elif here.line.part("task"):
            box = here.line_start + here.line.prefix.index("[") + 1
            self.step(partial(formatting.ticked, at=box))


def _is_typing(event: QKeyEvent) -> bool:
    """AltGr arrives as Ctrl and Alt together, and types."""
    held = event.modifiers()
    control, alt = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier
    text = event.text()
    return text >= " " and text != "\x7f" and not (held & control and not held & alt)
