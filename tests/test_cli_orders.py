"""The `do`, `show` and `catalogue` commands."""

import json
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from narrator_desk.cli import main
from narrator_desk.store import disk
from narrator_desk.store.folder import is_outdated, read
from narrator_desk.store.store import Store


@pytest.fixture
def run(capsys):
    def run(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def refused(capsys):
    def refused(*words):
        assert main([*map(str, words), "--json"]) == 2
        out, error = capsys.readouterr()
        assert (out, error.count("\n")) == ("", 1)
        return error

    return refused


@pytest.fixture
def chapel(run, tmp_path):
    run("new", tmp_path / "chapel", "--sample")
    return tmp_path / "chapel"


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_orders_are_saved_with_an_entry_of_the_log_each(run, chapel):
    entries = len(read(chapel).log)
    done = run("do", chapel, "odo takes 3", "burn on odo", "odo attacks warden with mallet")
    assert done["log"][0] == "Odo takes 3 damage: Health 9 → 6."
    assert any("range" in each for each in done["warnings"])
    shown = run("show", chapel, "od")
    assert shown["conditions"] == {"Burn": 1}
    expected = {"Health": 6, "Max Health": 9, "Guard": 0, "Mana": 0, "Movement": 5, "Might": 1}
    assert shown["figures"].items() >= expected.items()
    assert len(read(chapel).log) == entries + 3
    run("check", chapel)


def test_a_seed_gives_the_same_rolls(run, chapel):
    first, again, other = (run("do", chapel, "20d100", "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("wrong", ["dance", "give odo zyzzyva", "odo takes 1d6 rolling 7", "a\nb"])
def test_a_wrong_order_saves_none_of_the_run(refused, chapel, wrong):
    before = files(chapel)
    assert "Order 2" in refused("do", chapel, "odo takes 3", wrong)
    assert files(chapel) == before


def test_an_open_campaign_can_be_shown_and_not_changed(run, refused, chapel):
    with closing(Store.open(chapel)):
        before = files(chapel)
        assert "open" in refused("do", chapel, "odo takes 3")
        assert run("show", chapel, "ghoul", "2")["name"] == "Ghoul 2"
        entries = run("catalogue", chapel)["entries"]
        assert files(chapel) == before
    assert {"type": "potion", "name": "Red cordial", "runs": "all"} in entries


def test_orders_that_cannot_be_saved_are_an_error(run, refused, chapel, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(disk.os, "fsync", full)
        refused("do", chapel, "odo takes 3")
    assert run("show", chapel, "odo")["figures"]["Health"] == 9


@pytest.mark.parametrize("name", ["bob", "party", ""])
def test_show_needs_one_creature(refused, chapel, name):
    assert f"“{name}”" in refused("show", chapel, name)


@pytest.mark.parametrize("rules", ["mythlight", "simple-attack"])
def test_an_older_campaign_is_updated_only_by_orders_that_work(run, refused, tmp_path, rules):
    with zipfile.ZipFile(Path(__file__).parent / f"fixtures/format_1/{rules}.narrator") as zipped:
        zipped.extractall(tmp_path / "old")
    folder = next((tmp_path / "old").rglob("campaign.json")).parent
    before = files(folder)
    assert run("catalogue", folder)["entries"]
    refused("do", folder, "add a yeti", "dance")
    assert files(folder) == before
    run("do", folder, "add a yeti", "prone on yeti")
    assert not is_outdated(folder)
    assert run("show", folder, "yeti")["conditions"] == {"Prone": 1}
    run("check", folder)
