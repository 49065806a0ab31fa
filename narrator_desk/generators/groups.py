"""A group of foes to suit a theme and the party, out of the bestiary."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random

import msgspec

from narrator_desk.campaign import fights, roster
from narrator_desk.exchange.bundled_content import bestiary
from narrator_desk.model.creatures import Creature, Role, party, with_role
from narrator_desk.model.documents import Documents, Id, Value, by_name
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.encounters import Encounter
from narrator_desk.resource_paths import resource
from narrator_desk.rules.registry import system_of

_USUAL_PARTY = (8,) * 4
_SHARE_OF_HEALTH = {False: 0.45, True: 0.9}
"""Of the party's, for a group without a leader and with one."""


class Theme(Value, frozen=True):
    label: str
    leaders: tuple[str, ...]
    followers: tuple[str, ...]
    """Words of a statblock's name. One that is tagged with the theme's key can be either."""
    belongings: tuple[str, ...]
    """The props that they bring to a room."""


@cache
def themes() -> Mapping[str, Theme]:
    data = resource("generators", "themes.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, Theme])


def party_health(documents: Documents) -> Sequence[int]:
    """Each one's maximum, or those of a usual party if there is none yet."""
    vitals = system_of(documents).creatures.vitals
    return [vitals(documents, each.id).maximum for each in party(documents)] or _USUAL_PARTY


def add_group(draft: Draft, name: str, theme: str, random: Random, *, led: bool, widest: int) -> Id:
    """A new encounter, on no map, with any leader first. None is over `widest` tiles a side."""
    system, healths = system_of(draft), party_health(draft)
    budget, words = sum(healths) * _SHARE_OF_HEALTH[led], themes()[theme]
    known = {e.name: e for e in (*bestiary(system), *with_role(draft, Role.STATBLOCK))}
    usable = by_name(e for e in known.values() if max(e.footprint) <= widest)
    trial, group = scratch(draft), fights.create(draft, name)

    def health(statblock: Creature) -> int:
        return max(system.creatures.vitals(trial, trial.put(statblock).id).maximum, 1)

    def pick(names: Sequence[str], most: float, choices: int) -> Creature:
        """One of the strongest that can be afforded, or else the weakest."""
        named = re.compile(rf"\b({'|'.join(names)})\b", re.IGNORECASE)
        themed = [each for each in usable if named.search(each.name) or theme in each.filing.tags]
        ranked = sorted(themed or usable or [system.creatures.new_npc("Guard")], key=health)
        return random.choice([e for e in ranked if health(e) <= most][-choices:] or ranked[:1])

    if led:
        leader = pick(words.leaders, budget * 0.8, 2)
        roster.add_to_roster(draft, group, leader)
        budget -= health(leader)
        usable = [each for each in usable if each is not leader]
    follower = pick(words.followers, budget / 1.5, 4)
    count = min(round(budget / health(follower)), len(healths) // 2 if led else len(healths) + 1)
    if (count := max(count, not led)) > 0:
        roster.add_to_roster(draft, group, follower, count)
    draft.put(system.with_difficulty(draft.get(group, Encounter), "moderate" if led else "easy"))
    return group
