"""The window is drawn and takes keys before its panes are there."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrator_desk.exchange import new_campaigns
from narrator_desk.model.encounters import current_encounter
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store import folder
from narrator_desk.ui.features.map.commands import commands as map_commands
from narrator_desk.ui.shell.window import Window
from tests.ui.narrator import Narrator

HEAVY = "numpy", "markdown_it", "PIL", "yaml", "multiprocessing"
OURS = "ui.drawing.map.scenery", "ui.features.map.tools", "ui.features.map.play", "generators"
MODULES_AT_EACH_FRAME = """
import sys
from pathlib import Path
from narrator_desk.ui.shell.app import QApplication, Settings, CampaignSwitcher
from narrator_desk.ui.shell.window import Window

Window.fill_screen = lambda window: window.resize(1366, 768)
shell = CampaignSwitcher(app := QApplication([]), Settings())
shell.start(Path(sys.argv[1]))
docks = shell.window.workspaces.docks
app.processEvents()
print(*sys.modules)
docks["turn order"].stop_waiting()
shell.window.grab()
print(*sys.modules)
"""


def sample(tmp_path, game="mythlight"):
    folder.create(tmp_path / "sample", new_campaigns.sample(SYSTEMS[game]))
    return tmp_path / "sample"


def waiting(window):
    return {key for key, dock in window.workspaces.docks.items() if dock.in_view and dock.waits}


@pytest.fixture
def window(shell, tmp_path, monkeypatch):
    monkeypatch.setattr(Window, "fill_screen", lambda window: window.resize(1366, 768))
    shell.start(sample(tmp_path))
    assert waiting(shell.window) == {"turn order", "action", "log", "map"}
    return shell.window


@pytest.mark.parametrize("game", SYSTEMS)
def test_neither_the_first_frame_nor_the_turn_order_loads_anything_heavy(game, tmp_path):
    command = [sys.executable, "-c", MODULES_AT_EACH_FRAME, sample(tmp_path, game)]
    printed = subprocess.check_output(command, text=True, timeout=120)
    first, second = (set(line.split()) for line in printed.splitlines())
    assert not second & {*HEAVY, *(f"narrator_desk.{each}" for each in OURS)}
    assert not [each for each in first if ".features." in each and each.endswith("pane")]
    assert "narrator_desk.ui.features.fight.turn_order_pane" in second


def test_the_panes_fill_in_by_themselves_with_the_map_last(window, qtbot):
    left = []
    window.workspaces.pane_built.connect(lambda: left.append(waiting(window)))
    qtbot.waitUntil(lambda: not waiting(window))
    assert left[-2:] == [{"map"}, set()]
    docks = window.workspaces.docks
    qtbot.waitUntil(docks["map"].pane.is_complete)
    assert docks["map"].pane.size() == docks["map"].widget().size()
    assert window.focusWidget() is docks["turn order"].pane.list


def test_an_arrow_key_does_not_miss_the_turn_order(window):
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_Down)
    assert len(window.desk.selection) == 1


def test_what_is_typed_early_keeps_the_keyboard_while_the_panes_arrive(window, qtbot):
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_7)
    qtbot.waitUntil(lambda: not waiting(window))
    assert (window.focusWidget(), window.bar.text()) == (window.bar, "7")


def test_a_turn_that_is_passed_early_shows_in_the_panes(window, shell, qtbot):
    before = current_encounter(window.desk.documents)
    window.run("next turn")
    qtbot.waitUntil(lambda: not waiting(window))
    now = current_encounter(window.desk.documents)
    assert now.active != before.active
    assert Narrator(shell).active() == window.desk.documents.lookup(now.active).name


def test_a_map_command_fetches_the_map(window):
    window.run("use Ruler")
    pane = window.workspaces.docks["map"].pane
    assert (pane.board.tool.name, window.focusWidget()) == ("Ruler", pane.canvas)


def test_the_code_that_each_map_command_names_takes_what_it_is_given(window, monkeypatch):
    monkeypatch.setattr("narrator_desk.ui.features.map.maps_menu.ask_for_picture", lambda *_: None)
    commands = map_commands(window.desk)
    for command in sorted(commands, key=lambda each: each.key == "delete map"):
        command.run()
        while popup := QApplication.activePopupWidget():
            popup.close()
    names = {step.name for step in window.desk.session.done}
    assert {"New map", "Set the time of day", "Set the ambient light", "Dim the whole map"} <= names
