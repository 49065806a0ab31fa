"""What a mistyped word is taken for."""

import pytest

from narrator_desk.model.lexicon import Lexicon


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ferry", "ferry"),
        ("feryman", "ferryman"),
        ("ferrryman", "ferryman"),
        ("lantren", "lantern"),
        ("lantetn", "lantern"),
        ("nekromanser", "necromancer"),
        ("nekroman", "necroman"),
        ("owez", None),
        ("dragon", None),
        ("12346", None),
    ],
)
def test_one_slip_is_mended_and_two_in_a_long_word_but_none_in_a_short_one(typed, meant):
    lexicon = Lexicon()
    lexicon.learn("the ferryman's lantern, (necromancer) owes 12345")
    (spellings,) = lexicon.spellings([typed])
    assert min(spellings, key=len, default=None) == meant


def test_a_word_is_known_until_its_last_text_is_forgotten():
    lexicon = Lexicon()
    first, second = lexicon.learn("a lantern"), lexicon.learn("the lantern")
    lexicon.forget(first)
    assert lexicon.spellings(["lantren"]) == [["lantern"]]
    lexicon.forget(second)
    assert lexicon.spellings(["lantren"]) == [[]]
