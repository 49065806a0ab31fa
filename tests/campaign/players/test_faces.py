import pytest
from msgspec.structs import replace

from narrator_desk.campaign.players import aliases
from narrator_desk.campaign.players.creature_faces import public_face, true_face
from narrator_desk.model.creatures import party
from narrator_desk.model.effects import Status
from narrator_desk.model.faces import Face, glyphs, guess, lettered, status_face
from narrator_desk.rules.engine.summons import bestiary
from tests.fixtures.game_table import GameTable
from tests.fixtures.games import FURNISHED
from tests.fixtures.mythlight_fight import hero, npc

BAT, STRANGER = Face("mdi6.bat", "purple"), Face("mdi6.incognito", "grey")


def faces(table, creature):
    creature = table.documents.lookup(creature.id)
    return true_face(table.documents, creature), public_face(table.documents, creature)


def with_a_copy(statblock, **own):
    copy = replace(statblock.copied(), **own)
    return GameTable.of("mythlight", statblock, copy), copy


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Skeleton Archer 3", "skull"),
        ("dire WOLVES", "wolf"),
        ("Witches", "cauldron"),
        ("Half-orc", "ogre"),
        ("Pirate", "pirate"),
        ("Ratcliffe", None),
        ("地図", None),
        ("", None),
    ],
)
def test_a_glyph_is_guessed_from_whole_words(name, key):
    assert guess(name) is glyphs().get(key)


@pytest.mark.parametrize("rules", FURNISHED)
def test_every_shipped_statblock_has_a_glyph_of_its_own(rules):
    documents = GameTable.of(rules).documents
    icons = [public_face(documents, each).icon for each in bestiary(rules).values()]
    assert len(set(icons)) == len(icons)
    assert set(icons) <= {each.icon for each in glyphs().values()}


def test_a_name_that_suggests_no_glyph_shows_its_first_letter():
    names = "maud", "The Quiet One", "地図", " 7"
    assert [lettered(name).icon for name in names] == ["M", "Q", "地", "mdi6.account"]


@pytest.mark.parametrize(
    ("rules", "edition"), [("mythlight", "april"), ("mythlight", "july"), ("simple-attack", "")]
)
def test_every_condition_of_a_game_has_an_icon(rules, edition):
    conditions = GameTable.of(rules, edition=edition).session.system.conditions.built_in
    assert not [id for id in conditions if "." not in status_face(Status(id, id)).icon]
    assert status_face(Status("wet")).icon == "W"


def test_the_party_have_different_colours_and_the_glyph_of_their_path():
    heroes = [replace(hero(name), path="Hunter") for name in ("Ann", "Bo", "Cy")]
    documents = GameTable.of("mythlight", *heroes, replace(hero("Di"), colour="green")).documents
    found = [true_face(documents, each) for each in party(documents)]
    assert [each.icon for each in found[:3]] == ["mdi6.bow-arrow"] * 3
    assert len({each.colour for each in found}) == 4


@pytest.mark.parametrize("chosen", [{}, {"glyph": "bat", "colour": "purple"}])
def test_under_an_alias_players_get_the_face_of_the_alias_until_it_is_revealed(chosen):
    table, copy = with_a_copy(replace(npc("Vampire"), alias="A stranger", **chosen))
    assert faces(table, copy) == (BAT, STRANGER)
    table.session.apply("Reveal", lambda draft: aliases.reveal_name(draft, [copy.id]))
    assert faces(table, copy) == (BAT, BAT)


@pytest.mark.parametrize("name", ["Vladek", "Vladek %%the vampire%%"])
def test_players_learn_nothing_from_the_statblock_of_a_renamed_npc(name):
    table, copy = with_a_copy(replace(npc("Vampire"), glyph="bat"), name=name)
    assert faces(table, copy) == (BAT, Face("V", "red"))


def test_a_later_choice_for_a_statblock_holds_for_its_copies():
    table, copy = with_a_copy(statblock := npc("Thing"))
    table.add(replace(statblock, glyph="bat", colour="purple"))
    assert faces(table, copy) == (BAT, BAT)


def test_a_glyph_or_colour_that_the_desk_lacks_is_guessed():
    table, copy = with_a_copy(npc("Vampire"), glyph="zeppelin", colour="#12")
    assert faces(table, copy) == (BAT, BAT)
