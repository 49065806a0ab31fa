from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.ui.narrator import LEFT


def in_view(narrator):
    docks = narrator.window.workspaces.docks
    return {key: dock.geometry() for key, dock in docks.items() if dock.in_view}


def double_click_tab(narrator, title):
    QTest.mouseDClick(narrator.dock(title).titleBarWidget(), LEFT, pos=QPoint(20, 12))
    narrator.settle()


def test_a_double_click_on_a_tab_fills_the_window_and_another_undoes_it(narrator):
    before = in_view(narrator)
    double_click_tab(narrator, "Map")
    assert list(in_view(narrator)) == ["map"]
    assert not narrator.dock("Map").isFloating()
    assert narrator.dock("Map").width() > 1340
    double_click_tab(narrator, "Map")
    assert in_view(narrator) == before


def test_a_key_does_the_same_and_a_pane_that_is_called_for_ends_it(narrator):
    before = in_view(narrator)
    narrator.press("F11")
    assert len(in_view(narrator)) == 1
    narrator.press("F11")
    assert in_view(narrator) == before
    double_click_tab(narrator, "Map")
    narrator.pane("Action")
    assert in_view(narrator) == before


def test_a_workspace_remembers_its_panes_and_not_the_one_that_filled_it(narrator):
    before = in_view(narrator)
    double_click_tab(narrator, "Map")
    narrator.press("Ctrl+2", "Ctrl+1")
    assert in_view(narrator) == before
