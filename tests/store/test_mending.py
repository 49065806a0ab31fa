"""Damage to pictures, maps and the log: found by `check`, and mended from the backups."""

import shutil

import pytest

from narrator_desk.cli import main
from narrator_desk.refusal import Refusal
from narrator_desk.store.folder import verify
from narrator_desk.store.recovery import bring_back, copy_of, list_campaigns

LINES = ["Wight arrives", "Lich arrives"]
PARTS = {"log": "part of the log", "assets": "a picture of Wight", "maps": "the map m"}
DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-9]),
    "zeros at its start": lambda path: path.write_bytes(bytes(4) + path.read_bytes()[4:]),
    "deleted": lambda path: path.unlink(),
}
every_damage = pytest.mark.parametrize(("part", "how"), [(p, h) for p in PARTS for h in DAMAGE])


@pytest.fixture
def played(store, desk):
    desk.add("Wight", b"a pale face")
    desk.add("Lich")
    desk.paint("###")
    store.back_up_now("Played")
    return store


def spoil(place, part, how):
    (path,) = (place / part).iterdir()
    DAMAGE[how](path)


@every_damage
def test_damage_fails_the_check_and_is_mended_and_told_on_opening(played, desk, part, how, capsys):
    played.close()
    spoil(folder := played.folder, part, how)
    assert main(["check", str(folder)]) == 2
    assert "arriving" not in capsys.readouterr().err
    desk.open(folder).flush()
    assert (desk.store.findings.mended, desk.store.findings.missing) == ((PARTS[part],), ())
    assert desk.lines(verify(folder).log) == LINES


def test_a_map_that_is_altered_and_still_loads_fails_the_check(played, desk, home):
    played.close()
    (path,) = (played.folder / "maps").iterdir()
    path.write_bytes(path.read_bytes().replace(b"###", b"#.#"))
    assert main(["check", str(played.folder)]) == 2
    shutil.rmtree(home)
    assert desk.open(played.folder).back_up_now("Altered") == "The campaign is backed up."
    assert "#.#" in repr(desk.store.backups()[0].read().documents)


@every_damage
def test_restoring_mends_what_was_damaged_while_the_desk_was_open(played, desk, part, how):
    played.flush()
    spoil(played.folder, part, how)
    played.restore(played.backups()[0])
    assert desk.lines(verify(played.folder).log)[:-1] == LINES


@every_damage
def test_a_new_backup_mends_the_earlier_ones_damage(played, desk, part, how):
    played.flush()
    spoil(played.backups()[0].label.parent, part, how)
    assert played.back_up_now("Again") == "The campaign is backed up."
    played.close()
    shutil.rmtree(played.folder)
    (campaign,) = list_campaigns()
    assert desk.lines(verify(bring_back(campaign, campaign.newest)).log) == LINES


def test_a_damaged_picture_is_set_aside_and_never_overwritten(played, desk):
    played.close()
    spoil(played.folder, "assets", "cut short")
    desk.open(played.folder).close()
    assert [path.read_bytes() for path in played.folder.glob("damaged*/assets/*")] == [b"a "]


@pytest.mark.parametrize("part", ["assets", "log"])
def test_damage_that_no_backup_can_mend_is_told_and_not_backed_up(played, desk, home, part):
    played.close()
    shutil.rmtree(home)
    spoil(played.folder, part, "cut short")
    said = desk.open(played.folder).back_up_now("On request")
    assert said == f"The backup lacks {PARTS[part]}, missing from the campaign too."
    assert desk.store.findings.missing == (PARTS[part],)
    assert b"a " not in desk.files(home).values()


def test_restoring_takes_the_log_back_and_undo_brings_it_forward(played, desk):
    desk.add("Ghast")
    played.restore(played.backups()[0])
    assert desk.lines(verify(played.folder).log)[:-1] == LINES
    played.session.undo()
    assert desk.lines(desk.reopen().session.log) == [*LINES, "Ghast arrives"]


def test_nothing_is_restored_or_imported_that_cannot_be_backed_up_first(played, desk, faults, home):
    desk.add("Ghast")
    backup, faults[home] = played.backups()[0], "full"
    with pytest.raises(Refusal, match=r"Nothing was restored.*disk is full"):
        played.restore(backup)
    played.close()
    (table := home.with_name("weather.txt")).write_text("Rain\nSun\n")
    before = desk.files(played.folder)
    assert main(["import", str(played.folder), str(table)]) == 2
    assert desk.files(played.folder) == before


def test_a_campaign_whose_place_is_taken_comes_back_elsewhere_with_its_backups(played, desk):
    played.close()
    shutil.rmtree(played.folder)
    played.folder.mkdir()
    (played.folder / "notes.txt").write_text("Mine")
    (campaign,) = list_campaigns()
    assert (campaign.name, campaign.is_gone) == ("Saltmarsh", True)
    folder = bring_back(campaign, campaign.newest)
    assert "Played" in [each.reason for each in desk.open(folder).backups()]
    assert [(each.folder, each.is_gone) for each in list_campaigns()] == [(folder, False)]
    assert [path.name for path in played.folder.iterdir()] == ["notes.txt"]


def test_a_backup_opens_as_a_copy_beside_its_campaign(played, desk):
    desk.add("Ghast")
    (campaign,) = list_campaigns()
    assert desk.saved(copy_of(campaign, campaign.newest)) == {"Ghoul", "Wight", "Lich"}
