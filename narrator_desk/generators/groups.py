"""A group of foes to suit a theme and the party, out of the bestiary."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product
from math import exp, log
from random import Random

import msgspec
from msgspec.structs import replace

from narrator_desk.campaign import belongings, fights, roster
from narrator_desk.forecast.difficulty_tuning import WIN_CHANCES, Preset
from narrator_desk.generators.balance import DIFFICULTY, Balance, health_factor
from narrator_desk.generators.interface import FitTarget, Recipe
from narrator_desk.model.belongings import Coins
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id, Value, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.npc_ranks import Rank
from narrator_desk.resource_paths import resource
from narrator_desk.rules.engine.summons import all_statblocks, bestiary
from narrator_desk.rules.registry import system_of

_POOLS = {Preset.EASY: "easy", Preset.FAIR: "moderate", Preset.DEADLY: "hard"}
_LEADERS_SHARE, _FOLLOWERS_SHARE = 0.75, 0.25
"""Of the group's strength: what the likeliest leader has, and each likeliest follower."""
_BOSS_WEIGHT = 12
_CHOOSINESS = 2.5
"""How fast a statblock grows unlikely as its strength strays from that."""
_LEAST_FACTOR, _MOST_FACTOR, _NEAR_ENOUGH = 0.4, 4.0, 0.15
"""How far a statblock's Health is stretched, and the stretch that is not worth making."""
_FEROCITY = 0.4
"""The log of the Health that each step trades for numbers."""
_ROOM_FIGHT = 0.68
"""Of the leader's fight, since several follow each other with no rest."""


class Bounds(Value, frozen=True):
    followers: float
    """The most for each character."""
    stretch: float
    """The most times its statblock's Health that any has."""


_OPEN_GROUND, _LAIR, _ROOM = Bounds(2, _MOST_FACTOR), Bounds(2, 1.6), Bounds(1.25, 1.3)
"""A room is small, and with no forecast a guess at much more Health can be far out."""


class Theme(Value, frozen=True):
    """One that can hold a place. Its statblocks are those tagged with its key."""

    label: str
    belongings: tuple[str, ...]
    """The props that they bring to a room."""
    sidekicks: frozenset[str] = frozenset()
    """The names of statblocks that its stories do not fit, which come only beside others."""
    purse: int = 0
    """The most silver that each of the others carries."""


@cache
def themes() -> Mapping[str, Theme]:
    data = resource("generators", "themes.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, Theme])


def usable_statblocks(documents: Documents) -> list[Creature]:
    """The campaign's version of one of the desk's has that one's tags, until it has its own."""
    shipped = bestiary(documents.campaign.rules)
    return by_name(
        each if each.filing.tags else replace(each, filing=shipped.get(each.id, each).filing)
        for each in all_statblocks(documents)
        if not each.filing.archived
    )


def tags_of(statblock: Creature) -> set[str]:
    return {tag.casefold() for tag in statblock.filing.tags}


class GroupPicker:
    """Chooses the statblocks of one group, and how many there are of each."""

    def __init__(
        self, documents: Documents, theme: str, preset: Preset, widest: int, share: float = 1
    ) -> None:
        self._system, self._balance, self._preset = system_of(documents), Balance(documents), preset
        self._wanted = share * self._balance.wanted(preset)
        usable = [each for each in usable_statblocks(documents) if max(each.footprint) <= widest]
        themed = [each for each in usable if theme in tags_of(each)]
        self._choices = themed or usable or [self._system.creatures.new_npc("Guard")]
        self._strengths = {each.id: self._balance.strength(each) for each in self._choices}

    def leaders(self, random: Random) -> list[Creature]:
        """All that could lead, the likelier first. A lone kind has none."""
        if len(self._choices) == 1:
            return []
        able = [each for each in self._choices if self._rank(each) is not Rank.MINION]
        return self._shuffled(able or self._choices, _LEADERS_SHARE, random)

    def followers(self, random: Random) -> list[Creature]:
        able = [each for each in self._choices if self._rank(each) is not Rank.BOSS]
        return self._shuffled(able or self._choices, _FOLLOWERS_SHARE, random)

    def add_encounter(
        self,
        draft: Draft,
        name: str,
        leader: Creature | None,
        followers: Sequence[Creature],
        ferocity: int = 0,
        bounds: Bounds = _OPEN_GROUND,
    ) -> Id:
        """On no map, with any leader first.

        With more `ferocity` there are more of them, and each has less Health.
        """
        limit, first = int(bounds.followers * len(self._balance.party)), [leader] if leader else []
        counts = product(range(limit + 1), repeat=len(followers))
        groups = (
            first + [kind for kind, n in zip(followers, each, strict=True) for _ in range(n)]
            for each in counts
            if sum(each) <= limit
        )
        group = min(filter(None, groups), key=lambda each: self._flaw(each, followers, ferocity))
        factor = min(max(self._factor(group), _LEAST_FACTOR), bounds.stretch)
        factor = 1 if abs(log(factor)) < _NEAR_ENOUGH else factor
        encounter, healths = fights.create(draft, name), dict[Id, int]()
        draft.put(
            self._system.with_difficulty(draft.get(encounter, Encounter), _POOLS[self._preset])
        )
        for kind in {each.id: each for each in group}.values():
            added = roster.add_to_roster(draft, encounter, kind, group.count(kind))
            healths |= dict.fromkeys(added, max(round(self._balance.health(kind) * factor), 1))
        set_healths(draft, healths)
        return encounter

    def _rank(self, statblock: Creature) -> Rank:
        statblocks = self._system.statblocks
        return statblocks.rank(statblock) if statblocks else Rank.STANDARD

    def _shuffled(
        self, choices: Sequence[Creature], share: float, random: Random
    ) -> list[Creature]:
        def weight(each: Creature) -> float:
            over = log(self._strengths[each.id] / (share * self._wanted))
            liking = _BOSS_WEIGHT if self._rank(each) is Rank.BOSS else 1
            # One that is too weak can come in numbers, and one that is too strong has no cure.
            return liking * exp(-_CHOOSINESS * (3 * over if over > 0 else -over))

        return sorted(choices, key=lambda each: random.expovariate(weight(each)))

    def _factor(self, group: Sequence[Creature]) -> float:
        return health_factor([self._strengths[each.id] for each in group], self._wanted)

    def _flaw(self, group: Sequence[Creature], kinds: Sequence[Creature], ferocity: int) -> float:
        """How far it is from the wanted strength, with a little for being uneven."""
        counts = [sum(each is kind for each in group) for kind in kinds] or [1]
        miss = abs(log(self._factor(group)) + _FEROCITY * ferocity)
        return miss + counts.count(0) + 0.08 * (max(counts) - min(counts))


def set_healths(draft: Draft, healths: Mapping[Id, int]) -> None:
    """Those that have it by the rulebook are left to the rulebook."""
    system = system_of(draft)
    for id, health in healths.items():
        if system.creatures.vitals(draft, id).maximum != health:
            system.tactics.set_health(draft, id, health)


def fitted(draft: Draft, group: Id, recipe: Recipe, set_up: Callable[[Draft], Id]) -> FitTarget:
    """Give a group the Health that a forecast has found, or else say what it is to look for."""
    foes = [each.creature for each in draft.get(group, Encounter).roster]
    if recipe.fit:
        set_healths(draft, dict(zip(foes, recipe.fit.healths, strict=True)))
    total = sum(system_of(draft).creatures.vitals(draft, each).maximum for each in foes)
    healths = range(max(total // 2, len(foes)), 2 * total + 1)
    return FitTarget(set_up, WIN_CHANCES[Preset(recipe.word(DIFFICULTY.key))], healths)


def add_group(
    draft: Draft, name: str, theme: str, random: Random, recipe: Recipe, *, led: bool, widest: int
) -> Id:
    """The foes of one room of a place. None is over `widest` tiles a side."""
    preset = Preset(recipe.word(DIFFICULTY.key))
    picker = GroupPicker(draft, theme, preset, widest, 1 if led else _ROOM_FIGHT)
    sidekicks, purse = themes()[theme].sidekicks, themes()[theme].purse

    def first_of(line: Sequence[Creature]) -> list[Creature]:
        return sorted(line, key=lambda each: each.name in sidekicks)[:1]

    leader = next(iter(first_of(picker.leaders(random))), None) if led else None
    line = [each for each in picker.followers(random) if each is not leader]
    followers = first_of(line)
    followers += [] if led else [each for each in line if each not in followers][:1]
    ferocity, bounds = (recipe.ferocity, _LAIR) if led else (0, _ROOM)
    group = picker.add_encounter(draft, name, leader, followers, ferocity, bounds)
    for foe in (draft.get(e.creature, Creature) for e in draft.get(group, Encounter).roster):
        if purse and roster.base_name(foe) not in sidekicks:
            belongings.add(draft, foe.id, (), Coins(silver=random.randint(1, purse)))
    return group
