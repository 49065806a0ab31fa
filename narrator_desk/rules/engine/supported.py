"""What a game supports at each moment. Forms offer only this, and entries are held to it."""

from collections.abc import Iterable, Iterator

from narrator_desk.model.rule_language import formulas, moments, names, phrases
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import ONE_CREATURE, Clause, Who
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine.interface import Argument
from narrator_desk.rules.engine.scope import CHOSEN, COUNTED, SHARED_NAMES
from narrator_desk.rules.engine.steps import HANDLERS
from narrator_desk.rules.engine.when import TESTS
from narrator_desk.rules.system import RuleSystem

_LASTING = r.Modify, r.Prevent, r.Resist
_ONLY_AT: dict[type, frozenset[Moment]] = {
    r.Change: moments.CHANGEABLE,
    r.Cancel: moments.CANCELLABLE,
    r.Copy: moments.CONDITION_GAINED,
    r.Retype: moments.DAMAGE_ON_ITS_WAY,
    r.Reroll: moments.REROLLABLE,
    r.AddToTrap: frozenset({Moment.LAYS_TRAP}),
    r.Redirect: moments.REDIRECTABLE,
}


def steps_at(system: RuleSystem, moment: Moment) -> list[type]:
    language = system.language
    kinds = _LASTING if moment is Moment.ALWAYS else {**HANDLERS, **language.steps}
    supported = (kind for kind in kinds if kind not in language.unsupported)
    return [kind for kind in supported if moment in _ONLY_AT.get(kind, (moment,))]


def parties_at(system: RuleSystem, moment: Moment, figure: str = "") -> list[Who]:
    """The single creatures that a rule can mean. Only a status has a giver."""
    if moment is Moment.ALWAYS:
        opposed = figure in system.language.opposed_figures
        return [Who.SELF, Who.TARGET, Who.GIVER] if opposed else [Who.SELF, Who.GIVER]
    sides = [Who.TARGET, Who.SOURCE] if moment in moments.TWO_SIDED | moments.ROLL else [Who.TARGET]
    return [Who.SELF, *sides, Who.GIVER]


def clauses_at(
    system: RuleSystem, moment: Moment, figure: str = "", after_a_hit: bool = False
) -> list[str]:
    """The keys of what `when` can ask for. An opposed figure knows its attack or its roll."""
    language = system.language
    opposed = moment is Moment.ALWAYS and figure in language.opposed_figures
    now = {language.opposed_figures[figure] if opposed else moment}
    if after_a_hit or (opposed and figure in language.figures_of_a_hit):
        now.add(Moment.HITS)
    if moment is Moment.ALWAYS and figure == "movement":
        now.add(Moment.MOVES)
    shared = [key for key, test in TESTS.items() if not now.isdisjoint(test.moments or now)]
    if moment is Moment.ALWAYS and not opposed:
        shared.remove(phrases.ASK)
    told = ((key, fact) for key, fact in language.facts.items() if figure not in fact.unknown_to)
    facts = [key for key, fact in told if not now.isdisjoint(fact.moments)]
    return [*facts, *language.tests, *shared]


def problems(
    system: RuleSystem, rules: Iterable[r.Rule], conditions: Iterable[str] = ()
) -> list[str]:
    """Why these would not do what they say. `conditions` are the ids of the narrator's own."""
    known = {*system.conditions.built_in, *conditions}
    try:
        return [problem for rule in rules for problem in _of_rule(system, rule, known)]
    except Refusal as refusal:
        return [str(refusal)]


def _of_rule(system: RuleSystem, rule: r.Rule, conditions: set[str]) -> Iterator[str]:
    language = system.language
    if rule.on not in language.moments:
        yield f"{system.name} has no moment at which one {rule.on}."
    if rule.on in (Moment.ALWAYS, Moment.USED) and (rule.who or rule.may or rule.once):
        yield "Only a rule that waits for a moment can watch others, be offered or act once."
    numbers = {*language.names, *language.happening_names, *SHARED_NAMES, CHOSEN}
    for name in (n for amount in names.amounts_in(rule) for n in formulas.names(amount)):
        whose, _, own = name.rpartition(".")
        of_a_creature = own in language.names or COUNTED.fullmatch(own)
        if not ((of_a_creature and whose in ("", *ONE_CREATURE)) or name in numbers):
            yield f"“{name}” is not a number that {system.name} knows."
    for step in r.walk(rule.do):
        is_bonus = rule.on is not Moment.ALWAYS and _is_a_bonus(rule, step)
        moment, figure = Moment.ALWAYS if is_bonus else rule.on, getattr(step, "figure", "")
        if type(step) not in steps_at(system, moment):
            yield f"“{step.__struct_config__.tag}” does nothing when one {rule.on}."
        after_a_hit = any(step in r.walk(a.hit) for a in r.walk(rule.do) if isinstance(a, r.Attack))
        of_options = (text for option in getattr(step, "options", ()) for text in option.when)
        for text in step.when if is_bonus else (*rule.when, *step.when, *of_options):
            for clause in phrases.clauses(text):
                yield from _of_clause(
                    system, clause, moment, figure, after_a_hit and text in step.when
                )
        yield from _of_step(system, step, conditions)


def _is_a_bonus(rule: r.Rule, step: r.Step) -> bool:
    return any(isinstance(each, r.Attack) and step in each.bonuses for each in r.walk(rule.do))


def _of_clause(
    system: RuleSystem, clause: Clause, moment: Moment, figure: str, after_a_hit: bool
) -> Iterator[str]:
    test = TESTS.get(clause.test)
    if clause.test not in clauses_at(system, moment, figure, after_a_hit):
        yield f"A rule cannot ask for “{clause}” there."
    elif clause.who not in (*parties_at(system, moment, figure), Who.RECIPIENT, Who.BONDED):
        yield f"There is no {clause.who.value} for “{clause}” there."
    elif bool(clause.argument) != bool(test and test.argument is not Argument.NONE):
        yield f"“{clause}” is not complete."


def _of_step(system: RuleSystem, step: r.Step, conditions: set[str]) -> Iterator[str]:
    language = system.language
    listed: dict[str, Iterable[str]] = {
        "figure": system.figures.values(),
        "counter": system.counters,
        "feat": ("", *language.feats) if isinstance(step, r.Attack) else language.feats or ("",),
        "effect": language.specials,
        "weapon": ("", *language.weapons),
    }
    if not isinstance(step, r.End | r.Renew):
        listed["condition"] = conditions
    for field, keys in listed.items():
        if hasattr(step, field) and getattr(step, field) not in keys:
            yield f"{system.name} has no {field} “{getattr(step, field)}”."
    for rule in step.rules if isinstance(step, r.WithRules) else ():
        yield from _of_rule(system, rule, conditions)
