import os
import shutil
from pathlib import Path
from threading import Event

import pytest

from narrator_desk.campaign.players.update_knowledge import Privacy
from narrator_desk.model.events import DiceRolled
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight.documents import Npc
from narrator_desk.store import saver
from narrator_desk.store.saver import SaveKind


@pytest.mark.parametrize("fault", ["full", "read-only"])
@pytest.mark.parametrize("where", ["assets", "maps", "log", "campaign.json"])
def test_when_writing_fails_the_old_file_loads_and_the_work_is_offered_next_time(
    store, desk, folder, faults, fault, where
):
    faults[folder / where] = fault
    portrait = desk.add("Wight", b"face").portrait
    desk.paint("#")
    store.close()
    assert store.state.kind is SaveKind.RESCUED
    assert fault in store.state.message
    assert desk.saved(folder) == {"Ghoul"}
    assert not list(folder.rglob("*.partial"))

    faults.clear()
    store = desk.open(folder)
    store.restore(*store.offers)
    store = desk.reopen()
    assert (desk.saved(folder), store.asset(portrait)) == ({"Ghoul", "Wight"}, b"face")
    assert desk.lines(store.session.log)[:-1] == ["Wight arrives"]
    assert not store.offers


def test_saving_resumes_by_itself_when_there_is_room_again(folder, desk, faults, monkeypatch):
    monkeypatch.setattr(saver, "RETRY_SECONDS", 0.01)
    store, saved = desk.open(folder), Event()
    faults[folder] = "full"
    desk.add("Wight")
    store.flush()
    store.on_state = lambda state: state.kind is SaveKind.SAVED and saved.set()
    faults.clear()
    assert saved.wait(10)
    store = desk.reopen()
    assert (desk.lines(store.session.log), store.offers) == (["Wight arrives"], [])


def test_a_rescue_is_offered_until_dismissed_and_then_stays_a_backup(store, desk, faults):
    faults[store.folder] = "read-only"
    for name in ("Wight", "Lich"):
        desk.add(name)
        store.flush()
    desk.reopen()
    faults.clear()
    desk.hurt("Ghoul")
    assert desk.reopen().offers[0].summary == "0 characters, 3 NPCs, 0 encounters"
    desk.store.dismiss(*desk.store.offers)
    assert not desk.reopen().offers
    assert [backup.reason for backup in desk.store.backups()].count("Rescued work") == 1


def test_restoring_a_rescue_shows_none_of_its_private_rolls(store, desk, faults):
    faults[store.folder] = "read-only"
    store.session.apply("Roll", lambda draft: draft.tell(DiceRolled("1d6", 4)))
    store = desk.reopen()
    faults.clear()
    store.session.privacy = Privacy.SHOW_NEXT
    store.restore(*store.offers)
    assert store.session.log[-2].events[0] == DiceRolled("1d6", 4, seen=False)
    assert store.session.privacy is Privacy.SHOW_NEXT


def test_when_the_rescue_fails_too_a_copy_elsewhere_has_everything(
    store, desk, faults, home, tmp_path
):
    faults.update({store.folder: "full", home: "full"})
    desk.add("Wight", b"face")
    store.flush()
    assert store.state.kind is SaveKind.FAILING
    with pytest.raises(Refusal, match="disk is full"):
        store.save_copy(home / "copy")
    store.save_copy(tmp_path / "stick")
    assert desk.saved(tmp_path / "stick") == {"Ghoul", "Wight"}


def test_a_failed_backup_is_reported_and_saving_goes_on(store, desk, faults, home):
    faults[home] = "full"
    desk.add("Wight")
    store.back_up("Before importing")
    store.flush()
    assert store.state.kind is SaveKind.SAVED
    assert store.backup_error == "The campaign is not backed up: the disk is full."


@pytest.mark.parametrize("edits_after", [True, False])
def test_a_file_replaced_by_a_sync_program_is_never_overwritten(store, desk, edits_after):
    path = store.folder / "campaign.json"
    theirs = path.read_bytes().replace(b'"name":"Ghoul"', b'"name":"Ghast"')
    desk.add("Wight")
    store.flush()
    path.write_bytes(theirs)
    if edits_after:
        desk.hurt("Wight")
    store.close()
    assert "Another computer or program" in store.state.message
    assert path.read_bytes() == theirs
    assert desk.names(desk.reopen().offers[0].read().documents) == {"Ghoul", "Wight"}


def test_a_file_replaced_in_the_middle_of_a_save_is_not_overwritten(store, desk, monkeypatch):
    path = store.folder / "campaign.json"
    monkeypatch.setattr(os, "fsync", lambda descriptor: path.write_bytes(b"theirs"))
    desk.hurt("Ghoul")
    store.flush()
    assert (path.read_bytes(), store.state.kind) == (b"theirs", SaveKind.RESCUED)


def test_a_file_that_was_only_touched_is_still_ours(store, desk):
    os.utime(store.folder / "campaign.json", (0, 0))
    desk.hurt("Ghoul")
    store.flush()
    assert store.state.kind is SaveKind.SAVED


def test_a_folder_that_vanishes_is_not_made_again(store, desk):
    shutil.rmtree(store.folder)
    desk.add("Wight", b"face")
    store.flush()
    assert (store.state.kind, store.folder.exists()) == (SaveKind.RESCUED, False)


def test_a_file_held_for_a_moment_is_tried_again(store, desk, monkeypatch):
    store.flush()
    real_replace, refusals = Path.replace, [PermissionError(), PermissionError()]

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return real_replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    desk.add("Wight")
    store.flush()
    assert desk.saved(store.folder) == {"Ghoul", "Wight"}


@pytest.mark.parametrize("npc", [Npc(name="Half", wounds=0.5), Npc(name="\ud800")])
def test_a_document_that_would_not_load_is_never_written(store, desk, npc):
    store.session.apply("Add", lambda draft: draft.put(npc))
    store.flush()
    assert (store.state.kind, desk.saved(store.folder)) == (SaveKind.FAILING, {"Ghoul"})
    store.session.undo()
    store.flush()
    assert store.state.kind is SaveKind.SAVED
