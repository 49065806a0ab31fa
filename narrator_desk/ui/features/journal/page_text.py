"""A page's text, saved as it is typed, with its buttons, keys and menu."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Page
from narrator_desk.model.markdown_lines import InlineStyle, LineKind
from narrator_desk.model.markdown_secrets import MARK, Span, missing_marks, passages
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.picture_files import ask_for_picture
from narrator_desk.ui.features.journal import formatting
from narrator_desk.ui.features.journal.editor import PageEditor
from narrator_desk.ui.features.journal.formatting import Shape
from narrator_desk.ui.features.journal.selection import point_at
from narrator_desk.ui.kit.buttons import Button, MenuButton, MenuItem, pop_up
from narrator_desk.ui.kit.layout import Flow

_NEW_TABLE = "| Roll | Result |\n| --- | --- |\n| 1 |  |"


class Format(NamedTuple):
    label: str
    key: str
    run: Callable[[], object]
    hint: str = ""

    @property
    def shown_key(self) -> str:
        return QKeySequence(self.key).toString(QKeySequence.SequenceFormat.NativeText)


class PageText(PageEditor):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._page: Id = ""
        self.saving = False
        """Whether the change that is being made is this editor's own."""
        style, shape = partial(partial, self.emphasise), partial(partial, self.reshape)
        self.headings = (
            Format("Title", "Ctrl+Shift+T", shape(Shape.TITLE)),
            Format("Heading", "Ctrl+Shift+J", shape(Shape.HEADING)),
            Format("Subheading", "Ctrl+Shift+B", shape(Shape.SUBHEADING)),
            Format("Text", "Ctrl+Shift+N", shape(Shape.TEXT)),
        )
        self.formats = (
            Format("Bold", "Ctrl+B", style(InlineStyle.BOLD)),
            Format("Italic", "Ctrl+I", style(InlineStyle.ITALIC)),
            Format("Strike", "Ctrl+Shift+X", style(InlineStyle.STRIKE)),
            Format("• List", "Ctrl+Shift+L", shape(Shape.BULLETS), "Or begin a line with “- ”"),
            Format("1. List", "Ctrl+Shift+M", shape(Shape.NUMBERS), "Or begin a line with “1. ”"),
            Format("Read aloud", "Ctrl+Shift+A", shape(Shape.QUOTE), "Words to read to the table"),
            Format("Secret", "Ctrl+Shift+E", self.toggle_secret, "The players never see it"),
            Format("Link", "Ctrl+Shift+K", self.linker.begin, "To anything. Or type [["),
            Format("Picture", "Ctrl+Shift+G", self._choose_picture, "Or paste or drop one"),
            Format("Table", "Ctrl+Shift+Y", self.add_table, "Tab goes to the next cell"),
        )
        self.keys = {each.key: each.run for each in (*self.headings, *self.formats)}
        self.edited.connect(self._save)
        self.selectionChanged.connect(self._tell_selection)

    def show_page(self, page: Page) -> None:
        other, self._page = page.id != self._page, page.id
        if other:
            self.select(0, 0)
            self.display("")
        self.display(page.text)
        if other:
            start = point_at(self.source(), 0).offset
            self.select(start, start)
            self.verticalScrollBar().setValue(0)

    def show_entries(self, point: QPoint | None = None) -> list[MenuItem]:
        """What the players could be shown from a point of the viewport, or from the cursor."""
        selection, spans = self.selection(), dict[str, Span | None]()
        at = selection.end if point is None else self._offset_at(point)
        here = point_at(selection.text, at)
        if not selection.empty:
            spans["the selection"] = self._selected()
        beside = (*here.head[-1:], *here.tail[:1]) if point is None else (self.piece_at(point),)
        for piece in beside:
            if piece and piece.kind is LineKind.PICTURE:
                spans["this picture"] = here.line_start + piece.start, here.line_start + piece.end
        for start, end in passages(selection.text):
            if start <= at <= end:
                spans["this read-aloud passage"] = start, end
        spans["the whole page"] = None
        return [
            (f"Show players {what}…", partial(self._show, span)) for what, span in spans.items()
        ]

    def add_table(self) -> None:
        self.insert(_NEW_TABLE)
        if (at := self.source().rfind(_NEW_TABLE[:-1], 0, self.selection().end)) >= 0:
            self.select(at + len("| "), at + len("| Roll"))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() is QContextMenuEvent.Reason.Mouse
        at, selection = self._offset_at(event.pos()), self.selection()
        if by_mouse and not selection.start <= at <= selection.end:
            self.select(at, at)
        selection = self.selection()
        secret = formatting.is_secret(selection)
        secrecy = partial(self.step, partial(formatting.with_secrecy, secret=not secret))
        entries: list[MenuItem] = [
            *self.show_entries(event.pos() if by_mouse else None),
            None,
            ("Make it no longer secret" if secret else "Make it secret", secrecy),
            None,
            *(() if selection.empty else (("Cut", self.cut), ("Copy", self.copy))),
            ("Paste", self.paste),
            ("Select all", self.selectAll),
        ]
        pop_up(self, event.globalPos(), entries)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._tell_selection()

    def showEvent(self, event: QShowEvent) -> None:
        """Qt scrolls to the cursor, and past the first line in a pane that has no size yet."""
        top = self.verticalScrollBar().value()
        super().showEvent(event)
        self.verticalScrollBar().setValue(top)

    def _offset_at(self, point: QPoint) -> int:
        return self.offset_of(self.cursorForPosition(point).position())

    def _selected(self) -> Span | None:
        """It takes in whole links, and the prefix of a line that it has from the start."""
        selection = self.selection()
        if selection.empty:
            return None
        first, last = selection.first, selection.last
        return first.offset if first.at else first.line_start, last.offset

    def _as_stored(self, span: Span | None) -> Span | None:
        """Until its first edit, a page may lack the marks that its hidden text has here."""
        if not span:
            return None
        added = [at + n * len(MARK) for n, at in enumerate(missing_marks(self._stored))]
        start, end = (at - len(MARK) * bisect_left(added, at) for at in span)
        return start, end

    def _tell_selection(self) -> None:
        if not self.changing:
            self._desk.players.selected = self._page, self._as_stored(self._selected())

    def _show(self, span: Span | None) -> None:
        page = self._desk.documents.get(self._page, Page)
        self._desk.players.preview_page(page, self._as_stored(span))

    def _choose_picture(self) -> None:
        if path := ask_for_picture(self, "Add a picture"):
            self.add_picture(path)

    def _save(self, text: str) -> None:
        page = replace(self._desk.documents.get(self._page, Page), text=text)
        pictures, self.pictures.waiting = self.pictures.waiting, {}

        def save(draft: Draft) -> None:
            draft.assets.update(pictures)
            draft.put(page)

        self.saving = True
        saved = self._desk.do(f"Write in {page.name}", save, run=(page.id, "text"))
        self.saving = False
        if not saved:
            self.display(self._desk.documents.get(self._page, Page).text)
        self._tell_selection()


class FormatBar(QWidget):
    def __init__(self, editor: PageText) -> None:
        super().__init__()
        styles = [(f"{each.label} ({each.shown_key})", each.run) for each in editor.headings]
        style = MenuButton("Style ▾", lambda: styles, "flat", "Headings")
        buttons = (
            Button(
                each.label, each.run, "flat", " · ".join(filter(None, (each.shown_key, each.hint)))
            )
            for each in editor.formats
        )
        self.setLayout(Flow(style, *buttons, gap=0))


class ShowButton(Button):
    """It asks what to show only when there is a choice."""

    def __init__(self, editor: PageText) -> None:
        hint = "The selection, the passage or picture at the cursor, or the page. You see it first"
        super().__init__("Show players…", self._offer, hint=hint)
        self._editor = editor

    def _offer(self) -> None:
        entries = self._editor.show_entries()
        if len(entries) == 1 and entries[0]:
            entries[0][1]()
        else:
            self.pop(entries)
