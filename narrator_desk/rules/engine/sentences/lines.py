"""A rule as a tree of lines: one for its moment, one for each step, and headings between."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.rule_language import phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import ONE_CREATURE, Who
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine.sentences.moment_words import IMPERSONAL, moment_clause, moment_verb
from narrator_desk.rules.engine.sentences.parts import Part, Parts
from narrator_desk.rules.engine.sentences.step_parts import has_subject, step_parts
from narrator_desk.rules.engine.sentences.vocabulary import IT, ME, Subject, Vocabulary

Path = tuple[str | int, ...]
"""The fields and places that lead from a rule to something within it."""

_PREPOSITIONS = {
    **dict.fromkeys((Moment.WOULD_BE_HIT, Moment.IS_HIT, Moment.IS_MISSED), "by"),
    **dict.fromkeys((Moment.ATTACKS, Moment.IS_ATTACKED, Moment.HITS, Moment.MISSES), "with"),
    **dict.fromkeys((Moment.WOULD_DEAL_DAMAGE, Moment.DEALS_DAMAGE, Moment.DEFEATS), "with"),
    **dict.fromkeys((Moment.WOULD_TAKE_DAMAGE, Moment.TAKES_DAMAGE), "from"),
}
_OBJECTS = {"damage type": " damage", "condition": " a condition", "counter": " points"}
"""Tests that can take the place of a moment's last words: `take Fire damage`, `gain Burn`."""
_ONCE = {
    r.Period.HOUR: "once an hour",
    r.Period.REST: "once between rests",
    r.Period.NEVER: "only once",
}


class Branch(Struct, frozen=True):
    """The steps or the rules in one field, such as those that follow a failed roll."""

    path: Path
    heading: str
    lines: "tuple[Line, ...]"
    words: Vocabulary
    who: Subject = ME
    """Whom its steps befall, unless they say otherwise."""


class Line(Struct, frozen=True):
    path: Path
    of: r.Rule | r.Step
    words: Vocabulary
    parts: tuple[Part, ...]
    branches: tuple[Branch, ...]
    who: Subject = ME

    def walk(self) -> "Iterator[Line]":
        yield self
        for branch in self.branches:
            for line in branch.lines:
                yield from line.walk()


def rule_line(words: Vocabulary, rule: r.Rule, path: Path = ()) -> Line:
    words = replace(words, moment=rule.on, watched=rule.who, target=None)
    who = words.group(rule.to or (Who.TARGET if rule.on is Moment.USED else Who.SELF).value)
    if rule.on is Moment.ALWAYS and who != ME:
        words = replace(words, target=Subject("its opponent"))
    if words.in_area and _befalls_each_target(rule):
        who = Subject("each target in the area")
    steps = _steps(_aimed(replace(words, in_area=False), rule.to), (*path, "do"), "", rule.do, who)
    return Line(path, rule, words, tuple(_opening(words, rule)), (steps,))


def _befalls_each_target(rule: r.Rule) -> bool:
    plain = all(
        not step.to and (has_subject(step) or isinstance(step, r.Attack)) for step in rule.do
    )
    return rule.on is Moment.USED and not rule.to and plain


def how_often(words: Vocabulary, once: r.Period) -> str:
    return _ONCE.get(once) or words.in_game_words(f"once a {once.label}")


def _opening(words: Vocabulary, rule: r.Rule) -> Parts:
    tests = [Part(words.test(text), "when", place) for place, text in enumerate(rule.when)]
    if rule.on is Moment.ALWAYS:
        yield Part("While" if tests else "Always", "on", implied=not tests)
        yield from _all_of(tests)
        return
    yield Part("When")
    who = words.group(rule.who, any_one=True)
    if rule.on is Moment.USED or (rule.on in IMPERSONAL and who == ME):
        yield Part(moment_clause(words, rule.on, ME), "on")
    else:
        yield Part(who.words, "who")
        event, tests = _event(words, rule, moment_verb(words, rule.on, who), tests)
        yield from event
    if tests:
        yield from (Part("and"), *_all_of(tests))
    if rule.once:
        yield Part(f"({how_often(words, rule.once)})", "once")
    if rule.may:
        reacts = words.reacts and not rule.free
        yield from (Part(","), Part("I may react" if reacts else "if I choose", "may"))
        yield from [Part("by upcasting")] * bool(rule.upcast)


def _event(
    words: Vocabulary, rule: r.Rule, verb: str, tests: list[Part]
) -> tuple[list[Part], list[Part]]:
    """The moment, with a test that reads as a part of it, and the tests that are left."""
    for test in tests:
        others = [each for each in tests if each is not test]
        key, what = rule.when[test.index].partition(":")[0], test.text.removeprefix("it is ")
        if what == test.text or " is " in what or " am " in what:
            continue
        if key in _OBJECTS and verb.endswith(_OBJECTS[key]):
            return [
                Part(verb.removesuffix(_OBJECTS[key]), "on"),
                replace(test, text=what.removeprefix("a change to ")),
            ], others
        if rule.on in _PREPOSITIONS and what.startswith(("a ", "an ")):
            return [
                Part(verb, "on"),
                replace(test, text=f"{_PREPOSITIONS[rule.on]} {what}"),
            ], others
    return [Part(verb, "on")], tests


def _all_of(tests: Iterable[Part]) -> Parts:
    for place, test in enumerate(tests):
        yield from (Part("and"), test) if place else (test,)


def _steps(
    words: Vocabulary, path: Path, heading: str, steps: Iterable[r.Step], who: Subject
) -> Branch:
    lines = (_step_line(words, (*path, place), step, who) for place, step in enumerate(steps))
    return Branch(path, heading, tuple(lines), words, who)


def _step_line(words: Vocabulary, path: Path, step: r.Step, inherited: Subject) -> Line:
    who = words.group(step.to) if step.to else inherited
    inner = _aimed(words, step.to)
    parts = [Part(who.words, "to")] if has_subject(step) else []
    parts += step_parts(inner, step, who)
    if step.when:
        tests = (Part(inner.test(text), "when", place) for place, text in enumerate(step.when))
        parts += [Part("while" if words.moment is Moment.ALWAYS else "if"), *_all_of(tests)]
    return Line(path, step, words, tuple(parts), tuple(_branches(inner, path, step, who)), who)


def _branches(words: Vocabulary, path: Path, step: r.Step, who: Subject) -> Iterator[Branch]:
    each = ME if who == ME else IT
    match step:
        case r.Check():
            yield _steps(words, (*path, "failed"), "On a failure", step.failed, each)
            yield _steps(words, (*path, "passed"), "On a success", step.passed, each)
        case r.Attack():
            words = replace(words, target=words.target or who)
            lasting = replace(words, moment=Moment.ALWAYS)
            yield _steps(lasting, (*path, "bonuses"), "For this attack", step.bonuses, ME)
            heading = "As extra damage" if step.weapon else "As its damage"
            yield _steps(words, (*path, "damage"), heading, step.damage, each)
            yield _steps(words, (*path, "hit"), "On a hit", step.hit, each)
            yield _steps(words, (*path, "miss"), "On a miss", step.miss, each)
        case r.Choose():
            for place, option in enumerate(step.options):
                heading = _option_heading(words, option, step.first)
                yield _steps(words, (*path, "options", place, "do"), heading, option.do, who)
        case r.Shift() if step.then or step.how is r.Motion.DASH_INTO:
            yield _steps(words, (*path, "then"), "Then", step.then, each)
        case r.Leap() | r.Repeat(random=True):
            yield _steps(replace(words, target=IT), (*path, "then"), "Then", step.then, IT)
        case r.ChooseAmount() | r.ChooseType() | r.Repeat():
            yield _steps(words, (*path, "then"), "Then", step.then, who)
        case r.Grant() | r.LayZone() | r.LayTrap() | r.AddToTrap() | r.Build():
            heading = "For everyone in it" if isinstance(step, r.LayTrap) else ""
            if isinstance(step, r.LayZone):
                heading = f"For {words.group(step.affects).as_object} in it"
            words = replace(words, reacts=False)
            lines = (rule_line(words, e, (*path, "rules", n)) for n, e in enumerate(step.rules))
            yield Branch((*path, "rules"), heading, tuple(lines), words)


def _option_heading(words: Vocabulary, option: r.Option, unasked: bool) -> str:
    only = " and ".join(map(words.test, option.when))
    if unasked:
        return f"If {only}" if only else "Otherwise"
    return f"{option.name}, if {only}" if only else option.name


def _aimed(words: Vocabulary, to: str) -> Vocabulary:
    """Each of a group is the `target` in its turn."""
    try:
        several = bool(to) and phrases.group(to).who not in ONE_CREATURE
    except Refusal:
        several = False
    return replace(words, target=IT) if several and words.moment is not Moment.ALWAYS else words
