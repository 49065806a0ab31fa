"""The one gate that every edit passes, and the one history behind it."""

import secrets
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.campaign import replay
from narrator_desk.campaign.follow_renames import follow_renames
from narrator_desk.campaign.players.record_witnessed import update_story
from narrator_desk.campaign.players.update_knowledge import Privacy, update_players_knowledge
from narrator_desk.campaign.replay import RecordedStep
from narrator_desk.dice.rolling import DiceSource, seeded
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.documents import D, Document, DocumentIndex, Id, ids_from, new_id
from narrator_desk.model.draft import AbilityUsed, Draft, Edit, scratch
from narrator_desk.model.events import Event, Roll, TakenBack
from narrator_desk.model.questions import Answers, RecordedAnswers
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine import summons, zones
from narrator_desk.rules.registry import system_of

_MOST_IDLE_STEPS = 50
"""An offer is forgotten after so many steps, even if no turn ends."""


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
    recorded: RecordedStep | None = None
    """It and the steps before it, for as long as one of them has a Reaction on offer."""
    paths: Mapping[Id, tuple[Tile, ...]] = {}
    uses: tuple[AbilityUsed, ...] = ()
    """Like `assets`, these two reach the listeners and are not kept in the history."""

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
    def recorded(self) -> RecordedStep | None:
        """The latest step, if a Reaction can still be taken to it or to an earlier one."""
        return self.done[-1].recorded if self.done else None

    def steps_with_offers(self) -> list[RecordedStep]:
        """From the newest."""
        return (
            [each for each in self.recorded.and_earlier() if each.offers] if self.recorded else []
        )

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
        self,
        name: str,
        edit: Edit,
        answers: Answers | None = None,
        run: Hashable = None,
        instead_of: RecordedStep | None = None,
    ) -> Draft:
        """Make an edit, whole or not at all. Successive edits of the same `run` are one step."""
        answers = answers or RecordedAnswers(self.throw, {}, rolling=True)
        if instead_of and isinstance(answers, RecordedAnswers):
            return self._apply_instead(instead_of, name, edit, answers)
        return self._apply(name, edit, answers, run, secrets.randbits(128))

    def catch_up(self) -> list[str]:
        """Take in the desk's corrections to its catalogue. That is no step to be undone."""
        draft, catalogues = scratch(self.documents), self.system.catalogues
        news = catalogues.catch_up(draft) if catalogues else []
        if draft.changed:
            events = tuple(draft.events)
            entry = LogEntry(new_id(), self.head, time.time(), events) if events else None
            before = {id: self.documents.lookup(id) for id in draft.changed}
            self._commit(Change("Update the catalogue", before, draft.changed, entry))
        return news

    def before(self, step: RecordedStep) -> "Session":
        """A copy of the campaign as it was before a step of this turn."""
        copy = Session(self.documents, self.log, self.throw)
        for each in (*self._since(step), step):
            copy.documents.update(each.before)
            if each.entry:
                copy.log.pop()
        copy.done = [Change("", {}, {}, recorded=step.previous)]
        return copy

    def restore(
        self,
        name: str,
        documents: Iterable[Document],
        log: Sequence[LogEntry],
        recorded: RecordedStep | None = None,
    ) -> None:
        """Replace all the documents and the log, as one step. No rule acts on it."""
        wanted = {each.id: None for each in self.documents} | {each.id: each for each in documents}
        lookup = self.documents.lookup
        after = {id: new for id, new in wanted.items() if new != lookup(id)}
        before = {id: lookup(id) for id in after}
        change = Change(
            name, before, after, log_before=tuple(self.log), log_after=log, recorded=recorded
        )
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

    def _apply(self, name: str, edit: Edit, answers: Answers, run: Hashable, id_seed: int) -> Draft:
        draft, in_run = Draft(self.documents, answers), run is not None and run == self._run
        with ids_from(id_seed):
            edit(draft)
        summons.dismiss_expired(draft)
        self.system.language.settle(draft)
        zones.settle(draft)
        recorded = self._record(name, edit, draft, id_seed, in_run)
        follow_renames(draft, self.documents, still_typing=in_run)
        self._witness(draft)
        lookup = self.documents.lookup
        after = {id: new for id, new in draft.changed.items() if new != lookup(id)}
        if after or draft.events:
            events = tuple(draft.events)
            entry = LogEntry(new_id(), self.head, time.time(), events) if events else None
            before = {id: lookup(id) for id in after}
            recorded = recorded and replace(recorded, before=before, entry=entry and entry.id)
            change = Change(name, before, after, entry, recorded=recorded)
            self._add_to_history(change, run)
            uses = tuple(draft.uses)
            self._commit(replace(change, assets=draft.assets, paths=draft.paths, uses=uses))
        return draft

    def _apply_instead(
        self, step: RecordedStep, name: str, edit: Edit, answers: RecordedAnswers
    ) -> Draft:
        """Make a step of this turn with other answers, and then again each that came after it.

        All that is one new step, so undo brings back the first version.
        """
        copy = self.before(step)
        draft = copy._make_again(step, edit, answers)
        for later in reversed(self._since(step)):
            same = RecordedAnswers(self.throw, later.given, rolling=True)
            try:
                draft.flag(*copy._make_again(later, later.edit, same).flags)
            except Refusal as refusal:
                why = f"“{later.name}” could not have followed. {refusal}"
                raise Refusal(f"{why} Undo that first.") from refusal
        self.restore(name, copy.documents, copy.log, copy.recorded)
        return draft

    def _record(
        self, name: str, edit: Edit, draft: Draft, id_seed: int, in_run: bool
    ) -> RecordedStep | None:
        """Earlier offers end with the turn, and once the narrator puts something right by hand."""
        answers = draft.ask if isinstance(draft.ask, RecordedAnswers) else None
        reactions, previous = answers.reactions() if answers else [], self.recorded
        if previous and (
            previous.idle >= _MOST_IDLE_STEPS
            or replay.whose_turn(draft) != replay.whose_turn(self.documents)
            or any(isinstance(event, TakenBack) for event in draft.events)
        ):
            previous = None
        offering = not all(each.answer for each in reactions)
        if not (previous or offering):
            return None
        idle = previous.idle + (not in_run) if previous and not offering else 0
        edit, given = (
            replay.repeatable(edit, draft, bool(reactions)),
            answers.given if answers else {},
        )
        privacy = self.lasting_privacy, self.privacy
        return RecordedStep(
            name, edit, given, id_seed, privacy, reactions, tuple(draft.flags), previous, idle
        )

    def _since(self, step: RecordedStep) -> list[RecordedStep]:
        """From the newest."""
        steps = list(self.recorded.and_earlier()) if self.recorded else []
        if step not in steps:
            raise Refusal("It is too late for that Reaction.")
        return steps[: steps.index(step)]

    def _make_again(self, step: RecordedStep, edit: Edit, answers: RecordedAnswers) -> Draft:
        """Its flags are the new warnings, and the Reactions that it has lost."""
        self.lasting_privacy, self._privacy = step.privacy
        answers.keeps_dice = True
        draft = self._apply(step.name, edit, answers, None, step.id_seed)
        still = {each.key for each in answers.reactions() if each.answer}
        lost = (each for each in step.reactions if each.answer and each.key not in still)
        draft.flags = [each for each in draft.flags if each not in step.flags]
        draft.flag(*(f"{each.reaction.title} no longer happens." for each in lost))
        return draft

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
            change = replace(first, before=before, after=after, recorded=change.recorded)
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
