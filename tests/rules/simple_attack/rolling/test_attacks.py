from itertools import product

import pytest

from narrator_desk.campaign import apply_outcomes
from narrator_desk.model.effects import GiveCondition, Timer
from narrator_desk.rules.simple_attack import house_rules
from narrator_desk.rules.simple_attack.documents import Defense, Weapon
from narrator_desk.rules.simple_attack.events import Hurt
from narrator_desk.rules.simple_attack.rolling.rolls import AttackRoll
from tests.fixtures.mythlight_fight import condition
from tests.fixtures.simple_attack_fight import SimpleTable, boss, hero, minion

AXE = Weapon(name="Axe", favored=True, style="axes")
FIRE_SWORD = Weapon(name="Brand", damage=3, element="fire", dice=1)


def duel(attacker=None, rules=(), **foe):
    return SimpleTable(attacker or hero("A"), rules=rules).battle(boss(**foe))


def dealt(table, *dice, weapon="Unarmed", answers=None):
    before = table.wounds("Ogre")
    table.use("A", weapon, "Ogre", dice=dice, answers=answers)
    return table.wounds("Ogre") - before


@pytest.mark.parametrize(("dice", "damage"), [((1,), 0), ((2,), 1), ((5,), 1), ((6, 6, 2), 9)])
def test_miss_on_one_and_explode_on_six(dice, damage):
    assert dealt(duel(), *dice) == damage


def test_the_exact_chances_of_a_plain_attack():
    plain, defended = AttackRoll().bars(), AttackRoll(miss_chance=1, defended=True).bars()
    assert sum(bar.success for bar in plain) == pytest.approx(5 / 6)
    mean_chain = 3.5 / (1 - 1 / 6)
    assert sum(bar.success + bar.critical * mean_chain for bar in plain) == pytest.approx(23 / 15)
    assert sum(bar.success for bar in defended) == pytest.approx(4 / 6)
    assert not any(bar.critical for bar in defended)


def test_every_attack_roll_against_the_ruling():
    for face, penalty, miss, edge in product(range(1, 7), range(5), range(6), (False, True)):
        hits = face == 6 or face - penalty > 1 + miss
        expected = "miss" if not hits else "crit" if face >= 6 - edge else "hit"
        assert AttackRoll(penalty, miss, edge).judge(face) == expected


def test_only_the_best_addition_counts_and_the_element_stays():
    table = duel(hero("A", weapons=(FIRE_SWORD,)))
    assert dealt(table, 6, 5, 2, weapon="Brand") == 8
    assert table.log()[-2:] == [
        "Damage 8 = 3 Brand + 5 crit die. Not added: 2 Fire die.",
        "Ogre takes 8 Fire: hp 100 → 92.",
    ]


def test_elemental_dice_explode():
    assert dealt(duel(hero("A", weapons=(FIRE_SWORD,))), 2, 6, 1, weapon="Brand") == 10


def test_penalties_stop_at_four_and_lower_each_crit_die():
    table = duel()
    table.apply("A", condition("Penalty", 3), condition("Penalty", 2))
    assert dealt(table, 5) == 0
    assert dealt(table, 6, 6, 3) == 1 + 2 + 0


def test_each_penalty_has_its_own_timer():
    table = duel()
    table.apply("Ogre", *(condition("Penalty", n, Timer(count=n)) for n in (1, 2)))
    felt = []
    for _ in range(3):
        table.next()
        felt.append(table.penalty("Ogre"))
        table.next()
    assert felt == [3, 2, 0]


@pytest.mark.parametrize(("damage", "penalty", "result"), [(2, 0, (7, 0)), (0, 1, (0, 4))])
def test_five_minions_roll_once_and_add_their_number(damage, penalty, result):
    table = SimpleTable(hero("A", soldier=5)).battle((minion(damage=damage, penalty=penalty), 5))
    table.next()
    table.use("Rat 1", "Bite", "A", dice=(4,))
    assert (table.wounds("A"), table.penalty("A")) == result


def test_a_gang_can_split_its_attack():
    table = SimpleTable(hero("A"), hero("B")).battle((minion(), 5))
    table.next(2)
    table.use("Rat 1", "Bite", "A", answers={"attackers": 3})
    assert not table.use("Rat 1", "Bite", "B").flags
    assert (table.wounds("A"), table.wounds("B")) == (4, 3)


def test_five_hits_of_five_damage_deal_ten():
    table = duel(hero("A", soldier=9, grappler=4, weapons=(AXE,)))
    assert dealt(table, 2, 3, 4, 5, 2, weapon="Axe", answers={"attacks": True}) == 10


def test_extra_attacks_spread_and_a_natural_one_stops_them():
    table = SimpleTable(hero("A", soldier=9, weapons=(AXE,))).battle((boss(), 4))
    ogres = [f"Ogre {n}" for n in range(1, 5)]
    table.use("A", "Axe", *ogres, dice=(2, 3, 1), answers={"attacks": True})
    assert [table.wounds(each) for each in ogres] == [5, 5, 0, 0]
    assert table["A"].spent == {"attacks": 1}


@pytest.mark.parametrize(
    ("rules", "dice", "damage"),
    [((), (1,), 0), ((), (6, 2, 6, 1), 10), ((house_rules.DICE_EXPLODE,), (2, 6, 1, 4), 14)],
)
def test_blitzer_dice_are_spent_when_declared_and_vie_with_the_crit(rules, dice, damage):
    table = duel(hero("A", blitzer=5), rules)
    assert dealt(table, *dice, answers={"blitz": True}) == damage
    assert table["A"].spent == {"blitz": 1}


def test_a_defense_raises_the_miss_chance_and_stops_crits():
    table = duel(hero("A", weapons=(AXE,)), defenses=(Defense("Axes"), Defense("melee", True)))
    both = {"defense": True}
    assert [dealt(table, face, weapon="Axe", answers=both) for face in (2, 3, 6)] == [0, 1, 1]
    assert dealt(table, 3, weapon="Axe", answers={"cover": True}) == 0


def test_a_shared_strong_defense_is_ignored():
    strong = Defense("melee", True)
    table = duel(hero("A", defenses=(strong,)), defenses=(strong, Defense("fists")))
    dealt(table, 2)
    assert [key for key in table.asked() if key.startswith("defense")] == ["defense"]


def test_true_strike_cancels_a_defense_once():
    table = duel(defenses=(Defense("Unarmed"),))
    table.apply("A", GiveCondition("True strike", "true strike"))
    assert dealt(table, 6, 4, answers={"true strike": True}) == 5
    assert dealt(table, 6, answers={"true strike": True}) == 1


def test_an_attack_can_be_just_its_final_damage():
    assert dealt(duel(), answers={"result": "crit", "amount": 12}) == 12


@pytest.mark.parametrize(("face", "penalty"), [(5, 0), (6, 1)])
def test_an_untrained_trip_only_counts_on_a_crit(face, penalty):
    table = duel()
    assert (dealt(table, face, weapon="Trip"), table.penalty("Ogre")) == (0, penalty)


def test_parry_negates_one_crit_a_day():
    table = SimpleTable(hero("A", ["parry"], trickster=1)).battle(boss())
    table.use("Ogre", "Unarmed", "A", dice=(6,), answers={"negate A": True})
    table.use("Ogre", "Unarmed", "A", dice=(6, 2), answers={"negate A": True})
    assert table.wounds("A") == 1 + 3


@pytest.mark.parametrize(("skill", "damage"), [(3, 1), (4, 3)])
def test_the_challenge_variant_makes_a_failed_attack_plain(skill, damage):
    table = duel(hero("A", soldier=5, weapons=(AXE,)), [house_rules.CHALLENGE_DAMAGE])
    assert dealt(table, skill, 2, weapon="Axe") == damage


def test_an_element_can_heal():
    table = duel(hero("A", weapons=(FIRE_SWORD,)), healed_by=("fire",))
    table.use("A", "Unarmed", "Ogre", answers={"result": "hit", "amount": 9})
    assert dealt(table, 2, 1, weapon="Brand") == -4


def test_a_second_action_is_flagged_and_not_blocked():
    table = duel()
    dealt(table, 2)
    assert table.use("A", "Unarmed", "Ogre").flags == ["A has already acted this turn."]


def test_taking_back_a_knockout_blow_takes_back_the_knockout():
    table = duel()
    before = table["A"]
    table.use("Ogre", "Unarmed", "A", answers={"result": "hit", "amount": 20})
    table.do(apply_outcomes.take_back, table.events(Hurt)[-1])
    assert table["A"] == before
