"""Two computers, and a sync program that delivers files late, out of order and in conflict.

`SYNC_RUNS=500` tries more seeds.
"""

import os
import random
from itertools import count

import pytest

from narrator_desk.model.documents import Campaign
from narrator_desk.model.events import Noted
from narrator_desk.rules.mythlight.documents import Npc
from narrator_desk.store import saver
from narrator_desk.store import store as store_module
from narrator_desk.store.folder import Incomplete, create, verify
from narrator_desk.store.recovery import is_arriving
from narrator_desk.store.saver import SaveKind
from narrator_desk.store.store import Store
from narrator_desk.store.verified_files import intact_image
from tests.store.conftest import Chart, Desk

SEEDS = sorted({*range(int(os.environ.get("SYNC_RUNS", 15))), 76})
"""In 76, a line of the log is dropped that only the other computer's backups have."""


class Cloud:
    """Syncs one file at a time. Of two changes, it keeps both or silently drops one."""

    def __init__(self, chance):
        self.files, self._chance, self._copies = {}, chance, count(2)

    def pending(self, computer):
        here = computer.files()
        names = here.keys() | self.files.keys() | computer.synced.keys()
        states = ((n, {here.get(n), self.files.get(n), computer.synced.get(n)}) for n in names)
        return sorted(name for name, seen in states if len(seen) > 1)

    def sync(self, computer, name):
        ours, theirs = computer.files().get(name), self.files.get(name)
        if ours == computer.synced.get(name):
            winner = theirs
        elif theirs in (computer.synced.get(name), ours) or not (ours and theirs):
            winner = ours if theirs == computer.synced.get(name) else ours or theirs
        else:
            winner, loser = self._chance.sample([ours, theirs], 2)
            if self._chance.random() < 0.6:
                self.files[name.replace(".", f" {next(self._copies)}.", 1)] = loser
        self.files[name] = computer.synced[name] = winner
        if winner != ours:
            (path := computer.folder / name).unlink(missing_ok=True)
            if winner is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(winner)


class Computer:
    def __init__(self, place, monkeypatch):
        self.folder, self._home, self._monkeypatch = (
            place / "Saltmarsh",
            place / "home",
            monkeypatch,
        )
        self.synced, self.store = {}, None

    def files(self):
        found = Desk.files(self.folder).items()
        return {path.relative_to(self.folder).as_posix(): data for path, data in found}

    def use_home(self):
        self._monkeypatch.setenv("NARRATOR_DESK_HOME", str(self._home))

    def open(self):
        """Or reload. Files that are yet to arrive are the only reason that it may not."""
        self.use_home()
        if not is_arriving(self.folder):
            self.close()
            self.store = Store.open(self.folder)
            self.wait()
        elif not self.store:
            with pytest.raises(Incomplete):
                Store.open(self.folder)

    def wait(self):
        self.store.flush()
        self.store.do_idle_work()

    def close(self):
        if self.store:
            self.store.close()
        self.store = None

    def crash(self):
        with self._monkeypatch.context() as patch:
            patch.setattr(Store, "back_up_now", lambda *_: None)
            self.close()

    def play(self, name):
        """Each step also drops the map's last revision and a picture, which are then deleted."""

        def edit(draft):
            draft.put(Npc(id=name, name=name, portrait=draft.attach(name.encode(), "png")))
            draft.put(
                Npc(id="Mimic", name="Mimic", portrait=draft.attach(f"{name}?".encode(), "png"))
            )
            draft.put(Chart(id="map", name="map", tiles=name))
            draft.tell(Noted(name))

        self.store.session.apply("Play", edit)
        self.wait()

    def steps(self):
        return Desk.names(self.store.session.documents) - {"Mimic"}

    def recoverable_steps(self):
        """Whole, and open or on offer or kept for good. A backup that will be thinned is none."""
        self.use_home()
        store, reached = self.store, set()
        kept = (each for each in store.backups() if each.lasting or not each.is_ordinary)
        for backup in (None, *store.offers, *kept):
            if backup:
                store.restore(backup)
            documents, logged = store.session.documents, Desk.lines(store.session.log)
            for name in self.steps():
                if name in logged and intact_image(documents.lookup(name).portrait, self.folder):
                    reached.add(name)
        return reached


class World:
    def __init__(self, tmp_path, monkeypatch, seed):
        self.chance = random.Random(seed)
        self.cloud, self.played = Cloud(self.chance), set()
        self.computers = [Computer(tmp_path / name, monkeypatch) for name in ("desktop", "laptop")]
        create(self.computers[0].folder, [Campaign(name="Saltmarsh", rules="mythlight")])
        self.finish_syncing()

    def step(self, may_play):
        computer, roll = self.chance.choice(self.computers), self.chance.random()
        computer.use_home()
        if roll < 0.5:
            pending = self.cloud.pending(computer)
            for name in self.chance.sample(pending, self.chance.randint(0, len(pending))):
                self.cloud.sync(computer, name)
        elif not computer.store or roll < 0.58:
            computer.open()
        elif roll < 0.66:
            self.chance.choice([computer.close, computer.crash])()
        elif roll < 0.76 and computer.store.offers and not computer.store.state.replaced:
            answer = self.chance.choice([computer.store.restore, computer.store.dismiss])
            answer(computer.store.offers[0])
        elif may_play(computer):
            computer.play(name := f"Step {len(self.played)}")
            self.played.add(name)
        if computer.store:
            computer.wait()
        return computer

    def finish_syncing(self):
        while any(map(self.cloud.pending, self.computers)):
            for computer in self.computers:
                for name in self.cloud.pending(computer):
                    self.cloud.sync(computer, name)

    def sync_and_reopen(self):
        """Each computer opens the campaign once more, and the sync program catches up."""
        for computer in self.computers:
            computer.close()
        for computer in self.computers * 2:
            self.finish_syncing()
            computer.open()
            computer.close()
        self.finish_syncing()
        for computer in self.computers:
            verify(computer.folder)
            computer.open()


@pytest.fixture
def world(desk, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(saver, "GATHER_SECONDS", 600)
    monkeypatch.setattr(store_module, "_START_UP_SECONDS", 0)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    world = World(tmp_path, monkeypatch, seed)
    yield world
    for computer in world.computers:
        computer.close()


@pytest.mark.parametrize("seed", SEEDS)
def test_no_step_is_ever_lost(world):
    for _ in range(80):
        world.step(may_play=lambda computer: True)
    world.sync_and_reopen()
    desktop, laptop = world.computers
    assert desktop.recoverable_steps() | laptop.recoverable_steps() == world.played


@pytest.mark.parametrize("seed", SEEDS)
def test_taking_turns_raises_no_alarm_and_leaves_one_whole_campaign(world):
    for _ in range(80):
        if store := world.step(may_play=lambda computer: computer.steps() == world.played).store:
            assert store.state.kind in (SaveKind.SAVED, SaveKind.OUTDATED)
            assert not store.offers
    world.sync_and_reopen()
    for computer in world.computers:
        logged = Desk.lines(computer.store.session.log)
        assert logged == [f"Step {number}" for number in range(len(world.played))]
        assert (computer.steps(), computer.store.offers) == (world.played, [])
        assert not computer.store.findings.missing
