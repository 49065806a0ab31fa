"""Changing a campaign's edition or its One Shot mode, with what that does to each character."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from narrator_desk.model.creatures import Creature, Role, with_role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Edit, scratch
from narrator_desk.rules.edition_interface import Editions
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.dialogs import present
from narrator_desk.ui.kit.fields import Checkbox, Segments
from narrator_desk.ui.kit.form import labelled
from narrator_desk.ui.kit.labels import Label, hint, menu_text
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row, scrolled
from narrator_desk.ui.kit.tab_order import fix_tab_order, focus_first
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.widget_pool import WidgetPool


class EditionFields(QWidget):
    """An edition, and whether it is played as a One Shot."""

    def __init__(self) -> None:
        super().__init__()
        self.key = ""
        self.edition = Segments()
        self.one_shot = Checkbox("One Shot", "Lighter rules for a single evening, with no feats")
        self.edition.edited.connect(self.choose)
        mode = labelled("", self.one_shot)
        self.one_shot.setAccessibleName("One Shot")
        self.setLayout(row(labelled("Edition", self.edition), mode, STRETCH, gap=12))

    def offer(self, editions: Editions, key: str) -> None:
        self.edition.options = {label: each for each, label in editions.labels.items()}
        self.choose(key)

    def choose(self, key: str) -> None:
        self.key = key
        self.edition.display(key)


def edition_text(system: RuleSystem, documents: Documents) -> str:
    """Such as `July edition, One Shot`."""
    if not system.editions:
        return ""
    label = system.editions.labels[system.editions.key_of(documents)]
    return f"{label} edition" + (", One Shot" if documents.campaign.one_shot else "")


def change_edition(desk: Desk, also: Id = "") -> None:
    """It proposes to take along the characters of the campaign's edition, and the one `also`."""
    if editions := desk.system.editions:
        make = partial(ChangeEdition, desk, editions, desk.window)
        present(desk.window, ChangeEdition, make, lambda _: True).begin(also)


class ChangeEdition(QDialog):
    def __init__(self, desk: Desk, editions: Editions, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Change the edition")
        self._desk, self._editions = desk, editions
        self._staying: set[Id] = set()
        self.fields, self._rules = EditionFields(), Label(wrap=True)
        self._rows = WidgetPool(column(), lambda _: _CharacterRow(self))
        self._go = Button("Change over", self._commit, "primary")
        listed = scrolled(column(self._rules, self._rows.layout, STRETCH, margin=10, gap=10))
        told = hint("Undo takes all of it back.")
        foot = row((told, 1), self._go, Button("Cancel", self.reject))
        self.setLayout(column(self.fields, (listed, 1), foot, gap=12, margin=16))
        self.resize(QSize(px(720), px(600)).boundedTo(parent.size()))
        for signal in self.fields.edition.edited, self.fields.one_shot.edited, desk.changed:
            signal.connect(self.refresh)

    def begin(self, also: Id) -> None:
        documents = self._desk.documents
        others = (each for each in self._characters() if self._editions.notice(documents, each))
        self._staying = {each.id for each in others} - {also}
        self.fields.offer(self._editions, self._editions.key_of(documents))
        self.fields.one_shot.display(documents.campaign.one_shot)
        self.refresh()
        fix_tab_order(self)
        focus_first(self.fields)

    def let_change(self, id: Id, changes: bool) -> None:
        self._staying = self._staying - {id} if changes else self._staying | {id}
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        before, editions = self._desk.documents, self._editions
        self._change()(after := scratch(before))
        self._rules.setText("\n".join(self._rule_changes(after)))
        characters = self._characters()
        for shown, each in self._rows.paired(characters):
            own = editions.key_of(before, each)
            title = f"{each.name}: {editions.labels[own]}"
            if can_change := own != self.fields.key:
                title += f" → {editions.labels[self.fields.key]}"
            notice = editions.notice(after, after.get(each.id, Creature))
            lines = [*(editions.differences(before, after, each.id) or [""]), notice]
            shown.display(each.id, title, can_change, each.id not in self._staying, lines)
        changed = any(after.lookup(each.id) != each for each in characters)
        self._go.setEnabled(changed or self._text(after) != self._text(before))

    def _rule_changes(self, after: Documents) -> Iterator[str]:
        before, conditions = self._desk.documents, self._desk.system.conditions
        if self._text(before) == self._text(after):
            yield f"This campaign plays by the {self._text(before)}."
            return
        yield f"From the {self._text(before)} to the {self._text(after)}."
        old, new = ({each.name: each for each in conditions.all(d)} for d in (before, after))
        groups = {
            "New conditions": [name for name in new if name not in old],
            "Changed conditions": [n for n in new if n in old and new[n].rules != old[n].rules],
            "No longer offered": [name for name in old if name not in new],
        }
        yield from (f"{lead}: {', '.join(names)}." for lead, names in groups.items() if names)

    def _text(self, documents: Documents) -> str:
        return edition_text(self._desk.system, documents)

    def _characters(self) -> list[Creature]:
        return with_role(self._desk.documents, Role.CHARACTER)

    def _change(self) -> Edit:
        return partial(
            self._editions.change_over,
            edition=self.fields.key,
            one_shot=self.fields.one_shot.isChecked(),
            characters={each.id for each in self._characters()} - self._staying,
        )

    def _commit(self) -> None:
        self.accept()
        if after := self._desk.do("Change the edition", self._change()):
            self._desk.say(f"This campaign now plays by the {self._text(after)}.")


class _CharacterRow(QWidget):
    def __init__(self, dialog: ChangeEdition) -> None:
        super().__init__()
        self._id = ""
        self._changes, self._name = Checkbox(""), Label()
        self._first, self._rest = Label(wrap=True, ink="accent"), hint()
        self._changes.edited.connect(lambda on: dialog.let_change(self._id, on))
        lines = column(self._changes, self._name, self._first, self._rest, margin=8, gap=4)
        self.setLayout(column(framed(lines, "box")))

    def display(
        self, id: Id, title: str, can_change: bool, changes: bool, lines: list[str]
    ) -> None:
        self._id = id
        self._changes.setText(menu_text(title))
        self._changes.setVisible(can_change)
        self._changes.display(changes)
        self._name.set_or_hide("" if can_change else title)
        first, *rest = lines
        self._first.set_or_hide(first)
        self._rest.set_or_hide("\n".join(filter(None, rest)) if any(lines) else "Nothing changes.")
