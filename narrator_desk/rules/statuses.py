"""Giving, reading and wearing off conditions, the same way in every game."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.json import decode
from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id, by_name, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import (
    Condition,
    Expiry,
    GiveCondition,
    Status,
)
from narrator_desk.model.events import StatusEnded, StatusGained, ref
from narrator_desk.model.rule_language.moments import CLOCK, Moment
from narrator_desk.model.rule_language.rules import End, Nature, Prevent, Step, steps_on
from narrator_desk.resource_paths import resource


class Conditions:
    """A game's own conditions, together with those that the narrator has written."""

    def __init__(self, oldest: Iterable[Condition], **later: Iterable[Condition]) -> None:
        """`later` has those of further editions, by their keys."""
        self._oldest = {each.id: each for each in oldest}
        self._later = {key: {each.id: each for each in own} for key, own in later.items()}
        self.built_in = dict(ChainMap(self._oldest, *self._later.values()))
        """Of every edition, since a character of one may bring its conditions into another."""

    @classmethod
    def shipped(cls, game: str, editions: Sequence[str] = ()) -> "Conditions":
        if not editions:
            return cls(_read(f"{game}.json"))
        oldest, *later = editions
        return cls(_read(game, f"{oldest}.json"), **{k: _read(game, f"{k}.json") for k in later})

    def of_edition(self, edition: str) -> Mapping[Id, Condition]:
        return self._later.get(edition, self._oldest)

    def all(self, documents: Documents) -> list[Condition]:
        own = self.of_edition(documents.campaign.edition)
        return by_name([*own.values(), *documents.all(Condition)])

    def find(self, documents: Documents, status: Status | GiveCondition) -> Condition | None:
        """None for a tag, or for a condition that has since been deleted."""
        if (id := status.condition) not in self.built_in:
            return documents.find(id, Condition) if id else None
        return self.of_edition(documents.campaign.edition).get(id) or self.built_in[id]

    def nature(self, documents: Documents, status: Status | GiveCondition) -> Nature | None:
        if condition := self.find(documents, status):
            return Nature.HELPFUL if condition.helpful else Nature.HARMFUL
        return status.nature

    def expiry(self, documents: Documents, status: Status) -> Expiry:
        """A timer takes the place of a rule that would end all of it at once."""
        rule = self.find(documents, status)
        if not rule or (status.timer and rule.expiry in (Expiry.END_OF_ROUND, Expiry.NEXT_ROUND)):
            return Expiry.NEVER
        return rule.expiry

    def expiring(self, documents: Documents, creature: Creature, way: Expiry) -> tuple[Status, ...]:
        return tuple([each for each in creature.statuses if self.expiry(documents, each) is way])

    def is_timed(self, documents: Documents, status: Status) -> bool:
        """Whether turns and rounds alone will end it."""
        if status.timer or self.expiry(documents, status) is not Expiry.NEVER:
            return True
        return any(
            isinstance(e, End) and not e.condition for e in self.on_the_clock(documents, status)
        )

    def on_the_clock(self, documents: Documents, status: Status) -> list[Step]:
        """What it does as turns and rounds go by."""
        condition = self.find(documents, status)
        return steps_on((*(condition.rules if condition else ()), *status.rules), *CLOCK)

    def give(
        self,
        draft: Draft,
        id: Id,
        given: GiveCondition,
        source: Id | None,
        immune: bool = False,
        cause: str = "",
    ) -> bool:
        """Say whether it took hold. Games give through `engine.outcomes`, which raises moments."""
        creature = draft.get(id, Creature)
        if immune:
            draft.narrate(creature, f"is immune to {given.name}")
            return False
        rule, serial = self.find(draft, given), source if source and given.apart else ""
        before = creature.status(Status(given.name, given.condition, serial=serial).key)
        stacks = given.stacks + (before.stacks if before else 0)
        if not (rule and rule.stacking):
            counts = (given.rules or given.most > 1) and not rule
            stacks = min(stacks, max(given.most, given.stacks)) if counts else 1
        serial = new_id() if (rule or given).separate else serial
        after = Status(given.name, given.condition, stacks, given.timer, source, type=given.type)
        after = replace(after, serial=serial, rules=given.rules, numbers=given.numbers)
        if before and rule and rule.stacking and not rule.separate:
            after = _with_both_kinds_of_stack(before, given, after)
        after = replace(after, nature=given.nature, facts=given.facts, tally=given.tally)
        put(draft, id, after)
        gained = StatusGained(who=ref(creature), outcome=given, before=before, after=after)
        if not given.tally:
            draft.tell(replace(gained, source=source, cause=cause))
        for step in steps_on((rule or given).rules, Moment.ALWAYS):
            if isinstance(step, Prevent) and not step.up_to:
                remove(draft, id, step.condition)
        return True

    def wear_off(self, draft: Draft, id: Id, expiry: Expiry, stacks: int = 1) -> None:
        """Take stacks from each condition that expires in this way."""

        def worn(status: Status) -> Status | None:
            if not (stacks and self.expiry(draft, status) is expiry):
                return status
            return in_overtime(status) or reduced(status, stacks)

        update(draft, id, worn)

    def turn_starts(self, draft: Draft, id: Id) -> None:
        update(draft, id, lambda status: status if status.felt else replace(status, felt=True))

    def round_ends(self, draft: Draft, id: Id) -> None:
        def aged(status: Status) -> Status | None:
            match self.expiry(draft, status):
                case Expiry.END_OF_ROUND if status.felt:
                    return in_overtime(status)
                case Expiry.NEXT_ROUND:
                    return in_overtime(status) if status.age else replace(status, age=1)
            return status

        update(draft, id, aged)


def _with_both_kinds_of_stack(before: Status, given: GiveCondition, after: Status) -> Status:
    """A timer takes only the stacks that came with one."""
    if not (timer := given.timer or before.timer):
        return after
    untimed = min(before.untimed, before.stacks) if before.timer else before.stacks
    return replace(after, timer=timer, untimed=untimed + (0 if given.timer else given.stacks))


def past_its_timer(status: Status) -> Status | None:
    stacks = min(status.untimed, status.stacks)
    return replace(status, stacks=stacks, timer=None, untimed=0) if stacks else None


def _read(*path: str) -> list[Condition]:
    return decode(resource("conditions", *path).read_bytes(), type=list[Condition])


def update(draft: Draft, id: Id, revised: Callable[[Status], Status | None]) -> None:
    """Change each of a creature's statuses, and log those that end."""
    creature = draft.get(id, Creature)
    if not creature.statuses:
        return
    kept = []
    for status in creature.statuses:
        if after := revised(status):
            kept.append(after)
        elif not status.tally:
            draft.tell(StatusEnded(ref(creature), status.name))
    if tuple(kept) != creature.statuses:
        draft.put(replace(creature, statuses=tuple(kept)))


def put(draft: Draft, id: Id, status: Status) -> None:
    """Give a status, in the place of any like it."""
    creature = draft.get(id, Creature)
    statuses = {each.key: each for each in (*creature.statuses, status)}
    draft.put(replace(creature, statuses=tuple(statuses.values())))


def remove(draft: Draft, id: Id, key: str, stacks: int | None = None) -> None:
    """Remove a status, or every status of a condition, or some of their stacks."""

    def lifted(each: Status) -> Status | None:
        return reduced(each, stacks or each.stacks) if key in (each.key, each.condition) else each

    update(draft, id, lifted)


def in_overtime(status: Status) -> Status | None:
    """What is left of it when its time is up."""
    return replace(status, overtime=status.overtime - 1) if status.overtime else None


def reduced(status: Status, stacks: int) -> Status | None:
    return replace(status, stacks=status.stacks - stacks) if status.stacks > stacks else None


def reverse(draft: Draft, event: StatusGained) -> None:
    added = event.after.stacks - (event.before.stacks if event.before else 0)
    now = draft.get(event.who.id, Creature).status(event.after.key)
    if event.before and now and (now == event.after or not added):
        put(draft, event.who.id, event.before)
    elif added:
        remove(draft, event.who.id, event.after.key, added)
