"""Who is left to fight."""

from math import dist, inf

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import Encounter, Member, Side, Standing, running_fight
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.registry import system_of


def nearest_first(documents: Documents, actor: Id) -> list[Id]:
    """Those whom a creature might attack. The hidden come last, as it does not know of them."""
    fight = running_fight(documents)
    if not fight or not (own := fight.member(actor)):
        return []
    field = Battlefield.under(documents, actor)
    centres = {id: piece.box.centre for id, piece in field.creatures.items()} if field else {}

    def sort_key(foe: Member) -> tuple[bool, float]:
        there = centres.get(foe.creature)
        return foe.hidden, dist(centres[actor], there) if there else inf

    foes = (m for m in fight.roster if own.side.opposes(m.side) and _can_fight(documents, m))
    return [foe.creature for foe in sorted(foes, key=sort_key)]


def all_defeated(documents: Documents, fight: Encounter) -> bool:
    """Whether there were enemies, and each is down or has left the fight."""
    enemies = [member for member in fight.roster if member.side is Side.ENEMY]
    return bool(enemies) and not any(_can_fight(documents, member) for member in enemies)


def _can_fight(documents: Documents, member: Member) -> bool:
    vitals = system_of(documents).creatures.vitals
    return member.standing is Standing.FIGHTING and not vitals(documents, member.creature).down
