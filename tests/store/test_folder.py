import json

import pytest
from tinydb import Query, TinyDB
from tinydb.table import Table

from narrator_desk.model.documents import Campaign
from narrator_desk.refusal import Refusal
from narrator_desk.store.folder import Damaged, create, read, verify
from narrator_desk.store.store import Store

DAMAGE = {
    "cut short": lambda data: data[: len(data) // 2],
    "empty": lambda data: b"",
    "zeros": lambda data: bytes(len(data)),
    "not text": lambda data: data.replace(b'"name":"Ghoul"', b'"name":"\xff"'),
    "no tables": lambda data: b"{}",
    "a list": lambda data: b"[]",
    "unknown field": lambda data: data.replace(b'"wounds"', b'"woonds"'),
    "wrong id": lambda data: data.replace(b'"id":"Ghoul"', b'"id":"Ghast"'),
    "map outside": lambda data: data.replace(b'"maps":{', b'"maps":{"m":{"file":"../x"}'),
}


def test_the_file_is_a_tinydb_database_with_a_format_version(folder):
    class StringIds(Table):
        document_id_class = str

    with TinyDB(folder / "campaign.json", encoding="utf-8", access_mode="r") as database:
        assert database.table("desk").get(doc_id=1)["format"] == 2
        documents = StringIds(database.storage, "documents")
        assert [row.doc_id for row in documents.search(Query().name == "Ghoul")] == ["Ghoul"]


def test_a_file_reformatted_in_an_editor_still_loads(folder):
    before, path = read(folder), folder / "campaign.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2))
    assert read(folder) == before


def test_a_byte_order_mark_from_an_editor_is_no_damage(folder):
    before, path = read(folder), folder / "campaign.json"
    path.write_text(path.read_text("utf-8"), "utf-8-sig")
    assert read(folder) == before


def test_a_campaign_is_never_made_over_another(folder, desk):
    with pytest.raises(Refusal, match="already"):
        create(folder, [Campaign(name="New", rules="mythlight")])
    assert desk.saved(folder) == {"Ghoul"}


def test_a_folder_with_no_campaign_is_refused_and_left_alone(tmp_path):
    with pytest.raises(Refusal, match="no campaign"):
        Store.open(tmp_path)
    assert not any(tmp_path.iterdir())


def test_reading_changes_nothing_even_while_a_desk_has_it_open(store, desk, tmp_path):
    store.flush()
    before = desk.files(tmp_path)
    verify(store.folder)
    assert desk.files(tmp_path) == before


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_campaign_that_fails_to_load_keeps_its_bytes(folder, desk, damage):
    path = folder / "campaign.json"
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    before = desk.files(folder)
    for attempt in (read, Store.open, Store.open):
        with pytest.raises(Damaged):
            attempt(folder)
    assert desk.files(folder) == before


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [(b'"format":2', b'"format":3,"more":0', "newer"), (b'"mythlight"', b'"chess"', "chess")],
)
def test_a_campaign_from_a_newer_desk_is_refused_but_not_called_damaged(folder, old, new, words):
    path = folder / "campaign.json"
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(Refusal, match=words) as refusal:
        Store.open(folder)
    assert not isinstance(refusal.value, Damaged)


def test_a_missing_image_fails_the_check_but_the_campaign_opens(store, desk):
    portrait = desk.add("Wight", b"face").portrait
    store.close()
    (store.folder / "assets" / portrait).unlink()
    with pytest.raises(Damaged, match="Wight"):
        verify(store.folder)
    assert desk.names(desk.reopen().session.documents) == {"Ghoul", "Wight"}


def test_a_missing_map_is_damage(store, desk):
    desk.paint("#")
    store.close()
    next((store.folder / "maps").iterdir()).unlink()
    with pytest.raises(Damaged, match="Missing"):
        read(store.folder)
