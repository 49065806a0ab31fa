"""Editors of whole structs, lists and unions, composed from other editors."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Signal, SignalInstance
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Checkbox, Choice, Text
from narrator_desk.ui.kit.labels import Label, caption
from narrator_desk.ui.kit.layout import STRETCH, LayoutItem, column, framed, row
from narrator_desk.ui.kit.tab_order import fix_tab_order, focus_first
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.timers import single_shot
from narrator_desk.ui.kit.unsent_text import set_document, set_scope
from narrator_desk.ui.kit.widget_pool import WidgetPool

_LAYOUT_MS = 30
"""By when each form around a new row has made room for it."""


class Editor(Protocol):
    """A widget that shows a value, and proposes another."""

    @property
    def edited(self) -> SignalInstance: ...

    def display(self, value: Any) -> None: ...


E = TypeVar("E", bound=Editor)
W = TypeVar("W", bound=QWidget)


class Form(QWidget):
    """Edits a frozen struct. A path is field names and mapping keys, from the outside in."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.value: Any = None
        self._watchers: list[Callable[[Any], object]] = []

    def bind(self, editor: E, *path: Hashable, name: str = "") -> E:
        """`name` is for a screen reader, where no label is on show."""
        assert isinstance(editor, QWidget)
        set_scope(editor, ".".join(map(str, path)))
        if name:
            editor.setAccessibleName(name)
        return self.link(editor, partial(_get_path, path=path), lambda part: self._edit(path, part))

    def link(self, editor: E, read: Callable[[Any], object], write: Callable[[Any], object]) -> E:
        """For an editor of something that is not simply one field."""
        editor.edited.connect(write)
        self._watchers.append(lambda value: editor.display(read(value)))
        return editor

    def change(self, **fields: object) -> None:
        self.edited.emit(replace(self.value, **fields))

    def field(self, label: str, editor: Editor, *path: Hashable) -> QWidget:
        """A bound editor under its label."""
        assert isinstance(editor, QWidget)
        self.bind(editor, *path)
        return labelled(label, editor)

    def watch(self, widget: W, show: Callable[[W, Any], object]) -> W:
        """Have a widget that only shows something redrawn whenever the value is displayed."""
        self._watchers.append(partial(show, widget))
        return widget

    def live_label(self, label: Label, text: Callable[[Any], str]) -> Label:
        """Have a label say something of the value, and take no room when there is nothing."""
        return self.watch(label, lambda _, value: label.set_or_hide(text(value)))

    def when(self, widget: W, matters: Callable[[Any], object]) -> W:
        """Show a widget only for the values that it matters to."""
        return self.watch(widget, lambda shown, value: shown.setVisible(bool(matters(value))))

    def with_layout(self, layout: QLayout) -> "Form":
        self.setLayout(layout)
        return self

    def with_row(self, *items: LayoutItem, gap: int = 6) -> "Form":
        return self.with_layout(row(*items, gap=gap))

    def with_column(self, *items: LayoutItem, gap: int = 6) -> "Form":
        return self.with_layout(column(*items, gap=gap))

    def with_sections(self, *items: LayoutItem) -> "Form":
        return self.with_column(*items, STRETCH, gap=14)

    def display(self, value: Any) -> None:
        self.value = value
        another = hasattr(value, "id") and set_document(self, value.id)
        for watcher in self._watchers:
            watcher(value)
        fields: Iterable[Text] = self.findChildren(Text) if another else ()
        for field in fields:
            field.restore_unsent()

    def _edit(self, path: tuple[Hashable, ...], part: object) -> None:
        self.edited.emit(_replace_path(self.value, path, part))


class ListEditor(QWidget):
    """Edits a tuple, with an editor for each item. `new` gives `None` if it will `append` later."""

    edited = Signal(object)

    def __init__(
        self,
        noun: str,
        make: Callable[[], Editor],
        new: Callable[[], object],
        boxed: bool = True,
        movable: bool = False,
    ) -> None:
        super().__init__()
        self._noun, self._make, self._boxed, self._movable = noun, make, boxed, movable
        self._items: tuple[object, ...] = ()
        self._editors: list[Editor] = []
        self._rows = WidgetPool(column(), self._row)
        self._laid_out = single_shot(self, self._show_last_row)
        self.add = Button(f"+ Add {noun}", lambda: self.append(new()), "flat")
        self.setLayout(column(self._rows.layout, row(self.add, STRETCH), gap=2))

    def display(self, value: tuple[object, ...]) -> None:
        self._items = value
        self._rows.take(len(value))
        for editor, item in zip(self._editors, value, strict=False):
            editor.display(item)

    def append(self, item: object) -> None:
        if item is None:
            return
        self.edited.emit((*self._items, item))
        fix_tab_order(self)
        if self._rows.shown:
            focus_first(self._rows.shown[-1])
            self._laid_out.start(_LAYOUT_MS)

    def _show_last_row(self) -> None:
        page = self.parentWidget()
        while page and not isinstance(page, QScrollArea):
            page = page.parentWidget()
        if isinstance(page, QScrollArea):
            for part in self.add, *self._rows.shown[-1:]:  # The row's top wins, if it is tall.
                top = round(part.mapTo(page.widget(), QPoint()).y())
                page.ensureVisible(0, top + part.height() // 2, 0, part.height() // 2)
                page.ensureVisible(0, top, 0, 0)

    def _row(self, number: int) -> QWidget:
        editor = self._make()
        assert isinstance(editor, QWidget)
        self._editors.append(editor)
        set_scope(editor, str(number))
        editor.edited.connect(lambda item: self._splice(number, item))
        remove = Button("×", lambda: self._splice(number), "flat", f"Remove this {self._noun}")
        layout = row((editor, 1), column(remove, STRETCH), gap=2, margin=6 if self._boxed else 0)
        if self._movable:
            up = Button("↑", partial(self._move_up, number), "flat", f"Move this {self._noun} up")
            up.setEnabled(number > 0)
            layout.insertLayout(1, column(up, STRETCH))
        return framed(layout, "box" if self._boxed else "")

    def _move_up(self, number: int) -> None:
        items = list(self._items)
        items.insert(number - 1, items.pop(number))
        self.edited.emit(tuple(items))

    def _splice(self, number: int, *items: object) -> None:
        self.edited.emit((*self._items[:number], *items, *self._items[number + 1 :]))


class UnionEditor(QWidget):
    """Edits a union of structs. Each kind has a label, a first value and a way to make its form."""

    edited = Signal(object)

    def __init__(self, kinds: Mapping[str, tuple[object, Callable[[], Form]]]) -> None:
        super().__init__()
        self._kinds = kinds
        self._forms: dict[str, Form] = {}
        self._kind = Choice(tuple(kinds), name="Kind")
        self._kind.edited.connect(self._change_kind)
        self.setLayout(column(row(self._kind, STRETCH), gap=4))

    def display(self, value: object) -> None:
        labels = {type(first): label for label, (first, _) in self._kinds.items()}
        shown = labels[type(value)]
        if shown not in self._forms:
            self._forms[shown] = form = self._kinds[shown][1]()
            form.edited.connect(self.edited)
            self.layout().addWidget(form)
        self._kind.display(shown)
        self._forms[shown].display(value)
        for label, form in self._forms.items():
            form.setVisible(label == shown)

    def _change_kind(self, label: str) -> None:
        """A drop-down also reports the kind that it has already."""
        if label not in self._forms or self._forms[label].isHidden():
            self.edited.emit(self._kinds[label][0])


def labelled(label: str, widget: QWidget) -> QWidget:
    widget.setAccessibleName(label)
    if isinstance(widget, Checkbox):  # Level with the fields beside it.
        widget.setMinimumHeight(px(29))
    return framed(column(caption(label), widget, STRETCH, gap=2))


def section(title: str, *items: LayoutItem, corner: QWidget | None = None) -> QLayout:
    heading = row(Label(title, TextStyle.STRONG, "accent"), STRETCH, *([corner] if corner else []))
    return column(heading, *items)


def _get_path(value: Any, path: tuple[Hashable, ...]) -> Any:
    for step in path:
        value = value.get(step) if isinstance(value, Mapping) else getattr(value, str(step))
    return value


def _replace_path(value: Any, path: tuple[Hashable, ...], part: object) -> Any:
    """A copy with one part replaced. `None` takes a key out of a mapping."""
    if not path:
        return part
    step, part = path[0], _replace_path(_get_path(value, path[:1]), path[1:], part)
    if isinstance(value, Mapping):
        return {key: each for key, each in {**value, step: part}.items() if each is not None}
    return replace(value, **{str(step): part})
