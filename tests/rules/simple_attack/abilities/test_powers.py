import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights
from narrator_desk.model.effects import Damage, GiveCondition, Healing
from narrator_desk.refusal import Refusal
from narrator_desk.rules.simple_attack import house_rules, outcomes
from narrator_desk.rules.simple_attack.abilities import catalogue, limits, spell_design
from narrator_desk.rules.simple_attack.abilities.power_types import Spell
from narrator_desk.rules.simple_attack.characters import level_and_learn
from narrator_desk.rules.simple_attack.documents import Defense, Magic, Training
from narrator_desk.rules.simple_attack.downtime import training
from narrator_desk.rules.simple_attack.enums import Element
from tests.fixtures.days import finished, spend, take_up
from tests.fixtures.mythlight_fight import condition
from tests.fixtures.simple_attack_fight import SimpleAttackFight, ability, boss, hero


def mage(*magic, rules=(), level=9, **foe):
    party = hero("A", war_mage=level, magic=magic), hero("B", blitzer=5)
    return SimpleAttackFight(*party, rules=rules).start_battle(boss(**foe))


@pytest.mark.parametrize(("rules", "taken"), [((), 2), ((house_rules.FULL_AREAS,), 5)])
def test_area_damage_of_seven_on_a_tier_two_character_who_resists(rules, taken):
    fight = mage(Magic("burst", 3, "fire"), rules=rules)
    fight.use("A", f"{Element.FIRE} Burst 3", "Ogre", dice=(6, 1), answers={"B": True})
    assert (fight.wounds("B"), fight.wounds("Ogre")) == (taken, taken + 2)


def test_resist_element_comes_off_after_tier_resistance():
    fight = mage(Magic("burst", 3, "fire"))
    fight.apply("B", GiveCondition("Resist Fire", "resistant", 3, type="fire"))
    fight.use("A", f"{Element.FIRE} Burst 3", "B", dice=(6, 6))
    assert (fight.wounds("B"), fight.status_details("B")) == (1, [])


def test_an_orbs_dice_are_its_base_and_a_crit_adds_the_chain():
    fight = mage(Magic("orb", 2, "ice"))
    fight.use("A", f"{Element.ICE} Orb 2", "Ogre", dice=(6, 6, 1, 6, 2))
    assert fight.wounds("Ogre") == 15
    assert (
        f"no use of {Element.ICE} Orb 2" in fight.use("A", f"{Element.ICE} Orb 2", "Ogre").flags[0]
    )


def test_a_ritual_finishes_on_its_circles_round():
    fight = mage(Magic("bomb", 3, "fire"))
    fight.use("A", f"{Element.FIRE} Bomb 3", "Ogre", dice=())
    fight.next(3)
    assert not fight.encounter.reminders
    assert not fight.use("A", "Unarmed", "Ogre", dice=(1,)).flags
    fight.next(3)
    fight.resolve(dice=(4, 4, 3))
    assert (fight.wounds("Ogre"), fight["A"].ritual) == (6, None)


@pytest.mark.parametrize(("dice", "broken"), [((5,), False), ((6, 1), True)])
def test_a_crit_breaks_a_ritual_and_the_use_stays_spent(dice, broken):
    fight = mage(Magic("bomb", 2, "fire"))
    fight.use("A", f"{Element.FIRE} Bomb 2")
    fight.use("Ogre", "Unarmed", "A", dice=dice)
    assert (fight["A"].ritual is None, fight["A"].used) == (broken, {fight["A"].magic[0].id: 1})


def test_a_shroud_waits_for_its_exploding_die_each_round():
    fight = mage(Magic("shroud", 1, "acid"))
    fight.use("A", f"{Element.ACID} Shroud 1", "Ogre", dice=(2,))
    fight.next(2)
    fight.resolve(dice=(6, 2))
    fight.next(3)
    assert (
        fight.log().count(f"Ogre takes 8 {Element.ACID} from Acid Shroud: hp 100 → 92."),
        fight.status_details("Ogre"),
    ) == (1, [])
    assert not fight.encounter.reminders


@pytest.mark.parametrize(
    ("known", "dice", "damage", "learned"),
    [(0, (3,), 0, 0), (0, (4, 2, 5), 5, 0), (0, (6, 2, 5), 5, 1), (1, (1, 4, 2, 5), 5, 0)],
)
def test_improvising(known, dice, damage, learned):
    fight = mage(*[Magic("orb", 2, "ice")] * known)
    fight.use("A", "Improvise", "Ogre", dice=dice, answers={"circle": 1, "learn": True})
    assert (fight.wounds("Ogre"), fight.health("A")) == (damage, 25 - known - learned)
    assert fight["A"].used == {"improvise": 1} | {m.id: 1 for m in fight["A"].magic[known:]}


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
    assert spell_design.circle_needed(aspects, ritual) == circle


@pytest.mark.parametrize(("dice", "kept"), [((2, 1), 2), ((6, 1), 0)])
def test_siphon_steals_half_rounded_up_or_all_on_a_crit(dice, kept):
    fight = mage(Magic("siphon", 2))
    fight.use("A", "Siphon 2", "Ogre", dice=dice)
    fight.apply("A", Damage(9))
    fight.apply("Ogre", Damage(9), Healing(5))
    assert (fight.wounds("Ogre"), fight.wounds("A")) == (9 - kept, 4 + kept)


@pytest.mark.parametrize("denied", [False, True])
def test_raise_dead_returns_its_target_knocked_out_at_zero(denied):
    fight = SimpleAttackFight(hero("A", cure_mage=5, magic=(Magic("raise dead", 2),)), hero("B"))
    fight.do(outcomes.set_dead, fight["B"].id, True)
    if denied:
        fight.apply("B", condition("Soul denied"))
    fight.use("A", "Raise Dead 2", "B")
    assert (fight["B"].dead, fight.health("B")) == (denied, 0)
    assert bool(fight["B"].status("knocked out")) != denied


@pytest.mark.parametrize(
    ("further", "face", "safe"),
    [
        (0, 1, False),
        (0, 2, True),
        (1, 3, False),
        (1, 4, True),
    ],
)
def test_teleport_errs_more_at_the_longer_range(further, face, safe):
    fight = mage(Magic("teleport", 3))
    fight.use("A", "Teleport 3", dice=(face,), answers={"option": further})
    assert fight.log()[-1].endswith("arrives safely.") == safe


@pytest.mark.parametrize(("circle", "stopped"), [(2, True), (3, False)])
def test_counter_spell_stops_its_own_circle_or_less(circle, stopped):
    fight = mage(Magic("counter spell", 2), magic=(Magic("wings", circle),))
    fight.use("Ogre", f"Wings {circle}")
    fight.use("A", "Counter Spell 2", "Ogre")
    assert (fight["Ogre"].ritual is None) == stopped


def test_a_first_circle_sword_lasts_one_attack():
    fight = mage(Magic("sword", 1, "fire"))
    fight.use("A", f"{Element.FIRE} Sword 1")
    fight.next(6)
    fight.use("A", f"{Element.FIRE} Sword", "Ogre")
    assert (
        f"Ogre takes 5 {Element.FIRE}: hp 100 → 95." in fight.log(),
        fight.status_details("A"),
    ) == (
        True,
        [],
    )


def test_fear_is_not_halved_but_is_resisted_and_eased():
    party = hero("A", ["courageous speech"], trickster=1), hero("B", soldier=5)
    fight = SimpleAttackFight(*party).start_battle(boss(magic=(Magic("scare", 4),)))
    fight.use("Ogre", "Scare 4", "A", "B")
    assert (fight.penalty("A"), fight.penalty("B")) == (3, 1)
    fight.use("A", "Courageous Speech", "A", "B")
    fight.apply("B", condition("Shielded", 1))
    fight.use("Ogre", "Scare 4", "B")
    assert (fight.penalty("A"), fight.penalty("B")) == (2, 0)


def test_a_sleeper_loses_turns_until_harmed():
    fight = mage()
    fight.apply("B", condition("Asleep"))
    assert fight.next() == ["Ogre"]
    fight.apply("B", Damage(1))
    assert fight.next(2) == ["A", "B"]


def test_heal_magic_harms_the_undead():
    fight = mage(Magic("cure"), undead=True)
    fight.use("A", "Cure 1", "Ogre", dice=(2, 4), answers={f"ask A {fight['A'].magic[0].id}": True})
    assert fight.wounds("Ogre") == 4


def adept(*knows, rules=(), **levels):
    return SimpleAttackFight(hero("A", knows, **levels), rules=rules).start_battle(
        boss(defenses=(Defense("axes"), Defense("fire"), Defense("jokes")))
    )


def test_a_grapple_builds_until_a_sleeper_hold_takes():
    fight = adept("grapple", "sleeper hold", grappler=9)
    fight.use("A", "Sleeper Hold", "Ogre", dice=(6,))
    fight.use("A", "Grapple", "Ogre", dice=(3,))
    assert (fight.penalty("A"), fight.status_details("Ogre")) == (1, [("grappled", 2, None)])
    fight.use("A", "Sleeper Hold", "Ogre", dice=(6, 4))
    assert (fight.wounds("Ogre"), fight.status_details("Ogre")[-1]) == (0, ("knocked out", 1, 4))


def test_a_skill_roll_escapes_a_grapple():
    fight = adept("grapple", grappler=5)
    fight.use("A", "Grapple", "Ogre")
    fight.use("Ogre", "Escape", dice=(4,))
    assert fight.penalty("Ogre") == 1
    fight.use("Ogre", "Escape", dice=(5,))
    assert (fight.penalty("Ogre"), fight.penalty("A")) == (0, 0)


def test_letting_go_frees_the_grappled_outside_a_fight():
    fight = SimpleAttackFight(hero("A", ["grapple"], grappler=5), hero("B"))
    fight.use("A", "Grapple", "B")
    fight.use("A", "Let go")
    assert (fight.penalty("A"), fight.penalty("B")) == (0, 0)


def test_a_grappler_keeps_its_hold_on_one_when_another_escapes():
    fight = adept("grapple", grappler=5)
    fight.do(fights.add, boss("Troll"))
    for foe in "Ogre", "Troll":
        fight.use("A", "Grapple", foe, dice=(4,))
    fight.use("Ogre", "Escape", dice=(5,))
    fight.use("A", "Let go")
    assert fight.penalty("Troll") == 0


def test_mastered_style_deals_the_attack_roll():
    fight = adept("mastered style", grappler=13)
    fight.use("A", "Unarmed", "Ogre", dice=(5,))
    assert fight.wounds("Ogre") == 5


def test_a_chi_bomb_takes_a_minute_and_a_d6_for_each_hp():
    fight = adept("chi bomb", grappler=17)
    fight.use("A", "Chi Bomb", "Ogre")
    fight.next(18)
    draft = fight.use("A", "Complete Chi Bomb", dice=(2, 1, 2, 3), answers={"hp": 3})
    assert (draft.flags, fight.wounds("A"), fight.wounds("Ogre")) == ([], 3, 6)


def test_only_six_sided_dice_explode():
    bonuses, damage = (
        [{"step": "modify", "figure": "dice crit"}],
        [{"step": "damage", "amount": "1d60"}],
    )
    surge = ability(
        "Surge", {"on": "used", "do": [{"step": "attack", "bonuses": bonuses, "damage": damage}]}
    )
    fight = adept(surge.maneuver, trickster=1)
    fight.use("A", "Surge", "Ogre", dice=(3, 60))
    assert fight.wounds("Ogre") == 60


def test_assassinate_explodes_blitzer_dice():
    fight = adept("assassinate", trickster=1)
    fight.use("A", "Assassinate", "Ogre", dice=(2, 6, 4), answers={"blitz": True})
    assert fight.wounds("Ogre") == 11


@pytest.mark.parametrize(("rules", "each_round"), [((), 2), ((house_rules.RARE_RESOURCES,), 4)])
def test_resources_spare_the_use(rules, each_round):
    fight = adept("alchemist fire", trickster=5, rules=rules)
    fight.use("A", "Alchemist Fire", "Ogre", dice=(3, 3), answers={"waived": True})
    fight.next(10)
    assert (fight.wounds("Ogre"), fight["A"].used) == (3 * each_round, {})


def test_a_brewed_poison_is_one_free_dose():
    fight = adept("brew poison", trickster=5)
    fight.use("A", "Brew Poison", dice=(4,), answers={"element": "poison"})
    assert fight.health("A") == 17
    fight.use("A", f"{Element.POISON} Orb 2 dose", "Ogre", dice=(2, 3, 4))
    assert (fight.wounds("Ogre"), fight["A"].magic) == (7, ())


def test_talkers_damage_lasts_a_round_and_its_use_an_hour():
    fight = adept("talker", trickster=5)
    fight.use("A", "Talker", "Ogre", dice=(4, 5, 6))
    assert fight.health("Ogre") == 89
    fight.next(2)
    spend(fight, "adventure", hours=1)
    assert (fight.health("Ogre"), fight["A"].used) == (100, {})


def test_learn_defenses_identifies_tier_of_them():
    fight = adept("learn defenses", trickster=5)
    fight.use("A", "Learn Defenses", "Ogre")
    assert fight.log()[-1] == "Ogre has a Defense against axes, fire."


@pytest.mark.parametrize(("face", "works"), [(3, False), (4, True)])
@pytest.mark.parametrize(
    ("known", "variant"),
    [
        (Training("tumble", off_class=True), ()),
        (Training("tumble"), (house_rules.CHALLENGE_TRICKS,)),
        (Training("wind jump"), (house_rules.CHALLENGE_ARTS,)),
        (Magic("safe landing"), (house_rules.CHALLENGE_MAGIC,)),
    ],
)
def test_off_class_maneuvers_and_challenge_variants_roll_first(known, variant, face, works):
    field = "magic" if isinstance(known, Magic) else "maneuvers"
    fight = SimpleAttackFight(hero("A", day_mage=1, **{field: (known,)}), rules=variant)
    fight.use("A", catalogue.title(known), dice=(face,))
    assert ("gets nothing" not in fight.log()[-1]) == works


def test_magic_below_the_highest_circle_faces_no_challenge():
    fight = mage(Magic("orb", 2, "ice"), rules=[house_rules.CHALLENGE_MAGIC])
    fight.use("A", f"{Element.ICE} Orb 2", "Ogre", dice=(2, 1, 1))
    assert fight.wounds("Ogre") == 2


def test_the_tables_own_maneuver_uses_the_same_vocabulary():
    attack = {"step": "attack", "damage": [{"step": "damage", "amount": "1d6 per tier + 1"}]}
    fight = adept(
        ability("Pepper", {"on": "used", "do": [attack]}, uses="odd").maneuver, trickster=5
    )
    fight.use("A", "Pepper", "Ogre", dice=(2, 3, 4))
    assert (fight.wounds("Ogre"), fight["A"].used) == (8, {fight["A"].maneuvers[0].id: 1})


def test_an_idea_is_told_its_circle_and_resolves_like_any_spell():
    fight = mage()
    idea = {"name": "Hail", "area": 1, "amount": 2, "element": "ice"}
    fight.do(level_and_learn.design_magic, fight["A"].id, answers=idea | {"learn": True})
    assert (
        "Hail: Needs circle 3 as a spell, or circle 2 as a ritual (area 2, dice 2)." in fight.log()
    )
    fight.use("A", "Hail 3", "Ogre", dice=(5, 4))
    assert fight.log()[-1] == f"Ogre takes 5 {Element.ICE}: hp 100 → 95."


def test_training_takes_a_week_for_each_circle_or_tier():
    fight = mage()
    magic = take_up(fight, "A", training.magic, circle=2)
    art = take_up(fight, "A", training.maneuver, kind="art", maneuver="evasion")
    spend(fight, days=13)
    assert (fight["A"].magic, fight["A"].maneuvers) == ((), ())
    spend(fight, days=8)
    assert (finished(fight, magic), finished(fight, art)) == ("Day 14, 12:00", "Day 21, 12:00")
    assert {f"A learns {Element.FIRE} Orb 2.", "A learns Evasion."} <= set(fight.log())
    assert fight["A"].maneuvers[0].off_class


def test_training_proposes_magic_that_is_not_known_yet():
    fight = SimpleAttackFight(hero("A", war_mage=5, magic=(Magic("orb", 2, "fire"),)))
    take_up(fight, "A", training.magic)
    spend(fight, days=14)
    assert len(fight["A"].magic) == 2


def test_an_area_with_nobody_in_it_is_not_wasted():
    fight = mage(Magic("burst", 2, "fire"))
    with pytest.raises(Refusal, match="Tick everyone"):
        fight.use("A", f"{Element.FIRE} Burst 2")
    assert fight["A"].used == {}


def test_a_slow_heal_harms_the_undead_too():
    fight = mage(Magic("slow heal"), undead=True)
    fight.use("A", "Slow Heal 1", "Ogre")
    fight.next(2)
    fight.resolve(dice=(4,))
    assert fight.wounds("Ogre") == 4


def test_renaming_magic_does_not_bring_back_its_use():
    fight = mage(Magic(Spell(name="Hail")), Magic(Spell(name="Hail")))
    fight.use("A", "Hail 1")
    cast, spare = fight["A"].magic
    renamed = replace(cast, spell=Spell(name="Sleet"))
    fight.do(document_edits.save, replace(fight["A"], magic=(renamed, spare)))
    assert [limits.of_known(fight["A"], each).left(fight["A"]) for each in fight["A"].magic] == [
        0,
        1,
    ]
