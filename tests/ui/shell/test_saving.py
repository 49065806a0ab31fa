"""What the narrator sees, and can do, when the campaign's folder cannot be saved to."""

import errno
import os
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from narrator_desk.store.folder import verify
from narrator_desk.ui.kit import dialogs


@pytest.fixture
def broken(monkeypatch):
    """Maps a folder to the error that writing anywhere in it gives."""
    broken, real_open = {}, Path.open

    def faulty_open(path, mode="r", *args, **kwargs):
        for folder, number in broken.copy().items():
            if mode[0] in "wa" and path.is_relative_to(folder):
                raise OSError(number, os.strerror(number))
        return real_open(path, mode, *args, **kwargs)

    monkeypatch.setattr(Path, "open", faulty_open)
    return broken


@pytest.fixture
def stick(tmp_path, monkeypatch):
    """The place that the narrator picks when asked for another."""
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "stick"))
    return tmp_path / "stick"


def add(narrator, name):
    narrator.order(f"add {name}")
    narrator.desk.store.flush()
    narrator.settle()


def warning(narrator):
    assert narrator.window.saved.text() == "Not saved"
    return narrator.window.banners["saving"].words.text()


def names(documents):
    return {each.name for each in documents}


def test_a_read_only_folder_is_named_and_the_work_is_there_after_a_restart(narrator, broken):
    folder = narrator.desk.store.folder
    broken[folder] = errno.EROFS
    add(narrator, "Lout")
    assert "read-only" in warning(narrator)
    assert narrator.window.close()
    broken.clear()
    narrator.shell.open(folder)
    narrator.settle()
    narrator.click("Restore it")
    assert "Lout" in names(verify(folder).documents)


def test_the_warning_comes_down_when_there_is_room_again(narrator, broken):
    broken[narrator.desk.store.folder] = errno.ENOSPC
    add(narrator, "Lout")
    assert "the disk is full" in warning(narrator)
    broken.clear()
    add(narrator, "Thug")
    assert (narrator.window.saved.text(), narrator.window.banners) == ("Saved", {})


def test_after_saving_somewhere_else_play_goes_on_there(narrator, broken, stick):
    broken[narrator.desk.store.folder] = errno.ENOSPC
    add(narrator, "Lout")
    narrator.click("Save somewhere else…")
    narrator.sit_down()
    add(narrator, "Thug")
    assert narrator.window.saved.text() == "Saved"
    assert {"Lout", "Thug"} <= names(verify(stick / "Test").documents)


def test_a_copy_that_cannot_be_played_in_leaves_the_window_open(
    narrator, broken, home, stick, monkeypatch
):
    told = []
    monkeypatch.setattr(dialogs, "choose", lambda parent, message, *_: told.append(message))
    broken[home] = errno.ENOSPC
    add(narrator, "Lout")
    narrator.click("Save somewhere else…")
    assert "A copy is saved" in told[0]
    assert "only in this window" in warning(narrator)
    assert "Lout" in names(verify(stick / "Test").documents)
    broken.clear()


def test_quitting_with_nowhere_to_save_asks_first(narrator, broken, home, stick, monkeypatch):
    broken[home] = errno.ENOSPC
    add(narrator, "Lout")
    monkeypatch.setattr(dialogs, "choose", lambda *_: None)
    assert not narrator.window.close()
    monkeypatch.setattr(dialogs, "choose", lambda parent, message, ways, way_out: ways[0])
    assert narrator.window.close()
    assert "Lout" in names(verify(stick / "Test").documents)


@pytest.mark.parametrize(("choice", "kept"), [("Restore it", "Lout"), ("Leave it", "Theirs")])
def test_a_sync_programs_version_can_be_opened_and_neither_is_lost(narrator, choice, kept):
    path = narrator.desk.store.folder / "campaign.json"
    path.write_bytes(theirs := path.read_bytes().replace(b'"Test"', b'"Theirs"'))
    add(narrator, "Lout")
    assert "Another computer or program" in warning(narrator)
    narrator.click("Open the other version")
    narrator.settle()
    assert path.read_bytes() == theirs
    narrator.click(choice)
    assert names(verify(path.parent).documents) & {"Lout", "Theirs"} == {kept}
    backed_up = (each.read().documents for each in narrator.desk.store.backups())
    assert {"Lout", "Theirs"} <= set().union(*map(names, backed_up))


def test_another_version_that_is_damaged_leads_to_the_welcome(narrator, monkeypatch):
    (narrator.desk.store.folder / "campaign.json").write_bytes(b"{")
    add(narrator, "Lout")
    monkeypatch.setattr(dialogs, "choose", lambda *_: None)
    narrator.click("Open the other version")
    assert narrator.shell.welcome.close()


@pytest.mark.parametrize("order", ["start the evening", "end the evening"])
def test_an_evening_is_said_to_be_backed_up_only_if_it_is(narrator, broken, home, order):
    narrator.order("start the evening")
    assert "The campaign is backed up" in narrator.window.toast.words.text()
    narrator.order("add Lout")
    if order.startswith("start"):
        narrator.order("end the evening")
    narrator.desk.store.flush()
    broken[home / "backups"] = errno.ENOSPC
    narrator.order(order)
    for told in narrator.window.toast, narrator.window.banners["backup"]:
        assert "not backed up: the disk is full" in told.words.text()
    broken.clear()
    narrator.click("Try again")
    assert not narrator.window.banners
