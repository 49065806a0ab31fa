"""A drop-down for each point that is to be put into a feat or an attribute."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from narrator_desk.model.wording import signed
from narrator_desk.rules.mythlight.characters.point_picks import Pick
from narrator_desk.ui.kit.fields import Choice
from narrator_desk.ui.kit.layout import STRETCH, row
from narrator_desk.ui.kit.widget_pool import WidgetPool


class PointPicker(QWidget):
    """Shows `Pick`s, and proposes the key that is chosen for each."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[str] = []
        self._choices = WidgetPool(row(), self._choice)
        self.setLayout(row(self._choices.layout, STRETCH))

    def display(self, picks: Sequence[Pick]) -> None:
        self._keys = [pick.chosen.value if pick.chosen else "" for pick in picks]
        self._choices.take(len(picks))
        for choice, pick, key in zip(self._choices.shown, picks, self._keys, strict=True):
            options = {f"{each} {signed(pick.amount)}": each.value for each in pick.options}
            unchosen = {} if key else {f"Choose {signed(pick.amount)}…": ""}
            choice.options = unchosen | options
            choice.display(key)

    def _choice(self, number: int) -> Choice:
        choice = Choice(name=f"Point {number + 1}")
        choice.edited.connect(partial(self._choose, number))
        return choice

    def _choose(self, number: int, key: str) -> None:
        self.edited.emit((*self._keys[:number], key, *self._keys[number + 1 :]))
