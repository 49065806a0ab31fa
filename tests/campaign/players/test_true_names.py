"""An alias is looked up, and a true name shows only by the command that says so."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.players import aliases
from narrator_desk.campaign.players.visible_creatures import public_creatures
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.journal import Note, Person
from narrator_desk.model.journal_links import link
from narrator_desk.model.shops import Shop
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight.documents import Bond
from narrator_desk.rules.mythlight.followers import companions
from narrator_desk.store.migration import npc_aliases as migration
from tests.fixtures.mythlight_fight import MythlightFight as Game
from tests.fixtures.mythlight_fight import npc


@pytest.fixture
def game():
    """Two copies of the Vampire are fighting, and it is given its alias only then."""
    game = Game("Ann")
    game.do(document_edits.save, replace(npc("Vampire"), id="vampire", portrait="fangs.png"))
    game.start(game["vampire"], game["vampire"])
    game.do(aliases.set_alias, "vampire", "Stranger")
    return game


def seen(game):
    faces = public_creatures(game.documents).values()
    return [(face.name, face.portrait) for face in faces if not face.character]


def known(game, id):
    return aliases.known_name(game.documents, game.documents.lookup(id))


STRANGERS = [("Stranger 1", None), ("Stranger 2", None)]


def test_an_alias_covers_the_copies_that_were_prepared_before_it(game):
    assert seen(game) == STRANGERS
    game.do(aliases.set_alias, "vampire", "Beggar")
    assert seen(game) == [("Beggar 1", None), ("Beggar 2", None)]


def test_the_true_name_and_portrait_show_by_command_and_go_by_its_opposite(game):
    game.do(aliases.reveal_name, game.ids("Vampire 2"))
    assert seen(game) == [("Stranger", None), ("Vampire", "fangs.png")]
    game.do(aliases.hide_name, game.ids("Vampire 2"))
    assert seen(game) == STRANGERS


def test_clearing_an_alias_reveals_nothing_and_says_what_does(game):
    (flag,) = game.do(aliases.set_alias, "vampire", "").flags
    assert flag == "Players know Vampire as Stranger until you reveal the true name."
    game.do(aliases.set_alias, game["Vampire 1"].id, "Beggar")
    game.do(aliases.set_alias, game["Vampire 1"].id, "")
    assert seen(game) == STRANGERS


def test_a_reset_or_a_copy_is_under_the_alias_again(game):
    game.do(aliases.reveal_name, game.ids("Vampire 1", "Vampire 2"))
    game.do(document_edits.duplicate, game["Vampire 1"])
    assert seen(game)[-1] == ("Stranger", None)
    game.do(fights.reset, game.encounter.id)
    game.do(fights.start, game.encounter.id)
    assert seen(game) == STRANGERS


def test_all_that_is_made_from_a_statblock_follows_its_alias(game):
    game.do(roster.keep_as_individual, game["Vampire 1"].id, answers={"name": "Vladek"})
    game.do(companions.add_companion, game["Ann"].id, game["vampire"], Bond.SUMMONED, "Thrall")
    game.do(document_edits.duplicate, game["vampire"])
    game.do(document_edits.save, Person(id="mayor", name="Mayor", statblock=game["Vladek"].id))
    game.do(aliases.set_alias, "vampire", "Beggar")
    made = [*game.ids("Vladek", "Thrall", "Vampire copy"), "mayor"]
    assert [known(game, id) for id in made] == ["Beggar"] * 4
    game.do(aliases.reveal_name, ["vampire"])
    assert [known(game, id) for id in made] == ["Beggar"] * 4
    assert known(game, game["Vampire 2"].id) == "Vampire"


@pytest.mark.parametrize(
    "edit",
    [
        lambda draft: document_edits.delete(draft, "vampire"),
        lambda draft: document_edits.save(draft, replace(npc("Vampire"), id="vampire")),
        lambda draft: draft.put(replace(draft.lookup("mayor"), statblock=None)),
    ],
    ids=["deleting", "importing again", "unlinking"],
)
def test_losing_the_statblock_reveals_nothing(game, edit):
    game.do(document_edits.save, Person(id="mayor", name="Mayor", statblock="vampire"))
    game.do(edit)
    assert (seen(game), known(game, "mayor")) == (STRANGERS, "Stranger")


def test_a_deleted_person_leaves_their_alias_as_a_keeper_and_in_links(game):
    mayor = Person(name="Mayor", statblock="vampire")
    shop, note = Shop(name="Inn", keeper="Mayor"), Note(name="Inn", text=f"{link(mayor)} waves.")
    for document in mayor, shop, note:
        game.do(document_edits.save, document)
    game.do(document_edits.delete, mayor.id)
    assert game.documents.lookup(shop.id).keeper == "Stranger"
    assert game.documents.lookup(note.id).text == "Stranger waves."


@pytest.mark.parametrize("seed", range(20))
def test_no_run_of_edits_without_the_command_shows_a_true_name(game, seed):
    chance = random.Random(seed)
    edits = (
        lambda draft, it: aliases.set_alias(draft, it.id, chance.choice(["", " ", "Beggar"])),
        lambda draft, it: document_edits.delete(draft, it.id),
        lambda draft, it: document_edits.duplicate(draft, it),
        lambda draft, it: document_edits.to_statblock(draft, it.id),
        lambda draft, it: document_edits.save(draft, replace(it, name="Vampire lord")),
        lambda draft, it: document_edits.save(draft, replace(it, alias="", statblock=None)),
        lambda draft, it: document_edits.save(draft, Person(name="Vampire", statblock=it.id)),
        lambda draft, it: roster.keep_as_individual(draft, it.id),
        lambda draft, it: fights.add(draft, it),
        lambda draft, it: fights.reset(draft, game.encounter.id),
    )
    for _ in range(40):
        npcs = [each for each in game.documents.all(Creature) if each.role is not Role.CHARACTER]
        if npcs:
            with suppress(Refusal):
                game.do(chance.choice(edits), chance.choice(npcs))
        assert not [it for it in game.documents if _is_named_vampire(game, it)]


def _is_named_vampire(game, document):
    return isinstance(document, aliases.Someone) and "Vampire" in known(game, document.id)


def test_copies_of_format_1_are_linked_where_it_can_be_told_and_stay_hidden():
    def row(name, role="extra", alias=""):
        return {"kind": "mythlight npc", "id": name, "name": name, "role": role, "alias": alias}

    listed = (
        *(row("Vampire", "statblock", "Stranger"), row("Ogre", "statblock")),
        *(row("Vampire 1"), row("Vampire 2", alias="Stranger"), row("Vlad", alias="Stranger")),
        *(row("Ogre 1", alias="Boulder"), row("Ghoul 3"), row("Imp", alias="Cat")),
    )
    migration.upgrade({each["id"]: each for each in listed})
    assert [(each.get("statblock"), each["alias"]) for each in listed[2:]] == [
        *[("Vampire", "")] * 3,
        ("Ogre", "Boulder"),
        ("mythlight-ghoul", ""),
        (None, "Cat"),
    ]


def test_a_draw_of_format_1_keeps_its_encounters_name_from_the_players():
    draw = {"results": ["Tracks. Wolves (3)"], "encounters": ["e"], "fought": None}
    migration.upgrade({"e": {"name": "Wolves (3)"}, "draws": {"kind": "draws", "latest": [draw]}})
    assert draw["results"] == ["Tracks. %%Wolves (3)%%"]
