"""Who is in an encounter: joining, leaving, hiding and changing sides."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import (
    Encounter,
    Member,
    Side,
    Stage,
    Standing,
    require_encounter,
    running_fight,
)
from narrator_desk.model.numbered_copies import name_and_number, new_names
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

_STANDINGS = {
    Standing.FIGHTING: "rejoins the fight",
    Standing.FLED: "flees",
    Standing.SURRENDERED: "surrenders",
    Standing.CAPTURED: "is captured",
}


def check_size(creatures: int) -> None:
    if creatures > limits.CREATURES_IN_ENCOUNTER:
        raise Refusal(f"An encounter holds at most {limits.CREATURES_IN_ENCOUNTER} creatures.")


def add_to_roster(
    draft: Draft, encounter: Id, creature: Creature, count: int = 1, side: Side = Side.ENEMY
) -> list[Id]:
    """Add numbered copies of a statblock or an extra, or a character or individual in person."""
    roster = draft.get(encounter, Encounter).roster
    check_size(len(roster) + count)
    if creature.role in (Role.CHARACTER, Role.INDIVIDUAL):
        if any(member.creature == creature.id for member in roster):
            raise Refusal(f"{creature.name} is already in this encounter.")
        ids = [creature.id]
    else:
        fresh = replace(system_of(draft).creatures.as_new(creature).copied(), role=Role.EXTRA)
        names = new_names(draft, roster, base_name(creature), count)
        ids = [draft.put(replace(fresh.copied(), name=n, owner=encounter)).id for n in names]
    _announce(draft, encounter, ids, "joins the fight")
    index = _insertion_index(draft, roster, creature.id)
    # The copy of a hidden creature would give its original away.
    hidden = any(member.hidden for member in roster if member.creature == creature.id)
    joined = (Member(id, side, hidden) for id in ids)
    set_roster(draft, encounter, (*roster[:index], *joined, *roster[index:]))
    return ids


def remove_from_roster(draft: Draft, encounter: Id, creatures: Collection[Id]) -> None:
    """Take creatures off the roster and the map. Extras go for good, unless a reset needs them."""
    fight = draft.get(encounter, Encounter)
    _announce(draft, encounter, filter(fight.member, creatures), "leaves the fight")
    gone, standing = set(creatures), places.all_tokens(draft)
    own = (id for id in gone if id in standing and standing[id].encounter == encounter)
    places.take_off(draft, set(own))
    spots = tuple(spot for spot in fight.setup.tokens if spot.creature not in gone)
    reminders = tuple(each for each in fight.reminders if not {each.actor, *each.targets} & gone)
    draft.put(replace(fight, setup=replace(fight.setup, tokens=spots), reminders=reminders))
    set_roster(draft, encounter, (each for each in fight.roster if each.creature not in creatures))
    groups = fight, *filter(None, (draft.find(id, Encounter) for id in fight.reinforcements))
    needed = {member.creature for group in groups for member in group.opening.roster}
    for id in creatures:
        creature = draft.get(id, Creature)
        if (creature.owner == encounter or creature.summoner) and id not in needed:
            draft.remove(id)


def by_encounter(documents: Documents, creatures: Iterable[Id]) -> dict[Id, list[Id]]:
    """Creatures from anywhere on the map, under the encounter that each is in."""
    groups: dict[Id, list[Id]] = {}
    for id in creatures:
        own = places.encounter_of(documents, id) or require_encounter(documents)
        groups.setdefault(own.id, []).append(id)
    return groups


def set_hidden(draft: Draft, encounter: Id, creatures: Collection[Id], hidden: bool) -> None:
    what = "is hidden" if hidden else "is revealed"
    _change_members(draft, encounter, creatures, what, hidden=hidden)


def set_side(draft: Draft, encounter: Id, creatures: Collection[Id], side: Side) -> None:
    _change_members(draft, encounter, creatures, f"changes sides, to {side}", side=side)


def set_standing(
    draft: Draft, encounter: Id, creatures: Collection[Id], standing: Standing
) -> None:
    _change_members(draft, encounter, creatures, _STANDINGS[standing], standing=standing)


def keep_as_individual(draft: Draft, id: Id) -> None:
    """Let an extra outlive its encounter, wounds and all, under a name of its own."""
    kept = system_of(draft).creatures.as_individual(draft, id)
    name = draft.ask.words("name", "Name", kept.name).strip() or kept.name
    draft.put(replace(kept, name=name, role=Role.INDIVIDUAL, owner=None, summoner=None))
    draft.narrate(kept, f"is kept in the bestiary as {name}")


def base_name(creature: Creature) -> str:
    """An extra's name without the number that tells it from its like."""
    return name_and_number(creature.name)[0] if creature.role is Role.EXTRA else creature.name


def set_roster(draft: Draft, encounter: Id, roster: Iterable[Member]) -> None:
    fight = draft.put(replace(draft.get(encounter, Encounter), roster=tuple(roster)))
    if fight.stage is Stage.RUNNING:
        system_of(draft).turns.roster_changed(draft, encounter)


def _change_members(
    draft: Draft, encounter: Id, creatures: Collection[Id], what: str, **fields: object
) -> None:
    before = draft.get(encounter, Encounter).roster
    after = [replace(each, **fields) if each.creature in creatures else each for each in before]
    changed = (new.creature for old, new in zip(before, after, strict=True) if new != old)
    _announce(draft, encounter, changed, what)
    set_roster(draft, encounter, after)


def _announce(draft: Draft, encounter: Id, creatures: Iterable[Id], what: str) -> None:
    if (fight := running_fight(draft)) and fight.id == encounter:
        for id in creatures:
            draft.narrate(id, what)


def _insertion_index(draft: Draft, roster: tuple[Member, ...], id: Id) -> int:
    """A character has its place in the party's order. Anyone else goes last."""
    party = draft.campaign.party_order
    later = party[party.index(id) :] if id in party else ()
    return next((n for n, member in enumerate(roster) if member.creature in later), len(roster))
