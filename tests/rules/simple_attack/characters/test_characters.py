import pytest

from narrator_desk.refusal import Refusal
from narrator_desk.rules.simple_attack.abilities import circles, limits
from narrator_desk.rules.simple_attack.characters import classes, level_and_learn
from narrator_desk.rules.simple_attack.documents import Magic, Skill
from narrator_desk.rules.simple_attack.enums import Aptitude, Class, School
from narrator_desk.rules.simple_attack.house_rules import MARTIAL_WORLD
from narrator_desk.rules.simple_attack.rolling import skills
from tests.fixtures.mythlight_fight import condition
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, hero

PLAIN, TALENT, FLAW, SETTLED = Aptitude


@pytest.mark.parametrize(
    ("level", "worked"),
    [(1, "1 1 1"), (4, "4 2 1"), (5, "5 3 2"), (10, "10 5 3"), (17, "17 9 5"), (20, "20 10 5")],
)
def test_level_odd_and_tier(level, worked):
    assert "{level} {odd} {tier}".format(**circles.numbers(level, 1)) == worked


@pytest.mark.parametrize(
    ("other", "printed"),
    [
        (Class.GRAPPLER, "resist mental AoE 3, 10 per day +3 attacks, 3 damage favored weapon, "
                         "3 Grapple Arts"),
        (Class.BLITZER, "resists mental & physical AoE 2, 5 per day +2 attacks, 3 damage favored "
                        "weapon, 2 per day +2d6 damage, 3 damage melee attacks"),
        (Class.WAR_MAGE, "resist mental AoE 3, 5 per day +2 attacks, 3 damage favored weapon, "
                         "Level 5 (circle 2) True Harm, "
                         "Level 3 (circle 1) Slow Buff and Fast Debuff"),
    ],
)  # fmt: skip
def test_like_abilities_merge_as_printed(other, printed):
    assert ", ".join(classes.abilities({Class.SOLDIER: 5, other: 5})) == printed


def test_a_fast_mage_reaches_each_circle_late():
    levels = 1, 2, 6, 7, 11, 12, 17, 18, 20
    circles = [classes.circle({Class.DAY_MAGE: n}, School.HARM, False) for n in levels]
    assert circles == [0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_true_and_fast_levels_add_up_for_spells_alone():
    levels = {Class.WAR_MAGE: 3, Class.DAY_MAGE: 4}
    assert [classes.casting_level(levels, School.HARM, slow) for slow in (False, True)] == [6, 3]


@pytest.mark.parametrize(("first", "hp"), [(7, 45), (9, 47), (12, 50)])
def test_hp_at_level_20(first, hp):
    assert SimpleAttackFight(hero("A", soldier=20, first_hp=first)).health("A") == hp


def test_learned_magic_costs_hp_but_never_the_last():
    magic = (Magic("cure"), Magic("push", backstory=True))
    fight = SimpleAttackFight(
        hero("A", cure_mage=1, magic=magic), hero("B", cure_mage=1, magic=magic * 12)
    )
    assert (fight.health("A"), fight.health("B")) == (8, 1)


def test_daily_uses_follow_the_classes_that_share_them():
    pools = limits.of_creature(hero("A", ["focus"], soldier=2, grappler=9, blitzer=3, trickster=2))
    assert [(p.name, p.size) for p in pools] == [
        ("Extra attacks", 11),
        ("Blitzer dice", 2),
        ("Focus", 2),
    ]


def test_levelling_up_asks_for_what_the_level_brings():
    fight = SimpleAttackFight(hero("A", soldier=1))
    answers = {"class": "grappler", "defense": "claws"}
    fight.do(level_and_learn.level_up, fight["A"].id, answers=answers | {"art": "wind jump"})
    assert fight["A"].levels == {Class.SOLDIER: 1, Class.GRAPPLER: 1}
    assert [each.name for each in fight["A"].defenses] == ["claws"]
    assert ([each.maneuver for each in fight["A"].maneuvers], fight.health("A")) == (
        ["wind jump"],
        11,
    )


@pytest.mark.parametrize(("rules", "offered"), [((), False), ((MARTIAL_WORLD,), True)])
def test_an_art_needs_its_tier(rules, offered):
    fight = SimpleAttackFight(hero("A"), rules=rules)
    fight.do(level_and_learn.level_up, fight["A"].id, answers={"class": "grappler"})
    assert ("chi blast" in fight.asking.asked[-1].options.values()) == offered


def test_there_is_no_level_21():
    fight = SimpleAttackFight(hero("A", soldier=20))
    with pytest.raises(Refusal, match="level 20"):
        fight.do(level_and_learn.level_up, fight["A"].id)


def climb(fight, *dice):
    fight.use("A", "Skill", dice=dice, answers={"skill": " climb "})
    return fight.events()[-1].success, fight["A"].skills[0].aptitude


@pytest.mark.parametrize(
    ("before", "dice", "success", "after", "remark"),
    [
        (PLAIN, (3,), False, PLAIN, ""),
        (PLAIN, (4,), True, PLAIN, ""),
        (PLAIN, (6,), True, TALENT, "becomes a Talent"),
        (PLAIN, (1,), False, FLAW, "becomes a Flaw"),
        (TALENT, (6,), True, TALENT, "crits"),
        (TALENT, (1, 6), True, TALENT, "crits"),
        (TALENT, (1, 1), False, SETTLED, "plain"),
        (FLAW, (1,), False, FLAW, "hurts"),
        (FLAW, (6, 1), False, FLAW, "hurts"),
        (FLAW, (6, 6), True, SETTLED, "plain"),
        (SETTLED, (6,), True, SETTLED, ""),
        (SETTLED, (1,), False, SETTLED, ""),
    ],
)
def test_talents_and_flaws_arise_reroll_and_end(before, dice, success, after, remark):
    fight = SimpleAttackFight(hero("A", skills=(Skill("Climb", before),)))
    assert climb(fight, *dice) == (success, after)
    assert remark in fight.log()[-1]
    assert fight.asking.asked[0].suggestions == ("Climb",)


def test_a_penalty_spoils_success_but_not_a_natural_six():
    fight = SimpleAttackFight(hero("A"))
    fight.apply("A", condition("Penalty", 4))
    assert [climb(fight, 5), climb(fight, 6)] == [(False, PLAIN), (True, TALENT)]


def test_a_backstory_talent_is_never_lost():
    fight = SimpleAttackFight(hero("A", skills=(Skill("Climb", TALENT, backstory=True),)))
    assert climb(fight, 1, 1) == (False, TALENT)


def test_quick_talent_then_skilled():
    fight = SimpleAttackFight(hero("A", ["quick talent", "skilled"], trickster=3))
    assert climb(fight, 3) == (False, PLAIN)
    assert [climb(fight, 5), climb(fight, 3)] == [(True, TALENT), (True, TALENT)]
    assert climb(fight, 1, 1) == (False, TALENT)


def test_the_skills_to_merge_are_chosen_by_name():
    fight = SimpleAttackFight(hero("A", skills=tuple(map(Skill, ("climb", "swim", "scale")))))
    fight.do(skills.merge, fight["A"].id, answers={"merge": "climb", "into": "scale"})
    assert [each.name for each in fight["A"].skills] == ["swim", "scale"]


def test_two_skills_merge_and_keep_the_talent():
    fight = SimpleAttackFight(hero("A", skills=(Skill("Climb"), Skill("Climbing", TALENT))))
    fight.do(skills.merge, fight["A"].id)
    assert fight["A"].skills == (Skill("Climb", TALENT),)


def test_like_resistances_do_not_add_up():
    fight = SimpleAttackFight(hero("A", ["evasion"], grappler=9, blitzer=5))
    fight.start_battle(boss(magic=(Magic("burst", 3, "fire"),)))
    fight.use("Ogre", "Fire Burst 3", "A", dice=(6, 6))
    assert fight.wounds("A") == 6 - 3
    fight = SimpleAttackFight(hero("A", ["iron will"], trickster=5))
    fight.start_battle(boss(magic=(Magic("scare", 4),)))
    fight.use("Ogre", "Scare 4", "A")
    assert fight.penalty("A") == 3 - 2
