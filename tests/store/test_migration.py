"""What the first release wrote. `tests/fixtures/format_1/` was made with it."""

import gzip
import json
import os
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import pytest
from msgspec import to_builtins

from narrator_desk.cli import main
from narrator_desk.exchange import campaign_zip
from narrator_desk.model.events import Noted
from narrator_desk.model.places import occupants_id
from narrator_desk.refusal import Refusal
from narrator_desk.store import migration
from narrator_desk.store.folder import read, verify
from narrator_desk.store.recovery import bring_back, list_campaigns

OURS = Path(__file__).parents[1] / "fixtures" / "format_1"
PLAYED = Path(__file__).parents[3] / "shared" / "releases" / "format-1"
FILES = [*sorted(OURS.glob("*.narrator*")), *sorted(PLAYED.glob("*.narrator*"))]
CAMPAIGNS = [file for file in FILES if file.suffix == ".narrator"]
WORDS = "name", "text", "notes", "description", "alias"


def unzipped(file, folder):
    with ZipFile(file) as archive:
        archive.extractall(folder)
    return folder


def words(value):
    """Every name and text, however deep. A page may gain or lose the escapes of its marks."""
    if isinstance(value, dict):
        own = (value[key] for key in WORDS if isinstance(value.get(key), str))
        return {text.replace("\\", "") for text in own} | words(list(value.values()))
    return set().union(*map(words, value)) if isinstance(value, list | tuple) else set()


def assert_whole(file, contents, image, news=()):
    """Any `news` was told when it was opened, and is all that the log has gained."""
    with ZipFile(file) as archive:
        tables = json.loads(archive.read("campaign.json"))
        maps = {
            id: json.loads(archive.read(f"maps/{r['file']}")) for id, r in tables["maps"].items()
        }
        lines = [json.loads(line) for line in archive.read("log/events.jsonl").splitlines()]
        pictures = {Path(n).name: archive.read(n) for n in archive.namelist() if "assets/" in n}
    rows, documents = tables["documents"] | maps, {each.id: each for each in contents.documents}
    assert documents.keys() - set(map(occupants_id, maps)) == rows.keys()
    log = contents.log[:-1] if news else contents.log
    assert [each.line() for entry in contents.log[len(log) :] for each in entry.events] == [*news]
    for id, row in rows.items():
        # A copy now looks its alias up in its statblock.
        now = [documents[id], documents.get(getattr(documents[id], "statblock", None))]
        assert words(row) <= words(to_builtins(now))
    assert [(e.id, len(e.events)) for e in log] == [(n["id"], len(n["events"])) for n in lines]
    assert words(lines) <= words(to_builtins([entry.events for entry in contents.log]))
    assert all(event.line() for entry in contents.log for event in entry.events)
    assert {name: image(name) for name in contents.assets()} == pictures


@pytest.fixture
def old(tmp_path):
    return unzipped(OURS / "simple-attack.narrator", tmp_path / "Greywood")


@pytest.fixture
def old_backups(old, home):
    (backup_dir,) = unzipped(OURS / "backups.zip", home / "backups").iterdir()
    (backup_dir / "folder.txt").write_bytes(os.fsencode(old))
    (old / "campaign.id").write_text(backup_dir.name.partition("-")[0])


@pytest.fixture
def shouting(monkeypatch):
    """A step that would show if it ran twice, or on a line of the present format."""

    def shout(events):
        for event in events:
            if event["event"] == "noted":
                event["text"] += "!"

    monkeypatch.setattr(migration, "_EVENT_STEPS", (*migration._EVENT_STEPS, shout))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_campaign_file_or_pack_is_read_whole(file):
    with file.open("rb") as opened:
        contents, images = campaign_zip.read_zip(opened)
    assert_whole(file, contents, images.get)


@pytest.mark.parametrize("file", CAMPAIGNS, ids=lambda file: file.name)
def test_a_folder_is_backed_up_as_it_is_and_then_migrated_whole(file, desk, tmp_path):
    folder = unzipped(file, tmp_path / "Old")
    before = (folder / "campaign.json").read_bytes()
    store = desk.open(folder)
    assert json.loads((folder / "campaign.json").read_bytes())["desk"]["1"]["format"] == 2
    (backup,) = (each for each in desk.reopen().backups() if each.lasting)
    assert gzip.decompress(backup.label.with_suffix(".json.gz").read_bytes()) == before
    assert_whole(file, verify(folder), store.asset, store.news)
    assert_whole(file, backup.read(), backup.image)
    assert (desk.store.offers, desk.store.findings) == ([], type(store.findings)())


@pytest.mark.parametrize("where", ["assets", "log", "maps", "1"])
def test_a_folder_that_cannot_be_backed_up_is_left_as_it_is(
    old, old_backups, desk, faults, home, where
):
    (backup_dir,) = (home / "backups").iterdir()
    for path in list(backup_dir.glob("*/*")):
        path.unlink()
    before, faults[backup_dir / where] = desk.files(old), "read-only"
    with pytest.raises(Refusal, match="left as it is"):
        desk.open(old)
    assert desk.files(old) == before


def test_commands_that_change_nothing_read_it_as_it_is(old, desk, home, tmp_path, qapp):
    before = desk.files(old)
    assert main(["check", str(old)]) == 0
    assert main(["export", str(old), "campaign", str(tmp_path / "out.narrator")]) == 0
    assert main(["forecast", str(old), "--fights", "1"]) == 0
    assert main(["screenshot", str(old), str(tmp_path / "out.png"), "--size", "800x600"]) == 0
    assert (desk.files(old), list_campaigns()) == (before, [])


def test_an_old_pack_is_imported(folder, desk):
    assert main(["import", str(folder), str(OURS / "foes.narratorpack")]) == 0
    assert len(verify(folder).documents) == 5


def test_old_backups_and_rescue_copies_are_restored(old, old_backups, desk):
    store = desk.open(old)
    store.restore(*store.offers)
    assert "Only in the rescue copy." in desk.lines(verify(old).log)
    store.restore(next(each for each in store.backups() if each.reason == "On request"))
    assert desk.lines(verify(old).log)[-3] == "Þórr signs."


def test_a_campaign_with_only_old_backups_is_brought_back(old, old_backups, desk):
    old.rename(old.with_name("Bin"))
    (campaign,) = list_campaigns()
    assert campaign.name == "Greywood"
    assert "Rescued note" in {
        d.name for d in verify(bring_back(campaign, campaign.newest)).documents
    }


def test_old_events_are_migrated_once_wherever_they_are_read(old, old_backups, desk, shouting):
    store = desk.open(old)
    store.session.apply("Note", lambda draft: draft.tell(Noted("New.")))
    store.close()
    store.save_copy(copy := old.with_name("Copy"))
    newest, *_, on_request, _ = store.backups()
    for contents in read(old), read(copy), newest.read():
        assert Counter(desk.lines(contents.log)) >= Counter(["Þórr signs.!", "New."])
    assert "Þórr signs.!" in desk.lines(on_request.read().log)
    assert "Þórr signs.!" in desk.lines(
        read(campaign_zip.unpack_campaign(OURS / "mythlight.narrator")).log
    )
