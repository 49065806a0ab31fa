import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator_desk.model.rule_language import formulas, phrases
from narrator_desk.refusal import Refusal

NUMBERS = {"level": 7, "arcane": 5, "tier": 2, "target.level": 3}.__getitem__


def sixes(dice):
    return dice.roll(lambda count, sides: [sides] * count).total


@pytest.mark.parametrize(
    ("formula", "value", "shown"),
    [
        ("2 + level", 9, "9"),
        ("half(arcane)", 3, "3"),
        ("half_down(Arcane) − 3", -1, "−1"),
        ("[1, 2 at 6, 3 at 12]", 2, "2"),
        ("[4 at 9]", 0, "0"),
        ("1d6 per tier", 12, "2d6"),
        ("(tier - 2)d6 + 1", 1, "0 + 1"),
        ("2d4 + level × 2", 22, "2d4 + 14"),
        ("(1d4 + 1) x 2", 10, "(1d4 + 1) × 2"),
        ("max(level - target.level, 1)", 4, "4"),
        ("divide(level, 0)", 0, "0"),
        ("level >= 7", 1, "1"),
        ("999999 * 999999 * 999999", 1_000_000, "1000000"),
    ],
)
def test_a_formula_is_worked_out_or_shown_with_its_dice(formula, value, shown):
    assert formulas.value(formula, NUMBERS, sixes) == value
    assert formulas.shown(formula, NUMBERS) == shown


@pytest.mark.parametrize(
    "text", ["", "2 +", "2 ** 99", "open(1)", "a.b.c", "half(1, 2)", "1.5", "'a'", "[]", "1+" * 200]
)
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal):
        formulas.read(text)


@given(st.text("0123456789d +-*x()[],.!<=levathfprk", max_size=24))
def test_any_text_is_refused_or_has_a_value_that_its_addends_share(text):
    try:
        amount = formulas.read(text)
        whole = formulas.likely(amount, lambda _: 2)
        parts = [formulas.likely(each, lambda _: 2) for each in formulas.addends(amount)]
    except Refusal:
        return
    assert sum(parts) == whole or max(map(abs, (whole, *parts))) == 1_000_000


@pytest.mark.parametrize("text", ["source", "2 allies within 3", "enemies within level of target"])
def test_a_group_is_written_as_it_is_read(text):
    assert str(phrases.group(text)) == text


def test_a_question_keeps_its_own_or():
    assert len(phrases.clauses("melee or not target has: prone")) == 2
    (asked,) = phrases.clauses("ask: From above or behind")
    assert asked.argument == "From above or behind"
