"""Characters begun from a kind and a level, and what they still have to choose."""

import pytest

from narrator_desk.exchange import new_campaigns
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.rules.mythlight.system import MYTHLIGHT
from narrator_desk.rules.simple_attack.system import SIMPLE_ATTACK


def begun(system, kind, level, edition="", one_shot=False, health=None):
    documents = DocumentIndex(new_campaigns.blank(system, "Test", edition, one_shot))
    character = system.party.begin(documents, "Ada", kind, level, health)
    return character, system.party.to_choose(documents, character)


@pytest.mark.parametrize(
    ("kind", "level", "first"),
    [
        ("soldier", 1, "a favored weapon"),
        ("grappler", 5, "3 Grapple Arts"),
        ("trickster", 2, "1 Magic Trick"),
        ("cure mage", 1, "magic"),
    ],
)
def test_a_class_leaves_its_own_choice(kind, level, first):
    assert begun(SIMPLE_ATTACK, kind, level)[1][0] == first


@pytest.mark.parametrize("one_shot", [False, True])
@pytest.mark.parametrize("edition", ["april", "july"])
def test_every_species_begins_with_its_attributes_unspent(edition, one_shot):
    for name, kind in MYTHLIGHT.party.kinds(edition).items():
        character, left = begun(MYTHLIGHT, kind, 1, edition, one_shot)
        assert (character.species, character.edition) == (name, edition)
        assert any("attribute points" in each for each in left)
        assert any("feat points" in each for each in left) != one_shot


def test_only_april_asks_for_a_path():
    assert "a path" in begun(MYTHLIGHT, "dwarf", 1, "april")[1]
    assert "a path" not in begun(MYTHLIGHT, "dwarf", 1, "july")[1]
