import shutil

import pytest

from narrator_desk.store.folder import read


@pytest.fixture
def log_file(store, desk):
    for name in "ABC":
        desk.add(name)
    store.close()
    return store.folder / "log" / "events.jsonl"


def test_undone_steps_vanish_and_redone_ones_are_written_once(store, desk):
    desk.add("A")
    desk.add("B")
    for step in (store.session.undo, store.session.redo, store.session.undo):
        store.flush()
        step()
    desk.add("C")
    assert desk.lines(desk.reopen().session.log) == ["A arrives", "C arrives"]
    assert (store.folder / "log" / "events.jsonl").read_bytes().count(b"\n") == 3


def test_entries_that_the_database_never_named_are_skipped(log_file, folder, desk):
    saved = (folder / "campaign.json").read_bytes()
    desk.open(folder)
    desk.add("D")
    desk.store.close()
    (folder / "campaign.json").write_bytes(saved)
    assert desk.lines(read(folder).log) == ["A arrives", "B arrives", "C arrives"]


def test_a_torn_last_line_does_not_spoil_the_next(log_file, folder, desk):
    log_file.write_bytes(log_file.read_bytes() + b'{"id":"12')
    desk.open(folder)
    desk.add("D")
    assert desk.lines(desk.reopen().session.log) == [f"{name} arrives" for name in "ABCD"]


@pytest.mark.parametrize("lost", range(3))
@pytest.mark.parametrize(
    "spoil",
    [lambda line: b"\0\xff\n", lambda line: b"", lambda line: line.replace(b"noted", b"knotted")],
)
def test_with_no_backup_a_corrupt_line_loses_only_itself(log_file, folder, desk, home, lost, spoil):
    shutil.rmtree(home)
    lines = log_file.read_bytes().splitlines(keepends=True)
    lines[lost] = spoil(lines[lost])
    log_file.write_bytes(b"".join(lines))
    desk.open(folder)
    desk.add("D")
    kept = "ABCD".replace("ABC"[lost], "")
    assert desk.lines(desk.reopen().session.log) == [f"{name} arrives" for name in kept]


def test_a_chain_that_loops_still_ends(log_file, folder):
    head = read(folder).head
    log_file.write_bytes(log_file.read_bytes().replace(b"null", f'"{head}"'.encode()))
    assert len(read(folder).log) == 3
