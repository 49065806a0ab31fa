"""What a sync program does to a folder, one case at a time."""

import errno
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from narrator_desk.refusal import Refusal
from narrator_desk.store import backup_archive
from narrator_desk.store.folder import Incomplete, read, verify
from narrator_desk.store.recovery import backups_of, is_arriving, list_campaigns, recover
from narrator_desk.store.saver import SaveKind

COPIES = [
    "campaign (Zoë's conflicted copy 2027-01-04).json",  # Dropbox
    "campaign (In Konflikt stehende Kopie von Zoë 2027-01-04).json",
    "campaign-LAPTOP-7F3K.json",  # OneDrive
    "campaign 2.json",  # iCloud
    "campaign (1).json",  # Google Drive
    "campaign.sync-conflict-20270104-193000-ABCDEFG.json",  # Syncthing
    "campaign (conflicted copy 2027-01-04 193000).json",  # Nextcloud
    "Kopie von campaign.json.old",
]


@pytest.fixture
def laptop(folder, desk, tmp_path, monkeypatch):
    """The same campaign after an evening on another computer. None of it has been synced yet."""
    desk.open(folder)
    desk.add("Wight")
    desk.store.close()
    there = shutil.copytree(folder, tmp_path / "laptop" / folder.name)
    with monkeypatch.context() as patch:
        patch.setenv("NARRATOR_DESK_HOME", str(tmp_path / "laptop" / "home"))
        desk.open(there)
        desk.add("Lich", b"skull")
        desk.paint("#")
        desk.store.close()
    return there


@pytest.fixture
def sync_files(laptop, folder):
    def sync_files(*names):
        for name in names:
            if (laptop / name).is_dir():
                shutil.copytree(laptop / name, folder / name, dirs_exist_ok=True)
            else:
                shutil.copy(laptop / name, folder / name)

    return sync_files


def checked(store):
    store.flush()
    store.check_files()
    return store


@pytest.mark.parametrize("arrives_as", ["events.jsonl", "events-LAPTOP.jsonl", "events 2.jsonl"])
def test_lines_that_arrive_after_the_database_take_their_place_despite_an_edit(
    sync_files, laptop, folder, desk, arrives_as
):
    sync_files("campaign.json", "maps", "assets")
    store = checked(desk.open(folder))
    assert store.findings.missing == ("part of the log",)
    desk.add("Ghast")
    store.flush()
    shutil.copy(laptop / "log" / "events.jsonl", folder / "log" / arrives_as)
    assert (checked(store).findings.missing, store.findings.arrived) == ((), True)
    lines = ["Wight arrives", "Lich arrives", "Ghast arrives"]
    assert desk.lines(verify(folder).log) == lines == desk.lines(desk.reopen().session.log)


def test_lines_that_were_given_up_still_return(sync_files, folder, desk):
    sync_files("campaign.json", "maps", "assets")
    store = desk.open(folder)
    store.waive_missing()
    assert desk.lines(verify(folder).log) == ["Wight arrives"]
    assert not checked(desk.reopen()).findings.missing
    sync_files("log")
    assert desk.lines(verify(folder).log) == ["Wight arrives", "Lich arrives"]


def test_a_database_that_comes_before_its_map_waits_and_is_untouched(sync_files, folder, desk):
    sync_files("campaign.json")
    before = desk.files(folder)
    with pytest.raises(Incomplete):
        desk.open(folder)
    assert (is_arriving(folder), desk.files(folder)) == (True, before)
    sync_files("maps")
    assert checked(desk.open(folder)).findings.missing == ("a picture of Lich", "part of the log")


def test_after_a_backup_is_used_meanwhile_the_newer_version_is_offered(sync_files, folder, desk):
    sync_files("campaign.json")
    recover(folder, backups_of(folder)[0])
    store = checked(desk.open(folder))
    assert (desk.saved(folder), store.offers) == ({"Ghoul", "Wight"}, [])
    sync_files("maps", "assets", "log")
    store.restore(*checked(store).offers)
    assert desk.saved(folder) == {"Ghoul", "Wight", "Lich"}


def test_files_that_come_before_their_database_are_not_tidied_away(sync_files, folder, desk):
    sync_files("maps", "assets")
    early = desk.files(folder / "maps") | desk.files(folder / "assets")
    desk.open(folder)
    desk.hurt("Ghoul")
    desk.store.close()
    assert early.items() <= desk.files(folder).items()


def test_a_database_that_comes_before_the_id_keeps_the_campaigns_identity(laptop, desk, tmp_path):
    new = shutil.copytree(laptop, tmp_path / "new", ignore=shutil.ignore_patterns("campaign.id"))
    desk.open(new)
    assert (new / "campaign.id").read_bytes() == (laptop / "campaign.id").read_bytes()


def test_a_desk_left_open_and_saved_is_only_out_of_date(sync_files, folder, desk):
    store = desk.open(folder)
    sync_files("campaign.json", "maps", "assets", "log")
    assert checked(store).state.kind is SaveKind.OUTDATED
    assert not checked(desk.reopen()).offers
    assert desk.saved(folder) == {"Ghoul", "Wight", "Lich"}


def test_work_that_was_overwritten_while_the_desk_was_closed_is_offered_and_kept_for_good(
    sync_files, folder, desk, monkeypatch
):
    desk.open(folder)
    desk.add("Ghast", b"face")
    desk.store.close()
    sync_files("campaign.json", "maps", "assets", "log")
    desk.open(folder).dismiss(*desk.store.offers)
    monkeypatch.setattr(backup_archive, "times_to_keep", lambda times, now: {max(times)})
    _, kept = desk.reopen().backups()
    assert desk.lines(kept.read().log) == ["Wight arrives", "Ghast arrives"]
    assert not desk.store.offers


@pytest.mark.parametrize("name", COPIES)
def test_a_conflicted_copy_is_offered_whole(sync_files, laptop, folder, desk, name):
    sync_files("maps", "assets")
    shutil.copy(laptop / "campaign.json", folder / name)
    shutil.copy(laptop / "log/events.jsonl", folder / "log" / name.replace("campaign", "events"))
    desk.open(folder)
    desk.add("Ghast")
    store = checked(desk.reopen())
    store.restore(*store.offers)
    assert desk.saved(folder) == {"Ghoul", "Wight", "Lich"}
    assert desk.lines(read(folder).log)[:-1] == ["Wight arrives", "Lich arrives"]
    assert not checked(desk.reopen()).offers
    assert any(b.lasting and "Ghast" in desk.names(b.read().documents) for b in store.backups())


def test_a_map_and_picture_that_only_a_conflicted_copy_needs_outlive_closing(store, desk, folder):
    desk.add("Lich", b"skull")
    desk.paint("#")
    store.flush()
    needed = desk.files(folder / "maps") | desk.files(folder / "assets")
    shutil.copy(folder / "campaign.json", folder / COPIES[0])
    desk.delete("Lich")
    desk.paint("##")
    store.close()
    assert needed.items() <= desk.files(folder).items()
    assert [each.label.name for each in checked(desk.reopen()).offers] == [COPIES[0]]


def test_a_copy_that_was_turned_down_is_asked_about_nowhere_and_can_still_be_restored(
    sync_files, laptop, folder, desk, monkeypatch, tmp_path
):
    sync_files("maps", "assets", "log")
    shutil.copy(laptop / "campaign.json", folder / COPIES[0])
    checked(desk.open(folder)).dismiss(*desk.store.offers)
    monkeypatch.setenv("NARRATOR_DESK_HOME", str(tmp_path / "third"))
    store = checked(desk.reopen())
    assert not store.offers
    store.restore(*(each for each in store.backups() if COPIES[0] in each.reason))
    assert "Lich" in desk.saved(folder)


def test_a_copy_with_nothing_new_and_other_files_raise_no_alarm(folder, desk, laptop):
    shutil.copy(folder / "campaign.json", folder / COPIES[0])
    shutil.copy(laptop / "campaign.json", folder / ".syncthing.campaign.json.tmp")
    (folder / "shopping.json").write_text('{"desk": "oak"}')
    assert not checked(desk.open(folder)).offers


@pytest.mark.parametrize("played_since", [True, False])
def test_an_old_copy_that_is_opened_first_takes_no_backups_from_a_renamed_campaign(
    store, desk, folder, played_since
):
    old = shutil.copytree(folder, folder.with_name("Old"))
    if played_since:
        desk.add("Wight")
    store.back_up("Mine")
    store.close()
    made = {each.label for each in backups_of(folder)}
    renamed = folder.rename(folder.with_name("Renamed"))
    for each in old, renamed:
        assert made <= {backup.label for backup in desk.open(each).backups()}
        assert not desk.store.offers
    assert {each.folder for each in list_campaigns()} == {old, renamed}


def test_a_folder_that_is_renamed_while_open_is_followed(store, desk, folder):
    renamed = folder.rename(folder.with_name("Renamed"))
    desk.add("Wight", b"face")
    assert store.follow_rename(renamed)
    assert (store.state.kind, desk.saved(renamed)) == (SaveKind.SAVED, {"Ghoul", "Wight"})
    assert not desk.reopen().offers


def test_a_second_desk_opens_a_folder_that_was_renamed_under_the_first(store, desk, folder):
    store.back_up_now("Mine")
    second = desk.open(folder.rename(folder.with_name("Renamed")))
    assert "Mine, in Saltmarsh" in [each.reason for each in second.backups()]
    with pytest.raises(Refusal, match="already open"):
        desk.open(second.folder)


def test_what_a_conflicted_copy_needs_is_put_back_if_it_was_tidied_away_first(store, desk, folder):
    desk.add("Lich", b"skull")
    desk.paint("#")
    store.flush()
    store.back_up_now("While playing")
    copy, needed = (
        (folder / "campaign.json").read_bytes(),
        desk.files(folder / "maps") | desk.files(folder / "assets"),
    )
    desk.delete("Lich")
    desk.paint("##")
    desk.reopen()
    (folder / COPIES[0]).write_bytes(copy)
    assert checked(desk.store).offers
    assert needed.items() <= desk.files(folder).items()


def test_a_copy_that_was_turned_down_outlives_its_file(sync_files, laptop, folder, desk):
    sync_files("maps", "assets", "log")
    shutil.copy(laptop / "campaign.json", folder / COPIES[0])
    checked(desk.open(folder)).dismiss(*desk.store.offers)
    (kept,) = (each for each in desk.store.backups() if COPIES[0] in each.reason)
    for path in (folder / COPIES[0], *folder.glob("*/*")):
        path.unlink()
    desk.reopen().restore(kept)
    assert desk.saved(folder) == {"Ghoul", "Wight", "Lich"}


@contextmanager
def locked(path, monkeypatch):
    """As a sync or antivirus program holds a file on Windows, which leaves no trace on it."""
    unlocked = Path.open

    def open_file(self, *args, **options):
        if self == path:
            raise PermissionError(errno.EACCES, "in use")
        return unlocked(self, *args, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", open_file)
        yield


def test_a_copy_that_was_locked_when_it_came_is_offered_once_it_is_free(
    sync_files, laptop, folder, desk, monkeypatch
):
    sync_files("maps", "assets", "log")
    store = checked(desk.open(folder))
    with locked(folder / COPIES[0], monkeypatch):
        shutil.copy(laptop / "campaign.json", folder / COPIES[0])
        assert not checked(store).offers
    assert [each.label.name for each in checked(store).offers] == [COPIES[0]]


def test_a_picture_that_was_locked_for_a_moment_is_not_missing_for_good(
    store, desk, folder, home, monkeypatch
):
    desk.add("Lich", b"skull")
    store.close()
    shutil.rmtree(home)
    (picture,) = folder.glob("assets/*")
    os.utime(picture, (0, 0))
    with locked(picture, monkeypatch):
        store = checked(desk.open(folder))
        assert store.findings.missing == ("a picture of Lich",)
    assert not checked(store).findings.missing
