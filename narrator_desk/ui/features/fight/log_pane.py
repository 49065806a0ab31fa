"""All that has happened, to read, and to put right."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QCursor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from narrator_desk.campaign import outcome_edits
from narrator_desk.campaign.replay import RecordedStep
from narrator_desk.campaign.session import Change, LogEntry
from narrator_desk.campaign.text_search import LogSearch
from narrator_desk.model.documents import Id
from narrator_desk.model.events import Emphasis, Event, OutcomeApplied, Roll, TakenBack
from narrator_desk.ui.core.desk import Desk, PendingEdit
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.fields import Text
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.popup_menus import MenuItem, pop_up
from narrator_desk.ui.kit.right_to_left import left_to_right
from narrator_desk.ui.kit.theme import TextStyle, char_format, px

_MOST_OFFERS = 6
_PAGE = 150
_EARLIER, _NEWEST, _REACT = "earlier", "newest", "react/"
_PURPOSE = "Every roll, blow and turn is written here."
_NOT_FOUND = "Nothing in the log has those words."


class LogPane(Pane):
    """Shows the newest entries, and only ever writes or erases at the end."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._following = True
        self.text = QTextBrowser()
        self.text.setAccessibleName("Log")
        self.text.setOpenLinks(False)
        self.text.setUndoRedoEnabled(False)
        self.text.document().setDocumentMargin(px(8))
        self.text.anchorClicked.connect(self._follow_link)
        scroll = self.text.verticalScrollBar()
        scroll.rangeChanged.connect(
            lambda _, end: scroll.setValue(end) if self._following else None
        )
        self.search, self._log_search = Text("Search the log"), LogSearch()
        self.search.textChanged.connect(self._show_newest)
        self.search.textChanged.connect(self._fit_search)
        self.search.setPlaceholderText("Find")
        self._fit_search()
        # Beside the text, since the log has width to spare and only a few lines of height.
        self.setLayout(row((self.text, 1), column(self.search, STRETCH, margin=4), gap=0, margin=2))
        self._limit = _PAGE
        self._first = 0
        self._written: list[tuple[LogEntry, int]] = []
        """The entries on show, each with where its text begins."""
        self._outcomes: dict[Id, OutcomeApplied] = {}
        self._amended: set[Id] = set()
        self._offering: dict[Id | None, RecordedStep] = {}
        """The steps that had Reactions on offer when their entries were written, by entry."""
        self._rewrite()
        desk.entry_wanted.connect(self._scroll_to)

    def _fit_search(self) -> None:
        self.search.setClearButtonEnabled(bool(self.search.text()))
        self.search.setFixedWidth(px(160 if self.search.text() else 50))

    def concerns(self, change: Change) -> bool:
        return True

    def follow_narrator(self) -> None:
        pass

    def refresh(self) -> None:
        log, cursor = self._entries(), self._end()
        altered, stale = [], self._note_offers()
        stale &= {entry.id for entry, _ in self._written}
        while self._written and (stale or not self._ends_as(log)):
            entry, start = self._written.pop()
            cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
            altered.append(entry)
            stale.discard(entry.id)
        cursor.removeSelectedText()
        new = log[self._first + len(self._written) :]
        self._following = self._following or bool(new)
        amends = any(isinstance(e, TakenBack) for entry in altered + new for e in entry.events)
        full = len(self._written) + len(new) > 2 * self._limit
        if amends or full or not self._written or self.search.text():
            self._rewrite()
        else:
            for entry in new:
                self._write(entry)
        if new:
            self.text.verticalScrollBar().setValue(self.text.verticalScrollBar().maximum())

    def _ends_as(self, log: list[LogEntry]) -> bool:
        last = self._first + len(self._written) - 1
        return log[last : last + 1] == [self._written[-1][0]]

    def _note_offers(self) -> set[Id | None]:
        """Returns the entries whose offers have come or gone."""
        before = self._offering
        self._offering = {each.entry: each for each in self.desk.session.steps_with_offers()}
        return before.keys() ^ self._offering.keys()

    def _entries(self) -> list[LogEntry]:
        log, text = self.desk.session.log, self.search.text()
        return self._log_search.matching(log, text) if text else log

    def _show_newest(self) -> None:
        self._following = True
        self._rewrite()
        self.text.moveCursor(QTextCursor.MoveOperation.End)

    def _scroll_to(self, entry: LogEntry) -> None:
        """Show an entry among its neighbours, until something new happens."""
        self.search.clear()
        number = [each.id for each in self.desk.session.log].index(entry.id)
        self._following = False
        self._rewrite(first=max(number - _PAGE // 2, 0))
        cursor = self._end()
        cursor.setPosition(self._written[number - self._first][1] + bool(number))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.setTextCursor(cursor)

    def _rewrite(self, first: int | None = None) -> None:
        log, sought = self._entries(), self.search.text()
        self._first = max(len(log) - self._limit, 0) if first is None else first
        shown = log[self._first : self._first + 2 * self._limit]
        # What amends an entry need not have the words that are sought.
        later = self.desk.session.log if sought else shown
        events = (event for entry in later for event in entry.events)
        self._amended = {event.original for event in events if isinstance(event, TakenBack)}
        self._written, self._outcomes = [], {}
        self._note_offers()
        self.text.clear()
        self.text.setPlaceholderText(_NOT_FOUND if sought else _PURPOSE)
        cursor = self._end()
        cursor.beginEditBlock()
        if self._first:
            cursor.insertText("Show earlier", _link(_EARLIER))
        for entry in shown:
            self._write(entry)
        if self._first + len(shown) < len(log):
            cursor.insertBlock()
            cursor.insertText("Show the newest", _link(_NEWEST))
        cursor.endEditBlock()

    def _write(self, entry: LogEntry) -> None:
        cursor = self._end()
        self._written.append((entry, cursor.position()))
        cursor.beginEditBlock()
        for event in entry.events:
            spacing = QTextBlockFormat()
            spacing.setTopMargin(px(8 if event.emphasis is Emphasis.HEADING else 3))
            if cursor.position():
                cursor.insertBlock(spacing)
            self._write_event(cursor, event, entry.time)
        if step := self._offering.get(entry.id):
            self._write_offers(cursor, step)
        cursor.endEditBlock()

    def _write_offers(self, cursor: QTextCursor, step: RecordedStep) -> None:
        quiet = _style(Emphasis.QUIET)
        cursor.insertText("\N{LINE SEPARATOR}React:  ", quiet)
        for number, offer in enumerate(step.offers[:_MOST_OFFERS]):
            link = _link(f"{_REACT}{step.entry}/{number}")
            link.setForeground(QColor(theme.colours.accent_text))
            cursor.insertText(left_to_right(offer.label), link)
            cursor.insertText("  ·  ", quiet)
        rest = "others, or " if len(step.offers) > _MOST_OFFERS else ""
        cursor.insertText(f"{rest}by\N{NO-BREAK SPACE}hand", _link(f"{_REACT}{step.entry}/"))

    def _write_event(self, cursor: QTextCursor, event: Event, time: float) -> None:
        style, quiet = _style(event.emphasis), _style(Emphasis.QUIET)
        standing = isinstance(event, OutcomeApplied) and event.id not in self._amended
        style.setFontStrikeOut(isinstance(event, OutcomeApplied) and not standing)
        cursor.insertText(left_to_right(event.line()), style)
        if event.emphasis is Emphasis.HEADING:
            cursor.insertText(f"  {datetime.fromtimestamp(time):%d %b, %H:%M}", quiet)
        if isinstance(event, Roll):
            seen = "players see the outcome" if event.seen else "narrator only"
            cursor.insertText("  " + seen.replace(" ", "\N{NO-BREAK SPACE}"), quiet)
        if standing and isinstance(event, OutcomeApplied):
            self._outcomes[event.id] = event
            cursor.insertText("  ", style)
            cursor.insertText("fix", _link(event.id))

    def _end(self) -> QTextCursor:
        cursor = QTextCursor(self.text.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        return cursor

    def _follow_link(self, link: QUrl) -> None:
        if link.toString() == _NEWEST:
            self._show_newest()
            return
        if link.toString() == _EARLIER:
            self._limit, self._following = self._limit + _PAGE, False
            self._rewrite(first=max(self._first - _PAGE, 0))
            return
        if link.toString().startswith(_REACT):
            entry, _, number = link.toString().removeprefix(_REACT).partition("/")
            self._react(self._offering[entry], number)
            return
        event, desk = self._outcomes[link.toString()], self.desk
        take_back = partial(outcome_edits.take_back, event=event)
        step, amend = f"Change {event.outcome}", partial(outcome_edits.amend, event=event)
        entries: list[MenuItem] = [
            ("Take it back", partial(desk.do, f"Take back {event.outcome}", take_back)),
            ("Change it, or move it to another…", partial(desk.offer, step, amend)),
        ]
        at = QCursor.pos() if self.underMouse() else self.mapToGlobal(self.rect().center())
        pop_up(self, at, entries)

    def _react(self, step: RecordedStep, number: str) -> None:
        """With no number the step opens in the Action pane, where real dice can be typed."""
        if number:
            self.desk.react(step, step.offers[int(number)])
            self.desk.finished.emit()
        else:
            self.desk.show_pane("action")
            again = PendingEdit(step.name, step.edit, step.given, instead_of=step)
            self.desk.action_wanted.emit(again)


def _style(weight: Emphasis) -> QTextCharFormat:
    colours = theme.colours
    type, colour = {
        Emphasis.QUIET: (TextStyle.SMALL, colours.dim),
        Emphasis.PLAIN: (TextStyle.BODY, colours.text),
        Emphasis.HEADING: (TextStyle.STRONG, colours.accent_text),
    }[weight]
    return char_format(type, colour)


def _link(target: str) -> QTextCharFormat:
    style = _style(Emphasis.QUIET)
    style.setAnchor(True)
    style.setAnchorHref(target)
    style.setFontUnderline(True)
    return style
