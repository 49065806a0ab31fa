"""Fights in a corridor, whose chances are worked out exactly from the rulebooks alone.

An archer stands at the dead end, so neither side has a choice to make.
"""

from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.statistics import simulate
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Weapon
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import Stat
from narrator_desk.rules.simple_attack import documents as simple
from tests.fixtures import simple_attack_fight as sa
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import MythlightFight, npc

FIGHTS = 400


def corridor(fight, ground):
    """The archer is before the first tile, and the ogre on the last. `~` is mud, `#` Half cover."""
    floor = Floor(fight, size=len(ground) + 1, A=(0, 0), Ogre=(len(ground), 0))
    floor.wall((0, 1), (len(ground) + 1, 1))
    for x, tile in enumerate(ground, 1):
        if tile == "~":
            floor.paint(Ground.MUD, (x, 0))
        elif tile == "#":
            floor.place(Prop(x=x, y=0, name="Barricade", grade=CoverGrade.HALF))
    return simulate(inputs_of(fight.documents, fight.encounter.id), 1, range(FIGHTS))


def advance(ground, at, movement):
    """Where the ogre gets to, with 0 beside the archer, and what that costs."""
    spent = 0
    while at and spent + (price := 1 + (ground[at - 1] == "~")) <= movement:
        at, spent = at - 1, spent + price
    return at, spent


def mythlight_chance(ground):
    """Both have 6 Health and deal 2. The archer goes first and needs 7, and the ogre needs 6.

    A move of 5 takes one of two Actions, and an attack the other.
    """

    def ogre_turn(archer, ogre, at, *rest):
        end, cost = advance(ground, at, 10)
        if end or cost > 5:
            return archer_turn(archer, ogre, end, *rest)
        blows = (0, 10 / 36), (2, 25 / 36), (4, 1 / 36)
        return sum(p * archer_turn(archer - blow, ogre, end, *rest) for blow, p in blows)

    @cache
    def archer_turn(archer, ogre, at, grace, delayed, patience):
        if archer <= 0 or not patience:
            return 0
        chance = 0
        for faces in product(range(1, 7), repeat=2):
            spends = faces != (1, 1) and sum(faces) < 7 <= sum(faces) + grace
            if sum(faces) >= 7 or spends:
                left, after = ogre - (4 if faces == (6, 6) else 2), (0 if spends else grace, True)
            else:
                left, after = ogre, (grace if delayed else min(grace + 1, 6), False)
            chance += 1 if left <= 0 else ogre_turn(archer, left, at, *after, patience - 1)
        return chance / 36

    return archer_turn(6, 6, len(ground) - 1, 0, False, 80)


@pytest.mark.parametrize("ground", ["." * 12, "..~~~~~~~~~~", "." * 7])
def test_an_archer_has_a_shot_for_each_turn_that_an_ogre_spends_walking(ground):
    bow = Weapon(name="Bow", damage=(DamagePart("2"),), range=20, stated_attack=0)
    stated = {Stat.HEALTH: 6, Stat.ARMOR: 6}
    fight = MythlightFight(Character(name="A", stated=stated, weapons=(bow, replace(bow, range=1))))
    fight.prepare(npc("Ogre", health=6, armor=7))
    record = corridor(fight, ground)
    assert abs(record.win - mythlight_chance(ground)) <= 1.3 * record.margin


def simple_chance(ground, archer_hp, ogre_hp):
    """The archer goes first. A move is 6 tiles, and the ogre's action buys a second.

    A 1 misses, or a 2 as well through cover, and a 6 adds an exploding die to the 1 damage.
    """
    shoots = "#" in ground
    miss = 2 / 6 if shoots else 1 / 6
    blows = {0: miss, 1: 5 / 6 - miss}
    blows |= {1 + 6 * n + face: 6.0 ** -(n + 2) for n in range(6) for face in range(1, 6)}

    def ogre_turn(archer, ogre, at, patience):
        if not shoots and advance(ground, at, 6)[0]:
            return archer_turn(archer, ogre, advance(ground, at, 12)[0], patience)
        return sum(p * archer_turn(archer - n, ogre, 0, patience) for n, p in blows.items())

    @cache
    def archer_turn(archer, ogre, at, patience):
        if archer <= 0 or not patience:
            return 0
        return sum(
            p * (1 if n >= ogre else ogre_turn(archer, ogre - n, at, patience - 1))
            for n, p in blows.items()
        )

    return archer_turn(archer_hp, ogre_hp, len(ground) - 1, 40)


@pytest.mark.parametrize("ground", [".....", "..~~~~~~~~~~", ".#."])
def test_the_same_in_simple_attack_and_across_a_barricade(ground):
    bow = simple.Weapon(name="Bow", ranged=True)
    fight = sa.SimpleAttackFight(sa.hero("A", stated_hp=3, weapons=(bow,)))
    fight.start_battle(sa.boss("Ogre", 5, weapons=(bow,) if "#" in ground else ()))
    record = corridor(fight, ground)
    assert abs(record.win - simple_chance(ground, 3, 5)) <= 1.3 * record.margin
