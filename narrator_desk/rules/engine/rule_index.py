"""Each creature's rules by the moment and the figure that they bear on, found once and kept."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.effects import Condition, Status
from narrator_desk.model.rule_language import formulas, phrases
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.model.rule_language.rules import (
    OF_CHOICE,
    LastingStep,
    Modify,
    Prevent,
    Resist,
    Rule,
)
from narrator_desk.rules.engine.interface import Happening, Layer, RuleSource
from narrator_desk.rules.engine.reversal import REVERSED, reversed_harm
from narrator_desk.rules.registry import system_of

_MOST_KEPT, _STATES_KEPT = 2_000, 7
_IGNORED = "ignored stacks"


class Trigger(Struct, frozen=True):
    source: RuleSource
    rule: Rule
    key: str


class Lasting(Struct, frozen=True):
    """One step of a rule that always holds."""

    source: RuleSource
    step: LastingStep
    when: tuple[str, ...]
    to: str
    """Empty unless it is an aura."""
    fixed: int | None
    """Its amount, if it holds and is the same whatever befalls its owner."""


class RuleIndex:
    def __init__(self, sources: Iterable[RuleSource]) -> None:
        self.sources = tuple(sources)
        self.lasting: dict[str, list[Lasting]] = defaultdict(list)
        self.auras: dict[str, list[Lasting]] = defaultdict(list)
        """Both by `subject`."""
        self.triggers: dict[Moment, list[Trigger]] = defaultdict(list)
        self.watches: dict[Moment, list[Trigger]] = defaultdict(list)
        """Those that wait for the moments of others."""
        self.figures: dict[Hashable, Any] = {}
        """Whatever has been worked out from these rules, such as `modifiers.kept_figures`."""
        for source in self.sources:
            for number, rule in enumerate(source.rules):
                self._add(source, rule, f"{source.key}:{number}")

    def _add(self, source: RuleSource, rule: Rule, key: str) -> None:
        if rule.on is not Moment.ALWAYS:
            kind = self.triggers if _is_self(rule.who) else self.watches
            kind[rule.on].append(Trigger(source, rule, key))
            return
        for step in rule.do:
            if isinstance(step, Resist) and step.type == OF_CHOICE:
                step = replace(step, type=source.chosen)
            if isinstance(step, LastingStep):
                when, to = rule.when + step.when, step.to or rule.to
                to = "" if _is_self(to) else to
                fixed = None if when else _fixed(source, getattr(step, "amount", 0))
                held = self.auras if to else self.lasting
                held[subject(step)].append(Lasting(source, step, when, to, fixed))


def subject(step: LastingStep) -> str:
    match step:
        case Modify():
            return step.figure
        case Prevent():
            return _IGNORED if step.up_to else f"prevent {step.condition}"
        case Resist():
            return f"resist {step.type.casefold()}"


class _Kept(Struct):
    creature: Creature
    edition: str
    """Of its conditions."""
    state: object
    own_conditions: list[Condition | None]
    """The narrator's, which can be rewritten while the creature stays as it is."""
    index: RuleIndex


_KEPT: dict[Id, list[_Kept]] = {}
"""The latest first. An edit that is tried and thrown away goes back and forth between states."""


def index_of(documents: Documents, creature: Creature) -> RuleIndex:
    recent = _KEPT.get(creature.id, ())
    edition = documents.campaign.edition if creature.statuses else ""
    for kept in recent:
        if kept.creature is creature and kept.edition == edition and not kept.own_conditions:
            return kept.index
    found = _indexed(documents, creature, edition, recent)
    if len(_KEPT) > _MOST_KEPT:
        _KEPT.clear()
    _KEPT[creature.id] = [found, *(e for e in recent[:_STATES_KEPT] if e.creature is not creature)]
    return found.index


def _indexed(
    documents: Documents, creature: Creature, edition: str, recent: Sequence[_Kept]
) -> _Kept:
    system = system_of(documents)
    conditions, statuses = system.conditions, creature.statuses
    own = [
        conditions.find(documents, each)
        for each in statuses
        if each.condition and each.condition not in conditions.built_in
    ]
    state = statuses, type(creature), system.language.state(creature)
    for kept in recent:
        if (kept.state, kept.edition, kept.own_conditions) == (state, edition, own):
            return replace(kept, creature=creature)
    borne = (status_source(conditions.find(documents, each), each) for each in statuses)
    index = RuleIndex((*system.language.sources(creature), *borne))
    if ignored := index.lasting.get(_IGNORED):
        index = RuleIndex(_eased(each, ignored) for each in index.sources)
    if REVERSED in index.lasting:
        index = RuleIndex(reversed_harm(documents, each) for each in index.sources)
    return _Kept(creature, edition, state, own, index)


def wielded(documents: Documents, creature: Creature, happening: Happening) -> RuleIndex:
    """The rules of what it is using, unless it has them anyway."""
    if happening.wielded is None or happening.wielded[0] is not happening.using:
        held = {each.key for each in index_of(documents, creature).sources}
        index = RuleIndex(each for each in happening.using if each.key not in held)
        happening.wielded = happening.using, index
    found: RuleIndex = happening.wielded[1]
    return found


def status_source(condition: Condition | None, status: Status) -> RuleSource:
    rules = condition.rules + status.rules if condition else status.rules
    layer = Layer.CONDITION if condition else Layer.ITEM
    source = RuleSource(status.key, str(status), rules, layer, status.numbers, None, status)
    facts = frozenset({caused_by(condition.id)} if condition else status.facts)
    return replace(source, type=status.type, facts=facts, chosen=status.type)


def caused_by(condition: Id) -> str:
    """The fact of whatever a condition does."""
    return f"caused by {condition}"


def of_path(path: str) -> str:
    """The fact of whatever a trait of a path does."""
    return f"path {path}"


def aided_by(fact: str) -> str:
    """The fact of an attack that something with this fact has had a part in."""
    return f"aided by {fact}"


def _eased(source: RuleSource, ignored: Iterable[Lasting]) -> RuleSource:
    """A status, without the stacks that its bearer ignores."""
    if not (status := source.status):
        return source
    steps = (each.step for each in ignored if isinstance(each.step, Prevent))
    fewer = sum([step.up_to for step in steps if step.condition == status.condition])
    if fewer < status.stacks:
        return replace(source, status=replace(status, stacks=status.stacks - fewer))
    return replace(source, rules=tuple(e for e in source.rules if e.on is not Moment.ALWAYS))


def _fixed(source: RuleSource, amount: formulas.Amount) -> int | None:
    known = {"stacks": source.status.stacks if source.status else 1, **source.numbers}
    settled = formulas.names(amount) <= known.keys()
    return formulas.likely(amount, known.__getitem__) if settled else None


def _is_self(who: str) -> bool:
    return not who or phrases.group(who).who is Who.SELF
