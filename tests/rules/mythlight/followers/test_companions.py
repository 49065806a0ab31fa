from narrator_desk.campaign import document_edits, roster
from narrator_desk.model.creatures import Role, with_role
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Side
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.downtime import rest
from narrator_desk.rules.mythlight.enums import Attribute, Bond, CompanionCommand
from narrator_desk.rules.mythlight.followers import companions
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import MythlightFight, condition, hero, npc


def bind(fight, name, bond=Bond.TAMED, controller="A"):
    return fight.do(
        companions.add_companion, fight[controller].id, npc("Beast", health=7), bond, name
    )


def with_wolf():
    fight = MythlightFight(hero("A", level=5), "B")
    bind(fight, "Wolf")
    fight.start(npc("Goblin", fixed=1, health=None))
    return fight


def test_a_companion_has_its_statblocks_health_and_armor_from_its_controllers_level():
    fight = with_wolf()
    assert (fight.health("Wolf"), figures.armor(fight.documents, fight["Wolf"]).value) == (7, 8)


def test_a_crafted_companion_has_its_durability_and_2_in_each_attribute():
    fight = MythlightFight("A")
    fight.do(
        companions.add_companion,
        fight["A"].id,
        companions.new_crafted("Tin", 9),
        Bond.CRAFTED,
        "Tin",
    )
    assert (fight.health("Tin"), fight["Tin"].attributes[Attribute.SKILL]) == (9, 2)


def test_a_companion_acts_straight_after_its_controller_and_counts_for_no_delay():
    fight = with_wolf()
    assert [fight.active, *fight.next(5)] == ["A", "Wolf", "Goblin", "B", "A", "Wolf"]


def test_a_complex_command_costs_an_action_and_a_simple_one_is_free():
    fight = with_wolf()
    spent = []
    for order in "stay", "attack":
        fight.action("A", "Command Wolf", answers={"command": order})
        spent.append(fight.encounter.turn_states[fight["A"].id].spent)
    fight.next()
    assert (spent, fight.action("Wolf", "Club", "Goblin").flags) == ([0, 1], [])


def test_an_attack_that_was_not_commanded_is_flagged():
    fight = with_wolf()
    fight.next()
    assert fight.action("Wolf", "Club", "Goblin").flags == [
        f"Wolf was last told to {CompanionCommand.FOLLOW}, not to attack."
    ]


def test_a_companion_whose_controller_is_deleted_waits_for_no_command():
    fight = with_wolf()
    fight.do(document_edits.delete, fight["A"].id)
    while fight.active != "Wolf":
        fight.next()
    assert fight.action("Wolf", "Club", "Goblin").flags == []


def test_a_statblock_made_from_a_companion_belongs_to_nobody():
    fight = with_wolf()
    fight.do(document_edits.to_statblock, fight["Wolf"].id)
    (statblock,) = with_role(fight.documents, Role.STATBLOCK)
    fight.do(roster.add_to_roster, fight.encounter.id, statblock)
    offered = fight.system.actions.offered(fight.documents, fight["A"].id, ())
    assert [action.label for action in offered if "Command" in action.label] == ["Command Wolf"]


def test_a_companion_resists_one_final_blow_for_each_sleep():
    fight = with_wolf()
    fight.apply("Wolf", Damage(9))
    assert fight.order()[-1] == "Wolf"
    fight.action("Goblin", "Final Blow", "Wolf")
    fight.do(rest.sleep, fight["Wolf"].id, 8 * 60)
    fight.apply("Wolf", Damage(9))
    fight.action("Goblin", "Final Blow", "Wolf")
    assert not fight["Wolf"].dead
    fight.action("Goblin", "Final Blow", "Wolf")
    assert fight["Wolf"].dead
    vitals = fight.system.creatures.vitals(fight.documents, fight["Wolf"].id)
    assert [chip.text for chip in vitals.chips] == ["Dead"]


def test_only_one_companion_fights_besides_those_summoned():
    fight = MythlightFight("A")
    bind(fight, "Wolf")
    assert bind(fight, "Cat").flags
    fight.start(npc("Goblin"))
    assert not bind(fight, "Imp", Bond.SUMMONED).flags
    assert fight.order() == ["A", "Wolf", "Imp", "Goblin"]
    draft = fight.do(roster.add_to_roster, fight.encounter.id, fight["Cat"], side=Side.PARTY)
    assert draft.flags == ["A can have 1 in combat, besides summoned companions."]


def test_an_enemy_that_is_tamed_changes_sides_with_its_wounds():
    fight = MythlightFight("A")
    fight.start(npc("Boar", health=9))
    fight.apply("Boar", Damage(4))
    fight.do(companions.add_companion, fight["A"].id, fight["Boar"], Bond.TAMED, "Tusk")
    assert (fight.health("Tusk"), fight.encounter.member(fight["Tusk"].id).side) == (5, Side.PARTY)


def test_a_summoned_companion_appears_beside_its_controller():
    fight = with_wolf()
    floor = Floor(fight, A=(0, 0), B=(1, 0), Goblin=(0, 1))
    bind(fight, "Imp", Bond.SUMMONED)
    assert floor.at("Imp") == (1, 1)


def test_a_companion_is_listed_after_its_controller_before_the_fight_starts():
    fight = MythlightFight("A", "B")
    fight.do(
        companions.add_companion,
        fight["A"].id,
        companions.new_crafted("Tick", 4),
        Bond.CRAFTED,
        "Tick",
    )
    fight.prepare(npc("Orc", fixed=1))
    assert fight.order() == ["A", "Tick", "Orc", "B"]


def test_the_skipped_turn_of_an_incapacitated_companion_still_starts():
    fight = MythlightFight("A")
    fight.do(
        companions.add_companion,
        fight["A"].id,
        companions.new_crafted("Tick", 4),
        Bond.CRAFTED,
        "Tick",
    )
    fight.start(npc("Orc"))
    fight.apply("Tick", Damage(4), condition("Mantra"), condition("Chilled"))
    fight.end_scene()
    assert (fight.health("Tick"), fight.statuses("Tick")) == (1, [])
