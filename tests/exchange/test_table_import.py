import json
import re
from datetime import date
from pathlib import Path
from time import process_time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from narrator_desk.campaign.session import Session
from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.campaign.tables.rolling import TableRoller
from narrator_desk.cli import main
from narrator_desk.exchange import import_formats, new_campaigns
from narrator_desk.exchange.tables import bundled
from narrator_desk.exchange.tables.export import WRITERS, export
from narrator_desk.exchange.tables.reading import Reading, RowUse
from narrator_desk.model.draft import Draft
from narrator_desk.model.questions import Answers
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.workbooks import ods, xlsx

ROAD = [(1, 3, "Wolves"), (4, 4, "Café"), (5, 6, "Rain")]


def read(data):
    return import_formats.read(data if isinstance(data, bytes) else data.encode(), "file")


def rows(found, number=0):
    return [tuple(row.values()) for row in found.summary()["tables"][number]["rows"]]


def imported(*found):
    session = Session(new_campaigns.blank(SYSTEMS["mythlight"], "Test"))
    for each in found:
        session.apply("Import", each.edit)
    return session


def drawn(session, name, times=1):
    table = LinkResolver(session.documents, tuple).table_called(name)
    return TableRoller(Draft(session.documents, Answers(session.throw)), tuple).draw(
        table.id, times
    )


def foundry(name, *results, **more):
    return json.dumps({"name": name, "formula": "1d1", "results": results, **more})


@pytest.mark.parametrize(
    "data",
    [
        "1-3,Wolves\n4,Café\n5-6,Rain",
        "1-3,Wolves\r\n4,Café\r\n5-6,Rain\r\n\x1a",
        "Road\r\n\r\nd6;Event\r\n1-3;Wolves\r\n\r\n4;Café\r\n5-6;Rain\r\n;\r\n".encode("cp1252"),
        "Roll\tEvent\n1–3\tWolves\n4\tCafé\n5 - 6\tRain\n".encode("utf-16"),
        "sep=;\nEvent;Roll\nWolves;1-3\nCafé;4\nRain;5-6",
        "Min,Max,Event\n1,3,Wolves\n4,4,Café\n5,6,Rain",
        "d6,Event\n46390,Wolves\n4,Café\n46513,Rain",
        "d6,Event\n1-3,Wolves\n4.00E+00,Café\n5E+00-6,Rain",
        "d6,Event\n１－３,Wolves\n４,Café\n５〜６,Rain",
        "1,3,Wolves\n4,4,Café\n5,6,Rain",
        "d6,,,Event\n1,-,3,Wolves\n4,,,Café\n5,-,6,Rain",
        "d6 Road\n1-3 Wolves\n4. Café\n5-6: Rain",
        "d6,Event\n3-Jan,Wolves\n4,Café\n6-May,Rain",
        "d6;Event\n01. Mrz;Wolves\n4;Café\n05.06.2026;Rain",
        "**d6** | Event\n--|--\n1-3 | *Wolves*\n4 | [Café](x.md)\n5-6 | Rain",
        "| d6 | 1-3 | 4 | 5-6 |\n|-|-|-|-|\n| Event | Wolves | Café | Rain |",
        "| d6 | Event | d6 | Event |\n|-|-|-|-|\n| 1-3 | Wolves | 5-6 | Rain |\n| 4 | Café | | |",
        "> | d6 | Event |\n> |-|-|\n> | 1-3 | Wolves |\n> | 4 | Café |\n> | 5-6 | Rain |",
        xlsx("Road", [["d6", "Event"], [date(2026, 1, 3), "Wolves"], [4, "Café"], ["5-6", "Rain"]]),
        ods("Road", [["d6", "Event"], ["1-3", "Wolves"], ["4", "Café"], ["5-6", "Rain"]]),
        Path(__file__).with_name("road.xls").read_bytes(),
    ],
    ids=range(21),
)
def test_one_table_reads_the_same_however_it_is_written(data):
    found = read(data)
    assert (found.summary()["tables"][0]["dice"], rows(found)) == ("1d6", ROAD)


def test_a_date_that_could_be_two_ranges_is_settled_by_the_row_above_or_named():
    assert rows(read("1-3,A\n2025-04-01,B\n26-30,C"))[1] == (4, 25, "B")
    with pytest.raises(Refusal, match="Cell A3"):
        read("d100,Event\n1-9,A\n2025-04-01,B")


def test_a_line_that_is_not_a_roll_is_listed():
    found = read("d4,Event\n1-2,A\nthree,B\n4,C")
    assert "Line 3 is left out: “three” in A3 is not a roll." in found.notices


def test_counts_and_commas_in_a_plain_list_are_not_rolls_or_columns():
    lines = ["3 wolves, hungry", "2 bandits, bored", "10 geese"]
    assert [text for *_, text in rows(read("\n".join(lines)))] == lines


def test_a_first_result_that_begins_with_dice_is_no_title():
    assert rows(read("1d4 wolves\nA bear\nA rat"))[0] == (1, 1, "1d4 wolves")


def test_a_stray_quotation_mark_swallows_no_rows():
    assert rows(read('1\t"Hi," he said\n2\tB'))[0] == (1, 1, '"Hi," he said')
    assert len(rows(read('1,"Never closed\n2,B\n3,C'))) == 3


def test_a_first_column_of_ranks_is_not_a_column_of_rolls():
    assert rows(read("Rank,Name\n2,A\n1,B\n2,C\n1,D"))[2] == (3, 3, "2 | C")


def test_a_column_of_weights_is_not_a_column_of_rolls():
    assert rows(read("Weight,Result\n3,A\n1,B")) == [(1, 3, "A"), (4, 4, "B")]


def test_weights_may_be_percentages_and_one_that_is_missing_is_named():
    found = read("Result;Chance\nA;12,5%\nB;87,5%\nC;n/a\nD;0")
    assert [row.weight for row in found.tables[0].rows] == [25, 175, 1]
    assert found.notices[1:] == [
        "B4 holds no weight, so its row has a weight of 1.",
        "Line 5 is left out: its weight is 0.",
    ]


def test_percentile_rows_from_00_to_99_can_all_be_rolled():
    assert read("d100,Event\n00-49,A\n50-99,B").tables[0].dice == "1d100 - 1"


def test_an_unnumbered_list_takes_the_totals_of_its_dice():
    found = read("d66 Things\n" + "\n".join(f"Thing {n}" for n in range(36)))
    assert rows(found)[5:7] == [(16, 16, "Thing 5"), (21, 21, "Thing 6")]


@pytest.mark.parametrize(
    "data", ['{\n"a": 1\n}', "<html>\n<p>Hi</p>", b"\0\1\2\n\3", "one line", "Result,Weight\n,"]
)
def test_what_is_not_a_table_is_refused(data):
    with pytest.raises(Refusal):
        read(data)


def test_a_damaged_file_and_too_many_rows_are_refused():
    for data in foundry("Cut", {"text": "A"})[:-5], xlsx("Cut", [["a"]])[:-40], "a\n" * 100_001:
        with pytest.raises(Refusal):
            read(data)


def test_foundry_weights_count_only_where_ranges_are_missing():
    found = read(foundry("W", {"text": "A", "weight": 3}, {"text": "B"}, replacement=False))
    assert rows(found) == [(1, 3, "A"), (4, 4, "B")]
    assert not found.tables[0].repeats


def test_foundry_links_hold_by_id_then_by_name_whenever_the_tables_arrive():
    link = {"type": 1, "collection": "RollTable", "range": [1, 1]}
    by_id, by_name = {**link, "text": "Old", "resultId": "abc"}, {**link, "text": "Fish"}
    session = imported(read(foundry("Top", by_id, by_name)))
    assert len(drawn(session, "Top").notices) == 2
    for name, text, id in ("Renamed", "[[/r 2d1 # eggs]] eggs", "abc"), ("Fish", "Pike", "x"):
        session.apply("Import", read(foundry(name, {"text": text, "range": [1, 1]}, _id=id)).edit)
    assert drawn(session, "Top").results == ("2 eggs; Pike",)


def test_a_table_that_arrives_later_takes_the_place_of_a_bundled_namesake():
    session = imported(read("d2 Top\n[[Gems]]\n[[Gems]]"), read("d2 Gems\nGlass\nGlass"))
    gems = LinkResolver(session.documents, tuple).table_called("Gems")
    session.apply("Rename", lambda draft: draft.put(replace(gems, name="Paste")))
    assert drawn(session, "Top").results == ("Glass",)


def test_importing_a_table_twice_adds_it_once():
    assert len(imported(read("A\nB"), read("A\nB")).documents.all(Table)) == 1


def test_exported_text_is_no_formula_and_no_date():
    table = Table(name="=Sum", dice="1d4 - 3", rows=(Row("=1+1", -2, -1), Row("@x", 0, 1)))
    lines = WRITERS[".csv"](table).decode("utf-8-sig").splitlines()
    assert lines == ["'=Sum", "1d4 - 3,Result", "−2 to −1,'=1+1", "0–1,'@x"]
    assert rows(read(WRITERS[".csv"](table))) == [(-2, -1, "=1+1"), (0, 1, "@x")]


@pytest.mark.parametrize("extension", WRITERS)
@given(st.lists(st.text("ab1 ,;|*_`<>&\\\"'=#[]()é\n-", max_size=12).map(str.strip), min_size=1))
def test_any_text_survives_export_and_import(extension, texts):
    texts = [re.sub(r" *\n\s*", "\n", text).replace("[[", "[") or "a" for text in texts]
    table = Table(name="Odd", rows=tuple(map(Row, texts)))
    assert read(WRITERS[extension](table)).tables[0].rows == table.rows


def assert_all_survive(tables, session, extension):
    links = LinkResolver(session.documents, lambda: bundled.tables("mythlight"))
    for table in tables:
        written = tuple(replace(row, text=links.for_display(row.text)) for row in table.rows)
        before = replace(table, rows=written)
        (after,) = read(WRITERS[extension](before)).tables
        assert replace(after, id=table.id, source=table.source, place=table.place) == before


@pytest.mark.parametrize("extension", WRITERS)
def test_the_bundled_tables_survive_export_and_import(extension):
    assert_all_survive(bundled.tables("mythlight"), imported(), extension)


@pytest.mark.parametrize("extension", WRITERS)
def test_every_real_table_survives_export_and_import(extension, real_files):
    session = imported(*map(import_formats.read_file, sorted((real_files / "tables").iterdir())))
    assert_all_survive(session.documents.all(Table), session, extension)


def test_an_export_has_the_names_of_links_and_not_their_ids(tmp_path):
    links = LinkResolver(imported().documents, lambda: bundled.tables("mythlight"))
    export(links.table_called("Names"), links, tmp_path / "names.md")
    assert "| 1 | [[Given names]] |" in (tmp_path / "names.md").read_text("utf-8")


def words(sample):
    text = " ".join(sample.values()) if isinstance(sample, dict) else sample
    marks = r"<[^>]+>|@\w+\[[^\]]*\]|\([^()]*\.md\)|/r |dice: |MazeRatsTables"
    return re.findall(r"[^\W_]+", re.sub(marks, " ", text))


def test_every_real_file_reads_as_the_facts_say(real_files):
    facts = json.loads((real_files / "FACTS.json").read_text("utf-8"))
    for path in (real_files / "tables").iterdir():
        known, found = facts[f"tables/{path.name}"], import_formats.read_file(path)
        expected = known["tables"] or known["numbered_lists"]
        assert len(found.tables) == len(expected), path.name
        for number, fact in enumerate(expected):
            read_rows = rows(found, number)
            if fact.get("block_id") == "^UnderworldNPCs":
                # It has no divider, and the facts take its first row for one.
                assert read_rows[0] == (1, 1, "Alchemist")
                continue
            ends = [end for *span, _ in read_rows for end in span if end is not None]
            size = len(read_rows), min(ends), max(ends)
            assert size == (fact["rows"], fact["min"], fact["max"]), (path.name, number)
            if fact["formula"]:
                assert found.tables[number].dice.removeprefix("1") in fact["formula"]
            for total, samples in fact["samples"].items():
                hit = [t for low, high, t in read_rows if low <= int(total) <= (high or 999)]
                for text, sample in zip(hit, samples, strict=True):
                    assert words(text)[-len(words(sample)) :] == words(sample)


def test_links_between_the_blocks_of_a_real_file_all_hold(real_files):
    session = imported(
        import_formats.read_file(real_files / "tables/obsidian_maze_rats_block_ids.md")
    )
    assert drawn(session, "Spells", 20).notices == ()


def test_the_command_line_imports_counts_draws_and_exports(tmp_path, capsys):
    def run(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    folder, file = tmp_path / "campaign", tmp_path / "Road.csv"
    file.write_text("1-3,Wolves\n4,Café\n5-6,Rain", "utf-8")
    run("new", folder)
    run("import", folder, file)
    assert run("check", folder)["counts"]["tables"] == 1
    first, again = (run("draw", folder, "road", "--seed", 1, "--times", 50) for _ in range(2))
    assert first == again
    assert set(first["results"]) == {"Wolves", "Café", "Rain"}
    run("export", folder, "Road", tmp_path / "out.md")
    assert rows(import_formats.read_file(tmp_path / "out.md")) == ROAD
    assert main(["draw", str(folder), "Raod"]) == 2


@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("Item,Worth,Bulk\n,gp,lb", 2),
        ("Item,Worth,Bulk\n-,-,-", 2),
        ("Item,Worth,Bulk\n(name),(gp),(lb)", 2),
        ("Item,Worth,Bulk\nItem,Worth,Bulk", 2),
        ("Details,Values,\nThing,Worth,Bulk", 1),
    ],
)
def test_units_and_more_headings_are_left_out_of_a_table_without_rolls(top, line):
    found = read(f"{top}\nRope,5,2\nLamp,12,1\nTent,30,8")
    assert [text for *_, text in rows(found)] == ["Rope | 5 | 2", "Lamp | 12 | 1", "Tent | 30 | 8"]
    assert [notice[:18] for notice in found.notices] == [f"Line {line} is left out"]


@pytest.mark.parametrize(
    "data",
    [
        "Item,Worth\nObjet,Prix\nRope,5\nLamp,12",
        "Who,What\nName,Trade\nAnn,Smith\nBo,Cook",
        "Name,Town\nName in full,Town of birth\nAnn,Fenwick\nBo,Ash",
    ],
)
def test_a_second_line_of_headings_is_left_out_unless_it_is_chosen_as_a_row(data):
    found = read(data)
    assert (len(rows(found)), found.notices[0][:18]) == (2, "Line 2 is left out")
    session, second = imported(), data.split("\n")[1].replace(",", " | ")
    found.choose(0, Reading(rows={1: RowUse.ROW}))
    session.apply("Import", found.edit)
    assert session.documents.all(Table)[0].rows[0].text == second


def test_a_first_row_that_only_has_the_look_of_headings_is_kept():
    found = read("Type,Description\nEncounter,Wolves\nTrap,A pit\nOmen,Crows")
    assert found.notices == ["Line 2 looks like headings or units. If it is, delete its row."]
    assert len(rows(found)) == len(rows(read("Item,Worth\nCrown,priceless\nRope,5\nLamp,1"))) == 3


@pytest.mark.parametrize(
    "data",
    [
        "|Weight|Event|\n|-|-|\n|Poids|Quoi|\n|3|Wolves|\n|1|Rain|",
        "Road\nEvent,Weight\nEreignis,Gewicht (1-5)\nWolves,3\nRain,1",
    ],
)
def test_a_second_line_of_headings_is_left_out_if_it_has_no_weight(data):
    found = read(data)
    assert rows(found) == [(1, 3, "Wolves"), (4, 4, "Rain")]
    assert found.notices[0] == "Line 3 is left out: it looks like more headings."


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("Item,Worth\nObjet,Prix en 1200\nRope,5\nLamp,12", 2),
        ("|Item|Worth|\n|-|-|\n|Objet|Prix|\n|Rope|5|\n|Lamp|12|", 3),
    ],
)
def test_words_above_a_column_of_figures_never_become_a_row_in_silence(data, line):
    assert read(data).notices[0].startswith(f"Line {line} looks like headings")


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_percentage_in_a_workbook_reads_as_it_does_in_csv(workbook):
    cells = [["d2", "Sky", "Flood"], ["1", "Rain", 0.25], ["2", "Mist", 0.07]]
    assert rows(read(workbook("Sky", cells))) == [(1, 1, "Rain | 25%"), (2, 2, "Mist | 7%")]


def test_a_stray_cell_below_a_short_list_does_not_make_a_title_of_it():
    found = read(xlsx("Finds", [["Rat"], ["Bat"], [], ["", "", "", "Stray"]]))
    assert [text for *_, text in rows(found)][:2] == ["Rat", "Bat"]


def test_a_mistyped_first_roll_is_named():
    found = read("1_4,Sacks\n5-6,Baskets\n7-8,Bricks")
    assert found.notices[0] == "Line 1 is taken for headings: “1_4” is not a roll."


def test_prices_and_counts_are_no_rolls():
    assert rows(read("Price,Item\n5,Rope\n12,Lamp\n45,Tent"))[0] == (1, 1, "5 | Rope")
    assert rows(read("d3,Count,Who\n1,2,Wolves\n2,2,Rats\n3,3,Bats"))[0] == (1, 1, "2 | Wolves")


def test_accents_in_a_short_file_are_not_taken_for_another_encoding():
    data = "sep=,\nItem,Worth,Bulk,Found in\nRope,5,2.5,Barn\nLamp,12,1.25,Cellar\n"
    found = read(data + "Tent,1300,8,Camp\nÉpée,45,3,Armoury\n")
    assert rows(found)[3][2].startswith("Épée")


def test_markdown_tables_side_by_side_are_parted():
    found = read("| d4 | Sky | d4 | Talk |\n|-|-|-|-|\n|1-2|Sun|1|War|\n|3-4|Rain|2-4|Gold|")
    assert [table.name for table in found.tables] == ["Sky", "Talk"]
    assert rows(found, 1) == [(1, 1, "War"), (2, 4, "Gold")]


@pytest.mark.parametrize("extension", ["ods", "xlsx"])
def test_a_workbook_as_libreoffice_saves_it(extension):
    """It has formulas, a comment, percentages, merged cells, and an empty and a hidden sheet."""
    found = import_formats.read_file(Path(__file__).with_name(f"libreoffice.{extension}"))
    assert [table.name for table in found.tables] == ["Road", "Loot", "Fens", "Weather", "Rumour"]
    assert rows(found) == ROAD
    assert rows(found, 1) == rows(read("Find,Chance\nGem,12.5%\nCoin,50%\nRope,37.5%"))
    assert [(row.text, row.lethal) for row in found.tables[2].rows[1:3]] == [
        ("Beast | Bear", True),
        ("Sky | Rain", False),
    ]
    assert rows(found, 4) == [(1, 1, "Ghosts"), (2, 2, "Gold"), (3, 3, "War")]


def test_json_from_a_chat_is_unwrapped_and_with_a_comment_is_no_list_of_results():
    dungeon = json.dumps({"rects": [{"x": 0, "y": 0, "w": 3.0, "h": "2"}], "title": None}, indent=1)
    assert read(f"```json\n{dungeon}\n```\n").summary()["floor_tiles"] == 6
    with pytest.raises(Refusal):
        read(f"// Mine\n{dungeon}")


@pytest.mark.parametrize(
    "data",
    ["Event,Weight\nWolves,3\nRain,1\nTotal,4", "Event, Weight\nWolves, 3\nRain, 1"],
)
def test_weights_are_read_past_a_total_and_spaces(data):
    assert rows(read(data)) == [(1, 3, "Wolves"), (4, 4, "Rain")]


def test_weights_that_may_be_pounds_are_kept_as_text_and_named():
    found = read("Item,Weight,Remarks\nRope,3,frayed\nLamp,1,lit")
    assert rows(found)[0] == (1, 1, "Rope | 3 | frayed")
    assert found.notices[0].startswith("“Weight” is kept as text.")


def test_a_blank_line_after_every_row_costs_no_more_than_the_row():
    def seconds(count):
        start = process_time()
        assert len(read("".join(f"{n + 1},x\n\n" for n in range(count))).tables[0].rows) == count
        return process_time() - start

    assert seconds(32_000) < 16 * seconds(4_000)


def test_a_file_of_many_tables_of_one_name_is_imported_again_as_fast_as_at_first():
    found = read("".join(f"d2,Event\n1,Wolf {n}\n2,Rain\n\n" for n in range(1000)))
    start, session = process_time(), imported(found)
    first = process_time() - start
    session.apply("Again", found.edit)
    assert process_time() - start < 8 * first
    assert len(session.documents.all(Table)) == 1000


@pytest.mark.parametrize("text", ["*]]", "a]] and [[Gems]]", "x | y]]", "[[Gems]] ]]"])
def test_closing_brackets_that_close_nothing_do_not_join_the_cells_of_a_markdown_row(text):
    table = Table(name="Odd", rows=(Row(text), Row("Other")))
    assert read(WRITERS[".md"](table)).tables[0].rows == table.rows
