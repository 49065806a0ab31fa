"""What a creature chooses, read from the turn that is suggested for it."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import fights, roster
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import WallKind
from narrator_desk.model import places
from narrator_desk.model.creatures import Size
from narrator_desk.model.effects import Damage, Status
from narrator_desk.model.encounters import Standing, Zone
from narrator_desk.model.map.battle_map import Hazard, Lamp
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import (
    Attack,
    Check,
    Choose,
    DealDamage,
    Give,
    Heal,
    Option,
    Remind,
    Summon,
    on,
)
from narrator_desk.model.temperaments import EnemySkill, Temperament
from narrator_desk.rules.mythlight.catalogue_entries import Area, DamagePart, Spell, Trait, Weapon
from narrator_desk.rules.mythlight.enums import ActionType, Feat
from narrator_desk.tactics import edits
from narrator_desk.tactics.plans import Flee, OpenDoor, Use, Walk
from narrator_desk.tactics.profiles import temperament_of
from narrator_desk.tactics.suggestions import carry_out, suggest
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import MythlightFight, hero, npc, used

BOW = Weapon(name="Bow", damage=(DamagePart("2"),), range=20)
AXE = Weapon(name="Axe", damage=(DamagePart("3"),))


def scene(foe, *party, allies=(), **spots):
    """It is the turn of the foe, who is called E."""
    fight = MythlightFight(*party)
    fight.prepare(foe, *allies)
    floor = Floor(fight, **spots)
    fight.do(fights.start, fight.encounter.id)
    while fight.active != "E":
        fight.next()
    return fight, floor


def steps(fight, kind=object):
    plan = suggest(fight.documents, fight.encounter.active)
    return [each for each in plan.steps if isinstance(each, kind)]


def target(fight):
    return fight[steps(fight, Use)[0].targets[0]].name


def test_a_plan_gives_the_path_the_attack_and_its_chance():
    fight, _ = scene(npc("E"), "A", A=(2, 2), E=(6, 2))
    walk, use = steps(fight)
    armor = fight.system.creatures.all_figures(fight.documents, fight["A"].id)["Armor"]
    ways = sum(a + b >= armor for a in range(1, 7) for b in range(1, 7))
    assert walk.path == ((6, 2), (5, 2), (4, 2), (3, 2))
    assert (use.name, use.targets) == ("Club", (fight["A"].id,))
    assert use.chance == pytest.approx(ways / 36)


def test_there_is_no_plan_for_one_whose_turn_it_is_not():
    fight, _ = scene(npc("E"), "A", A=(2, 2), E=(6, 2))
    assert not suggest(fight.documents, fight["A"].id).steps


def test_with_no_map_nobody_moves():
    fight = MythlightFight("A")
    fight.start(npc("E"))
    fight.next()
    assert [type(each) for each in steps(fight)] == [Use]


def test_the_careless_go_for_the_nearest_and_the_ruthless_for_the_dangerous():
    party = hero("A"), hero("B", health=4, weapons=(AXE,))
    fight, _ = scene(npc("E"), *party, A=(4, 2), B=(10, 2), E=(6, 2))
    for skill, name in (EnemySkill.CARELESS, "A"), (EnemySkill.RUTHLESS, "B"):
        fight.do(edits.set_enemy_skill, fight.encounter.id, skill)
        assert target(fight) == name


def test_a_hunter_goes_for_the_weak_however_harmless():
    maul = replace(AXE, damage=(DamagePart("9"),))
    party = hero("A", health=9, weapons=(maul,)), hero("B", health=4)
    fight, _ = scene(npc("E"), *party, A=(4, 2), B=(9, 2), E=(6, 2))
    assert target(fight) == "A"
    fight.do(edits.set_temperament, fight.ids("E"), Temperament.HUNTS)
    assert target(fight) == "B"


def test_an_archer_keeps_its_distance_unless_it_is_told_to_charge():
    fight, _ = scene(npc("E", weapons=(BOW,)), hero("A", weapons=(AXE,)), A=(5, 5), E=(8, 5))
    assert temperament_of(fight.documents, fight["E"].id) is Temperament.KEEPS_DISTANCE
    x, y = steps(fight, Walk)[-1].path[-1]
    assert max(abs(x - 5), abs(y - 5)) > 5
    fight.do(edits.set_temperament, fight.ids("E"), Temperament.CHARGES)
    assert not steps(fight, Walk)


def test_a_guard_stays_by_its_archer_while_the_foe_is_coming():
    spots = {"A": (0, 5), "E": (15, 5), "Archer": (18, 5)}
    fight, _ = scene(npc("E"), "A", allies=[npc("Archer", weapons=(BOW,))], **spots)
    assert steps(fight, Walk)[-1].path[-1][0] == 5
    fight.do(edits.set_temperament, fight.ids("E"), Temperament.GUARDS)
    assert steps(fight, Walk)[-1].path[-1][0] == 17


def test_one_who_flees_when_hurt_runs_and_is_out_of_the_fight():
    fight, _ = scene(npc("E", temperament=Temperament.FLEES), "A", A=(5, 5), E=(7, 5))
    assert steps(fight, Use)
    fight.apply("E", Damage(15))
    assert [type(each) for each in steps(fight)] == [Walk, Flee]
    fight.do(carry_out, suggest(fight.documents, fight["E"].id))
    assert fight.encounter.member(fight["E"].id).standing is Standing.FLED


def test_a_shot_is_taken_from_where_cover_is_not_in_the_way():
    fight, floor = scene(npc("E", weapons=(BOW,)), hero("A", weapons=(BOW,)), A=(2, 5), E=(6, 5))
    (clear,) = steps(fight, Use)
    floor.place(Prop(x=3, y=5, name="Wall", grade=CoverGrade.HALF))
    first, then = steps(fight)[:2]
    assert (type(first), then.chance) == (Walk, clear.chance)


def test_an_archer_steps_out_of_the_dark_to_shoot():
    fight, floor = scene(npc("E", weapons=(BOW,)), hero("A", weapons=(BOW,)), A=(2, 5), E=(11, 5))
    (by_day,) = steps(fight)
    fight.do(lambda draft: draft.put(replace(floor.field.map, ambient=LightLevel.DARK)))
    floor.place(Lamp(x=2.5, y=5.5))
    walk, shot = steps(fight)[:2]
    assert (walk.path[-1], shot.chance) == ((8, 5), by_day.chance)


def test_only_the_careless_walk_through_fire():
    fight, floor = scene(npc("E"), "A", A=(2, 5), E=(9, 5))
    fire = Hazard(name="Fire", outcomes=(Damage(3),), revealed=True)
    floor.place(fire.covering(burning := frozenset({(5, 4), (5, 5), (5, 6)})))
    assert burning.isdisjoint(tile for each in steps(fight, Walk) for tile in each.path)
    fight.do(edits.set_enemy_skill, fight.encounter.id, EnemySkill.CARELESS)
    assert burning.intersection(steps(fight, Walk)[0].path)


def test_an_opportunity_attack_is_not_risked_for_a_little():
    party = hero("A", weapons=(replace(AXE, damage=(DamagePart("6"),)),)), hero("B", health=17)
    fight, _ = scene(npc("E", temperament=Temperament.HUNTS), *party, A=(5, 5), B=(10, 5), E=(6, 5))
    assert (target(fight), steps(fight, Walk)) == ("A", [])


@pytest.mark.parametrize("size", [Size.MEDIUM, Size.LARGE])
def test_a_door_is_opened_on_the_way_unless_it_is_locked(size):
    fight, floor = scene(npc("E", size=size), "A", A=(2, 5), E=(6, 5))
    floor.wall((5, 0), (5, 21))
    floor.wall((5, 5), (5, 7), kind=WallKind.LOCKED)
    assert not steps(fight)
    floor.wall((5, 5), (5, 7), kind=WallKind.DOOR)
    assert steps(fight, OpenDoor)
    assert not fight.do(carry_out, suggest(fight.documents, fight["E"].id)).flags
    assert any("A with Club" in line for line in fight.log())


def test_an_area_is_put_where_it_spares_an_ally():
    burn = Check(Feat.REFLEX, failed=(DealDamage(4),))
    blast = Spell(name="Blast", range=12, area=Area(size=1), rules=used(burn), uses=1, serial="b")
    spots = {"A": (3, 4), "B": (3, 6), "Friend": (4, 5), "E": (12, 5)}
    fight, _ = scene(npc("E", spells=(blast,)), "A", "B", allies=[npc("Friend")], **spots)
    use = steps(fight, Use)[0]
    assert (use.area.origin[:2], set(use.targets)) == ((2, 5), set(fight.ids("A", "B")))


def test_a_burst_is_used_from_among_its_targets():
    stomp = Trait(
        name="Stomp", use=ActionType.ACTION, rules=used(DealDamage(3, to="enemies within 1"))
    )
    fight, _ = scene(npc("E", traits=(stomp,)), "A", "B", A=(3, 4), B=(3, 6), E=(7, 5))
    fight.do(carry_out, suggest(fight.documents, fight["E"].id))
    assert (fight.health("A"), fight.health("B")) == (17, 17)


def test_a_stun_goes_on_a_dangerous_foe_who_is_not_stunned_yet():
    daze = Spell(name="Daze", sure=True, rules=used(Give("stunned", 2)))
    party = (hero(name, weapons=(replace(AXE, damage=(DamagePart("9"),)),)) for name in "AB")
    fight, _ = scene(npc("E", spells=(daze,)), *party, A=(3, 4), B=(3, 6), E=(6, 5))
    assert sorted((e.name, fight[e.targets[0]].name) for e in steps(fight, Use)) == [
        ("Daze", "A"),
        ("Daze", "B"),
    ]


def test_a_spell_is_upcast_only_when_that_is_worth_it():
    bolt = Spell(name="Bolt", level=1, sure=True, rules=used(DealDamage("3 + 3 * upcast")))
    for health, detail in (3, ""), (40, "at level 2"):
        fight = MythlightFight(hero("A", level=4, caster=True, spells=(bolt,)))
        fight.start(npc("E", health=health))
        assert steps(fight, Use)[0].detail == detail


def test_a_healer_walks_to_the_fallen():
    mend = Spell(name="Mend", range=1, rules=used(Heal(4)))
    fight = MythlightFight(hero("A", spells=(mend,)), hero("B", weapons=(AXE,)))
    fight.start(npc("E"))
    Floor(fight, A=(2, 2), B=(6, 2), E=(2, 5))
    fight.apply("B", Damage(20))
    fight.do(carry_out, suggest(fight.documents, fight["A"].id))
    assert fight.health("B") == 4


def test_a_summons_is_called():
    call = Trait(name="Call", use=ActionType.ACTION, rules=used(Summon("mythlight-wolf")))
    fight, _ = scene(npc("E", traits=(call,)), "A", A=(2, 2), E=(9, 2))
    assert steps(fight, Use)[0].name == "Call"


def test_a_hidden_foe_changes_nothing_and_is_not_walked_through():
    plans = []
    for spot in (4, 2), (15, 15):
        fight, floor = scene(npc("E"), "A", hero("B", health=1), A=(2, 2), B=spot, E=(6, 2))
        fight.do(roster.set_hidden, fight.encounter.id, fight.ids("B"), True)
        plans.append((steps(fight, Walk)[0].path, target(fight)))
        draft = fight.do(carry_out, suggest(fight.documents, fight["E"].id))
        assert (floor.at("E"), draft.flags) == ((5, 2) if spot == (4, 2) else (3, 2), [])
    assert plans[0] == plans[1]


def test_the_best_of_an_ability_s_choices_and_of_the_weapons_for_it_is_taken():
    strike = Attack("melee", damage=(DealDamage(2),))
    choice = Choose((Option("Bow", (Remind("bows"),)), Option("Smite", (strike,))))
    smite = Trait(name="Vow", use=ActionType.ACTION, rules=used(choice))
    stick = Weapon(name="Stick")
    fight, _ = scene(npc("E", weapons=(stick, AXE), traits=(smite,)), "A", A=(2, 2), E=(3, 2))
    plan = suggest(fight.documents, fight["E"].id)
    assert plan.lines(fight.documents)[0].startswith("E: Vow (Smite) on A")
    fight.do(carry_out, plan)
    assert any("A with Axe" in line for line in fight.log())


def test_a_foe_s_hidden_trap_changes_nothing_until_it_is_revealed():
    fight, floor = scene(npc("E"), "A", A=(2, 5), E=(6, 5))
    unaware = steps(fight)
    snare = Status("Snare", source=fight["A"].id, rules=(on(Moment.ENTERS_ZONE, DealDamage(50)),))
    trap = Zone("Snare", floor.id, Template(Shape.SQUARE, Box(4, 5), 1), status=snare, trap=1)
    fight.do(places.add_zone, trap)
    assert steps(fight) == unaware
    fight.do(places.add_zone, replace(trap, revealed=True))
    assert (4, 5) not in steps(fight, Walk)[0].path


def test_a_guard_is_not_run_past_for_a_little():
    party = hero("A", weapons=(replace(AXE, damage=(DamagePart("6"),)),)), hero("B", health=17)
    hunter = npc("E", temperament=Temperament.HUNTS, movement=8)
    fight, floor = scene(hunter, *party, A=(5, 0), B=(10, 1), E=(2, 1))
    floor.wall((0, 2), (21, 2))
    assert target(fight) == "A"
    floor.put(A=(5, 9))
    assert target(fight) == "B"


def test_an_area_catches_a_foe_whom_its_caster_did_not_know_of():
    blast = Spell(name="Blast", range=12, area=Area(size=3), sure=True, rules=used(DealDamage(4)))
    fight, _ = scene(npc("E", spells=(blast,), actions=1), "A", "B", A=(3, 4), B=(3, 5), E=(12, 5))
    fight.do(roster.set_hidden, fight.encounter.id, fight.ids("B"), True)
    assert steps(fight, Use)[0].targets == (fight["A"].id,)
    fight.do(carry_out, suggest(fight.documents, fight["E"].id))
    assert (fight.health("A"), fight.health("B")) == (16, 16)
