"""Getting a campaign back, and what the narrator is told while its files come and go."""

import shutil

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.store.folder import load, verify
from narrator_desk.store.recovery import list_campaigns
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.shell import recovery_dialogs


def answer(narrator, *steps):
    """In the dialogs to come, click each button or call each function. Returns what they said."""
    read, steps = [], list(steps)

    def take():
        if not (dialog := QApplication.activeModalWidget()):
            QTimer.singleShot(50, take)
            return
        step = steps.pop(0)
        read.append(" ".join(label.text() for label in dialog.findChildren(QLabel)))
        if steps:
            QTimer.singleShot(50, take)
        try:
            step(dialog) if callable(step) else narrator.click(step, dialog)
        except AssertionError:
            dialog.reject()
            raise

    QTimer.singleShot(50, take)
    return read


def start(narrator):
    narrator.shell.settings = Settings()
    if narrator.shell.start(None):
        narrator.sit_down()
        look(narrator)


def look(narrator):
    """What the desk does every few seconds. Returns what its banners then say."""
    narrator.desk.store.flush()
    narrator.desk.store.check_files()
    narrator.settle()
    return " ".join(banner.words.text() for banner in narrator.window.banners.values())


def names(folder):
    return {each.name for each in verify(folder).documents}


@pytest.fixture
def folder(narrator):
    narrator.order("add Lout")
    narrator.order("lout takes 3")
    narrator.desk.store.flush()
    return narrator.desk.store.folder


@pytest.fixture
def laptop(narrator, folder, tmp_path, monkeypatch):
    """The campaign after more play on another computer. This one's desk is open, and saved."""
    there = shutil.copytree(folder, tmp_path / "laptop" / folder.name)
    narrator.window.close()
    with monkeypatch.context() as patch:
        patch.setenv("NARRATOR_DESK_HOME", str(tmp_path / "laptop" / "home"))
        narrator.shell.open(there)
        narrator.sit_down()
        narrator.order("lout takes 1")
        narrator.order("new map")
        narrator.window.close()
    assert any(there.glob("maps/*"))
    narrator.shell.open(folder)
    narrator.sit_down()
    return there


def test_a_deleted_campaign_is_offered_at_the_next_start_with_its_latest_work(narrator, folder):
    shutil.rmtree(folder)
    narrator.order("lout takes 1")
    narrator.window.close()
    read = answer(narrator, "Bring it back")
    start(narrator)
    assert "Test is no longer in" in read[0]
    assert ("4 of 8" in narrator.row("Lout"), look(narrator)) == (True, "")
    assert "Lout" in names(folder)


def test_the_welcome_lists_a_campaign_whose_folder_is_gone_and_brings_it_back(narrator, folder):
    narrator.window.close()
    shutil.rmtree(folder)
    answer(narrator, "Cancel")
    start(narrator)
    welcome = narrator.shell.welcome
    assert QTest.qWaitForWindowActive(welcome)
    ((name, about, _),) = welcome.campaigns.rows
    assert (name, about.startswith("Its folder is gone")) == ("Test", True)
    answer(narrator, lambda d: QTest.keyClick(narrator.find("Campaigns", d), Qt.Key.Key_Return))
    narrator.press("Return")
    assert "Lout" in names(narrator.desk.store.folder)


def test_a_campaign_is_brought_back_while_another_is_open(narrator, folder, open_desk):
    open_desk(name="Other")
    shutil.rmtree(folder)
    answer(narrator, lambda d: narrator.find("Campaigns", d).setCurrentRow(1), "Bring it back")
    narrator.order("bring back a campaign")
    assert narrator.desk.store.folder == folder


def test_an_unreadable_backup_leads_on_to_an_earlier_one(narrator, folder, home):
    narrator.desk.store.back_up_now("On request")
    narrator.order("lout takes 1")
    narrator.window.close()
    (folder / "campaign.json").write_bytes(b"")
    max(home.glob("backups/*/*.json.gz")).write_bytes(b"")
    read = answer(narrator, "Restore", "Restore")
    start(narrator)
    assert ("Try an earlier one" in read[1], "5 of 8" in narrator.row("Lout")) == (True, True)


def test_an_emptied_log_is_mended_on_opening_and_the_narrator_is_told(narrator, folder):
    narrator.window.close()
    (folder / "log" / "events.jsonl").write_bytes(b"")
    start(narrator)
    assert look(narrator) == "Mended from a backup: part of the log."
    assert "Lout takes 3" in narrator.log()
    narrator.click("Dismiss")
    narrator.order("lout takes 1")
    assert not look(narrator)


def test_a_restore_takes_the_log_back_until_it_is_undone(narrator, folder):
    narrator.order("restore a backup")
    narrator.click("Back up now")
    narrator.order("lout takes 1")
    narrator.click("Restore")
    assert ("takes 3" in narrator.log(), "takes 1" in narrator.log()) == (True, False)
    narrator.press("Ctrl+Z")
    assert ("takes 1" in narrator.log(), "Restored" in narrator.log()) == (True, False)


def test_a_desk_left_open_offers_to_reload_once_the_files_are_there(narrator, folder, laptop):
    shutil.copy(laptop / "campaign.json", folder)
    assert "changed on another computer" in look(narrator)
    assert narrator.window.saved.text() == "Out of date"
    narrator.click("Reload")
    assert "still be arriving" in narrator.window.toast.words.text()
    shutil.copytree(laptop, folder, dirs_exist_ok=True)
    narrator.click("Reload")
    assert ("4 of 8" in narrator.row("Lout"), look(narrator)) == (True, "")


def test_a_campaign_that_lacks_a_map_opens_by_itself_when_that_arrives(
    narrator, folder, laptop, monkeypatch
):
    monkeypatch.setattr(recovery_dialogs, "_LOOK_EVERY_MS", 20)
    narrator.window.close()
    shutil.copy(laptop / "campaign.json", folder)
    read = answer(narrator, lambda _: shutil.copytree(laptop / "maps", folder / "maps"))
    start(narrator)
    assert ("may still be arriving" in read[0], "damaged" in read[0]) == (True, False)
    assert "files may still be arriving" in look(narrator)
    narrator.order("lout takes 2")
    look(narrator)
    shutil.copy(laptop / "log" / "events.jsonl", folder / "log")
    assert "have arrived" in look(narrator)
    narrator.click("Reload")
    assert all(f"Lout takes {number}" in narrator.log() for number in (3, 1, 2))


@pytest.mark.parametrize(("choice", "health"), [("Restore it", "4 of 8"), ("Leave it", "5 of 8")])
def test_a_conflicted_copy_is_offered_once(narrator, folder, laptop, choice, health):
    shutil.copytree(laptop / "maps", folder / "maps")
    shutil.copy(laptop / "campaign.json", folder / "campaign 2.json")
    shutil.copy(laptop / "log" / "events.jsonl", folder / "log" / "events 2.jsonl")
    assert "“campaign 2.json”" in look(narrator)
    narrator.click(choice)
    assert (health in narrator.row("Lout"), look(narrator)) == (True, "")


def test_a_folder_that_is_renamed_while_open_can_be_opened_and_keeps_its_undo(narrator, folder):
    renamed = folder.rename(folder.with_name("Renamed"))
    narrator.order("add Thug")
    assert "cannot be saved" in look(narrator)
    narrator.drop([renamed])
    assert (look(narrator), "Thug" in names(renamed)) == ("", True)
    narrator.press("Ctrl+Z")
    look(narrator)
    assert "Thug" not in names(renamed)


def test_a_campaign_that_was_deleted_on_purpose_is_forgotten_and_keeps_its_backups(
    narrator, folder
):
    narrator.window.close()
    shutil.rmtree(folder)
    answer(narrator, "Cancel")
    start(narrator)
    narrator.click("Forget", narrator.shell.welcome)
    assert not narrator.shell.welcome.campaigns.rows
    assert (Settings().recent, len(list_campaigns())) == ([], 1)


def test_a_campaign_opens_without_a_map_that_is_named_and_shows_it_once_it_comes(
    narrator, folder, laptop, home
):
    narrator.window.close()
    shutil.rmtree(home / "backups")
    maps = (laptop / "maps").rename(laptop.with_name("maps"))
    read = answer(narrator, "Open without it")
    narrator.shell.open(laptop)
    narrator.sit_down()
    (name,) = (
        each.name
        for each in DocumentIndex(load(laptop, maps.parent).contents.documents).all(BattleMap)
    )
    assert f"the map {name}" in read[0]
    assert f"the map {name}" in look(narrator)
    narrator.order("lout takes 2")
    shutil.copytree(maps, laptop / "maps")
    assert "have arrived" in look(narrator)
    narrator.click("Reload")
    assert [each.name for each in narrator.desk.documents.all(BattleMap)] == [name]
    assert ("2 of 8" in narrator.row("Lout"), look(narrator)) == (True, "")


def test_an_offer_says_how_it_differs_and_once_left_is_not_one_click_from_restored(
    narrator, folder, laptop
):
    shutil.copytree(laptop / "maps", folder / "maps")
    shutil.copy(laptop / "campaign.json", folder / "campaign 2.json")
    shutil.copy(laptop / "log" / "events.jsonl", folder / "log" / "events 2.jsonl")
    assert all(words in look(narrator) for words in ("Lout takes 1", "changes", "adds"))
    narrator.click("Leave it")
    narrator.order("restore a backup")
    backups = narrator.pane("Backups").list
    assert ("Set aside" in backups.rows[0][0], backups.current().is_ordinary) == (True, True)


def test_a_file_says_what_it_lacks_and_nothing_is_said_to_be_on_its_way(
    narrator, folder, home, tmp_path, monkeypatch
):
    narrator.window.close()
    shutil.rmtree(home / "backups")
    (folder / "log" / "events.jsonl").write_bytes(b"")
    start(narrator)
    file = tmp_path / "Test.narrator"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(file), ""))
    narrator.order("save the campaign as one file")
    assert (
        "Left out, since missing or damaged: part of the log." in narrator.window.toast.words.text()
    )
    narrator.shell.open(file)
    narrator.sit_down()
    assert look(narrator) == "Missing or damaged, and in no backup: part of the log."
    narrator.click("Do without")
    assert not look(narrator)
