"""One of the two things compared: some dice, a check or an attack."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from narrator_desk.dice.distribution import Distribution, distribution
from narrator_desk.dice.notation import parse
from narrator_desk.dice.odds import odds
from narrator_desk.forecast import exact_odds
from narrator_desk.forecast.exact_odds import ExactOdds
from narrator_desk.model.creatures import Creature, Role, party, with_role
from narrator_desk.model.document_filter import choice_labels
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Edit
from narrator_desk.model.encounters import Encounter, current_encounter
from narrator_desk.model.questions import Answer, DiceQuestion
from narrator_desk.model.wording import percent, unicode_minus
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.question_controls import QuestionList
from narrator_desk.ui.kit.fields import Choice, Text
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row
from narrator_desk.ui.kit.theme import TextStyle, restyle
from narrator_desk.ui.kit.timers import single_shot

DICE, CHECK, ATTACK = KINDS = "Dice", "Check", "Attack"

_TYPING_MS = 150
_NOTHING = Distribution.of({})


class OddsInput(QWidget):
    """A check or an attack has the same controls as in the Action pane."""

    changed = Signal()

    def __init__(self, desk: Desk, letter: str, ink: str, notation: str) -> None:
        super().__init__()
        self._desk, self.letter, self.ink = desk, letter, ink
        self._given: dict[str, Answer] = {}
        self.distribution = _NOTHING
        self.kind, self.dice = (
            Choice(KINDS, f"{letter} is"),
            Text("Dice to compare, such as 3d6kh2"),
        )
        names = "creature", "target", "attack"
        self.actor, self.target, self.action = (Choice(name=f"{letter} {each}") for each in names)
        self.questions, self.summary = QuestionList(), Label(type=TextStyle.STRONG, wrap=True)
        self.kind.display(DICE)
        self.dice.display(notation)
        self._typing = single_shot(self, self.refresh)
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
            work_out = {DICE: self._dice, CHECK: self._check, ATTACK: self._attack}[kind]
            self.distribution, text = work_out()
            restyle(self.summary, "ink", "plain")
        except Refusal as refusal:
            self.distribution, text = _NOTHING, str(refusal)
            restyle(self.summary, "ink", "bad")
        self.summary.setText(text)
        self.changed.emit()

    def _assemble(self) -> None:
        for choice in self.kind, self.actor, self.action, self.target:
            choice.edited.connect(self._reset)
        self.dice.setAccessibleName(f"{self.letter} dice")
        swatch = Label(f"■ {self.letter}", TextStyle.STRONG)
        swatch.setStyleSheet(f"color: {self.ink}")
        self._aiming = framed(row((self.action, 1), Label("at", ink="dim"), (self.target, 1)))
        top = row(swatch, self.kind, (self.dice, 1), (self.actor, 1))
        self.setLayout(column(top, self._aiming, self.summary, self.questions, STRETCH))

    def _dice(self) -> tuple[Distribution, str]:
        if not (notation := self.dice.text().strip()):
            return _NOTHING, ""
        found = odds(expression := parse(notation))
        ends = found.min, found.max
        low, high = ("no limit" if end is None else unicode_minus(end) for end in ends)
        text = f"Mean {_number_text(float(found.mean))} · {low} to {high}"
        try:
            return distribution(expression.steps), text
        except Refusal as refusal:
            return _NOTHING, f"{text}. {refusal}"

    def _check(self) -> tuple[Distribution, str]:
        actor = self._chosen(self.actor, self._creatures(), 0)
        self._ask(self._desk.system.actions.check([actor]).edit)
        exact = exact_odds.check_odds(self._desk.documents, actor, self._given)
        return _distribution_of(exact), f"Succeeds {percent(exact.success)}{_critical(exact)}"

    def _attack(self) -> tuple[Distribution, str]:
        documents, creatures = self._desk.documents, self._creatures()
        actor = self._chosen(self.actor, creatures, 0)
        target = self._chosen(self.target, creatures, len(party(documents)))
        actions = {action.key: action for action in exact_odds.attacks(documents, actor, target)}
        labels = {action.label: key for key, action in reversed(actions.items())}
        edit = actions[self._chosen(self.action, dict(reversed(labels.items())), 0)].edit
        self._ask(edit)
        exact = exact_odds.attack_odds(documents, edit, actor, target, self._given)
        vitals = self._desk.system.creatures.vitals(documents, target)
        drops = percent(exact.at_least(vitals.health + vitals.shield))
        text = f"Hits {percent(exact.success)}{_critical(exact)}"
        text += f" · mean damage {_number_text(exact.mean)} · drops it {drops}"
        return _distribution_of(exact), text

    def _creatures(self) -> dict[str, Id]:
        """The party, then those in the encounter at hand, then the bestiary."""
        desk, documents = self._desk, self._desk.documents
        fight = documents.find(desk.preparing, Encounter) if desk.in_preparation else None
        roster = fight.roster if (fight := fight or current_encounter(documents)) else ()
        near = (documents.get(member.creature, Creature) for member in roster)
        others = with_role(documents, Role.CHARACTER, Role.INDIVIDUAL, Role.STATBLOCK)
        return choice_labels({c.id: c for c in (*party(documents), *near, *others)}.values())

    def _chosen(self, choice: Choice, options: dict[str, str], usual: int) -> str:
        """What the narrator has chosen, if it is still there."""
        if not options:
            raise Refusal("Add a character or an NPC first.")
        values = list(options.values())
        value = options.get(choice.currentText()) or values[min(usual, len(values) - 1)]
        choice.options = options
        choice.display(value)
        return value

    def _ask(self, edit: Edit) -> None:
        asked = exact_odds.questions_of(self._desk.documents, edit, self._given)
        self.questions.display([each for each in asked if not isinstance(each, DiceQuestion)])

    def _answer(self, key: str, answer: Answer) -> None:
        self._given[key] = answer
        self.refresh()

    def _reset(self) -> None:
        self._given = {}
        self.refresh()


def _distribution_of(exact: ExactOdds) -> Distribution:
    return Distribution.of({bar.total: bar.chance for bar in exact.bars})


def _critical(exact: ExactOdds) -> str:
    return f" · critical {percent(exact.critical)}" if exact.critical else ""


def _number_text(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").rstrip(".").replace("-", "−")
