import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QGuiApplication

from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.monitors import other_displays, read_diagonal


@cache
def played(scale=1):
    """A laptop, a 43-inch 4K TV at some display scale, and a projector."""
    sizes = {"Laptop": (1920, 1080), "TV": (3840, 2160), "Projector": (1280, 720)}
    screens = [
        {"name": name, "x": 4000 * n, "y": 0, "width": width, "height": height}
        for n, (name, (width, height)) in enumerate(sizes.items())
    ]
    with TemporaryDirectory() as home:
        Path(home, "monitors.json").write_text(json.dumps({"screens": screens}))
        environment = {
            "QT_QPA_PLATFORM": "offscreen:configfile=monitors.json",
            "QT_SCREEN_SCALE_FACTORS": f"TV={scale}",
            "NARRATOR_DESK_HOME": home,
            "PYTHONPATH": str(Path(__file__).parents[4]),
        }
        command = [sys.executable, "-m", "tests.ui.features.player_screen.monitors"]
        done = subprocess.run(command, capture_output=True, cwd=home, env=os.environ | environment)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return json.loads(done.stdout)


def test_nothing_of_the_screen_is_loaded_until_it_opens():
    assert played()["loaded"] == []


def test_it_first_opens_full_screen_on_another_monitor():
    assert played()["first"] in [
        {"desk": "Laptop", "players": name, "full": True} for name in ("TV", "Projector")
    ]


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_an_inch_on_a_43_inch_4k_tv_is_102_and_a_half_pixels_at_any_scale(scale):
    assert played(scale)["pixels"] == [3840, 2160]
    assert played(scale)["inch"] == pytest.approx(102.5, abs=0.05)
    assert played(scale)["25 mm"] == pytest.approx(100.85, abs=0.05)


def test_a_display_that_lies_on_the_desks_is_a_mirror(monkeypatch):
    areas = QRect(0, 0, 1920, 1080), QRect(0, 0, 1280, 720), QRect(1920, 0, 1280, 720)
    desks, mirror, tv = (SimpleNamespace(geometry=lambda area=area: area) for area in areas)
    monkeypatch.setattr(QGuiApplication, "screens", lambda: [desks, mirror, tv])
    assert other_displays(desks) == [tv]


def test_the_monitor_and_its_diagonal_are_remembered():
    for name in "TV", "Projector":
        assert played()[f"remembered {name}"]["players"] == name
    assert played()["diagonals"] == [43, None]


def test_unplugging_the_players_monitor_hides_their_window():
    assert played()["players unplugged"] == {"desk": "Laptop", "players": False, "full": False}


def test_a_desk_that_shares_its_monitor_stays_when_another_goes():
    assert played()["another unplugged"] == {"desk": "Laptop", "players": "Laptop", "full": False}


def test_a_desk_that_loses_its_monitor_never_lands_on_the_players_unasked():
    assert played()["narrator unplugged, with a spare"]["desk"] == "Projector"
    assert played()["narrator unplugged"] == {"desk": False, "players": "TV", "full": True}
    assert played()["narrator plugged in"]["desk"] == "Laptop"
    assert played()["asked for"] == {"desk": "TV", "players": False, "full": False}


@pytest.mark.parametrize("text", ["big", "0", "-43", "nan", "inf", "4300"])
def test_a_diagonal_that_no_tv_has_is_refused(text):
    with pytest.raises(Refusal, match="from 7 to 200"):
        read_diagonal(text)
