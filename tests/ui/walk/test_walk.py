"""Random use of the real window raises nothing, gives away no secret, and can all be undone."""

import os
import sys
import threading

import pytest

from narrator_desk.campaign.players import aliases
from narrator_desk.ui.shell.error_reporter import surviving
from tests.fixtures.games import FURNISHED
from tests.ui.walk import secret_errands, tasks
from tests.ui.walk.walker import Walk

STEPS = int(os.environ.get("WALK_STEPS", "300"))
SEEDS = [int(seed) for seed in os.environ.get("WALK_SEEDS", "1").split()]
PLAY = {
    tasks.fight: 5,
    tasks.move_a_token: 1,
    tasks.change_of_mind: 1,
    tasks.show_the_players: 3,
}
NEAR_SECRETS = secret_errands.ERRANDS | PLAY
OUTPUTS = {
    *("slide GameSlide", "slide NoteHandout", "text on the screen", "export", "file name"),
    *("possible handout", "possible recap", "possible draw", "possible export"),
}
DOINGS = "Alias for", "Show a draw", "Place a label", "End the evening"
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture
def start_walk(shell, monkeypatch, tmp_path, qtlog):
    raised = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: raised.append(error))
    monkeypatch.setattr(threading, "excepthook", lambda thread: raised.append(thread.exc_value))

    def check():
        if raised:
            raise raised[0]
        assert not [each.message for each in qtlog.records if not each.ignored]

    return lambda rules, seed: Walk(shell, monkeypatch, tmp_path / "files", rules, seed, check)


@pytest.mark.parametrize("rules", FURNISHED)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_walk(start_walk, rules, seed):
    with start_walk(rules, seed) as walk:
        surviving(lambda: (walk.go(STEPS, tasks.ERRANDS | secret_errands.ERRANDS), walk.finish()))


@pytest.mark.parametrize("rules", FURNISHED)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_that_stays_near_the_secrets_reaches_every_output(start_walk, rules, seed):
    def unreached():
        steps = " ".join(change.name for change in walk.desk.session.done)
        return [*(OUTPUTS - walk.leaks.read.keys()), *(e for e in DOINGS if e not in steps)]

    def go():
        walk.go(STEPS // 3, NEAR_SECRETS)
        while unreached() and walk.taken < STEPS + 500:
            walk.go(walk.taken + 10, NEAR_SECRETS)
        assert not unreached()
        walk.finish()

    with start_walk(rules, seed) as walk:
        surviving(go)


def test_a_walk_notices_a_true_name_on_the_screen(start_walk, monkeypatch):
    with start_walk(FURNISHED[0], 1) as walk:
        monkeypatch.setattr(aliases, "alias_of", lambda documents, someone: "")
        with pytest.raises(AssertionError, match="Hushtruename"):
            walk.go(5, PLAY)
