"""Which creatures the players know to be there, and what they call them."""

from collections import Counter
from collections.abc import Mapping

from narrator_desk.campaign.players import unseen_or_playing_dead
from narrator_desk.campaign.players.aliases import alias_of, known_name
from narrator_desk.campaign.players.creature_faces import public_face
from narrator_desk.campaign.players.public_types import PublicCreature
from narrator_desk.campaign.players.unseen_or_playing_dead import PARTY, ViewerIds
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.effects import Status
from narrator_desk.model.encounters import (
    Standing,
    current_encounter,
    running_fight,
)
from narrator_desk.rules.registry import system_of

PublicCreatures = Mapping[Id, PublicCreature]
AWAITING_TOKENS = (
    "Players see no enemies until they are on the map and in sight. "
    "To list them all, choose Players › Play without tokens."
)


def public_creatures(documents: Documents, eyes: ViewerIds = PARTY) -> PublicCreatures:
    creatures = shown(documents, eyes)
    names = _numbered({id: known_name(documents, each) for id, each in creatures.items()})
    return {
        id: PublicCreature(
            names[id],
            unseen_or_playing_dead.is_character(each),
            public_face(documents, each),
            None if alias_of(documents, each) else each.portrait,
            unseen_or_playing_dead.looks_down(documents, id),
        )
        for id, each in creatures.items()
    }


def shown(documents: Documents, eyes: ViewerIds = PARTY) -> dict[Id, Creature]:
    """The party, and the NPCs that it can see. Those of the current encounter come first."""
    fight = current_encounter(documents)
    found = {each.id: each for each in party(documents)}
    seen = dict.fromkeys(in_sight(documents, eyes))
    for member in fight.roster if fight else ():
        creature = documents.get(member.creature, Creature)
        if member.hidden or unseen_or_playing_dead.is_concealed(documents, creature):
            found.pop(creature.id, None)
        elif creature.id in seen and member.standing is not Standing.FLED:
            found[creature.id] = creature
        seen.pop(creature.id, None)
    return found | {id: documents.get(id, Creature) for id in seen}


def evident_statuses(documents: Documents, creature: Creature) -> list[Status]:
    """Tags and the narrator's own conditions can say anything, so only the game's are shown."""
    built_in = system_of(documents).conditions.built_in
    trusted = unseen_or_playing_dead.is_character(creature)
    rules = (built_in.get(each.condition or "") for each in creature.statuses)
    evident = {rule.id: rule for rule in rules if rule and (trusted or not rule.helpful)}
    return [Status(rule.name, rule.id) for rule in evident.values()]


def _numbered(stems: Mapping[Id, str]) -> dict[Id, str]:
    """Those with one name are counted from 1, so that no gap tells of another."""
    totals, counted = Counter(stems.values()), Counter[str]()
    named = {}
    for id, stem in stems.items():
        counted[stem] += 1
        named[id] = f"{stem} {counted[stem]}" if totals[stem] > 1 else stem
    return named


def awaits_tokens(documents: Documents) -> bool:
    """Whether players see no enemies only because the fight has a map with nobody on it."""
    fight = running_fight(documents)
    if not fight or fight.is_off_the_map:
        return False
    return all(token.encounter != fight.id for token in places.all_tokens(documents).values())


def in_sight(documents: Documents, eyes: ViewerIds = PARTY) -> list[Id]:
    """A creature with no token is there only in a fight that is played without any."""
    if (fight := running_fight(documents)) and fight.is_off_the_map:
        return [member.creature for member in fight.roster]
    if not places.maps_in_play(documents):
        return []
    from narrator_desk.campaign.players import party_sight  # Keeps numpy out of loading.

    sights = party_sight.party_sights(documents, eyes)
    return [placed.id for each in sights for placed in each.visible_creatures()]
