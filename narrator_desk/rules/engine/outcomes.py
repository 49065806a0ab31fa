"""The moments around damage, healing, a condition and a roll, raised alike in every game."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, GiveCondition, Status
from narrator_desk.model.figures import Operation
from narrator_desk.model.rule_language.formulas import likely
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Modify, steps_on
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.triggers import fire
from narrator_desk.rules.registry import system_of

BARE = "bare"
"""A fact of an attack whose damage the attacker's side cannot change."""


def damage_on_its_way(
    draft: Draft, id: Id, parts: Sequence[Damage], source: Id | None, part_of: Happening | None
) -> Happening:
    """Its `target` and `damage` are what the game must now deal, unless it is `cancelled`."""
    happening = Happening(source, id, damage=tuple(parts))
    if part_of:
        happening.facts, happening.using = part_of.facts, part_of.using
        happening.numbers, happening.answers = part_of.numbers, part_of.answers
        happening.name = part_of.name
    dealing = () if BARE in happening.facts else (Moment.WOULD_DEAL_DAMAGE,)
    return fire(draft, happening, *dealing, Moment.WOULD_TAKE_DAMAGE)


def health_left_at_a_drop(draft: Draft, happening: Happening) -> int:
    """Call when the damage would take its target to 0."""
    happening.amount = 0
    fire(draft, happening, Moment.WOULD_DROP)
    left, happening.cancelled = max(happening.amount, int(happening.cancelled)), False
    return left


def damage_landed(
    draft: Draft, happening: Happening, taken: Sequence[Damage], dropped: bool
) -> None:
    """`taken` is what was left of it after resistances."""
    happening.damage = tuple([part for part in taken if part.amount])
    if happening.damage:
        fire(draft, happening, Moment.DEALS_DAMAGE, Moment.TAKES_DAMAGE)
    if dropped:
        fire(draft, happening, Moment.DEFEATS, Moment.DROPS)


def healing_on_its_way(
    draft: Draft, id: Id, amount: int, source: Id | None, facts: frozenset[str] = frozenset()
) -> Happening:
    happening = Happening(source, id, facts, amount=amount)
    return fire(draft, happening, Moment.WOULD_HEAL, Moment.WOULD_BE_HEALED)


def healing_landed(draft: Draft, happening: Happening, amount: int, excess: int = 0) -> None:
    """`excess` is what there was no room for."""
    if amount or excess:
        happening.amount, happening.numbers = amount, {"excess": excess}
        fire(draft, happening, Moment.HEALS, Moment.IS_HEALED)


def give(
    draft: Draft, id: Id, given: GiveCondition, source: Id | None, cause: str, immune: bool = False
) -> None:
    condition = given.condition or ""
    immune = immune or modifiers.prevents(draft, draft.get(id, Creature), condition)
    happening = Happening(source, id, amount=given.stacks, condition=condition, given=given)
    happening.numbers = _bonuses(draft, id, given)
    noticed = condition or given.nature
    if noticed and not immune:
        fire(draft, happening, Moment.WOULD_GAIN_CONDITION)
        if happening.cancelled or happening.amount <= 0 < given.stacks:
            return
        given = replace(given, stacks=happening.amount)
    elif not (noticed or given.rules) and max(given.most, given.stacks) > 1:
        # A mark that counts something is a counter of its name.
        gain = Happening(source, id, amount=given.stacks, counter=given.name.casefold())
        gain.name = given.origin
        if fire(draft, gain, Moment.WOULD_GAIN_COUNTER).cancelled or gain.amount <= 0:
            return
        given = replace(given, stacks=gain.amount)
    if system_of(draft).conditions.give(draft, id, given, source, immune, cause) and noticed:
        fire(draft, happening, Moment.GIVES_CONDITION, Moment.GAINS_CONDITION)


def _bonuses(draft: Draft, id: Id, given: GiveCondition) -> dict[str, int]:
    """Such as `accuracy_given`: what a condition or granted rules add to each figure."""
    found: Counter[str] = Counter()
    level = system_of(draft).language.number(draft, draft.get(id, Creature), "level")
    numbers = {"stacks": given.stacks, "level": level, **given.numbers}
    known = given.condition and system_of(draft).conditions.find(draft, Status("", given.condition))
    for step in steps_on(known.rules if known else given.rules, Moment.ALWAYS):
        if isinstance(step, Modify) and step.operation is Operation.ADD:
            found[f"{step.figure}_given"] += likely(step.amount, lambda name: numbers.get(name, 0))
    return found


def settle_roll(
    draft: Draft,
    happening: Happening,
    succeeds: Callable[[], bool],
    reroll: Callable[[], object],
    attack: bool = False,
) -> bool:
    """Let rules change a roll that has been thrown, and say whether it succeeds in the end.

    `succeeds` judges the dice with `happening.amount` added, and `reroll` throws them anew.
    """
    for moment in Moment.WOULD_FAIL, Moment.WOULD_PASS, *([Moment.WOULD_BE_HIT] if attack else ()):
        failing = moment is Moment.WOULD_FAIL
        if succeeds() != failing:
            fire(draft, happening, moment)
            if happening.cancelled:
                happening.cancelled = False
                return failing
            if happening.reroll:
                happening.reroll = False
                reroll()
    return succeeds()
