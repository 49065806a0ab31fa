"""Exact odds, against every face of every die counted by the rulebook's own arithmetic."""

from collections import Counter
from itertools import product, takewhile

import pytest

from narrator_desk.forecast import exact_odds
from narrator_desk.model.questions import FigureOverride
from narrator_desk.model.rule_language.rules import Modify, always
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Trait, Weapon
from narrator_desk.rules.mythlight.enums import Attribute
from narrator_desk.rules.simple_attack import documents as simple
from tests.fixtures import simple_attack_fight
from tests.fixtures.mythlight_fight import MythlightFight, condition, hero, npc
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss

D6 = range(1, 7)
EXPLODING = {6 * sixes + face: 6.0 ** -(sixes + 1) for sixes in range(13) for face in range(1, 6)}


def attack(fight, actor, target, given=None, number=0):
    ids = fight.ids(actor, target)
    edit = exact_odds.attacks(fight.documents, *ids)[number].edit
    return exact_odds.attack_odds(fight.documents, edit, *ids, given or {})


def assert_same(spread, expected):
    for total in {*expected, *(bar.total for bar in spread.bars)}:
        chance = sum(bar.chance for bar in spread.bars if bar.total == total)
        assert chance == pytest.approx(expected[total], abs=1e-8), total


def passes(faces, bonus, score):
    return faces.count(6) >= 2 or (faces != (1, 1) and sum(faces) + bonus >= score)


@pytest.mark.parametrize("advantage", [-1, 0, 1, 2])
def test_a_mythlight_attack_multiplies_on_midnight_and_is_halved_by_resistance(advantage):
    claws = Weapon(name="Claws", damage=(DamagePart("1d4", "slash"), DamagePart("1d3", "fire")))
    wolf = npc("Wolf", weapons=(claws,), attributes={Attribute.BODY: 2})
    fight = MythlightFight("A")
    fight.start(wolf, npc("Imp", health=3, armor=9, resistances=("fire",)))
    expected, dice = Counter(), 2 + advantage
    for faces, slash, fire in product(product(D6, repeat=dice), range(1, 5), range(1, 4)):
        times = faces.count(6) if faces.count(6) >= 2 else passes(faces, 2, 9)
        expected[slash * times + (fire * times + 1) // 2] += 1 / 6**dice / 12
    spread = attack(fight, "Wolf", "Imp", {"advantage": FigureOverride(added=advantage)})
    assert_same(spread, expected)
    assert spread.success == pytest.approx(1 - expected[0])


@pytest.mark.parametrize("advantage", [0, 1, 2])
def test_a_wider_midnight_goes_by_the_best_two_dice(advantage):
    keen = Trait(name="Keen", rules=(always(Modify("midnight", 2)),))
    fight = MythlightFight("A")
    fight.start(npc("Wolf", traits=(keen,)), npc("Imp", health=3, armor=9))
    throws = list(product(D6, repeat=2 + advantage))
    midnights = sum(sum(sorted(faces)[-2:]) >= 10 for faces in throws)
    spread = attack(fight, "Wolf", "Imp", {"advantage": FigureOverride(added=advantage)})
    assert spread.critical == pytest.approx(midnights / len(throws))


@pytest.mark.parametrize(("advantage", "grace"), [(0, 0), (0, 3), (1, 0), (-1, 2), (2, 6)])
def test_the_chance_at_each_challenge_score(advantage, grace):
    fight = MythlightFight(hero("A", attributes={Attribute.BODY: 2}))
    fight.apply("A", condition("Exhausted"))
    throws, scores = list(product(D6, repeat=2 + advantage)), range(2, 22)
    expected = [sum(passes(f, 2 - 2 + grace, cs) for f in throws) / len(throws) for cs in scores]
    chances = fight.system.checks.chances
    found = chances(fight.documents, fight["A"].id, "might", scores, advantage, grace)
    assert found == pytest.approx(expected)


def test_a_standard_check_with_no_bonus_passes_on_8_or_more():
    fight = MythlightFight("A")
    assert exact_odds.check_odds(fight.documents, fight["A"].id).success == pytest.approx(15 / 36)


def test_a_plain_skill_succeeds_on_4_or_more():
    fight = SimpleAttackFight(simple_attack_fight.hero("A"))
    assert exact_odds.check_odds(fight.documents, fight["A"].id).success == pytest.approx(1 / 2)


def test_the_worked_examples_of_a_plain_attack():
    fight = SimpleAttackFight(simple_attack_fight.hero("A"))
    fight.start_battle(boss("Ogre", hp=2, defenses=(simple.Defense("Brawlers"),)))
    plain, defended = (
        attack(fight, "A", "Ogre"),
        attack(fight, "A", "Ogre", {"defense": True}),
    )
    assert (plain.success, plain.mean) == pytest.approx((5 / 6, 23 / 15))
    assert (defended.success, defended.mean) == pytest.approx((4 / 6, 2 / 3))


def test_only_the_best_addition_counts_among_extra_attacks_crits_and_an_element():
    torch = simple.Weapon(name="Torch", damage=3, element="fire", dice=1)
    fight = SimpleAttackFight(simple_attack_fight.hero("A", soldier=1, weapons=(torch,)))
    fight.start_battle(boss("Ogre"))
    expected = Counter()
    for faces in product(D6, repeat=2):
        made = () if faces[0] == 1 else [face for face in faces if face > 1]
        if not made:
            expected[0] += 1 / 36
            continue
        for chains in product(EXPLODING, repeat=1 + made.count(6)):
            chance = 1 / 36
            for chain in chains:
                chance *= EXPLODING[chain]
            expected[3 + max(*chains, len(made) if len(made) > 1 else 0)] += chance
    assert_same(attack(fight, "A", "Ogre", {"attacks": True}), expected)


def test_mastered_style_deals_the_best_of_several_rolls():
    fight = SimpleAttackFight(simple_attack_fight.hero("A", ["mastered style"], grappler=13))
    fight.start_battle(boss("Ogre", defenses=(simple.Defense("Fists"),)))
    expected = Counter()
    for faces in product(D6, repeat=5):
        hits = [face for face in takewhile(lambda face: face > 1, faces) if face > 2]
        expected[max(hits, default=0) + len(hits) * (len(hits) > 1)] += 1 / 6**5
    given = {"attacks": True, "defense": True}
    assert_same(attack(fight, "A", "Ogre", given), expected)


def test_an_orb_adds_the_crit_chain_to_its_dice():
    orb = simple.Magic("orb", 2, "ice")
    fight = SimpleAttackFight(simple_attack_fight.hero("A", magic=(orb,)))
    fight.start_battle(boss("Ogre"))
    expected = Counter({0: 1 / 6})
    for faces in product(D6, repeat=2):
        expected[sum(faces)] += 4 / 6 / 36
        for chain, chance in EXPLODING.items():
            expected[sum(faces) + chain] += chance / 6 / 36
    assert_same(attack(fight, "A", "Ogre", number=1), expected)
