"""A vault in the window: dropping it, its folders, and what can be clicked in its pages."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from bench.rows.vault import write
from narrator_desk.model.journal import Page
from narrator_desk.model.tables.draws import draws_of
from tests.fixtures.vaults import MARSH, table
from tests.ui.features.importing.test_preview import shown
from tests.ui.features.journal.pages import click_on, journal, paste, text
from tests.ui.narrator import LEFT


@pytest.fixture
def reader(narrator, tmp_path, qtbot):
    narrator.press("Ctrl+2")
    narrator.drop([write(tmp_path / "Marsh", MARSH)])
    preview = shown(narrator, qtbot)
    assert "6 pages · 4 folders · 1 picture" in narrator.reads(preview)
    narrator.click("Import", preview)
    return narrator


def page(narrator, name):
    return next(each for each in narrator.desk.documents.all(Page) if each.name == name)


def opened(narrator, name):
    narrator.desk.open(page(narrator, name))
    narrator.settle()
    return journal(narrator).text


def listed(narrator):
    return [name.replace("\u2003", ".") for name, *_ in journal(narrator).pages.list.rows]


def drawn(narrator):
    return draws_of(narrator.desk.documents).latest[0].results


def test_folders_open_by_mouse_and_keyboard_and_a_search_looks_through_all(reader):
    assert listed(reader) == ["▾ Coast", ".Beasts", "▸ Hills", "▸ People", "▸ Places", "Voyage"]
    rows = journal(reader).pages.list
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(rows.item(2)).center())
    reader.press("Down", "Down")
    assert journal(reader).title.value.name == "Climb"
    reader.press("Left", "Left", "Down", "Right")
    assert listed(reader)[2:5] == ["▸ Hills", "▾ People", ".Vesna"]
    reader.fill("Search", "eel", journal(reader))
    assert listed(reader) == ["Eel House"]


def test_a_page_is_moved_by_typing_its_folder(reader):
    opened(reader, "Voyage")
    reader.click("More for this page", journal(reader))
    reader.pick_from_menu("Move to a folder…")
    reader.type("Sea / Far")
    assert page(reader, "Voyage").folder == "Sea/Far"
    assert listed(reader)[-3:] == ["▾ Sea", ".▾ Far", "..Voyage"]


def test_a_link_leads_to_its_heading_and_one_to_no_note_makes_it(reader):
    house = page(reader, "Eel House")
    long = replace(house, text="Reeds.\n" * 80 + house.text)
    reader.desk.do("Edit", lambda draft: draft.put(long))
    editor = opened(reader, "Vesna")
    click_on(reader, editor, "Eel House](doc:" + house.id + "#")
    assert editor.selection().first.line.shown == "SECRET5 cellar"
    assert editor.viewport().rect().contains(editor.cursorRect())
    click_on(reader, opened(reader, "Vesna"), "Nobody]")
    assert journal(reader).title.value == page(reader, "Nobody")


def test_a_task_is_ticked_by_a_click_and_enter_begins_another(writer):
    paste(writer, Text="- [ ] Pay her")
    editor = journal(writer).text
    editor.select(6, 6)
    QTest.mouseClick(editor.viewport(), LEFT, pos=editor.cursorRect().center() - QPoint(12, 0))
    writer.press("End", "Return")
    writer.type("Go")
    assert text(writer) == "- [x] Pay her\n- [ ] Go"


def test_a_roller_and_a_table_are_drawn_on_where_they_stand(reader):
    editor = opened(reader, "Voyage")
    assert editor.shown().startswith("Today: 3 × beast")
    QTest.mouseClick(editor.viewport(), LEFT, pos=_within_first_link(editor))
    assert drawn(reader) == ("Seal",) * 3
    reader.click("Draw", editor)
    assert drawn(reader) == ("Seal; Seal",)


def _within_first_link(editor):
    editor.select(7, 7)
    return editor.cursorRect().center() + QPoint(10, 0)


def test_a_table_that_is_changed_in_its_page_is_changed_for_other_notes(reader):
    hills = next(each for each in reader.desk.documents.all(Page) if "Goat" in each.text)
    reader.desk.open(hills)
    editor = journal(reader).text
    editor.setFocus()
    for _ in range(2):
        editor.select(at := editor.source().index("Goat"), at + 4)
        reader.type("Hare")
    reader.click("Draw", opened(reader, "Climb"))
    assert drawn(reader) == ("Hare",)


def test_a_table_that_is_pasted_is_drawn_on_by_a_key(writer):
    paste(writer, Text=table("Fish", "Pike", "fish"))
    journal(writer).text.select(5 + text(writer).index("| 1"), 5 + text(writer).index("| 1"))
    writer.press("Alt+Return")
    assert drawn(writer) == ("Pike",)


def test_the_journal_is_exported_to_a_new_folder_each_time(reader, tmp_path, monkeypatch, qtbot):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    for name in "Test journal", "Test journal 2":
        reader.desk.run("export vault")
        qtbot.waitUntil(lambda name=name: any((tmp_path / name).glob("attachments/*.png")))
        assert len([*(tmp_path / name).rglob("*.md")]) == 6
