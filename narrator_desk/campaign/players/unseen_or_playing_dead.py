"""Whose sight counts for the players, whom they cannot see in plain view, and who plays dead."""

from collections.abc import Iterator

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.effects import Condition
from narrator_desk.rules.registry import system_of

ViewerIds = frozenset[Id]
"""The characters whose sight counts."""
PARTY: ViewerIds = frozenset()
"""None at all stands for the whole party."""


def is_character(creature: Creature) -> bool:
    """An NPC is never trusted like one, whichever side it is on."""
    return creature.role is Role.CHARACTER


def is_concealed(documents: Documents, creature: Creature) -> bool:
    """An NPC that is invisible or shut in is as good as hidden. A character needs its token."""
    conceals = any(each.conceals for each in _conditions(documents, creature))
    unseen = conceals or creature.is_enclosed(documents)
    return unseen and not is_character(creature)


def is_playing_dead(documents: Documents, creature: Creature) -> bool:
    """An NPC that plays dead is shown exactly as one that has fallen."""
    return not is_character(creature) and any(c.feigns for c in _conditions(documents, creature))


def looks_down(documents: Documents, id: Id) -> bool:
    down = system_of(documents).creatures.vitals(documents, id).down
    return down or is_playing_dead(documents, documents.get(id, Creature))


def _conditions(documents: Documents, creature: Creature) -> Iterator[Condition]:
    rules = (system_of(documents).conditions.find(documents, each) for each in creature.statuses)
    return filter(None, rules)
