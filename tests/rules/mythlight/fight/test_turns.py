import pytest

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.model.creatures import Presence
from narrator_desk.model.effects import Damage, Healing
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight.fight import turns
from narrator_desk.rules.system import Phase
from tests.fixtures.mythlight_fight import MythlightFight, condition, npc


def new_fight(*npcs, players="ABCD"):
    fight = MythlightFight(*players)
    fight.start(*npcs)
    return fight


def scene(fight):
    """Play the rest of the scene, and say who had a turn."""
    round, takers = fight.encounter.round, []
    while fight.encounter.round == round:
        takers.append(fight.active)
        fight.next()
    return " ".join(takers)


def ambush(*npcs, by):
    fight = MythlightFight("A", "B")
    fight.prepare(*npcs)
    fight.do(turns.set_ambush, fight.encounter.id, tuple(fight.ids(*by)), True)
    fight.next()
    return fight


def dismiss(fight, *names):
    fight.do(roster.remove_from_roster, fight.encounter.id, fight.ids(*names))


def test_fixed_and_recursive_delays_fall_where_they_are_shown():
    fight = new_fight(npc("Goblin", fixed=2), npc("Ogre", recursive=3))
    for expected in ("A B Goblin C Ogre D", "A B Goblin Ogre C D", "A Ogre B Goblin C D Ogre"):
        assert " ".join(fight.order()) == expected
        assert scene(fight) == expected


def test_fixed_0_is_first_and_more_than_the_party_is_last():
    fight = new_fight(npc("Last", fixed=9), npc("First", fixed=0), npc("Fourth", fixed=4))
    assert scene(fight) == scene(fight) == "First A B C D Fourth Last"


def test_a_recursive_npc_may_have_no_turn_in_a_scene():
    fight = new_fight(npc("Sloth", recursive=3), players="AB")
    assert fight.order() == ["A", "B", "Sloth"]
    assert [scene(fight) for _ in range(3)] == ["A B", "A Sloth B", "A B Sloth"]


def test_with_no_players_each_npc_acts_once_a_scene():
    fight = new_fight(npc("Ogre", recursive=1), npc("Rat", fixed=0), players="")
    assert scene(fight) == scene(fight) == "Ogre Rat"


@pytest.mark.parametrize(
    ("late", "scenes"),
    [
        (npc("X", fixed=0), ["C X D", "A B C X D", "A B C X D"]),
        (npc("X", fixed=2), ["C D", "A X B C D", "A X B C D"]),
        (npc("X", recursive=3), ["C D", "A B X C D", "A X B C D X"]),
    ],
)
def test_a_latecomer_counts_from_joining(late, scenes):
    fight = new_fight()
    fight.next(2)
    fight.do(fights.add, late)
    assert [scene(fight) for _ in scenes] == scenes


def test_an_ambusher_has_one_extra_turn_before_scene_1():
    fight = ambush(npc("Rat"), npc("Bat", fixed=1), by=["Rat", "B"])
    assert [scene(fight), scene(fight)] == ["B Rat", "A Bat B Rat"]


def test_one_who_joins_during_an_ambush_is_no_latecomer():
    fight = ambush(npc("Rat"), by=["Rat"])
    fight.do(fights.add, npc("Bat", fixed=9))
    assert [scene(fight), scene(fight)] == ["Rat", "A B Rat Bat"]


def test_setting_the_scene_in_an_ambush_costs_the_ambusher_no_turn():
    fight = ambush(npc("Rat"), by=["Rat"])
    fight.do(fights.set_round)
    assert fight.next(3) == ["A", "B", "Rat"]


def test_the_unconscious_wait_at_the_bottom_and_still_count():
    fight = new_fight(npc("Goblin", fixed=2))
    fight.next(4)
    fight.apply("B", Damage(99))
    fight.next()
    assert fight.order() == ["A", "C", "Goblin", "D", "B"]
    assert scene(fight) == "A C Goblin D"


@pytest.mark.parametrize(("turns", "rest"), [(0, "A B C D"), (1, "C D B"), (2, "D B")])
def test_the_revived_return_to_their_place_or_act_last_if_it_has_gone(turns, rest):
    fight = new_fight()
    fight.apply("B", Damage(99))
    fight.next(turns)
    fight.apply("B", Healing(1))
    assert [scene(fight), scene(fight)] == [rest, "A B C D"]


def test_one_revived_after_being_skipped_acts_last_and_counts_once():
    fight = new_fight(npc("Healer"), npc("Ogre", recursive=3), players="AB")
    fight.apply("B", Damage(99))
    assert fight.next() == ["Healer"]
    fight.apply("B", Healing(1))
    assert fight.order() == ["A", "Healer", "B", "Ogre"]
    assert [scene(fight), scene(fight)] == ["Healer B", "A Ogre B Healer"]


def test_nobody_acts_twice_for_having_dropped():
    fight = new_fight()
    fight.apply("A", Damage(99))
    fight.next()
    fight.apply("A", Healing(1))
    assert scene(fight) == "B C D"


def test_a_defeated_npc_has_no_turn():
    fight = new_fight(npc("Rat", fixed=1), players="AB")
    fight.apply("Rat", Damage(99))
    assert (fight.lineup()[-1].phase, scene(fight)) == (Phase.OUT, "A B")


def test_a_fight_in_which_everyone_is_down_moves_a_scene_at_a_time():
    fight = new_fight(players="A")
    fight.apply("A", Damage(99))
    assert (fight.next(2), fight.encounter.round) == ([None, None], 3)


def test_removing_an_earlier_creature_leaves_the_turn_alone():
    fight = new_fight()
    fight.next(2)
    dismiss(fight, "A")
    assert (fight.active, fight.encounter.round) == ("C", 1)


def test_removing_the_last_creature_on_its_turn_and_then_everyone():
    fight = new_fight(players="ABC")
    fight.next(2)
    dismiss(fight, "C")
    assert (fight.active, fight.encounter.round) == ("A", 2)
    dismiss(fight, "A", "B")
    assert (fight.active, fight.next(), fight.lineup()) == (None, [None], [])


def test_reordering_or_adding_starts_no_turn_and_ticks_nothing():
    fight = new_fight()
    fight.apply("D", condition("Burn"))
    fight.do(fights.reorder, *fight.ids("D", "A"))
    fight.do(fights.add, npc("Rat", fixed=0))
    assert (fight["D"].wounds, fight.active) == (0, "A")
    assert [scene(fight), scene(fight)] == ["A Rat D B C", "D Rat A B C"]


def test_a_player_dropped_before_an_npc_lands_there():
    fight = new_fight(npc("Rat", fixed=2))
    fight.do(fights.reorder, *fight.ids("A", "Rat"))
    fight.end_scene()
    assert scene(fight) == "B A Rat C D"
    assert list(fight.documents.campaign.party_order) == fight.ids(*"BACD")


def test_one_who_returns_acts_last_and_then_in_the_partys_order():
    fight = MythlightFight(*"ABC")
    fight.do(document_edits.set_presence, fight["A"].id, Presence.AWAY)
    fight.start()
    fight.do(document_edits.set_presence, fight["A"].id, Presence.PRESENT)
    assert [scene(fight), scene(fight)] == ["B C A", "A B C"]


def test_leaving_and_returning_gives_no_second_turn():
    fight = new_fight()
    for presence in (Presence.AWAY, Presence.PRESENT):
        fight.do(document_edits.set_presence, fight["A"].id, presence)
    assert scene(fight) == "B C D"


def test_who_is_next_looks_into_the_coming_scene():
    fight = new_fight(players="ABC")
    fight.next(2)
    assert [slot.phase for slot in fight.lineup()] == [Phase.NEXT, Phase.DONE, Phase.ACTIVE]


def test_the_turn_and_scene_are_set_without_anything_ticking():
    fight = new_fight()
    fight.apply("C", condition("Burn"), condition("Poison"))
    before = fight["C"]
    fight.do(fights.set_turn, 2)
    fight.do(fights.set_round, answers={"round": 7})
    assert (fight.active, fight.encounter.round, fight["C"]) == ("C", 7, before)


def test_going_back_does_not_tick_twice_in_a_scene():
    fight = new_fight()
    fight.apply("B", condition("Burn"))
    fight.next()
    fight.do(fights.set_turn, 0)
    assert (fight.next(), fight["B"].wounds) == (["B"], 1)


def test_a_latecomer_that_is_jumped_over_keeps_its_place():
    fight = new_fight()
    fight.do(fights.add, npc("X", fixed=1))
    fight.do(fights.set_turn, 4)
    assert [scene(fight), scene(fight)] == ["D", "A B X C D"]


def test_the_turn_cannot_be_set_to_a_row_that_is_not_there():
    with pytest.raises(Refusal):
        new_fight().do(fights.set_turn, 9)
