"""Forecasts of duels whose chances can be worked out exactly from the rulebook alone."""

from functools import cache
from itertools import product

import pytest

from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.statistics import simulate
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Weapon
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import Stat
from tests.fixtures import simple_attack_fight
from tests.fixtures.mythlight_fight import MythlightFight, npc
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss

THROWS = list(product(range(1, 7), repeat=2))


def forecast(fight, fights):
    return simulate(inputs_of(fight.documents, fight.encounter.id), 1, range(fights))


def mythlight_duel(hero, foe):
    """Both deal 2, with no bonus. The hero goes first, needs 9, and is hit on 8."""

    @cache
    def wins(hero, foe, grace, delayed, patience):
        if hero <= 0 or foe <= 0 or not patience:
            return foe <= 0
        chance = 0
        for faces in THROWS:
            spends = faces != (1, 1) and sum(faces) < 9 <= sum(faces) + grace
            if sum(faces) >= 9 or spends:
                left, after = foe - (4 if faces == (6, 6) else 2), (0 if spends else grace, True)
            else:
                left, after = foe, (grace if delayed else min(grace + 1, 6), False)
            for damage, ways in ((0, 21), (2, 14), (4, 1)) if left > 0 else ((0, 36),):
                chance += ways / 36**2 * wins(hero - damage, left, *after, patience - 1)
        return chance

    return wins(hero, foe, 0, False, 60)


def test_a_mythlight_duel_with_grace_and_midnight():
    sword = Weapon(name="Sword", damage=(DamagePart("2"),), stated_attack=0)
    fight = MythlightFight(
        Character(name="A", stated={Stat.HEALTH: 5, Stat.ARMOR: 8}, weapons=(sword,))
    )
    fight.prepare(npc("Ogre", health=6, armor=9))
    record = forecast(fight, 1000)
    assert abs(record.win - mythlight_duel(5, 6)) <= record.margin < 0.035


def simple_duel(hero, foe):
    """A 1 misses, and a 6 adds an exploding die to the 1 damage of a plain attack."""
    blows = {0: 1 / 6, 1: 4 / 6}
    blows |= {1 + 6 * n + face: 6.0 ** -(n + 2) for n in range(12) for face in range(1, 6)}

    @cache
    def wins(own, other):
        """The chance of whoever strikes next. If both miss, they are where they began."""
        if own <= 0:
            return 0

        def by_hitting(own, other):
            return sum(p * (1 - wins(other - n, own)) for n, p in blows.items() if n)

        return (by_hitting(own, other) + (5 / 6 - by_hitting(other, own)) / 6) / (1 - 1 / 36)

    def opening(lead):
        """The party wins ties, and a lead of 5 is worth a free turn."""
        first, second = (hero, foe) if lead >= 0 else (foe, hero)
        chance = wins(first, second)
        if abs(lead) == 5:
            chance = sum(
                p * (wins(first, second - n) if n < second else 1) for n, p in blows.items()
            )
        return chance if lead >= 0 else 1 - chance

    return sum(opening(ours - theirs) for ours, theirs in THROWS) / 36


def test_the_reference_agrees_with_a_duel_that_one_hit_decides():
    """Whoever is first wins 6 times in 7: 41 in 42 after a free turn. The party is first on 21."""
    first, surprising = 6 / 7, 41 / 42
    expected = (20 * first + surprising + 14 * (1 - first) + (1 - surprising)) / 36
    assert simple_duel(1, 1) == pytest.approx(expected)


def test_a_simple_attack_duel_with_initiative_and_crits():
    fight = SimpleAttackFight(simple_attack_fight.hero("A", stated_hp=4))
    fight.prepare(boss("Ogre", hp=5))
    record = forecast(fight, 3000)
    assert abs(record.win - simple_duel(4, 5)) <= record.margin < 0.02
