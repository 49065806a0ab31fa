"""The steps in a row, beside the character as it would be. The desk stays in play behind it."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QStackedLayout, QWidget

from narrator_desk.model.documents import Document, Id
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.mythlight.characters import choices_in_progress
from narrator_desk.rules.mythlight.characters.creation import CreationChoices
from narrator_desk.rules.mythlight.characters.points_and_levels import LevelUpChoices
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.edition import Edition
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.catalogue_picker import CataloguePicker
from narrator_desk.ui.features.mythlight.character_builder import steps
from narrator_desk.ui.features.mythlight.character_builder.character_preview import (
    CharacterPreview,
    apply_choices,
    summary,
)
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.dialogs import present
from narrator_desk.ui.kit.fields import Number, Segments, Text
from narrator_desk.ui.kit.form import Form, labelled
from narrator_desk.ui.kit.labels import Label, Warnings
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row, scrolled
from narrator_desk.ui.kit.shortcut_key_filter import is_enter
from narrator_desk.ui.kit.tab_order import fix_tab_order, focus_first
from narrator_desk.ui.kit.text_card import TextCard
from narrator_desk.ui.kit.theme import px, restyle


def open_builder(desk: Desk, id: Id = "") -> None:
    """For a new character, or for the next level of this one. One that was closed is resumed."""
    make = partial(CharacterBuilder, desk, desk.window, id)
    present(desk.window, CharacterBuilder, make, lambda each: each.id == id).refresh()


class CharacterBuilder(QDialog):
    def __init__(self, desk: Desk, parent: QWidget, id: Id) -> None:
        super().__init__(parent)
        self._desk = desk
        self.id: Id | None = id
        """Nothing once it is finished with."""
        self._edition = self._edition_now()
        self._makers = _steps(desk, self._edition, new=not id)
        self._forms: dict[str, Form] = {}
        first, second, *_ = self._makers
        self._step = first if not id or self._preview().budgets()["feat"].allowed else second
        self._tabs, self._pages = Segments(tuple(self._makers)), QStackedLayout()
        self._name, self._summary = Text("Name"), TextCard()
        self._level = Number(1, self._edition.levels.highest, 56)
        self._left, self._flags = Label(wrap=True), Warnings()
        self._back = Button("Back", partial(self._step_by, -1))
        self._next = Button("Next", partial(self._step_by, 1))
        self._finish = Button("Level up" if id else "Create", self._commit)
        self._assemble()
        self._tabs.edited.connect(self._go_to)
        self._name.edited.connect(lambda name: self._change(name=name))
        self._level.edited.connect(lambda level: self._change(level=level))
        desk.changed.connect(self.refresh)
        self.resize(QSize(px(1040), px(620)).boundedTo(parent.size()))
        self._go_to(self._step)
        if not id:
            self._name.setFocus()

    def refresh(self) -> None:
        is_gone = self.id and not self._desk.documents.find(self.id, Character)
        if is_gone or self._edition_now() is not self._edition:
            self._close()
        elif self.isVisible():
            self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes on to the next step. It never finishes, since a step may be half done."""
        if not is_enter(event):
            super().keyPressEvent(event)
        elif self._name.hasFocus() or self._level.hasFocus():
            focus_first(self._forms[self._step])
        else:
            self._next.click()

    def _edition_now(self) -> Edition:
        """Its steps are those of one edition."""
        return edition_of(self._desk.documents, self._desk.documents.find(self.id, Character))

    def _assemble(self) -> None:
        who = framed(row((labelled("Name", self._name), 1), labelled("Level", self._level)))
        side = column(who, (scrolled(column(self._summary, STRETCH, margin=10)), 1))
        side.addWidget(self._flags)
        who.setVisible(not self.id)
        for button in self._next, self._finish:
            button.setMinimumWidth(px(100))
        cancel = Button("Cancel", self._cancel, hint="Closing the window keeps the choices so far")
        foot = row((self._left, 1), cancel, self._back, self._next, self._finish)
        pages = column(row(self._tabs, STRETCH), (self._pages, 1), gap=10)
        self.setLayout(column((row((pages, 5), (side, 2), gap=14), 1), foot, gap=10, margin=12))

    def _step_by(self, by: int) -> None:
        titles = list(self._makers)
        self._go_to(titles[titles.index(self._step) + by])

    def _go_to(self, step: str) -> None:
        self._step = step
        if step not in self._forms:
            self._forms[step] = form = self._makers[step]()
            form.edited.connect(lambda preview: self._choose(preview.choices))
            pickers: Iterable[CataloguePicker[Document]] = form.findChildren(CataloguePicker)
            for picker in pickers:
                picker.confirmed.connect(self._next.click)
            self._pages.addWidget(form)
        # A stack hands the focus to its new page, but does not select what is to be typed over.
        self.setFocus()
        self._pages.setCurrentWidget(self._forms[step])
        first, *_, last = self._makers
        self._tabs.display(step)
        self._back.setEnabled(step != first)
        self._next.setEnabled(step != last)
        restyle(self._next, "look", "plain" if step == last else "primary")
        restyle(self._finish, "look", "primary" if step == last else "plain")
        self._show()
        fix_tab_order(self)
        focus_first(self._forms[step])

    def _choose(self, choices: CreationChoices | LevelUpChoices) -> None:
        if self.id is not None:
            keep = partial(choices_in_progress.save_choices, character=self.id, choices=choices)
            self._desk.do(f"Choices for {self._purpose()}", keep, run=("choices", self.id))

    def _change(self, **fields: object) -> None:
        self._choose(replace(choices_in_progress.choices_for(self._desk.documents, ""), **fields))

    def _purpose(self) -> str:
        character = self._desk.documents.find(self.id, Character)
        return f"{character.name}’s next level" if character else "a new character"

    def _preview(self) -> CharacterPreview:
        return CharacterPreview.of(self._desk.documents, self.id or "")

    def _show(self) -> None:
        preview = self._preview()
        character, choices = preview.character, preview.choices
        title = f"{character.name} reaches level {character.level}" if self.id else "New character"
        self.setWindowTitle(title)
        self._name.display(choices.name if isinstance(choices, CreationChoices) else "")
        self._level.display(character.level)
        self._forms[self._step].display(preview)
        self._summary.display(summary(preview))
        self._flags.display(preview.draft.flags[:4])
        budgets = preview.budgets().items()
        left = [pluralised(each.left, f"{sort} point") for sort, each in budgets if each.left > 0]
        self._left.setText(f"Left to spend: {', '.join(left)}" if left else "Every point is spent.")

    def _commit(self) -> None:
        if self.isHidden():  # By the first half of a double click.
            return
        desk, id = self._desk, self.id or ""
        edit = partial(apply_choices, id=id)
        self._close()
        if id:
            desk.do(f"Level up {desk.documents.get(id, Character).name}", edit)
        else:
            document_actions.make_by(desk, "Create a character", edit, naming=False)

    def _cancel(self) -> None:
        if self.id is not None:
            step, id = f"Drop the choices for {self._purpose()}", self.id
            self._close()
            self._desk.do(step, partial(choices_in_progress.discard_choices, character=id))

    def _close(self) -> None:
        self._desk.changed.disconnect(self.refresh)
        self.id = None
        self.close()
        self.parentWidget().activateWindow()
        self.deleteLater()


def _steps(desk: Desk, edition: Edition, new: bool) -> dict[str, Callable[[], Form]]:
    """A form is made when its step is first reached."""
    scores = partial(steps.scores, edition, new)
    every: list[tuple[str, Callable[[], Form], bool]] = [
        ("Species", partial(steps.species, desk), new),
        ("Path", partial(steps.path, desk), new and edition.chooses_path),
        ("Feats" if edition.has_feats and not new else "Attributes", scores, True),
        ("Traits", partial(steps.traits, desk, edition), True),
        ("Breakpoints", partial(steps.breakpoints, desk), edition.has_breakpoints),
        ("Spells", partial(steps.spells, desk), True),
        ("Proficiencies", steps.proficiencies, edition.has_feats),
        ("Gear", partial(steps.gear, desk), new),
    ]
    return {title: make for title, make, is_taken in every if is_taken}
