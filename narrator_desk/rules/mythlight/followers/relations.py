"""Who rides what, and whose companion is whose. Of the core rules, only `figures` reads it."""

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id, by_name
from narrator_desk.model.encounters import Member, Side
from narrator_desk.rules.mythlight.documents import Character, Combatant, Fight, Npc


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


def controller(documents: Documents, creature: Combatant) -> Character | None:
    bond = creature.companion if isinstance(creature, Npc) else None
    return documents.find(bond.controller, Character) if bond else None


def companions(documents: Documents, id: Id) -> list[Npc]:
    everyone = documents.all(Npc)
    return by_name(each for each in everyone if each.companion and each.companion.controller == id)


def with_follower(fight: Fight, id: Id, leader: Id) -> Fight:
    """On its leader's side, and no more in view than its leader is."""
    lead = fight.member(leader) or Member(leader, Side.PARTY)
    others = (member for member in fight.roster if member.creature != id)
    return replace(fight, roster=(*others, Member(id, lead.side, lead.hidden)))
