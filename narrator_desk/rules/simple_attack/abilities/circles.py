"""A power's rules as they stand at one circle or tier."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from narrator_desk.model.rule_language import formulas, phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.rules.simple_attack.constants import DURATIONS, TYPICAL_ROUNDS, odd, tier

_BRANCHES = "do", "hit", "miss", "passed", "failed"


def numbers(level: int, circle: int) -> dict[str, int]:
    """What the names in its formulas stand for."""
    ranks = {"level": level, "odd": odd(level), "tier": tier(level), "circle": circle}
    return ranks | {name: row(TYPICAL_ROUNDS, at) for name, at in _times(circle).items()}


def row(table: tuple[Any, ...], circle: int) -> Any:
    """What a column of the table of circles says."""
    return table[min(max(circle, 1), len(table)) - 1]


@lru_cache(maxsize=2048)
def rules_at(rules: tuple[r.Rule, ...], circle: int) -> tuple[r.Rule, ...]:
    """With the table's durations written out, and without the steps of other circles."""
    return tuple(_settled(rule, circle) for rule in rules)


def _times(circle: int) -> dict[str, int]:
    return {"circle_time": circle, "lesser_time": circle - 1}


def _settled(part: Any, circle: int) -> Any:
    """A rule, a step or an option."""
    fields: dict[str, object] = {
        name: tuple(_steps(getattr(part, name), circle))
        for name in _BRANCHES
        if hasattr(part, name)
    }
    if isinstance(part, r.Choose):
        fields["options"] = tuple(_settled(each, circle) for each in part.options)
    if isinstance(part, r.Grant | r.LayZone):
        fields["rules"] = rules_at(part.rules, circle)
    name, _, unit = getattr(part, "lasts", "").partition(" ")
    if unit == "rounds" and name in _times(circle):
        at = _times(circle)[name]
        fields["lasts"] = row(DURATIONS, at) if at > 1 else "1 round"
    return replace(part, **fields)


def _steps(steps: Iterable[r.Step], circle: int) -> Iterator[r.Step]:
    for step in steps:
        settled = [text for text in step.when if _is_about_the_circle(text)]
        if all(formulas.likely(text, lambda _: circle) for text in settled):
            left = tuple(text for text in step.when if text not in settled)
            yield _settled(replace(step, when=left), circle)


def _is_about_the_circle(text: str) -> bool:
    if phrases.clauses(text) != (phrases.Clause(phrases.COMPARE, text),):
        return False
    return formulas.names(text) == {"circle"} and not formulas.has_dice(text)
