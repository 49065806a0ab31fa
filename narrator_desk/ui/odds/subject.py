"""One of the two things compared: some dice, a check or an attack."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from narrator_desk.dice.notation import parse
from narrator_desk.dice.odds import odds
from narrator_desk.dice.tally import Tally, tally
from narrator_desk.forecast import spreads
from narrator_desk.forecast.spreads import Spread
from narrator_desk.model.creatures import Creature, Role, party, with_role
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Edit
from narrator_desk.model.encounters import Encounter, on_table
from narrator_desk.model.questions import Answer, Dice
from narrator_desk.model.sifting import on_offer
from narrator_desk.model.wording import minus, percent
from narrator_desk.refusal import Refusal
from narrator_desk.ui.action.questions import Questions
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.theme import Type
from narrator_desk.ui.widgets.fields import Choice, Text
from narrator_desk.ui.widgets.layout import STRETCH, column, framed, row
from narrator_desk.ui.widgets.text import Label, restyle
from narrator_desk.ui.widgets.timing import once

DICE, CHECK, ATTACK = KINDS = "Dice", "Check", "Attack"

_TYPING_MS = 150
_NOTHING = Tally.of({})


class Subject(QWidget):
    """A check or an attack has the same controls as in the Action pane."""

    changed = Signal()

    def __init__(self, desk: Desk, letter: str, ink: str, notation: str) -> None:
        super().__init__()
        self._desk, self.letter, self.ink = desk, letter, ink
        self._given: dict[str, Answer] = {}
        self.tally = _NOTHING
        self.kind, self.dice = Choice(KINDS), Text("Dice to compare, such as 3d6kh2")
        self.actor, self.target, self.deed = Choice(), Choice(), Choice()
        self.questions, self.summary = Questions(), Label(type=Type.STRONG, wrap=True)
        self.kind.load(DICE)
        self.dice.load(notation)
        self._typing = once(self, self.refresh)
        self.dice.edited.connect(lambda: self._typing.start(_TYPING_MS))
        self.questions.answered.connect(self._answer)
        self._assemble()

    def refresh(self) -> None:
        kind = self.kind.currentText()
        self.dice.setVisible(kind == DICE)
        self.actor.setVisible(kind != DICE)
        self._aiming.setVisible(kind == ATTACK)
        self.questions.setVisible(kind != DICE)
        try:
            self.tally, said = {DICE: self._dice, CHECK: self._check, ATTACK: self._attack}[kind]()
            restyle(self.summary, "ink", "plain")
        except Refusal as refusal:
            self.tally, said = _NOTHING, str(refusal)
            restyle(self.summary, "ink", "bad")
        self.summary.setText(said)
        self.changed.emit()

    def _assemble(self) -> None:
        names = {
            "is": self.kind,
            "creature": self.actor,
            "attack": self.deed,
            "target": self.target,
        }
        for name, choice in names.items():
            choice.setAccessibleName(f"{self.letter} {name}")
            choice.edited.connect(self._begin_again)
        self.dice.setAccessibleName(f"{self.letter} dice")
        mark = Label(f"■ {self.letter}", Type.STRONG)
        mark.setStyleSheet(f"color: {self.ink}")
        self._aiming = framed(row((self.deed, 1), Label("at", ink="dim"), (self.target, 1)))
        top = row(mark, self.kind, (self.dice, 1), (self.actor, 1))
        self.setLayout(column(top, self._aiming, self.summary, self.questions, STRETCH))

    def _dice(self) -> tuple[Tally, str]:
        if not (notation := self.dice.text().strip()):
            return _NOTHING, ""
        found = odds(expression := parse(notation))
        low, high = ("no limit" if end is None else minus(end) for end in (found.min, found.max))
        said = f"Mean {_figure(float(found.mean))} · {low} to {high}"
        try:
            return tally(expression.steps), said
        except Refusal as refusal:
            return _NOTHING, f"{said}. {refusal}"

    def _check(self) -> tuple[Tally, str]:
        actor = self._chosen(self.actor, self._creatures(), 0)
        self._ask(self._desk.system.deeds.check([actor]).edit)
        spread = spreads.of_check(self._desk.documents, actor, self._given)
        return _tallied(spread), f"Succeeds {percent(spread.success)}{_critical(spread)}"

    def _attack(self) -> tuple[Tally, str]:
        documents, creatures = self._desk.documents, self._creatures()
        actor = self._chosen(self.actor, creatures, 0)
        target = self._chosen(self.target, creatures, len(party(documents)))
        deeds = {deed.key: deed for deed in spreads.attacks(documents, actor, target)}
        labels = {deed.label: key for key, deed in reversed(deeds.items())}
        edit = deeds[self._chosen(self.deed, dict(reversed(labels.items())), 0)].edit
        self._ask(edit)
        spread = spreads.of_attack(documents, edit, actor, target, self._given)
        vitals = self._desk.system.creatures.vitals(documents, target)
        drops = percent(spread.at_least(vitals.health + vitals.shield))
        said = f"Hits {percent(spread.success)}{_critical(spread)}"
        return _tallied(spread), f"{said} · mean damage {_figure(spread.mean)} · drops it {drops}"

    def _creatures(self) -> dict[str, Id]:
        """The party, then those in the encounter at hand, then the bestiary."""
        desk, documents = self._desk, self._desk.documents
        fight = documents.find(desk.preparing, Encounter) if desk.in_preparation else None
        roster = fight.roster if (fight := fight or on_table(documents)) else ()
        near = (documents.get(member.creature, Creature) for member in roster)
        others = with_role(documents, Role.CHARACTER, Role.INDIVIDUAL, Role.STATBLOCK)
        return on_offer({c.id: c for c in (*party(documents), *near, *others)}.values())

    def _chosen(self, choice: Choice, options: dict[str, str], usual: int) -> str:
        """What the narrator has chosen, if it is still there."""
        if not options:
            raise Refusal("Add a character or an NPC first.")
        values = list(options.values())
        value = options.get(choice.currentText()) or values[min(usual, len(values) - 1)]
        choice.options = options
        choice.load(value)
        return value

    def _ask(self, edit: Edit) -> None:
        asked = spreads.asked(self._desk.documents, edit, self._given)
        self.questions.load([each for each in asked if not isinstance(each, Dice)])

    def _answer(self, key: str, answer: Answer) -> None:
        self._given[key] = answer
        self.refresh()

    def _begin_again(self) -> None:
        self._given = {}
        self.refresh()


def _tallied(spread: Spread) -> Tally:
    return Tally.of({bar.total: bar.chance for bar in spread.bars})


def _critical(spread: Spread) -> str:
    return f" · critical {percent(spread.critical)}" if spread.critical else ""


def _figure(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").rstrip(".").replace("-", "−")
