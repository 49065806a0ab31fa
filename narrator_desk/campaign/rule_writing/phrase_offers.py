"""What can be picked for whom a rule means, what must hold, and how long something lasts."""

from functools import partial

from msgspec.structs import replace

from narrator_desk.campaign.rule_writing.offers import (
    AskText,
    Offers,
    Pick,
    capitalised,
    for_field,
    leading_to,
    picks,
    submenu,
)
from narrator_desk.campaign.rule_writing.place import Place
from narrator_desk.campaign.rule_writing.pointless import (
    is_pointless_duration,
    is_pointless_name,
    is_pointless_test,
)
from narrator_desk.model.rule_language import formulas, phrases
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import (
    ASK,
    COMPARE,
    ONE_CREATURE,
    Clause,
    Ending,
    Group,
    Span,
    TimeUnit,
    Who,
)
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine.interface import Argument
from narrator_desk.rules.engine.sentences.vocabulary import ME
from narrator_desk.rules.engine.when import HARMFUL, TESTS

_SIGNS = {">=": "At least", "<=": "At most", "==": "Exactly"}
_MOST_CHOSEN = 5
_NEAR = 2
_COMMON_FACTS = 5


def recipients(place: Place, now: str, only_one: bool = False) -> Offers:
    """Phrases for whom a step befalls."""
    lasting, was = place.moment is Moment.ALWAYS, _group(now)
    ones = [who for who in place.parties() if not (lasting and who is Who.TARGET)]
    like = was if was.who not in ONE_CREATURE else Group(Who.ALLIES, _NEAR)
    like = replace(like, count=1) if only_one else like
    for group in (*map(Group, ones), *(replace(like, who=who) for who in place.groups())):
        yield Pick(capitalised(place.words.group(str(group)).as_object), str(group))
    if was.who not in ONE_CREATURE:
        yield from leading_to(str, _reach(place, was, [] if lasting else ones))
        if not (lasting or only_one):
            counts = {"All of them": 0} | {f"Choose {n}": n for n in range(1, _MOST_CHOSEN + 1)}
            yield from submenu("How many", leading_to(str, for_field(was, "count", picks(counts))))


def watched(place: Place, now: str) -> Offers:
    """Phrases for whose moment it is."""
    was = _group(now)
    yield Pick("I", "")
    ones = [Group(Who.GIVER)] if place.holder.borne else []
    for group in (*ones, *(Group(who, was.within) for who in place.groups())):
        yield Pick(capitalised(place.words.group(str(group), any_one=True).words), str(group))
    if was.who not in ONE_CREATURE:
        yield from leading_to(str, _reach(place, was, []))


def _group(text: str) -> Group:
    try:
        return phrases.group(text or Who.SELF.value)
    except Refusal:
        return Group(Who.SELF)


def _reach(place: Place, group: Group, centres: list[Who]) -> Offers:
    within = _NEAR if group.within is None else group.within
    yield from for_field(group, "within", [place.ask_number("Within how many tiles…", within)])
    if group.within is not None:
        yield Pick("At any distance", replace(group, within=None, around=Who.SELF))
        named = {capitalised(place.words.one(who).as_object): who for who in centres}
        if len(named) > 1:
            yield from submenu("Measured from", for_field(group, "around", picks(named)))


def durations(place: Place, now: str) -> Offers:
    """Whose turn is `their` goes without saying when it is mine."""
    try:
        was = phrases.duration(now)
    except Refusal:
        was = None
    span = was if isinstance(was, Span) else Span(1, TimeUnit.ROUND)
    if isinstance(was, Span):
        yield from leading_to(
            str, for_field(was, "count", [place.ask_amount("How many…", was.count)])
        )
    theirs = (Ending.THEIR_TURN, Ending.THEIR_TURN_ENDS) if place.who == ME else ()
    rare = Ending.GIVERS_TURN, Ending.THEIR_OWN_TURN, Ending.MORNING
    endings = (each for each in Ending if each not in rare)
    lengths: list[Ending | Span] = [*(replace(span, unit=unit) for unit in TimeUnit), *endings]
    for lasts in lengths:
        if lasts not in theirs and not is_pointless_duration(place, lasts):
            text = lasts.value if isinstance(lasts, Ending) else str(lasts)
            yield Pick(capitalised(place.words.duration(text)), text)
    yield Pick("With no time limit", "")


def new_tests(place: Place) -> Offers:
    """Entries for a `when`."""
    return leading_to(str, _clauses(place))


def changed_test(place: Place, text: str) -> Offers:
    """What one entry of a `when` can become. Nothing removes it."""
    try:
        clauses = phrases.clauses(text)
    except Refusal:
        clauses = ()
    for number, clause in enumerate(clauses):
        put = partial(_joined, clauses[:number], clauses[number + 1 :])
        changes = leading_to(put, _changed_clause(place, clause))
        if len(clauses) == 1:
            yield from changes
        else:
            without = Pick("Remove", put())
            yield from submenu(capitalised(place.words.test(str(clause))), (*changes, without))
    yield from submenu("Something else", new_tests(place))
    if not any(clause.test == ASK for clause in clauses):
        yield from submenu("Or else", leading_to(partial(_joined, clauses, ()), _clauses(place)))
    yield Pick("Remove", "")


def _joined(before: tuple[Clause, ...], after: tuple[Clause, ...], *clauses: Clause) -> str:
    return " or ".join(map(str, (*before, *clauses, *after)))


def _changed_clause(place: Place, clause: Clause) -> Offers:
    if clause.test == COMPARE:
        yield from for_field(clause, "argument", _changed_comparison(place, clause.argument))
        return
    if test := TESTS.get(clause.test):
        arguments = for_field(clause, "argument", _arguments(place, test.argument, clause.argument))
        is_a_list = test.argument in (Argument.CONDITION, Argument.DAMAGE_TYPE, Argument.COUNTER)
        yield from submenu("Which", arguments) if is_a_list else arguments
    opposite = replace(clause, negated=not clause.negated)
    yield Pick(f"The opposite: {place.words.test(str(opposite))}", opposite)


def _changed_comparison(place: Place, text: str) -> Offers:
    sign = next((each for each in (*_SIGNS, "<", ">") if each in text), "=")
    left, _, right = (each.strip() for each in text.partition(sign))
    try:
        ask = place.ask_number("Compared with…", formulas.read(right))
    except Refusal:
        return
    yield from leading_to(lambda amount: f"{left} {sign} {amount}", [ask])
    yield from (Pick(label, f"{left} {each} {right}") for each, label in _SIGNS.items())


def _arguments(place: Place, kind: Argument, now: str = "") -> Offers:
    match kind:
        case Argument.CONDITION:
            yield from picks({"Any harmful condition": HARMFUL} | place.conditions())
        case Argument.DAMAGE_TYPE:
            yield from picks(place.damage_types())
        case Argument.COUNTER:
            yield from picks({each.label: each.value for each in place.words.system.counters})
        case Argument.AMOUNT:
            yield from leading_to(str, [place.ask_number("How many tiles…", now or 1)])
        case Argument.TEXT:
            yield AskText("The narrator says yes to…", now, "Such as: From behind")


def _clauses(place: Place) -> Offers:
    """What is true of the happening, then of each who takes part, then of numbers."""
    keys = place.offered("tests", place.tests())
    of_creatures = [key for key in keys if _is_of_a_creature(place, key)]
    facts = [key for key in keys if key in place.language.facts]
    rare = facts[_COMMON_FACTS:] if len(facts) > _COMMON_FACTS + 2 else []
    for key in keys:
        if key not in (*of_creatures, *rare, COMPARE, ASK):
            yield from _clause(place, Clause(key))
    yield from submenu(
        "It is something else", (e for key in rare for e in _clause(place, Clause(key)))
    )
    for who in place.parties():
        subject = place.words.one(who)
        own = (Clause(key, who=who) for key in of_creatures)
        about = (offer for clause in own for offer in _clause(place, clause))
        yield from submenu(capitalised(f"{subject.words} {subject.does('is')}…"), about)
    named = [e for e in place.labelled_names().items() if not is_pointless_name(place, e[1])]
    yield from submenu(
        "A number", (Pick(label, Clause(COMPARE, f"{n} >= 2")) for label, n in named)
    )
    if ASK in keys:
        yield from for_field(Clause(ASK), "argument", _arguments(place, Argument.TEXT))


def _is_of_a_creature(place: Place, key: str) -> bool:
    return TESTS[key].of_creature if key in TESTS else key in place.language.tests


def _clause(place: Place, clause: Clause) -> Offers:
    if is_pointless_test(place, clause.test, clause.who):
        return
    kind = TESTS[clause.test].argument if clause.test in TESTS else Argument.NONE
    if kind in (Argument.NONE, Argument.AMOUNT):
        clause = replace(clause, argument="1" if kind is Argument.AMOUNT else "")
        yield Pick(capitalised(place.words.test(str(clause))), clause)
    else:
        label = capitalised(place.words.test(str(replace(clause, argument="…")))).replace(" …", "…")
        yield from submenu(label, for_field(clause, "argument", _arguments(place, kind)))
