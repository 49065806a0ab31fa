"""A banner that leads from a party to the end of a first fight. Each step ends by being done."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QShortcut

from narrator_desk.campaign import fights
from narrator_desk.campaign.session import Change
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Id
from narrator_desk.model.encounters import Encounter, Side, Stage, current_encounter
from narrator_desk.model.events import OutcomeApplied, Roll
from narrator_desk.ui.core.desk import BannerButton, Desk
from narrator_desk.ui.kit.timers import single_shot

_TOPIC = "first steps"


class _Lesson(Enum):
    """The steps that the campaign cannot tell are over."""

    CHOICES = auto()
    ATTACK = auto()
    TURN = auto()


class _Step(NamedTuple):
    words: str
    buttons: Sequence[BannerButton] = ()
    lesson: _Lesson | None = None
    is_last: bool = False


class FirstSteps(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window)
        self._desk, self._step = desk, _Step("")
        self._learned: set[_Lesson] = set()
        self._passed: set[Id] = set()
        self._keys = [QShortcut(QKeySequence(key), desk.window) for key in ("Alt+N", "Alt+S")]
        self._keys[0].activated.connect(self._go_on)
        self._keys[1].activated.connect(self.end)
        # Not at once, since one change may both finish a lesson and pass the turn.
        self._soon = single_shot(self, self._show)
        desk.changed.connect(self._follow)
        desk.turn_passed.connect(self._turn_passed)
        self._show()

    def end(self) -> None:
        desk = self._desk
        desk.changed.disconnect(self._follow)
        desk.turn_passed.disconnect(self._turn_passed)
        desk.settings.put("toured", "yes")
        desk.post(_TOPIC, "")
        self._soon.stop()
        for part in *self._keys, self:
            part.setParent(None)
            part.deleteLater()

    def _follow(self, change: Change) -> None:
        events = change.entry.events if change.entry else ()
        acted = any(isinstance(each, Roll | OutcomeApplied) for each in events)
        if acted and self._step.lesson is _Lesson.ATTACK:
            self._learned.add(_Lesson.ATTACK)
        self._soon.start(0)

    def _turn_passed(self) -> None:
        if self._step.lesson is _Lesson.TURN:
            self._learned.add(_Lesson.TURN)

    def _go_on(self) -> None:
        if self._step.lesson:
            self._learned.add(self._step.lesson)
            self._show()
        elif self._step.buttons:
            self._step.buttons[0][1]()

    def _show(self) -> None:
        step, before = self._next_step(), self._step
        self._step = step
        if _shown(step) != _shown(before):
            self._desk.settings.put("toured", "yes" if step.is_last else "begun")
            self._desk.post(_TOPIC, step.words, [*step.buttons, ("Close the guide", self.end)])

    def _next_step(self) -> _Step:
        desk, fight = self._desk, current_encounter(self._desk.documents)
        if fight and fight.stage is Stage.RUNNING:
            return self._in_the_fight()
        if not party(desk.documents):
            sheets = [self._command("Import sheets…", "import files")] if desk.system.sheets else []
            add = self._command("Add a character", "new character")
            return _Step("Begin with the party: the characters of your players.", [add, *sheets])
        if _Lesson.ATTACK in self._learned or (fight and fight.stage is Stage.ENDED):
            return self._after_the_fight() or self._before_the_fight(fight)
        return self._choices() or self._before_the_fight(fight)

    def _choices(self) -> _Step | None:
        """One character at a time, so that the banner keeps to a line."""
        documents = self._desk.documents
        still = partial(self._desk.system.still_to_choose, documents)
        left = [each for each in party(documents) if each.id not in self._passed and still(each)]
        if not left or _Lesson.CHOICES in self._learned:
            return None
        first, *others = left
        buttons: list[BannerButton] = [("Open the sheet", partial(self._open, first.id))]
        if others:
            buttons.append(
                (f"Next character ({len(others)})", partial(self._pass, first.id, others[0].id))
            )
        return _Step(still(first), [*buttons, ("Choose later", self._go_on)], _Lesson.CHOICES)

    def _pass(self, id: Id, following: Id) -> None:
        self._passed.add(id)
        if self._desk.opened and self._desk.opened.id == id:
            self._open(following)
        self._show()

    def _before_the_fight(self, current: Encounter | None) -> _Step:
        known = (*filter(None, [current]), *self._desk.documents.all(Encounter))
        waiting = (each for each in known if each.stage is Stage.PREPARED)
        if ready := next((e for e in waiting if any(m.side is Side.ENEMY for m in e.roster)), None):
            start = "Start this fight", partial(self._start, ready)
            return _Step(f"“{ready.name}” is ready. Try anything: Undo takes it back.", [start])
        generate = self._command("Make a fight for me…", "generate encounter")
        pick = "Pick foes…", self._pick_foes
        return _Step("Now the party needs someone to fight.", [generate, pick])

    def _in_the_fight(self) -> _Step:
        if _Lesson.ATTACK not in self._learned:
            words = "Attack: click a target in Turn order. Then, in Action, press Roll and Apply."
            return _Step(words, lesson=_Lesson.ATTACK)
        if _Lesson.TURN not in self._learned:
            words = "The Log tells what happened. Now press Next turn, below the turn order."
            return _Step(words, lesson=_Lesson.TURN)
        words = "Play on. To hurt or heal someone, click them, then Damage or Heal in Action."
        return _Step(words, [self._command("End this fight", "end fight")])

    def _after_the_fight(self) -> _Step | None:
        if not any(each.stage is Stage.ENDED for each in self._desk.documents.all(Encounter)):
            return None
        words = (
            "That was a whole fight. Any loot is below the turn order. Next, a place to explore?"
        )
        return _Step(words, [("Generate a place…", self._explore)], is_last=True)

    def _command(self, label: str, key: str) -> BannerButton:
        return label, partial(self._desk.run, key)

    def _open(self, id: Id) -> None:
        self._desk.run("prepare workspace")
        self._desk.open(self._desk.documents.get(id, Creature))

    def _explore(self) -> None:
        self.end()
        self._desk.run("generate place")

    def _pick_foes(self) -> None:
        self._desk.run("run workspace")
        self._desk.run("add creatures")

    def _start(self, fight: Encounter) -> None:
        self._desk.run("run workspace")
        self._desk.do(f"Start {fight.name}", partial(fights.start, encounter=fight.id))


def _shown(step: _Step) -> list[str]:
    return [step.words, *(label for label, _ in step.buttons)]


def begin(desk: Desk) -> None:
    for running in desk.window.children():
        if isinstance(running, FirstSteps):
            running.end()
    FirstSteps(desk)
