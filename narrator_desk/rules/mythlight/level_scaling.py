"""Amounts that grow with level, written as in `1, 2 at 6, 3 at 12`."""

import re
from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.model.effects import (
    ByLevel,
    ChangeCounter,
    Damage,
    Effect,
    Healing,
    Modify,
    Tick,
)
from narrator_desk.model.wording import split_commas, unicode_minus
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight.catalogue_entries import Power

P = TypeVar("P", bound=Power)

_STEP = re.compile(r"([+-]?\d{1,3})(?: *(?:at|from)(?: level)? *(\d{1,2}))?", re.ASCII | re.I)


def at(steps: ByLevel, level: int, otherwise: int = 0) -> int:
    return max((step for step in steps if step[0] <= level), default=(0, otherwise))[1]


def effects_at(effects: tuple[Effect, ...], level: int) -> tuple[Effect, ...]:
    """As they are for one of this level, whoever comes to bear them."""
    for effect in effects:
        if isinstance(effect, Modify | Tick) and effect.later:
            return tuple(_effect_at(each, level) for each in effects)
    return effects


def outcome_at(power: P, level: int) -> P:
    """With the damage of its first type, or else its healing, as it is at this level."""
    if not any(step[0] <= level for step in power.later):
        return power
    amount = at(power.later, level)
    if not power.damage:
        return replace(power, healing=amount, later=())
    first = replace(power.damage[0], amount=str(amount))
    return replace(power, damage=(first, *power.damage[1:]), later=())


def read(text: str) -> ByLevel:
    steps = []
    for step in split_commas(text.replace("−", "-")):
        if not (found := _STEP.fullmatch(step)):
            raise Refusal("Write each amount with its level, as in 2 at 6, 3 at 12.")
        steps.append((int(found[2] or 1), int(found[1])))
    return tuple(steps)


def as_text(steps: ByLevel) -> str:
    return ", ".join(unicode_minus(n) + (f" at {lvl}" if lvl != 1 else "") for lvl, n in steps)


def _effect_at(effect: Effect, level: int) -> Effect:
    match effect:
        case Modify(amount=amount, later=later):
            return replace(effect, amount=at(later, level, amount), later=())
        case Tick(outcome=Damage() | Healing() | ChangeCounter() as outcome, later=later):
            grown = replace(outcome, amount=at(later, level, outcome.amount))
            return replace(effect, outcome=grown, later=())
    return effect
