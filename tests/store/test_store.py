import shutil
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator_desk.model.documents import Campaign
from narrator_desk.refusal import Refusal
from narrator_desk.store import paths
from narrator_desk.store.folder import create, read
from narrator_desk.store.saver import SaveKind
from narrator_desk.store.store import Store


def test_a_change_is_saved_without_being_asked(store, desk):
    kinds, saved = [], Event()
    store.on_state = lambda state: (kinds.append(state.kind), len(kinds) > 1 and saved.set())
    desk.add("Þórr")
    assert saved.wait(10)
    assert kinds == [SaveKind.SAVING, SaveKind.SAVED]
    assert desk.saved(store.folder) == {"Ghoul", "Þórr"}


def test_opening_and_closing_changes_nothing_in_the_folder(folder, desk):
    before = desk.files(folder)
    desk.open(folder).close()
    assert desk.files(folder) == before


STEPS = st.sampled_from(["add", "picture", "delete", "paint", "undo", "redo", "flush"])


@settings(max_examples=30)
@given(st.lists(st.tuples(STEPS, st.text('aé地<"/', min_size=1, max_size=1)), max_size=15))
def test_any_run_of_edits_undone_gives_the_first_state_and_reloaded_the_last(desk, steps):
    folder = paths.free_folder("Run")
    create(folder, [Campaign(name="Run", rules="mythlight")])
    first, store = read(folder), desk.open(folder)
    session = store.session
    for step, text in steps:
        if step in ("add", "delete", "paint"):
            getattr(desk, step)(text)
        elif step == "picture":
            desk.add(text, text.encode())
        else:
            getattr(store if step == "flush" else session, step)()
    last, log, depth = {each.id: each for each in session.documents}, session.log[:], 0
    while session.undo():
        depth += 1
    store.flush()
    assert (read(folder).documents, read(folder).log) == (first.documents, first.log)
    for _ in range(depth):
        session.redo()
    store.close()
    assert desk.saved(folder) == desk.names(last.values())
    assert {each.id: each for each in read(folder).documents} == last
    assert read(folder).log == log


def test_an_image_is_there_before_it_is_written_and_again_after_redo(store, desk):
    portrait = desk.add("Wight", b"face").portrait
    assert store.asset(portrait) == b"face"
    store.session.undo()
    store.flush()
    store.session.redo()
    store.close()
    assert (store.folder / "assets" / portrait).read_bytes() == b"face"


@pytest.mark.parametrize("name", ["gone.png", "../campaign.json", "", "..", "a\0"])
def test_only_the_campaigns_images_can_be_asked_for(store, name):
    with pytest.raises(Refusal, match="missing"):
        store.asset(name)


def test_closing_deletes_unused_images_but_not_the_narrators_own_files(store, desk):
    kept = desk.add("Wight", b"face").portrait
    desk.add("Lich", b"skull")
    store.session.undo()
    store.flush()
    (store.folder / "assets" / "sketch.png").write_bytes(b"mine")
    desk.reopen()
    desk.hurt("Wight")
    desk.store.close()
    assert {path.name for path in (store.folder / "assets").iterdir()} == {kept, "sketch.png"}


def test_strokes_on_a_map_leave_one_file_that_other_edits_never_rewrite(store, desk):
    for stroke in "abc":
        desk.paint(stroke * 100_000)
        store.flush()
    (revision,) = (store.folder / "maps").iterdir()
    written = revision.stat()
    desk.hurt("Ghoul")
    store.flush()
    assert (revision.stat().st_ino, revision.stat().st_mtime) == (written.st_ino, written.st_mtime)
    assert (store.folder / "campaign.json").stat().st_size < 5_000


def test_a_second_desk_is_refused_until_the_first_closes(store, desk):
    with pytest.raises(Refusal, match="already open"):
        Store.open(store.folder / ".." / store.folder.name)
    assert desk.reopen().state.kind is SaveKind.SAVED


def test_a_copy_has_the_present_state_with_its_log_maps_and_images(store, desk, tmp_path):
    portrait = desk.add("Wight", b"face").portrait
    desk.paint("#")
    store.save_copy(tmp_path / "copy")
    copy = desk.open(tmp_path / "copy")
    assert sorted(map(repr, copy.session.documents)) == sorted(map(repr, store.session.documents))
    assert (desk.lines(copy.session.log), copy.asset(portrait)) == (["Wight arrives"], b"face")


def test_a_duplicate_shares_neither_lock_nor_backups(store, desk, tmp_path):
    store.back_up("Mine")
    store.save_copy(other := tmp_path / "elsewhere" / store.folder.name)
    assert [backup.reason for backup in desk.open(other).backups()] == ["On opening"]
    assert [backup.reason for backup in store.backups()] == ["Mine", "On opening"]


def test_a_copy_made_by_hand_shares_only_the_backups_from_before_it(store, desk, tmp_path):
    store.back_up_now("Before")
    shutil.copytree(store.folder, other := tmp_path / "Other")
    desk.add("Wight")
    store.back_up_now("After")
    reasons = [backup.reason for backup in desk.open(other).backups()]
    assert reasons == ["On opening", "Before, in Saltmarsh", "On opening, in Saltmarsh"]
