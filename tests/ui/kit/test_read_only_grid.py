"""An inline grid writes the rows in view first, and never shows an old figure."""

import pytest
from PySide6.QtWidgets import QScrollArea

from narrator_desk.ui.kit.read_only_grid import Cell, ReadOnlyGrid


@pytest.fixture
def area(qtbot):
    qtbot.addWidget(area := QScrollArea())
    area.setWidget(ReadOnlyGrid("Figures", inline=True))
    area.resize(400, 200)
    area.show()
    return area


def show(grid, figure, count=100):
    grid.display(["Falls"], [[Cell(f"Ghoul {n}"), Cell(figure)] for n in range(count)])


def test_a_row_that_is_scrolled_to_has_the_latest_figure(area):
    show(grid := area.widget(), "1%")
    show(grid, "2%")
    assert grid.item(0, 1).text() == "2%"
    area.verticalScrollBar().setValue(area.verticalScrollBar().maximum())
    area.grab()
    assert grid.item(99, 1).text() == "2%"


def test_every_row_is_written_in_the_end_even_one_that_was_gone_meanwhile(area, qtbot):
    def is_whole():
        return all(grid.item(n, 1) and grid.item(n, 1).text() == "1%" for n in range(100))

    show(grid := area.widget(), "1%")
    qtbot.waitUntil(is_whole)
    show(grid, "1%", count=2)
    show(grid, "1%")
    qtbot.waitUntil(is_whole)
