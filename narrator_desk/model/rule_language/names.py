"""The amounts that are written in rules, and the names that those mention."""

from collections.abc import Iterable, Iterator

from narrator_desk.model.rule_language import formulas, phrases
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.rules import Choose, Rule, Step, WithRules, walk

AMOUNT_FIELDS = (
    "amount",
    "stacks",
    "least",
    "most",
    "score",
    "tiles",
    "size",
    "count",
    "rounds",
    "longer",
)
_TESTS_OF_AMOUNTS = phrases.COMPARE, "within", "near ally", "near enemy"


def names_in(rules: Iterable[Rule]) -> set[str]:
    return {
        name for rule in rules for amount in amounts_in(rule) for name in formulas.names(amount)
    }


def amounts_in(rule: Rule) -> Iterator[Amount]:
    """Those of the rules that it leaves behind too."""
    yield from _in_phrases(rule.when, rule.who, rule.to)
    for step in walk(rule.do):
        yield from _in_step(step)


def _in_step(step: Step) -> Iterator[Amount]:
    yield from _in_phrases(step.when, step.to, getattr(step, "affects", ""))
    yield from (getattr(step, field) for field in AMOUNT_FIELDS if hasattr(step, field))
    if isinstance(length := phrases.duration(getattr(step, "lasts", "")), phrases.Span):
        yield length.count
    for option in step.options if isinstance(step, Choose) else ():
        yield from _in_phrases(option.when)
    for rule in step.rules if isinstance(step, WithRules) else ():
        yield from amounts_in(rule)


def _in_phrases(when: Iterable[str], *groups: str) -> Iterator[Amount]:
    for text in when:
        yield from (c.argument for c in phrases.clauses(text) if c.test in _TESTS_OF_AMOUNTS)
    yield from (phrases.group(text).within or 0 for text in groups if text)
