"""What the tools for lamps, hazards and labels have in common.

A click on bare map places a copy of the pattern. A click on one that is there selects it, and then
the options are its own, a drag moves it and Delete removes it. But an option that decides what
players see is only ever the next one's: what is placed is shown by a button that says so.
"""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

from narrator_desk.campaign.map import editing
from narrator_desk.model.documents import Id, new_id
from narrator_desk.model.draft import Edit
from narrator_desk.model.map.map_object import MapObject
from narrator_desk.ui.features.map.board_and_tool_base import Keys, Pointer, Tool
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.form import Editor, Form
from narrator_desk.ui.kit.popup_menus import MenuItem

F = TypeVar("F", bound=MapObject)
E = TypeVar("E", bound=Editor)


class ObjectTool(Tool, Generic[F]):
    noun: str
    pattern: F
    """What the next one placed is like."""
    dragged: F | None = None
    """The one that the drag is placing or moving, as it now is."""
    _selected: Id | None = None
    _pressed: Pointer | None = None

    def placed(self) -> Sequence[F]:
        raise NotImplementedError

    def is_at(self, feature: F, at: Pointer) -> bool:
        raise NotImplementedError

    def made(self, start: Pointer, at: Pointer) -> F:
        """The pattern, as a drag on bare map places it."""
        return self.pattern.shifted(*at.tile)

    def fields(self, form: Form) -> list[QWidget]:
        return []

    def moved(self, feature: F, start: Pointer, at: Pointer) -> F:
        return feature.shifted(at.tile[0] - start.tile[0], at.tile[1] - start.tile[1])

    def menu_items(self, feature: F) -> list[MenuItem]:
        remove = f"Remove this {self.noun}", self._remove
        switch = self.switched(feature)
        return [(switch[0], self.switch), remove] if switch else [remove]

    def switched(self, feature: F) -> tuple[str, F] | None:
        """The words for showing it to the players or hiding it, and how that leaves it."""
        return None

    def switch(self) -> None:
        self.desk.typing_ended.emit()
        if self.selected and (switch := self.switched(self.selected)):
            self.board.commit(switch[0], self._placing(switch[1]))

    def switch_button(self, form: Form, idle: str) -> Button:
        def show(button: Button, feature: F) -> None:
            switch = self.switched(feature) if self.selected else None
            hint = f"Of the {self.noun} that you have clicked"
            button.set_text(switch[0] if switch else idle, hint)
            button.setEnabled(bool(switch))

        return form.watch(Button(idle, self.switch, "snug"), show)

    def for_the_next(self, form: Form, editor: E, name: str) -> E:
        """An option of the pattern alone. To touch it is to be done with what is selected."""

        def edited(value: object) -> None:
            self.pattern = replace(self.pattern, **{name: value})
            self.select(None)

        editor.edited.connect(edited)
        form.watch(form, lambda *_: editor.display(getattr(self.pattern, name)))
        return editor

    @property
    def selected(self) -> F | None:
        return next((each for each in self.placed() if each.id == self._selected), None)

    def under(self, at: Pointer) -> F | None:
        return next((each for each in reversed(self.placed()) if self.is_at(each, at)), None)

    def highlighted(self) -> F | None:
        """What is dragged, selected or pointed at, or else what a click would make."""
        at = self.board.pointer
        pointed = (self.under(at) or self.made(at, at)) if at else None
        return self.dragged or self.selected or pointed

    def select(self, feature: F | None) -> None:
        self._selected = feature.id if feature else None
        self.refresh()
        self.board.update()

    def refresh(self) -> None:
        self._form.display(self.selected or self.pattern)

    def press(self, at: Pointer) -> None:
        self._pressed = at
        self.select(self.under(at))
        self.move(at)

    def move(self, at: Pointer) -> None:
        if start := self._pressed:
            selected = self.selected
            feature = self.moved(selected, start, at) if selected else self.made(start, at)
            if feature != self.dragged:
                self.dragged = feature
                self.board.sketch(self._placing(feature))

    def release(self, at: Pointer) -> None:
        self.move(at)
        feature, self.dragged, self._pressed = self.dragged, None, None
        if feature and self.selected:
            self.board.commit(f"Move a {self.noun}", self._placing(feature))
        elif feature:
            self.board.commit(f"Place a {self.noun}", self._placing(replace(feature, id=new_id())))

    def right_click(self, at: Pointer) -> None:
        self.select(feature := self.under(at))
        if feature:
            self.board.menu_wanted.emit(at.point, self.menu_items(feature))

    def cancel(self) -> bool:
        busy, self.dragged, self._pressed = bool(self._pressed or self.selected), None, None
        self.select(None)
        return busy

    def keys(self) -> Keys:
        return {"Del": self._remove, "Backspace": self._remove}

    def options(self) -> list[QWidget]:
        self.refresh()
        return self._fields

    def change(self, feature: F) -> None:
        """Revise the selected one or, when there is none, the pattern."""
        if not self.selected:
            self.pattern = replace(feature, id=self.pattern.id)
            self.refresh()
            self.board.update()
            return
        field = QApplication.focusWidget()
        typing = (feature.id, field) if isinstance(field, QLineEdit | QAbstractSpinBox) else None
        self.desk.do(f"Change a {self.noun}", self._placing(feature), run=typing)

    @cached_property
    def _form(self) -> Form:
        """It is never shown: the toolbar lays out its fields."""
        form = Form()
        self._fields = self.fields(form)
        form.edited.connect(self.change)
        self.board.own(form, *self._fields)
        return form

    def _placing(self, feature: F) -> Edit:
        return partial(editing.place_feature, id=self.board.map.id, feature=feature)

    def _remove(self) -> None:
        if feature := self.selected:
            removal = partial(editing.remove_feature, id=self.board.map.id, feature=feature.id)
            self.board.commit(f"Remove a {self.noun}", removal)
