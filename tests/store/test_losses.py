"""Files that no backup has, and backups that must find their way to the right folder."""

import io
import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from narrator_desk.cli import main
from narrator_desk.exchange.campaign_zip import ZipKind, unpack_campaign, write_zip
from narrator_desk.model.documents import Campaign, DocumentIndex
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import Fog, fog_id
from narrator_desk.refusal import Refusal
from narrator_desk.store.contents import Contents
from narrator_desk.store.folder import MapMissing, create, read, verify
from narrator_desk.store.recovery import backups_of, bring_back, copy_of, list_campaigns, recover
from narrator_desk.store.store import Store

GREYWOOD = Path(__file__).parents[3] / "shared/releases/format-1/greywood.narrator"


def checked(store):
    store.flush()
    store.check_files()
    return store


def unzipped(file, folder):
    with ZipFile(file) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture
def played(store, desk):
    """Closed, with a log, a picture and a map."""
    desk.add("Wight", b"face")
    desk.paint("###")
    store.close()
    return store.folder


@pytest.mark.parametrize("gone", ["backups", "."])
def test_backups_that_are_deleted_under_an_open_desk_start_again(store, desk, home, gone):
    store.flush()
    shutil.rmtree(home / gone)
    store.back_up_now("On request")
    shutil.rmtree(store.folder)
    desk.add("Wight")
    store.close()
    (campaign,) = list_campaigns()
    assert desk.saved(bring_back(campaign, campaign.newest)) == {"Ghoul", "Wight"}


@pytest.mark.parametrize("spoil", [Path.unlink, lambda note: note.write_bytes(b"")])
def test_backups_that_have_lost_the_note_of_their_folder_are_still_found(played, desk, home, spoil):
    spoil(next(home.glob("backups/*/folder.txt")))
    assert [each.name for each in list_campaigns()] == ["Saltmarsh"]
    assert "On closing" in [each.reason for each in desk.open(played).backups()]
    assert [each.folder for each in list_campaigns()] == [played]


def _duplicate(store, place):
    store.save_copy(place)
    return place


def _through_a_file(store, place):
    place.write_bytes(write_zip(ZipKind.CAMPAIGN, store.contents, store.image))
    return unpack_campaign(place)


def _from_a_backup(store, place):
    store.back_up_now("On request")
    campaign = next(each for each in list_campaigns() if each.folder == store.folder)
    return copy_of(campaign, campaign.newest)


@pytest.mark.parametrize("copy", [_duplicate, _through_a_file, _from_a_backup])
@pytest.mark.parametrize("part", ["log", "assets", "maps"])
def test_a_loss_goes_with_every_copy_until_it_is_done_without(played, desk, home, copy, part):
    shutil.rmtree(home)
    shutil.rmtree(played / part)
    desk.stores.append(store := Store.open(played, without_maps=True))
    assert len(missing := checked(store).findings.missing) == 1
    before = copy(store, played.with_name("Before"))
    assert main(["check", str(before)]) == 2
    assert checked(desk.open(before)).findings.missing == missing
    store.waive_missing()
    after = copy(store, played.with_name("After"))
    store.close()
    for each in played, after:
        assert main(["check", str(each)]) == 0
        assert not checked(desk.open(each)).findings.missing
        assert desk.store.back_up_now("On request") == "The campaign is backed up."


def test_a_backup_that_has_lost_its_log_does_not_come_back_as_sound(played, desk, home):
    next(home.glob("backups/*/log/*")).write_bytes(b"")
    shutil.rmtree(played)
    (campaign,) = list_campaigns()
    assert main(["check", str(bring_back(campaign, campaign.newest))]) == 2
    assert checked(desk.open(played)).findings.missing == ("part of the log",)


@pytest.mark.parametrize("answer", [None, Store.dismiss, Store.restore])
@pytest.mark.parametrize("played_since", [True, False])
def test_a_rescue_copy_reaches_its_campaign_whatever_an_old_copy_did(
    store, desk, folder, answer, played_since
):
    old = shutil.copytree(folder, folder.with_name("Old"))
    if played_since:
        desk.add("Wight")
    store.flush()
    renamed = folder.rename(folder.with_name("Renamed"))
    desk.add("Lich", b"skull")
    store.close()
    desk.open(old)
    if answer:
        answer(desk.store, *desk.store.offers)
    desk.store.close()
    desk.open(renamed)
    desk.hurt("Ghoul")
    desk.reopen().restore(*desk.store.offers)
    assert "Lich" in desk.saved(renamed)
    assert not desk.reopen().offers
    assert {each.folder for each in list_campaigns()} == {old, renamed}


def test_overwritten_work_is_offered_after_a_rename(played, desk, tmp_path, monkeypatch):
    there = shutil.copytree(played, tmp_path / "laptop" / played.name)
    with monkeypatch.context() as patch:
        patch.setenv("NARRATOR_DESK_HOME", str(tmp_path / "laptop" / "home"))
        desk.open(there)
        desk.add("Lich")
        desk.store.close()
    desk.open(played)
    desk.add("Ghast")
    desk.hurt("Ghoul")
    desk.store.close()
    shutil.copytree(there, played, dirs_exist_ok=True)
    (offer,) = desk.open(renamed := played.rename(played.with_name("Season 2"))).offers
    assert desk.store.difference(offer) == "adds Ghast; changes Ghoul; removes Lich"
    assert offer.last == "“Ghast arrives” · edited Ghast, Ghoul"
    assert [each.folder for each in list_campaigns()] == [renamed]


@pytest.mark.parametrize("rules", ["mythlight", "simple-attack"])
def test_a_file_unzipped_where_a_campaign_was_inherits_nothing(played, desk, tmp_path, rules):
    other = Contents([Campaign(name="Other", rules=rules)])
    (file := tmp_path / "other.narrator").write_bytes(write_zip(ZipKind.CAMPAIGN, other, {}.get))
    shutil.rmtree(played)
    store = desk.open(unzipped(file, played))
    assert (store.offers, [each.name for each in store.backups()]) == ([], ["Other"])
    assert {each.name: each.is_gone for each in list_campaigns()} == {
        "Other": False,
        "Saltmarsh": True,
    }


def test_nothing_of_another_game_is_offered_or_restored(store, tmp_path, desk):
    create(other := tmp_path / "Other", [Campaign(name="Other", rules="simple-attack")])
    shutil.copy(other / "campaign.json", store.folder / "campaign 2.json")
    assert not checked(store).offers
    with pytest.raises(Refusal, match="another game"):
        store.restore(desk.open(other).backups()[0])


@pytest.mark.parametrize("part", ["log", "assets", "maps"])
def test_a_copied_folder_is_mended_from_the_backups_of_its_original(played, desk, part):
    copy = shutil.copytree(played, played.with_name("Copy"))
    next((copy / part).iterdir()).write_bytes(b"{")
    assert len(checked(desk.open(copy)).findings.mended) == 1
    assert verify(copy) == read(played)


def test_a_copied_folder_that_will_not_open_has_the_backups_of_its_original(played, desk):
    copy = shutil.copytree(played, played.with_name("Copy"))
    (copy / "campaign.json").write_bytes(b'{"desk":')
    with pytest.raises(Refusal, match=r"campaign\.json is cut short"):
        desk.open(copy)
    recover(copy, backups_of(copy)[0])
    assert desk.saved(copy) == {"Ghoul", "Wight"}
    assert [each.folder for each in list_campaigns() if not each.is_gone].count(played) == 1


def test_going_back_on_purpose_offers_nothing_and_keeps_the_later_work(played, desk):
    (played / "campaign.json").write_bytes(b"{")
    later, earlier = backups_of(played)
    recover(played, earlier)
    assert not desk.open(played).offers
    assert [each.time for each in desk.store.backups() if each.is_set_aside] == [later.time]


@pytest.fixture
def crypt(tmp_path):
    """A campaign that this computer has never opened."""
    map = BattleMap.blank("Crypt", 4, 4)
    fog = Fog(id=fog_id(map.id), tiles=map.zones, by_sight=False)
    create(folder := tmp_path / "Crypt", [Campaign(name="Crypt", rules="mythlight"), map, fog])
    return folder


def spoil(path, cut):
    """Returns a function that puts it right."""
    data = path.read_bytes()
    path.write_bytes(data[:50]) if cut else path.unlink()
    return lambda: path.write_bytes(data)


@pytest.mark.parametrize("cut", [True, False])
@pytest.mark.parametrize(("fog", "title"), [(0, "the map Crypt"), (1, "the fog on the map Crypt")])
def test_a_campaign_opens_without_a_map_and_takes_it_in_later(crypt, desk, cut, fog, title):
    whole = read(crypt).documents
    (path,) = (each for each in crypt.glob("maps/*") if ("fog" in each.name) == fog)
    sync_files = spoil(path, cut)
    with pytest.raises(MapMissing, match=f": {title} .maps/"):
        desk.open(crypt)
    Store.open(crypt, without_maps=True).close()
    desk.open(crypt)
    desk.add("Wight")
    assert checked(desk.reopen()).findings.missing == (title,)
    sync_files()
    assert (checked(desk.store).findings.missing, desk.store.findings.arrived) == ((), True)
    assert not desk.reopen().offers
    desk.add("Lich")
    desk.store.close()
    assert all(each in verify(crypt).documents for each in whole)


def test_a_fog_that_arrives_after_play_has_made_another_is_offered(crypt, desk):
    (old,) = DocumentIndex(read(crypt).documents).all(Fog)
    sync_files = spoil(next(crypt.glob("maps/*fog*")), cut=False)
    Store.open(crypt, without_maps=True).close()
    desk.open(crypt).session.apply("Look", lambda draft: draft.put(Fog(id=old.id, tiles=old.tiles)))
    desk.add("Wight")
    sync_files()
    desk.reopen()
    (offer,) = desk.reopen().offers
    assert desk.store.difference(offer) == "changes the fog on the map Crypt"
    desk.store.restore(offer)
    assert (old in read(crypt).documents, desk.saved(crypt)) == (True, {"Wight"})


@pytest.mark.skipif(not GREYWOOD.exists(), reason="needs the shared files")
@pytest.mark.parametrize("number", range(5))
def test_a_late_map_of_the_first_format_is_migrated_as_if_it_had_been_there(tmp_path, number):
    folder = unzipped(GREYWOOD, tmp_path / "Greywood")
    whole = {each.id: each for each in read(folder).documents}
    sync_files = spoil(sorted(folder.glob("maps/*"))[number], cut=False)
    Store.open(folder, without_maps=True).close()
    sync_files()
    assert {each.id: each for each in verify(folder).documents} == whole


def test_commands_that_only_read_take_a_campaign_file(played, tmp_path, capsys):
    contents = Contents(read(played).documents[:1])
    (file := tmp_path / "a.narrator").write_bytes(write_zip(ZipKind.CAMPAIGN, contents, {}.get))
    assert main(["check", str(file)]) == 0
    assert "Saltmarsh is sound" in capsys.readouterr().out
    file.write_bytes(file.read_bytes()[:-30])
    assert main(["check", str(file)]) == 2
    assert len(list_campaigns()) == 1


@pytest.mark.skipif(not GREYWOOD.exists(), reason="needs the shared files")
def test_an_import_that_fails_leaves_an_old_campaign_as_it_was(tmp_path, desk):
    before = desk.files(folder := unzipped(GREYWOOD, tmp_path / "Greywood"))
    assert main(["import", str(folder), str(tmp_path / "nothing.csv")]) == 2
    other_game = unzipped(GREYWOOD.with_stem("worn-simple-attack"), tmp_path / "Lakeview")
    before |= desk.files(other_game)
    assert main(["import", str(other_game), str(GREYWOOD.with_name("chapel.narratorpack"))]) == 2
    assert desk.files(folder) | desk.files(other_game) == before


@pytest.mark.parametrize("backed_up", [True, False])
@pytest.mark.parametrize(
    ("name", "out", "part", "title"),
    [
        ("campaign", "a.narrator", "log", "part of the log"),
        ("campaign", "a.narrator", "assets", "a picture of Wight"),
        ("Wight", "a.narratorpack", "assets", "a picture of Wight"),
        ("Wight", "a.pdf", "assets", "a picture of Wight"),
        ("Ghoul", "a.pdf", "assets", None),
    ],
)
def test_an_export_takes_what_is_lost_from_a_backup_or_says_what_it_lacks(
    store, desk, home, tmp_path, capsys, backed_up, name, out, part, title
):
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "png")
    desk.add("Wight", picture.getvalue())
    store.close()
    if not backed_up:
        shutil.rmtree(home)
    next((store.folder / part).iterdir()).write_bytes(b"fa")
    assert main(["export", str(store.folder), name, str(tmp_path / out), "--json"]) == 0
    notices = [f"Left out, since missing or damaged: {title}."] if title and not backed_up else []
    assert json.loads(capsys.readouterr().out)["notices"] == notices
    if name == "campaign":
        assert main(["check", str(tmp_path / out)]) == (0 if backed_up else 2)
