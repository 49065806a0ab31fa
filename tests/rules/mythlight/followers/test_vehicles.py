import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.exchange.bundled_content import starter_entries
from narrator_desk.model.effects import Damage
from narrator_desk.rules.mythlight import catalogue, figures
from narrator_desk.rules.mythlight.catalogue_entries import Area, DamagePart, Spell
from narrator_desk.rules.mythlight.enums import Cover, Feat, VehicleBuild
from narrator_desk.rules.mythlight.followers import vehicles
from narrator_desk.rules.mythlight.rolling import range_cover_light
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import Table, dice, npc

STARTERS = {each.name: each for each in starter_entries("mythlight")}
HEX = Spell(name="Hex", damage=(DamagePart("2"),), range=12, resist=Feat.REFLEX)


def crewed(build=VehicleBuild.BIG, **fields):
    """A drives the Cart, B rides in it, and it is A's turn."""
    table = Table("A", "B", "C")
    table.do(document_edits.save, replace(vehicles.new_vehicle("Cart", build), **fields))
    table.fight(npc("Orc"), allies=[table["Cart"]])
    floor = Floor(table, size=30, A=(4, 5), B=(4, 6), C=(1, 5), Cart=(5, 5), Orc=(14, 5))
    for name in "A", "B":
        table.action(name, "Mount" if build is VehicleBuild.MEDIUM else "Get in", "Cart")
    table.end_scene()
    return table, floor


def cover(table, target, attacker="Orc"):
    return range_cover_light.read(table.documents, *table.ids(attacker, target)).cover


@pytest.mark.parametrize(
    ("build", "footprint", "armor", "movement", "inside", "behind"),
    [
        (VehicleBuild.MEDIUM, (1, 1), 4, 6, Cover.NONE, Cover.STURDY),
        (VehicleBuild.BIG, (4, 4), 13, 10, Cover.HALF, Cover.HALF),
        (VehicleBuild.LARGE, (6, 2), 17, 8, Cover.FULL, Cover.FULL),
    ],
)
def test_each_build_has_the_rulebooks_figures(build, footprint, armor, movement, inside, behind):
    table, _ = crewed(build)
    assert table["Cart"].footprint == footprint
    assert figures.armor(table.documents, table["B"]).value == armor
    assert figures.movement(table.documents, table["A"]).value == movement
    assert (cover(table, "B"), cover(table, "C")) == (inside, behind)


def test_an_empty_vehicle_invites_anyone_and_a_crewed_one_only_friends():
    table = Table("A")
    table.do(document_edits.save, vehicles.new_vehicle("Cart"))
    table.fight(table["Cart"], npc("Orc"))

    def first_deed(name):
        return table.system.actions.offered(table.documents, table[name].id, table.ids("Cart"))[0]

    assert (first_deed("A").label, first_deed("Orc").label) == ("Get in", "Get in")
    table.action("A", "Get in", "Cart")
    assert first_deed("Orc").label == "Club"


def test_an_occupant_of_a_large_vehicle_can_be_aimed_at_once_visible():
    table, _ = crewed(VehicleBuild.LARGE)
    table.action("B", "Come into view")
    assert (cover(table, "A"), cover(table, "B"), cover(table, "Orc", "B")) == (
        Cover.FULL,
        Cover.NONE,
        Cover.NONE,
    )


def test_any_rider_is_in_reach_from_any_side():
    table, floor = crewed()
    floor.put(Orc=(4, 4))
    assert not table.action("Orc", "Club", "A", answers={"cost": "free"}).flags


def test_a_move_carries_everyone_burns_fuel_and_comes_once_a_turn():
    table, floor = crewed()
    x, y = floor.at("B")
    assert not floor.move("B", (x, y + 10)).flags
    assert (floor.at("Cart"), floor.at("B")) == ((5, 15), (x, y + 10))
    assert (
        figures.fuel(table.documents, table["Cart"]),
        table.encounter.turn_states[table["A"].id].spent,
    ) == (9, 1)
    assert floor.plan("Cart", (5, 16)).problems == ("Cart has one Move a turn, of 10 tiles.",)


def test_a_vehicle_with_no_fuel_is_immobile():
    table, floor = crewed(fuel=1)
    floor.move("Cart", (5, 7))
    assert not floor.move("Cart", (5, 9)).flags
    table.end_scene()
    assert floor.plan("Cart", (5, 10)).problems == ("Cart has no Movement.",)


def test_turning_swaps_length_and_width_and_keeps_the_crew_aboard():
    table, floor = crewed(VehicleBuild.LARGE)
    table.action("A", "Turn Cart")
    box = floor.field.pieces[table["Cart"].id].box
    assert (box, box.holds(floor.at("A")), box.holds(floor.at("B"))) == ((7, 3, 2, 6), True, True)


def test_only_direct_damage_costs_durability():
    table, _ = crewed(VehicleBuild.MEDIUM)
    table.apply("A", Damage(6))
    table.apply("Cart", Damage(4))
    assert table.log()[-1] == "Cart takes 4 damage: Durability 20 → 16."


def test_an_empty_vehicle_takes_no_turn_and_is_an_obstacle():
    table, floor = crewed()
    for name in "A", "B":
        table.action(name, "Get out")
    floor.put(A=(0, 0), B=(0, 1), Orc=(9, 6))
    assert (table.next(4), table.lineup()[-1].note) == (["B", "C", "Orc", "A"], "obstacle")
    assert floor.plan("Orc", (4, 6)).cost == 9
    assert floor.plan("Orc", (12, 6)).reminders == ()


def test_seats_and_slots_are_counted():
    table, _ = crewed(seats=2)
    assert "Cart has no room for another." in table.action("C", "Get in", "Cart").flags
    flags = [
        table.do(catalogue.give, table["Cart"].id, STARTERS[name]).flags
        for name in ("Shielding", "Better Engine", "Bigger Fuel Tank")
    ]
    assert flags[:2] == [[], [f"A {VehicleBuild.BIG} vehicle has 1 modification slot."]]
    assert figures.armor(table.documents, table["B"]).value == 15
    assert figures.movement(table.documents, table["Cart"]).value == 13
    assert figures.fuel(table.documents, table["Cart"]) == 20


def test_the_crew_deploys_a_modification_for_an_action_and_fuel():
    table, _ = crewed(gear=(STARTERS["Mounted Gun"], STARTERS["Music Speakers"]))
    table.action("A", "Deploy Mounted Gun", "Orc", answers={"result": "success"})
    table.action("A", "Deploy Music Speakers (1 left)", "B")
    assert (table.health("Orc"), table.statuses("B"), table["Cart"].fuel_used) == (
        16,
        ["Courage 2"],
        2,
    )
    assert (table.encounter.turn_states[table["A"].id].spent, table["Cart"].used) == (
        2,
        {table["Cart"].gear[1].serial: 1},
    )


def test_a_repair_in_a_fight_is_a_tinker_check_for_little():
    table, _ = crewed(wounds=15)
    table.action("A", "Repair Cart", answers={"A": dice(4, 4)})
    assert table.health("Cart") == 7


def test_nothing_can_be_aimed_at_an_occupant_of_a_large_vehicle_who_is_out_of_sight():
    table, floor = crewed(VehicleBuild.LARGE)
    table.do(document_edits.save, replace(table["Orc"], spells=(HEX,)))
    floor.put(Orc=(4, 5))
    free = {"cost": "free"}
    for action in "Club", "Hex":
        assert table.action("Orc", action, "B", answers=free).flags == [
            "There is no line of sight."
        ]
    table.action("B", "Come into view")
    assert not table.action("Orc", "Hex", "B", answers=free).flags


@pytest.mark.parametrize(("aimed_at", "durability"), [("A", 20), ("Cart", 18)])
def test_an_area_costs_a_vehicle_durability_only_when_it_is_the_target(aimed_at, durability):
    table, _ = crewed(VehicleBuild.MEDIUM)
    table.do(document_edits.save, replace(table["Orc"], spells=(replace(HEX, area=Area()),)))
    table.action("Orc", "Hex", aimed_at, answers=dict.fromkeys(("A", "B", "Cart"), dice(1, 2)))
    assert (table.health("A"), table.health("Cart")) == (18, durability)
