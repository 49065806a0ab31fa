"""Small fields for the toolbar's row of options."""

from collections.abc import Callable

from PySide6.QtWidgets import QSizePolicy, QWidget

from narrator_desk.ui.kit.fields import Choice, Options, Text
from narrator_desk.ui.kit.form import Editor
from narrator_desk.ui.kit.labels import caption, tooltip
from narrator_desk.ui.kit.layout import framed, row
from narrator_desk.ui.kit.theme import px


def with_label(label: str, widget: QWidget) -> QWidget:
    """A field with its label in front."""
    widget.setAccessibleName(label)
    pair = framed(row(caption(label), widget, gap=4))
    pair.setContentsMargins(px(6), 0, 0, 0)
    return pair


def with_tooltip(name: str, widget: QWidget) -> QWidget:
    """A field that needs no label on screen."""
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(name))
    return widget


def choice(options: Options, value: object, chosen: Callable[..., object]) -> Choice:
    box = Choice(options)
    bind_field(box, value, chosen)
    return box


def bind_field(editor: Editor, value: object, edited: Callable[..., object]) -> None:
    editor.display(value)
    editor.edited.connect(edited)


def text_field(placeholder: str, width: int, suggestions: tuple[str, ...] = ()) -> Text:
    field = Text(placeholder, suggestions)
    field.setFixedWidth(px(width))
    field.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return field
