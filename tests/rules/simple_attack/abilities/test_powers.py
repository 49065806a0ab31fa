import pytest

from narrator_desk.campaign import fights
from narrator_desk.model.effects import Damage, Healing, Infliction
from narrator_desk.refusal import Refusal
from narrator_desk.rules.simple_attack import describe, house_rules, outcomes
from narrator_desk.rules.simple_attack.abilities import design
from narrator_desk.rules.simple_attack.abilities.powers import Aim, Does, Maneuver, Step
from narrator_desk.rules.simple_attack.building import learning
from narrator_desk.rules.simple_attack.documents import Defense, Magic, Training
from tests.fixtures.days import finished, spend, take_up
from tests.fixtures.simple_table import SimpleTable, boss, hero
from tests.fixtures.table import condition


def mage(*magic, rules=(), level=9, **foe):
    party = hero("A", war_mage=level, magic=magic), hero("B", blitzer=5)
    return SimpleTable(*party, rules=rules).battle(boss(**foe))


@pytest.mark.parametrize(("rules", "taken"), [((), 2), ((house_rules.FULL_AREAS,), 5)])
def test_area_damage_of_seven_on_a_tier_two_character_who_resists(rules, taken):
    table = mage(Magic("[Element] Burst", 3, "Fire"), rules=rules)
    table.use("A", "Fire Burst 3", "Ogre", dice=(6, 1), answers={"B": True})
    assert (table.wounds("B"), table.wounds("Ogre")) == (taken, taken + 2)


def test_resist_element_comes_off_after_tier_resistance():
    table = mage(Magic("[Element] Burst", 3, "Fire"))
    table.apply("B", Infliction("Resist Fire", "resistant", 3, type="Fire"))
    table.use("A", "Fire Burst 3", "B", dice=(6, 6))
    assert (table.wounds("B"), table.borne("B")) == (1, [])


def test_an_orbs_dice_are_its_base_and_a_crit_adds_the_chain():
    table = mage(Magic("[Element] Orb", 2, "Ice"))
    table.use("A", "Ice Orb 2", "Ogre", dice=(6, 6, 1, 6, 2))
    assert table.wounds("Ogre") == 15
    assert "no use of Ice Orb 2" in table.use("A", "Ice Orb 2", "Ogre").flags[0]


def test_a_ritual_finishes_on_its_circles_round():
    table = mage(Magic("[Element] Bomb", 3, "Fire"))
    table.use("A", "Fire Bomb 3", "Ogre", dice=())
    table.next(3)
    assert not table.encounter.reminders
    assert not table.use("A", "Unarmed", "Ogre", dice=(1,)).flags
    table.next(3)
    table.resolve(dice=(4, 4, 3))
    assert (table.wounds("Ogre"), table["A"].ritual) == (6, None)


@pytest.mark.parametrize(("dice", "broken"), [((5,), False), ((6, 1), True)])
def test_a_crit_breaks_a_ritual_and_the_use_stays_spent(dice, broken):
    table = mage(Magic("[Element] Bomb", 2, "Fire"))
    table.use("A", "Fire Bomb 2")
    table.use("Ogre", "Unarmed", "A", dice=dice)
    assert (table["A"].ritual is None, table["A"].spent) == (broken, {"Fire Bomb 2": 1})


def test_a_shroud_waits_for_its_exploding_die_each_round():
    table = mage(Magic("[Element] Shroud", 1, "Acid"))
    table.use("A", "Acid Shroud 1", "Ogre", dice=(2,))
    table.next(2)
    table.resolve(dice=(6, 2))
    table.next(3)
    assert (table.log().count("Ogre takes 8 Acid: hp 100 → 92."), table.borne("Ogre")) == (1, [])
    assert not table.encounter.reminders


@pytest.mark.parametrize(
    ("known", "dice", "damage", "learned"),
    [(0, (3,), 0, 0), (0, (4, 2, 5), 5, 0), (0, (6, 2, 5), 5, 1), (1, (1, 4, 2, 5), 5, 0)],
)
def test_improvising(known, dice, damage, learned):
    table = mage(*[Magic("[Element] Orb", 2, "Ice")] * known)
    table.use(
        "A", "Improvise", "Ogre", dice=dice, answers={"Circle": 1, "Learn it, for 1 hp": True}
    )
    assert (table.wounds("Ogre"), table.health("A")) == (damage, 25 - known - learned)
    assert table["A"].spent == {"Improvise": 1}


@pytest.mark.parametrize(
    ("aspects", "ritual", "circle"),
    [
        ((1, 1, 1, 1), False, 1),
        ((2, 1, 1, 1), False, 2),
        ((1, 2, 1, 1), False, 2),
        ((1, 1, 1, 2), False, 2),
        ((1, 2, 1, 2), True, 2),
        ((1, 2, 1, 2), False, 3),
        ((1, 2, 1, 3), False, 3),
        ((1, 3, 1, 3), True, 3),
        ((3, 5, 1, 4), False, 5),
        ((4, 5, 1, 5), True, 5),
        ((4, 5, 1, 5), False, None),
    ],
)
def test_the_circle_that_an_idea_needs(aspects, ritual, circle):
    assert design.circle_needed(aspects, ritual) == circle


@pytest.mark.parametrize(("dice", "kept"), [((2, 1), 2), ((6, 1), 0)])
def test_siphon_steals_half_rounded_up_or_all_on_a_crit(dice, kept):
    table = mage(Magic("Siphon", 2))
    table.use("A", "Siphon 2", "Ogre", dice=dice)
    table.apply("A", Damage(9))
    table.apply("Ogre", Damage(9), Healing(5))
    assert (table.wounds("Ogre"), table.wounds("A")) == (9 - kept, 4 + kept)


@pytest.mark.parametrize("denied", [False, True])
def test_raise_dead_returns_its_target_knocked_out_at_zero(denied):
    table = SimpleTable(hero("A", cure_mage=5, magic=(Magic("Raise Dead", 2),)), hero("B"))
    table.do(outcomes.set_dead, table["B"].id, True)
    if denied:
        table.apply("B", condition("Soul denied"))
    table.use("A", "Raise Dead 2", "B")
    assert (table["B"].dead, table.health("B")) == (denied, 0)
    assert bool(table["B"].status("knocked out")) != denied


@pytest.mark.parametrize(
    ("reach", "face", "safe"),
    [
        ("clear sight", 1, False),
        ("clear sight", 2, True),
        ("region", 3, False),
        ("region", 4, True),
    ],
)
def test_teleport_errs_more_at_the_longer_range(reach, face, safe):
    table = mage(Magic("Teleport", 3))
    table.use("A", "Teleport 3", dice=(face,), answers={"How far": f"{reach} range"})
    assert table.log()[-1].endswith("arrives safely.") == safe


@pytest.mark.parametrize(("circle", "stopped"), [(2, True), (3, False)])
def test_counter_spell_stops_its_own_circle_or_less(circle, stopped):
    table = mage(Magic("Counter Spell", 2), magic=(Magic("Wings", circle),))
    table.use("Ogre", f"Wings {circle}")
    table.use("A", "Counter Spell 2", "Ogre")
    assert (table["Ogre"].ritual is None) == stopped


def test_a_first_circle_sword_lasts_one_attack():
    table = mage(Magic("[Element] Sword", 1, "Fire"))
    table.use("A", "Fire Sword 1")
    table.next(6)
    table.use("A", "Fire Sword", "Ogre")
    assert ("Ogre takes 5 Fire: hp 100 → 95." in table.log(), table.borne("A")) == (True, [])


def test_fear_is_not_halved_but_is_resisted_and_eased():
    party = hero("A", ["Courageous Speech"], trickster=1), hero("B", soldier=5)
    table = SimpleTable(*party).battle(boss(magic=(Magic("Scare", 4),)))
    table.use("Ogre", "Scare 4", "A", "B")
    assert (table.penalty("A"), table.penalty("B")) == (3, 1)
    table.use("A", "Courageous Speech", "A", "B")
    table.apply("B", condition("Shielded", 1))
    table.use("Ogre", "Scare 4", "B")
    assert (table.penalty("A"), table.penalty("B")) == (2, 0)


def test_a_sleeper_loses_turns_until_harmed():
    table = mage()
    table.apply("B", condition("Asleep"))
    assert table.next() == ["Ogre"]
    table.apply("B", Damage(1))
    assert table.next(2) == ["A", "B"]


def test_heal_magic_harms_the_undead():
    table = mage(Magic("Cure"), undead=True)
    table.use("A", "Cure 1", "Ogre", dice=(2, 4), answers={"The target avoids it": True})
    assert table.wounds("Ogre") == 4


def adept(*knows, rules=(), **levels):
    return SimpleTable(hero("A", knows, **levels), rules=rules).battle(
        boss(defenses=(Defense("axes"), Defense("fire"), Defense("jokes")))
    )


def test_a_grapple_builds_until_a_sleeper_hold_takes():
    table = adept("Grapple", "Sleeper Hold", grappler=9)
    table.use("A", "Sleeper Hold", "Ogre", dice=(6,))
    table.use("A", "Grapple", "Ogre", dice=(3,))
    assert (table.penalty("A"), table.borne("Ogre")) == (1, [("grappled", 2, None)])
    table.use("A", "Sleeper Hold", "Ogre", dice=(6, 4))
    assert (table.wounds("Ogre"), table.borne("Ogre")[-1]) == (0, ("knocked out", 1, 4))


def test_a_skill_roll_escapes_a_grapple():
    table = adept("Grapple", grappler=5)
    table.use("A", "Grapple", "Ogre")
    table.use("Ogre", "Escape", dice=(4,))
    assert table.penalty("Ogre") == 1
    table.use("Ogre", "Escape", dice=(5,))
    assert (table.penalty("Ogre"), table.penalty("A")) == (0, 0)


def test_letting_go_frees_the_grappled_outside_a_fight():
    table = SimpleTable(hero("A", ["Grapple"], grappler=5), hero("B"))
    table.use("A", "Grapple", "B")
    table.use("A", "Let go")
    assert (table.penalty("A"), table.penalty("B")) == (0, 0)


def test_a_grappler_keeps_its_hold_on_one_when_another_escapes():
    table = adept("Grapple", grappler=5)
    table.do(fights.add, boss("Troll"))
    for foe in "Ogre", "Troll":
        table.use("A", "Grapple", foe, dice=(4,))
    table.use("Ogre", "Escape", dice=(5,))
    table.use("A", "Let go")
    assert table.penalty("Troll") == 0


def test_mastered_style_deals_the_attack_roll():
    table = adept("Mastered Style", grappler=13)
    table.use("A", "Unarmed", "Ogre", dice=(5,))
    assert table.wounds("Ogre") == 5


def test_a_chi_bomb_takes_a_minute_and_a_d6_for_each_hp():
    table = adept("Chi Bomb", grappler=17)
    table.use("A", "Chi Bomb", "Ogre")
    table.next(18)
    draft = table.use("A", "Complete Chi Bomb", dice=(2, 1, 2, 3), answers={"Hp spent": 3})
    assert (draft.flags, table.wounds("A"), table.wounds("Ogre")) == ([], 3, 6)


def test_only_six_sided_dice_explode():
    surge = Maneuver(name="Surge", aim=Aim.ONE, explodes=True, steps=(Step(Does.DAMAGE, "1d60"),))
    table = adept(surge, trickster=1)
    table.use("A", "Surge", "Ogre", dice=(60,))
    assert table.wounds("Ogre") == 60


def test_assassinate_explodes_blitzer_dice():
    table = adept("Assassinate", trickster=1)
    table.use(
        "A", "Assassinate", "Ogre", dice=(2, 6, 4), answers={"Blitzer dice +1d6 (1 left)": True}
    )
    assert table.wounds("Ogre") == 11


@pytest.mark.parametrize(("rules", "each_round"), [((), 2), ((house_rules.RARE_RESOURCES,), 4)])
def test_resources_spare_the_use(rules, each_round):
    table = adept("Alchemist Fire", trickster=5, rules=rules)
    table.use("A", "Alchemist Fire", "Ogre", dice=(2, 3), answers={"With resources": True})
    table.next(10)
    assert (table.wounds("Ogre"), table["A"].spent) == (3 * each_round, {})


def test_a_brewed_poison_is_one_free_dose():
    table = adept("Brew Poison", trickster=5)
    table.use("A", "Brew Poison", dice=(4,), answers={"Element": "Poison"})
    assert table.health("A") == 17
    table.use("A", "Poison Orb 2 dose", "Ogre", dice=(2, 3, 4))
    assert (table.wounds("Ogre"), table["A"].magic) == (7, ())


def test_talkers_damage_lasts_a_round_and_its_use_an_hour():
    table = adept("Talker", trickster=5)
    table.use("A", "Talker", "Ogre", dice=(4, 5, 6))
    assert table.health("Ogre") == 89
    table.next(2)
    spend(table, "Adventure", hours=1)
    assert (table.health("Ogre"), table["A"].spent) == (100, {})


def test_learn_defenses_identifies_tier_of_them():
    table = adept("Learn Defenses", trickster=5)
    table.use("A", "Learn Defenses", "Ogre")
    assert table.log()[-1] == "Ogre has a Defense against axes, fire."


@pytest.mark.parametrize(("face", "works"), [(3, False), (4, True)])
@pytest.mark.parametrize(
    ("known", "variant"),
    [
        (Training("Tumble", off_class=True), ()),
        (Training("Tumble"), (house_rules.CHALLENGE_TRICKS,)),
        (Training("Wind Jump"), (house_rules.CHALLENGE_ARTS,)),
        (Magic("Safe Landing"), (house_rules.CHALLENGE_MAGIC,)),
    ],
)
def test_off_class_maneuvers_and_challenge_variants_roll_first(known, variant, face, works):
    field = "magic" if isinstance(known, Magic) else "maneuvers"
    table = SimpleTable(hero("A", day_mage=1, **{field: (known,)}), rules=variant)
    table.use("A", describe.title(known), dice=(face,))
    assert ("gets nothing" not in table.log()[-1]) == works


def test_magic_below_the_highest_circle_faces_no_challenge():
    table = mage(Magic("[Element] Orb", 2, "Ice"), rules=[house_rules.CHALLENGE_MAGIC])
    table.use("A", "Ice Orb 2", "Ogre", dice=(2, 1, 1))
    assert table.wounds("Ogre") == 2


def test_the_tables_own_maneuver_uses_the_same_vocabulary():
    own = Maneuver(
        name="Pepper", aim=Aim.ROLL, uses="[odd]", steps=(Step(Does.DAMAGE, "[tier]d6+1"),)
    )
    table = adept(own, trickster=5)
    table.use("A", "Pepper", "Ogre", dice=(2, 3, 4))
    assert (table.wounds("Ogre"), table["A"].spent) == (8, {"Pepper": 1})


def test_an_idea_is_told_its_circle_and_resolves_like_any_spell():
    table = mage()
    idea = {"Called": "Hail", "Area": "room", "Damage": "2d6", "Element": "Ice"}
    table.do(learning.design_magic, table["A"].id, answers=idea | {"A learns it": True})
    assert (
        "Hail: Needs circle 3 as a spell, or circle 2 as a ritual (area 2, dice 2)." in table.log()
    )
    table.use("A", "Hail 3", "Ogre", dice=(5, 4))
    assert table.log()[-1] == "Ogre takes 5 Ice: hp 100 → 95."


def test_training_takes_a_week_for_each_circle_or_tier():
    table = mage()
    magic = take_up(table, "A", "Train magic", Circle=2)
    art = take_up(table, "A", "Train a maneuver", Kind="Grapple Art", Maneuver="Evasion")
    spend(table, days=13)
    assert (table["A"].magic, table["A"].maneuvers) == ((), ())
    spend(table, days=8)
    assert (finished(table, magic), finished(table, art)) == ("Day 14, 12:00", "Day 21, 12:00")
    assert {"A learns Fire Orb 2.", "A learns Evasion."} <= set(table.log())
    assert table["A"].maneuvers[0].off_class


def test_training_proposes_magic_that_is_not_known_yet():
    table = SimpleTable(hero("A", war_mage=5, magic=(Magic("[Element] Orb", 2, "Fire"),)))
    take_up(table, "A", "Train magic")
    spend(table, days=14)
    assert len(table["A"].magic) == 2


def test_an_area_with_nobody_in_it_is_not_wasted():
    table = mage(Magic("[Element] Burst", 2, "Fire"))
    with pytest.raises(Refusal, match="Tick everyone"):
        table.use("A", "Fire Burst 2")
    assert table["A"].spent == {}


def test_a_slow_heal_harms_the_undead_too():
    table = mage(Magic("Slow Heal"), undead=True)
    table.use("A", "Slow Heal 1", "Ogre")
    table.next(2)
    table.resolve(dice=(4,))
    assert table.wounds("Ogre") == 4
