"""Reactions that an order names, and those that are taken after the step has been made."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, outcome_edits
from narrator_desk.campaign.map import moves_and_reminders
from narrator_desk.campaign.replay import merged
from narrator_desk.dice.rolling import seeded
from narrator_desk.model.creatures import Creature
from narrator_desk.model.effects import Status
from narrator_desk.model.journal import Note
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.questions import Faces, Reaction, RecordedAnswers
from narrator_desk.refusal import Refusal
from narrator_desk.rules.moves import MoveType
from tests.fixtures import simple_attack_fight as simple
from tests.fixtures.game_table import GameTable
from tests.fixtures.reactions import lend


def duelling():
    """Ann's turn. A Strike hits on 4, for 2."""
    table = GameTable.of("duel")
    new = table.session.system.creatures.new_character
    table.add(new("Ann", 30, None), new("Bo, the Bold", 30, None))
    table.do("add bandit")
    lend(table.session, table["ann"], "Ward", "Ward, Greater", "Spite", "Breather")
    lend(table.session, table["bo"], "Cover", "Spite")
    return table


@pytest.fixture
def table(duel):
    return duelling()


def wounds(table, *names):
    return [table[name].wounds for name in names]


def log(table):
    return [event.line() for entry in table.session.log for event in entry.events]


def offers(table):
    return [each.label for step in table.session.steps_with_offers() for each in step.offers]


def test_a_reaction_is_taken_only_when_the_order_names_it(table):
    table.do("ann takes 5")
    assert wounds(table, "ann") == [5]
    table.do("ann takes 5, ann reacts with ward")
    assert wounds(table, "ann") == [5 + 3]


def test_several_react_and_their_dice_follow_in_order(table):
    reactions = "bo, the bold reacts with cover, ann reacts with spi rolling 5"
    table.do(f"bandit attacks ann rolling 4, {reactions}")
    assert wounds(table, "ann", "bandit") == [1, 5]


def test_a_reaction_with_no_chance_is_a_warning_and_an_unknown_one_an_error(table):
    done = table.do("bandit attacks ann rolling 1, ann reacts with ward")
    assert done.warnings == ["Ann has no chance to react with Ward."]
    with pytest.raises(Refusal, match="no Reaction called “wings”"):
        table.do("ann takes 5, ann reacts with wings")
    assert wounds(table, "ann") == [0]


def test_a_late_reaction_keeps_the_dice_and_takes_new_ones_for_itself(table):
    table.do("ann takes 3d6 rolling 1 2 3", "ann reacts with ward")
    assert wounds(table, "ann") == [4]
    table.do("bandit attacks ann rolling 4", "ann reacts with spite rolling 6")
    assert wounds(table, "ann", "bandit") == [6, 6]


def test_later_steps_are_made_again_after_it(table):
    table.do("ann takes 30", "heal ann 2d6 rolling 1 3", "note the bell rings")
    table.do("add wolf", "wolf takes 1")
    wolf, entries = table["wolf"], len(table.session.log)
    table.do("ann reacts with ward greater")
    assert (wounds(table, "ann"), table["wolf"]) == ([30 - 3 - 4], wolf)
    assert len(table.session.log) == entries
    assert "the bell rings" in log(table)


def test_what_was_typed_since_is_kept_and_brings_back_no_old_figure(table):
    table.do("ann takes 5")
    for text in "A", "A scar":
        typed = replace(table["ann"], notes=text)
        table.session.apply("Type", lambda d, t=typed: document_edits.save(d, t), run="typing")
    table.add(page := Note(name="Page", text="Words"))
    table.do("ann reacts with ward")
    assert (table["ann"].notes, table["ann"].wounds) == ("A scar", 3)
    assert table.documents.lookup(page.id) == page


def test_it_is_one_step_that_undoes_and_redoes(table):
    table.do("ann takes 5", "bandit takes 1")
    first = table.state(), log(table), offers(table)
    table.do("ann reacts with ward")
    second = table.state(), log(table), offers(table)
    assert "Ann: Ward, −2" in set(first[2]) - set(second[2])
    table.session.undo()
    assert (table.state(), log(table), offers(table)) == first
    table.session.redo()
    assert (table.state(), log(table), offers(table)) == second
    table.do("bo reacts with cover")
    assert wounds(table, "ann", "bandit") == [2, 1]
    for _ in range(4):
        table.session.undo()
    assert (wounds(table, "ann", "bandit"), offers(table)) == ([0, 0], [])


def test_offers_end_with_the_turn_but_for_those_of_next_turn_itself(table):
    table.do("ann takes 5", "next turn")
    assert offers(table) == ["Ann: Breather, heals 1"]
    with pytest.raises(Refusal, match="no chance"):
        table.do("ann reacts with ward")
    table.do("ann reacts with breather")
    assert (wounds(table, "ann"), log(table)[-1]) == ([4], "Bo, the Bold’s turn.")


def test_outside_a_fight_offers_end_as_time_passes(table):
    table.do("end the fight", "ann takes 5", "note ouch")
    assert offers(table)
    table.do("10 minutes pass")
    assert not any("Ward" in each for each in offers(table))


def test_offers_end_once_the_step_is_put_right_by_hand(table):
    table.do("ann takes 5")
    (event,) = table.session.log[-1].events
    table.session.apply("Fix", lambda draft: outcome_edits.take_back(draft, event))
    assert offers(table) == []


def test_spending_a_reaction_earlier_says_which_later_one_is_lost(table):
    table.do("ann takes 5", "ann takes 1, ann reacts with ward")
    assert table.do("ann reacts with ward").warnings == ["Ann: Ward no longer happens."]
    assert wounds(table, "ann") == [3 + 1]


def test_it_is_refused_if_a_later_step_could_not_follow(table):
    def finish(draft):
        if draft.get(table["ann"].id, Creature).wounds < 5:
            raise Refusal("She is not hurt enough.")
        draft.narrate(draft.put(replace(table["bandit"], wounds=1)), "gloats")

    table.do("ann takes 5")
    table.session.apply("Gloat", finish)
    before = table.state()
    with pytest.raises(Refusal, match="“Gloat” could not have followed"):
        table.do("ann reacts with ward")
    assert table.state() == before


@pytest.mark.parametrize("count", [1, 3])
def test_thrown_dice_stay_when_a_reaction_changes_how_many_are_needed(count):
    answers = RecordedAnswers(seeded(1), {"dodge": True, "roll": Faces((5, 2))}, rolling=True)
    answers.reaction("dodge", Reaction("id", "Ann", "Dodge", "", ""))
    faces = answers.dice("roll", "Roll", count).values
    assert (len(faces), faces[:2]) == (count, (5, 2)[:count])


def test_changes_to_one_list_are_both_kept():
    a, b, c = Status("a"), Status("b"), Status("c")
    raised = replace(b, stacks=2)
    assert merged((a, b), (a, raised), (b, c)) == (raised, c)
    assert merged((1, 2), (1, 3), (5, 2)) == (1, 3)


ORDERS = (
    *("ann takes 4", "bo takes 1d6 rolling 3", "heal party 2", "note hm", "dazed on ann"),
    *("bandit attacks ann rolling 5", "bandit attacks ann rolling 1", "party take 9"),
)


@settings(max_examples=40)
@given(st.lists(st.sampled_from(ORDERS), max_size=5), st.sampled_from(["ward", "ward greater"]))
def test_late_is_the_same_as_in_time(duel, later, reaction):
    late, timely = duelling(), duelling()
    timely.do(f"ann takes 7, ann reacts with {reaction}", *later)
    late.do("ann takes 7", *later)
    step = late.session.steps_with_offers()[-1]
    offer = next(e for e in step.offers if e.reaction.name.lower().replace(",", "") == reaction)
    answers = RecordedAnswers(late.session.throw, {**step.given, offer.key: True}, rolling=True)
    late.session.apply("React", step.edit, answers, instead_of=step)
    assert (log(late), offers(late)) == (log(timely), offers(timely))
    assert wounds(late, "ann", "bo") == wounds(timely, "ann", "bo")


def test_a_parry_taken_late_turns_a_crit_into_a_hit():
    table = GameTable.of("simple-attack", simple.hero("Ash"), foes=[simple.boss("Ogre")])
    table.do("give ogre parry", "start the fight", "ash attacks ogre rolling 6 3")
    assert wounds(table, "ogre") == [1 + 3]
    table.do("ogre reacts with parry")
    assert wounds(table, "ogre") == [1]


def test_a_move_offers_reactions_and_a_token_placed_since_stays_placed():
    table = GameTable.sample("mythlight")
    odo, isolde = table["odo"].id, table["isolde"].id
    lend(table.session, table["odo"], "Spring")

    def walk(draft):
        field = Battlefield.under(draft, odo)
        mover = table.session.system.maps.mover(draft, field, odo, MoveType.WALK)
        x, y = field.creatures[odo].box[:2]
        moves_and_reminders.make_move(draft, mover.preview([(x, y), (x + 1, y)]))

    table.do("odo takes 3")
    table.session.apply("Move", walk)
    table.session.apply("Place", lambda draft: moves_and_reminders.shift(draft, [isolde], 0, -1))
    places = {id: Battlefield.under(table.documents, id).creatures[id].box for id in (odo, isolde)}
    table.do("odo reacts with spring")
    assert wounds(table, "odo") == [2]
    assert places == {id: Battlefield.under(table.documents, id).creatures[id].box for id in places}
