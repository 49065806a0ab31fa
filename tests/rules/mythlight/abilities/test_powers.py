import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, outcome_edits
from narrator_desk.dice.rolling import seeded
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.tiles import Box
from narrator_desk.model.calendar import HOUR, MINUTE
from narrator_desk.model.clock import clock_of
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import ChangeCounter, Condition, Damage, GiveCondition
from narrator_desk.model.questions import FigureOverride, RecordedAnswers
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import (
    Attack,
    Check,
    DealDamage,
    Give,
    Grant,
    Heal,
    Modify,
    Period,
    Prevent,
    Runs,
    on,
)
from narrator_desk.rules.mythlight import catalogue_hooks, figures
from narrator_desk.rules.mythlight.abilities import costs, powers
from narrator_desk.rules.mythlight.catalogue_entries import (
    Area,
    DamagePart,
    Gear,
    Spell,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.characters import equipment
from narrator_desk.rules.mythlight.downtime import rest
from narrator_desk.rules.mythlight.enums import ActionType, Attribute, Feat, Stat
from narrator_desk.rules.mythlight.events import Attacked, Hurt
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.rules.mythlight.rolling import attacks, weapon_choice
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import MythlightFight, condition, dice, hero, lasting, npc, used

SWORD = Weapon(name="Sword", damage=(DamagePart("2", "slash"),), stated_attack=0)
HIT = {"result": "success"}
FAILS = dice(1, 2)
FLAME = DealDamage("2 + spell_damage + upcast", "fire")
CONE = Spell(
    name="Cone",
    level=1,
    range=0,
    area=Area(Shape.CONE, 2),
    upcast_size=1,
    rules=used(Check(Feat.REFLEX, failed=(FLAME,))),
)


def duel(*traits, **fields):
    fight = MythlightFight(hero("A", weapons=(SWORD,), traits=traits, **fields))
    fight.start(npc("Orc"))
    return fight


def armor(fight):
    return figures.armor(fight.documents, fight["A"]).value


def test_a_bonus_against_a_condition_counts_only_while_the_target_bears_it():
    fight = duel(
        Trait(name="Kick", rules=lasting(Modify(Stat.DAMAGE, 3, when=("target has: prone",))))
    )
    fight.action("A", "Sword", "Orc", answers=HIT)
    assert fight.health("Orc") == 18
    fight.apply("Orc", condition("Prone"))
    fight.action("A", "Sword", "Orc", answers=HIT)
    assert fight.health("Orc") == 13


def test_a_trait_gives_a_second_attack():
    fight = duel(Trait(name="Quick", rules=lasting(Modify(Stat.ATTACKS, 1))))
    assert [fight.action("A", "Sword", "Orc", answers=HIT).flags for _ in range(2)] == [[], []]


def test_a_second_weapon_in_one_turn_is_off_hand():
    swords = replace(SWORD, stated_attack=3), replace(SWORD, name="Other", stated_attack=3)
    fight = MythlightFight(hero("A", weapons=swords, attributes={Attribute.BODY: 1}))
    fight.start(npc("Orc"))
    for name in "Sword", "Other":
        fight.action("A", name, "Orc")
    fight.end_scene()
    fight.action("A", "Other", "Orc")
    assert [each.result.bonus for each in fight.events(Attacked)] == [3, 1, 3]


def test_the_weapon_in_hand_is_known_by_its_serial_and_not_its_name():
    fight = MythlightFight(hero("A", weapons=(replace(SWORD, stated_attack=3),) * 2))
    fight.start(npc("Orc"))
    first, second = fight["A"].weapons
    fight.do(attacks.with_weapon, fight["A"].id, first, fight["Orc"].id)
    fight.do(attacks.with_weapon, fight["A"].id, second, fight["Orc"].id)
    fight.do(attacks.with_weapon, fight["A"].id, replace(first, name="Sting"), fight["Orc"].id)
    assert [each.result.bonus for each in fight.events(Attacked)] == [3, 0, 3]


def test_a_weapon_is_chosen_by_its_serial_wherever_it_is_in_the_list():
    held = [replace(SWORD, serial=serial, modifier=n) for n, serial in enumerate("ab")]
    for weapons in held, held[::-1]:
        draft = Draft(DocumentIndex(()), RecordedAnswers(seeded(1), {"weapon": "b"}))
        assert weapon_choice.choose_weapon(draft, weapons) == held[1]


def test_a_toggled_trait_holds_until_it_is_used_again():
    fight = duel(
        Trait(
            name="Wall",
            use=ActionType.FREE,
            rules=used(Grant(lasting(Modify(Stat.ARMOR, 2)), toggle=True)),
        )
    )
    assert armor(fight) == 4
    fight.action("A", "Wall", "Orc")
    fight.end_scene()
    assert armor(fight) == 6
    fight.action("A", "End Wall")
    assert (armor(fight), fight.encounter.turn_states[fight["A"].id].spent) == (4, 0)


def test_a_timed_trait_runs_out():
    fight = duel(
        Trait(
            name="Brace",
            use=ActionType.ACTION,
            rules=used(Grant(lasting(Modify(Stat.ARMOR, 2)), lasts="2 rounds")),
        )
    )
    fight.action("A", "Brace")
    fight.end_scene()
    assert armor(fight) == 6
    fight.end_scene()
    assert armor(fight) == 4


def test_effects_for_one_attack_go_with_that_attack_alone():
    fight = duel(
        Trait(
            name="Smash",
            use=ActionType.ATTACK,
            rules=used(Attack("any", bonuses=(Modify(Stat.DAMAGE, 2),))),
        )
    )
    fight.action("A", "Smash", "Orc", answers=HIT)
    fight.action("A", "Sword", "Orc", answers=HIT)
    assert fight.health("Orc") == 20 - 4 - 2


def test_a_trait_with_no_effects_spends_its_cost_and_shows_its_text():
    fight = duel(
        Trait(name="Shout", text="All turn to look.", use=ActionType.ACTION, mana=1), caster=True
    )
    assert any("All turn to look." in chip.hint for chip in fight.lineup()[0].chips)
    fight.action("A", "Shout")
    assert {"A uses Shout.", "Shout: All turn to look."} <= set(fight.log())
    assert (fight.encounter.turn_states[fight["A"].id].spent, fight["A"].mana_spent) == (1, 1)


@pytest.mark.parametrize(("level", "uses"), [(1, 1), (5, 1), (6, 2), (12, 3)])
def test_uses_grow_with_level_and_come_back_on_sleep(level, uses):
    fight = MythlightFight(
        hero("A", level=level, traits=(Trait(name="Luck", uses="[1, 2 at 6, 3 at 12]"),))
    )
    for left in range(uses, 0, -1):
        assert not fight.action("A", f"Luck ({left} left)").flags
    fight.do(rest.rest, fight["A"].id, 60)
    assert fight.action("A", "Luck (0 left)").flags == ["A has no use of Luck left."]
    fight.do(rest.sleep, fight["A"].id, 8 * 60)
    assert fight["A"].used == {}


def test_a_use_that_comes_back_each_scene_does():
    fight = duel(Trait(name="Jab", uses=1, refresh=Period.ROUND))
    fight.action("A", "Jab (1 left)")
    fight.end_scene()
    assert not fight.action("A", "Jab (1 left)").flags


def test_a_potion_is_used_up():
    potion = Gear(
        name="Cordial",
        sort=GearType.POTION,
        use=ActionType.ACTION,
        range=1,
        rules=used(Heal(3)),
        uses=1,
        refresh=Period.NEVER,
    )
    fight = MythlightFight(hero("A", wounds=10, gear=(potion, potion)))
    fight.action("A", "Cordial (2 left)")
    assert (fight.health("A"), len(fight["A"].gear), fight["A"].used) == (13, 1, {})


def test_a_trait_keeps_a_condition_away():
    fight = duel(Trait(name="Stout", rules=lasting(Prevent("feared"))))
    fight.apply("A", condition("Feared"))
    assert fight.statuses("A") == []


@pytest.mark.parametrize(
    ("fields", "answers", "told"),
    [
        ({}, HIT, True),
        ({}, {"result": "failure"}, False),
        ({"rules": used(DealDamage(2))}, HIT, False),
        ({"rules": used(DealDamage(2)), "digest": "imported"}, HIT, True),
        ({"rules": used(Check(Feat.SPIRIT)), "runs": Runs.PART}, {"Orc": FAILS}, True),
        ({"rules": used(Check(Feat.SPIRIT)), "runs": Runs.PART}, {"Orc": dice(5, 6)}, False),
    ],
)
def test_text_that_the_desk_cannot_run_is_told_when_a_spell_lands(fields, answers, told):
    fight = duel(spells=(Spell(name="Hush", text="It cannot speak.", **fields),))
    fight.action("A", "Hush", "Orc", answers=answers)
    assert ("Hush: It cannot speak." in fight.log()) == told


def test_an_area_that_heals_passes_over_enemies():
    balm = Spell(name="Balm", rules=used(Heal(3)), range=0, area=Area(Shape.RADIUS, 2))
    fight = MythlightFight(hero("A", spells=(balm,)), "B")
    fight.start(npc("Orc"))
    Floor(fight, A=(5, 5), B=(5, 6), Orc=(6, 5))
    fight.do(outcome_edits.apply, fight.ids("B", "Orc"), Damage(5))
    fight.action("A", "Balm")
    assert (fight.health("B"), fight.health("Orc")) == (18, 15)


def test_an_upcast_cone_grows_costs_more_and_catches_those_in_it():
    fight = MythlightFight(hero("A", level=3, spells=(CONE,), attributes={Attribute.MIND: 2}))
    fight.start(npc("Near"), npc("Far"), npc("Aside"))
    Floor(fight, A=(2, 5), Near=(3, 5), Far=(5, 6), Aside=(3, 6))
    draft = fight.action("A", "Cone", "Near", answers={"mana": 2, "Near": FAILS, "Far": FAILS})
    assert [fight.health(each) for each in ("Near", "Far", "Aside")] == [16, 16, 20]
    assert (figures.mana(fight.documents, fight["A"]), draft.flags) == (2, [])


def test_a_line_runs_through_its_target_and_catches_those_before_and_behind():
    fight = MythlightFight(hero("A", spells=(replace(CONE, area=Area(Shape.LINE, 6)),)))
    places = {"Before": (4, 6), "Mark": (5, 6), "Behind": (8, 7), "Aside": (4, 5), "Far": (11, 8)}
    fight.start(*map(npc, places))
    Floor(fight, A=(2, 5), **places)
    draft = fight.action("A", "Cone", "Mark", answers=dict.fromkeys(places, FAILS))
    assert ([fight.health(each) for each in places], draft.flags) == ([18, 18, 18, 20, 20], [])


def test_damage_that_is_aimed_at_nobody_is_flagged():
    assert duel(spells=(CONE,)).action("A", "Cone").flags == [
        "Click a target in the turn order or on the map."
    ]


def test_an_area_of_the_wrong_size_is_flagged():
    fight = MythlightFight(hero("A", spells=(CONE,)))
    (orc,) = fight.start(npc("Orc"))
    Floor(fight, A=(2, 5), Orc=(3, 5))
    area = Template(Shape.CONE, Box(2, 5), 6)
    action = fight.system.maps.area_actions(fight.documents, fight["A"].id, area, [orc])[0]
    assert fight.do(action.edit).flags == ["The area of Cone is a cone 2."]


def test_resisting_may_negate_all_but_the_damage():
    fight = duel(
        spells=(
            replace(CONE, rules=used(Check(Feat.REFLEX, 0, (FLAME, Give("feared")), (FLAME,)))),
        )
    )
    fight.action("A", "Cone", "Orc", answers={"Orc": dice(5, 5)})
    assert (fight.health("Orc"), fight.statuses("Orc")) == (18, [])


def test_an_npc_upcasts_without_mana():
    fight = MythlightFight("A")
    fight.start(npc("Witch", fixed=0, spells=(CONE,), attributes={Attribute.MIND: 3}))
    fight.action("Witch", "Cone", "A", answers={"level": 3, "A": FAILS})
    assert fight.health("A") == 20 - (2 + 2 + 2)


def test_upcasting_adds_to_healing():
    fight = MythlightFight(
        hero(
            "A",
            level=6,
            wounds=15,
            spells=(Spell(name="Mend", level=1, rules=used(Heal("3 + 2 * upcast"))),),
        )
    )
    fight.action("A", "Mend", answers={"mana": 3})
    assert fight.health("A") == 5 + 3 + 4


def test_a_ritual_costs_time_instead_of_mana_and_is_flagged_in_combat():
    ward = Spell(
        name="Ward",
        level=1,
        ritual=True,
        rules=used(Grant(lasting(Modify(Stat.ARMOR, 1)), lasts="1 round")),
    )
    fight = MythlightFight(hero("A", spells=(ward,)))
    fight.apply("A", condition("Bleed"))
    fight.action("A", "Ward as a ritual")
    assert (fight["A"].mana_spent, clock_of(fight.documents).now) == (0, 8 * HOUR + 10 * MINUTE)
    assert fight.statuses("A") == ["Ward"]
    fight.action("A", "Ward as a ritual", answers={"clock": False})
    fight.start(npc("Orc"))
    assert fight.action("A", "Ward as a ritual").flags == ["A ritual cannot be cast during combat."]
    assert clock_of(fight.documents).now == 8 * HOUR + 10 * MINUTE


def test_amending_a_poison_tick_adds_no_stacks():
    fight = duel()
    fight.apply("Orc", Damage(3, "poison"))
    fight.end_scene()
    fight.do(outcome_edits.amend, fight.events(Hurt)[-1], answers={"amount": 2})
    assert (fight.statuses("Orc"), fight.health("Orc")) == (["Poison 2"], 15)


def test_poison_damage_from_another_condition_adds_stacks():
    fight = duel()
    fumes = Condition(name="Fumes", rules=(on(Moment.TURN_STARTS, DealDamage(2, "poison")),))
    fight.do(document_edits.save, fumes)
    fight.apply("Orc", GiveCondition("Fumes", fumes.id))
    fight.next()
    assert fight.statuses("Orc") == ["Fumes", "Poison 2"]


@pytest.mark.parametrize(("minutes", "healed"), [(9, 0), (10, 3), (119, 3), (120, 6), (600, 12)])
def test_a_rest_heals_level_an_hour_from_once_to_four_times(minutes, healed):
    fight = MythlightFight(hero("A", level=3, wounds=19))
    fight.do(rest.rest, fight["A"].id, minutes)
    assert fight.health("A") == 1 + healed


@pytest.mark.parametrize(
    ("hours", "health", "mana", "fatigue"), [(3, 10, 0, 2), (4, 21, 2, 2), (6, 40, 4, 1)]
)
def test_sleep_is_a_rest_then_half_then_whole(hours, health, mana, fatigue):
    fight = MythlightFight(hero("A", 40, level=3, wounds=39, caster=True, mana_spent=4, fatigue=2))
    fight.apply("A", ChangeCounter("final blows", 2))
    fight.do(rest.sleep, fight["A"].id, hours * 60)
    after = fight["A"]
    assert (fight.health("A"), figures.mana(fight.documents, after), after.fatigue) == (
        health,
        mana,
        fatigue,
    )
    assert after.final_blows == (0 if hours == 6 else 2)


def wands():
    wand = Gear(name="Wand", use=ActionType.FREE, uses=3)
    fight = MythlightFight(hero("A", gear=(wand, wand)))
    for left in 3, 2, 1:
        fight.do(powers.use, fight["A"].id, fight["A"].gear[1], ())
        assert uses_left(fight) == [3, left - 1]
    return fight


def uses_left(fight):
    return [costs.uses_left(fight.documents, fight["A"], each) for each in fight["A"].gear]


def test_two_wands_count_their_uses_apart_and_a_new_name_refills_neither():
    fight = wands()
    full, empty = fight["A"].gear
    fight.do(document_edits.save, replace(fight["A"], gear=(replace(empty, name="Stick"), full)))
    assert uses_left(fight) == [0, 3]


def test_a_wand_keeps_its_uses_when_its_entry_in_the_catalogue_is_renamed():
    fight, wand = (
        MythlightFight("A"),
        Gear(id="wand", name="Wand", use=ActionType.FREE, uses=3),
    )
    fight.do(document_edits.save, wand)
    for _ in range(2):
        fight.do(catalogue_hooks.give, fight["A"].id, wand)
    fight.do(powers.use, fight["A"].id, fight["A"].gear[0], ())
    fight.do(document_edits.save, replace(wand, name="Rod"))
    assert ([each.name for each in fight["A"].gear], uses_left(fight)) == (["Rod", "Rod"], [2, 3])


def test_of_two_cloaks_with_one_name_only_the_one_put_on_is_worn():
    cape = Gear(name="Cape", sort=GearType.CLOAK, armor=1)
    fight = MythlightFight(hero("A", cloak=cape, gear=(cape, cape)))
    fight.do(equipment.wear, fight["A"].id, fight["A"].gear[0], answers={"keep": True})
    assert fight["A"].second_pieces() == [fight["A"].gear[0]]


@pytest.mark.parametrize(("struck", "bonus"), [((), 3), (("keen 1",), 2), (("keen 2",), 1)])
def test_of_two_modifiers_with_one_label_only_one_is_struck_out(struck, bonus):
    twins = (
        Trait(name="Keen", serial=f"keen {n}", rules=lasting(Modify(Stat.ACCURACY, n)))
        for n in (1, 2)
    )
    fight = MythlightFight("A")
    fight.start(npc("Orc", traits=tuple(twins)))
    fight.action("Orc", "Club", "A", answers={"bonus": FigureOverride(frozenset(struck))})
    assert fight.events(Attacked)[-1].result.bonus == bonus


def test_a_trait_that_aids_an_attack_has_its_own_name_on_its_bonuses():
    aim = Modify(Stat.ACCURACY, 2), Modify(Stat.DAMAGE, 1)
    smash = Trait(
        name="Smash",
        use=ActionType.ATTACK,
        rules=used(Attack("any", (DealDamage(4, "blunt"),), aim)),
    )
    fight = MythlightFight("A")
    maul = Weapon(name="Maul", modifier=1, damage=(DamagePart("2", "blunt"),))
    fight.start(npc("Orc", traits=(smash,), weapons=(maul,)))
    struck = {"damage": FigureOverride(frozenset({"part 1"})), "result": "success"}
    asked = {each.key: each for each in fight.action("Orc", "Smash", "A", answers=struck).ask.asked}
    assert [(t.label, t.amount) for t in asked["bonus"].figure.terms] == [("Maul", 1), ("Smash", 2)]
    assert [t.label for t in asked["damage"].figure.terms][1:] == ["Smash", "Smash"]
    assert fight["A"].wounds == 2 + 1
