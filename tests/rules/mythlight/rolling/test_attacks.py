import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.model.questions import DiceQuestion, FigureOverride
from narrator_desk.model.rule_language.rules import Check, Heal, Modify
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.enums import Attribute, Counter, Feat, Proficiency, Stat
from narrator_desk.rules.mythlight.events import Attacked, Checked
from narrator_desk.rules.mythlight.rolling import damage
from tests.fixtures.mythlight_fight import (
    MythlightFight,
    condition,
    dice,
    hero,
    lasting,
    npc,
    spell_damage,
    used,
)

MAUL = Weapon(
    name="Maul", damage=(DamagePart("3", "blunt"),), modifier=1, proficiency=Proficiency.HEAVY_MELEE
)
BOW = Weapon(name="Bow", range=6, modifier=1, proficiency=Proficiency.LIGHT_FINESSE)
BOLT = Spell(name="Bolt", rules=used(spell_damage(2, "fire")), modifier=1, level=1)
WAVE = Spell(name="Wave", rules=used(Check(Feat.REFLEX, failed=(spell_damage(2, "ice"),))))
# Every figure is different, so that a sum shows which went into it.
ODO = hero(
    "Odo",
    level=3,
    attributes={Attribute.BODY: 10, Attribute.SKILL: 20, Attribute.MIND: 2},
    feats={Feat.MIGHT: 1, Feat.FINESSE: 2, Feat.ARCANE: 1, Feat.SPIRIT: 2},
    proficiencies={Proficiency.HEAVY_MELEE: 2, Proficiency.LIGHT_FINESSE: 3},
    traits=(Trait(name="Keen", rules=lasting(Modify(Stat.ACCURACY, 100))),),
    weapons=(MAUL, BOW),
    spells=(BOLT, WAVE, Spell(name="Mend", rules=used(Heal(3)))),
)
PLAIN = hero("Odo", proficiencies=ODO.proficiencies, weapons=(MAUL, BOW))


def duel(odo=PLAIN, **rat):
    fight = MythlightFight(odo)
    fight.start(npc("Rat", **rat))
    return fight


def attack(fight, weapon="Maul", faces=(4, 4), **answers):
    return fight.action("Odo", weapon, "Rat", answers={"attack": dice(*faces), **answers})


def result(fight):
    return fight.events(Attacked)[-1].result


def dice_thrown(draft):
    return next(each.count for each in draft.ask.asked if isinstance(each, DiceQuestion))


@pytest.mark.parametrize(
    ("weapon", "held", "bonus"),
    [
        ("Maul", "proficient", 2 + 1 + 100),
        ("Bow", "proficient", 3 + 1 + 100),
        ("Maul", "off hand", 10),
        ("Bow", "off hand", 20),
        ("Maul", "improvised", 11),
        ("Something thrown", None, 22),
        ("Unarmed", None, 11),
        ("Bolt", None, 3 + 1 + 100),
    ],
)
def test_each_attack_formula(weapon, held, bonus):
    fight = duel(ODO)
    attack(fight, weapon, grip=held)
    assert result(fight).bonus == bonus


def test_no_proficiency_is_improvised():
    fight = duel(replace(ODO, proficiencies={}))
    attack(fight)
    assert result(fight).bonus == 11


@pytest.mark.parametrize(("range", "bonus"), [(1, 3), (5, 1)])
def test_an_npc_attacks_with_body_or_skill(range, bonus):
    attributes = {Attribute.BODY: 3, Attribute.SKILL: 1}
    fight = duel(attributes=attributes, weapons=(Weapon(name="Spit", range=range),))
    fight.action("Rat", "Spit", "Odo")
    assert result(fight).bonus == bonus


@pytest.mark.parametrize(
    ("faces", "armor", "lost"),
    [
        ((3, 2), 8, 3),
        ((2, 2), 8, 0),
        ((6, 6), 99, 6),
        ((1, 1), 1, 0),
        ((1, 1), 0, 3),
        ((6, 6), 0, 6),
    ],
)
def test_an_attack_hits_at_the_armor_unless_it_is_a_critical(faces, armor, lost):
    fight = duel(armor=armor)
    attack(fight, faces=faces)
    assert fight["Rat"].wounds == lost


@pytest.mark.parametrize(("grows", "lost"), [(1, 9), (0, 6)])
def test_a_third_six_triples_damage_unless_the_house_rule_says_not(grows, lost):
    fight = duel()
    fight.do(
        document_edits.save,
        replace(fight.documents.campaign, house_rules={"midnight grows": grows}),
    )
    attack(fight, faces=(6, 6, 6), advantage=FigureOverride(added=1))
    assert fight["Rat"].wounds == lost


def test_midnight_comes_before_weakness_and_then_guard():
    fight = duel(health=10, weaknesses=("blunt",))
    fight.do(document_edits.save, replace(fight["Rat"], guard=2))
    attack(fight, faces=(6, 6))
    assert (fight["Rat"].guard, fight.health("Rat")) == (0, 3)


def test_each_part_is_weighed_on_its_own():
    torch = replace(MAUL, damage=damage.read_parts("3 blunt + 1d4 fire"))
    fight = duel(replace(PLAIN, weapons=(torch,)), resistances=("blunt",), weaknesses=("fire",))
    attack(fight, **{"dice 1": dice(3)})
    assert fight["Rat"].wounds == 2 + 5


@pytest.mark.parametrize(("how", "wounds"), [("resistances", 3), ("weaknesses", 9)])
def test_parts_of_one_type_are_summed_before_they_are_weighed(how, wounds):
    spiked = replace(MAUL, damage=damage.read_parts("3 blunt + 1d4 blunt"))
    fight = duel(replace(PLAIN, weapons=(spiked,)), **{how: ("blunt",)})
    attack(fight, **{"dice 1": dice(3)})
    assert fight["Rat"].wounds == wounds


def test_a_penalty_written_after_the_type_is_taken_off():
    fight = duel(replace(PLAIN, weapons=(replace(MAUL, damage=damage.read_parts("3 blunt - 1")),)))
    attack(fight)
    assert fight["Rat"].wounds == 2


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("2 slash + 1d4 fire", "2 Slash + 1d4 Fire"),
        ("3 fire damage", "3 Fire"),
        ("3 damage", "3"),
        ("1 pierce and 2 frost", "1 Puncture + 2 Ice"),
        ("1d6+1 holy light", "1d6 + 1 Holy Light"),
    ],
)
def test_damage_is_read_as_narrators_write_it(text, written):
    assert damage.as_text(damage.read_parts(text)) == written


@pytest.mark.parametrize(("call", "lost", "grace"), [("success", 5, 0), ("failure", 0, 1)])
def test_an_attack_can_be_called_with_its_damage(call, lost, grace):
    fight = duel()
    attack(fight, result=call, damage=FigureOverride(added=2))
    assert (fight["Rat"].wounds, fight["Odo"].grace.points) == (lost, grace)


def test_fatigue_lowers_the_attack_and_not_the_damage():
    fight = duel(replace(PLAIN, fatigue=1))
    attack(fight)
    assert (result(fight).bonus, fight["Rat"].wounds) == (1, 3)


@pytest.mark.parametrize(("cover", "penalty"), [("flimsy", 1), ("sturdy", 2), ("reinforced", 3)])
def test_partial_cover_counts_only_against_ranged_attacks(cover, penalty):
    fight = duel()
    attack(fight, "Bow", cover=cover)
    attack(fight, "Maul", cover=cover, grip="proficient")
    assert [each.result.bonus for each in fight.events(Attacked)] == [4 - penalty, 3]


@pytest.mark.parametrize(
    ("answers", "count"),
    [
        ({"cover": "half"}, 1),
        ({"cover": "half", "crowded": True}, 0),
        ({"cover": "half", "advantage": FigureOverride(added=1)}, 2),
        ({"attacker light": "dark"}, 1),
        ({"attacker light": "dim"}, 2),
        ({"target light": "blinding"}, 3),
        ({"target light": "dark"}, 2),
    ],
)
def test_advantage_and_disadvantage_cancel_one_for_one(answers, count):
    assert dice_thrown(attack(duel(), "Bow", **answers)) == count


@pytest.mark.parametrize("answers", [{"distance": 7}, {"cover": "full"}])
def test_an_attack_out_of_range_or_at_full_cover_misses_and_says_why(answers):
    fight = duel()
    assert attack(fight, "Bow", (6, 6), **answers).flags
    assert fight["Rat"].wounds == 0


def test_a_second_attack_and_a_third_action_are_flagged_but_happen():
    fight = duel()
    assert attack(fight).flags == []
    assert attack(fight).flags == ["Odo has already attacked this turn."]
    assert "Odo has no Actions left." in attack(fight).flags
    assert fight["Rat"].wounds == 9


def test_there_is_one_reaction_a_scene():
    fight = duel()
    assert fight.action("Rat", "Club", "Odo").flags == []
    assert fight.action("Rat", "Club", "Odo").flags == ["Rat has no Reaction left this scene."]
    fight.end_scene()
    assert fight.action("Rat", "Club", "Odo").flags == []


def test_a_held_action_is_paid_on_the_turn_and_lapses_at_the_next():
    fight = duel()
    fight.action("Odo", "Hold an Action", answers={"trigger": "if it moves"})
    turn_state = fight.encounter.turn_states[fight["Odo"].id]
    assert (turn_state.spent, turn_state.held) == (1, "if it moves")
    fight.end_scene()
    assert fight.encounter.turn_states[fight["Odo"].id].held is None


def test_a_held_attack_costs_no_reaction():
    fight = duel()
    fight.action("Odo", "Hold an Action")
    fight.next()
    assert attack(fight).flags == []
    turn_state = fight.encounter.turn_states[fight["Odo"].id]
    assert (turn_state.held, turn_state.reactions) == (None, 0)


def test_a_spell_costs_its_level_and_adds_half_of_arcane():
    fight = duel(ODO)
    attack(fight, "Bolt")
    assert (fight["Odo"].mana_spent, fight["Rat"].wounds) == (1, 2 + 2)


def test_upcasting_past_the_unlocked_level_or_the_mana_is_flagged():
    fight = duel(ODO)
    assert attack(fight, "Bolt", mana=3).flags == ["Odo can cast spells up to level 2."]
    assert f"Odo has only 1 {Counter.MANA}." in attack(fight, "Bolt", mana=2).flags


def test_a_resisted_spell_makes_no_attack_and_spares_those_who_meet_its_cs():
    fight = MythlightFight(ODO)
    fight.start(npc("Rat"), npc("Bat"))
    fight.action("Odo", "Wave", "Rat", "Bat", answers={"Rat": dice(5, 4), "Bat": dice(4, 4)})
    assert fight.events(Checked)[0].result.target == 5 + 4
    assert (fight["Rat"].wounds, fight["Bat"].wounds) == (0, 4)
    assert attack(fight).flags == []


def test_a_willing_target_needs_no_roll():
    fight = duel(replace(ODO, wounds=5))
    fight.action("Odo", "Mend", "Odo")
    assert (fight["Odo"].wounds, fight.events(Attacked)) == (2, [])


@pytest.mark.parametrize(("face", "spent", "lost"), [(3, 3, 4), (5, 0, 0)])
def test_madness_costs_a_d6_even_for_a_cantrip(face, spent, lost):
    fight = duel(ODO)
    fight.apply("Odo", condition("Madness"))
    fight.action("Odo", "Wave", "Rat", answers={"madness": dice(face), "Rat": dice(1, 2)})
    assert (fight["Odo"].mana_spent, fight["Rat"].wounds) == (spent, lost)
    assert fight.encounter.turn_states[fight["Odo"].id].spent == 1


@pytest.mark.parametrize(
    ("bearer", "name", "count"),
    [("Rat", "Prone", 3), ("Rat", "Restrained", 3), ("Rat", "Blinded", 3), ("Odo", "Blinded", 1)],
)
def test_conditions_that_give_or_take_a_die(bearer, name, count):
    fight = duel()
    fight.apply(bearer, condition(name))
    assert dice_thrown(attack(fight)) == count


def test_blindness_counts_once():
    fight = duel()
    fight.apply("Odo", condition("Blinded"))
    assert dice_thrown(attack(fight, **{"attacker light": "dark"})) == 1


def test_weakened_comes_before_midnight_and_forbids_a_harmless_attack():
    fight = duel()
    fight.apply("Odo", condition("Weakened", 2))
    attack(fight, faces=(6, 6))
    assert fight["Rat"].wounds == 2
    assert "An attack that would deal no damage cannot be made." in attack(fight, "Bow").flags
