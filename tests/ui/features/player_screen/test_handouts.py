"""Showing words and pictures: the preview, the pages, and the handout that waits."""

import io

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from narrator_desk.campaign import document_edits
from narrator_desk.model.journal import Note
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.player_screen_state import NoteHandout, TitleCard
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.drawing.player_screen.renderer import Renderer
from narrator_desk.ui.features.player_screen.handout_form import preview_picture
from narrator_desk.ui.shell.campaign_lifecycle import CampaignSwitcher
from tests.ui.narrator import Narrator

PREVIEW = "The players will see this"
LONG = "\n\n".join(f"Paragraph {n} of a letter that runs on and on." for n in range(30))


def page(narrator, text):
    document_actions.make(narrator.desk, note := Note(name="Vampire’s letter", text=text))
    narrator.settle()
    return note


def painted(card, size=(960, 540)):
    renderer = Renderer(QSize(*size), lambda name: b"")
    renderer.show(card, QSize(*size))
    return renderer


def has(image, colour):
    return any(image.pixelColor(480, y).name() == colour for y in range(image.height()))


def test_a_page_is_previewed_by_the_screens_own_painter_and_enter_shows_it(narrator, live):
    before = live.picture()
    page(narrator, "Come alone.\n\n%%It is a trap.%%")
    narrator.order("show the open page")
    promised = narrator.find(PREVIEW).renderer.image.copy()
    assert live.picture() == before
    assert QApplication.activeModalWidget() is None
    narrator.press("Return")
    assert live.remote.state.card == NoteHandout("", "Come alone.")
    assert live.remote.live_screen.renderer.image == promised


def test_the_keys_of_the_preview_do_not_reach_the_fight_and_esc_shows_nothing(narrator, live):
    note = page(narrator, "Come alone.")
    steps = len(narrator.desk.session.done)
    live.remote.preview_page(note)
    narrator.settle()
    narrator.press("Space", "Esc")
    assert live.remote.state.card is None
    assert len(narrator.desk.session.done) == steps
    with pytest.raises(AssertionError):
        narrator.find(PREVIEW)


def test_the_command_shows_the_selection_when_there_is_one(narrator, live):
    page(narrator, "The door is red.\n\nBehind it is a pit.")
    text = narrator.pane("Journal").text
    text.setFocus()
    narrator.press("Ctrl+Home", "Shift+End")
    narrator.press("Ctrl+Shift+H", "Return")
    assert live.remote.state.card == NoteHandout("", "The door is red.")


def test_a_page_that_is_all_secret_shows_nothing(narrator, live):
    page(narrator, "%%It is a trap.%%")
    narrator.press("Ctrl+Shift+H")
    assert "nothing to show" in narrator.window.toast.words.text()


def test_words_made_secret_while_the_preview_waits_are_not_shown(narrator, live):
    note = page(narrator, "Come alone. It is a trap.")
    narrator.press("Ctrl+Shift+H")
    safer = replace(note, text="Come alone. %%It is a trap.%%")
    narrator.desk.do("Edit", lambda draft: document_edits.save(draft, safer))
    narrator.click("Show (Enter)")
    assert live.remote.state.card == NoteHandout("", "Come alone.")


def test_an_edit_takes_down_the_preview_of_a_selection(narrator, live):
    note = page(narrator, "Hello. A trap.")
    live.remote.preview_page(note, (0, 6))
    moved = replace(note, text="A trap. Hello.")
    narrator.desk.do("Edit", lambda draft: document_edits.save(draft, moved))
    with pytest.raises(AssertionError):
        narrator.find(PREVIEW)


@pytest.mark.parametrize("words", ["", "The seal:\n\n"])
def test_a_page_comes_with_its_pictures_but_not_those_in_secrets(narrator, live, qtbot, words):
    def write(draft):
        names = []
        for colour in "red", "blue":
            Image.new("RGB", (4000, 1000), colour).save(file := io.BytesIO(), "png")
            names.append(draft.attach(file.getvalue(), "png"))
        text = f"{words}![](asset:{names[0]})\n\n%%![](asset:{names[1]})%%"
        return document_edits.save(draft, Note(name="Seal", text=text))

    document_actions.make_by(narrator.desk, "Write", write)
    narrator.press("Ctrl+Shift+H")
    qtbot.waitUntil(narrator.find("Show (Enter)").isEnabled)
    narrator.press("Return")
    assert has(live.picture(), "#ff0000")
    assert not has(live.picture(), "#0000ff")


def test_a_picture_from_a_file_is_previewed_and_a_broken_one_is_reported_on_the_desk(
    narrator, live, tmp_path, qtbot
):
    Image.new("RGB", (40, 30), "red").save(tmp_path / "seal.webp", lossless=True)
    preview_picture(narrator.desk, tmp_path / "seal.webp")
    qtbot.waitUntil(lambda: narrator.find(PREVIEW).hasFocus())
    assert not has(live.picture(), "#ff0000")
    narrator.press("Return")
    assert has(live.picture(), "#ff0000")
    small = narrator.pane("Players").preview
    qtbot.waitUntil(lambda: small.grab().toImage().pixelColor(small.rect().center()).red() == 255)
    (tmp_path / "torn.png").write_bytes(b"\x89PNG")
    preview_picture(narrator.desk, tmp_path / "torn.png")
    qtbot.waitUntil(lambda: "damaged" in narrator.window.toast.words.text())


def test_a_long_page_has_pages_to_turn_and_opens_at_the_first(narrator, live):
    page(narrator, LONG)
    narrator.press("Ctrl+Shift+H", "Right")
    assert "Page 2 of" in narrator.reads(narrator.find(PREVIEW))
    narrator.press("Return")
    first = live.picture()
    narrator.press("Ctrl+PgDown")
    assert live.picture() != first
    assert "Page 2 of" in narrator.reads(narrator.pane("Players"))
    narrator.click("‹ Previous", narrator.pane("Players"))
    narrator.press("Ctrl+PgUp")
    assert live.picture() == first


@pytest.mark.parametrize("size", [(960, 540), (540, 960)])
@pytest.mark.parametrize("kind", [NoteHandout, TitleCard])
def test_the_last_word_of_a_long_handout_is_on_its_last_page(qapp, size, kind):
    endings = [painted(kind("Title", f"{LONG}\n\n{word}", page=99), size) for word in ("Yes", "No")]
    assert endings[0].page == endings[0].pages - 1 > 0
    assert endings[0].image != endings[1].image


@pytest.mark.parametrize(("button", "kind"), [("Note…", NoteHandout), ("Title card…", TitleCard)])
def test_typed_lines_stay_lines(narrator, live, button, kind):
    before, pane = live.picture(), narrator.pane("Players")
    narrator.fill("Title", "A letter", pane)
    narrator.fill("Words", "Come **alone**", pane)
    narrator.press("Return")
    narrator.type("at dusk %%and die%%")
    narrator.click(button, pane)
    assert live.picture() == before
    narrator.press("Return")
    card = live.remote.state.card
    assert card == kind("A letter", "Come **alone**\nat dusk")
    assert painted(card).image != painted(kind("A letter", "Come **alone** at dusk")).image
    narrator.click("Back to the game", pane)
    assert live.picture() == before


def test_a_typed_handout_waits_through_a_change_of_theme_and_a_restart(narrator, qapp):
    def typed(narrator):
        handouts = narrator.pane("Players").handouts
        return handouts.title.text(), handouts.words.toPlainText()

    narrator.fill("Title", "A letter", narrator.pane("Players"))
    narrator.fill("Words", "Come alone", narrator.pane("Players"))
    narrator.press("Ctrl+Z")
    assert typed(narrator) == ("A letter", "")
    narrator.press("Ctrl+Y")
    narrator.shell.restyle("theme", "light")
    assert typed(narrator) == ("A letter", "Come alone")
    folder = narrator.desk.store.folder
    narrator.shell.restyle("theme", "dark")
    narrator.window.close()
    again = Narrator(CampaignSwitcher(qapp, Settings()))
    again.shell.open(folder)
    found = typed(again)
    again.window.close()
    assert found == ("A letter", "Come alone")


def test_with_one_display_the_desk_says_first_how_to_extend(narrator, audience):
    narrator.press("F7")
    advice = narrator.reads(narrator.find("Extend your displays first"))
    assert all(system in advice for system in ("Windows", "macOS", "Linux"))
    narrator.press("Esc")
    assert not audience.remote.live_screen
    narrator.press("F7", "Return")
    assert audience.sees_nothing()


def test_a_handout_does_not_open_the_screen_without_that_advice(narrator, audience):
    page(narrator, "Come alone.")
    narrator.press("Ctrl+Shift+H", "Return")
    assert not audience.remote.live_screen
    narrator.click("Open the player screen (Enter)")
    assert audience.remote.status() == "handout"
