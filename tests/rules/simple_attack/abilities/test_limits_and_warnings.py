"""What resists, outlasts, seals or forbids a power."""

import pytest

from narrator_desk.campaign import outcome_edits
from narrator_desk.model.effects import Damage, Healing
from narrator_desk.rules.simple_attack import house_rules
from narrator_desk.rules.simple_attack.characters import level_and_learn
from narrator_desk.rules.simple_attack.documents import Magic, Skill, Training, Weapon
from narrator_desk.rules.simple_attack.enums import Aptitude
from narrator_desk.rules.simple_attack.events import Hurt
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import condition
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, hero, minion


def duel(*party, rules=(), **foe):
    return SimpleAttackFight(*party, rules=rules).start_battle(boss(**foe))


def talked_down():
    fight = duel(hero("A", ["talker"], trickster=5), hp=10)
    fight.use("A", "Talker", "Ogre", dice=(4, 4, 4))
    return fight


@pytest.mark.parametrize(
    ("outcomes", "hp"),
    [
        ([Damage(8)], 2),
        ([Damage(2), Damage(5)], 3),
        ([Damage(8), Healing(3)], 5),
        ([Damage(30)], 0),
    ],
)
def test_real_wounds_outlast_talkers_damage(outcomes, hp):
    fight = talked_down()
    fight.apply("Ogre", *outcomes)
    fight.end_scene()
    assert fight.health("Ogre") == hp


def test_wounds_that_talker_hides_can_be_taken_back():
    fight = talked_down()
    fight.apply("Ogre", Damage(8))
    fight.do(outcome_edits.take_back, fight.events(Hurt)[-1])
    assert fight.wounds("Ogre") == 0


@pytest.mark.parametrize(
    ("levels", "shield", "sleeps"),
    [
        ({"soldier": 20}, 5, False),
        ({"soldier": 5}, 0, False),
        ({"soldier": 4}, 0, True),
        ({"soldier": 4}, 1, False),
        ({"blitzer": 20}, 0, True),
    ],
)
def test_a_mental_area_is_resisted_up_to_its_circle(levels, shield, sleeps):
    fight = SimpleAttackFight(hero("A", magic=(Magic("sleep song", 2),)), hero("B", **levels))
    if shield:
        fight.apply("B", condition("Shielded", shield))
    fight.use("A", "Sleep Song 2", "B")
    assert ("Asleep" in fight.statuses("B")) == sleeps


@pytest.mark.parametrize("label", ["Hypnotize 1", "Goad", "Scare", "Joke"])
@pytest.mark.parametrize("face", [4, 6])
def test_shield_mind_stops_what_is_aimed_at_one_mind(label, face):
    knows = "goad", "scare", "joke"
    fight = duel(hero("A", knows, trickster=1, magic=(Magic("hypnotize"),)))
    fight.apply("Ogre", condition("Shielded", 1))
    fight.use("A", label, "Ogre", answers={"result": "crit" if face == 6 else "hit"})
    assert (len(fight.statuses("Ogre")), fight.log()[-1]) == (1, f"Ogre resists {label}.")


def off_class(key, **fields):
    return hero("A", maneuvers=(Training(key, off_class=True),), **fields)


@pytest.mark.parametrize(("dice", "damage"), [((6, 4), 1), ((6, 3, 2), 3)])
@pytest.mark.parametrize("by_variant", [False, True])
def test_parry_is_rolled_for_when_off_class_or_challenged(by_variant, dice, damage):
    user = hero("A", ["parry"], trickster=1) if by_variant else off_class("parry")
    fight = duel(user, rules=[house_rules.CHALLENGE_TRICKS] if by_variant else ())
    fight.use("Ogre", "Unarmed", "A", dice=dice, react=True)
    assert fight.wounds("A") == damage


@pytest.mark.parametrize(("dice", "total"), [((4, 2, 2, 1), 4), ((3, 2, 1), 2)])
def test_off_class_fast_action_is_rolled_for(dice, total):
    fight = SimpleAttackFight(off_class("fast action")).start_battle(boss(), dice=dice)
    assert fight.encounter.order[0].initiative == total


@pytest.mark.parametrize(("face", "damage"), [(4, 0), (3, 3)])
def test_off_class_evasion_is_rolled_for(face, damage):
    fight = duel(off_class("evasion", soldier=9), magic=(Magic("burst", 2, "ice"),))
    fight.use("Ogre", "Ice Burst 2", "A", dice=(6, face))
    assert fight.wounds("A") == damage


@pytest.mark.parametrize(("face", "damage"), [(4, 5), (3, 1)])
def test_off_class_mastered_style_is_rolled_for(face, damage):
    fight = duel(off_class("mastered style", war_mage=13))
    fight.use("A", "Unarmed", "Ogre", dice=(5, face))
    assert fight.wounds("Ogre") == damage


@pytest.mark.parametrize(("face", "after"), [(4, Aptitude.TALENT), (3, Aptitude.PLAIN)])
def test_off_class_quick_talent_is_rolled_for(face, after):
    fight = SimpleAttackFight(off_class("quick talent"))
    fight.use("A", "Skill", dice=(5, face), answers={"skill": "Climb"})
    assert fight["A"].skills == (Skill("Climb", after),)


@pytest.mark.parametrize(("dice", "penalty"), [((6, 3, 3, 1), 1), ((6, 6, 3, 1, 1), 2)])
def test_only_crits_count_for_expert_trip(dice, penalty):
    fight = duel(hero("A", ["expert trip"], grappler=5))
    fight.use("A", "Expert Trip", "Ogre", dice=dice, answers={"attacks": True})
    assert fight.penalty("Ogre") == penalty


@pytest.mark.parametrize("order", [(4, 2), (2, 4)])
@pytest.mark.parametrize("spell", ["Hold", "Wings", "Hypnotize", "Sleep Song", "Siphon"])
def test_the_longer_of_two_durations_stays(spell, order):
    known = tuple(Magic(spell.lower(), circle) for circle in order)
    fight = SimpleAttackFight(hero("A", magic=known), hero("B"))
    for circle in order:
        fight.use("A", f"{spell} {circle}", "B", answers={"result": "crit"})
    assert max(rounds for _, _, rounds in fight.status_details("B")) == 3 * 600


def sealer(**foe):
    return duel(hero("A", night_mage=17, magic=(Magic("seal ability", 5),)), **foe)


def test_a_seal_for_good_outlasts_one_of_a_minute():
    fight = sealer()
    for face in 6, 3:
        fight.use("A", "Seal Ability 5", "Ogre", dice=(face,))
    assert fight.status_details("Ogre") == [("sealed", 1, None)]


def test_a_seal_names_what_it_seals_and_warns_of_that_alone():
    orb, cure = Magic("orb", 1, "ice"), Magic("cure")
    fight = sealer(magic=(orb, cure))
    fight.use("A", "Seal Ability 5", "Ogre", dice=(6,), answers={"sealed": cure.id})
    assert fight.statuses("Ogre") == ["Sealed: Cure 1"]
    fight.next()
    assert fight.use("Ogre", "Cure 1").flags == ["Ogre cannot use that (Sealed: Cure 1)."]
    fight.next(2)
    assert not fight.use("Ogre", "Ice Orb 1", "A").flags


def test_a_sealed_perk_does_nothing():
    style = Training("mastered style")
    fight = sealer(maneuvers=(style,))
    fight.use("A", "Seal Ability 5", "Ogre", dice=(6,), answers={"sealed": style.id})
    fight.use("Ogre", "Unarmed", "A", dice=(5,))
    assert fight.wounds("A") == 1


@pytest.mark.parametrize("label", ["Teleport 3", "Chi Teleport", "Walk Dimensions 4", "Wings 2"])
def test_deny_escape_stops_movement_magic(label):
    magic = Magic("teleport", 3), Magic("walk dimensions", 4), Magic("wings", 2)
    fight = SimpleAttackFight(hero("A", ["chi teleport"], day_mage=13, grappler=13, magic=magic))
    fight.apply("A", condition("Anchored"))
    assert fight.use("A", label, "A", dice=()).flags == [
        f"A is denied escape, which stops {label}."
    ]
    assert f"A gets nothing from {label}: escape is denied." in fight.log()


def test_spending_more_hp_than_one_has_is_flagged():
    fight = SimpleAttackFight(hero("A", ["chi bomb"], grappler=17, stated_hp=3), hero("B"))
    draft = fight.use("A", "Chi Bomb", "B", answers={"hp": 100})
    assert draft.flags == ["Chi Bomb costs 100 hp, and A has 3."]


def test_delaying_gives_no_second_action():
    fight = duel(hero("A"))
    fight.use("A", "Unarmed", "Ogre")
    fight.use("A", "Delay")
    fight.next()
    assert fight.use("A", "Unarmed", "Ogre").flags == ["A has already acted this turn."]
    fight.next(2)
    assert not fight.use("A", "Unarmed", "Ogre").flags


def test_improvising_known_magic_is_flagged():
    fight = duel(hero("A", war_mage=1, magic=(Magic("orb", 1, "fire"),)))
    assert "no second use" in fight.use("A", "Improvise", "Ogre").flags[0]


@pytest.mark.parametrize("name", ["Focus", "Flower Meditation", "Brew Poison", "Cook Meal"])
def test_what_takes_hours_is_flagged_in_a_fight(name):
    user = hero("A", [name.lower()], grappler=13, trickster=1)
    assert "hour" in duel(user).use("A", name).flags[0]
    assert not SimpleAttackFight(user).use("A", name).flags


def test_each_of_a_gang_that_is_out_of_reach_is_flagged():
    fight = SimpleAttackFight(hero("A")).start_battle((minion(), 3))
    Floor(fight, **{"A": (1, 1), "Rat 1": (2, 2), "Rat 2": (6, 1), "Rat 3": (6, 2)})
    fight.next()
    assert fight.use("Rat 1", "Bite", "A").flags == [
        f"Rat {n} is 25 feet from A, out of reach." for n in (2, 3)
    ]


@pytest.mark.parametrize(("label", "flagged"), [("Bow", False), ("Grab", True), ("Hold 2", True)])
def test_a_touch_reaches_the_next_tile(label, flagged):
    bow = Weapon(name="Bow", ranged=True)
    fight = duel(hero("A", night_mage=5, weapons=(bow,), magic=(Magic("hold", 2),)))
    Floor(fight, A=(1, 1), Ogre=(3, 1))
    assert bool(fight.use("A", label, "Ogre").flags) == flagged


def test_a_sword_of_one_attack_allows_no_extra_attacks():
    fight = duel(hero("A", soldier=9, day_mage=1, magic=(Magic("sword", 1, "fire"),)))
    fight.use("A", "Fire Sword 1")
    fight.use("A", "Fire Sword", "Ogre", dice=(3,), answers={"attacks": True})
    assert "attacks" not in fight["A"].used


def test_an_archer_uses_a_grapple_art_unarmed():
    bow = Weapon(name="Bow", ranged=True)
    fight = duel(hero("A", ["stun strike", "mastered style"], grappler=13, weapons=(bow,)))
    fight.use("A", "Stun Strike", "Ogre", dice=(5,))
    assert fight.wounds("Ogre") == 5


@pytest.mark.parametrize("carried", [(), (Weapon(name="Sword"),)])
def test_a_soldier_built_by_level_ups_has_a_favored_weapon(carried):
    fight = SimpleAttackFight(hero("A", weapons=carried), hero("B"))
    for _ in range(5):
        fight.do(level_and_learn.level_up, fight["A"].id)
    fight.use("A", "Sword", "B", dice=(3,))
    assert (fight.wounds("B"), len(fight["A"].weapons)) == (3, 1)


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize(
    ("label", "mean"),
    [
        ("Fire Bomb 3", 5.5),
        ("Alchemist Fire", 5 / 6 * 3 * 3.5 + 1 / 6 * 4.2),
        ("Ice Cloud", 2 * 3.5),
        ("Acid Shroud 3", 5 / 6 * 3 * 4.2),
    ],
)
def test_odds_count_what_a_ritual_or_a_lingering_harm_will_deal(fighting, label, mean):
    magic = Magic("bomb", 3, "fire"), Magic("shroud", 3, "acid")
    user = hero("A", ["alchemist fire", "ice cloud"], trickster=9, war_mage=9, magic=magic)
    fight = SimpleAttackFight(user, hero("B"))
    if fighting:
        fight.start_battle(boss())
    assert fight.odds("A", label, "B").mean == pytest.approx(mean)
