"""Making a link by typing `[[`, and keeping it in one piece afterwards."""

import re
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit

from narrator_desk.campaign import library
from narrator_desk.model.documents import Document
from narrator_desk.model.journal import Note, address
from narrator_desk.model.names import name_key
from narrator_desk.model.sifting import Sieve
from narrator_desk.ui import stock
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.journal.formatting import before, take_back
from narrator_desk.ui.journal.highlights import links_in
from narrator_desk.ui.theme import px
from narrator_desk.ui.widgets.keys import is_chord, is_enter
from narrator_desk.ui.widgets.suggestions import Suggestions

_BEGUN = re.compile(r"\[\[([^\[\]]{0,80})(\]{0,2})$")
_MOST = 7


class Linker:
    """Offers documents while a name is being typed. A name that nothing has makes a new note."""

    def __init__(self, desk: Desk, editor: QTextEdit) -> None:
        self._desk, self._editor = desk, editor
        self._sieve: Sieve[Document] | None = None
        self.offers: Suggestions[Document] = Suggestions("Link to", editor)
        self.offers.picked.connect(self._link)

    def begin(self) -> None:
        """Any words that are selected are the name to look for."""
        cursor = self._editor.textCursor()
        cursor.insertText("[[" + cursor.selectedText())
        self._editor.setFocus()
        self.follow_typing()

    def close(self) -> None:
        self._sieve = None
        self.offers.hide()

    def named(self, name: str) -> Document | None:
        wanted = name_key(name.strip())
        return next(
            (each for each in stock.named(self._desk) if name_key(each.name) == wanted), None
        )

    def takes(self, event: QKeyEvent) -> bool:
        """Whether the key was meant for the offers."""
        offers = self.offers
        if offers.isHidden():
            return False
        if is_enter(event) and (document := offers.current()):
            self._link(document)
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            return offers.follows_arrow(event)
        return True

    def follow_typing(self) -> None:
        begun = _BEGUN.search(before(self._editor.textCursor()))
        if not begun:
            self.close()
        elif begun[2] == "]]" and (name := begun[1].strip()):
            self._link(self.named(name) or Note(name=name))
        else:
            self._offer(begun[1].strip())

    def _offer(self, name: str) -> None:
        self._sieve = self._sieve or Sieve(stock.named(self._desk))
        rows = [(each.name, each.noun(), each) for each in self._sieve.sift(name)[:_MOST]]
        if name and name_key(name) not in (name_key(row[0]) for row in rows):
            rows.append((name, "new note", Note(name=name)))
        offers, editor = self.offers, self._editor
        offers.setParent(window := editor.window())
        offers.load(rows)
        offers.setCurrentRow(0)
        offers.resize(px(320), offers.row_height() * len(rows) + px(12))
        caret = editor.cursorRect().translated(editor.viewport().mapTo(window, QPointF()).toPoint())
        fits = caret.bottom() + offers.height() < window.height()
        top = caret.bottom() + px(2) if fits else caret.top() - offers.height()
        offers.move(min(caret.left(), window.width() - offers.width()), top)
        offers.setVisible(bool(rows))
        offers.raise_()

    def _link(self, document: Document) -> None:
        cursor = self._editor.textCursor()
        if begun := _BEGUN.search(before(cursor)):
            look = _unlinked(cursor.charFormat())
            linked = QTextCharFormat(look)
            linked.setAnchor(True)
            linked.setAnchorHref(address(document.id))
            if not stock.lookup(self._desk)(document.id):
                self._desk.do(f"Add {document.name}", partial(library.save, document=document))
            cursor.beginEditBlock()
            take_back(cursor, begun[0])
            cursor.insertText(document.name, linked)
            cursor.endEditBlock()
            self._editor.setCurrentCharFormat(look)
        self.close()


def keep_links_whole(editor: QTextEdit, event: QKeyEvent) -> None:
    """A link shows its document's name, so typing goes beside it and deleting takes all of it."""
    cursor = editor.textCursor()
    block, at = cursor.block(), cursor.positionInBlock()
    edge = {Qt.Key.Key_Backspace: at - 1, Qt.Key.Key_Delete: at}.get(Qt.Key(event.key()))
    typing = edge is None and bool(event.text()) and not is_chord(event)
    for start, end, _ in () if cursor.hasSelection() else links_in(block):
        if edge is not None and start <= edge < end:
            cursor.setPosition(block.position() + start)
            cursor.setPosition(block.position() + end, QTextCursor.MoveMode.KeepAnchor)
            editor.setTextCursor(cursor)
        elif typing and start < at < end:
            cursor.setPosition(block.position() + end)
            editor.setTextCursor(cursor)
    if typing and editor.currentCharFormat().isAnchor():
        editor.setCurrentCharFormat(_unlinked(editor.currentCharFormat()))


def _unlinked(look: QTextCharFormat) -> QTextCharFormat:
    look.setAnchor(False)
    look.clearProperty(QTextFormat.Property.AnchorHref)
    look.clearForeground()
    return look
