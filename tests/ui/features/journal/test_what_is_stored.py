"""A page shows what it stores, and stores what it shows."""

import os
import random

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from narrator_desk.model.journal import Note
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.drawing.markdown import render
from narrator_desk.ui.features.journal.editor_with_toolbar import PageText
from tests.ui.features.journal.pages import journal, paste, text, write
from tests.ui.narrator import PLAIN, Narrator

STEPS = int(os.environ.get("EDITOR_STEPS", "80"))
WORDS = (
    *("Hello", " ", " and ", "🐉", "e\u0301", "\xa0", "地図", "שלום", "1d6*10", "50%", "%%", "\\"),
    *("*", "**", "_", "~~", "`", "|", "<b>", "&amp;", "# ", "- ", "7. ", "> ", "[", "]", "!"),
    "[[Mill]]",
)
KEYS = (
    *("Return", "Return", "Shift+Return", "Backspace", "Backspace", "Delete", "Ctrl+Backspace"),
    *("Left", "Right", "Up", "Down", "Home", "End", "Ctrl+End", "Ctrl+Left"),
    *(
        "Shift+Left",
        "Shift+Up",
        "Shift+Home",
        "Ctrl+Shift+Left",
        "Ctrl+C",
        "Ctrl+X",
        "Ctrl+U",
        "Ctrl+V",
    ),
    *("Ctrl+B", "Ctrl+I", *(f"Ctrl+Shift+{letter}" for letter in "XLMAETJY")),
)
PASTES = (
    {"Text": "a\r\nb\u2028c\u2029d\ufffc\te"},
    {"Text": "\n| a | b |\n| - | - |\n| 1 | %%2%% |\n"},
    {"Text": "1. Gate\n\nRusty.\n\n2. Hall"},
    {"Html": "<h2>Inn</h2><ol start=7><li><s>Ale</s>&nbsp;<b>now</b></li></ol>"},
)


def picture(height=30):
    made = QImage(40, height, QImage.Format.Format_RGB32)
    made.fill(Qt.GlobalColor.red)
    return made


def leave_and_return(narrator):
    document_actions.make(narrator.desk, Note(name="Elsewhere", text="## Other\n- words"))
    narrator.settle()
    narrator.desk.open(narrator.named("Rumours"))
    journal(narrator).text.setFocus()


def reopened(narrator):
    folder = narrator.desk.store.folder
    narrator.window.close()
    narrator.shell.open(folder)
    again = Narrator(narrator.shell)
    again.sit_down()
    again.press("Ctrl+2")
    again.desk.open(again.named("Rumours"))
    journal(again).text.setFocus()
    return again


def line_style(editor):
    """The text, and the margins and the format of every character."""
    block, found = editor.document().begin(), []
    while block.isValid():
        runs = [
            (run.start, run.length, run.format.properties()) for run in block.layout().formats()
        ]
        found.append((block.text(), block.blockFormat().properties(), runs))
        block = block.next()
    return editor.shown(), found


def freshly_opened(narrator):
    fresh = PageText(narrator.desk)
    fresh.resize(journal(narrator).text.size())
    fresh.show_page(narrator.named("Rumours"))
    fresh.grab()
    seen = line_style(fresh)
    fresh.deleteLater()
    return seen


def enter(editor, words, chance):
    """By the keyboard, or as an input method hands words over."""
    for letter in words:
        if chance.random() < 0.8:
            event = QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, letter)
        else:
            QApplication.sendEvent(editor, QInputMethodEvent("´", []))
            event = QInputMethodEvent()
            event.setCommitString(letter)
        QApplication.sendEvent(editor, event)


def take_a_step(narrator, chance):
    editor, luck = journal(narrator).text, chance.random()
    editor.setFocus()
    if luck < 0.35:
        enter(editor, chance.choice(WORDS), chance)
    elif luck < 0.8:
        narrator.press(chance.choice(KEYS))
    elif luck < 0.87:
        paste(narrator, **chance.choice(PASTES))
    elif luck < 0.9:
        paste(narrator, ImageData=picture(chance.randrange(10, 90)))
    elif luck < 0.97 and narrator.desk.session.done[-1:] and text(narrator):
        before = text(narrator)
        narrator.press("Ctrl+Z")
        assert editor.source() == text(narrator)
        if chance.random() < 0.5:
            narrator.press("Ctrl+Y")
            assert text(narrator) == before
    else:
        leave_and_return(narrator)
    narrator.settle()


@pytest.mark.parametrize("seed", os.environ.get("EDITOR_SEEDS", "1 2").split())
def test_any_run_of_edits_shows_the_same_when_the_campaign_is_reopened(writer, seed):
    chance = random.Random(seed)
    writer = reopened(writer)
    for step in range(STEPS):
        take_a_step(writer, chance)
        assert journal(writer).text.source() == text(writer)
        if step % 10 == 0:
            assert line_style(journal(writer).text) == freshly_opened(writer)
    stored, seen = text(writer), journal(writer).text.shown()
    again = reopened(writer)
    assert journal(again).text.source() == stored
    assert journal(again).text.shown() == seen
    assert all(again.desk.store.asset(name) for name in again.named("Rumours").assets())


def test_words_after_a_picture_are_there_on_returning(writer):
    paste(writer, ImageData=picture())
    write(writer, "\nHello")
    leave_and_return(writer)
    (name,) = writer.named("Rumours").assets()
    assert journal(writer).text.source() == text(writer) == f"![](asset:{name})\nHello"


def painted_numbers(editor):
    return [each.text for line_style in editor._line_styles for each in line_style.stand_ins]


@pytest.mark.parametrize(
    ("pasted", "numbers"),
    [
        (
            "## Key\n\n1. Gate\n\nA rusty gate.\n\n2. Hall\n\nA long hall.\n\n3. Well\n\nDeep.\n",
            "123",
        ),
        ("7. Gate\n8. Hall", "78"),
    ],
)
def test_pasted_numbers_are_kept(writer, pasted, numbers):
    paste(writer, Text=pasted)
    leave_and_return(writer)
    assert text(writer) == pasted
    assert painted_numbers(journal(writer).text) == [f"{number}." for number in numbers]
    read = render(pasted, writer.window.font())
    items = (read.find(name).block() for name in ("Gate", "Hall"))
    assert [item.textList().itemText(item) for item in items] == [f"{n}." for n in numbers[:2]]


def test_pasted_dice_keep_their_stars(writer):
    paste(writer, Text="## Hoard\n\nRoll 1d6*10 silver and 1d4*5 gold.\n")
    leave_and_return(writer)
    assert journal(writer).text.shown() == "Hoard\n\nRoll 1d6*10 silver and 1d4*5 gold.\n"


def test_pasted_struck_text_is_still_struck_on_returning(writer):
    paste(writer, Html="<p>The mayor is <s>alive</s></p>", Text="The mayor is alive")
    leave_and_return(writer)
    runs = journal(writer).text.document().firstBlock().layout().formats()
    assert text(writer) == "The mayor is ~~alive~~"
    assert (15, 5) in [(run.start, run.length) for run in runs if run.format.fontStrikeOut()]
