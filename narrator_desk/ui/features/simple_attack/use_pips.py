"""Limited uses as pips."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from narrator_desk.rules.simple_attack.abilities import uses
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.layout import Flow, WidgetPool


class Pips(QWidget):
    """Edits a creature. A click spends one use and, when none is left, gives them all back."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.buttons = WidgetPool(
            Flow(gap=4), lambda number: Button("", partial(self._spend, number))
        )
        self.setLayout(self.buttons.layout)

    def load(self, creature: Combatant) -> None:
        self._creature, pools = creature, uses.limits(creature)
        for button, pool in zip(self.buttons.take(len(pools)), pools, strict=True):
            left = pool.left(creature)
            click = "spend one" if left else "get them back"
            hint = f"{left} of {pool.size} left this {pool.per}. Click to {click}."
            button.put(f"{pool.name}  {pool.pips(creature)}", hint)

    def _spend(self, number: int) -> None:
        creature = self._creature
        pool = uses.limits(creature)[number]
        refilled = replace(creature, spent={**creature.spent, pool.key: 0})
        self.edited.emit(uses.after_using(creature, pool) if pool.left(creature) else refilled)
