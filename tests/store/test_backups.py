import shutil
from datetime import datetime, timedelta

import pytest

from narrator_desk.model.documents import Campaign
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight.documents import Npc
from narrator_desk.store import backup_archive
from narrator_desk.store import store as store_module
from narrator_desk.store.folder import Damaged, create, read
from narrator_desk.store.recovery import backups_of, recover


def reasons(backups):
    return [backup.reason for backup in backups]


@pytest.mark.parametrize("name", ["Ghoul", "Wight"])
def test_a_backup_still_has_a_deleted_npc_whether_old_or_just_made(store, desk, name):
    desk.add("Wight")
    desk.delete(name)
    desk.add("Lich")
    assert any(name in desk.names(each.read().documents) for each in desk.reopen().backups())


def test_a_backup_has_what_was_deleted_as_it_last_stood(store, desk):
    desk.hurt("Ghoul")
    desk.delete("Ghoul")
    assert [each.wounds for each in store.backups()[0].read().documents if each.id == "Ghoul"] == [
        1
    ]


def test_no_backup_is_made_for_what_is_unchanged_or_only_leaves_a_fight(store, desk):
    store.session.apply("Add", lambda draft: draft.put(Npc(id="Rat", name="Rat", owner="fight")))
    store.back_up("On request")
    desk.hurt("Rat")
    desk.delete("Rat")
    desk.delete("Ghoul")
    assert reasons(store.backups()) == ["On request", "On opening"]


def test_undoing_makes_no_backups(store, desk):
    desk.add("Wight")
    store.session.undo()
    assert reasons(store.backups()) == ["On opening"]


def test_a_backup_is_of_the_moment_it_was_asked_for(store, desk):
    store.back_up("Before importing")
    desk.add("Wight")
    assert store.backups()[0].summary == "0 characters, 1 NPC, 0 encounters"


def test_there_is_a_backup_for_every_ten_minutes_of_change(store, desk, monkeypatch):
    start = store_module.monotonic()
    for minute in (1, 9, 11, 12, 20, 22):
        monkeypatch.setattr(store_module, "monotonic", lambda at=start + minute * 60: at)
        desk.hurt("Ghoul")
    assert reasons(store.backups()) == ["While playing", "While playing", "On opening"]


def test_restoring_brings_back_images_as_one_step_after_backing_up(store, desk):
    portrait = desk.add("Wight", b"face").portrait
    desk.delete("Wight")
    desk.add("Lich")
    store = desk.reopen()
    assert not (store.folder / "assets" / portrait).exists()
    store.restore(next(each for each in store.backups() if each.reason == "Before deleting"))
    assert desk.saved(store.folder) == {"Ghoul", "Wight"}
    assert desk.names(store.backups()[0].read().documents) == {"Ghoul", "Lich"}
    store.session.undo()
    assert desk.names(store.session.documents) == {"Ghoul", "Lich"}


def test_an_unreadable_backup_is_refused_and_changes_nothing(store):
    (backup,) = store.backups()
    backup.label.with_suffix(".json.gz").write_bytes(b"junk")
    with pytest.raises(Refusal, match="cannot be read"):
        store.restore(backup)
    assert not store.session.done


def test_backups_share_maps_and_images_and_compress_maps(store, desk, home):
    desk.add("Wight", bytes(100_000))
    for stroke in range(5):
        desk.paint("." * 250_000 + "#" * stroke)
        store.back_up("Stroke")
        store.back_up("No stroke")
    store.flush()
    assert len(list(home.rglob("maps/*"))) == 5
    assert sum(map(len, desk.files(home).values())) < 130_000


def test_thinning_keeps_the_newest_and_the_first_of_each_hour_day_and_month():
    now = datetime(2026, 12, 31, 23, 55)
    times = [datetime(2026, 1, 1) + timedelta(minutes=10 * step) for step in range(365 * 144)]
    kept = backup_archive.times_to_keep(times, now)
    assert kept >= {*times[-30:], datetime(2026, 12, 30, 7), datetime(2026, 11, 20)}
    assert {each for each in kept if each.month < 11} == {
        datetime(2026, m, 1) for m in range(1, 11)
    }
    assert len(kept) < 150


def test_thinning_deletes_only_what_no_remaining_backup_needs(store, desk, home, monkeypatch):
    monkeypatch.setattr(backup_archive, "times_to_keep", lambda times, now: set(sorted(times)[-2:]))
    for image in (b"1", b"2", b"3"):
        portrait = desk.add("Wight", image).portrait
        store.back_up("Portrait")
    assert [each.image(portrait) for each in store.backups()] == [b"3", b"3"]
    assert sorted(path.read_bytes() for path in home.rglob("assets/*")) == [b"2", b"3"]


def test_backups_follow_a_campaign_that_is_moved_even_if_another_takes_its_place(store, desk):
    store.back_up("Mine")
    store.close()
    moved = store.folder.rename(store.folder.with_name("Renamed"))
    create(store.folder, [Campaign(name="Saltmarsh", rules="mythlight")])
    assert reasons(desk.open(store.folder).backups()) == ["On opening"]
    assert "Mine" in reasons(backups_of(moved))
    assert "Mine" in reasons(desk.open(moved).backups())


def test_a_damaged_campaign_is_set_aside_and_recovered_even_after_a_move(store, desk):
    portrait = desk.add("Wight", b"face").portrait
    desk.paint("#")
    store.close()
    whole = read(store.folder)
    folder = store.folder.rename(store.folder.with_name("Moved"))
    (folder / "campaign.json").write_bytes(b'{"desk')
    (folder / "assets" / portrait).write_bytes(b"fa")
    with pytest.raises(Damaged):
        desk.open(folder)
    recover(folder, backups_of(folder)[0])
    assert (read(folder), desk.open(folder).asset(portrait)) == (whole, b"face")
    (aside,) = folder.glob("damaged *")
    assert {b'{"desk', b"fa"} <= set(desk.files(aside).values())


def test_a_deleted_folder_can_be_recovered(store, desk):
    desk.add("Wight", b"face")
    store.close()
    shutil.rmtree(store.folder)
    recover(store.folder, backups_of(store.folder)[0])
    assert desk.saved(store.folder) == {"Ghoul", "Wight"}
    assert "On closing" in reasons(desk.reopen().backups())


def test_a_sound_campaign_is_not_recovered_over(store):
    store.close()
    with pytest.raises(Refusal, match="not damaged"):
        recover(store.folder, backups_of(store.folder)[0])


def test_one_backup_follows_the_work_in_case_of_a_crash_and_gives_way_to_the_next(store, desk):
    store.flush()
    for name in "Wight", "Lich":
        desk.add(name)
        store.flush()
        store.do_idle_work()
    latest, _ = backups_of(store.folder)
    assert desk.names(latest.read().documents) == {"Ghoul", "Wight", "Lich"}
    assert reasons(store.backups()) == ["On opening"]
    store.close()
    assert reasons(backups_of(store.folder)) == ["On closing", "On opening"]
