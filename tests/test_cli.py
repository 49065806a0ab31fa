import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from narrator_desk.cli import main
from narrator_desk.store.folder import read
from narrator_desk.store.store import Store
from tests.fixtures.web_sheets import april, july, png


@pytest.fixture
def run(capsys):
    def run(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def in_a_process(code, *words, **environment):
    return subprocess.run(
        [sys.executable, *code, *map(str, words)],
        env=os.environ | environment,
        cwd=Path(__file__).parents[1],
        capture_output=True,
        check=True,
        timeout=60,
    )


@pytest.mark.parametrize("rules", ["mythlight", "simple-attack"])
def test_each_game_has_a_sample_that_checks(run, tmp_path, rules):
    run("new", tmp_path / "c", "--rules", rules, "--sample")
    assert run("check", tmp_path / "c")["counts"]["characters"] == 4


@pytest.mark.parametrize("kind", ["dungeon", "cave", "building", "wilds"])
def test_generate_makes_the_same_sound_place_from_a_seed(run, tmp_path, kind):
    made = []
    for folder in tmp_path / "a", tmp_path / "b":
        run("new", folder, "--rules", "simple-attack")
        made.append(run("generate", folder, kind, "--rooms", 7, "--seed", 3))
    assert made[0] == made[1]
    names = made[0]["encounters"]
    assert (made[0]["rooms"], len(set(names))) == (7, len(names))
    counts = run("check", folder)["counts"]
    assert (counts["maps"], counts["encounters"]) == (1, len(names))
    assert main(["generate", str(folder), kind, "--rooms", "0"]) == 2


def test_import_backs_up_and_one_bad_file_does_not_stop_the_rest(run, tmp_path, capsys):
    files = {"tam": april(), "torn": april()[:99], "cave": png("grey", (140, 70))}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    run("new", tmp_path / "c")
    assert main(["import", str(tmp_path / "c"), *(str(tmp_path / name) for name in files)]) == 2
    assert "torn: This character sheet is damaged" in capsys.readouterr().err
    counts = run("check", tmp_path / "c")["counts"]
    assert counts == {"characters": 1, "npcs": 0, "encounters": 0, "maps": 1, "tables": 0}
    store = Store.open(tmp_path / "c")
    assert min(len(backup.read().documents) for backup in store.backups()) == 1
    store.close()


def test_inspect_knows_a_file_by_its_content(run, tmp_path):
    (tmp_path / "map.png").write_bytes(april())
    found = run("inspect", tmp_path / "map.png")
    assert (found["kind"], found["name"], found["max_health"]) == ("character", "Tam", 6)


def test_a_roll_may_begin_with_a_minus_and_repeats_with_its_seed(run):
    totals = run("roll", "-1d4", "--times", 80, "--seed", 1)["totals"]
    assert set(totals) == {-1, -2, -3, -4}
    assert run("roll", "--seed", 1, "--times", 80, "-1d4")["totals"] == totals


def test_odds_are_exact(run):
    found = run("odds", "2d6", "-", "10", "--at-least", -2)
    assert found == {"min": -8, "max": 2, "mean": -3, "at_least": 15 / 36}


@pytest.mark.parametrize(
    "line",
    [
        "roll",
        "roll 2d",
        "roll 2d6 --times 0",
        "roll 2d6 --loudly",
        "rol 2d6",
        "--loudly",
        "new c --rules chess",
        "check nowhere",
        "inspect nothing",
        "inspect .",
        "import nowhere nothing",
        "screenshot c out.png --size big",
    ],
)
def test_an_error_is_one_line_and_status_two(line, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)


def test_names_survive_an_ascii_locale(tmp_path):
    ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    folder, sheet = tmp_path / "Zoë 地図", tmp_path / "sheet"
    sheet.write_bytes(april(character_name="Þórr"))
    in_a_process(["-m", "narrator_desk"], "new", folder, **ascii)
    in_a_process(["-m", "narrator_desk"], "import", folder, sheet, **ascii)
    assert {each.name for each in read(folder).documents} == {"Zoë 地図", "Þórr"}


def test_inspecting_a_sheet_loads_neither_qt_nor_pillow(tmp_path):
    (tmp_path / "sheet").write_bytes(april())
    code = "import sys, narrator_desk.cli as c; c.main(); print(*sys.modules)"
    loaded = in_a_process(["-c", code], "inspect", tmp_path / "sheet").stdout.split()
    assert not {b"PySide6", b"PIL"} & set(loaded)


def test_screenshot_draws_the_sample_at_the_size_asked(run, tmp_path):
    from PIL import Image

    run("new", tmp_path / "c", "--sample")
    words = "screenshot", tmp_path / "c", tmp_path / "desk.png", "--size", "1366x768"
    in_a_process(["-m", "narrator_desk"], *words)
    with Image.open(tmp_path / "desk.png") as picture:
        assert picture.size == (1366, 768)


@pytest.mark.parametrize(
    ("options", "armor", "is_noticed"),
    [
        ((), 5, True),
        (("--edition", "july"), 5, False),
        (("--edition", "July", "--one-shot"), 7, False),
    ],
)
def test_new_takes_an_edition(run, tmp_path, capsys, options, armor, is_noticed):
    (tmp_path / "una").write_bytes(july())
    run("new", tmp_path / "c", *options)
    assert main(["import", str(tmp_path / "c"), str(tmp_path / "una")]) == 0
    assert ("Una is of the July edition" in "".join(capsys.readouterr())) == is_noticed
    assert run("show", tmp_path / "c", "una")["figures"]["Armor"] == armor


@pytest.mark.parametrize(
    "options",
    [("--edition", "may"), ("--rules", "simple-attack", "--one-shot"), ("--sample", "--one-shot")],
)
def test_new_refuses_an_edition_that_there_is_not(tmp_path, options):
    assert main(["new", str(tmp_path / "c"), *options]) == 2
    assert not (tmp_path / "c").exists()
