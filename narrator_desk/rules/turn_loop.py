"""The one turn loop. A game supplies its order of turns, and what its rules do at each moment."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.events import Heading
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules import timers, uses
from narrator_desk.rules.engine import summons, triggers, zones
from narrator_desk.rules.registry import system_of

F = TypeVar("F", bound=Encounter)
T = TypeVar("T")


class TurnLoop(ABC, Generic[F, T]):
    """Plays a game's kind of fight, `F`, whose turns are each a `T`.

    Every fight, round and turn passes through `start` and `end`, `start_round` and `end_round`,
    and `start_turn` and `end_turn`. A game fills in the methods that follow those, and in them
    raises the start of a turn and the end of a round.
    """

    fight_type: type[F]
    opening_heading = "Surprise round"
    """What the log calls round 0."""
    waits_when_empty = True
    """Whether rounds stop passing while nobody is in the fight."""

    def new_encounter(self, name: str) -> F:
        return self.fight_type(name=name)

    def next_turn(self, draft: Draft, encounter: Id) -> None:
        fight = draft.get(encounter, self.fight_type)
        self.end_turn(draft, fight, self.actors(draft, fight))
        self.advance(draft, encounter)
        summons.dismiss_expired(draft)

    def roster_changed(self, draft: Draft, encounter: Id) -> None:
        fight = draft.put(self.with_new_roster(draft, draft.get(encounter, self.fight_type)))
        if not fight.active or fight.active in fight.fighting():
            return
        if draft.campaign.encounter == encounter:
            self.next_turn(draft, encounter)
        else:
            # Nothing may tick in a fight that is paused.
            draft.put(replace(fight, active=None))

    def advance(self, draft: Draft, encounter: Id) -> None:
        """Begin the next turn that is not skipped. Never play through more than one round's end."""
        for new_round in False, True:
            while turn := self.upcoming(
                draft, fight := draft.get(encounter, self.fight_type), new_round
            ):
                if self.try_turn(draft, fight, turn):
                    return
            if new_round or (self.waits_when_empty and not fight.fighting()):
                break
            self.end_round(draft, encounter)
            self.start_round(draft, self.next_round(draft, draft.get(encounter, self.fight_type)))
        draft.put(replace(fight, active=None))

    def start(self, draft: Draft, encounter: Id) -> None:
        for member in draft.get(encounter, self.fight_type).roster:
            uses.refresh(draft, member.creature, Period.FIGHT)
        if fight := self.first_round(draft, draft.get(encounter, self.fight_type)):
            draft.put(fight)
        _raise(draft, draft.get(encounter, self.fight_type).fighting(), Moment.FIGHT_STARTS)
        if fight:
            self.start_round(draft, draft.get(encounter, self.fight_type))
        self.advance(draft, encounter)

    def start_round(self, draft: Draft, fight: F) -> None:
        heading = f"{system_of(draft).round_word} {draft.put(fight).round}"
        draft.tell(Heading(heading if fight.round else self.opening_heading))
        if fight.round:
            _raise(draft, fight.fighting(), Moment.ROUND_STARTS)

    def start_turn(self, draft: Draft, fight: F, actors: Sequence[Id]) -> None:
        for member in fight.roster:
            uses.refresh(draft, member.creature, Period.TURN)
        timers.turn_starts(draft, fight, actors)
        if fight.map:
            zones.settle(draft)
        for id in actors:
            self.on_turn_start(draft, fight, id)

    def end_turn(self, draft: Draft, fight: F, actors: Sequence[Id]) -> None:
        _raise(draft, actors, Moment.TURN_ENDS)
        timers.turn_ends(draft, fight, actors)
        for id in actors:
            self.on_turn_end(draft, id)

    def end_round(self, draft: Draft, encounter: Id) -> None:
        self.on_round_end(draft, fight := draft.get(encounter, self.fight_type))
        for member in fight.roster if fight.round else ():
            uses.refresh(draft, member.creature, Period.ROUND)

    def end(self, draft: Draft, encounter: Id) -> None:
        everyone = [member.creature for member in draft.get(encounter, self.fight_type).roster]
        _raise(draft, everyone, Moment.FIGHT_ENDS)
        self.on_fight_end(draft, draft.get(encounter, self.fight_type))
        for id in everyone:
            uses.refresh(draft, id, Period.FIGHT)

    @abstractmethod
    def first_round(self, draft: Draft, fight: F) -> F | None:
        """Order everyone. Return the fight in its first round, or leave that to `next_round`."""

    @abstractmethod
    def next_round(self, documents: Documents, fight: F) -> F: ...

    @abstractmethod
    def with_new_roster(self, draft: Draft, fight: F) -> F:
        """The fight with an order for those who are in it now."""

    @abstractmethod
    def upcoming(self, documents: Documents, fight: F, new_round: bool) -> T | None:
        """The next turn of this round, which may be one that has only just started."""

    @abstractmethod
    def try_turn(self, draft: Draft, fight: F, turn: T) -> bool:
        """Record a turn and call `start_turn`. If nobody can act, call `end_turn` and say no."""

    @abstractmethod
    def actors(self, documents: Documents, fight: F) -> Sequence[Id]:
        """All who share the turn in progress."""

    @abstractmethod
    def on_turn_start(self, draft: Draft, fight: F, id: Id) -> None: ...

    def on_turn_end(self, draft: Draft, id: Id) -> None:
        """In most games only timers run."""

    @abstractmethod
    def on_round_end(self, draft: Draft, fight: F) -> None: ...

    def on_fight_end(self, draft: Draft, fight: F) -> None:
        timers.no_more_turns(draft, fight, {member.creature for member in fight.roster})

    def with_ties_noted(self, documents: Documents, encounter: Encounter) -> Encounter:
        return encounter

    def after_reset(self, draft: Draft, encounter: Id) -> None:
        """In most games nothing ties one creature to another."""


def _raise(draft: Draft, ids: Sequence[Id], moment: Moment) -> None:
    for id in ids:
        if draft.lookup(id):
            triggers.fire_for(draft, id, moment)


def moved_before(row: Sequence[T], item: T | None, before: T | None) -> tuple[T, ...]:
    """The row with one of its items put before another, or else last."""
    if item is None or item == before or item not in row:
        return tuple(row)
    rest = [each for each in row if each != item]
    rest.insert(rest.index(before) if before in rest else len(rest), item)
    return tuple(rest)
