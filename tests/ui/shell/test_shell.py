"""Campaigns, layouts and themes, from one run of the desk to the next."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtGui import QGuiApplication

from narrator_desk import ui
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core.feature import panes_of
from narrator_desk.ui.core.pane import Workspace
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.kit import dialogs
from narrator_desk.ui.shell import app
from narrator_desk.ui.shell.campaign_lifecycle import CampaignSwitcher


def restart(narrator):
    shell = narrator.shell
    if shell.window:
        shell.window.close()
    shell.settings = Settings()
    if shell.start(None):
        shell.window.resize(1366, 768)  # The test's screen is smaller, and shrank it.
        shell.window.workspaces.switch(shell.window.workspaces.current)
    narrator.settle()


def in_view(narrator):
    return {
        dock.windowTitle() for dock in narrator.window.workspaces.docks.values() if dock.in_view
    }


def test_the_last_campaign_and_its_log_come_back(narrator):
    narrator.order("add Thorr")
    narrator.order("thorr takes 2")
    restart(narrator)
    assert "6 of 8" in narrator.row("Thorr")
    assert "Thorr takes 2" in narrator.log()


@pytest.mark.parametrize("inside", ["", "campaign.json"])
def test_a_campaign_that_is_dropped_on_the_window_opens(open_desk, inside):
    folder = open_desk(name="Elsewhere").desk.store.folder
    narrator = open_desk()
    narrator.drop([folder / inside])
    assert narrator.desk.documents.campaign.name == "Elsewhere"


def test_a_duplicate_goes_its_own_way(narrator):
    narrator.order("add Lout")
    narrator.order("duplicate campaign")
    narrator.sit_down()
    narrator.order("lout takes 3")
    assert narrator.window.windowTitle().startswith("Test copy")
    narrator.order("open test")
    assert "8 of 8" in narrator.row("Lout")


def test_a_backup_is_restored_in_the_app_and_that_can_be_undone(narrator):
    narrator.order("add Lout")
    narrator.order("restore a backup")
    narrator.click("Back up now")
    narrator.order("lout takes 3")
    narrator.click("Restore")
    assert "8 of 8" in narrator.row("Lout")
    narrator.press("Ctrl+Z")
    assert "5 of 8" in narrator.row("Lout")


def test_a_damaged_campaign_is_set_aside_and_a_backup_offered(narrator, monkeypatch):
    narrator.order("add Lout")
    folder = narrator.desk.store.folder
    narrator.window.close()
    (folder / "campaign.json").write_bytes(b"\0" * 100)
    monkeypatch.setattr(dialogs, "choose", lambda parent, message, ways, *rest: ways[0])
    restart(narrator)
    assert narrator.row("Lout")
    assert [each.read_bytes() for each in folder.glob("damaged*/campaign.json")] == [b"\0" * 100]


def test_a_second_desk_is_refused_the_same_campaign(narrator, qapp, monkeypatch):
    told = []
    monkeypatch.setattr(dialogs, "choose", lambda parent, message, *rest: told.append(message))
    second = CampaignSwitcher(qapp, Settings())
    second.open(narrator.desk.store.folder)
    assert second.window is None
    assert "open" in told[0]


def test_a_layout_persists_and_can_be_reset(narrator):
    usual = in_view(narrator)
    narrator.window.workspaces.docks["turn order"].close()
    restart(narrator)
    assert in_view(narrator) == usual - {"Turn order"} | {"Tonight"}
    narrator.window.workspaces.reset()
    narrator.settle()
    assert in_view(narrator) == usual


def test_a_junk_layout_gives_the_default(narrator):
    usual = in_view(narrator)
    narrator.window.close()
    for shape in "wide", "narrow", "upright":
        Settings().put(f"layouts/Run/{shape}/100", QByteArray(b"junk"))
    restart(narrator)
    assert in_view(narrator) == usual


def test_a_pane_left_on_a_monitor_that_is_gone_comes_back(narrator):
    dock = narrator.window.workspaces.docks["turn order"]
    dock.setFloating(True)
    dock.move(20_000, 20_000)
    restart(narrator)
    dock = narrator.window.workspaces.docks["turn order"]
    assert not dock.isFloating() or QGuiApplication.screenAt(dock.geometry().center())


def test_a_pane_is_built_only_when_first_shown(narrator):
    assert not narrator.window.workspaces.docks["bestiary"].widget()


def test_a_new_theme_keeps_the_history(narrator):
    narrator.order("add Lout")
    narrator.order("light theme")
    narrator.sit_down()
    assert narrator.window.palette().window().color().lightness() > 200
    narrator.press("Ctrl+Z")
    assert narrator.turn_order() == []


@pytest.mark.parametrize("workspace", Workspace)
def test_every_pane_opens_in_every_workspace_and_fits(open_desk, workspace):
    narrator = open_desk(name=None)
    narrator.window.workspaces.switch(workspace)
    for kind in panes_of(narrator.desk.system):
        narrator.pane(kind.title)
        assert kind.title in in_view(narrator)
    assert (narrator.window.width(), narrator.window.height()) == (1366, 768)


@pytest.mark.parametrize("workspace", Workspace)
def test_each_pane_fills_its_dock_once_a_workspace_is_arranged(narrator, workspace):
    workspaces = narrator.window.workspaces
    workspaces.switch(workspace)
    workspaces.reset()
    shown = [dock for dock in workspaces.docks.values() if dock.in_view]
    assert len(shown) > 2
    assert [dock.pane.geometry() for dock in shown] == [dock.widget().rect() for dock in shown]


def test_no_two_commands_share_a_title_or_a_key(narrator):
    commands = narrator.window.commands
    keys = [key for command in commands for key in command.shortcuts]
    assert len(keys) == len(set(keys))
    assert len(commands) == len({command.title for command in commands})
    assert len(commands) == len({command.key for command in commands})


def test_without_a_display_the_desk_points_to_the_screenshot_command(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    for name in "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM":
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(Refusal, match="screenshot"):
        app.run(None)


def test_a_workspace_comes_back_without_the_panes_of_the_last(narrator):
    narrator.press("Ctrl+2", "Ctrl+1", "Ctrl+2")
    docks = narrator.window.workspaces.docks
    assert docks["turn order"].isHidden()
    assert docks["bestiary"].in_view


def test_pasting_an_empty_clipboard_says_so(narrator):
    QGuiApplication.clipboard().clear()
    narrator.order("import from the clipboard")
    assert "nothing" in narrator.window.toast.words.text().lower()


def test_a_tab_with_no_room_is_in_the_panes_menu(narrator):
    narrator.sit_down(900, 700)
    narrator.press("Ctrl+2")
    with pytest.raises(AssertionError):
        narrator.find("Campaign")
    narrator.click("Move or close Journal")
    narrator.pick_from_menu("Campaign")
    assert "Campaign" in in_view(narrator)


def test_a_first_window_on_a_small_screen_leaves_room_for_its_title_bar(shell):
    shell.create(SYSTEMS["mythlight"], "Test")
    assert shell.window.isMaximized()


def test_every_command_and_pane_that_the_source_asks_for_exists(narrator):
    source = "".join(path.read_text("utf-8") for path in Path(ui.__file__).parent.rglob("*.py"))
    commands = set(re.findall(r'(?:desk|window)\.run(?:\(|, )"([^"]+)"', source))
    panes = set(re.findall(r'show_pane(?:\(|, )"([^"]+)"', source))
    assert (
        {"import files", "use FrameTool"} <= commands <= {e.key for e in narrator.window.commands}
    )
    assert {"map", "backups"} <= panes <= narrator.window.workspaces.docks.keys()


def test_a_layout_that_was_saved_by_title_comes_back(shell, narrator, tmp_path):
    window, old = narrator.window, QSettings(str(tmp_path / "old.ini"), QSettings.Format.IniFormat)
    docks = window.workspaces.docks
    docks["log"].close()
    for dock in docks.values():
        dock.setObjectName(dock.windowTitle())
    old.setValue("layouts/Run/wide/100", window.saveState())
    old.sync()
    for key, dock in docks.items():
        dock.setObjectName(key)
    window.workspaces.reset()
    assert not docks["log"].isHidden()
    assert window.restoreState(Settings(tmp_path / "old.ini").blob("layouts/run/wide/100"))
    assert {key for key in ("log", "map", "turn order") if docks[key].isHidden()} == {"log"}
