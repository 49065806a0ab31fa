"""An NPC that plays dead is shown exactly as one that has fallen."""

from collections.abc import Collection

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.turn_marker import TurnMarker
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Phase


def is_playing_dead(documents: Documents, creature: Creature) -> bool:
    rules = (system_of(documents).conditions.find(documents, each) for each in creature.statuses)
    return creature.role is not Role.CHARACTER and any(rule and rule.feigns for rule in rules)


def listed_as_down(
    documents: Documents, fight: Encounter, marker: TurnMarker, feigning: Collection[Id]
) -> TurnMarker:
    """With their rows at the foot of the order, where those who are out of the fight go."""
    rows = system_of(documents).turns.lineup(documents, fight.id)
    out = {row.creature for row in rows if row.phase is Phase.OUT} & set(marker.order)
    last = [each.creature for each in fight.roster if each.creature in {*out, *feigning}]
    return replace(marker, order=(*(id for id in marker.order if id not in last), *last))
