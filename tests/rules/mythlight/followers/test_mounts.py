import pytest

from narrator_desk.campaign import document_edits, fights, outcome_edits, roster
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.tiles import Box, king_distance
from narrator_desk.model.creatures import Size
from narrator_desk.model.effects import Damage
from narrator_desk.model.map.battle_map import Hazard
from narrator_desk.model.rule_language.rules import Check
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Spell, Weapon
from narrator_desk.rules.mythlight.enums import Attribute, Bond, Feat
from narrator_desk.rules.mythlight.events import Attacked, Hurt
from narrator_desk.rules.mythlight.followers import boarding, companions
from narrator_desk.rules.mythlight.rolling import range_cover_light
from tests.fixtures.floor import Floor, tokens
from tests.fixtures.mythlight_fight import (
    MythlightFight,
    condition,
    dice,
    hero,
    npc,
    spell_damage,
    used,
)

PIKE = Weapon(name="Pike", damage=(DamagePart("2"),), reach=True)
BOW = Weapon(name="Bow", damage=(DamagePart("2"),), range=9)


def saddled(**orc):
    """A, level 4 with Reflex 2, has just mounted a Horse with 8 Health."""
    fight = MythlightFight(hero("A", level=4, feats={Feat.REFLEX: 2}), "B")
    horse = npc("Horse", fixed=0, health=8, movement=8, mount=True, attributes={Attribute.BODY: 3})
    fight.start(npc("Orc", **orc), allies=[horse])
    floor = Floor(fight, A=(4, 5), B=(0, 0), Horse=(5, 5), Orc=(6, 5))
    fight.action("A", "Mount", "Horse")
    return fight, floor


def morale(fight):
    return fight["Horse"].morale.left


def armor(fight, name):
    return figures.armor(fight.documents, fight[name]).value


def test_a_mount_with_8_health_has_morale_5_when_its_rider_takes_5_and_7_once_soothed():
    fight, _ = saddled()
    fight.apply("A", Damage(5))
    assert morale(fight) == 5
    fight.action("A", "Soothe")
    assert morale(fight) == 7
    fight.action("A", "Soothe")
    assert morale(fight) == 8


def test_rider_and_mount_share_a_tile_and_a_turn():
    fight, floor = saddled()
    assert (floor.at("A"), fight.encounter.turn_states[fight["A"].id].spent) == ((5, 5), 1)
    assert (fight.order(), fight.next(3)) == (["A", "Horse", "B", "Orc"], ["B", "Orc", "A"])
    assert not floor.move("A", (5, 13)).flags
    assert (floor.at("Horse"), fight.encounter.turn_states[fight["A"].id].spent) == ((5, 13), 1)


def test_an_unridden_mount_has_its_other_profile_and_acts_last():
    fight, floor = saddled()
    fight.apply("Horse", Damage(3))
    assert (armor(fight, "Horse"), morale(fight)) == (8, 5)
    fight.action("A", "Dismount")
    assert (armor(fight, "Horse"), fight.health("Horse")) == (9, 8)
    assert king_distance(Box(*floor.at("A")), Box(5, 5)) == 1
    assert fight.next(3) == ["B", "Orc", "Horse"]


def test_melee_against_the_rider_loses_its_reflex():
    fight, _ = saddled(weapons=(PIKE, BOW))
    for weapon, chosen in ("Pike", "A"), ("Pike", "Horse"), ("Bow", "A"):
        fight.action("Orc", weapon, "A", answers={"target": chosen})
    rolls = [(each.target.name, each.result.bonus) for each in fight.events(Attacked)]
    assert rolls == [("A", -2), ("Horse", 0), ("A", 0)]


@pytest.mark.parametrize("names", [("A", "Horse"), ("Horse", "A")])
def test_an_area_costs_the_mount_its_own_damage_only(names):
    fight, _ = saddled()
    fight.do(outcome_edits.apply, fight.ids(*names), Damage(4))
    assert (fight.health("A"), morale(fight)) == (16, 4)


def test_a_spells_area_catches_both():
    blast = Spell(name="Blast", rules=used(Check(Feat.SPIRIT, failed=(spell_damage(2),))))
    fight, _ = saddled(spells=(blast,))
    area, rider = Template(Shape.RADIUS, Box(4, 5), 1), fight.ids("A")
    action = fight.system.maps.area_actions(fight.documents, fight["Orc"].id, area, rider)[0]
    fight.do(action.edit, answers={"A": dice(1, 2), "Horse": dice(1, 2)})
    assert (fight.health("A"), morale(fight)) == (18, 6)


def test_taking_a_blow_back_restores_morale_and_calls_off_the_break():
    fight, floor = saddled()
    fight.apply("A", Damage(16))
    fight.do(outcome_edits.take_back, fight.events(Hurt)[-1])
    assert (morale(fight), floor.due()) == (8, [])


def test_a_rider_who_resists_the_break_restores_its_reflex_in_morale():
    fight, floor = saddled()
    fight.apply("Horse", Damage(9))
    assert floor.due() == ["Horse breaks: A rolls Reflex 8"]
    floor.resolve(A=dice(3, 3))
    assert (morale(fight), floor.due()) == (2, [])


def test_a_broken_mount_throws_its_rider_and_flees_from_the_cause():
    fight, floor = saddled()
    fight.next(2)
    fight.apply("Horse", Damage(9))
    floor.resolve(A=dice(2, 3))
    assert (fight.statuses("A"), fight["A"].riding, fight.health("Horse")) == (["Prone"], None, 8)
    assert fight["Horse"].status("feared").source == fight["Orc"].id
    x, y = floor.at("Horse")
    assert abs(x - 5) + abs(y - 5) <= 8 <= king_distance(Box(x, y), Box(6, 5)) + 2
    asked = fight.action("A", "Command Horse", "Horse").ask.asked
    assert list(asked[0].options.values()) == ["hide", "seek cover"]


def test_hazards_and_opportunity_attacks_fall_on_the_mount():
    _, floor = saddled()
    floor.place(Hazard(name="Caltrops", outcomes=(Damage(1),)).covering([(2, 5)]))
    floor.move("A", (2, 5))
    assert floor.due() == ["Orc: opportunity attack on Horse", "Horse crosses Caltrops: 1 damage"]


def test_reach_lets_an_opportunity_attack_take_the_rider():
    fight, floor = saddled(weapons=(PIKE,))
    floor.move("A", (1, 5))
    floor.resolve(target="A", result="success")
    assert fight.health("A") == 18


def test_a_captured_horse_is_no_enemy_of_its_rider_or_the_party():
    fight = MythlightFight("A", "B")
    fight.start(npc("Horse", mount=True), npc("Orc"))
    floor = Floor(fight, A=(4, 5), B=(5, 6), Horse=(5, 5), Orc=(5, 4))
    fight.action("A", "Mount", "Horse")
    floor.move("A", (9, 5))
    assert floor.due() == ["Orc: opportunity attack on Horse"]
    assert not range_cover_light.read(fight.documents, *fight.ids("A", "Orc")).crowded


def test_a_move_that_is_too_long_or_out_of_turn_names_the_rider():
    fight, floor = saddled()
    assert floor.move("A", (5, 14)).flags == ["That takes 2 Actions, and A has 1."]
    fight.next()
    assert floor.move("A", (5, 13)).flags[0] == "It is not A’s turn."


def test_morale_that_was_lost_does_not_outlast_the_fight():
    fight, _ = saddled()
    fight.apply("Horse", Damage(5))
    fight.do(fights.end)
    assert morale(fight) == 8


def test_a_mount_that_lies_in_wait_ridden_has_its_share_of_the_pool_as_morale():
    fight = MythlightFight(hero("A", health=21))
    fight.prepare(npc("Horse", health=None, mount=True), npc("Orc", health=None))
    fight.action("Orc", "Mount", "Horse")
    fight.do(roster.add_to_roster, fight.encounter.id, npc("Rat", health=None))
    fight.do(fights.start, fight.encounter.id)
    assert morale(fight) == 7


def test_a_rider_is_adjacent_to_every_side_of_a_large_mount():
    fight = MythlightFight("A")
    fight.start(npc("Orc"), allies=[npc("Horse", mount=True, size=Size.LARGE)])
    floor = Floor(fight, A=(4, 5), Horse=(5, 5), Orc=(7, 6))
    fight.action("A", "Mount", "Horse")
    assert range_cover_light.read(fight.documents, *fight.ids("A", "Orc")).crowded
    fight.next()
    floor.move("Orc", (9, 6))
    assert "A: opportunity attack on Orc" in floor.due()


def test_a_rider_who_drops_falls_off():
    fight, floor = saddled()
    fight.apply("A", Damage(30))
    assert (fight["A"].riding, fight["Horse"].morale, floor.due()) == (None, None, [])


def test_a_ridden_companion_uses_the_mounted_profile():
    fight = MythlightFight(hero("A", level=8))
    fight.do(companions.add_companion, fight["A"].id, npc("Elk", mount=True), Bond.TAMED, "Elk")
    assert armor(fight, "Elk") == 10
    fight.action("A", "Mount", "Elk")
    assert armor(fight, "Elk") == 6


def test_deleting_a_mount_leaves_its_rider_on_foot():
    fight, floor = saddled()
    fight.do(document_edits.delete, fight["Horse"].id)
    assert figures.movement(fight.documents, fight["A"]).value == 5
    assert not floor.move("A", (5, 6)).flags


def test_riders_who_came_as_reinforcements_are_back_in_the_saddle_after_a_reset():
    fight = MythlightFight("A")
    orc, horse = fight.prepare(npc("Orc"), npc("Horse", health=8, mount=True))
    Floor(fight, A=(0, 0), Horse=(5, 5), Orc=(6, 5))
    fight.do(boarding.board, orc, horse)
    riders, prepared = fight.encounter.id, (fight["Orc"], fight["Horse"])
    fight.do(fights.make_current, None)
    fight.do(fights.add, npc("Rat"))
    fight.do(fights.meet, riders)
    fight.do(boarding.get_off, orc)
    fight.do(fights.reset, riders)
    assert (fight["Orc"], fight["Horse"]) == prepared


def test_a_reset_puts_riders_back_in_the_saddle_as_hurt_as_they_were_prepared():
    fight = MythlightFight("A")
    orc, horse = fight.prepare(npc("Orc"), npc("Horse", health=8, mount=True))
    Floor(fight, A=(0, 0), Horse=(5, 5), Orc=(6, 5))
    fight.apply("Orc", Damage(3), condition("Poison"))
    fight.do(boarding.board, orc, horse)
    prepared = fight["Orc"], fight["Horse"], tokens(fight)
    fight.do(fights.start, fight.encounter.id)
    fight.apply("Orc", Damage(30))
    fight.do(fights.reset, fight.encounter.id)
    assert (fight["Orc"], fight["Horse"], tokens(fight)) == prepared
