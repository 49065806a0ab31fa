"""What a skip will do, or did, as lines under headings."""

from collections.abc import Sequence

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from narrator_desk.model.clock import DateReached
from narrator_desk.model.events import Emphasis, Event
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.labels import char_format
from narrator_desk.ui.kit.theme import TextStyle, px

ReportSection = tuple[str, Sequence[Event]]


class SkipReport(QPlainTextEdit):
    """Lays out only the lines in view, since a year has hundreds."""

    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("Preview and report")
        self.setMinimumHeight(px(140))

    def load(self, chapters: Sequence[ReportSection]) -> None:
        colours = theme.colours
        title = char_format(TextStyle.STRONG, colours.accent_text)
        plain, date = (
            char_format(TextStyle.BODY, colours.text),
            char_format(TextStyle.SMALL, colours.dim),
        )
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for number, (heading, events) in enumerate(chapters):
            cursor.insertText(f"\n\n{heading}" if number else heading, title)
            told, when = [event for event in events if event.emphasis is not Emphasis.QUIET], ""
            for event in told:
                if isinstance(event, DateReached) and event.when != when:
                    when = event.when
                    cursor.insertText(f"\n{when}", date)
                cursor.insertText(
                    f"\n{event.text if isinstance(event, DateReached) else event.line()}", plain
                )
            if not told:
                cursor.insertText("\nNothing of note.", plain)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
