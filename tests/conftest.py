import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from narrator_desk.rules import registry
from tests.fixtures import mythlight_fight
from tests.fixtures.game_table import GameTable

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # Leaves the real desktop alone.

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test's settings, locks and backups to itself."""
    monkeypatch.setenv("NARRATOR_DESK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def duel(monkeypatch):
    """Make the desk know the small game of `tests/fixtures/duel.py`."""
    monkeypatch.setitem(registry.IMPORT_PATHS, "duel", "tests.fixtures.duel:DUEL")


@pytest.fixture
def table():
    """Odo, the caster Yevna and a Ghoul, each with 20 Health, on Odo's turn. It takes orders."""
    hero, npc = mythlight_fight.hero, mythlight_fight.npc
    party = hero("Odo"), hero("Yevna", caster=True, level=3)
    table = GameTable.of("mythlight", *party, foes=[npc("Ghoul")])
    table.do("start the fight")
    return table


@pytest.fixture
def real_files():
    """Other people's files, which are kept beside the checkout and never in it."""
    folder = Path(__file__).parents[2] / "shared" / "files"
    if not folder.is_dir():
        pytest.skip("the real sample files are not beside this checkout")
    return folder
