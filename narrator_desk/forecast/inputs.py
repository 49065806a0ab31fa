"""All that a forecast depends on, cut loose from the campaign."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.campaign import fights
from narrator_desk.campaign.roster import base_name
from narrator_desk.forecast import starting_places
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature, characters
from narrator_desk.model.documents import Document, DocumentIndex, Documents, Id
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.effects import Condition
from narrator_desk.model.encounters import (
    Encounter,
    Member,
    PreparedState,
    Setup,
    Side,
    Stage,
    Standing,
)
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.temperaments import EnemySkill
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.tactics.profiles import profiles_for

SIDES = (Side.PARTY, Side.ENEMY)


class Fighter(Struct, frozen=True):
    """A creature as the forecast finds it."""

    id: Id
    name: str
    side: Side
    health: int
    full: int
    spent: int


class ForecastInputs(Struct, frozen=True):
    """Two that are equal have the same forecast."""

    documents: tuple[Document, ...]
    encounter: Id
    map: Id
    """All who fight are on it."""
    apart: int
    """The tiles between the sides if that map is a plain field, and otherwise 0."""
    fighters: tuple[Fighter, ...]

    def index(self) -> DocumentIndex:
        return DocumentIndex(self.documents)

    def side(self, side: Side) -> list[Fighter]:
        return [each for each in self.fighters if each.side is side]

    def kinds(self, side: Side) -> dict[str, list[Fighter]]:
        """Those who are standing, by the name that copies share."""
        index, found = self.index(), dict[str, list[Fighter]]()
        for each in self.side(side):
            if each.health and (creature := index.find(each.id, Creature)):
                found.setdefault(base_name(creature), []).append(each)
        return found

    def with_skill(self, skill: EnemySkill) -> "ForecastInputs":
        documents = (
            replace(each, enemy_skill=skill) if isinstance(each, Encounter) else each
            for each in self.documents
        )
        return replace(self, documents=tuple(documents))


def inputs_of(documents: Documents, encounter: Id) -> ForecastInputs:
    """A running fight goes on from where it is. One that has been played starts afresh."""
    ready = scratch(documents)
    if ready.get(encounter, Encounter).stage is Stage.ENDED:
        fights.reset(ready, encounter)
    fights.make_current(ready, encounter)
    # Only starting it tells who joins in, and with how much Health.
    started = scratch(ready)
    fights.start(started, encounter)
    fighters, roster = _fighters(started, encounter), started.get(encounter, Encounter).roster
    members = [e for e in roster if e.standing is Standing.FIGHTING and ready.lookup(e.creature)]
    fight = ready.get(encounter, Encounter)
    map = starting_places.lay_out(ready, fight, members)
    plain = map == starting_places.PLAIN_FIELD
    apart = starting_places.tiles_apart(ready, fight, members) if plain else 0
    return ForecastInputs(
        tuple(_needed(ready, fight, map, roster)), encounter, map, apart, fighters
    )


def _needed(
    ready: Draft, fight: Encounter, map: Id, roster: Sequence[Member]
) -> Iterator[Document]:
    """Without what would only start the forecast again when it changed."""
    yield replace(ready.campaign, encounter=fight.id, map=map)
    due = tuple(each for each in fight.reminders if not each.at or each.at.map == map)
    bare = replace(fight, setup=Setup(), opening=PreparedState(), notes="", reminders=due)
    yield replace(bare, map=map, without_tokens=False)
    yield replace(ready.get(map, BattleMap), notes=())
    ids = dict.fromkeys(each.creature for each in roster if ready.lookup(each.creature))
    there = places.occupants_of(ready, map)
    tokens = tuple(each for each in there.tokens if each.creature in ids)
    zones = tuple(each for each in there.zones if each.encounter in (None, fight.id))
    yield replace(there, tokens=tokens, zones=zones, reminders=())
    yield from ready.all(Condition)
    yield from (each for each in characters(ready) if each.id not in ids)
    profiles, lying = profiles_for(ready), {None, *(each.id for each in zones)}
    for creature in (ready.get(id, Creature) for id in ids):
        yield replace(creature, statuses=tuple(e for e in creature.statuses if e.zone in lying))
        yield from profiles.of(ready, creature).statblocks


def _fighters(documents: Documents, encounter: Id) -> tuple[Fighter, ...]:
    system, found = system_of(documents), []
    for member in documents.get(encounter, Encounter).roster:
        id, tactics = member.creature, system.tactics
        takes_part = member.standing is Standing.FIGHTING and member.side in SIDES
        if takes_part and tactics.must_be_beaten(documents, id):
            name, full = documents.get(id, Creature).name, system.creatures.vitals(documents, id)
            health, spent = tactics.health(documents, id), tactics.resource_spent(documents, id)
            found.append(Fighter(id, name, member.side, health, full.maximum, spent))
    standing = {each.side for each in found if each.health}
    if Side.PARTY not in standing:
        raise Refusal("Nobody in the party is present and able to fight.")
    if Side.ENEMY not in standing:
        raise Refusal("There is no enemy standing in this encounter.")
    return tuple(found)
