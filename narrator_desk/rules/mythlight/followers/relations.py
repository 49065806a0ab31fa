"""Who rides what, and whose companion is whose. Of the core rules, only `figures` reads it."""

from narrator_desk.model.documents import Documents, Id, by_name
from narrator_desk.rules.mythlight.documents import Character, Combatant, Npc, Vehicle
from narrator_desk.rules.mythlight.enums import VehicleBuild


def carrier(documents: Documents, creature: Combatant) -> Npc | None:
    """Its mount or vehicle. Both must agree, so that neither a copy nor a deletion misleads."""
    found = documents.find(creature.riding, Npc) if creature.riding else None
    return found if found and creature.id in found.riders else None


def riders(documents: Documents, creature: Combatant) -> list[Combatant]:
    if not (isinstance(creature, Npc) and creature.riders):
        return []
    found = (documents.find(id, Combatant) for id in creature.riders)
    return [each for each in found if each and each.riding == creature.id]


def rider(documents: Documents, creature: Combatant) -> Combatant | None:
    """Whoever holds the reins or the wheel."""
    return next(iter(riders(documents, creature)), None)


def is_cabin(creature: Combatant | None) -> bool:
    """Whether it follows the full vehicle rules, rather than those of a mount."""
    return isinstance(creature, Vehicle) and creature.build is not VehicleBuild.MEDIUM


def controller(documents: Documents, creature: Combatant) -> Character | None:
    bond = creature.companion if isinstance(creature, Npc) else None
    return documents.find(bond.controller, Character) if bond else None


def companions(documents: Documents, id: Id) -> list[Npc]:
    everyone = documents.all(Npc)
    return by_name(each for each in everyone if each.companion and each.companion.controller == id)
