"""The lists from which magic and maneuvers are picked, each with its tier and what it does."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QWidget

from narrator_desk.model.documents import Document, Documents
from narrator_desk.rules.simple_attack import descriptions
from narrator_desk.rules.simple_attack.abilities import catalogue
from narrator_desk.rules.simple_attack.characters import level_and_learn
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic
from narrator_desk.ui.core.widgets.catalogue_picker import CataloguePicker
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.text_card import CardSection
from narrator_desk.ui.kit.theme import px


class _Entry(Document, frozen=True, kw_only=True):
    known: Known
    obstacle: str
    """Why the rules would not let this creature learn it."""


class PowerPicker(QDialog):
    """What the learner's classes teach comes first. The rest can be taken all the same."""

    def __init__(
        self,
        parent: QWidget,
        documents: Documents,
        learner: Combatant,
        noun: str,
        offered: Iterable[Known],
        take: Callable[[Known], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{noun.capitalize()} for {learner.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._documents, self._learner, self._take = documents, learner, take
        entries = sorted(map(self._entry, offered), key=lambda each: bool(each.obstacle))
        self.picker = CataloguePicker(noun, partial(_about, documents), self._card)
        self.picker.offer(entries)
        self.picker.display(entries[0].id)
        self.picker.edited.connect(self.picker.display)
        self.picker.search.textChanged.connect(self._mark_first)
        self.picker.confirmed.connect(self._confirm)
        buttons = Button("Cancel", self.reject), Button("Take", self._confirm, "primary")
        self.setLayout(column((self.picker, 1), row(STRETCH, *buttons), margin=12))
        self.resize(QSize(px(760), px(560)).boundedTo(parent.window().size()))
        self.picker.search.setFocus()

    def _entry(self, known: Known) -> _Entry:
        obstacle = level_and_learn.why_out_of_reach(self._documents, self._learner, known)
        if not isinstance(known, Magic) and known.off_class:
            obstacle = obstacle or "Off-class: it works on 4 and up."
        if catalogue.title(known) in map(catalogue.title, self._learner.known):
            obstacle = f"{self._learner.name} knows it already."
        return _Entry(name=catalogue.title(known), known=known, obstacle=obstacle)

    def _card(self, entry: _Entry) -> list[CardSection]:
        does = descriptions.power_text(self._documents, self._learner, entry.known)
        lines = [(entry.name, ""), ("", _kind(self._documents, entry.known)), ("", does)]
        return [
            CardSection("", lines),
            CardSection("Note", [("", entry.obstacle)] if entry.obstacle else []),
        ]

    def _mark_first(self) -> None:
        if rows := self.picker.list.rows:
            self.picker.display(rows[0][2].id)

    def _confirm(self) -> None:
        if self.isVisible() and (entry := self.picker.list.current()):
            self.accept()
            self._take(entry.known)


def _kind(documents: Documents, known: Known) -> str:
    if isinstance(known, Magic):
        spell = catalogue.spell_of(known)
        return f"Circle {known.circle} {spell.school} {'ritual' if spell.ritual else 'spell'}"
    maneuver = catalogue.maneuver_of(known)
    return f"Tier {level_and_learn.tier_needed(documents, maneuver)} {maneuver.discipline}"


def _about(documents: Documents, entry: _Entry) -> str:
    text = catalogue.power_of(entry.known).text
    return " · ".join(filter(None, (_kind(documents, entry.known), entry.obstacle or text)))
