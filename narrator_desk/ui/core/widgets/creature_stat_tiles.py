"""Figures as tiles that explain themselves on a hover or a click."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from narrator_desk.model.creatures import Creature
from narrator_desk.rules.system import KeyFigure
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.rule_explanation_popup import explain
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import tooltip
from narrator_desk.ui.kit.layout import Flow, column
from narrator_desk.ui.kit.painting import CENTRE, draw_text, fill_rounded
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.widget_pool import WidgetPool


class FigureTile(Button):
    def __init__(self, desk: Desk) -> None:
        super().__init__("", self._explain, "flat")
        self._desk = desk
        self.fact = KeyFigure("", "")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def display(self, fact: KeyFigure) -> None:
        if fact != self.fact:
            self.fact = fact
            self.setToolTip(tooltip(fact.explanation))
            self.setAccessibleName(fact.explanation or f"{fact.name} {fact.shown}")
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(66), px(48))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, fact, width = theme.colours, self.fact, self.width()
        with QPainter(self) as painter:
            rim = colours.text if self.hasFocus() else colours.raised
            fill_rounded(painter, self.rect().adjusted(1, 1, -1, -1), colours.raised, px(6), rim)
            type = TextStyle.TITLE if len(fact.shown) < 7 else TextStyle.SMALL
            top = QRect(0, px(4), width, px(24))
            draw_text(painter, top, fact.shown, type, colours.text, CENTRE)
            under = QRect(0, px(27), width, px(16))
            draw_text(painter, under, fact.name, TextStyle.SMALL, colours.dim, CENTRE)

    def _explain(self) -> None:
        explain(self._desk, self, self.fact.name, self.fact.explanation)


class FigureTiles(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.tiles = WidgetPool(Flow(gap=4), lambda _: FigureTile(desk))
        self.setLayout(self.tiles.layout)

    def display(self, facts: Sequence[KeyFigure]) -> None:
        for tile, fact in self.tiles.paired(facts):
            tile.display(fact)


class CreatureSummary(QWidget):
    """A creature's figures, and the things most often done to it."""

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
