"""What a creature has learned, as the engine takes it: rules, with that creature's numbers."""

from collections.abc import Mapping

from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.rules.engine.interface import RuleSource
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import catalogue, circles
from narrator_desk.rules.simple_attack.abilities.power_types import Power, Spell
from narrator_desk.rules.simple_attack.characters import classes
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic
from narrator_desk.rules.simple_attack.enums import Fact


def level_in(creature: Combatant, known: Known) -> int:
    """Powers grow with the class that gives them or, without one, with the total level."""
    if isinstance(known, Magic):
        spell = catalogue.spell_of(known)
        level = classes.casting_level(creature.levels, spell.school, spell.ritual)
    else:
        teacher = classes.TEACHES.get(catalogue.maneuver_of(known).discipline)
        level = creature.levels.get(teacher, 0) if teacher and not known.off_class else 0
    return level or figures.level(creature)


def numbers(creature: Combatant, known: Known) -> dict[str, int]:
    """A maneuver's circle is its user's tier."""
    level = level_in(creature, known)
    return circles.numbers(level, known.circle if isinstance(known, Magic) else tier(level))


def likely(amount: Amount, creature: Combatant, known: Known) -> int:
    if isinstance(amount, int):
        return amount
    found = numbers(creature, known)
    return formulas.likely(amount, lambda name: found.get(name, 0))


def of_known(creature: Combatant, known: Known) -> RuleSource:
    name, element = catalogue.title(known), catalogue.element_of(known)
    return of_power(known.id, name, catalogue.power_of(known), numbers(creature, known), element)


def of_power(
    key: str, name: str, power: Power, numbers: Mapping[str, int], element: str = ""
) -> RuleSource:
    facts = {Fact.SPELL: isinstance(power, Spell), Fact.MENTAL: power.mental}
    rules, true = circles.rules_at(power.rules, numbers["circle"]), filter(facts.get, facts)
    return RuleSource(key, name, rules, numbers=numbers, type=element, facts=frozenset(true))
