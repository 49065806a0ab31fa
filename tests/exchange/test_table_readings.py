"""Which reading is proposed for a table, what is said when it is a guess, and changing it."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator_desk.cli import main
from narrator_desk.exchange import import_formats
from narrator_desk.exchange.tables.reading import ColumnUse, Reading, RowUse
from narrator_desk.model.tables.chances import dice_of, row_ranges
from narrator_desk.model.tables.roll_ranges import write_range
from narrator_desk.refusal import Refusal
from tests.fixtures.workbooks import xlsx

HERE = Path(__file__).parent
SKY, TALK = "1d4: 1–2 Sun, 3–4 Rain", "1d4: 1 War, 2–4 Gold"


def read(data):
    return import_formats.read(data if isinstance(data, bytes) else data.encode(), "file")


def worded(found):
    def rows(table):
        pairs = zip(row_ranges(table), table.rows, strict=True)
        return ", ".join(f"{write_range(*totals)} {row.text}" for totals, row in pairs)

    return {table.name: f"{dice_of(table)}: {rows(table)}" for table in found.tables}


@pytest.mark.parametrize(
    "text",
    [
        "|d4|Result|\n|-|-|\n|1,2|Sun|\n|3 or 4|Rain|",
        "1, 2 Sun\n3,4 Rain",
        "01–02\n\nSun\n\n03–04\n\nRain",
        "# Exported: 3 May 2024, by Tabler\nd4,Sky\n1-2,Sun\n3-4,Rain",
        "# Exported: 3 May 2024\n\n1-2\tSun\n3-4\tRain",
        "Dice,Outcome\nd4,What\n1-2,Sun\n3-4,Rain",
        "Sun,1-2\nRain,3-4",
    ],
)
def test_the_rolls_are_found_however_they_stand(text):
    assert worded(read(text)) == {"file": SKY}


@pytest.mark.parametrize(
    "text",
    [
        "d4 Sky\n1-2 Sun\n3-4 Rain\nd4 Talk\n1 War\n2-4 Gold",
        "Sky\n1-2 Sun\n3-4 Rain\nTalk\n1 War\n2-4 Gold",
        "d4,Sky\n1-2,Sun\n3-4,Rain\nd4,Talk\n1,War\n2-4,Gold",
        "Sky,d4,Talk,d4\nSun,1-2,War,1\nRain,3-4,Gold,2-4",
        "# Town\n|d4|Sky|\n|-|-|\n|1-2|Sun|\n|3-4|Rain|\n\n|d4|Talk|\n|-|-|\n|1|War|\n|2-4|Gold|",
    ],
)
def test_two_tables_in_a_file_have_a_name_each(text):
    assert worded(read(text)) == {"Sky": SKY, "Talk": TALK}


def test_lines_that_wrap_are_joined_even_if_they_begin_with_a_number():
    found = read(
        "In the well\nd4 Find\n1 A boot with\n3 coins in it.\n2 A hat, holding\n3 eggs.\n"
        "3 An eel.\n4 A list of the\nlast\n12 millers."
    )
    assert worded(found) == {
        "In the well": "1d4: 1 A boot with 3 coins in it., 2 A hat, holding 3 eggs., 3 An eel., "
        "4 A list of the last 12 millers."
    }
    assert found.notices == ["A line with no roll is joined to the row above: 4, 6, 9, 10."]


@pytest.mark.parametrize("text", ["1 Ash 3 Elm\n2 Oak 4 Yew", "1 Ash 2 Oak\n3 Elm 4 Yew"])
def test_a_table_that_was_printed_in_columns_is_unfolded(text):
    assert worded(read(text)) == {"file": "1d4: 1 Ash, 2 Oak, 3 Elm, 4 Yew"}


def test_an_amount_takes_the_heading_that_says_what_it_is():
    found = read("d4,copper,gold\n1-3,2d6 (7),—\n4,,1d4 x 10")
    assert worded(found) == {"file": "1d4: 1–3 2d6 copper (7), 4 1d4 x 10 gold"}


def test_each_column_of_rolls_beside_one_of_results_is_a_table():
    rows = "".join(f"|{n}|—|Bird {n}|\n" for n in range(1, 11))
    found = worded(read(f"|Day d12|Night d4|Meets|\n|-|-|-|\n{rows}|11|1|Fox|\n|12|2-4|Owl|"))
    assert found["Night"] == "1d4: 1 Fox, 2–4 Owl"
    assert found["Day"].endswith("10 Bird 10, 11 Fox, 12 Owl")


def test_stacked_lists_with_weights_are_weighted_tables():
    found = read("Birds\nCrow,3\nWren,1\n\nFish\nEel,1\nPike,2")
    assert worded(found) == {"Birds": "1d4: 1–3 Crow, 4 Wren", "Fish": "1d3: 1 Eel, 2–3 Pike"}


def test_a_last_row_of_0_is_the_top_of_the_die():
    assert worded(read("d100,Sky\n1-99,Sun\n0,Comet")) == {"file": "1d100: 1–99 Sun, 100 Comet"}


@pytest.mark.parametrize("top", ["Creature,Mood", "Creature,Mood\nName,Attitude"])
def test_headings_over_words_are_no_row(top):
    assert worded(read(f"{top}\nWolf,Hungry\nElk,Shy")) == {
        "file": "1d2: 1 Wolf | Hungry, 2 Elk | Shy"
    }


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Bête,Humeur\nLoup,Affamé\nOurs,Fâché", "Line 1 is taken for a row, but may be headings"),
        ("Inns\n" + "The Boar\n" * 6, "may be the title of a d6 table"),
        ("Birds\nCrow\nWren\n\nFish\nEel\nPike", "past the gap at line 4"),
        ("wolf: hungry\nbear: asleep", "looks like settings"),
        ("3 wolves\n7 geese\n12 rats", "cover no die"),
        ("|d4|1|2|\n|-|-|-|\n|1-2|A|B|\n|3-4|C|D|", "Rolls run along its top too"),
        ("d4,Sky\nCommon\n1-3,Sun\n4,Hail", "Line 2 is left out: it looks like a subheading"),
        ("Result;Weight\nSun;1.300\nHail;5", "The weight 1.300 is taken for 1.3"),
        ("We went to the coast last week and of course it\nrained all day.", "looks like prose"),
        ("# Evening\n## Present\n- Ann\n- Bo\n\nThey burnt the bridge.", "looks like a note"),
    ],
)
def test_a_guess_is_said_on_the_command_line_too(text, notice, tmp_path, capsys):
    (file := tmp_path / "file").write_text(text, "utf-8")
    assert main(["inspect", str(file)]) == 0
    assert notice in capsys.readouterr().out


@pytest.mark.parametrize(
    "text",
    [
        "title: Finds\nrows:\n  - text: A clog\n    weight: 2",
        "[window]\nwidth = 3\nheight = 4",
        "import os\n\ndef main():\n    return os.name",
    ],
)
def test_a_program_or_its_settings_is_refused(text):
    with pytest.raises(Refusal, match="not like a table"):
        read(text)


def test_a_blank_in_braces_is_no_sign_of_a_program():
    assert len(read("The Silent {place}\nThe Old {place}\n  The {place}").tables[0].rows) == 3


def test_the_rest_of_a_reading_follows_what_is_chosen():
    found = read("Sky,Luck\nSun,1\nRain,2\nand hail\nFog,3")
    found.choose(0, Reading({1: ColumnUse.ROLL}, {3: RowUse.JOINED}))
    assert worded(found) == {"file": "1d3: 1 Sun, 2 Rain and hail, 3 Fog"}
    found.choose(0, Reading({1: ColumnUse.WEIGHT}, {3: RowUse.LEFT_OUT}))
    assert (worded(found), found.notices) == ({"file": "1d6: 1 Sun, 2–3 Rain, 4–6 Fog"}, [])


_CELLS = st.sampled_from(["", "1", "2-3", "4", "d4", "Wolf", "Weight", "—", "2d6", "gp", "3-Jan"])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.lists(_CELLS, max_size=4), min_size=2, max_size=6),
    st.dictionaries(st.integers(0, 3), st.sampled_from(ColumnUse)),
    st.dictionaries(st.integers(0, 5), st.sampled_from(RowUse)),
    st.booleans(),
)
def test_any_grid_can_be_read_in_any_way(cells, columns, rows, sideways):
    try:
        found = read("\n".join(map(",".join, cells)))
        found.choose(0, Reading(sideways=sideways))
        first = found.grids[0]
        columns = {n: use for n, use in columns.items() if n in first.reading.columns}
        rows = {n: use for n, use in rows.items() if n < len(first.grid.rows)}
        found.choose(0, Reading(columns, rows, sideways))
    except Refusal:
        return
    assert found.grids[0].reading.columns.items() >= columns.items()
    assert found.grids[0].reading.rows.items() >= rows.items()
    assert json.dumps(found.summary())


_LAYOUTS = "{},{}", "{}\t{}", "{} {}", "{}. {}", "{}\n{}", "{}\n\n{}\n", "| {} | {} |", "{1};{0}"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sets(st.integers(1, 19), min_size=2, max_size=12),
    st.sampled_from(_LAYOUTS),
    st.sampled_from(["-", "–", " - "]),
    st.sampled_from(["", "Things\n", "Things\n\n"]),
)
def test_rolls_that_cover_a_die_are_found_in_every_layout(cuts, layout, dash, title):
    ends = [*sorted(cuts), 20]
    ranges = [(before + 1, end) for before, end in zip([0, *ends], ends, strict=False)]
    rolls = (f"{low}{dash}{high}" if low < high else low for low, high in ranges)
    text = "\n".join(layout.format(roll, "Old wolf") for roll in rolls)
    (table,) = read(title + text).tables
    assert (table.dice, row_ranges(table)) == ("1d20", ranges)
    assert {row.text for row in table.rows} == {"Old wolf"}


@pytest.mark.parametrize(
    ("code", "value", "shown"),
    [
        ('0 "gp"', 50.0, "50 gp"),
        ("#,##0\\ \\g\\p;[Red]-0", 1300.0, "1300 gp"),
        ("# ?/?", 0.25, "1/4"),
        ("# ??/??", 1.0625, "1 1/16"),
        ("[$€-407]0.00", 2.5, "€2.5"),
        ('General" lb"', 3.0, "3 lb"),
        ('0"%"', 5.0, "5%"),
    ],
)
def test_a_number_keeps_the_words_of_its_format(code, value, shown):
    (table,) = read(xlsx("S", [["d2", "Find", "Note"], [1, "Rope", value]], code)).tables
    assert table.rows[0].text == f"Rope | {shown}"


def test_so_it_does_in_the_old_format_of_excel():
    assert worded(read((HERE / "formats.xls").read_bytes())) == {
        "Finds": "1d2: 1 Rope | 25% | 50 gp | 1/4, 2 Lamp | 7% | 3 gp | 1 1/2"
    }


def test_a_workbook_with_a_password_is_refused_for_it():
    """Excel keeps it in a compound file, as a stream of this name."""
    compound = (HERE / "road.xls").read_bytes()
    name = "EncryptedPackage".encode("utf-16-le")
    at = compound.index("Workbook".encode("utf-16-le"))
    with pytest.raises(Refusal, match="has a password\\. Save a copy"):
        read(compound[:at] + name + compound[at + len(name) :])


def test_a_sheet_with_only_headings_holds_no_table():
    with pytest.raises(Refusal, match="no table"):
        read(xlsx("S", [["d4", "Rumour", "Truth"]]))


def test_a_sheet_about_the_workbook_is_no_table_to_roll_on():
    assert read(xlsx("Read me", [["Made by Ann"], ["Use freely"]])).found[0].unwanted
