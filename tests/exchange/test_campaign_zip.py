import io
import struct
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator_desk import limits
from narrator_desk.exchange import campaign_zip
from narrator_desk.exchange.campaign_zip import ZipKind
from narrator_desk.refusal import Refusal
from narrator_desk.store import folder as folders
from tests.fixtures.games import FURNISHED
from tests.fixtures.manor import IMAGES, manor

WHOLE = campaign_zip.write_zip(ZipKind.CAMPAIGN, manor(), IMAGES.get)


def rewrapped(changes, method=ZIP_DEFLATED):
    with ZipFile(io.BytesIO(WHOLE)) as old, ZipFile(file := io.BytesIO(), "w", method) as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | changes).items():
            new.writestr(name, data)
    return file.getvalue()


def settle(tmp_path, data):
    (path := tmp_path / "sent.narrator").write_bytes(data)
    return campaign_zip.unpack_campaign(path)


@pytest.mark.parametrize("rules", FURNISHED)
def test_a_campaign_arrives_with_every_document_its_log_and_its_pictures(tmp_path, rules):
    sent = manor(rules)
    folder = settle(tmp_path, campaign_zip.write_zip(ZipKind.CAMPAIGN, sent, IMAGES.get))
    arrived = folders.verify(folder)
    assert {e.id: e for e in arrived.documents} == {e.id: e for e in sent.documents}
    assert list(arrived.log) == list(sent.log) != []
    assert {path.name: path.read_bytes() for path in (folder / "assets").iterdir()} == IMAGES


def test_opening_a_file_again_never_replaces_the_first_campaign(tmp_path):
    assert settle(tmp_path, WHOLE) != settle(tmp_path, WHOLE)


def test_entries_that_the_campaign_does_not_name_are_never_written(tmp_path):
    strays = ["../stray", "../../stray", "assets/../../stray", f"{tmp_path}/stray", "stray"]
    settle(tmp_path, rewrapped(dict.fromkeys(strays, b"x")))
    assert not list(tmp_path.rglob("stray*"))


def test_a_campaigns_name_cannot_lead_out_of_the_campaigns_folder(tmp_path, home):
    with ZipFile(io.BytesIO(WHOLE)) as archive:
        stored = archive.read("campaign.json").replace(b"The Drowned Chapel", b"../../away")
    assert settle(tmp_path, rewrapped({"campaign.json": stored})).parent == home / "Campaigns"


def test_a_map_outside_the_folder_is_refused(tmp_path, home):
    with ZipFile(io.BytesIO(WHOLE)) as archive:
        stored = archive.read("campaign.json").replace(b'"file":"', b'"file":"../')
    with pytest.raises(Refusal, match="outside its folder"):
        settle(tmp_path, rewrapped({"campaign.json": stored}))
    assert not home.exists()


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000_000)
    with pytest.raises(Refusal, match="unpacks to at most"):
        settle(tmp_path, rewrapped({"log/events.jsonl": b"\n" * 2_000_000}))


def test_an_entry_that_understates_its_size_is_not_unpacked():
    size = 30_000_000
    data = rewrapped({"campaign.json": bytes(size)})
    data = data.replace(struct.pack("<I", size), struct.pack("<I", 100))
    tracemalloc.start()
    with pytest.raises(Refusal, match="damaged"):
        campaign_zip.read_zip(io.BytesIO(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < size / 10


def test_a_method_of_packing_that_cannot_be_bounded_is_refused():
    with pytest.raises(Refusal, match="damaged"):
        campaign_zip.read_zip(io.BytesIO(rewrapped({}, ZIP_BZIP2)))


def test_a_file_that_is_cut_short_makes_no_campaign(tmp_path, home):
    with pytest.raises(Refusal, match="not copied whole"):
        settle(tmp_path, WHOLE[:-200])
    assert not home.exists()


@settings(max_examples=150)
@given(st.integers(-1500, 200), st.integers(1, 255))
def test_a_changed_byte_is_refused_or_does_no_harm(place, flip):
    data = bytearray(WHOLE)
    data[place] ^= flip
    try:
        found = campaign_zip.read_zip(io.BytesIO(data))
    except Refusal:
        return
    assert found.contents == campaign_zip.read_zip(io.BytesIO(WHOLE)).contents
