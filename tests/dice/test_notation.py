import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator_desk.dice.notation import parse
from narrator_desk.dice.rolling import seeded
from narrator_desk.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("2d6+3", "2d6 + 3"),
        (" 2D6 - 1 ", "2d6 - 1"),
        ("2d6 − 1", "2d6 - 1"),
        ("2d6–1", "2d6 - 1"),
        ("d6", "1d6"),
        ("d%", "1d100"),
        ("d66", "1d66"),
        ("4d6KH3", "4d6kh3"),
        ("4d6k3", "4d6kh3"),
        ("2d20kl", "2d20kl1"),
        ("4d6!kh3", "4d6!kh3"),
        ("2d6x10", "2d6 x 10"),
        ("2d6*10", "2d6 x 10"),
        ("2d6×10", "2d6 x 10"),
        ("1d4 + -1", "1d4 + -1"),
        ("((1d4+1))x2", "(1d4 + 1) x 2"),
        ("9-(1d4-1)", "9 - (1d4 - 1)"),
        ("-(1d4+1)", "-(1d4 + 1)"),
        ("+3", "3"),
        ("007", "7"),
        ("0d6+2", "0d6 + 2"),
    ],
)
def test_every_spelling_has_one_canonical_form(text, canonical):
    assert str(parse(text)) == canonical
    assert parse(canonical) == parse(text)


@pytest.mark.parametrize(
    ("text", "value"),
    [("0", 0), ("-7", -7), ("−7", -7), ("2+3x4", 14), ("10-3-2", 5), ("1d1", None), ("d6+1", None)],
)
def test_an_expression_without_dice_is_fixed(text, value):
    assert parse(text).fixed == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("  ", "Type some dice"),
        ("2d", "at the end: the number of sides should follow"),
        ("2d6+", "at the end: a number or dice"),
        ("2d6+x3", "at character 5: a number or dice"),
        ("(2d6", "at the end: a closing bracket"),
        ("2d6)", 'at character 4: ")" does not belong'),
        ("2d6 3", 'at character 5: "3" does not belong'),
        ("2d6\n+ q", 'at character 7: "q" is not dice notation'),
        ("1+d0", "at character 4: the number of sides must be from 1 to 1,000,000"),
        ("1+1001d6", "at character 3: the number of dice must be from 0 to 1,000"),
        ("1d1!", "at character 4: a d1 cannot explode"),
        ("d66!", "a d66 cannot explode"),
        ("2d6kh3", "at character 6: the number of dice to keep must be from 1 to 2"),
        ("1001d6", "1,000"),
        ("600d6+401d4", "at most 1,000 dice"),
        ("1+" * 250 + "1", "at most 500 characters"),
        ("d1000000xd1000000xd1000000", "may total at most"),
    ],
)
def test_a_mistake_is_placed_in_one_line(text, message):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert message in str(refusal.value)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "total"),
    [("(" * 249 + "d1" + ")" * 249, 1), ("-" * 497 + "d1", -1), ("d1" + "+1" * 249, 250)],
    ids=["brackets", "signs", "terms"],
)
def test_the_deepest_expressions_roll(text, total):
    assert parse(text).roll(seeded(1)).total == total


@given(st.text("0126dkhl!%+-x() {}²", max_size=12))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        expression = parse(text)
    except Refusal:
        return
    assert parse(str(expression)).roll(seeded(1)) == expression.roll(seeded(1))


def test_a_plain_number_loads_no_grammar():
    script = "import sys, narrator_desk.dice.notation as n; n.parse('12'); print(*sys.modules)"
    assert "lark" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()


@pytest.mark.parametrize(
    ("text", "total"), [("0d6+2", 2), ("0d6", 0), ("0d6!", 0), ("0d20kh1 + 1d6", 4), ("0d% x 9", 0)]
)
def test_no_dice_come_to_nothing(text, total):
    assert parse(text).roll(lambda count, sides: [4] * count).total == total
