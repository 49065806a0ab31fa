"""One rule as a form sees it: its lines, and the whole rules that each click can make of it."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from narrator_desk.campaign.rule_writing import phrase_offers, step_offers
from narrator_desk.campaign.rule_writing.moment_offers import UNPROMPTED, for_moment
from narrator_desk.campaign.rule_writing.new_steps import kinds_of_step
from narrator_desk.campaign.rule_writing.offers import (
    AskText,
    Offer,
    Offers,
    Pick,
    capitalised,
    for_field,
    leading_to,
    picks,
    submenu,
)
from narrator_desk.campaign.rule_writing.patterns import patterns
from narrator_desk.campaign.rule_writing.place import Place
from narrator_desk.model.rule_language import rules as r
from narrator_desk.rules.engine.interface import Holder
from narrator_desk.rules.engine.sentences.lines import Branch, Line, Path, how_often, rule_line
from narrator_desk.rules.engine.sentences.parts import Part


class RuleEdits:
    """Every offer leads to the rules that take this one's place: itself changed, none, or two."""

    def __init__(self, place: Place, rule: r.Rule) -> None:
        self.place, self.rule = place, rule
        self.line = rule_line(place.words, rule)

    def for_part(self, place: Place, line: Line, part: Part) -> Offers:
        return self._at(line.path, _for_part(place, line, part))

    def new_tests(self, place: Place, line: Line) -> Offers:
        def with_test(text: str) -> r.Rule | r.Step:
            return replace(line.of, when=(*line.of.when, text))

        return self._at(line.path, leading_to(with_test, phrase_offers.new_tests(place)))

    def additions(self, place: Place, branch: Branch) -> Offers:
        """Steps or rules to put at the end of a branch, whose own place this is.

        Only its first damage starts with the bonuses that the entry's damage usually has.
        """
        there = _get((self.rule,), (0, *branch.path))
        if place.field == "rules":
            added = picks(patterns(place))
        else:
            if any(isinstance(step, r.DealDamage) for step in r.walk(self.rule.do)):
                place = replace(place, holder=replace(place.holder, damage=Holder().damage))
            steps = kinds_of_step(place, there[-1] if there else None)
            added = leading_to(lambda step: (step,), steps)
        return self._at(branch.path, leading_to(lambda more: (*there, *more), added))

    def for_heading(self, place: Place, line: Line, branch: Branch) -> Offers:
        """Nothing, unless it names an option or those whom a zone affects."""
        if isinstance(line.of, r.LayZone):
            yield from self.for_part(place, line, Part(branch.heading, "affects"))
        elif isinstance(line.of, r.Choose):
            yield from self._for_option(branch)

    def _for_option(self, branch: Branch) -> Offers:
        path = branch.path[:-1]
        yield from self._at((*path, "name"), [AskText("What it is called…", branch.heading)])
        yield Pick("Remove this option", self._spliced(path))

    def more(self, place: Place, line: Line) -> Offers:
        """All that can be done to a line besides changing the parts that it shows."""
        if isinstance(line.of, r.Rule):
            yield from self._at(line.path, _further(place, line.of))
        else:
            if place.field != "damage":
                yield from submenu("Only if", self.new_tests(place, line))
            yield from self._at(line.path, step_offers.further(place, line.of))
        if line.path and isinstance(number := line.path[-1], int) and number:
            row = _get((self.rule,), (0, *line.path[:-1]))
            swapped = (*row[: number - 1], line.of, row[number - 1], *row[number + 1 :])
            yield from self._at(line.path[:-1], [Pick("Move up", swapped)])
        what = "rule" if isinstance(line.of, r.Rule) else "step"
        yield Pick(f"Duplicate this {what}", self._spliced(line.path, line.of, line.of))
        yield Pick(f"Remove this {what}", self._spliced(line.path))

    def _at(self, path: Path, offers: Iterable[Offer]) -> Offers:
        return leading_to(partial(_put, (self.rule,), (0, *path)), offers)

    def _spliced(self, path: Path, *items: object) -> Any:
        *within, number = 0, *path
        assert isinstance(number, int)
        row = _get((self.rule,), tuple(within))
        return _put((self.rule,), tuple(within), (*row[:number], *items, *row[number + 1 :]))


def can_change(line: Line, part: Part) -> bool:
    of_a_rule = "on", "who", "when", "once", "may"
    return part.field in (of_a_rule if isinstance(line.of, r.Rule) else step_offers.FIELDS)


def _for_part(place: Place, line: Line, part: Part) -> Offers:
    of = line.of
    if part.field == "when":

        def with_test(text: str) -> r.Rule | r.Step:
            when = (*of.when[: part.index], text, *of.when[part.index + 1 :])
            return replace(of, when=tuple(filter(None, when)))

        return leading_to(with_test, phrase_offers.changed_test(place, of.when[part.index]))
    if not isinstance(of, r.Rule):
        return step_offers.for_step(place, of, part.field)
    return for_moment(place, of) if part.field == "on" else _for_rule(place, of, part.field)


def _for_rule(place: Place, rule: r.Rule, field: str) -> Offers:
    if field == "who":
        offers = phrase_offers.watched(place, rule.who)
    elif field == "once":
        periods = {capitalised(how_often(place.words, each)): each for each in r.Period}
        offers = picks({"Every time": None} | periods)
    else:
        label = "It happens by itself" if rule.may else "Offer it as a Reaction"
        offers = picks({label: not rule.may})
    return for_field(rule, field, offers)


def _further(place: Place, rule: r.Rule) -> Offers:
    if rule.on not in UNPROMPTED:
        yield from _for_rule(place, rule, "may")
        yield from submenu("How often", _for_rule(place, rule, "once"))


def _get(value: Any, path: Path) -> Any:
    for step in path:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def _put(value: Any, path: Path, part: object) -> Any:
    if not path:
        return part
    step, part = path[0], _put(_get(value, path[:1]), path[1:], part)
    if isinstance(step, int):
        return (*value[:step], part, *value[step + 1 :])
    return _with_one_choice(replace(value, **{step: part}))


def _with_one_choice(value: Any) -> Any:
    """Steps that all befall the same chosen few have them chosen once, not once each."""
    steps = value.do if isinstance(value, r.Rule) else ()
    if len(steps) > 1 and steps[0].to[:1].isdigit() and len({step.to for step in steps}) == 1:
        return replace(value, to=steps[0].to, do=tuple(replace(step, to="") for step in steps))
    return value
