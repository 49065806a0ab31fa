"""Powers and creatures in words, with their figures worked out."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from narrator_desk.model.documents import Documents
from narrator_desk.model.effects import Status
from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.formulas import Numbers
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.engine.interface import RuleSource
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import catalogue, circles, limits, sources
from narrator_desk.rules.simple_attack.abilities.catalogue import title
from narrator_desk.rules.simple_attack.abilities.power_types import Power
from narrator_desk.rules.simple_attack.characters import classes, level_and_learn
from narrator_desk.rules.simple_attack.conditions import CONDITIONS, changes
from narrator_desk.rules.simple_attack.constants import AREAS, MAX_LEVEL, RANGES, odd, tier
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Training, Weapon
from narrator_desk.rules.simple_attack.enums import Aim, Aptitude, Element, Stat
from narrator_desk.rules.system import AbilityText

_BRACKETS = re.compile(r"\[([^\]]+)\]")


def with_pips(creature: Combatant, known: Known) -> str:
    limit = limits.of_known(creature, known)
    return title(known) + (f" {limit.pips(creature)}" if limit else "")


def about(documents: Documents, creature: Combatant, known: Known) -> AbilityText:
    """Its description gives its rules in this creature's numbers."""
    power, source = catalogue.power_of(known), sources.of_known(creature, known)
    reach = "; ".join(_reach(power, lambda name: source.numbers.get(name, 0)))
    said = (
        _with_numbers(power.text, source.numbers),
        f"{reach[:1].upper()}{reach[1:]}." if reach else "",
        describe(
            documents,
            [_as_told(documents, power, source, rule) for rule in source.rules],
            creature.id,
            source,
        ),
    )
    hp = catalogue.maneuver_of(known).hp if isinstance(known, Training) else 0
    cost, does = f"{hp} hp" if hp else "", " ".join(filter(None, said))
    return AbilityText(does, _takes(creature, known), cost, _uses_left(creature, known))


def power_text(documents: Documents, creature: Combatant, known: Known) -> str:
    return str(about(documents, creature, known))


def _as_told(documents: Documents, power: Power, source: RuleSource, rule: r.Rule) -> r.Rule:
    """The same rule, with what it leaves to its element, its aim and its conditions spelled out."""

    def told(step: r.Step) -> r.Step:
        if isinstance(step, r.DealDamage):
            return replace(step, type=step.type or source.type)
        if isinstance(step, r.Attack):
            own = () if step.weapon else step.damage
            hit = tuple(map(told, (*own, *step.hit)))
            return replace(step, damage=step.damage[len(own) :], hit=hit)
        if not isinstance(step, r.Give):
            return step
        given = CONDITIONS.find(documents, Status("", step.condition))
        if not (given and given.separate and given.stacking and given.rules) or changes(
            given, Stat.ESCAPABLE
        ):
            return step
        does = tuple(told(_sized(each, step.stacks)) for each in given.rules[0].do)
        return r.Grant(
            (r.Rule(on=given.rules[0].on, do=does),), lasts=step.lasts, to=step.to, when=step.when
        )

    mine = rule.on is Moment.USED and power.aim is Aim.SELF and not power.is_attack
    return replace(rule, to=rule.to or ("self" if mine else ""), do=tuple(map(told, rule.do)))


def _sized(step: r.Step, stacks: formulas.Amount) -> r.Step:
    if not isinstance(step, r.Modify | r.DealDamage | r.Heal):
        return step
    return replace(step, amount=str(step.amount).replace("stacks", f"({stacks})"))


def hours(creature: Combatant, training: Training) -> str:
    numbers = sources.numbers(creature, training)
    count = formulas.shown(catalogue.maneuver_of(training).hours, lambda name: numbers.get(name, 0))
    return "1 hour" if count == "1" else f"{count} hours"


def _with_numbers(text: str, numbers: Mapping[str, int]) -> str:
    """The rulebook writes `[tier]` or `[circle-1]` for a number, and so may the narrator."""

    def number(brackets: re.Match[str]) -> str:
        try:
            formula = brackets[1].replace("lvl", "level")
            known = formulas.names(formula) and formulas.names(formula) <= numbers.keys()
        except Refusal:
            known = False
        return formulas.shown(formula, numbers.__getitem__) if known else brackets[0]

    return _BRACKETS.sub(number, text)


def _reach(power: Power, numbers: Numbers) -> list[str]:
    columns = (RANGES, power.range, "range"), (AREAS, power.area, "area")
    reach = [
        f"{circles.row(table, formulas.likely(at, numbers))} {what}"
        for table, at, what in columns
        if at
    ]
    parts = [
        (" or " if power.aim is Aim.EITHER else ", ").join(reach),
        "touch" if power.touch else "",
    ]
    if power.targets and power.aim is Aim.SEVERAL:
        most = formulas.shown(power.targets, numbers)
        parts.append("up to 1 target" if most == "1" else f"up to {most} targets")
    return [part for part in parts if part]


def _takes(creature: Combatant, known: Known) -> str:
    power, rounds = catalogue.power_of(known), catalogue.rounds_of(known)
    reacts = any(rule.may for rule in power.rules)
    if power.aim is Aim.PASSIVE:
        return "Reaction" if reacts else "Passive"
    if isinstance(known, Training) and catalogue.maneuver_of(known).hours:
        return hours(creature, known)
    return (f"{rounds} rounds" if rounds > 1 else "Action") + (" or Reaction" if reacts else "")


def _uses_left(creature: Combatant, known: Known) -> str:
    if not (limit := limits.of_known(creature, known)):
        return ""
    waiver = catalogue.maneuver_of(known).waiver if isinstance(known, Training) else ""
    left = f"{limit.size} per {limit.per}, {limit.left(creature)} left"
    return f"{left}; free {waiver.lower()}" if waiver else left


def weapon(creature: Combatant, held: Weapon) -> str:
    element = f"{Element.label_of(held.element)} " if held.element else ""
    parts = [f"{figures.base_damage(creature, held).amount} {element}damage"]
    parts += [f"+{held.dice}d6"] if held.dice else []
    parts += [f"−{held.penalty} for 1 round"] if held.penalty else []
    return ", ".join(parts + (["ranged"] if held.ranged else []))


def statblock(documents: Documents, creature: Combatant) -> list[tuple[str, str]]:
    """Everything that a creature can do, under headings."""
    notable = (s for s in creature.skills if s.aptitude in (Aptitude.TALENT, Aptitude.FLAW))
    nature = [f"+{creature.miss_chance} miss chance"] if creature.miss_chance else []
    nature += [f"healed by {Element.label_of(element)}" for element in creature.healed_by]
    lines = {
        "Attacks": [
            f"{w.name} ({weapon(creature, w)})" for w in figures.weapons(documents, creature)
        ],
        "Abilities": [] if figures.is_minion(creature) else classes.abilities(creature.levels),
        "Nature": nature + (["harmed by Heal magic"] if creature.undead else []),
        "Defenses": [d.name + (" (Strong)" if d.strong else "") for d in creature.defenses],
        "Magic": [title(each) for each in creature.magic],
        "Maneuvers": [title(each) for each in creature.maneuvers],
        "Skills": [f"{skill.name} ({skill.aptitude})" for skill in notable],
    }
    return [(heading, ", ".join(items)) for heading, items in lines.items() if items]


def rank(creature: Combatant) -> str:
    level = figures.level(creature)
    over = f" The rules stop at level {MAX_LEVEL}." if level > MAX_LEVEL else ""
    return f"[lvl] {level} · [odd] {odd(level)} · [tier] {tier(level)}{over}"


def defenses_due(creature: Combatant) -> str:
    weak = sum(not each.strong for each in creature.defenses)
    due = pluralised(figures.weak_defenses_due(creature), "Weak Defense")
    return "" if figures.is_minion(creature) else f"{weak} of {due} learned."


def favored_due(creature: Combatant) -> str:
    due = level_and_learn.lacks_favored_weapon(creature)
    return "Tick Favored on the weapon that deals a Soldier’s damage." if due else ""


def magic_kept(creature: Combatant) -> str:
    kept = f"Each costs 1 hp, and {level_and_learn.magic_kept(creature)} outlast a long gap."
    return kept if creature.magic else ""


def maneuvers_due(creature: Combatant) -> str:
    owed = {each: level_and_learn.maneuvers_owed(creature, each) for each in classes.TEACHES}
    return " ".join(
        f"{pluralised(abs(n), each.label)} {'to choose' if n > 0 else 'more than its class gives'}."
        for each, n in owed.items()
        if n and creature.levels
    )
