"""A group that waits on the map joins the running fight, and goes back when either is reset."""

from collections.abc import Iterable
from math import dist, inf

from msgspec.structs import replace

from narrator_desk.campaign import roster
from narrator_desk.campaign.map import encounter_setup
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Member, Setup, Stage, running_fight
from narrator_desk.model.events import Noted
from narrator_desk.model.numbered_copies import new_names
from narrator_desk.model.wording import counted, joined
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of


def join(draft: Draft, id: Id) -> None:
    """They fight from where they stand. Their own encounter then counts as played."""
    fight, group = running_fight(draft), draft.get(id, Encounter)
    if not fight:
        raise Refusal("No fight is running.")
    if group.stage is not Stage.PREPARED:
        raise Refusal(f"{group.name} has already begun.")
    encounter_setup.unpack(draft, id)
    group = system_of(draft).turns.with_ties_noted(draft, draft.get(id, Encounter))
    opening = encounter_setup.as_prepared(draft, group)
    party = draft.campaign.party_order
    coming = [m for m in group.roster if m.creature not in party and not fight.member(m.creature)]
    if not coming:
        raise Refusal(f"{group.name} has nobody to send.")
    roster.check_size(len(fight.roster) + len(coming))
    _adopt(draft, fight, coming)
    fight = replace(fight, reinforcements=(*fight.reinforcements, id))
    draft.put(replace(fight, roster=(*fight.roster, *coming)))
    tokens = places.all_tokens(draft)
    places.put_tokens(draft, (tokens[m.creature] for m in coming if m.creature in tokens))
    for zone in opening.zones:
        places.put_zone(draft, replace(zone, encounter=fight.id))
    names = joined([draft.get(member.creature, Creature).name for member in coming])
    draft.tell(Noted(f"Reinforcements from {group.name}: {names}."))
    roster.set_roster(draft, fight.id, draft.get(fight.id, Encounter).roster)
    opening = replace(opening, tokens=(*opening.tokens, *group.setup.tokens))
    draft.put(replace(group, stage=Stage.ENDED, roster=(), setup=Setup(), opening=opening))


def recall(draft: Draft, group: Encounter) -> None:
    """Take a group out of the fight that it joined, if any, for it to be reset."""
    for fight in (each for each in draft.all(Encounter) if group.id in each.reinforcements):
        ids = {m.creature for m in group.opening.roster if not fight.opening.has(m.creature)}
        for extra in filter(None, (draft.find(id, Creature) for id in ids)):
            if extra.owner == fight.id:
                draft.put(replace(extra, owner=group.id))
        others = tuple(id for id in fight.reinforcements if id != group.id)
        draft.put(replace(fight, reinforcements=others))
        roster.remove_from_roster(draft, fight.id, list(filter(fight.member, ids)))
        places.remove_zones(draft, {zone.id for zone in group.opening.zones})


def nearest_first(documents: Documents) -> list[Encounter]:
    """The groups that wait on the maps in play, by how far they are from the party."""
    tokens = places.all_tokens(documents)
    party = [tokens[id] for id in documents.campaign.party_order if id in tokens]

    def distance(group: Encounter) -> float:
        own = (tokens[m.creature] for m in group.roster if m.creature in tokens)
        apart = (dist((a.x, a.y), (b.x, b.y)) for a in own for b in party if a.map == b.map)
        return min(apart, default=inf)

    return sorted(places.waiting_nearby(documents), key=distance)


def head_count(documents: Documents, members: Iterable[Member]) -> str:
    """Such as `3 × Goblin and Grask`."""
    alike: dict[str, list[str]] = {}
    for npc in (documents.get(member.creature, Creature) for member in members):
        alike.setdefault(roster.base_name(npc), []).append(npc.name)
    return joined([counted(len(e), kind) if e[1:] else e[0] for kind, e in alike.items()])


def _adopt(draft: Draft, fight: Encounter, coming: list[Member]) -> None:
    """Extras become the fight's own, and are numbered on from their like in it."""
    present = list(fight.roster)
    stems = {roster.base_name(draft.get(member.creature, Creature)) for member in present}
    for member in coming:
        npc = draft.get(member.creature, Creature)
        if npc.role is Role.EXTRA:
            stem = roster.base_name(npc)
            name = new_names(draft, present, stem, 1)[0] if stem in stems else npc.name
            draft.put(replace(npc, name=name, owner=fight.id))
        present.append(member)
