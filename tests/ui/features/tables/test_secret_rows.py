import pytest
from PySide6.QtWidgets import QApplication

from narrator_desk.campaign import document_edits
from narrator_desk.model.tables.table import Row, Table

TABLE = Table(name="Rumours", rows=(Row("Wolf | a trap"), Row("Elk | %%bait%%")))


@pytest.fixture
def pane(narrator):
    narrator.click("Prepare")
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, TABLE))
    narrator.desk.open(TABLE)
    return narrator.pane("Tables")


def rows(pane):
    return [pane.editor.rows.grid.text_of(number) for number in range(2)]


def choose(narrator, entry):
    narrator.click("Secret ▾")
    narrator.pick_from_menu(entry)


def test_a_part_of_a_row_is_made_secret_and_public_by_mouse(narrator, pane):
    choose(narrator, "Make “a trap” secret")
    assert rows(pane) == ["Wolf | [Secret: a trap]", "Elk | [Secret: bait]"]
    choose(narrator, "Let players see “a trap”")
    assert rows(pane) == ["Wolf | a trap", "Elk | [Secret: bait]"]
    choose(narrator, "Let players see all of every row")
    choose(narrator, "Make part 1 of every row secret")
    assert rows(pane) == ["[Secret: Wolf] | a trap", "[Secret: Elk] | bait"]


def test_the_words_that_are_selected_in_a_cell_are_made_secret(narrator, pane):
    pane.editor.rows.grid.setFocus()
    narrator.press("Return")
    QApplication.focusWidget().setText("🐺 A tame wolf")
    QApplication.focusWidget().setSelection(5, 4)
    choose(narrator, "Make “tame” secret")
    assert rows(pane)[0] == "🐺 A [Secret: tame] wolf"


def test_a_draw_labels_its_secret_and_shows_the_players_the_rest(narrator, pane):
    choose(narrator, "Make “a trap” secret")
    narrator.click("Draw", pane)
    animal, _, truth = pane.results.cards.shown[0].result.text().partition(" | ")
    narrator.click("Show players", pane)
    assert truth.startswith("[Secret: ")
    assert narrator.desk.session.log[-1].events[0].result == animal


def test_the_tables_menu_offers_the_same(narrator, pane):
    narrator.command("Make part of a row secret or public…")
    narrator.pick_from_menu("Make all of every row secret")
    assert rows(pane) == ["[Secret: Wolf | a trap]", "[Secret: Elk | bait]"]
