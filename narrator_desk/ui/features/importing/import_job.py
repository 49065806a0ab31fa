"""One file on its way in: read off the UI thread, then answered for, then imported."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor

from narrator_desk.dice.rolling import DiceSource
from narrator_desk.exchange.importer import Import, OnProgress
from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft
from narrator_desk.model.questions import Answer, Question, RecordedAnswers
from narrator_desk.refusal import Refusal

# One file at a time, since a large map's picture takes a gigabyte to decode.
_READER = ThreadPoolExecutor(1, "importing")


class ImportJob:
    def __init__(self, label: str, read: Callable[[OnProgress], Import]) -> None:
        self.label = label
        self.progress = 0.0
        self.found: Import | None = None
        self.trouble = ""
        """Why it cannot be imported."""
        self.given: dict[str, Answer] = {}
        self.asked: list[Question] = []
        self._cancelled = False
        self.reading = _READER.submit(read, self._hear)

    @property
    def waiting(self) -> bool:
        return not (self.found or self.trouble)

    def collect(self) -> bool:
        """Take the result of the reading, and say whether it has just come."""
        if not (self.waiting and self.reading.done()):
            return False
        # This stands if the reader has a bug, which is raised once for the desk to report.
        self.trouble = "The desk failed to read this file."
        try:
            self.found, self.trouble = self.reading.result(), ""
        except Refusal as refusal:
            self.trouble = str(refusal)
        return True

    def cancel(self) -> None:
        self._cancelled = True
        self.reading.cancel()

    def land(self, draft: Draft, throw: DiceSource) -> Document | None:
        """Import it into a draft with the answers so far, whole or not at all."""
        if not self.found:
            return None
        interview = RecordedAnswers(throw, self.given, rolling=True)
        own = Draft(draft, interview)
        try:
            document = self.found.edit(own)
        except Refusal as refusal:
            self.trouble, self.asked = str(refusal), []
            return None
        self.trouble, self.asked = "", interview.asked
        draft.changed |= own.changed
        draft.assets |= own.assets
        draft.events += own.events
        return document

    def _hear(self, progress: float) -> None:
        if self._cancelled:
            raise CancelledError
        self.progress = progress
