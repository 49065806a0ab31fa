from itertools import groupby

import pytest

from narrator_desk.campaign import document_edits, fights, outcome_edits, roster
from narrator_desk.campaign.orders.order_effects import roll_amount
from narrator_desk.campaign.players.aliases import give_alias
from narrator_desk.campaign.players.public_types import RollLine
from narrator_desk.campaign.players.update_knowledge import Privacy
from narrator_desk.dice.notation import parse
from narrator_desk.model.effects import Condition, Damage, GiveCondition
from narrator_desk.model.encounters import Side, Standing
from narrator_desk.model.events import Roll
from narrator_desk.rules.mythlight.enums import VehicleBuild
from narrator_desk.rules.mythlight.followers import boarding, vehicles
from tests.fixtures.crypt import hide, order, revise, view
from tests.fixtures.mythlight_fight import MythlightFight, condition, dice, npc
from tests.fixtures.simple_attack_fight import SimpleAttackFight, boss, hero, minion


def ghouls(count):
    fight = MythlightFight("A")
    fight.prepare()
    fight.do(roster.add_to_roster, fight.encounter.id, npc("Ghoul"), count)
    fight.do(fights.start, fight.encounter.id)
    return fight


def states(fight):
    return [turn.state for turn in view(fight).order.turns]


def check(fight, name):
    fight.do(fight.system.actions.check(fight.ids(name)).edit)


def test_the_marker_stays_put_through_a_hidden_creatures_turn():
    fight = MythlightFight("A", "B")
    fight.start(npc("H", fixed=1))
    hide(fight, "H")
    assert order(before := view(fight)) == ["A*", "B+"]
    assert fight.next() == ["H"]
    assert view(fight) == before
    fight.next()
    assert order(view(fight)) == ["A+", "B*"]


def test_a_scene_does_not_begin_for_the_players_with_a_hidden_creatures_turn():
    fight = MythlightFight("A", "B")
    fight.start(npc("H", fixed=0))
    hide(fight, "H")
    assert (fight.active, order(view(fight))) == ("H", ["A*", "B+"])
    assert fight.next(2) == ["A", "B"]
    before = view(fight)
    assert (fight.next(), fight.encounter.round) == (["H"], 2)
    assert view(fight) == before
    assert before.order.heading == "Scene 1"


def test_a_new_scenes_order_waits_for_a_turn_that_the_players_can_see():
    fight = MythlightFight("A", "B", "C")
    fight.start(npc("H", fixed=0), npc("Boss", recursive=2))
    hide(fight, "H")
    assert fight.next(4) == ["A", "B", "Boss", "C"]
    assert order(view(fight)) == ["A+", "B", "Boss", "C*"]
    assert fight.next() == ["H"]
    assert order(view(fight)) == ["A+", "B", "Boss", "C*"]
    fight.next()
    assert order(view(fight)) == ["A*", "Boss+", "B", "C"]


def test_a_fight_that_is_only_prepared_shows_no_order():
    fight = MythlightFight("A")
    fight.prepare(npc("Ghoul"))
    assert view(fight).order is None


def test_numbering_has_no_gaps():
    fight = ghouls(3)
    hide(fight, "Ghoul 1")
    assert order(view(fight)) == ["A*", "Ghoul 1+", "Ghoul 2"]
    hide(fight, "Ghoul 2")
    assert order(view(fight)) == ["A*", "Ghoul+"]


def test_hurting_the_third_of_five_changes_only_its_row():
    fight = ghouls(5)
    fight.apply("Ghoul 3", Damage(12))
    assert states(fight) == ["20 / 20", "unhurt", "unhurt", "wounded", "unhurt", "unhurt"]


def test_each_minion_of_a_gang_has_a_row():
    fight = SimpleAttackFight(hero("A"))
    fight.prepare()
    fight.do(roster.add_to_roster, fight.encounter.id, minion(), 5)
    fight.do(fights.start, fight.encounter.id)
    hide(fight, "Rat 1")
    names = {turn.creature.name for turn in view(fight).order.turns}
    assert names == {"A", "Rat 1", "Rat 2", "Rat 3", "Rat 4"}


@pytest.mark.parametrize(
    ("damage", "word"),
    [(1, "hurt"), (10, "hurt"), (11, "wounded"), (15, "wounded"), (16, "badly wounded")],
)
def test_an_npcs_health_is_a_word(damage, word):
    fight = ghouls(1)
    fight.apply("Ghoul", Damage(damage))
    assert states(fight)[1] == word


def test_an_npc_that_joins_the_party_is_still_only_a_word():
    fight = ghouls(1)
    before = view(fight)
    fight.do(roster.set_side, fight.encounter.id, fight.ids("Ghoul"), Side.PARTY)
    assert view(fight) == before


def test_one_who_surrenders_stays_and_one_who_flees_goes():
    fight = ghouls(2)
    for name, standing in ("Ghoul 1", Standing.FLED), ("Ghoul 2", Standing.SURRENDERED):
        fight.do(roster.set_standing, fight.encounter.id, fight.ids(name), standing)
    assert states(fight) == ["20 / 20", "surrendered"]


def test_an_alias_hides_the_name_and_the_portrait():
    fight = ghouls(2)
    revise(fight, "Ghoul 2", portrait="fangs.png")
    fight.do(give_alias, fight.ids("Ghoul 2"), answers={"alias": " Beggar "})
    assert order(view(fight)) == ["A*", "Ghoul+", "Beggar"]
    assert "fangs" not in repr(view(fight))


def test_only_the_games_own_conditions_are_named_and_of_an_npcs_only_the_harmful():
    fight = ghouls(1)
    curse = fight.do(document_edits.save, Condition(id="curse", name="Lycanthropy")).changed[
        "curse"
    ]
    secrets = GiveCondition("Traitor"), GiveCondition(curse.name, curse.id)
    for name in "A", "Ghoul":
        for outcome in condition("Slow", 2), condition("Haste"), *secrets:
            fight.do(outcome_edits.apply, fight.ids(name), outcome)
    mine, its = (turn.conditions for turn in view(fight).order.turns)
    assert (set(mine), set(its)) == ({"Slow", "Haste"}, {"Slow"})


def test_an_attack_shows_its_dice_and_outcome_and_not_the_npcs_weapon():
    fight = ghouls(1)
    fight.action("Ghoul", "Club", "A", answers={"attack": dice(6, 6)})
    assert view(fight).rolls == (RollLine("Ghoul → A", (6, 6), "Midnight", True),)


def test_a_simple_attack_roll_is_public_too():
    fight = SimpleAttackFight(hero("A"))
    fight.start_battle(boss())
    (action, *_) = fight.system.actions.offered(fight.documents, fight["Ogre"].id, fight.ids("A"))
    fight.do(action.edit, dice=[1])
    assert view(fight).rolls == (RollLine("Ogre → A", (1,), "Miss", False),)


def test_an_invisible_npc_is_unseen_and_an_invisible_character_is_not():
    fight = SimpleAttackFight(hero("A"))
    fight.start_battle(boss())
    fight.do(outcome_edits.apply, fight.ids("A", "Ogre"), condition("Invisible"))
    assert order(view(fight)) == ["A*"]


def test_a_characters_check_is_public_but_not_an_npcs_nor_loose_dice():
    fight = ghouls(1)
    check(fight, "A")
    check(fight, "Ghoul")
    fight.do(roll_amount, parse("2d6"))
    assert [roll.headline for roll in view(fight).rolls] == ["A · Awareness"]
    assert [roll.seen for roll in fight.events(Roll)] == [True, False, False]


def test_a_roll_made_in_private_or_in_hiding_never_becomes_public():
    fight = ghouls(1)
    fight.session.privacy = Privacy.PRIVATE
    check(fight, "A")
    fight.session.privacy = Privacy.SHOW_NEXT
    hide(fight, "Ghoul")
    fight.action("Ghoul", "Club", "A")
    fight.action("A", "Unarmed", "Ghoul")
    hide(fight, "Ghoul", hidden=False)
    assert view(fight).rolls == ()


def test_showing_the_next_roll_shows_only_that():
    fight = MythlightFight("A")
    fight.session.privacy = Privacy.SHOW_NEXT
    fight.do(roll_amount, parse("1d1+6"))
    fight.do(roll_amount, parse("1d20"))
    assert [roll.outcome for roll in view(fight).rolls] == ["7"]


def test_rolls_are_private_again_after_the_one_that_was_shown():
    fight = MythlightFight("A", "B")
    fight.session.privacy = Privacy.PRIVATE
    fight.session.privacy = Privacy.SHOW_NEXT
    for name in "A", "B", "A":
        check(fight, name)
    assert [roll.seen for roll in fight.events(Roll)] == [True, False, False]


def test_of_several_rolls_in_one_step_only_the_first_is_the_next():
    fight = ghouls(2)
    fight.session.privacy = Privacy.SHOW_NEXT
    fight.do(fight.system.actions.check(fight.ids("Ghoul 1", "Ghoul 2", "A")).edit)
    assert [roll.seen for roll in fight.events(Roll)] == [True, False, True]


def test_undo_takes_a_roll_off_the_screen():
    fight = ghouls(1)
    check(fight, "A")
    fight.session.undo()
    assert view(fight).rolls == ()


def test_an_npc_that_feigns_death_looks_turn_by_turn_like_one_that_fell():
    def played(outcome):
        fight = SimpleAttackFight(hero("A"), hero("B"))
        fight.start_battle(boss("Ogre"), boss("Troll"))
        fight.do(outcome_edits.apply, fight.ids("Ogre"), outcome)
        while fight.encounter.round < 3:
            yield view(fight)
            fight.next()

    feigned = played(GiveCondition("Feigning death", "feigning death"))
    assert [seen for seen, _ in groupby(feigned)] == list(played(Damage(999)))


@pytest.mark.parametrize("how", ["comes into view", "is joined"])
def test_an_npc_in_a_large_vehicle_is_unseen_until_it_shows_itself_or_is_joined(how):
    fight, wagon = MythlightFight("A"), vehicles.new_vehicle("Wagon", VehicleBuild.LARGE)
    fight.do(document_edits.save, wagon)
    for creature in wagon, npc("Bandit"):
        fight.do(fights.add, creature)
    bandit = fight["Bandit"].id

    def names():
        return {turn.creature.name for turn in view(fight).order.turns}

    fight.do(boarding.board, bandit, wagon.id)
    for _ in range(4):
        assert "Bandit" not in names()
        fight.do(fights.next_turn)
    if how == "is joined":
        fight.do(boarding.board, fight["A"].id, wagon.id)
    else:
        fight.do(vehicles.set_visible, bandit, wagon.id, True)
    assert "Bandit" in names()
