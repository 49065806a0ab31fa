"""All that a forecast depends on, cut loose from the campaign."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.campaign import fights
from narrator_desk.model.creatures import Creature, characters
from narrator_desk.model.documents import Document, DocumentIndex, Documents, Id
from narrator_desk.model.draft import scratch
from narrator_desk.model.effects import Condition
from narrator_desk.model.encounters import (
    Encounter,
    PreparedState,
    Setup,
    Side,
    Stage,
    Standing,
)
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.simulation_state import Focus

SIDES = (Side.PARTY, Side.ENEMY)
USUAL_FOCUS = {Side.PARTY: Focus.FIRE, Side.ENEMY: Focus.SPREAD}


class Fighter(Struct, frozen=True):
    """A creature as the forecast finds it."""

    id: Id
    name: str
    side: Side
    health: int
    full: int
    spent: int


class ForecastInputs(Struct, frozen=True):
    """Two that are equal have the same forecast, so nothing in it changes when a token moves."""

    documents: tuple[Document, ...]
    encounter: Id
    fighters: tuple[Fighter, ...]
    focus: Mapping[Side, Focus]

    def index(self) -> DocumentIndex:
        return DocumentIndex(self.documents)

    def side(self, side: Side) -> list[Fighter]:
        return [each for each in self.fighters if each.side is side]


def inputs_of(
    documents: Documents, encounter: Id, focus: Mapping[Side, Focus] = USUAL_FOCUS
) -> ForecastInputs:
    """A running fight goes on from where it is. One that has been played starts afresh."""
    ready = scratch(documents)
    if ready.get(encounter, Encounter).stage is Stage.ENDED:
        fights.reset(ready, encounter)
    ready.put(replace(ready.campaign, encounter=encounter, map=None))
    fight = ready.put(_off_the_map(ready.get(encounter, Encounter)))
    # Only starting it tells who joins in, and with how much Health.
    started = scratch(ready)
    fights.start(started, encounter)
    roster = started.get(encounter, Encounter).roster
    ids = dict.fromkeys((*(c.id for c in characters(ready)), *(m.creature for m in roster)))
    creatures = (_in_no_zone(ready.get(id, Creature)) for id in ids)
    kept = (ready.campaign, fight, *creatures, *ready.all(Condition))
    return ForecastInputs(kept, encounter, _fighters(started, encounter), dict(focus))


def unused_abilities(inputs: ForecastInputs) -> dict[str, list[str]]:
    """Each ability that the tactics cannot use, and who has it."""
    index, found = inputs.index(), dict[str, list[str]]()
    for fighter in inputs.fighters:
        for ability in system_of(index).tactics.unused_abilities(index, fighter.id):
            found.setdefault(ability, []).append(fighter.name)
    return found


def _off_the_map(fight: Encounter) -> Encounter:
    due = tuple(each for each in fight.reminders if not each.at)
    return replace(fight, map=None, setup=Setup(), opening=PreparedState(), reminders=due, notes="")


def _in_no_zone(creature: Creature) -> Creature:
    return replace(creature, statuses=tuple(each for each in creature.statuses if not each.zone))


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
