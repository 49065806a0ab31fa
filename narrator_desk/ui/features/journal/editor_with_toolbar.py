"""A page's text, saved as it is typed, with its buttons, keys and menu."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from weakref import WeakSet

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from narrator_desk.exchange.vault import page_tables
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Page
from narrator_desk.model.journal_links import ROLL
from narrator_desk.model.markdown_lines import InlineStyle, SegmentKind
from narrator_desk.model.markdown_secrets import MARK, Span, missing_marks, passages
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.picture_files import ask_for_picture
from narrator_desk.ui.features.journal import formatting, table_draws
from narrator_desk.ui.features.journal.commands import FORMATS, Format
from narrator_desk.ui.features.journal.cursor_positions import position_at
from narrator_desk.ui.features.journal.draw_buttons import DrawButtons
from narrator_desk.ui.features.journal.editor import PageEditor
from narrator_desk.ui.features.journal.formatting import Shape
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.layout import Flow
from narrator_desk.ui.kit.popup_menus import MenuItem, pop_up
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.timers import single_shot

_NEW_TABLE = "| Roll | Result |\n| --- | --- |\n| 1 |  |"
_STYLES = {"bold": InlineStyle.BOLD, "italic": InlineStyle.ITALIC, "strike": InlineStyle.STRIKE}
_BUTTON_FONTS = {
    "bold": "font-weight: bold",
    "italic": "font-style: italic",
    "strike": "text-decoration: line-through",
}
_editors: WeakSet["PageText"] = WeakSet()


def apply_format(desk: Desk, key: str) -> None:
    """In the page that is in view. Of two, it is the one with the keyboard."""
    shown = [each for each in _editors if each._desk is desk and isValid(each) and each.isVisible()]
    if shown:
        max(shown, key=PageText.hasFocus).formats[key]()
    else:
        desk.say("Open a page of the journal first.")


class PageText(PageEditor):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._page: Id = ""
        self.saving = False
        """Whether the change that is being made is this editor's own."""
        self.formats: dict[str, Callable[[], object]] = {
            **{shape.name.lower(): partial(self.reshape, shape) for shape in Shape},
            **{key: partial(self.emphasise, style) for key, style in _STYLES.items()},
            "secret": self.toggle_secret,
            "link": self.linker.begin,
            "picture": self._choose_picture,
            "table": self.add_table,
        }
        self.keys = {each.shortcut: self.formats[each.key] for each in FORMATS}
        draw = partial(table_draws.draw_standing, desk)
        self.draws = DrawButtons(self, self._standing_tables, draw)
        _editors.add(self)
        self.edited.connect(self._save)
        self.selectionChanged.connect(self._publish_selection)

    def show_page(self, page: Page) -> None:
        other, self._page = page.id != self._page, page.id
        self._show_text(page.text, other)

    def _show_text(self, text: str, other: bool) -> None:
        if other:
            self.select(0, 0)
            self.display("")
        self.display(text)
        if other:
            start = position_at(self.source(), 0).offset
            self.select(start, start)
            self.verticalScrollBar().setValue(0)
            self.draws.find()

    def show_menu_items(self, point: QPoint | None = None) -> list[MenuItem]:
        """What the players could be shown from a point of the viewport, or from the cursor."""
        selection, spans = self.selection(), dict[str, Span | None]()
        at = selection.end if point is None else self.offset_at(point)
        here = position_at(selection.text, at)
        if not selection.empty:
            spans["the selection"] = self._selected()
        beside = (*here.head[-1:], *here.tail[:1]) if point is None else (self.segment_at(point),)
        for segment in beside:
            if segment and segment.kind is SegmentKind.PICTURE:
                start = here.line_start
                spans["this picture"] = start + segment.start, start + segment.end
        for start, end in passages(selection.text):
            if start <= at <= end:
                spans["this read-aloud passage"] = start, end
        spans["the whole page"] = None
        return [(f"Show players {what}…", partial(self._show, spans[what])) for what in spans]

    def active_formats(self) -> dict[str, bool]:
        """Whether the next word would have each format that can be on or off."""
        here = self.writing_position()
        style, shape = self.style_at(here), formatting.shape_of(here.first.line)
        return {
            **{each.name.lower(): each is shape for each in Shape},
            **{key: each in style for key, each in _STYLES.items()},
            "secret": here.first.secret if here.empty else formatting.is_secret(here),
        }

    def add_table(self) -> None:
        self.insert(_NEW_TABLE)
        if (at := self.source().rfind(_NEW_TABLE[:-1], 0, self.selection().end)) >= 0:
            self.select(at + len("| "), at + len("| Roll"))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() is QContextMenuEvent.Reason.Mouse
        at, selection = self.offset_at(event.pos()), self.selection()
        if by_mouse and not selection.start <= at <= selection.end:
            self.select(at, at)
        selection = self.selection()
        secret = formatting.is_secret(selection)
        secrecy = partial(self.step, partial(formatting.with_secrecy, secret=not secret))
        entries: list[MenuItem] = [
            *self.show_menu_items(event.pos() if by_mouse else None),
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
        self._publish_selection()

    def showEvent(self, event: QShowEvent) -> None:
        """Qt scrolls to the cursor, and past the first line in a pane that has no size yet."""
        top = self.verticalScrollBar().value()
        super().showEvent(event)
        self.verticalScrollBar().setValue(top)

    def _standing_tables(self) -> list[page_tables.Standing]:
        page = self._desk.documents.find(self._page, Page)
        if not (page and (top := self._as_stored((0, 0)))):
            return []
        above = page.text.count("\n", 0, top[0])  # The editor may have only a part of the page.
        return [
            each._replace(lines=range(each.lines.start - above, each.lines.stop - above))
            for each in page_tables.tables_of(self._desk.documents, page)
        ]

    def _activate(self, target: str) -> None:
        if target.startswith(ROLL):
            table_draws.follow_roller(self._desk, self._page, target.removeprefix(ROLL))
        elif tables := not target and self.draws.tables_at(self.selection().first.row):
            table_draws.draw_standing(self._desk, tables[0])
        else:
            super()._activate(target)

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

    def _publish_selection(self) -> None:
        if not self.changing:
            self._desk.players.selected = self._page, self._as_stored(self._selected())

    def _show(self, span: Span | None) -> None:
        page = self._desk.documents.get(self._page, Page)
        self._desk.players.preview_page(page, self._as_stored(span))

    def _choose_picture(self) -> None:
        if path := ask_for_picture(self, "Add a picture"):
            self.add_picture(path)

    def _save(self, text: str) -> None:
        pictures, self.pictures.waiting = self.pictures.waiting, {}

        def save(draft: Draft) -> None:
            draft.assets.update(pictures)
            before = draft.find(self._page, Page)
            self._write(draft, text)
            if before:
                page_tables.follow(draft, before, draft.get(before.id, Page))

        self.saving = True
        saved = self._desk.do(f"Write in {self._as_saved()[0]}", save, run=(self._page, "text"))
        self.saving = False
        if not saved:
            self.display(self._as_saved()[1])
        self._publish_selection()

    def _write(self, draft: Draft, text: str) -> None:
        draft.put(replace(draft.get(self._page, Page), text=text))

    def _as_saved(self) -> tuple[str, str]:
        """The name and the text of what is being written."""
        page = self._desk.documents.get(self._page, Page)
        return page.name, page.text


class FormatBar(QWidget):
    def __init__(self, editor: PageText) -> None:
        super().__init__()
        self._editor, self._buttons = editor, dict[str, Button]()
        styles = [
            (f"{each.title} ({_shortcut(each)})", editor.formats[each.key])
            for each in FORMATS
            if not each.button
        ]
        self._timer = single_shot(self, self._refresh)
        for each in filter(lambda each: each.button, FORMATS):
            hint = " · ".join(filter(None, (each.title, _shortcut(each), each.hint)))
            button = Button(each.button, editor.formats[each.key], "flat", hint)
            button.setAccessibleName(each.title)
            button.setStyleSheet(
                f"* {{ padding: {px(4)}px {px(6)}px; min-width: {px(12)}px; "
                f"{_BUTTON_FONTS.get(each.key, '')} }}"
                f":checked {{ background: {theme.colours.selected}; color: {theme.colours.text} }}"
            )
            button.clicked.connect(self._refresh)
            self._buttons[each.key] = button
        for signal in editor.cursorPositionChanged, editor.textChanged, editor.style_changed:
            signal.connect(self._timer.start)
        style = MenuButton("Style ▾", lambda: styles, "flat", "Headings")
        self.setLayout(Flow(style, *self._buttons.values(), gap=0))

    def _refresh(self) -> None:
        for key, on in self._editor.active_formats().items():
            if key in self._buttons:
                self._buttons[key].set_checked(on)


def _shortcut(format: Format) -> str:
    return QKeySequence(format.shortcut).toString(QKeySequence.SequenceFormat.NativeText)


class ShowButton(Button):
    """It asks what to show only when there is a choice."""

    def __init__(self, editor: PageText) -> None:
        hint = "The selection, the passage or picture at the cursor, or the page. You see it first"
        super().__init__("Show players…", self._offer, hint=hint)
        self._editor = editor

    def _offer(self) -> None:
        entries = self._editor.show_menu_items()
        if len(entries) == 1 and entries[0]:
            entries[0][1]()
        else:
            self.pop(entries)
