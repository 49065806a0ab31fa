"""A creature's figures, and the things most often done to it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from narrator_desk.model.creatures import Creature
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.figure_tiles import FigureTiles
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.layout import Flow, column


class CreatureSummary(QWidget):
    def __init__(self, desk: Desk, most: int | None = None) -> None:
        super().__init__()
        self._desk, self._most = desk, most
        self.facts = FigureTiles(desk)
        titles = {"damage": "Damage", "heal": "Heal", "condition": "Condition"}
        self.buttons = {text: Button(text, partial(desk.run, key)) for key, text in titles.items()}
        more = Button("More", lambda: desk.menu_wanted.emit(more.corner()))
        self.setLayout(column(self.facts, Flow(*self.buttons.values(), more, gap=4)))

    def display(self, creature: Creature) -> None:
        if not self.facts.isHidden():
            facts = self._desk.system.creatures.key_figures(self._desk.documents, creature.id)
            self.facts.display(facts[: self._most])
