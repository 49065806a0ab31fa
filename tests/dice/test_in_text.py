import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator_desk.dice.in_text import find_dice
from narrator_desk.dice.notation import parse


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("A hoard of 2d6 x 10 silver.", ["2d6 x 10"]),
        ("2d6 – 1, then 2D6+3", ["2d6 - 1", "2d6 + 3"]),
        ("(1d4+1)x2", ["(1d4 + 1) x 2"]),
        ("3d4 × 1,000 gp", ["3d4 x 1000"]),
        ("2d6x10gp", ["2d6 x 10"]),
        ("for 10 + 1d6 days, or 20 - 1d6", ["10 + 1d6", "20 - 1d6"]),
        ("pistols (d6+d6), a saw (d8, loud)", ["1d6 + 1d6", "1d8"]),
        ("(as in 1d4) + 2; 1d6 + (2 a level)", ["1d4", "1d6"]),
        ("Room 3 – 1d6 rats", ["1d6"]),
        ("add6, 3d6f, d0, 5000d6", []),
    ],
)
def test_the_dice_among_words(text, rolls):
    assert [str(parse(text[start:end])) for start, end, _ in find_dice(text)] == rolls


_SUMS = st.recursive(
    st.sampled_from(["d6", "2D8", "4d6kh3", "2d20kl", "1d6!", "d%", "d00", "3", "1,000"]),
    lambda inner: st.tuples(
        st.sampled_from(["{}{}{}", "({}){}{}", "{}{}({})"]),
        inner,
        st.sampled_from(["+", " + ", "-", "–", " − ", "x", " x ", "*", " × "]),
        inner,
    ).map(lambda parts: parts[0].format(*parts[1:])),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(_SUMS.filter(lambda text: "d" in text.lower()))
def test_whatever_the_grammar_reads_is_found_whole(written):
    (found,) = find_dice(f"They find {written} eels (or so).")
    assert parse(found.text) == parse(written)
