"""What a file hides, or a row marks, is the narrator's alone."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator_desk.campaign import document_edits, fights, shops
from narrator_desk.campaign.tables import rolling, use_rolled_result
from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.exchange import import_formats
from narrator_desk.exchange.tables.export import WRITERS, export
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.shops import Shop
from narrator_desk.model.tables import secret_text
from narrator_desk.model.tables.draws import draws_of
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.refusal import Refusal
from tests.fixtures.crypt import view
from tests.fixtures.mythlight_fight import MythlightFight as Game
from tests.fixtures.workbooks import xlsb

HERE = Path(__file__).parent
RUMOURS = ["%%a trap%% | Wolf", "%%true%% | Bear", "%%a lie%% | %%Boar%%", "%%bait%% | Elk"]


def read(source):
    data = (HERE / source).read_bytes() if source.startswith("hidden-") else source.encode()
    return import_formats.read(data, "file")


def texts(table):
    return [row.text for row in table.rows]


def with_tables(**rows):
    game = Game("Ann")
    for name, text in rows.items():
        game.do(document_edits.save, Table(id=name, name=name, rows=(Row(text),)))
    return game


def draw(game, id):
    game.do(rolling.draw, id, tuple)
    return draws_of(game.documents).latest[0]


def shown(game, id):
    game.do(use_rolled_result.reveal, draw(game, id))
    return view(game).rolls[0].outcome


def test_a_hidden_column_is_the_narrators_alone_with_a_notice():
    game, found = Game("Ann"), read("hidden-column.xlsx")
    assert "the players never do" in found.notices[0]
    game.do(found.edit)
    (table,) = game.documents.all(Table)
    animal = shown(game, table.id)
    assert animal in ("Wolf", "Bear", "Boar", "Elk")
    assert game.session.log[-2].events[0].line().endswith(f"{animal} | [Secret: FALSE, a trap]")


@pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])
def test_hidden_rows_and_columns_are_secret_and_keep_their_odds(extension):
    (table,) = read(f"hidden-cells.{extension}").tables
    assert (table.dice, texts(table)) == ("1d4", RUMOURS)


def test_so_they_are_in_excels_binary_format():
    rows = [f"{n} | {secret_text.unmarked(text)}".split(" | ") for n, text in enumerate(RUMOURS, 1)]
    data = xlsb("Rumours", [["d4", "Truth", "Rumour"], *rows], hidden_column=1, hidden_row=3)
    assert texts(import_formats.read(data, "file").tables[0]) == RUMOURS


def test_a_hidden_sheet_is_unticked_and_secret_if_it_is_ticked():
    found = read("hidden-cells.xlsx")
    assert "Lair: Its sheet is hidden" in found.notices[-1]
    assert texts(found.found[1].table) == ["%%Crypt%%", "%%Vault%%"]


@pytest.mark.parametrize(
    ("source", "public"),
    [
        ("|d2|Rumour|\n|-|-|\n|1|Wolf %%a trap%%|\n|2|Elk <!-- bait -->|", ["Wolf", "Elk"]),
        (
            "|d2|A|B|C|\n|-|-|-|-|\n|1|Wolf|%%a|trap%%|\n|2|Elk|%%bait%%|Dusk|",
            ["Wolf", "Elk | Dusk"],
        ),
        ("# d3 Rumours\n1. Wolf\n%%\n2. Trap\n%%\n3. Elk", ["Wolf", "", "Elk"]),
        ("# Rumours\n%%\n|d2|Rumour|\n|-|-|\n|1|Trap|\n|2|Bait|\n%%", ["", ""]),
        ("# Rumours\n<!--\n1. Trap\n2. Bait\n-->", ["", ""]),
        ("d2,Rumour\n1,Wolf %%a trap\n2,Elk", ["Wolf", "Elk"]),
    ],
)
def test_a_comment_in_a_file_is_secret(source, public):
    assert [*map(secret_text.public, texts(read(source).tables[0]))] == public


def test_a_secret_of_foundrys_stays_one():
    html = '<p>Wolf</p><section class="secret" id="s"><p>A <b>trap</b></p></section>'
    results = [{"type": 0, "text": html, "range": [1, 1], "weight": 1}]
    (table,) = read(json.dumps({"name": "T", "formula": "1d1", "results": results})).tables
    assert (secret_text.public(table.rows[0].text), secret_text.private(table.rows[0].text)) == (
        "Wolf",
        "A trap",
    )


@pytest.mark.parametrize("extension", WRITERS)
def test_secrets_survive_an_export_and_an_import(tmp_path, extension):
    written = [*RUMOURS, "Rain %%50% %%", "Fog %%never closed", "Sun"]
    table, path = Table(name="Rumours", rows=tuple(map(Row, written))), tmp_path / f"t{extension}"
    export(table, LinkResolver(Game().documents, tuple), path)
    (back,) = import_formats.read(path.read_bytes(), "t").tables
    assert texts(back) == [*map(secret_text.closed, written)]


@pytest.mark.parametrize(
    ("outer", "inner", "seen"),
    [
        ("A [[Inner]] howls", "wolf %%tame%%", "A wolf howls"),
        ("A howl %%from a [[Inner]], far off%%", "wolf %%tame%% pup", "A howl"),
        ("A [[Inner]] howls %%at you%%", "wolf %%never closed", "A wolf howls"),
        ("[[2 x Inner]]; rain", "%%tame%%", "rain"),
        ("Tracks. [[A table of werewolves]]", "", "Tracks."),
        ("Tracks. [[encounter: Werewolves]]", "", "Tracks."),
    ],
)
def test_a_draw_within_a_draw_keeps_the_secrets_of_both(outer, inner, seen):
    game = with_tables(Outer=outer, Inner=inner)
    game.do(fights.create, "Werewolves")
    assert shown(game, "Outer") == seen


def test_a_draw_that_is_all_secret_shows_nothing():
    with pytest.raises(Refusal, match="nothing in this draw"):
        shown(with_tables(Outer="%%A trap%%"), "Outer")


def test_loot_has_no_secret_in_it_and_none_comes_of_a_secret():
    row = "[[item: Ring; %%cursed%%; shiny]] %%[[item: Key]] [[coins: 5 gold]] [[Inner]]%%"
    drawn = draw(with_tables(Outer=row, Inner="[[item: Map]]"), "Outer")
    assert (drawn.items, drawn.coins) == ((Item("Ring", text="shiny"),), Coins())
    assert drawn.results == ("Ring %%cursed%% %%Key 5 gold Map%%",)


def test_a_shop_stocks_only_the_public_words():
    game, shop = with_tables(Wares="Ring | %%cursed%%"), Shop(name="Shop", table="Wares")
    game.do(document_edits.save, shop)
    game.do(shops.restock, shop.id, tuple)
    assert [stocked.item.name for stocked in game.documents.lookup(shop.id).stock] == ["Ring"]


_ANY = st.lists(st.sampled_from(["x", " ", "%", "%%", " | ", ";", "\n", "[[Inner]]", "[["])).map(
    "".join
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(_ANY, _ANY)
def test_whatever_a_hidden_cell_holds_the_players_see_the_same(hidden, inner):
    row = f"Wolf | {secret_text.secret(f'a{hidden}z')} | Dusk"
    game = with_tables(Outer=row, Inner=inner.replace("[[Inner]]", ""))
    assert shown(game, "Outer") == "Wolf | Dusk"
