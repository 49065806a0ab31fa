import pytest
from msgspec.structs import replace

from narrator_desk.campaign import apply_outcomes, document_edits
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.tiles import Box
from narrator_desk.model.calendar import HOUR, MINUTE
from narrator_desk.model.clock import clock_of
from narrator_desk.model.effects import (
    ChangeCounter,
    Condition,
    Damage,
    GiveCondition,
    Modify,
    Moment,
    Prevent,
    Tick,
)
from narrator_desk.model.questions import FigureOverride
from narrator_desk.rules.mythlight import catalogue, figures
from narrator_desk.rules.mythlight.abilities import powers, uses
from narrator_desk.rules.mythlight.catalogue_entries import (
    Area,
    DamagePart,
    Gear,
    Spell,
    SuggestedEffects,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.characters import equipment
from narrator_desk.rules.mythlight.downtime import rest
from narrator_desk.rules.mythlight.enums import (
    ActionType,
    Attribute,
    EffectDuration,
    Feat,
    GearType,
    Refresh,
    Stat,
)
from narrator_desk.rules.mythlight.events import Attacked, Hurt
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import Table, condition, dice, hero, npc

SWORD = Weapon(name="Sword", damage=(DamagePart("2", "slash"),), stated_attack=0)
HIT = {"result": "success"}
FAILS = dice(1, 2)
CONE = Spell(
    name="Cone",
    level=1,
    damage=(DamagePart("2", "fire"),),
    range=0,
    area=Area(Shape.CONE, 2),
    resist=Feat.REFLEX,
    upcast=1,
    upcast_size=1,
)


def duel(*traits, **fields):
    table = Table(hero("A", weapons=(SWORD,), traits=traits, **fields))
    table.fight(npc("Orc"))
    return table


def armor(table):
    return figures.armor(table.documents, table["A"]).value


def test_a_bonus_against_a_condition_counts_only_while_the_target_bears_it():
    table = duel(Trait(name="Kick", effects=(Modify(Stat.DAMAGE, 3, against="prone"),)))
    table.action("A", "Sword", "Orc", answers=HIT)
    assert table.health("Orc") == 18
    table.apply("Orc", condition("Prone"))
    table.action("A", "Sword", "Orc", answers=HIT)
    assert table.health("Orc") == 13


def test_a_trait_gives_a_second_attack():
    table = duel(Trait(name="Quick", effects=(Modify(Stat.ATTACKS, 1),)))
    assert [table.action("A", "Sword", "Orc", answers=HIT).flags for _ in range(2)] == [[], []]


def test_a_second_weapon_in_one_turn_is_off_hand():
    swords = replace(SWORD, stated_attack=3), replace(SWORD, name="Other", stated_attack=3)
    table = Table(hero("A", weapons=swords, attributes={Attribute.BODY: 1}))
    table.fight(npc("Orc"))
    for name in "Sword", "Other":
        table.action("A", name, "Orc")
    table.end_scene()
    table.action("A", "Other", "Orc")
    assert [each.result.bonus for each in table.events(Attacked)] == [3, 1, 3]


def test_a_toggled_trait_holds_until_it_is_used_again():
    table = duel(
        Trait(
            name="Wall",
            use=ActionType.FREE,
            span=EffectDuration.TOGGLED,
            effects=(Modify(Stat.ARMOR, 2),),
        )
    )
    assert armor(table) == 4
    table.action("A", "Wall", "Orc")
    table.end_scene()
    assert armor(table) == 6
    table.action("A", "End Wall")
    assert (armor(table), table.encounter.turn_states[table["A"].id].spent) == (4, 0)


def test_a_timed_trait_runs_out():
    table = duel(
        Trait(
            name="Brace",
            use=ActionType.ACTION,
            span=EffectDuration.TIMED,
            scenes=2,
            effects=(Modify(Stat.ARMOR, 2),),
        )
    )
    table.action("A", "Brace")
    table.end_scene()
    assert armor(table) == 6
    table.end_scene()
    assert armor(table) == 4


def test_effects_for_one_attack_go_with_that_attack_alone():
    table = duel(
        Trait(
            name="Smash",
            use=ActionType.ATTACK,
            span=EffectDuration.ONE_ATTACK,
            effects=(Modify(Stat.DAMAGE, 2),),
        )
    )
    table.action("A", "Smash", "Orc", answers=HIT)
    table.action("A", "Sword", "Orc", answers=HIT)
    assert table.health("Orc") == 20 - 4 - 2


def test_a_trait_with_no_effects_spends_its_cost_and_shows_its_text():
    table = duel(
        Trait(name="Shout", text="All turn to look.", use=ActionType.ACTION, mana=1), caster=True
    )
    assert any("All turn to look." in chip.hint for chip in table.lineup()[0].chips)
    table.action("A", "Shout")
    assert {"A uses Shout.", "Shout: All turn to look."} <= set(table.log())
    assert (table.encounter.turn_states[table["A"].id].spent, table["A"].mana_spent) == (1, 1)


@pytest.mark.parametrize(("level", "uses"), [(1, 1), (5, 1), (6, 2), (12, 3)])
def test_uses_grow_with_level_and_come_back_on_sleep(level, uses):
    table = Table(
        hero("A", level=level, traits=(Trait(name="Luck", uses=((1, 1), (6, 2), (12, 3))),))
    )
    for left in range(uses, 0, -1):
        assert not table.action("A", f"Luck ({left} left)").flags
    table.do(rest.rest, table["A"].id, 60)
    assert table.action("A", "Luck (0 left)").flags == ["Luck has no uses left."]
    table.do(rest.sleep, table["A"].id, 8 * 60)
    assert table["A"].used == {}


def test_a_use_that_comes_back_each_scene_does():
    table = duel(Trait(name="Jab", uses=((1, 1),), refresh=Refresh.SCENE))
    table.action("A", "Jab (1 left)")
    table.end_scene()
    assert not table.action("A", "Jab (1 left)").flags


def test_a_potion_is_used_up():
    potion = Gear(
        name="Cordial",
        sort=GearType.POTION,
        use=ActionType.ACTION,
        range=1,
        healing=3,
        uses=((1, 1),),
        refresh=Refresh.NEVER,
    )
    table = Table(hero("A", wounds=10, gear=(potion, potion)))
    table.action("A", "Cordial (1 left)")
    assert (table.health("A"), len(table["A"].gear), table["A"].used) == (13, 1, {})


def test_a_trait_keeps_a_condition_away():
    table = duel(Trait(name="Stout", effects=(Prevent("feared"),)))
    table.apply("A", condition("Feared"))
    assert table.statuses("A") == []


@pytest.mark.parametrize(
    ("fields", "answers", "told"),
    [
        ({}, HIT, True),
        ({}, {"result": "failure"}, False),
        ({"damage": (DamagePart("2"),)}, HIT, False),
        ({"damage": (DamagePart("2"),), "digest": "imported"}, HIT, True),
        ({"resist": Feat.SPIRIT}, {"Orc": FAILS}, True),
        ({"resist": Feat.SPIRIT}, {"Orc": dice(5, 6)}, False),
    ],
)
def test_text_that_the_desk_cannot_run_is_told_when_a_spell_lands(fields, answers, told):
    table = duel(spells=(Spell(name="Hush", text="It cannot speak.", **fields),))
    table.action("A", "Hush", "Orc", answers=answers)
    assert ("Hush: It cannot speak." in table.log()) == told


def test_an_area_that_heals_passes_over_enemies():
    balm = Spell(name="Balm", healing=3, range=0, area=Area(Shape.RADIUS, 2))
    table = Table(hero("A", spells=(balm,)), "B")
    table.fight(npc("Orc"))
    Floor(table, A=(5, 5), B=(5, 6), Orc=(6, 5))
    table.do(apply_outcomes.apply, table.ids("B", "Orc"), Damage(5))
    table.action("A", "Balm")
    assert (table.health("B"), table.health("Orc")) == (18, 15)


def test_an_upcast_cone_grows_costs_more_and_catches_those_in_it():
    table = Table(hero("A", level=3, spells=(CONE,), attributes={Attribute.MIND: 2}))
    table.fight(npc("Near"), npc("Far"), npc("Aside"))
    Floor(table, A=(2, 5), Near=(3, 5), Far=(5, 6), Aside=(3, 6))
    draft = table.action("A", "Cone", "Near", answers={"mana": 2, "Near": FAILS, "Far": FAILS})
    assert [table.health(each) for each in ("Near", "Far", "Aside")] == [16, 16, 20]
    assert (figures.mana(table.documents, table["A"]), draft.flags) == (2, [])


def test_a_line_runs_through_its_target_and_catches_those_before_and_behind():
    table = Table(hero("A", spells=(replace(CONE, area=Area(Shape.LINE, 6)),)))
    places = {"Before": (4, 6), "Mark": (5, 6), "Behind": (8, 7), "Aside": (4, 5), "Far": (11, 8)}
    table.fight(*map(npc, places))
    Floor(table, A=(2, 5), **places)
    draft = table.action("A", "Cone", "Mark", answers=dict.fromkeys(places, FAILS))
    assert ([table.health(each) for each in places], draft.flags) == ([18, 18, 18, 20, 20], [])


def test_damage_that_is_aimed_at_nobody_is_flagged():
    assert duel(spells=(CONE,)).action("A", "Cone").flags == [
        "Click a target in the turn order or on the map."
    ]


def test_an_area_of_the_wrong_size_is_flagged():
    table = Table(hero("A", spells=(CONE,)))
    (orc,) = table.fight(npc("Orc"))
    Floor(table, A=(2, 5), Orc=(3, 5))
    area = Template(Shape.CONE, Box(2, 5), 6)
    action = table.system.maps.area_actions(table.documents, table["A"].id, area, [orc])[0]
    assert table.do(action.edit).flags == ["The area of Cone is a cone 2."]


def test_resisting_may_negate_all_but_the_damage():
    table = duel(spells=(replace(CONE, partial=True, inflicts=(condition("Feared"),)),))
    table.action("A", "Cone", "Orc", answers={"Orc": dice(5, 5)})
    assert (table.health("Orc"), table.statuses("Orc")) == (18, [])


def test_an_npc_upcasts_without_mana():
    table = Table("A")
    table.fight(npc("Witch", fixed=0, spells=(CONE,), attributes={Attribute.MIND: 3}))
    table.action("Witch", "Cone", "A", answers={"level": 3, "A": FAILS})
    assert table.health("A") == 20 - (2 + 2 + 2)


def test_upcasting_adds_to_healing():
    table = Table(
        hero("A", level=6, wounds=15, spells=(Spell(name="Mend", level=1, healing=3, upcast=2),))
    )
    table.action("A", "Mend", answers={"mana": 3})
    assert table.health("A") == 5 + 3 + 4


def test_a_ritual_costs_time_instead_of_mana_and_is_flagged_in_combat():
    ward = Spell(name="Ward", level=1, ritual=True, effects=(Modify(Stat.ARMOR, 1),))
    table = Table(hero("A", spells=(ward,)))
    table.apply("A", condition("Bleed"))
    table.action("A", "Ward as a ritual")
    assert (table["A"].mana_spent, clock_of(table.documents).now) == (0, 8 * HOUR + 10 * MINUTE)
    assert table.statuses("A") == ["Ward"]
    table.action("A", "Ward as a ritual", answers={"clock": False})
    table.fight(npc("Orc"))
    assert table.action("A", "Ward as a ritual").flags == ["A ritual cannot be cast during combat."]
    assert clock_of(table.documents).now == 8 * HOUR + 10 * MINUTE


def test_a_proposal_does_nothing_until_it_is_accepted_and_then_holds():
    bolt = Spell(
        id="bolt", name="Bolt", proposal=SuggestedEffects(damage=(DamagePart("2", "fire"),))
    )
    table = duel(spells=(bolt,))
    table.do(document_edits.save, bolt)
    table.action("A", "Bolt", "Orc", answers=HIT)
    assert table.health("Orc") == 20
    table.action("A", "Bolt", "Orc", answers={**HIT, "accept": True})
    table.action("A", "Bolt", "Orc", answers=HIT)
    assert table.health("Orc") == 16
    assert table.documents.get("bolt", Spell) == replace(
        bolt, damage=(DamagePart("2", "fire"),), proposal=None
    )


def test_amending_a_poison_tick_adds_no_stacks():
    table = duel()
    table.apply("Orc", Damage(3, "poison"))
    table.end_scene()
    table.do(apply_outcomes.amend, table.events(Hurt)[-1], answers={"amount": 2})
    assert (table.statuses("Orc"), table.health("Orc")) == (["Poison 2"], 15)


def test_poison_damage_from_another_condition_adds_stacks():
    table = duel()
    fumes = Condition(name="Fumes", effects=(Tick(Moment.TURN_START, Damage(2, "poison")),))
    table.do(document_edits.save, fumes)
    table.apply("Orc", GiveCondition("Fumes", fumes.id))
    table.next()
    assert table.statuses("Orc") == ["Fumes", "Poison 2"]


@pytest.mark.parametrize(("minutes", "healed"), [(9, 0), (10, 3), (119, 3), (120, 6), (600, 12)])
def test_a_rest_heals_level_an_hour_from_once_to_four_times(minutes, healed):
    table = Table(hero("A", level=3, wounds=19))
    table.do(rest.rest, table["A"].id, minutes)
    assert table.health("A") == 1 + healed


@pytest.mark.parametrize(
    ("hours", "health", "mana", "fatigue"), [(3, 10, 0, 2), (4, 21, 2, 2), (6, 40, 4, 1)]
)
def test_sleep_is_a_rest_then_half_then_whole(hours, health, mana, fatigue):
    table = Table(hero("A", 40, level=3, wounds=39, caster=True, mana_spent=4, fatigue=2))
    table.apply("A", ChangeCounter("final blows", 2))
    table.do(rest.sleep, table["A"].id, hours * 60)
    after = table["A"]
    assert (table.health("A"), figures.mana(table.documents, after), after.fatigue) == (
        health,
        mana,
        fatigue,
    )
    assert after.final_blows == (0 if hours == 6 else 2)


def wands():
    wand = Gear(name="Wand", use=ActionType.FREE, uses=((1, 3),))
    table = Table(hero("A", gear=(wand, wand)))
    for left in 3, 2, 1:
        table.do(powers.use, table["A"].id, table["A"].gear[1], ())
        assert uses_left(table) == [3, left - 1]
    return table


def uses_left(table):
    return [uses.uses_left(table.documents, table["A"], each) for each in table["A"].gear]


def test_two_wands_count_their_uses_apart_and_a_new_name_refills_neither():
    table = wands()
    full, empty = table["A"].gear
    table.do(document_edits.save, replace(table["A"], gear=(replace(empty, name="Stick"), full)))
    assert uses_left(table) == [0, 3]


def test_a_wand_keeps_its_uses_when_its_entry_in_the_catalogue_is_renamed():
    table, wand = Table("A"), Gear(id="wand", name="Wand", use=ActionType.FREE, uses=((1, 3),))
    table.do(document_edits.save, wand)
    for _ in range(2):
        table.do(catalogue.give, table["A"].id, wand)
    table.do(powers.use, table["A"].id, table["A"].gear[0], ())
    table.do(document_edits.save, replace(wand, name="Rod"))
    assert ([each.name for each in table["A"].gear], uses_left(table)) == (["Rod", "Rod"], [2, 3])


def test_of_two_cloaks_with_one_name_only_the_one_put_on_is_worn():
    cape = Gear(name="Cape", sort=GearType.CLOAK, armor=1)
    table = Table(hero("A", cloak=cape, gear=(cape, cape)))
    table.do(equipment.wear, table["A"].id, table["A"].gear[0], answers={"keep": True})
    assert table["A"].second_pieces() == [table["A"].gear[0]]


@pytest.mark.parametrize(("struck", "bonus"), [((), 3), (("trait",), 2), (("trait (2)",), 1)])
def test_of_two_modifiers_with_one_label_only_one_is_struck_out(struck, bonus):
    twins = (Trait(name="Keen", effects=(Modify(Stat.ACCURACY, n),)) for n in (1, 2))
    table = Table("A")
    table.fight(npc("Orc", traits=tuple(twins)))
    table.action("Orc", "Club", "A", answers={"bonus": FigureOverride(frozenset(struck))})
    assert table.events(Attacked)[-1].result.bonus == bonus


def test_a_trait_that_aids_an_attack_has_its_own_name_on_its_bonuses():
    aim = Modify(Stat.ACCURACY, 2), Modify(Stat.DAMAGE, 1)
    smash = Trait(
        name="Smash",
        use=ActionType.ATTACK,
        span=EffectDuration.ONE_ATTACK,
        effects=aim,
        damage=(DamagePart("4", "blunt"),),
    )
    table = Table("A")
    maul = Weapon(name="Maul", modifier=1, damage=(DamagePart("2", "blunt"),))
    table.fight(npc("Orc", traits=(smash,), weapons=(maul,)))
    struck = {"damage": FigureOverride(frozenset({"part 1"})), "result": "success"}
    asked = {each.key: each for each in table.action("Orc", "Smash", "A", answers=struck).ask.asked}
    assert [(t.label, t.amount) for t in asked["bonus"].figure.terms] == [("Maul", 1), ("Smash", 2)]
    assert [t.label for t in asked["damage"].figure.terms][1:] == ["Smash", "Smash"]
    assert table["A"].wounds == 2 + 1
