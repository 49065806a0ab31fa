"""Whose sight counts for the players, and whom they cannot see even in plain view."""

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.rules.registry import system_of

ViewerIds = frozenset[Id]
"""The characters whose sight counts. None at all stands for the whole party."""


def is_character(creature: Creature) -> bool:
    """An NPC is never trusted like one, whichever side it is on."""
    return creature.role is Role.CHARACTER


def is_concealed(documents: Documents, creature: Creature) -> bool:
    """An NPC that is invisible or shut in is as good as hidden. A character needs its token."""
    rules = (system_of(documents).conditions.find(documents, each) for each in creature.statuses)
    unseen = creature.is_enclosed(documents) or any(rule and rule.conceals for rule in rules)
    return unseen and not is_character(creature)
