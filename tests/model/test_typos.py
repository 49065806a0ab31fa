"""What a mistyped word is taken for."""

import random

import pytest

from narrator_desk.model.name_search import NameFinder
from narrator_desk.model.typos import Vocabulary, close_beginnings, close_matches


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
    vocabulary = Vocabulary()
    vocabulary.learn("the ferryman's lantern, (necromancer) owes 12345")
    (spellings,) = vocabulary.spellings([typed])
    assert min(spellings, key=len, default=None) == meant


def test_a_word_is_known_until_its_last_text_is_forgotten():
    vocabulary = Vocabulary()
    first, second = vocabulary.learn("a lantern"), vocabulary.learn("the lantern")
    vocabulary.forget(first)
    assert vocabulary.spellings(["lantren"]) == [["lantern"]]
    vocabulary.forget(second)
    assert vocabulary.spellings(["lantren"]) == [[]]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("nxt turn", ["Next turn"]),
        ("tidewarden", ["The Tide Warden"]),
        ("wardne", ["The Tide Warden"]),
        ("gobblin", ["Goblin", "Goblin chief"]),
        ("dragon", []),
    ],
)
def test_a_name_is_found_through_a_slip_from_any_of_its_words_on(typed, meant):
    names = "Next turn", "The Tide Warden", "Goblin", "Goblin chief"
    assert sorted(NameFinder((name, name) for name in names).find(typed)) == meant


def test_the_first_sift_drops_nothing_that_comparing_every_beginning_would_find():
    chance, found = random.Random(1), 0
    for _ in range(300):
        typed, *known = ("".join(chance.choices("ab ", k=chance.randint(1, 11))) for _ in range(20))
        cut = [each[: len(typed) + more] for more in (1, 0, -1) for each in known]
        slowly = [m._replace(position=m.position % len(known)) for m in close_matches(typed, cut)]
        assert close_beginnings(typed, known) == slowly
        found += bool(slowly)
    assert found > 100
