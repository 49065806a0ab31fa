"""Making a link by typing `[[`."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from narrator_desk.campaign import document_edits
from narrator_desk.model.document_filter import DocumentFilter
from narrator_desk.model.documents import Document
from narrator_desk.model.journal import Note
from narrator_desk.model.journal_links import Wikilink, link
from narrator_desk.model.name_search import name_key
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.journal import text_edits
from narrator_desk.ui.features.journal.cursor_positions import TextEdit
from narrator_desk.ui.features.journal.markdown_view import MarkdownView
from narrator_desk.ui.kit.item_list import Suggestions
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.theme import px

_TYPED_LINK = re.compile(r"\[\[((?:[^\[\]\0]|\0#[^\[\]\0]*\0){0,120})(\]{0,2})$")
"""A null stands for what is not text, such as the marks that make a link's heading secret."""
_MAX_SUGGESTIONS = 7


class LinkCompleter:
    """Offers documents while a name is being typed. A name that nothing has makes a new note."""

    def __init__(
        self, desk: Desk, editor: MarkdownView, change: Callable[[TextEdit], None]
    ) -> None:
        self._desk, self._editor, self._change = desk, editor, change
        self._filter: DocumentFilter[Document] | None = None
        self.suggestions: Suggestions[Document] = Suggestions("Link to", editor)
        self.suggestions.picked.connect(self._link)

    def begin(self) -> None:
        """Any words that are selected are the name to look for."""
        selection = self._editor.selection()
        first, last = selection.first, selection.last
        if first.row != last.row or len(selection.text[selection.start : selection.end]) > 80:
            self._editor.select(selection.end, selection.end)
            first = last
        words = "".join(each.shown for each in first.line.between(first.at, last.at))
        self._change(partial(text_edits.typed, text="[[" + words))
        self._editor.setFocus()
        self.update_suggestions()

    def close(self) -> None:
        self._filter = None
        self.suggestions.hide()

    def named(self, wikilink: Wikilink) -> Document | None:
        documents = available_documents.named(self._desk)
        keys = map(name_key, filter(None, wikilink.names))
        found = (each for key in keys for each in documents if name_key(each.name) == key)
        return next(found, None)

    def takes(self, event: QKeyEvent) -> bool:
        """Whether the key was meant for the offers."""
        suggestions = self.suggestions
        if suggestions.isHidden():
            return False
        taking = is_enter(event) or event.key() == Qt.Key.Key_Tab
        if taking and (document := suggestions.current()):
            self._link(document)
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            return suggestions.handle_arrow(event)
        return True

    def update_suggestions(self) -> None:
        begun = self._typed_link()
        wikilink = Wikilink.parse(begun[1].replace("\0", "") if begun else "")
        if not begun:
            self.close()
        elif begun[2] == "]]" and wikilink.page:
            self._link(self.named(wikilink) or Note(name=wikilink.page))
        else:
            self._offer(wikilink.page)

    def _offer(self, name: str) -> None:
        self._filter = self._filter or DocumentFilter(available_documents.named(self._desk))
        found = self._filter.matching(name)[:_MAX_SUGGESTIONS]
        rows = [(each.name, each.kind_name, each) for each in found]
        if name and name_key(name) not in (name_key(row[0]) for row in rows):
            rows.append((name, "new note", Note(name=name)))
        suggestions, editor = self.suggestions, self._editor
        suggestions.setParent(window := editor.window())
        suggestions.display(rows)
        suggestions.setCurrentRow(0)
        suggestions.resize(px(320), suggestions.row_height() * len(rows) + px(12))
        caret = editor.cursorRect().translated(editor.viewport().mapTo(window, QPointF()).toPoint())
        fits = caret.bottom() + suggestions.height() < window.height()
        top = caret.bottom() + px(2) if fits else caret.top() - suggestions.height()
        suggestions.move(min(caret.left(), window.width() - suggestions.width()), top)
        suggestions.setVisible(bool(rows))
        suggestions.raise_()

    def _link(self, document: Document) -> None:
        if begun := self._typed_link():
            if not available_documents.lookup(self._desk)(document.id):
                save = partial(document_edits.save, document=document)
                self._desk.do(f"Add {document.name}", save)
            selection = self._editor.selection()
            here = selection.first
            typed = selection._replace(start=here._replace(at=here.at - len(begun[0])).offset)
            _, heading, label, _ = Wikilink.parse(begun[1].replace("\0", ""))
            self._change(lambda _: text_edits.pasted(typed, link(document, heading, label)))
        self.close()

    def _typed_link(self) -> re.Match[str] | None:
        """Brackets that were typed, and not those of a link or of escaped text."""
        head = self._editor.selection().first.head
        typed = (each.shown if each.is_text or each.source == "\\|" else "\0" for each in head)
        return _TYPED_LINK.search("".join(typed))
