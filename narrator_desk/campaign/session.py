"""The one gate that every edit passes, and the one history behind it."""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.campaign.follow_renames import follow_renames
from narrator_desk.campaign.players.record_witnessed import update_story
from narrator_desk.campaign.players.update_knowledge import Privacy, update_players_knowledge
from narrator_desk.dice.rolling import DiceSource, seeded
from narrator_desk.model.documents import D, Document, DocumentIndex, Id, new_id
from narrator_desk.model.draft import Draft, Edit
from narrator_desk.model.events import Event, Roll
from narrator_desk.model.questions import Answers
from narrator_desk.rules.registry import system_of


class LogEntry(Struct, frozen=True):
    """The events of one change. The log as read is the chain of parents from the newest."""

    id: Id
    parent: Id | None
    time: float
    events: tuple[Event, ...]
    """Empty only where it holds the place of a line that is missing from the log's file."""


class Change(Struct, frozen=True):
    """Documents before and after one step. `None` is a document that does not exist."""

    name: str
    before: Mapping[Id, Document | None]
    after: Mapping[Id, Document | None]
    entry: LogEntry | None = None
    assets: Mapping[str, bytes] = {}
    log_before: Sequence[LogEntry] | None = None
    log_after: Sequence[LogEntry] | None = None
    """Only for a step that replaces the whole log."""

    def touched(self, kind: type[D]) -> Iterator[D]:
        """The documents of a kind that it changed, both as they were and as they are."""
        for document in (*self.after.values(), *self.before.values()):
            if isinstance(document, kind):
                yield document


class Session:
    """An open campaign."""

    def __init__(
        self,
        documents: Iterable[Document],
        log: Iterable[LogEntry] = (),
        throw: DiceSource | None = None,
    ) -> None:
        self.documents = DocumentIndex(documents)
        self.system = system_of(self.documents)
        self.log = list(log)
        self.throw = throw or seeded()
        self._privacy = self.lasting_privacy = Privacy.USUAL
        """What holds for every roll but one that the narrator has asked to show."""
        self.listeners: list[Callable[[Change], None]] = []
        self.done: list[Change] = []
        self.undone: list[Change] = []
        self._run: Hashable = None

    @property
    def head(self) -> Id | None:
        """The newest entry of the log."""
        return self.log[-1].id if self.log else None

    @property
    def privacy(self) -> Privacy:
        """That of the next roll."""
        return self._privacy

    @privacy.setter
    def privacy(self, privacy: Privacy) -> None:
        self._privacy = privacy
        if privacy is not Privacy.SHOW_NEXT:
            self.lasting_privacy = privacy

    def apply(
        self, name: str, edit: Edit, answers: Answers | None = None, run: Hashable = None
    ) -> Draft:
        """Make an edit, whole or not at all. Successive edits of the same `run` are one step."""
        draft = Draft(self.documents, answers or Answers(self.throw))
        edit(draft)
        follow_renames(draft, self.documents, still_typing=run is not None and run == self._run)
        self._witness(draft)
        lookup = self.documents.lookup
        after = {id: new for id, new in draft.changed.items() if new != lookup(id)}
        if after or draft.events:
            events = tuple(draft.events)
            entry = LogEntry(new_id(), self.head, time.time(), events) if events else None
            change = Change(name, {id: lookup(id) for id in after}, after, entry)
            self._add_to_history(change, run)
            self._commit(replace(change, assets=draft.assets))
        return draft

    def restore(self, name: str, documents: Iterable[Document], log: Sequence[LogEntry]) -> None:
        """Replace all the documents and the log, as one step. No rule acts on it."""
        wanted = {each.id: None for each in self.documents} | {each.id: each for each in documents}
        lookup = self.documents.lookup
        after = {id: new for id, new in wanted.items() if new != lookup(id)}
        before = {id: lookup(id) for id in after}
        change = Change(name, before, after, log_before=tuple(self.log), log_after=log)
        self._add_to_history(change, None)
        self._commit(change)

    def end_run(self) -> None:
        """Make the next edit a step of its own."""
        self._run = None

    def undo(self) -> Change | None:
        if not self.done:
            return None
        self.end_run()
        change = self.done.pop()
        self.undone.append(change)
        if change.entry:
            self.log.pop()
        self._commit(Change(change.name, change.after, change.before, log_after=change.log_before))
        return change

    def redo(self) -> Change | None:
        if not self.undone:
            return None
        change = self.undone.pop()
        self.done.append(change)
        self._commit(change)
        return change

    def _witness(self, draft: Draft) -> None:
        """What the players learn is part of the step, so that undo takes it back."""
        update_players_knowledge(draft, self.privacy, self.lasting_privacy)
        update_story(draft, len(self.log))
        if any(isinstance(event, Roll) for event in draft.events):
            self.privacy = self.lasting_privacy

    def _add_to_history(self, change: Change, run: Hashable) -> None:
        if run is not None and run == self._run and not change.entry:
            first = self.done.pop()
            before, after = {**change.before, **first.before}, {**first.after, **change.after}
            change = replace(first, before=before, after=after)
        self.done.append(change)
        self.undone.clear()
        self._run = run

    def _commit(self, change: Change) -> None:
        self.documents.update(change.after)
        if change.entry:
            self.log.append(change.entry)
        if change.log_after is not None:
            self.log[:] = change.log_after
        for listener in self.listeners:
            listener(change)
