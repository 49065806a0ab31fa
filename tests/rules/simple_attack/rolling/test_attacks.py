from itertools import product

import pytest

from narrator_desk.campaign import outcome_edits
from narrator_desk.model.effects import GiveCondition, Timer
from narrator_desk.rules.simple_attack import house_rules
from narrator_desk.rules.simple_attack.documents import Defense, Weapon
from narrator_desk.rules.simple_attack.events import Hurt
from narrator_desk.rules.simple_attack.rolling.rolls import AttackRoll
from tests.fixtures.mythlight_fight import condition
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, hero, minion

AXE = Weapon(name="Axe", favored=True, style="axes")
FIRE_SWORD = Weapon(name="Brand", damage=3, element="fire", dice=1)


def duel(attacker=None, rules=(), **foe):
    return SimpleAttackFight(attacker or hero("A"), rules=rules).start_battle(boss(**foe))


def dealt(fight, *dice, weapon="Unarmed", answers=None):
    before = fight.wounds("Ogre")
    fight.use("A", weapon, "Ogre", dice=dice, answers=answers)
    return fight.wounds("Ogre") - before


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
    fight = duel(hero("A", weapons=(FIRE_SWORD,)))
    assert dealt(fight, 6, 5, 2, weapon="Brand") == 8
    assert fight.log()[-2:] == [
        "Damage 8 = 3 Brand + 5 crit die. Not added: 2 Fire die.",
        "Ogre takes 8 Fire: hp 100 → 92.",
    ]


def test_elemental_dice_explode():
    assert dealt(duel(hero("A", weapons=(FIRE_SWORD,))), 2, 6, 1, weapon="Brand") == 10


def test_penalties_stop_at_four_and_lower_each_crit_die():
    fight = duel()
    fight.apply("A", condition("Penalty", 3), condition("Penalty", 2))
    assert dealt(fight, 5) == 0
    assert dealt(fight, 6, 6, 3) == 1 + 2 + 0


def test_each_penalty_has_its_own_timer():
    fight = duel()
    fight.apply("Ogre", *(condition("Penalty", n, Timer(count=n)) for n in (1, 2)))
    felt = []
    for _ in range(3):
        fight.next()
        felt.append(fight.penalty("Ogre"))
        fight.next()
    assert felt == [3, 2, 0]


@pytest.mark.parametrize(("damage", "penalty", "result"), [(2, 0, (7, 0)), (0, 1, (0, 4))])
def test_five_minions_roll_once_and_add_their_number(damage, penalty, result):
    fight = SimpleAttackFight(hero("A", soldier=5)).start_battle(
        (minion(damage=damage, penalty=penalty), 5)
    )
    fight.next()
    fight.use("Rat 1", "Bite", "A", dice=(4,))
    assert (fight.wounds("A"), fight.penalty("A")) == result


def test_a_gang_can_split_its_attack():
    fight = SimpleAttackFight(hero("A"), hero("B")).start_battle((minion(), 5))
    fight.next(2)
    fight.use("Rat 1", "Bite", "A", answers={"attackers": 3})
    assert not fight.use("Rat 1", "Bite", "B").flags
    assert (fight.wounds("A"), fight.wounds("B")) == (4, 3)


def test_five_hits_of_five_damage_deal_ten():
    fight = duel(hero("A", soldier=9, grappler=4, weapons=(AXE,)))
    assert dealt(fight, 2, 3, 4, 5, 2, weapon="Axe", answers={"attacks": True}) == 10


def test_extra_attacks_spread_and_a_natural_one_stops_them():
    fight = SimpleAttackFight(hero("A", soldier=9, weapons=(AXE,))).start_battle((boss(), 4))
    ogres = [f"Ogre {n}" for n in range(1, 5)]
    fight.use("A", "Axe", *ogres, dice=(2, 3, 1), answers={"attacks": True})
    assert [fight.wounds(each) for each in ogres] == [5, 5, 0, 0]
    assert fight["A"].used == {"attacks": 1}


@pytest.mark.parametrize(
    ("rules", "dice", "damage"),
    [((), (1,), 0), ((), (6, 2, 6, 1), 10), ((house_rules.DICE_EXPLODE,), (2, 6, 1, 4), 14)],
)
def test_blitzer_dice_are_spent_when_declared_and_vie_with_the_crit(rules, dice, damage):
    fight = duel(hero("A", blitzer=5), rules)
    assert dealt(fight, *dice, answers={"blitz": True}) == damage
    assert fight["A"].used == {"blitz": 1}


def test_a_defense_raises_the_miss_chance_and_stops_crits():
    fight = duel(hero("A", weapons=(AXE,)), defenses=(Defense("Axes"), Defense("melee", True)))
    both = {"defense": True}
    assert [dealt(fight, face, weapon="Axe", answers=both) for face in (2, 3, 6)] == [0, 1, 1]
    assert dealt(fight, 3, weapon="Axe", answers={"cover": True}) == 0


def test_a_shared_strong_defense_is_ignored():
    strong = Defense("melee", True)
    fight = duel(hero("A", defenses=(strong,)), defenses=(strong, Defense("fists")))
    dealt(fight, 2)
    assert [key for key in fight.asked() if key.startswith("defense")] == ["defense"]


def test_true_strike_cancels_a_defense_once():
    fight = duel(defenses=(Defense("Unarmed"),))
    fight.apply("A", GiveCondition("True strike", "true strike"))
    assert dealt(fight, 6, 4, answers={"true strike": True}) == 5
    assert dealt(fight, 6, answers={"true strike": True}) == 1


def test_an_attack_can_be_just_its_final_damage():
    assert dealt(duel(), answers={"result": "crit", "amount": 12}) == 12


@pytest.mark.parametrize(("face", "penalty"), [(5, 0), (6, 1)])
def test_an_untrained_trip_only_counts_on_a_crit(face, penalty):
    fight = duel()
    assert (dealt(fight, face, weapon="Trip"), fight.penalty("Ogre")) == (0, penalty)


def test_parry_negates_one_crit_a_day():
    fight = SimpleAttackFight(hero("A", ["parry"], trickster=1)).start_battle(boss())
    fight.use("Ogre", "Unarmed", "A", dice=(6,), react=True)
    fight.use("Ogre", "Unarmed", "A", dice=(6, 2), react=True)
    assert fight.wounds("A") == 1 + 3


@pytest.mark.parametrize(("skill", "damage"), [(3, 1), (4, 3)])
def test_the_challenge_variant_makes_a_failed_attack_plain(skill, damage):
    fight = duel(hero("A", soldier=5, weapons=(AXE,)), [house_rules.CHALLENGE_DAMAGE])
    assert dealt(fight, skill, 2, weapon="Axe") == damage


def test_an_element_can_heal():
    fight = duel(hero("A", weapons=(FIRE_SWORD,)), healed_by=("fire",))
    fight.use("A", "Unarmed", "Ogre", answers={"result": "hit", "amount": 9})
    assert dealt(fight, 2, 1, weapon="Brand") == -4


def test_a_second_action_is_flagged_and_not_blocked():
    fight = duel()
    dealt(fight, 2)
    assert fight.use("A", "Unarmed", "Ogre").flags == ["A has already acted this turn."]


def test_taking_back_a_knockout_blow_takes_back_the_knockout():
    fight = duel()
    before = fight["A"]
    fight.use("Ogre", "Unarmed", "A", answers={"result": "hit", "amount": 20})
    fight.do(outcome_edits.take_back, fight.events(Hurt)[-1])
    assert fight["A"] == before
