"""Whoever is selected, or whose turn it is, to read during play."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign import outcome_edits
from narrator_desk.model.creatures import Creature
from narrator_desk.model.effects import Status
from narrator_desk.rules import statuses
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import forms_of
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.rule_explanation_popup import rule_for
from narrator_desk.ui.core.widgets.creature_stat_tiles import CreatureSummary
from narrator_desk.ui.core.widgets.face_picker import FaceButton
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.labels import ElidedLabel, elided_caption, hint
from narrator_desk.ui.kit.layout import STRETCH, column, row, scrolled
from narrator_desk.ui.kit.text_card import CardSection, TextCard
from narrator_desk.ui.kit.theme import TextStyle
from narrator_desk.ui.kit.widget_pool import WidgetPool


class CreaturePane(Pane):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.portrait, self.overview = FaceButton(desk), CreatureSummary(desk)
        self.card = TextCard()
        self.name = ElidedLabel("", TextStyle.TITLE)
        self.summary = elided_caption()
        self.statuses = WidgetPool(column(), lambda _: _StatusRow(desk))
        edit = Button("Edit", lambda: desk.run("edit sheet"))
        head = row(self.portrait, (column(self.name, self.summary, gap=0), 1), edit)
        parts = head, self.overview, self.statuses.layout, self.card, STRETCH
        self.body = scrolled(column(*parts, gap=10, margin=10))
        self.empty = EmptyState("Select a creature to read its figures, attacks and conditions.")
        self.setLayout(column(self.body, self.empty))

    def refresh(self) -> None:
        desk, subjects = self.desk, self.desk.subjects()
        self.empty.show_if(not subjects, self.body)
        self.captioned.emit(f"{len(subjects)} selected" if len(subjects) > 1 else "")
        if not subjects:
            return
        creature = desk.documents.get(subjects[-1], Creature)
        self.portrait.display(creature)
        self.name.setText(creature.name)
        self.summary.setText(desk.system.creatures.summary(creature))
        self.overview.display(creature)
        for line, status in self.statuses.paired(creature.shown_statuses):
            line.display(creature, status)
        notes = CardSection("Notes", [("", creature.notes)] if creature.notes else [])
        self.card.display([*forms_of(desk.system).card(desk.documents, creature), notes])


class _StatusRow(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.name, self.meaning = ElidedLabel("", TextStyle.STRONG), hint()
        self.fewer = Button("−", partial(self._remove, 1), "flat", "One stack fewer")
        self.more = Button("+", self._add, "flat", "One stack more")
        self.end = Button("End", partial(self._remove, None), "flat")
        self.rule = Button("Rule", self._open_rule, "flat", "Read it in the Rules pane")
        head = row((self.name, 1), self.rule, self.fewer, self.more, self.end, gap=0)
        self.setLayout(column(head, self.meaning, gap=0))

    def display(self, creature: Creature, status: Status) -> None:
        self._bearer, self._status = [creature.id], status
        system, documents = self._desk.system, self._desk.documents
        rule = system.conditions.find(documents, status)
        self.name.setText(system.chip(documents, status).text)
        self.meaning.set_or_hide(rule.text if rule else "")
        self._condition = rule.name if rule else ""
        self.rule.setVisible(bool(rule))
        for button in self.fewer, self.more:
            button.setVisible(bool(rule and rule.stacking))

    def _open_rule(self) -> None:
        if article := rule_for(self._desk, self._condition):
            self._desk.open(article)

    def _remove(self, stacks: int | None) -> None:
        key, bearer = self._status.key, self._bearer
        remove = partial(outcome_edits.remove_status, targets=bearer, key=key, stacks=stacks)
        self._desk.do(f"{'Lower' if stacks else 'End'} {self._status.name}", remove)

    def _add(self) -> None:
        raised = replace(self._status, stacks=self._status.stacks + 1)
        edit = partial(statuses.put, id=self._bearer[0], status=raised)
        self._desk.do(f"Raise {raised.name}", edit)
