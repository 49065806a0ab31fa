"""How many uses a creature has of its class features, magic and maneuvers."""

from narrator_desk.rules.engine.interface import UseLimit
from narrator_desk.rules.simple_attack.abilities import catalogue, sources
from narrator_desk.rules.simple_attack.characters import classes
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic


def extra_attacks(creature: Combatant) -> UseLimit:
    size = classes.total_level(creature.levels, classes.EXTRA_ATTACKS)
    return UseLimit("attacks", "Extra attacks", size)


def blitz(creature: Combatant) -> UseLimit:
    level = classes.total_level(creature.levels, classes.BLITZ)
    return UseLimit("blitz", "Blitzer dice", tier(level))


def improvising(creature: Combatant) -> UseLimit:
    level = classes.total_level(creature.levels, classes.MAGES)
    return UseLimit("improvise", "Improvise", min(level, 1))


def of_known(creature: Combatant, known: Known) -> UseLimit | None:
    """None for what can be used at will, or is itself used up."""
    if isinstance(known, Magic):
        return None if known.dose else UseLimit(known.id, catalogue.title(known), 1)
    maneuver = catalogue.maneuver_of(known)
    if not maneuver.uses:
        return None
    size = max(sources.likely(maneuver.uses, creature, known), 1)
    return UseLimit(known.id, catalogue.title(known), size, maneuver.per)


def of_classes(creature: Combatant) -> list[UseLimit]:
    return [p for p in (extra_attacks(creature), blitz(creature), improvising(creature)) if p.size]


def of_creature(creature: Combatant) -> list[UseLimit]:
    learned = (of_known(creature, each) for each in creature.known)
    return of_classes(creature) + [each for each in learned if each]
