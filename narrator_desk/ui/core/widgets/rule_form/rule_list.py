"""All the rules of one entry, and the ways to start another."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from narrator_desk.campaign.rule_writing import patterns, trial
from narrator_desk.campaign.rule_writing.offers import Pick, picks
from narrator_desk.campaign.rule_writing.place import Place, holder_of
from narrator_desk.exchange.bundled_content import starter_entries
from narrator_desk.model.rule_language.rules import Rule, reworded
from narrator_desk.rules.engine.sentences.vocabulary import Vocabulary
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.rule_form import popups
from narrator_desk.ui.core.widgets.rule_form.rule_card import RuleCard
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.layout import Flow, column
from narrator_desk.ui.kit.tab_order import fix_tab_order
from narrator_desk.ui.kit.unsent_text import set_scope
from narrator_desk.ui.kit.widget_pool import WidgetPool


def bound_rules(desk: Desk, form: Form) -> "RuleList":
    """For the form of anything that has a `name` and `rules`."""
    return form.link(RuleList(desk), lambda entry: entry, lambda new: form.change(rules=new))


class RuleList(QWidget):
    """It is shown the whole entry, since that decides what is offered, and proposes its rules."""

    edited = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._entry: Any = None
        self.cards = WidgetPool(column(), self._card)
        self._add = Button("+ Add a rule", self._offer_patterns, "flat")
        self._copy = Button("Copy rules from…", self._offer_examples, "flat", "Any other entry")
        self.setLayout(column(self.cards.layout, Flow(self._add, self._copy, gap=2), gap=2))

    def display(self, entry: Any) -> None:
        self._entry = entry
        place = self._place() if entry.rules else None
        for card, rule in self.cards.paired(entry.rules):
            assert place
            card.display(place, rule)

    def _place(self) -> Place:
        documents = self._desk.documents
        statblocks = partial(available_documents.npcs, self._desk)
        holder = holder_of(documents, self._entry)
        return Place(Vocabulary(documents, reacts=holder.reacts), holder, statblocks)

    def _card(self, number: int) -> RuleCard:
        card = RuleCard()
        set_scope(card, f"rule {number}")
        card.edited.connect(partial(self._replace, number))
        card.tried.connect(partial(self._try, number))
        return card

    def _replace(self, number: int, new: tuple[Rule, ...]) -> None:
        rules = self._entry.rules
        self.edited.emit(reworded((*rules[:number], *new, *rules[number + 1 :])))
        fix_tab_order(self)

    def _append(self, new: tuple[Rule, ...]) -> None:
        self._replace(len(self._entry.rules), new)
        self._scroll_to(self._add)

    def _offer_patterns(self) -> None:
        popups.offer(self._add, picks(patterns.patterns(self._place())), None, self._append)

    def _offer_examples(self) -> None:
        system = self._desk.system
        bundled = starter_entries(system.key) if system.catalogues else ()
        found = patterns.examples(self._place(), bundled)
        offers = list(picks(found)) or [Pick("No other entry has rules yet", ())]
        popups.offer(self._copy, offers, None, self._append)

    def _try(self, number: int) -> None:
        view = self.cards.shown[number].trial
        view.display(trial.try_rule(self._desk.documents, self._entry, self._entry.rules[number]))
        self._scroll_to(view)

    def _scroll_to(self, widget: QWidget) -> None:
        """Once it has been laid out."""
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea):
            QTimer.singleShot(30, widget, partial(area.ensureWidgetVisible, widget, 0, 20))
