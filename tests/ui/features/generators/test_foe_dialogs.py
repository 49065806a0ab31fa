"""Generating statblocks and encounters in the window, and changing a rank on the sheet."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from narrator_desk.campaign import document_edits
from narrator_desk.model.creatures import Role, with_role
from narrator_desk.model.encounters import Encounter
from narrator_desk.ui.features.generators.dialog import GeneratorDialog


def opened_by(narrator, button, pane):
    narrator.press("Ctrl+2")
    narrator.click(button, narrator.pane(pane))
    return narrator.window.findChild(GeneratorDialog)


def add_a_character(narrator):
    hero = narrator.desk.system.new_character(narrator.desk.documents, "Odo", 9, 8)
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, hero))


def test_a_boss_with_spells_takes_six_inputs_and_is_created_once_it_is_fitted(narrator, qtbot):
    desk = narrator.desk
    add_a_character(narrator)
    dialog, fits = opened_by(narrator, "Generate a statblock…", "Bestiary"), []
    dialog.fitter.ended.connect(lambda recipe, _: fits.append(recipe.fit))
    QTest.keyClicks(dialog.focusWidget(), "Frost Queen")
    narrator.click("Caster", dialog)
    narrator.click("Boss", dialog)
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    assert "Health is an estimate" in dialog.text.toPlainText()
    assert not with_role(desk.documents, Role.STATBLOCK)

    qtbot.waitUntil(lambda: bool(with_role(desk.documents, Role.STATBLOCK)), timeout=240_000)
    (queen,) = with_role(desk.documents, Role.STATBLOCK)
    assert (queen.name, queen.spells[0].name) == ("Frost Queen", "Frost Pulse")
    assert (desk.vitals(queen.id).maximum,) == fits[-1].healths
    desk.undo()
    assert not with_role(desk.documents, Role.STATBLOCK)


def test_a_second_press_takes_the_estimate_of_an_encounter(narrator):
    add_a_character(narrator)
    dialog = opened_by(narrator, "Generate an encounter…", "Encounters")
    narrator.choose("Theme", "Goblins", dialog)
    for _ in range(2):
        QTest.keyClick(dialog, Qt.Key.Key_Return)
    narrator.settle()
    (encounter,) = narrator.desk.documents.all(Encounter)
    assert encounter.name == "Fair fight: goblins"
    assert len(narrator.pane("Encounters").list.rows) == len(encounter.roster) > 0


def test_the_rank_on_a_sheet_changes_the_figures(narrator):
    narrator.order("new statblock")
    narrator.choose("Rank", "Boss", narrator.pane("Sheet"))
    (boss,) = with_role(narrator.desk.documents, Role.STATBLOCK)
    assert (boss.health, boss.armor, sum(boss.attributes.values())) == (32, 9, 6)
