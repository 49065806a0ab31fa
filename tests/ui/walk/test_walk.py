"""Random use of the real window raises nothing, warns of nothing, and can all be undone."""

import os
import sys
import threading

import pytest

from narrator_desk.ui.faults import surviving
from tests.fixtures.games import FURNISHED
from tests.ui.walk.walker import Walk

STEPS = int(os.environ.get("WALK_STEPS", "300"))
SEEDS = [int(seed) for seed in os.environ.get("WALK_SEEDS", "1").split()]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("rules", FURNISHED)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_walk(shell, monkeypatch, tmp_path, qtlog, rules, seed):
    raised = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: raised.append(error))
    monkeypatch.setattr(threading, "excepthook", lambda thread: raised.append(thread.exc_value))

    def check():
        if raised:
            raise raised[0]
        assert not [each.message for each in qtlog.records if not each.ignored]

    with Walk(shell, monkeypatch, tmp_path / "files", rules, seed, check) as walk:
        surviving(lambda: (walk.go(STEPS), walk.finish()))
