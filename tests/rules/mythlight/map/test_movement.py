import pytest
from msgspec.structs import replace

from narrator_desk.campaign import fights, outcome_edits
from narrator_desk.campaign.map import areas_of_effect, moves_and_reminders, token_edits
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.tiles import Box
from narrator_desk.model.creatures import Size
from narrator_desk.model.effects import Damage
from narrator_desk.model.map.battle_map import Hazard
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.refusal import Refusal
from narrator_desk.rules.moves import NO_WAY, MoveType
from narrator_desk.rules.mythlight.catalogue_entries import Weapon
from narrator_desk.rules.mythlight.enums import DamageType
from tests.catalogue.play import Play
from tests.catalogue.stage import entry_of
from tests.fixtures.floor import Floor
from tests.fixtures.mythlight_fight import MythlightFight, condition, dice, hero, npc

SPIKES = Hazard(name="Spikes", outcomes=(Damage(2, "puncture"),))


def new_fight(foe=None, at=(0, 0), a=None):
    fight = MythlightFight(a or "A")
    fight.start(foe or npc("Foe"))
    return fight, Floor(fight, A=(10, 10), Foe=at)


def turn_state(fight, name="A"):
    return fight.encounter.turn_states[fight[name].id]


def test_one_move_of_five_reaches_sixty_tiles_and_two_reach_ten_steps():
    _, floor = new_fight()
    one, two = floor.reach("A")
    assert len(one) == 60
    assert len(one | two) == 2 * 10 * 11


def test_a_diagonal_costs_two_and_so_does_rough():
    fight, floor = new_fight()
    assert floor.plan("A", (11, 11)).cost == 2
    floor.paint(Ground.RUBBLE, (11, 10))
    floor.move("A", (14, 10))
    assert fight.log()[-1] == "A moves 4 tiles, 1 of them Rough: 5 of 5 Movement."


@pytest.mark.parametrize(
    ("row", "told"), [(0, "7 tiles: 5 of 5"), (13, "7 tiles, 1 of them Rough: 8 of 10")]
)
def test_movement_that_a_rule_adds_does_not_change_the_count_of_rough_tiles(row, told):
    lines = "hero chose ally", "hero at 5 15", f"rough row {row}", "move hero to 5 8"
    play = Play("april", entry_of("april", "Back To Back We Stand"), lines)
    play.run()
    assert play.story[-1].strip() == f"hero moves {told} Movement."


@pytest.mark.parametrize(
    ("prone", "rough", "told"),
    [
        (False, 2, "3 tiles, 2 of them Rough: 5 of 5"),
        (True, 0, "3 tiles: 6 of 10"),
        (True, 2, "3 tiles, 2 of them Rough: 8 of 10"),
    ],
)
def test_standing_up_costs_three_of_five_and_is_not_counted_as_rough(prone, rough, told):
    fight, floor = new_fight()
    for x in range(11, 11 + rough):
        floor.paint(Ground.RUBBLE, (x, 10))
    if prone:
        fight.apply("A", condition("Prone"))
    floor.move("A", (13, 10))
    assert fight.log()[-1] == f"A moves {told} Movement."


def test_the_cheapest_path_goes_round_walls_objects_and_deep_rough():
    _, floor = new_fight()
    floor.wall((11, 9), (11, 12))
    assert floor.plan("A", (11, 10)).cost == 5
    floor.place(Prop(x=9, y=10, name="Crate", grade=CoverGrade.STURDY))
    assert floor.plan("A", (8, 10)).cost == 4


def test_waypoints_set_the_way():
    _, floor = new_fight()
    move = floor.plan("A", (10, 12), (12, 12), (12, 10))
    assert (move.cost, move.caption) == (6, "6 tiles · 6 of 10 Movement · 2 Actions")


def test_what_is_left_of_a_move_lasts_the_turn_and_no_longer():
    fight, floor = new_fight()
    floor.move("A", (12, 10))
    floor.move("A", (14, 10))
    assert (turn_state(fight).spent, turn_state(fight).movement) == (1, 1)
    assert len(floor.reach("A")[0]) == 4
    fight.end_scene()
    floor.move("A", (15, 10))
    assert (turn_state(fight).spent, turn_state(fight).movement) == (1, 4)


def test_too_far_is_flagged_and_happens():
    fight, floor = new_fight()
    assert floor.move("A", (20, 11)).flags == ["That takes 3 Actions, and A has 2."]
    assert (floor.at("A"), turn_state(fight).spent) == ((20, 11), 2)
    assert floor.move("A", (19, 11)).flags == ["A has no Actions left."]


def test_a_goal_that_is_walled_off_is_refused():
    _, floor = new_fight()
    floor.wall((12, 10), (13, 10), (13, 11), (12, 11), (12, 10))
    with pytest.raises(Refusal, match=NO_WAY):
        floor.move("A", (12, 10))


def test_moving_out_of_turn_is_flagged_unless_an_action_is_held():
    fight, floor = new_fight()
    assert floor.move("Foe", (1, 0)).flags == ["It is not Foe’s turn."]
    fight.action("A", "Hold an Action")
    fight.next()
    assert not floor.move("A", (12, 10)).flags
    assert turn_state(fight).held is None


@pytest.mark.parametrize(
    ("mover", "blocker", "cost"),
    [(Size.MEDIUM, Size.MEDIUM, 5), (Size.SMALL, Size.MEDIUM, 5), (Size.SMALL, Size.LARGE, 3)],
)
def test_the_conscious_block_except_a_small_creature_through_a_large(mover, blocker, cost):
    fight, floor = new_fight(npc("Foe", size=blocker), (11, 10), hero("A", size=mover))
    assert floor.plan("A", (13, 10)).cost == cost
    assert floor.plan("A", (11, 10)).problems == (("Foe is in that space.",) if cost > 3 else ())
    fight.apply("Foe", Damage(99))
    assert floor.plan("A", (13, 10)).cost == 3


def test_a_large_creature_does_not_fit_a_narrow_gap():
    _, floor = new_fight(a=hero("A", size=Size.LARGE))
    floor.wall((13, 0), (13, 10))
    floor.wall((13, 11), (13, 21))
    assert floor.plan("A", (15, 10)).problems == (NO_WAY,)


def test_a_jump_of_half_movement_ignores_the_ground_and_hazards_crossed():
    fight, floor = new_fight()
    floor.paint(Ground.CHASM, (11, 10))
    floor.place(SPIKES.covering(frozenset({(12, 10)})))
    assert floor.plan("A", (14, 10), move_type=MoveType.JUMP).problems == ("A can jump 3 tiles.",)
    assert floor.plan("A", (11, 10), move_type=MoveType.JUMP).problems == ("Chasm is impassable.",)
    assert len(floor.plan("A", (12, 10), move_type=MoveType.JUMP).reminders) == 1
    assert len(floor.reach("A", MoveType.JUMP)[0]) == 2 * 3 * 4 - 1
    assert not floor.move("A", (13, 10), move_type=MoveType.JUMP).flags
    assert (floor.due(), turn_state(fight).spent) == ([], 1)


def test_nobody_jumps_through_an_occupied_space():
    _, floor = new_fight(at=(11, 10))
    assert floor.plan("A", (12, 10), move_type=MoveType.JUMP).problems == (NO_WAY,)


def test_flying_passes_over_rough_chasms_and_hazards_but_not_rock():
    fight, floor = new_fight()
    fight.apply("A", condition("Flying"))
    floor.paint(Ground.MUD, (11, 10))
    floor.paint(Ground.CHASM, (12, 10))
    floor.place(SPIKES.covering(frozenset({(13, 10)})))
    move = floor.plan("A", (13, 10))
    assert (move.cost, move.reminders, move.problems) == (3, (), ())
    floor.paint(Ground.ROCK, (12, 10))
    assert floor.plan("A", (13, 10)).cost == 5


def test_standing_takes_half_of_a_move_and_the_restrained_are_flagged():
    fight, floor = new_fight()
    fight.apply("A", condition("Prone"))
    assert len(floor.reach("A")[0]) == 2 * 2 * 3
    floor.move("A", (12, 10))
    assert (fight.statuses("A"), turn_state(fight).spent, turn_state(fight).movement) == ([], 1, 0)
    fight.apply("A", condition("Restrained"))
    assert floor.move("A", (13, 10)).flags == ["A has no Movement."]


def test_standing_up_by_the_button_leaves_the_rest_for_a_drag():
    fight, floor = new_fight()
    fight.apply("A", condition("Prone"))
    fight.action("A", "Stand up")
    floor.move("A", (12, 10))
    assert turn_state(fight).spent == 1


def test_leaving_melee_range_provokes_and_circling_does_not():
    fight, floor = new_fight(at=(11, 10))
    assert not floor.plan("A", (11, 9)).reminders
    assert not floor.plan("A", (7, 10), move_type=MoveType.FORCED).reminders
    floor.move("A", (7, 10))
    assert floor.due() == ["Foe: opportunity attack on A"]
    assert not floor.resolve(attack=dice(5, 5)).flags
    assert (fight.health("A"), floor.at("A"), floor.due()) == (18, (7, 10), [])
    assert turn_state(fight, "Foe").reactions == 1
    floor.put(A=(10, 10))
    assert not floor.plan("A", (7, 10)).reminders


def test_reach_provokes_at_two_tiles_but_not_through_a_wall():
    _, floor = new_fight(npc("Foe", weapons=(Weapon(name="Pike", reach=True),)), (11, 10))
    assert not floor.plan("A", (9, 10)).reminders
    assert [(each.at.x, each.at.y) for each in floor.plan("A", (7, 10)).reminders] == [(9, 10)]
    floor.wall((11, 0), (11, 21))
    assert not floor.plan("A", (7, 10)).reminders


def test_one_who_is_cut_down_falls_where_struck():
    _, floor = new_fight(at=(11, 10), a=hero("A", health=2))
    floor.place(SPIKES.covering(frozenset({(7, 10)})))
    floor.move("A", (7, 10))
    floor.resolve(attack=dice(5, 5))
    assert (floor.at("A"), floor.due()) == ((10, 10), [])


@pytest.mark.parametrize(("cs", "place", "borne"), [(8, (12, 10), ["Prone"]), (7, (12, 12), [])])
def test_each_turn_on_slippery_asks_reflex_and_a_failure_stops_the_move(cs, place, borne):
    fight, floor = new_fight()
    fight.do(lambda draft: draft.put(replace(draft.campaign, house_rules={"slippery cs": cs})))
    floor.paint(Ground.ICE, *Box(11, 10, 2, 3).tiles())
    assert not floor.plan("A", (14, 10)).reminders
    floor.move("A", (12, 10), (12, 12))
    floor.resolve(A=dice(3, 4))
    assert (floor.at("A"), fight.statuses("A"), floor.due()) == (place, borne, [])


def test_a_hazard_counts_once_a_move_even_when_pushed():
    fight, floor = new_fight(at=(11, 10))
    floor.place(SPIKES.covering(frozenset({(12, 10), (13, 10)})))
    floor.move("Foe", (14, 10), move_type=MoveType.FORCED)
    assert (floor.due(), turn_state(fight, "Foe").spent) == (
        [f"Foe crosses Spikes: 2 {DamageType.PUNCTURE}"],
        0,
    )
    floor.resolve()
    assert (fight.health("Foe"), floor.at("Foe")) == (18, (14, 10))


def test_a_zone_is_a_hazard_that_a_path_avoids_when_it_costs_nothing_to():
    fight, floor = new_fight()
    area = Template(Shape.SQUARE, Box(11, 10), 1)
    answers = {"name": "Fire", "damage": 1, "condition": "burn"}
    fight.do(areas_of_effect.keep_as_zone, floor.id, area, answers=answers)
    assert not floor.plan("A", (11, 11)).reminders
    floor.move("A", (12, 10))
    floor.resolve()
    assert (fight.health("A"), fight.statuses("A")) == (19, ["Burn"])


def test_the_parts_of_a_colossal_creature_move_together_and_not_round_each_other():
    fight = MythlightFight("A")
    ids = fight.start(npc("Head", fixed=0), npc("Body", size=Size.HUGE))
    floor = Floor(fight, A=(0, 0), Head=(5, 6), Body=(6, 5))
    fight.do(token_edits.link, ids)
    assert not floor.move("Head", (8, 6)).flags
    assert (floor.at("Head"), floor.at("Body"), turn_state(fight, "Head").movement) == (
        (8, 6),
        (9, 5),
        2,
    )


@pytest.mark.parametrize("move_type", [MoveType.WALK, MoveType.FORCED])
def test_no_part_of_a_colossal_creature_passes_through_a_wall(move_type):
    fight = MythlightFight("A")
    fight.start(npc("Head"), npc("Tail"))
    floor = Floor(fight, A=(20, 20), Head=(5, 5), Tail=(5, 4))
    fight.do(token_edits.link, fight.ids("Head", "Tail"))
    floor.wall((7, 0), (7, 5))
    floor.wall((7, 6), (7, 21))
    assert NO_WAY in floor.plan("Head", (8, 5), move_type=move_type).problems
    assert NO_WAY not in floor.plan("Head", (6, 5), move_type=move_type).problems


def test_those_who_march_together_each_meet_the_hazards_on_their_way():
    fight = MythlightFight("A", "B", "C")
    floor = Floor(fight, A=(2, 1), B=(1, 1), C=(1, 3))
    floor.place(SPIKES.covering(frozenset({(3, 1)})))
    fight.do(
        moves_and_reminders.move_group,
        fight.ids("A", "B", "C"),
        (3, 0),
        MoveType.WALK,
    )
    assert floor.due() == [
        f"A crosses Spikes: 2 {DamageType.PUNCTURE}",
        f"B crosses Spikes: 2 {DamageType.PUNCTURE}",
    ]
    floor.resolve()
    assert [floor.at(name) for name in "ABC"] == [(5, 1), (4, 1), (4, 3)]


@pytest.mark.parametrize("flying", [False, True])
def test_a_zone_acts_on_whoever_starts_a_turn_in_it(flying):
    fight, floor = new_fight()
    cloud = Template(Shape.RADIUS, Box(10, 10), 1)
    answers = {"name": "Fumes", "damage": 2}
    fight.do(areas_of_effect.keep_as_zone, floor.id, cloud, answers=answers)
    if flying:
        fight.do(outcome_edits.apply, fight.ids("A"), condition("Flying"))
    fight.next()
    assert floor.due() == []
    fight.next()
    assert [text.split(":")[0] for text in floor.due()] == ["A starts a turn in Fumes"] * (
        not flying
    )
    if not flying:
        floor.resolve()
        assert (fight["A"].wounds, floor.due()) == (2, [])
        fight.next()
        fight.do(fights.set_turn, 0)
        assert [text.split(":")[0] for text in floor.due()] == ["A starts a turn in Fumes"]
