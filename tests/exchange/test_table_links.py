"""Links between imported tables, as Obsidian's Dice Roller and Foundry write them."""

import json
from itertools import permutations

import pytest

from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.campaign.tables.rolling import TableRoller
from narrator_desk.exchange import import_formats
from narrator_desk.exchange.tables import markdown
from tests.fixtures.mythlight_fight import MythlightFight as Game


def block(name, result, id):
    return f"| dice: 1d2 | {name} |\n|-|-|\n| 1 | {result} |\n| 2 | {result} |\n^{id}\n\n"


def drawn(name, *notes):
    game = Game("Ann")
    for note, text in notes:
        game.do(import_formats.read(text.encode(), note).edit)
    table, draws = LinkResolver(game.documents, tuple).table_called(name), []
    game.do(lambda draft: draws.append(TableRoller(draft, tuple).draw(table.id)))
    return draws[0]


@pytest.mark.parametrize(
    ("roller", "result"),
    [
        ("`dice: [[My pond#^River-Fish]]`", "Pike"),
        ("`dice: [[my pond^river-fish]]`", "Pike"),
        ("`dice: [[#^river-fish]]`", "Pike"),
        ("`dice: [[Places/My pond.md#^river-fish|a fish]]`", "Pike"),
        ("`dice: [](My%20pond.md#^river-fish)`", "Pike"),
        ("`dice: [[Its old name#^river-fish]]`", "Pike"),
        ("[[My pond#^river-fish]]", "Pike"),
        ("`dice: 3[[My pond#^river-fish]]`", "Pike; Pike; Pike"),
        ("`dice: 1d1+1 [[My pond#^river-fish]]\\|nodice`", "Pike; Pike"),
        ("`dice: 2d[[My pond#^river-fish]]`", "Pike; Pike"),
        ("`dice: [[My pond#^folk]]|Mood|noform`", "Glum"),
        ("`dice: 3d1|nodice` eels", "3 eels"),
        ("`dice+: 2d1 * 2\\|render\\|form` eels", "4 eels"),
        ("`dice: 4dF` luck", "4dF luck"),
    ],
)
def test_what_a_roller_gives(roller, result):
    folk = "| Who | Mood |\n|-|-|\n| Ann | Glum |\n| Bo | Glum |\n^folk\n"
    note = block("Catch", roller, "catch") + block("Fish", "Pike", "river-fish") + folk
    draw = drawn("Catch", ("My pond", note))
    assert (draw.results, draw.notices) == ((result,), ())


NOTES = (
    ("Moor", block("Beast", "Hare", "beast")),
    ("Bay", block("Bay beast", "Seal", "beast")),
    ("Trip", block("Trip", "`dice: [[Bay#^beast]]`", "trip") + block("Own", "Rat", "beast")),
)


@pytest.mark.parametrize("notes", list(permutations(NOTES)))
def test_a_block_is_that_of_the_note_that_is_named_in_whatever_order_they_come(notes):
    assert drawn("Trip", *notes).results == ("Seal",)


def test_a_block_that_stands_in_for_another_notes_is_named():
    (notice,) = import_formats.read(NOTES[2][1].encode(), "Trip").notices
    assert "until the note “bay” arrives" in notice


def test_the_tables_of_a_note_know_their_lines_and_block_ids():
    note = f"---\na: b\n---\n# Pond\n{block('Fish', 'Pike', 'Fish')}Bring:\n- a rod\n- bait\n\nGo."
    fish, kit = markdown.tables_in(note, "Pond")
    assert (fish.lines, fish.block_id, fish.read()[0].source) == (range(4, 8), "Fish", "pond^fish")
    assert (kit.lines, kit.kind, kit.read()) == (range(11, 13), "bullets", [])


def foundry(name, text, id="top"):
    return {"_id": id, "name": name, "formula": "1d1", "results": [{"range": [1, 1], "text": text}]}


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("@Compendium[fen.pack.abc]{Storm}", "Hail"),
        ("You cast @UUID[Compendium.fen.spells.Item.xyz]{Mire}.", "You cast Mire."),
        ("@Compendium[fen.rules.xyz]{Prone}, &amp;Reference[Dazed]", "Prone, Dazed"),
    ],
)
def test_a_link_of_foundrys_is_a_table_or_only_words(text, result):
    draw = drawn("Top", ("file", json.dumps([foundry("Top", text), foundry("Sky", "Hail", "abc")])))
    assert (draw.results, draw.items) == ((result,), ())
