from itertools import groupby

import pytest

from narrator_desk.campaign import apply_outcomes, document_edits, fights, roster
from narrator_desk.campaign.orders.order_effects import roll_amount
from narrator_desk.campaign.players.aliases import give_alias
from narrator_desk.campaign.players.public_types import RollLine
from narrator_desk.campaign.players.witnessing import Privacy
from narrator_desk.dice.notation import parse
from narrator_desk.model.effects import Condition, Damage, GiveCondition
from narrator_desk.model.encounters import Side, Standing
from narrator_desk.model.events import Roll
from narrator_desk.rules.mythlight.enums import VehicleBuild
from narrator_desk.rules.mythlight.followers import boarding, vehicles
from tests.fixtures.crypt import hide, order, revise, view
from tests.fixtures.mythlight_fight import Table, condition, dice, npc
from tests.fixtures.simple_attack_fight import SimpleTable, boss, hero, minion


def ghouls(count):
    table = Table("A")
    table.prepare()
    table.do(roster.add_to_roster, table.encounter.id, npc("Ghoul"), count)
    table.do(fights.start, table.encounter.id)
    return table


def states(table):
    return [turn.state for turn in view(table).order.turns]


def check(table, name):
    table.do(table.system.actions.check(table.ids(name)).edit)


def test_the_marker_stays_put_through_a_hidden_creatures_turn():
    table = Table("A", "B")
    table.fight(npc("H", fixed=1))
    hide(table, "H")
    assert order(before := view(table)) == ["A*", "B+"]
    assert table.next() == ["H"]
    assert view(table) == before
    table.next()
    assert order(view(table)) == ["A+", "B*"]


def test_a_scene_does_not_begin_for_the_players_with_a_hidden_creatures_turn():
    table = Table("A", "B")
    table.fight(npc("H", fixed=0))
    hide(table, "H")
    assert (table.active, order(view(table))) == ("H", ["A*", "B+"])
    assert table.next(2) == ["A", "B"]
    before = view(table)
    assert (table.next(), table.encounter.round) == (["H"], 2)
    assert view(table) == before
    assert before.order.heading == "Scene 1"


def test_a_new_scenes_order_waits_for_a_turn_that_the_players_can_see():
    table = Table("A", "B", "C")
    table.fight(npc("H", fixed=0), npc("Boss", recursive=2))
    hide(table, "H")
    assert table.next(4) == ["A", "B", "Boss", "C"]
    assert order(view(table)) == ["A+", "B", "Boss", "C*"]
    assert table.next() == ["H"]
    assert order(view(table)) == ["A+", "B", "Boss", "C*"]
    table.next()
    assert order(view(table)) == ["A*", "Boss+", "B", "C"]


def test_a_fight_that_is_only_prepared_shows_no_order():
    table = Table("A")
    table.prepare(npc("Ghoul"))
    assert view(table).order is None


def test_numbering_has_no_gaps():
    table = ghouls(3)
    hide(table, "Ghoul 1")
    assert order(view(table)) == ["A*", "Ghoul 1+", "Ghoul 2"]
    hide(table, "Ghoul 2")
    assert order(view(table)) == ["A*", "Ghoul+"]


def test_hurting_the_third_of_five_changes_only_its_row():
    table = ghouls(5)
    table.apply("Ghoul 3", Damage(12))
    assert states(table) == ["20 / 20", "unhurt", "unhurt", "wounded", "unhurt", "unhurt"]


def test_each_minion_of_a_gang_has_a_row():
    table = SimpleTable(hero("A"))
    table.prepare()
    table.do(roster.add_to_roster, table.encounter.id, minion(), 5)
    table.do(fights.start, table.encounter.id)
    hide(table, "Rat 1")
    names = {turn.face.name for turn in view(table).order.turns}
    assert names == {"A", "Rat 1", "Rat 2", "Rat 3", "Rat 4"}


@pytest.mark.parametrize(
    ("damage", "word"),
    [(1, "hurt"), (10, "hurt"), (11, "wounded"), (15, "wounded"), (16, "badly wounded")],
)
def test_an_npcs_health_is_a_word(damage, word):
    table = ghouls(1)
    table.apply("Ghoul", Damage(damage))
    assert states(table)[1] == word


def test_an_npc_that_joins_the_party_is_still_only_a_word():
    table = ghouls(1)
    before = view(table)
    table.do(roster.set_side, table.encounter.id, table.ids("Ghoul"), Side.PARTY)
    assert view(table) == before


def test_one_who_surrenders_stays_and_one_who_flees_goes():
    table = ghouls(2)
    for name, standing in ("Ghoul 1", Standing.FLED), ("Ghoul 2", Standing.SURRENDERED):
        table.do(roster.set_standing, table.encounter.id, table.ids(name), standing)
    assert states(table) == ["20 / 20", "surrendered"]


def test_an_alias_hides_the_name_and_the_portrait():
    table = ghouls(2)
    revise(table, "Ghoul 2", portrait="fangs.png")
    table.do(give_alias, table.ids("Ghoul 2"), answers={"alias": " Beggar "})
    assert order(view(table)) == ["A*", "Ghoul+", "Beggar"]
    assert "fangs" not in repr(view(table))


def test_only_the_games_own_conditions_are_named_and_of_an_npcs_only_the_harmful():
    table = ghouls(1)
    curse = table.do(document_edits.save, Condition(id="curse", name="Lycanthropy")).changed[
        "curse"
    ]
    secrets = GiveCondition("Traitor"), GiveCondition(curse.name, curse.id)
    for name in "A", "Ghoul":
        for outcome in condition("Slow", 2), condition("Haste"), *secrets:
            table.do(apply_outcomes.apply, table.ids(name), outcome)
    mine, its = (turn.conditions for turn in view(table).order.turns)
    assert (set(mine), set(its)) == ({"Slow", "Haste"}, {"Slow"})


def test_an_attack_shows_its_dice_and_outcome_and_not_the_npcs_weapon():
    table = ghouls(1)
    table.action("Ghoul", "Club", "A", answers={"attack": dice(6, 6)})
    assert view(table).rolls == (RollLine("Ghoul → A", (6, 6), "Midnight", True),)


def test_a_simple_attack_roll_is_public_too():
    table = SimpleTable(hero("A"))
    table.battle(boss())
    (action, *_) = table.system.actions.offered(table.documents, table["Ogre"].id, table.ids("A"))
    table.do(action.edit, dice=[1])
    assert view(table).rolls == (RollLine("Ogre → A", (1,), "Miss", False),)


def test_an_invisible_npc_is_unseen_and_an_invisible_character_is_not():
    table = SimpleTable(hero("A"))
    table.battle(boss())
    table.do(apply_outcomes.apply, table.ids("A", "Ogre"), condition("Invisible"))
    assert order(view(table)) == ["A*"]


def test_a_characters_check_is_public_but_not_an_npcs_nor_loose_dice():
    table = ghouls(1)
    check(table, "A")
    check(table, "Ghoul")
    table.do(roll_amount, parse("2d6"))
    assert [roll.headline for roll in view(table).rolls] == ["A · Awareness"]
    assert [roll.seen for roll in table.events(Roll)] == [True, False, False]


def test_a_roll_made_in_private_or_in_hiding_never_becomes_public():
    table = ghouls(1)
    table.session.privacy = Privacy.PRIVATE
    check(table, "A")
    table.session.privacy = Privacy.SHOW_NEXT
    hide(table, "Ghoul")
    table.action("Ghoul", "Club", "A")
    table.action("A", "Unarmed", "Ghoul")
    hide(table, "Ghoul", hidden=False)
    assert view(table).rolls == ()


def test_showing_the_next_roll_shows_only_that():
    table = Table("A")
    table.session.privacy = Privacy.SHOW_NEXT
    table.do(roll_amount, parse("1d1+6"))
    table.do(roll_amount, parse("1d20"))
    assert [roll.outcome for roll in view(table).rolls] == ["7"]


def test_rolls_are_private_again_after_the_one_that_was_shown():
    table = Table("A", "B")
    table.session.privacy = Privacy.PRIVATE
    table.session.privacy = Privacy.SHOW_NEXT
    for name in "A", "B", "A":
        check(table, name)
    assert [roll.seen for roll in table.events(Roll)] == [True, False, False]


def test_of_several_rolls_in_one_step_only_the_first_is_the_next():
    table = ghouls(2)
    table.session.privacy = Privacy.SHOW_NEXT
    table.do(table.system.actions.check(table.ids("Ghoul 1", "Ghoul 2", "A")).edit)
    assert [roll.seen for roll in table.events(Roll)] == [True, False, True]


def test_undo_takes_a_roll_off_the_screen():
    table = ghouls(1)
    check(table, "A")
    table.session.undo()
    assert view(table).rolls == ()


def test_an_npc_that_feigns_death_looks_turn_by_turn_like_one_that_fell():
    def played(outcome):
        table = SimpleTable(hero("A"), hero("B"))
        table.battle(boss("Ogre"), boss("Troll"))
        table.do(apply_outcomes.apply, table.ids("Ogre"), outcome)
        while table.encounter.round < 3:
            yield view(table)
            table.next()

    feigned = played(GiveCondition("Feigning death", "feigning death"))
    assert [seen for seen, _ in groupby(feigned)] == list(played(Damage(999)))


@pytest.mark.parametrize("how", ["comes into view", "is joined"])
def test_an_npc_in_a_large_vehicle_is_unseen_until_it_shows_itself_or_is_joined(how):
    table, wagon = Table("A"), vehicles.new_vehicle("Wagon", VehicleBuild.LARGE)
    table.do(document_edits.save, wagon)
    for creature in wagon, npc("Bandit"):
        table.do(fights.add, creature)
    bandit = table["Bandit"].id

    def names():
        return {turn.face.name for turn in view(table).order.turns}

    table.do(boarding.board, bandit, wagon.id)
    for _ in range(4):
        assert "Bandit" not in names()
        table.do(fights.next_turn)
    if how == "is joined":
        table.do(boarding.board, table["A"].id, wagon.id)
    else:
        table.do(vehicles.set_visible, bandit, wagon.id, True)
    assert "Bandit" in names()
