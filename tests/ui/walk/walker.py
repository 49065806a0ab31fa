"""Walks through the real window at random, from a seed, and checks what must always hold."""

from collections import Counter, deque
from functools import partial
from random import Random

from PySide6.QtCore import QEvent, QMetaObject, Qt, QThread, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from narrator_desk.exchange import new_campaigns
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store.folder import verify
from narrator_desk.store.store import Store
from narrator_desk.ui.features.player_screen.inline_prompt import Prompt
from narrator_desk.ui.shell.error_reporter import alone
from tests.ui.narrator import Narrator
from tests.ui.walk import tasks
from tests.ui.walk.clockwork import Clockwork
from tests.ui.walk.controls import Gestures, Step
from tests.ui.walk.hands import Hands
from tests.ui.walk.leaks import LeakWatch
from tests.ui.walk.markers import Markers, planted
from tests.ui.walk.surroundings import Computer, seed_the_desk

_LONGEST_ABSENCE = 60
"""Steps in another campaign, before the walk goes back to its own."""
_BETWEEN_TRIALS, _PATIENCE = 50, 40
_PAUSES = 0, 0, 20, 100, 400, 3000
"""Milliseconds between steps."""


class Sitting:
    """One campaign, from when it was opened."""

    def __init__(self, store):
        self.store, self.session = store, store.session
        self._first = _state(self.session.documents, self.session.log)

    def check(self, undo, redo):
        session, last = self.session, _state(self.session.documents, self.session.log)
        saved, steps = verify(self.store.folder), len(session.done)
        assert _state(saved.documents, saved.log) == last, "What was saved reopens differently"
        for way, state in (undo, self._first), (redo, last):
            for _ in range(steps):
                way()
            assert _state(session.documents, session.log) == state, f"After each {way.__name__}"


class Walk:
    """`check` is called after every step, to raise whatever Qt has swallowed."""

    def __init__(self, shell, monkeypatch, folder, rules, seed, check):
        self.shell, self.narrator, self._check = shell, Narrator(shell), check
        self.random, self.hands = Random(seed), Hands()
        self.gestures = Gestures(self.hands, self.random)
        self.computer = Computer(monkeypatch, folder, self.random)
        self.tried, self.trail, self.taken = Counter(), deque(maxlen=25), 0
        self._clockwork = Clockwork(monkeypatch)
        seed_the_desk(monkeypatch, seed)
        monkeypatch.setattr(QDialog, "exec", lambda dialog: self._sit_through(dialog))
        self.markers, sample = Markers(), new_campaigns.sample
        self.leaks = LeakWatch(monkeypatch, self.markers)
        monkeypatch.setattr(
            new_campaigns, "sample", lambda game: planted(sample(game), self.markers)
        )
        self._sittings, opened = [], Store.open
        monkeypatch.setattr(Store, "open", lambda *given: self._sit(opened(*given)))
        shell.create(SYSTEMS[rules], None)
        self.narrator.sit_down()
        self._home, self._away = self.desk.store.folder, 0
        self._errand = tasks.show_the_players(self)
        self._aside = iter(())
        self._watch = QTimer(interval=50, timeout=_close_blocking_menu)
        QMetaObject.invokeMethod(self._watch, "start")  # By the real clock.

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        if error:
            alone(error).add_note("\n".join(["The last steps:", *self.trail]))
        self._watch.stop()
        self.shell.players.close()
        QApplication.clipboard().clear()
        while popup := QApplication.activePopupWidget():
            popup.close()

    @property
    def window(self):
        return self.shell.window

    @property
    def desk(self):
        return self.window.desk

    def pick(self, options, name):
        """One of them, and more likely one that has been tried less."""
        weights = [1 / (1 + self.tried[name(each)]) for each in options]
        (option,) = self.random.choices(options, weights)
        self.tried[name(option)] += 1
        return option

    def go(self, steps, weights):
        """`weights` say how often each errand is run."""
        while self.taken < steps:
            window = self.window
            self._take(self._next(weights))
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if self.window is not window:
                self._errand = self._aside = iter(())
                self._follow()
            if self.taken % _BETWEEN_TRIALS == 0:
                self.leaks.try_everything(self.desk)

    def wait_for(self, done):
        """Let work that the desk does in slices go on, for as long as a narrator would."""
        for _ in range(_PATIENCE):
            if not done():
                self._clockwork.advance(_PAUSES[-1])
                self.narrator.settle()

    def finish(self):
        """With the panes watching, undo everything and redo it."""
        self.leaks.try_everything(self.desk)
        self.trail.append("undo and redo everything")
        self.desk.store.flush()
        self._sittings[-1].check(self.desk.undo, self.desk.redo)
        self.narrator.settle()
        self._check()

    def _next(self, weights):
        if step := self._attend():
            return step
        self._away = 0 if self.desk.store.folder == self._home else self._away + 1
        if self._away > _LONGEST_ABSENCE:
            return Step("go back to the first campaign", lambda: self.shell.open(self._home))
        while not (step := next(self._errand, None)):
            untried = [each for each in weights if not self.tried[each]]
            (errand,) = untried[:1] or self.random.choices(list(weights), weights.values())
            self.tried[errand] += 1
            self._errand = errand(self)
        return step

    def _attend(self):
        """To a pop-up or a dialog, if there is one."""
        if popup := QApplication.activePopupWidget():
            return self.gestures.answer(popup, self.pick)
        if not (step := next(self._aside, None)) and (dialog := tasks.open_dialog()):
            self._aside = tasks.see_to(self, dialog)
            step = next(self._aside)
        if not step and self.window and (prompt := self._open_prompt()):
            self._aside = tasks.answer(self, prompt)
            step = next(self._aside, None)
        return step

    def _open_prompt(self):
        prompts = (each for each in self.window.findChildren(Prompt) if each.is_open)
        return next(prompts, None)

    def _take(self, step):
        self.taken += 1
        self.trail.append(f"{self.taken}: {step.told}")
        step.take()
        self._clockwork.advance(self.random.choice(_PAUSES))
        self.narrator.settle()
        self._check()
        self.computer.forget_secrets()
        if self.window:
            self.leaks.after_a_step(self.desk)
        assert not _strays(), "A widget with no parent has come up as a window"

    def _sit_through(self, dialog):
        """Stands in for `exec`, which would wait for ever."""
        self.hands.release()
        dialog.setModal(True)
        dialog.show()
        self.narrator.settle()
        before, self._aside = self._aside, iter(())
        while dialog.isVisible():
            self._take(self._attend())
        self._aside = before
        return dialog.result()

    def _sit(self, store):
        self._sittings.append(Sitting(store))
        store.session.listeners.insert(0, partial(self.markers.follow, store.session.documents))
        return store

    def _follow(self):
        """The window has gone, for another theme or campaign or because the walk has quit."""
        if not self.window:
            self.shell.start(None)
        while len(self._sittings) > 1:
            left = self._sittings.pop(0)
            left.check(left.session.undo, left.session.redo)
        self.window.activateWindow()
        self.narrator.settle()


def _state(documents, log):
    return {each.id: each for each in documents}, list(log)


def _strays():
    windows = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    return [w for w in windows if w.windowType() == Qt.WindowType.Window and not w.windowTitle()]


def _close_blocking_menu():
    """Qt's own menus, such as a scroll bar's, wait in a loop of their own."""
    if QThread.currentThread().loopLevel() and (menu := QApplication.activePopupWidget()):
        menu.close()
