"""The Sheet pane keeps up with the narrator, in both games."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrator_desk.model.creatures import party


def open_first_sheet(open_desk, game):
    narrator = open_desk(game, name=None)
    narrator.desk.open(party(narrator.desk.documents)[0])
    narrator.settle()
    return narrator, narrator.pane("Sheet")


@pytest.mark.parametrize("game", ["mythlight", "simple-attack"])
def test_it_follows_a_click_on_another_character(open_desk, game):
    narrator, sheet = open_first_sheet(open_desk, game)
    other = party(narrator.desk.documents)[1]
    narrator.select(other.name)
    assert narrator.pane("Sheet") is sheet
    assert sheet.form.value.id == other.id


def test_each_row_that_is_added_is_in_view(open_desk):
    narrator, sheet = open_first_sheet(open_desk, "simple-attack")
    for _ in range(3):
        add = narrator.find("+ Add maneuver", sheet)
        add.click()
        narrator.click("Take", QApplication.activeModalWidget())
        QTest.qWait(100)
        row = add.parent()._rows.shown[-1]
        assert row.visibleRegion().boundingRect().height() == row.height()


@pytest.mark.parametrize("typed", ["Longbow", "longbow "])
def test_a_catalogue_name_typed_in_full_is_added_once_by_enter(open_desk, typed):
    narrator, sheet = open_first_sheet(open_desk, "mythlight")
    before = sheet.form.value.weapons
    narrator.fill("Add weapons from the catalogue", typed, sheet)
    narrator.press("Return")
    assert [each.name for each in sheet.form.value.weapons[len(before) :]] == ["Longbow"]
