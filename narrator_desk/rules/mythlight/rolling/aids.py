"""Which traits aid an attack, for the rules that ask."""

from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.figures import Term
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Change
from narrator_desk.rules.engine import modifiers, triggers, when
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.engine.rule_index import aided_by, index_of
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Stat


def _aiding(documents: Documents, attacker: Combatant, attack: Happening, *more: Stat) -> set[str]:
    """The names of all that the attack is made with, or that changes one of its figures."""
    stats = Stat.ACCURACY, Stat.DAMAGE, Stat.ATTACK_ADVANTAGE, *more
    terms = (term for stat in stats for term in modifiers.terms(documents, attacker, stat, attack))
    return {term.label for term in terms if term.amount} | {each.name for each in attack.using}


def facts(documents: Documents, attacker: Combatant, attack: Happening, beyond: bool) -> set[str]:
    """Range aids only an attack that goes `beyond` its own."""
    names = _aiding(documents, attacker, attack, *([Stat.RANGE] if beyond else ()))
    sources = (each for each in index_of(documents, attacker).sources if each.name in names)
    return {aided_by(fact) for each in sources for fact in each.facts}


def _changing(draft: Draft, attacker: Combatant, attack: Happening) -> set[str]:
    """The names of what changes its roll or its damage by itself, on the way."""
    names = set()
    for due in triggers.due(draft, attack, Moment.ATTACKS, Moment.WOULD_DEAL_DAMAGE):
        rule, source = due.trigger.rule, due.trigger.source
        changes = not rule.may and any(isinstance(step, Change) for step in rule.do)
        scope = Scope(draft, attacker.id, source, rule.on, attack, (attack.target or "",))
        if changes and due.owner == attacker.id and when.holds(scope, rule.when):
            names.add(source.name)
    return names


def trait_costs(draft: Draft, attacker: Combatant, attack: Happening) -> list[Term]:
    names = _aiding(draft, attacker, attack) | _changing(draft, attacker, attack)
    aiding = (each for each in attacker.traits if each.name in names)
    return [Term(f"cost {each.name}", f"{each.name}’s cost", each.cost) for each in aiding]
