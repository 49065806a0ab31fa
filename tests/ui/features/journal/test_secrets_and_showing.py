"""Making words secret in a page, and choosing what of it the players see."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication

from narrator_desk.model.markdown_secrets import without_secrets
from tests.ui.features.journal.pages import journal, paste, text, write


def right_click(narrator, words):
    editor = journal(narrator).text
    cursor = editor.textCursor()
    cursor.setPosition(editor.position_of(editor.source().index(words)))
    point = editor.cursorRect(cursor).center()
    point.setX(point.x() + 4)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, editor.mapToGlobal(point))
    editor.contextMenuEvent(event)


def on_show(narrator, qtbot):
    narrator.settle()
    qtbot.waitUntil(narrator.find("Show (Enter)").isEnabled)
    narrator.press("Return", "Return")
    card = narrator.desk.players.state.card
    narrator.desk.players.close()
    return card


@pytest.fixture
def page(writer):
    picture = QImage(60, 40, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    paste(writer, Text="The mayor waves.\n%%A vampire.%%\n> Rain falls.\n")
    paste(writer, ImageData=picture)
    return writer


def test_the_secret_button_hides_a_paragraph_and_undo_takes_it_back(writer):
    write(writer, "He waves.\nHe lies.")
    writer.click("Secret")
    write(writer, "\nHe bites.\n")
    writer.click("Secret")
    write(writer, "He leaves.")
    assert text(writer) == "He waves.\n%%He lies.\nHe bites.%%\nHe leaves."
    assert without_secrets(text(writer)) == "He waves.\nHe leaves."
    assert "Secret" in [each.text for each in journal(writer).text._line_styles[1].stand_ins]
    while "%%" in text(writer):
        writer.press("Ctrl+Z")
    assert journal(writer).text.source() == "He waves.\nHe lies."


def test_a_secret_is_made_public_from_its_menu(page):
    right_click(page, "vampire")
    page.pick_from_menu("Make it no longer secret")
    assert "%%" not in text(page)


def test_words_that_are_cut_from_a_secret_are_secret_where_they_are_pasted(page):
    editor = journal(page).text
    start = editor.source().index("vampire")
    editor.select(start, start + len("vampire"))
    page.press("Ctrl+X", "Ctrl+Home", "Ctrl+V")
    assert text(page).startswith("%%vampire%%The mayor")
    QApplication.clipboard().clear()


def test_a_passage_is_shown_from_its_menu(page, qtbot):
    right_click(page, "falls")
    page.pick_from_menu("Show players this read-aloud passage…")
    assert on_show(page, qtbot).markdown == "> Rain falls."


def test_a_picture_is_shown_from_its_menu(page, qtbot):
    right_click(page, "![]")
    page.pick_from_menu("Show players this picture…")
    assert on_show(page, qtbot).image.pixelColor(0, 0) == Qt.GlobalColor.red


def test_the_button_shows_a_selection_without_the_secret_that_it_ends_in(page, qtbot):
    editor = journal(page).text
    editor.select(4, editor.source().index("pire"))
    page.click("Show players…", journal(page))
    page.pick_from_menu("Show players the selection…")
    assert on_show(page, qtbot).markdown == "mayor waves."


def test_the_button_shows_the_whole_page_when_there_is_no_choice(page, qtbot):
    page.press("Ctrl+Home")
    page.click("Show players…", journal(page))
    assert on_show(page, qtbot).markdown == text(page).replace("%%A vampire.%%\n", "")


@pytest.mark.parametrize("paragraph", ["%%a b%%", "- %%**a** b%%", "%%a%% Z %%b%%"])
@pytest.mark.parametrize(
    "keys",
    ["End", "Home", "Home Shift+End", "End Shift+Home", "Ctrl+A", "End Return", "Home End Right"],
)
def test_words_typed_at_the_edge_of_a_secret_paragraph_are_secret(writer, paragraph, keys):
    paste(writer, Text=paragraph)
    writer.press("Left", "Left", *keys.split())
    write(writer, "XX")
    paste(writer, Text="X")
    assert "XXX" in text(writer)
    assert "X" not in without_secrets(text(writer))


def test_public_words_follow_a_secret_that_is_closed_on_purpose(writer):
    write(writer, "%%a%% b\n%%c")
    writer.press("Ctrl+Shift+E")
    write(writer, " d")
    assert text(writer) == "%%a%% b\n%%c%% d"


def test_a_list_ends_and_its_secret_goes_on(writer):
    write(writer, "%%1. nave\ncrypt\n\nstop at the twist")
    assert text(writer) == "1. %%nave\n2. crypt\n\nstop at the twist%%"


def test_typed_marks_hide_all_the_paragraphs_between_them(writer):
    write(writer, "Pub %%first\n\nsecond%% Public end\nmore")
    assert text(writer) == "Pub %%first\n\nsecond%% Public end\nmore"


def test_hidden_text_that_came_unmarked_is_marked_and_the_rest_can_be_shown(writer, qtbot):
    page = replace(writer.named("Rumours"), text="<!-- a --> b <!-- c -->\n> Rain\nd")
    writer.desk.do("Import", lambda draft: draft.put(page))
    writer.settle()
    assert journal(writer).text.source().startswith("%%<!-- a -->%% b %%<!-- c -->%%")
    right_click(writer, "ain")
    writer.pick_from_menu("Show players this read-aloud passage…")
    assert on_show(writer, qtbot).markdown == "> Rain"
