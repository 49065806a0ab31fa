from narrator_desk.campaign import document_edits, roster
from narrator_desk.model.creatures import Role, with_role
from narrator_desk.model.effects import Damage
from narrator_desk.model.encounters import Side
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.downtime import rest
from narrator_desk.rules.mythlight.enums import Attribute, Bond, CompanionCommand
from narrator_desk.rules.mythlight.followers import companions
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import Table, condition, hero, npc


def bind(table, name, bond=Bond.TAMED, controller="A"):
    return table.do(companions.bind, table[controller].id, npc("Beast", health=7), bond, name)


def with_wolf():
    table = Table(hero("A", level=5), "B")
    bind(table, "Wolf")
    table.fight(npc("Goblin", fixed=1, health=None))
    return table


def test_a_companion_has_its_statblocks_health_and_armor_from_its_controllers_level():
    table = with_wolf()
    assert (table.health("Wolf"), figures.armor(table.documents, table["Wolf"]).value) == (7, 8)


def test_a_crafted_companion_has_its_durability_and_2_in_each_attribute():
    table = Table("A")
    table.do(companions.bind, table["A"].id, companions.crafted("Tin", 9), Bond.CRAFTED, "Tin")
    assert (table.health("Tin"), table["Tin"].attributes[Attribute.SKILL]) == (9, 2)


def test_a_companion_acts_straight_after_its_controller_and_counts_for_no_delay():
    table = with_wolf()
    assert [table.active, *table.next(5)] == ["A", "Wolf", "Goblin", "B", "A", "Wolf"]


def test_a_complex_command_costs_an_action_and_a_simple_one_is_free():
    table = with_wolf()
    spent = []
    for order in "stay", "attack":
        table.action("A", "Command Wolf", answers={"command": order})
        spent.append(table.encounter.turn_states[table["A"].id].spent)
    table.next()
    assert (spent, table.action("Wolf", "Club", "Goblin").flags) == ([0, 1], [])


def test_an_attack_that_was_not_commanded_is_flagged():
    table = with_wolf()
    table.next()
    assert table.action("Wolf", "Club", "Goblin").flags == [
        f"Wolf was last told to {CompanionCommand.FOLLOW}, not to attack."
    ]


def test_a_companion_whose_controller_is_deleted_waits_for_no_command():
    table = with_wolf()
    table.do(document_edits.delete, table["A"].id)
    while table.active != "Wolf":
        table.next()
    assert table.action("Wolf", "Club", "Goblin").flags == []


def test_a_statblock_made_from_a_companion_belongs_to_nobody():
    table = with_wolf()
    table.do(document_edits.to_statblock, table["Wolf"].id)
    (statblock,) = with_role(table.documents, Role.STATBLOCK)
    table.do(roster.add_to_roster, table.encounter.id, statblock)
    offered = table.system.actions.offered(table.documents, table["A"].id, ())
    assert [action.label for action in offered if "Command" in action.label] == ["Command Wolf"]


def test_a_companion_resists_one_final_blow_for_each_sleep():
    table = with_wolf()
    table.apply("Wolf", Damage(9))
    assert table.order()[-1] == "Wolf"
    table.action("Goblin", "Final Blow", "Wolf")
    table.do(rest.sleep, table["Wolf"].id, 8 * 60)
    table.apply("Wolf", Damage(9))
    table.action("Goblin", "Final Blow", "Wolf")
    assert not table["Wolf"].dead
    table.action("Goblin", "Final Blow", "Wolf")
    assert table["Wolf"].dead
    vitals = table.system.creatures.vitals(table.documents, table["Wolf"].id)
    assert [chip.text for chip in vitals.chips] == ["Dead"]


def test_only_one_companion_fights_besides_those_summoned():
    table = Table("A")
    bind(table, "Wolf")
    assert bind(table, "Cat").flags
    table.fight(npc("Goblin"))
    assert not bind(table, "Imp", Bond.SUMMONED).flags
    assert table.order() == ["A", "Wolf", "Imp", "Goblin"]
    draft = table.do(roster.add_to_roster, table.encounter.id, table["Cat"], side=Side.PARTY)
    assert draft.flags == ["A can have 1 in combat, besides summoned companions."]


def test_an_enemy_that_is_tamed_changes_sides_with_its_wounds():
    table = Table("A")
    table.fight(npc("Boar", health=9))
    table.apply("Boar", Damage(4))
    table.do(companions.bind, table["A"].id, table["Boar"], Bond.TAMED, "Tusk")
    assert (table.health("Tusk"), table.encounter.member(table["Tusk"].id).side) == (5, Side.PARTY)


def test_a_summoned_companion_appears_beside_its_controller():
    table = with_wolf()
    floor = Floor(table, A=(0, 0), B=(1, 0), Goblin=(0, 1))
    bind(table, "Imp", Bond.SUMMONED)
    assert floor.at("Imp") == (1, 1)


def test_a_companion_is_listed_after_its_controller_before_the_fight_starts():
    table = Table("A", "B")
    table.do(companions.bind, table["A"].id, companions.crafted("Tick", 4), Bond.CRAFTED, "Tick")
    table.prepare(npc("Orc", fixed=1))
    assert table.order() == ["A", "Tick", "Orc", "B"]


def test_the_skipped_turn_of_an_incapacitated_companion_still_starts():
    table = Table("A")
    table.do(companions.bind, table["A"].id, companions.crafted("Tick", 4), Bond.CRAFTED, "Tick")
    table.fight(npc("Orc"))
    table.apply("Tick", Damage(4), condition("Mantra"), condition("Chilled"))
    table.end_scene()
    assert (table.health("Tick"), table.statuses("Tick")) == (1, [])
