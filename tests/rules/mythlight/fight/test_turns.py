import pytest

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.model.creatures import Presence
from narrator_desk.model.effects import Damage, Healing
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight.fight import turns
from narrator_desk.rules.system import Phase
from tests.fixtures.mythlight_fight import Table, condition, npc


def fight(*npcs, players="ABCD"):
    table = Table(*players)
    table.fight(*npcs)
    return table


def scene(table):
    """Play the rest of the scene, and say who had a turn."""
    round, takers = table.encounter.round, []
    while table.encounter.round == round:
        takers.append(table.active)
        table.next()
    return " ".join(takers)


def ambush(*npcs, by):
    table = Table("A", "B")
    table.prepare(*npcs)
    table.do(turns.set_ambush, table.encounter.id, tuple(table.ids(*by)), True)
    table.next()
    return table


def dismiss(table, *names):
    table.do(roster.remove_from_roster, table.encounter.id, table.ids(*names))


def test_fixed_and_recursive_delays_fall_where_they_are_shown():
    table = fight(npc("Goblin", fixed=2), npc("Ogre", recursive=3))
    for expected in ("A B Goblin C Ogre D", "A B Goblin Ogre C D", "A Ogre B Goblin C D Ogre"):
        assert " ".join(table.order()) == expected
        assert scene(table) == expected


def test_fixed_0_is_first_and_more_than_the_party_is_last():
    table = fight(npc("Last", fixed=9), npc("First", fixed=0), npc("Fourth", fixed=4))
    assert scene(table) == scene(table) == "First A B C D Fourth Last"


def test_a_recursive_npc_may_have_no_turn_in_a_scene():
    table = fight(npc("Sloth", recursive=3), players="AB")
    assert table.order() == ["A", "B", "Sloth"]
    assert [scene(table) for _ in range(3)] == ["A B", "A Sloth B", "A B Sloth"]


def test_with_no_players_each_npc_acts_once_a_scene():
    table = fight(npc("Ogre", recursive=1), npc("Rat", fixed=0), players="")
    assert scene(table) == scene(table) == "Ogre Rat"


@pytest.mark.parametrize(
    ("late", "scenes"),
    [
        (npc("X", fixed=0), ["C X D", "A B C X D", "A B C X D"]),
        (npc("X", fixed=2), ["C D", "A X B C D", "A X B C D"]),
        (npc("X", recursive=3), ["C D", "A B X C D", "A X B C D X"]),
    ],
)
def test_a_latecomer_counts_from_joining(late, scenes):
    table = fight()
    table.next(2)
    table.do(fights.add, late)
    assert [scene(table) for _ in scenes] == scenes


def test_an_ambusher_has_one_extra_turn_before_scene_1():
    table = ambush(npc("Rat"), npc("Bat", fixed=1), by=["Rat", "B"])
    assert [scene(table), scene(table)] == ["B Rat", "A Bat B Rat"]


def test_one_who_joins_during_an_ambush_is_no_latecomer():
    table = ambush(npc("Rat"), by=["Rat"])
    table.do(fights.add, npc("Bat", fixed=9))
    assert [scene(table), scene(table)] == ["Rat", "A B Rat Bat"]


def test_setting_the_scene_in_an_ambush_costs_the_ambusher_no_turn():
    table = ambush(npc("Rat"), by=["Rat"])
    table.do(fights.set_round)
    assert table.next(3) == ["A", "B", "Rat"]


def test_the_unconscious_wait_at_the_bottom_and_still_count():
    table = fight(npc("Goblin", fixed=2))
    table.next(4)
    table.apply("B", Damage(99))
    table.next()
    assert table.order() == ["A", "C", "Goblin", "D", "B"]
    assert scene(table) == "A C Goblin D"


@pytest.mark.parametrize(("turns", "rest"), [(0, "A B C D"), (1, "C D B"), (2, "D B")])
def test_the_revived_return_to_their_place_or_act_last_if_it_has_gone(turns, rest):
    table = fight()
    table.apply("B", Damage(99))
    table.next(turns)
    table.apply("B", Healing(1))
    assert [scene(table), scene(table)] == [rest, "A B C D"]


def test_one_revived_after_being_skipped_acts_last_and_counts_once():
    table = fight(npc("Healer"), npc("Ogre", recursive=3), players="AB")
    table.apply("B", Damage(99))
    assert table.next() == ["Healer"]
    table.apply("B", Healing(1))
    assert table.order() == ["A", "Healer", "B", "Ogre"]
    assert [scene(table), scene(table)] == ["Healer B", "A Ogre B Healer"]


def test_nobody_acts_twice_for_having_dropped():
    table = fight()
    table.apply("A", Damage(99))
    table.next()
    table.apply("A", Healing(1))
    assert scene(table) == "B C D"


def test_a_defeated_npc_has_no_turn():
    table = fight(npc("Rat", fixed=1), players="AB")
    table.apply("Rat", Damage(99))
    assert (table.lineup()[-1].phase, scene(table)) == (Phase.OUT, "A B")


def test_a_fight_in_which_everyone_is_down_moves_a_scene_at_a_time():
    table = fight(players="A")
    table.apply("A", Damage(99))
    assert (table.next(2), table.encounter.round) == ([None, None], 3)


def test_removing_an_earlier_creature_leaves_the_turn_alone():
    table = fight()
    table.next(2)
    dismiss(table, "A")
    assert (table.active, table.encounter.round) == ("C", 1)


def test_removing_the_last_creature_on_its_turn_and_then_everyone():
    table = fight(players="ABC")
    table.next(2)
    dismiss(table, "C")
    assert (table.active, table.encounter.round) == ("A", 2)
    dismiss(table, "A", "B")
    assert (table.active, table.next(), table.lineup()) == (None, [None], [])


def test_reordering_or_adding_starts_no_turn_and_ticks_nothing():
    table = fight()
    table.apply("D", condition("Burn"))
    table.do(fights.reorder, *table.ids("D", "A"))
    table.do(fights.add, npc("Rat", fixed=0))
    assert (table["D"].wounds, table.active) == (0, "A")
    assert [scene(table), scene(table)] == ["A Rat D B C", "D Rat A B C"]


def test_a_player_dropped_before_an_npc_lands_there():
    table = fight(npc("Rat", fixed=2))
    table.do(fights.reorder, *table.ids("A", "Rat"))
    table.end_scene()
    assert scene(table) == "B A Rat C D"
    assert list(table.documents.campaign.party_order) == table.ids(*"BACD")


def test_one_who_returns_acts_last_and_then_in_the_partys_order():
    table = Table(*"ABC")
    table.do(document_edits.set_presence, table["A"].id, Presence.AWAY)
    table.fight()
    table.do(document_edits.set_presence, table["A"].id, Presence.PRESENT)
    assert [scene(table), scene(table)] == ["B C A", "A B C"]


def test_leaving_and_returning_gives_no_second_turn():
    table = fight()
    for presence in (Presence.AWAY, Presence.PRESENT):
        table.do(document_edits.set_presence, table["A"].id, presence)
    assert scene(table) == "B C D"


def test_who_is_next_looks_into_the_coming_scene():
    table = fight(players="ABC")
    table.next(2)
    assert [slot.phase for slot in table.lineup()] == [Phase.NEXT, Phase.DONE, Phase.ACTIVE]


def test_the_turn_and_scene_are_set_without_anything_ticking():
    table = fight()
    table.apply("C", condition("Burn"), condition("Poison"))
    before = table["C"]
    table.do(fights.set_turn, 2)
    table.do(fights.set_round, answers={"round": 7})
    assert (table.active, table.encounter.round, table["C"]) == ("C", 7, before)


def test_going_back_does_not_tick_twice_in_a_scene():
    table = fight()
    table.apply("B", condition("Burn"))
    table.next()
    table.do(fights.set_turn, 0)
    assert (table.next(), table["B"].wounds) == (["B"], 1)


def test_a_latecomer_that_is_jumped_over_keeps_its_place():
    table = fight()
    table.do(fights.add, npc("X", fixed=1))
    table.do(fights.set_turn, 4)
    assert [scene(table), scene(table)] == ["D", "A B X C D"]


def test_the_turn_cannot_be_set_to_a_row_that_is_not_there():
    with pytest.raises(Refusal):
        fight().do(fights.set_turn, 9)
