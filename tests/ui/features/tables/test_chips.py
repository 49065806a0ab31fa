import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from narrator_desk.campaign import document_edits
from narrator_desk.model.tables.table import Row, Table

ROW = "2d6 x 10 + 1 (or so) [[coins: 2d6 gold]], [[item: 2 x Torch; smoky]], [[1d4 x Gems]]"
TABLE = Table(name="Finds", rows=(Row(ROW),))


@pytest.fixture
def pane(narrator):
    narrator.click("Prepare")
    narrator.desk.do("Add", lambda draft: document_edits.save(draft, TABLE))
    narrator.desk.open(TABLE)
    narrator.settle()
    return narrator.pane("Tables")


def test_a_row_shows_no_markup_until_it_is_edited(narrator, pane):
    grid = pane.editor.rows.grid
    assert grid.text_of(0) == "2d6 x 10 + 1 (or so) 2d6 gold, 2 × Torch (smoky), → 1d4 × Gems"
    grid.setFocus()
    narrator.press("Return")
    assert grid.editor().text() == ROW


def test_a_click_on_dice_in_a_row_rolls_them_and_a_click_beside_them_does_not(narrator, pane):
    grid, steps = pane.editor.rows.grid, len(narrator.desk.session.done)
    cell = grid.visualRect(grid.currentIndex())
    for x, rolls in (cell.width() - 3, 0), (20, 1):
        at = QPoint(cell.left() + x, cell.top() + 12)
        QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=at)
        assert len(narrator.desk.session.done) == steps + rolls
    assert "2d6" in narrator.desk.session.log[-1].events[0].line()


def test_a_draw_offers_the_dice_that_it_left_as_written(narrator, pane):
    narrator.click("Draw", pane)
    narrator.click("Roll 2d6 x 10 + 1", pane)
    assert "x 10 + 1" in narrator.desk.session.log[-1].events[0].line()
