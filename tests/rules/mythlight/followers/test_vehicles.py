import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.exchange.bundled_content import starter_entries
from narrator_desk.model.effects import Damage
from narrator_desk.model.rule_language.rules import Check
from narrator_desk.rules.mythlight import catalogue_hooks, figures
from narrator_desk.rules.mythlight.catalogue_entries import Area, Spell
from narrator_desk.rules.mythlight.enums import Cover, Feat, VehicleBuild
from narrator_desk.rules.mythlight.followers import vehicles
from narrator_desk.rules.mythlight.rolling import range_cover_light
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import MythlightFight, dice, npc, spell_damage, used

STARTERS = {each.name: each for each in starter_entries("mythlight")}
HEX = Spell(name="Hex", rules=used(Check(Feat.REFLEX, failed=(spell_damage(2),))), range=12)


def crewed(build=VehicleBuild.BIG, **fields):
    """A drives the Cart, B rides in it, and it is A's turn."""
    fight = MythlightFight("A", "B", "C")
    fight.do(document_edits.save, replace(vehicles.new_vehicle("Cart", build), **fields))
    fight.start(npc("Orc"), allies=[fight["Cart"]])
    floor = Floor(fight, size=30, A=(4, 5), B=(4, 6), C=(1, 5), Cart=(5, 5), Orc=(14, 5))
    for name in "A", "B":
        fight.action(name, "Mount" if build is VehicleBuild.MEDIUM else "Get in", "Cart")
    fight.end_scene()
    return fight, floor


def cover(fight, target, attacker="Orc"):
    return range_cover_light.read(fight.documents, *fight.ids(attacker, target)).cover


@pytest.mark.parametrize(
    ("build", "footprint", "armor", "movement", "inside", "behind"),
    [
        (VehicleBuild.MEDIUM, (1, 1), 4, 6, Cover.NONE, Cover.STURDY),
        (VehicleBuild.BIG, (4, 4), 13, 10, Cover.HALF, Cover.HALF),
        (VehicleBuild.LARGE, (6, 2), 17, 8, Cover.FULL, Cover.FULL),
    ],
)
def test_each_build_has_the_rulebooks_figures(build, footprint, armor, movement, inside, behind):
    fight, _ = crewed(build)
    assert fight["Cart"].footprint == footprint
    assert figures.armor(fight.documents, fight["B"]).value == armor
    assert figures.movement(fight.documents, fight["A"]).value == movement
    assert (cover(fight, "B"), cover(fight, "C")) == (inside, behind)


def test_an_empty_vehicle_invites_anyone_and_a_crewed_one_only_friends():
    fight = MythlightFight("A")
    fight.do(document_edits.save, vehicles.new_vehicle("Cart"))
    fight.start(fight["Cart"], npc("Orc"))

    def first_deed(name):
        return fight.system.actions.offered(fight.documents, fight[name].id, fight.ids("Cart"))[0]

    assert (first_deed("A").label, first_deed("Orc").label) == ("Get in", "Get in")
    fight.action("A", "Get in", "Cart")
    assert first_deed("Orc").label == "Club"


def test_an_occupant_of_a_large_vehicle_can_be_aimed_at_once_visible():
    fight, _ = crewed(VehicleBuild.LARGE)
    fight.action("B", "Come into view")
    assert (cover(fight, "A"), cover(fight, "B"), cover(fight, "Orc", "B")) == (
        Cover.FULL,
        Cover.NONE,
        Cover.NONE,
    )


def test_any_rider_is_in_reach_from_any_side():
    fight, floor = crewed()
    floor.put(Orc=(4, 4))
    assert not fight.action("Orc", "Club", "A", answers={"cost": "free"}).flags


def test_a_move_carries_everyone_burns_fuel_and_comes_once_a_turn():
    fight, floor = crewed()
    x, y = floor.at("B")
    assert not floor.move("B", (x, y + 10)).flags
    assert (floor.at("Cart"), floor.at("B")) == ((5, 15), (x, y + 10))
    assert (
        figures.fuel(fight.documents, fight["Cart"]),
        fight.encounter.turn_states[fight["A"].id].spent,
    ) == (9, 1)
    assert floor.plan("Cart", (5, 16)).problems == ("Cart has one Move a turn, of 10 tiles.",)


def test_a_vehicle_with_no_fuel_is_immobile():
    fight, floor = crewed(fuel=1)
    floor.move("Cart", (5, 7))
    assert not floor.move("Cart", (5, 9)).flags
    fight.end_scene()
    assert floor.plan("Cart", (5, 10)).problems == ("Cart has no Movement.",)


def test_turning_swaps_length_and_width_and_keeps_the_crew_aboard():
    fight, floor = crewed(VehicleBuild.LARGE)
    fight.action("A", "Turn Cart")
    box = floor.field.creatures[fight["Cart"].id].box
    assert (box, box.holds(floor.at("A")), box.holds(floor.at("B"))) == ((7, 3, 2, 6), True, True)


def test_only_direct_damage_costs_durability():
    fight, _ = crewed(VehicleBuild.MEDIUM)
    fight.apply("A", Damage(6))
    fight.apply("Cart", Damage(4))
    assert fight.log()[-1] == "Cart takes 4 damage: Durability 20 → 16."


def test_an_empty_vehicle_takes_no_turn_and_is_an_obstacle():
    fight, floor = crewed()
    for name in "A", "B":
        fight.action(name, "Get out")
    floor.put(A=(0, 0), B=(0, 1), Orc=(9, 6))
    assert (fight.next(4), fight.lineup()[-1].note) == (["B", "C", "Orc", "A"], "obstacle")
    assert floor.plan("Orc", (4, 6)).cost == 9
    assert floor.plan("Orc", (12, 6)).reminders == ()


def test_seats_and_slots_are_counted():
    fight, _ = crewed(seats=2)
    assert "Cart has no room for another." in fight.action("C", "Get in", "Cart").flags
    flags = [
        fight.do(catalogue_hooks.give, fight["Cart"].id, STARTERS[name]).flags
        for name in ("Shielding", "Better Engine", "Bigger Fuel Tank")
    ]
    assert flags[:2] == [[], [f"A {VehicleBuild.BIG} vehicle has 1 modification slot."]]
    assert figures.armor(fight.documents, fight["B"]).value == 15
    assert figures.movement(fight.documents, fight["Cart"]).value == 13
    assert figures.fuel(fight.documents, fight["Cart"]) == 20


def test_the_crew_deploys_a_modification_for_an_action_and_fuel():
    fight, _ = crewed(gear=(STARTERS["Mounted Gun"], STARTERS["Music Speakers"]))
    fight.action("A", "Deploy Mounted Gun", "Orc", answers={"result": "success"})
    fight.action("A", "Deploy Music Speakers (1 left)", "B")
    assert (fight.health("Orc"), fight.statuses("B"), fight["Cart"].fuel_used) == (
        16,
        ["Courage 2"],
        2,
    )
    assert (fight.encounter.turn_states[fight["A"].id].spent, fight["Cart"].used) == (
        2,
        {fight["Cart"].gear[1].serial: 1},
    )


def test_a_repair_in_a_fight_is_a_tinker_check_for_little():
    fight, _ = crewed(wounds=15)
    fight.action("A", "Repair Cart", answers={"A": dice(4, 4)})
    assert fight.health("Cart") == 7


def test_nothing_can_be_aimed_at_an_occupant_of_a_large_vehicle_who_is_out_of_sight():
    fight, floor = crewed(VehicleBuild.LARGE)
    fight.do(document_edits.save, replace(fight["Orc"], spells=(HEX,)))
    floor.put(Orc=(4, 5))
    free = {"cost": "free"}
    for action in "Club", "Hex":
        assert fight.action("Orc", action, "B", answers=free).flags == [
            "There is no line of sight."
        ]
    fight.action("B", "Come into view")
    assert not fight.action("Orc", "Hex", "B", answers=free).flags


@pytest.mark.parametrize(("aimed_at", "durability"), [("A", 20), ("Cart", 18)])
def test_an_area_costs_a_vehicle_durability_only_when_it_is_the_target(aimed_at, durability):
    fight, _ = crewed(VehicleBuild.MEDIUM)
    fight.do(document_edits.save, replace(fight["Orc"], spells=(replace(HEX, area=Area()),)))
    fight.action("Orc", "Hex", aimed_at, answers=dict.fromkeys(("A", "B", "Cart"), dice(1, 2)))
    assert (fight.health("A"), fight.health("Cart")) == (18, durability)
