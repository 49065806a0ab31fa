"""The party of a new campaign: a row for each character, in the game's own terms."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.kit.fields import Choice, Number, OptionalNumber, Text
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.unsent_text import set_scope

_FIRST_ROWS = 4


class PartyRows(QWidget):
    """There is always a free row."""

    def __init__(self, system: RuleSystem) -> None:
        super().__init__()
        self._system, self._edition = system, ""
        self._rows: list[_Row] = []
        self.setLayout(column())
        for _ in range(_FIRST_ROWS):
            self._add_row()

    def offer(self, system: RuleSystem, edition: str) -> None:
        self._system, self._edition = system, edition
        for each in self._rows:
            each.offer(system, edition)

    def characters(self, documents: Documents) -> Iterator[Creature]:
        for each in self._rows:
            name, kind, health = each.name.text().strip(), each.kind_key, each.health.number()
            if kind and (rules := self._system.party):
                name = name or each.name.placeholderText()
                yield rules.begin(documents, name, kind, each.level.value(), health)
            elif name:
                yield self._system.new_character(documents, name, health)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes from a name to its Health, and from anywhere else in its row to the next."""
        named = (each for each in self._rows if each.name.text())
        here = next((each for each in named if each.isAncestorOf(self.focusWidget())), None)
        if here and is_enter(event):
            following = self._rows[self._rows.index(here) + 1]
            (here.health if here.name.hasFocus() else following.name).setFocus()
        else:
            event.ignore()

    def _add_row(self) -> None:
        added = _Row(len(self._rows) + 1)
        self.layout().addWidget(added)
        added.show()
        if self._rows:
            fields = self._rows[-1].health, added.name, added.kind, added.level, added.health
            for before, after in pairwise(fields):
                self.setTabOrder(before, after)
        added.name.textChanged.connect(partial(self._name_typed, added.name))
        added.kind.edited.connect(self._keep_a_row_free)
        added.level.edited.connect(partial(self._share_level, added))
        if self._edition or not self._system.editions:
            added.offer(self._system, self._edition)
        self._rows.append(added)
        added.level.display(self._rows[0].level.value())

    def _share_level(self, changed: "_Row", level: int) -> None:
        """A party is mostly of one level, so the rows that are yet to be filled in follow."""
        for each in self._rows:
            if each is not changed and not each.kind_key:
                each.level.display(level)

    def _name_typed(self, field: Text, text: str) -> None:
        """A list that is pasted fills the free rows."""
        first, *others = text.splitlines() or [""]
        if first != text:
            field.setText(first)
        for other in filter(None, map(str.strip, others)):
            next(each.name for each in self._rows if not each.name.text()).setText(other)
        self._keep_a_row_free()

    def _keep_a_row_free(self) -> None:
        if self._rows[-1].name.text() or self._rows[-1].kind_key:
            self._add_row()


class _Row(QWidget):
    def __init__(self, number: int) -> None:
        super().__init__()
        self._number, self.kind_key = number, ""
        self.name, self.kind, self.health = Text(f"Character {number}"), Choice(), _Health()
        self.kind.setFixedWidth(px(140))
        self.kind.edited.connect(self._choose)
        self.level = Number(1, 1, 96, f"Level {number}")
        self.level.setPrefix("Level ")
        policy = self.level.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.level.setSizePolicy(policy)
        for key, field in ("name", self.name), ("health", self.health):
            set_scope(field, f"{key}.{number}")
            field.setAcceptDrops(False)
        self.level.lineEdit().setAcceptDrops(False)
        self.setLayout(row((self.name, 1), self.kind, self.level, self.health))

    def offer(self, system: RuleSystem, edition: str) -> None:
        self.health.setPlaceholderText(system.health_word)
        self.health.setAccessibleName(system.health_word)
        self.health.setToolTip(f"Leave it empty, and the rules give the {system.health_word}")
        self.kind.setVisible(bool(system.party))
        kinds = system.party.kinds(edition) if system.party else {}
        if rules := system.party:
            self.kind.options = {f"{rules.kind_word}…": "", **kinds}
            self.kind.setAccessibleName(f"{rules.kind_word} {self._number}")
            self.level.setMaximum(rules.highest_level(edition))
        self._choose(self.kind_key if self.kind_key in kinds.values() else "")

    def _choose(self, key: str) -> None:
        self.kind_key = key
        self.kind.display(key)
        self.level.setVisible(bool(key))


class _Health(OptionalNumber):
    """It can be left out: a letter typed here begins the next character's name."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha() and not self.text() and self.window().focusNextChild():
            QApplication.sendEvent(self.window().focusWidget(), event)
        else:
            super().keyPressEvent(event)
