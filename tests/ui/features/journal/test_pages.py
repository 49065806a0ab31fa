"""Writing, linking and deleting pages in the window."""

from base64 import b64encode

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from narrator_desk.campaign.players.handouts import handout
from narrator_desk.dice.notation import parse
from narrator_desk.model.journal import Note, Page, QuestState
from narrator_desk.model.journal_links import IMAGE, linked
from narrator_desk.model.markdown_lines import read_line
from narrator_desk.model.markdown_outline import LineContext
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.player_screen_state import NoteHandout
from narrator_desk.ui.features.journal.link_and_dice_clicks import dice_in
from tests.ui.features.journal.pages import click_on, journal, new, paste, text, write
from tests.ui.narrator import Narrator


def test_a_run_of_typing_is_one_step(writer):
    write(writer, "The mill is haunted")
    writer.press("Ctrl+Z")
    assert text(writer) == journal(writer).text.shown() == ""
    writer.press("Ctrl+Y")
    assert journal(writer).text.shown() == "The mill is haunted"


def test_buttons_format_without_any_markdown(writer):
    writer.click("Style ▾")
    writer.pick_from_menu("Heading (Ctrl+Shift+J)")
    write(writer, "Inn\nA ")
    writer.click("Bold")
    write(writer, "warm")
    writer.press("Ctrl+B")
    write(writer, " ")
    writer.press("Ctrl+I")
    write(writer, "room")
    writer.press("Ctrl+I", "Return")
    writer.click("Bulleted list")
    write(writer, "Ale\n")
    writer.press("Tab")
    write(writer, "Dark\n\nDone")
    assert text(writer) == "## Inn\nA **warm** _room_\n- Ale\n    - Dark\n\nDone"


def test_markdown_takes_effect_as_it_is_typed(writer):
    write(writer, "# Inn\n**Loud** and 2*3*4\n1. Pay\nLeave")
    assert journal(writer).text.shown() == "Inn\nLoud and 2*3*4\nPay\nLeave"
    assert text(writer) == "# Inn\n**Loud** and 2*3*4\n1. Pay\n2. Leave"


def test_a_paste_keeps_its_first_heading(writer):
    paste(writer, Html="<h2>Inn</h2><ul><li>Ale</li></ul>")
    assert text(writer) == "## Inn\n\n- Ale"
    assert journal(writer).text.shown() == "Inn\n\nAle"
    paste(writer, Html="<p>house <b>brew</b></p>")
    paste(writer, Text="\n\n## Mill\n\nSee [[rumours]]")
    own = writer.named("Rumours").id
    assert text(writer) == f"## Inn\n\n- Alehouse **brew**\n\n## Mill\n\nSee [Rumours](doc:{own})"


def test_a_link_follows_a_renaming_and_is_listed_at_its_target(writer):
    write(writer, "Ask at [[Old mill]] tonight")
    click_on(writer, journal(writer).text, "mill")
    writer.fill("Name", "Burnt mill", journal(writer))
    writer.click("Rumours", journal(writer).backlinks)
    assert journal(writer).text.shown() == "Ask at Burnt mill tonight"


def test_a_link_is_picked_from_offers_and_deleted_whole(writer):
    document_actions.statblock(writer.desk, "Marsh hag")
    writer.desk.open(writer.named("Rumours"))
    journal(writer).text.setFocus()
    write(writer, "Beware [[marsh ha\n")
    assert text(writer) == f"Beware [Marsh hag](doc:{writer.named('Marsh hag').id})"
    writer.desk.open(writer.named("Marsh hag"))
    writer.click("Rumours", writer.pane("Sheet").backlinks)
    journal(writer).text.setFocus()
    writer.press("Backspace")
    assert text(writer) == "Beware "


def test_deleting_what_is_linked_says_so_and_breaks_nothing(writer):
    write(writer, "Ask at [[Old mill]]")
    document_actions.delete(writer.desk, writer.named("Old mill"))
    assert "It was used in Rumours." in writer.window.toast.words.text()
    click_on(writer, journal(writer).text, "mill")
    assert "has been deleted" in writer.window.toast.words.text()
    document_actions.delete(writer.desk, writer.named("Rumours"))
    assert journal(writer).empty.isVisible()


def test_dice_roll_when_clicked(writer):
    write(writer, "There are 2d1 + 3 rats")
    click_on(writer, journal(writer).text, "d1")
    assert writer.window.toast.words.text().endswith("= 5.")


def test_a_picture_survives_a_restart(writer):
    picture = QImage(40, 30, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    paste(writer, ImageData=picture)
    folder = writer.desk.store.folder
    writer.window.close()
    writer.shell.open(folder)
    again = Narrator(writer.shell)
    again.desk.open(again.named("Rumours"))
    (name,) = again.named("Rumours").assets()
    assert journal(again).text.pictures.shown(name).pixelColor(39, 29) == Qt.GlobalColor.red


def test_pictures_in_pasted_text_keep_their_places_and_one_from_the_web_is_missed(writer, tmp_path):
    held, beside = tmp_path / "held.gif", tmp_path / "clip image.jpg"
    Image.new("RGB", (4, 4), "red").save(held)
    Image.new("RGB", (8, 8), "blue").save(beside)
    encoded = b64encode(held.read_bytes()).decode()
    paste(
        writer,
        Html=f'<p>Inn</p><p><img src="data:image/gif;base64,{encoded}"></p>'
        f'<p>Mill</p><p><![if !vml]><img width=8 src="{beside.as_uri()}"><![endif]></p>'
        '<p><img src="https://maps.invalid/far.png">Road</p>',
    )
    editor = journal(writer).text
    assert editor.shown().split() == ["Inn", "Mill", "Road"]
    assert [line[:3] for line in text(writer).split()] == ["Inn", "![]", "Mil", "![]", "Roa"]
    shown = (editor.pictures.shown(name) for name in writer.named("Rumours").assets())
    assert sorted(each.width() for each in shown) == [4, 8]
    assert "A picture did not come" in writer.window.toast.words.text()


def test_a_picture_copied_in_a_browser_is_pasted_and_not_its_address(writer):
    picture, address = QImage(4, 3, QImage.Format.Format_RGB32), "https://maps.invalid/far.png"
    picture.fill(0)
    paste(writer, ImageData=picture, Text=address, Html=f'<img src="{address}">')
    assert text(writer) == f"![]({IMAGE}{next(iter(writer.named('Rumours').assets()))})"


def test_players_get_the_text_and_nothing_else(writer):
    write(writer, "Meet me at [[Old mill]]")
    writer.order("show the open page")
    writer.press("Return", "Return")
    assert writer.desk.players.state.card == NoteHandout("", "Meet me at Old mill")
    writer.desk.players.close()


def test_a_quest_shows_what_it_follows_from(writer):
    new(writer, "quest", "The smugglers")
    new(writer, "quest", "A lost cat")
    writer.choose("State", "Under way")
    writer.fill("Add a quest", "smugg")
    writer.press("Return")
    writer.click("The smugglers", journal(writer))
    assert writer.find("A lost cat", journal(writer)).isVisible()
    assert writer.named("A lost cat").state is QuestState.ACTIVE


def test_a_place_is_flagged_until_each_player_has_a_point_of_interest(writer):
    for _ in range(2):
        document_actions.character(writer.desk)
    new(writer, "place", "Fenwick")
    assert "2 more, to have one for each player" in writer.reads(journal(writer))
    for name in "Inn", "Mill":
        writer.click("+ Add point of interest")
        writer.type(name)
    assert "for each player" not in writer.reads(journal(writer))


def test_a_person_has_a_reputation_and_a_statblock(writer):
    document_actions.character(writer.desk)
    document_actions.statblock(writer.desk, "Miller’s dog")
    new(writer, "person", "Hob")
    writer.fill("Languages", "Common, Elven")
    writer.fill("Reputation of New character", -2)
    writer.fill("Add a statblock", "miller")
    writer.press("Return")
    hob = writer.named("Hob")
    assert hob.languages == ("Common", "Elven")
    assert hob.reputation == {writer.named("New character").id: -2}
    assert hob.statblock == writer.named("Miller’s dog").id


@pytest.mark.parametrize("entry", ["Pin", "Archive", "Duplicate"])
def test_filing_a_page_from_its_list_keeps_what_was_just_typed(writer, entry):
    write(writer, "Haunted")
    writer.click("All ▾", journal(writer).pages)
    writer.pick_from_menu(entry)
    assert {page.text for page in writer.desk.documents.all(Page)} == {"Haunted"}


@pytest.mark.parametrize(
    ("written", "rolled"),
    [
        ("A hoard of 2d6 x 10 silver", "2d6 x 10"),
        ("Roll 1d6*10.", "1d6*10"),
        ("Take 2D6 – 1, or", "2D6 – 1"),
        ("Take (1d4+1)x2 rats", "(1d4+1)x2"),
        ("Worth 3d4 × 1,000 gold", "3d4 × 1000"),
        ("A bonesaw (d6) here", "d6"),
    ],
)
def test_the_dice_that_are_rolled_are_those_written(written, rolled):
    assert [dice for _, _, dice in dice_in(read_line(written, LineContext()))] == [rolled]
    parse(rolled)


def test_the_arrow_keys_pass_a_link_in_one_step_and_never_stop_in_a_mark(writer):
    write(writer, "## **a** [[Mill]]\n- b")
    editor, stops = journal(writer).text, []
    for _ in range(5):
        writer.press("Left")
        stops.append(editor.source()[: editor.selection().end])
    first = text(writer).split("\n")[0]
    assert stops == [f"{first}\n- ", first, "## **a** ", "## **a", "## "]


def test_a_link_typed_in_a_question_of_a_plan_replaces_it(writer):
    new(writer, "session plan", "Crossing")
    click_on(writer, journal(writer).text, "tonight about")
    write(writer, "[[Rumours]]")
    assert writer.named("Crossing").text.startswith("## Primary objective\n\n[Rumours](doc:")


def test_tab_fills_a_table_and_adds_a_row_after_its_last_cell(writer):
    writer.press("Ctrl+Shift+Y")
    for words in "Name", "Truth", "Tam", "spy":
        write(writer, words)
        writer.press("Tab")
    write(writer, "Bob\n\nDone")
    assert text(writer) == "| Name | Truth |\n| --- | --- |\n| Tam | spy |\n| Bob |  |\n\nDone"


@pytest.mark.parametrize("page", ["", "a", "- a", "> a", "```\na", "a | b\n-|-"])
@pytest.mark.parametrize("keys", ["Tab", "Shift+Tab", "Ctrl+A Tab", "Ctrl+Home Shift+Tab"])
def test_tab_never_takes_the_keyboard_out_of_a_page(writer, page, keys):
    paste(writer, Text=page)
    writer.press(*keys.split())
    assert journal(writer).text.hasFocus()


@pytest.mark.parametrize("enter", [write, lambda writer, words: paste(writer, Text=words)])
@pytest.mark.parametrize(
    ("inside", "words"),
    [("rumours|the talk", "the talk"), ("Rumours#Lies", "Rumours"), ("Rumours#Lies|it", "it")],
)
def test_a_link_may_have_its_own_words_or_a_heading(writer, enter, inside, words):
    notes = len(writer.desk.documents.all(Note))
    enter(writer, f"See [[{inside}]] now")
    assert len(writer.desk.documents.all(Note)) == notes
    assert linked(text(writer)) == [writer.named("Rumours").id]
    public = handout(writer.desk.documents, text(writer)).markdown
    assert journal(writer).text.shown() == public == f"See {words} now"


def test_dice_with_an_escaped_sign_are_rolled_whole():
    line = read_line(r"- Take 1d6\*10 or 2d4\-1", LineContext())
    assert [dice for *_, dice in dice_in(line)] == ["1d6*10", "2d4-1"]


def left_of(writer, words):
    editor = journal(writer).text
    cursor = editor.textCursor()
    cursor.setPosition(editor.source().index(words))
    return editor.cursorRect(cursor).x()


def test_an_item_indented_by_tabs_looks_like_one_indented_by_spaces(writer):
    paste(writer, Text="- a\n\t- b\n\t\t- Tabs\n- a\n    - b\n        - Spaces")
    assert abs(left_of(writer, "Tabs") - left_of(writer, "Spaces")) <= 3


def test_cells_after_a_long_one_stay_in_their_columns(writer):
    paste(writer, Text=f"| a | Head |\n|-|-|\n| {'some words ' * 30}end | Cell |")
    writer.settle()
    assert abs(left_of(writer, "Cell") - left_of(writer, "Head")) <= 3


def test_a_format_is_a_command_and_its_button_is_pressed_while_it_holds(writer):
    write(writer, "a\nb")
    writer.order("read aloud")
    writer.press("Ctrl+B")
    writer.settle()
    assert text(writer) == "a\n> b"
    assert writer.find("Read aloud").isChecked()
    assert writer.find("Bold").isChecked()
    writer.press("Up")
    writer.settle()
    assert not writer.find("Read aloud").isChecked()


def test_hiding_a_persons_fields_gives_their_room_to_the_text(writer):
    new(writer, "person", "Ida")
    before = journal(writer).text.height()
    writer.click("Hide fields")
    writer.settle()
    assert journal(writer).text.height() > before + 100
