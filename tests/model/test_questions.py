import pytest

from narrator_desk.dice.notation import parse
from narrator_desk.dice.rolling import seeded
from narrator_desk.model.figures import Term, sum_terms
from narrator_desk.model.questions import Faces, FigureOverride, RecordedAnswers, Unanswered


def recorded(given, rolling=False):
    return RecordedAnswers(seeded(0), given, rolling)


@pytest.mark.parametrize("given", [{}, {"roll": Faces((7, 1))}, {"roll": Faces((3,))}, {"roll": 4}])
def test_dice_that_are_missing_or_do_not_fit_stop_the_edit(given):
    with pytest.raises(Unanswered):
        recorded(given).dice("roll", "Roll", 2)


@pytest.mark.parametrize(
    ("given", "proposal", "chosen"),
    [({}, None, 1), ({}, 2, 2), ({}, 9, 1), ({"who": 1}, 2, 1), ({"who": "Ann"}, 2, 2)],
)
def test_a_choice_is_the_answer_or_else_the_proposal_or_else_the_first(given, proposal, chosen):
    assert recorded(given).choose("who", "Who", {"Ann": 1, "Bo": 2}, proposal) == chosen


def test_no_dice_need_no_answer():
    assert recorded({}).dice("roll", "Roll", 0).values == ()


def test_an_exploding_die_asks_again_under_a_new_key():
    asking = recorded({"roll": Faces((6,)), "roll #2": Faces((2,))})
    assert asking.roll("roll", "Roll", parse("1d6!")).total == 8


def test_thrown_dice_are_kept_for_the_next_run():
    first = recorded({}, rolling=True)
    faces = first.dice("roll", "Roll", 9)
    assert recorded(first.given).dice("roll", "Roll", 9) == faces


def test_answers_are_held_to_what_was_offered():
    asking = recorded({"cover": "Hedge", "mana": 50})
    assert asking.pick("cover", "Cover", {"None": "none", "Hedge": "half"}, "none") == "none"
    assert asking.amount("mana", "Mana", 1, high=4) == 4


@pytest.mark.parametrize(("total", "sixes"), [(15, 0), (16, 1), (17, 2)])
def test_a_typed_total_is_a_critical_only_when_it_must_be(total, sixes):
    faces = Faces.adding_to(total, 3).values
    assert (sum(faces), faces.count(6)) == (total, sixes)


@pytest.mark.parametrize(
    ("amendment", "explained"),
    [
        (FigureOverride(), "Armor 0 = 4 hide − 6 rust, but at least 0"),
        (FigureOverride(frozenset({"decay"}), 1), "Armor 5 = 4 hide + 1 narrator"),
        (FigureOverride(added=1), "Armor 1 = 4 hide − 6 rust + 3 narrator"),
    ],
)
def test_an_amendment_strikes_terms_and_adds_to_the_figure_as_shown(amendment, explained):
    armor = sum_terms("Armor", [Term("worn", "hide", 4), Term("decay", "rust", -6)], floor=0)
    assert recorded({"armor": amendment}).review("armor", armor).explain() == explained
