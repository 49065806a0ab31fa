"""An amount, built from a number, dice, figures and steps by level, or typed as a formula."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit

from narrator_desk.campaign.rule_writing.offers import AskAmount
from narrator_desk.model.rule_language.amount_parts import (
    SHARES,
    AmountParts,
    Dice,
    LevelStep,
    Share,
    parts_of,
)
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.widgets.rule_form.question_box import QuestionBox
from narrator_desk.ui.kit import unsent_text
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Choice, Number, Segments
from narrator_desk.ui.kit.form import Form, ListEditor
from narrator_desk.ui.kit.labels import Label, Warnings, caption
from narrator_desk.ui.kit.layout import STRETCH, framed, row
from narrator_desk.ui.kit.theme import restyle

_SIDES = {f"d{sides}": sides for sides in (2, 3, 4, 6, 8, 10, 12, 20, 100)}
_LEVELS_APART = 5


class AmountBox(QuestionBox):
    def __init__(self, under: Button, ask: AskAmount, answered: Callable[[Amount], object]) -> None:
        super().__init__(under, ask.label, answered)
        self._ask, self._amount, self._error = ask, ask.amount, ""
        self._parts = _parts_form(ask)
        self._parts.edited.connect(self._picked)
        again = Button("Start again from a number", lambda: self._picked(AmountParts(1)))
        self._again = framed(row(again, STRETCH))
        self._typed = QLineEdit(str(ask.amount))
        self._typed.setAccessibleName("Or type it")
        self._typed.textEdited.connect(self._read)
        self._warning = Warnings()
        unsent_text.set_scope(self, ask.label)
        self.fill(self._parts, self._again, row(caption("Or type it"), self._typed), self._warning)
        self._show(_parts_or_none(ask.amount))
        if left := unsent_text.recall(self, str(ask.amount)):
            self._typed.setText(left)
            self._read(left)

    def answer(self) -> Amount | None:
        return None if self._error else self._amount

    def _picked(self, parts: AmountParts) -> None:
        try:
            self._typed.setText(str(parts.amount()))
        except Refusal as refusal:
            self._error = str(refusal)
        else:
            self._check(self._typed.text())
        self._show(parts)

    def _read(self, text: str) -> None:
        self._check(text)
        self._show(_parts_or_none(self._amount))

    def _check(self, text: str) -> None:
        """A mistake waits to be mended, even if the box is closed meanwhile."""
        try:
            self._amount, self._error = self._ask.read(text), ""
        except Refusal as refusal:
            self._error = str(refusal)
        unsent_text.remember(self, text if self._error else "", str(self._ask.amount))

    def _show(self, parts: AmountParts | None) -> None:
        if parts:
            self._parts.display(parts)
        self._parts.setVisible(bool(parts))
        self._again.setVisible(not parts)
        self._warning.display([self._error] if self._error else [])
        restyle(self._typed, "wrong", bool(self._error))


def _parts_or_none(amount: Amount) -> AmountParts | None:
    try:
        return parts_of(amount)
    except Refusal:
        return None


def _parts_form(ask: AskAmount) -> Form:
    def next_step() -> LevelStep:
        last = form.value.later[-1] if form.value.later else LevelStep(form.value.number, 1)
        return LevelStep(last.number + 1, last.level + _LEVELS_APART)

    form = Form()
    number = form.bind(Number(-9999, 9999, 80), "number", name="Number")
    sign = form.bind(Segments({"More": False, "Less": True}), "negative")
    first_name = next(iter(ask.names.values()))
    later = ListEditor("step by level", _level_step, next_step, boxed=False)
    dice = ListEditor("dice", partial(_dice, ask), Dice, boxed=False)
    shares = ListEditor("figure", partial(_share, ask), lambda: Share(first_name), boxed=False)
    return form.with_column(
        row(number, form.when(sign, lambda parts: ask.signed or parts.negative), STRETCH),
        form.bind(later, "later"),
        form.when(form.bind(dice, "dice"), lambda parts: ask.dice or parts.dice),
        form.bind(shares, "shares"),
        gap=2,
    )


def _level_step() -> Form:
    form = Form()
    number = form.bind(Number(0, 9999), "number", name="Number from that level")
    level = form.bind(Number(1, 99), "level", name="From level")
    return form.with_row(Label("or"), number, Label("from level"), level, STRETCH)


def _dice(ask: AskAmount) -> Form:
    form = Form()
    count = form.bind(Number(1, 99, 52), "count", name="How many dice")
    sides = form.bind(Choice(_SIDES), "sides", name="Kind of dice")
    each = {"once": ""} | {f"per {label}": name for label, name in ask.names.items()}
    per = form.bind(Choice(each), "per", name="Thrown for each")
    return form.with_row(Label("plus"), count, sides, (per, 1), gap=4)


def _share(ask: AskAmount) -> Form:
    form = Form()
    how = form.bind(Choice(SHARES), "how", name="How much of it")
    return form.with_row(how, (form.bind(Choice(ask.names), "name", name="Figure"), 1), gap=4)
