"""Creatures that a rule calls up. Each is there for as long as it bears the tag Summoned."""

from functools import cache, reduce
from operator import or_

import msgspec
from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.model import places, reminders
from narrator_desk.model.creatures import Creature, Role, with_role
from narrator_desk.model.documents import Documents, Id, ids_from
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Status
from narrator_desk.model.encounters import Encounter, Stage, running_fight
from narrator_desk.model.map.newcomers import join_beside
from narrator_desk.model.numbered_copies import new_names
from narrator_desk.model.rule_language.phrases import Ending
from narrator_desk.model.rule_language.rules import Summon
from narrator_desk.model.wording import short_list
from narrator_desk.resource_paths import resource
from narrator_desk.rules.engine import status_steps
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.registry import SYSTEMS, system_of

SUMMONED = "Summoned"


def summon(scope: Scope, step: Summon) -> None:
    if statblock := find_statblock(scope.draft, step.statblock):
        call_up(scope, statblock, scope.value(step.count), step.lasts)
    else:
        scope.draft.flag(f"{scope.name} summons a creature that is no longer in the campaign.")


def call_up(
    scope: Scope, statblock: Creature, count: int, lasts: str = "", borne: tuple[Status, ...] = ()
) -> None:
    """They take their summoner's side, next to it. Unless it says, they last for the fight."""
    draft, system = scope.draft, system_of(scope.draft)
    fight = places.encounter_of(draft, scope.owner) or running_fight(draft)
    fight = fight if fight and fight.stage is not Stage.ENDED else None
    roster = fight.roster if fight else ()
    room = limits.SUMMONS - len(summoned_by(draft, (scope.owner,)))
    count = min(count, room, limits.CREATURES_IN_ENCOUNTER - len(roster))
    if count < 1:
        return
    fresh = replace(system.creatures.as_new(statblock).copied(), role=Role.EXTRA)
    tag = status_steps.lasting(scope, lasts or Ending.FIGHT.value, scope.owner, SUMMONED)
    fresh = replace(fresh, statuses=(tag, *borne))
    for name in (names := new_names(draft, roster, statblock.name, count)):
        new = replace(fresh.copied(), name=name, summoner=scope.owner, owner=fight and fight.id)
        new = replace(new, id=draft.steady_id(scope.owner, name))
        join_beside(draft, draft.put(new).id, scope.owner)
    draft.narrate(scope.owner, f"summons {short_list(names, 3)}")
    if fight and fight.stage is Stage.RUNNING:
        system.turns.roster_changed(draft, fight.id)


def summoned_by(documents: Documents, summoners: tuple[Id, ...]) -> list[Creature]:
    called = (each for each in documents.all(Creature) if each.summoner in summoners)
    return sorted(called, key=lambda each: each.name)


def dismiss_expired(draft: Draft) -> None:
    for id, each in list(draft.changed.items()):
        if not (isinstance(each, Creature) and each.summoner and draft.lookup(id)):
            continue
        if all(status.name != SUMMONED for status in each.statuses):
            _dismiss(draft, each)


def find_statblock(documents: Documents, id: Id) -> Creature | None:
    """The campaign's own, or else one that comes with the desk."""
    return documents.find(id, Creature) or bestiary(documents.campaign.rules).get(id)


def all_statblocks(documents: Documents) -> list[Creature]:
    """The campaign's own, and those of the desk that it has no version of."""
    shipped = bestiary(documents.campaign.rules).values()
    return [
        *(e for e in shipped if not documents.lookup(e.id)),
        *with_role(documents, Role.STATBLOCK),
    ]


def _dismiss(draft: Draft, creature: Creature) -> None:
    id = creature.id
    draft.narrate(creature, "vanishes")
    draft.put(replace(creature, summoner=None))  # Passing its turn on must not dismiss it again.
    places.take_off(draft, [id])
    reminders.drop(draft, lambda each: id in (each.actor, *each.targets))
    for fight in (each for each in draft.all(Encounter) if each.member(id)):
        draft.put(replace(fight, roster=tuple(m for m in fight.roster if m.creature != id)))
        if fight.stage is Stage.RUNNING:
            system_of(draft).turns.roster_changed(draft, fight.id)
    draft.remove(id)


@cache
@ids_from(0)
def bestiary(rules: str) -> dict[Id, Creature]:
    if not (file := resource("bestiaries", f"{rules}.json")).exists():
        return {}
    decoder = msgspec.json.Decoder(reduce(or_, SYSTEMS[rules].documents))
    found = map(decoder.decode, msgspec.json.decode(file.read_bytes(), type=list[msgspec.Raw]))
    return {each.id: each for each in found if isinstance(each, Creature)}
