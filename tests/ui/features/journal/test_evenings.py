"""Tonight's plan, and starting and ending an evening."""

import pytest
from PySide6.QtGui import QFontInfo, QTextFormat

from narrator_desk.model.journal import Note, Person, SessionPlan
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.features.journal.editor_with_toolbar import PageText
from tests.ui.features.journal.pages import click_on, journal, new, write


def test_the_templates_follow_the_rulebooks_lists(narrator):
    def headings():
        lines = narrator.desk.latest.text.splitlines()
        return [line[3:].strip("%").lower() for line in lines if line.startswith("## ")]

    narrator.order("new campaign foundations")
    assert headings()[:4] == [
        *("world framework", "tone and boundaries", "character integration", "core conflict")
    ]
    narrator.order("new session plan")
    assert headings() == [
        *("primary objective", "secondary hooks", "npc motivations", "mechanical preparations"),
        *("player resources", "flexibility", "session flow", "opening words"),
    ]


def test_tonights_plan_starts_its_encounter_in_one_click(narrator):
    document_actions.character(narrator.desk)
    narrator.order("new encounter")
    narrator.type("Toll bridge")
    new(narrator, "session plan", "Crossing")
    write(narrator, "[[toll bridge]]")
    narrator.press("Ctrl+1")
    narrator.click("▶ Toll bridge", narrator.pane("Tonight"))
    assert "Toll bridge begins" in narrator.log()


def test_an_evening_divides_the_log_backs_up_and_drafts_a_recap(narrator):
    narrator.order("note Last week")
    narrator.click("Start evening 1", narrator.pane("Tonight"))
    narrator.order("note They bribe *the* guard")
    narrator.order("2d6")
    new(narrator, "quest", "A lost cat")
    narrator.choose("State", "Under way")
    narrator.click("End evening 1", narrator.pane("Tonight"))
    assert narrator.desk.latest.text.split("\n\n")[1:4] == [
        "## What happened",
        r"%%They bribe \*the\* guard%%",
        "The party took up a quest: A lost cat.",
    ]
    assert "Evening 1 begins" in narrator.log()
    reasons = {backup.reason for backup in narrator.desk.store.backups()}
    assert {"Start of evening 1", "End of evening 1"} <= reasons
    narrator.press("Ctrl+Z")
    assert narrator.find("End evening 1", narrator.pane("Tonight"))


def test_the_backup_of_an_evening_is_never_thinned_out(narrator):
    narrator.order("start the evening")
    narrator.order("end the evening")
    for _ in range(31):
        narrator.desk.store.back_up("On request")
    assert "End of evening 1" in {backup.reason for backup in narrator.desk.store.backups()}


def test_one_key_improvises_a_person_to_keep_or_discard(narrator):
    narrator.press("I")
    narrator.click("Discard")
    assert not narrator.desk.session.done
    narrator.press("I")
    offered = narrator.window.banners["improvised"].words.text()
    narrator.click("Keep")
    (kept,) = narrator.desk.documents.all(Person)
    assert offered.split("   ·   ") == [kept.name, kept.occupation, kept.quirk, kept.goal]


def test_a_templates_question_gives_way_to_its_answer(narrator):
    new(narrator, "session plan", "Crossing")
    click_on(narrator, journal(narrator).text, "tonight about")
    write(narrator, "Cross the river")
    assert narrator.named("Crossing").text.startswith("## Primary objective\n\nCross the river\n")


def test_rolling_from_the_plan_leaves_the_keyboard_at_the_table(narrator):
    new(narrator, "session plan", "Crossing")
    write(narrator, "3d6 ")
    narrator.press("Ctrl+1")
    click_on(narrator, narrator.pane("Tonight").text, "3d6")
    assert not narrator.pane("Tonight").text.hasFocus()
    assert "Rolled" in narrator.log()


def test_tonight_has_a_button_to_improvise(narrator):
    narrator.click("Improvise", narrator.pane("Tonight"))
    narrator.click("Keep")
    assert len(narrator.desk.documents.all(Person)) == 1


@pytest.mark.parametrize("workspace", ["Ctrl+1", "Ctrl+2"])
def test_the_key_improvises_while_the_map_has_the_keyboard(narrator, workspace):
    document_actions.make(narrator.desk, BattleMap.blank("Crypt", 8, 8))
    narrator.press(workspace)
    canvas = narrator.pane("Map").canvas
    canvas.setFocus()
    narrator.settle()
    assert canvas.hasFocus()
    narrator.press("I")
    narrator.click("Keep")
    assert len(narrator.desk.documents.all(Person)) == 1


def test_words_to_read_aloud_are_larger_and_no_dimmer_than_the_rest(narrator):
    document_actions.make(narrator.desk, Note(name="Gate", text="> The gate groans."))
    narrator.settle()
    _, run = journal(narrator).text.document().firstBlock().layout().formats()
    assert not run.format.hasProperty(QTextFormat.Property.ForegroundBrush)
    assert run.format.font().pixelSize() > QFontInfo(journal(narrator).font()).pixelSize()


def test_a_plan_that_is_shown_before_its_pane_has_a_size_opens_at_its_first_line(narrator, qtbot):
    text = PageText(narrator.desk)
    qtbot.addWidget(text)
    text.show_page(SessionPlan(name="Crossing", text="## Aim\n\nCross the river"))
    text.setFixedHeight(20)
    text.show()
    assert text.verticalScrollBar().value() == 0 < text.verticalScrollBar().maximum()
