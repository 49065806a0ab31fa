"""Generating a place in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from narrator_desk.model.encounters import Encounter
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.ui.features.generators.dialog import GeneratorDialog
from tests.ui.features.map.painter import Painter
from tests.ui.narrator import LEFT


def dialog_for(narrator, command):
    narrator.order(command)
    return narrator.window.findChild(GeneratorDialog)


def test_a_place_is_previewed_rerolled_created_and_undone(narrator):
    desk, dialog = narrator.desk, dialog_for(narrator, "Generate a place")
    narrator.fill("Seed", 4, dialog)
    narrator.choose("Place", "Building: inn", dialog)
    narrator.fill("Rooms", 6, dialog)
    while "\n6. " not in dialog.text.toPlainText():
        QTest.qWait(20)
    before, name = dialog.text.toPlainText(), dialog.made.name
    link = dialog.text.document().find("Reroll")
    link.setPosition(link.selectionStart() + 2)
    QTest.mouseClick(dialog.text.viewport(), LEFT, pos=dialog.text.cursorRect(link).center())
    assert dialog.made.name != name
    assert dialog.text.toPlainText() == before.replace(name, dialog.made.name)
    assert not desk.documents.all(BattleMap)

    name = dialog.made.name
    QTest.keyClick(dialog, Qt.Key.Key_Return)
    if dialog.isVisible():  # It waits for a forecast, and a second press takes the estimate.
        QTest.keyClick(dialog, Qt.Key.Key_Return)
    narrator.settle()
    map = narrator.pane("Map").board.map
    assert (map.name, len(map.rooms)) == (name, 6)
    assert desk.documents.all(Encounter)
    desk.undo()
    assert desk.documents.all(BattleMap) == desk.documents.all(Encounter) == []


def test_the_map_on_show_is_stocked_and_one_with_no_rooms_says_why(narrator):
    painter = Painter(narrator)
    narrator.click("New map")
    painter.drag((1, 1), (2, 9))
    dialog = dialog_for(narrator, "Stock this map")
    assert "has no floor of 3 × 3 tiles" in narrator.reads(dialog)
    narrator.click("Cancel", dialog)
    narrator.window.activateWindow()
    painter.drag((1, 1), (9, 9))
    narrator.desk.run("stock map")
    narrator.click("Create", narrator.window.findChildren(GeneratorDialog)[-1])
    assert len(painter.map.rooms) == 1
    assert painter.board.field.creatures
