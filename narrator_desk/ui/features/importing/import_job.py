"""One file on its way in: read off the UI thread, then answered for, then imported."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from narrator_desk.dice.rolling import DiceSource
from narrator_desk.exchange.importer_interface import Import, OnProgress
from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft
from narrator_desk.model.questions import Answer, Question, RecordedAnswers
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.background_task import Task

# One file at a time, since a large map's picture takes a gigabyte to decode.
_READER = ThreadPoolExecutor(1, "importing")


class ImportJob(Task):
    def __init__(self, label: str, read: Callable[[OnProgress], Import]) -> None:
        super().__init__()
        self.label = label
        self.found: Import | None = None
        self.trouble = ""
        """Why it cannot be imported."""
        self.given: dict[str, Answer] = {}
        self.asked: list[Question] = []
        self.flags: list[str] = []
        """What to know of it in this campaign."""
        self.finished.connect(partial(setattr, self, "found"))
        self.refused.connect(partial(setattr, self, "trouble"))
        self.ended.connect(self._end)
        self.start(read, _READER)

    def import_into(self, draft: Draft, throw: DiceSource) -> Document | None:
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
        self.trouble, self.asked, self.flags = "", interview.asked, own.flags
        draft.changed |= own.changed
        draft.assets |= own.assets
        draft.events += own.events
        return document

    def _end(self) -> None:
        if not (self.found or self.trouble):
            self.trouble = "The desk failed to read this file."
