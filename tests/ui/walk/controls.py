"""The things that a hand might do to each kind of control."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QScrollBar,
    QTextEdit,
    QWidget,
)

from tests.ui.narrator import LEFT, PLAIN
from tests.ui.walk import words
from tests.ui.walk.hands import MIDDLE, RIGHT

_Held = Qt.KeyboardModifier
_MODIFIERS = (*[PLAIN] * 6, _Held.ControlModifier, _Held.ShiftModifier, _Held.AltModifier)
_FIELDS = QLineEdit, QAbstractSpinBox, QPlainTextEdit, QTextEdit


class Step(NamedTuple):
    """One command, or one gesture."""

    told: str
    take: Callable[[], object]


def controls_of(area):
    return [each for each in area.findChildren(QWidget) if each.isVisible() and _is_control(each)]


def name_of(control):
    return f"{type(control).__name__} {control.accessibleName()!r}"


def _is_control(widget):
    if isinstance(widget, QScrollArea | QScrollBar) or not widget.isEnabled():
        return False
    usual = QAbstractButton | QComboBox | QAbstractScrollArea
    linked = isinstance(widget, QLabel) and "href" in widget.text()
    own = any(
        name.startswith("mouse") for name in vars(type(widget)) if type(widget) is not QWidget
    )
    return isinstance(widget, (usual, *_FIELDS)) or linked or (own and _is_ours(widget))


def _is_ours(widget):
    return type(widget).__module__.startswith("narrator_desk")


class Gestures:
    def __init__(self, hands, random):
        self.hands, self.random = hands, random

    def use(self, control):
        """A step or two of what the control is for and, now and then, of what it is not."""
        _scroll_to(control)
        odd = self.random.random() < 0.08
        if isinstance(control, _FIELDS) and not odd:
            yield self.fill(control)
        elif isinstance(control, QAbstractButton | QComboBox) and not odd:
            yield self.click(control)
        else:
            yield self.handle(control)
            if self.random.random() < 0.3:
                yield self.key()

    def click(self, control, at=None):
        at = at or QPoint(min(8, control.width() // 2), control.height() // 2)
        return Step(f"click {name_of(control)}", partial(self.hands.click, control, at))

    def fill(self, field):
        random, hands, at = self.random, self.hands, self.spot(field)
        numeric = isinstance(field, QAbstractSpinBox) or random.random() < 0.2
        text = random.choice(words.NUMBERS if numeric else words.TEXTS)
        before = random.choice([("Ctrl+A", "Del"), ("Ctrl+A",), ()])
        after = random.choice([("Return",), ("Tab",), ()])

        def fill():
            hands.click(field, at)
            hands.keys(*before)
            hands.write(text)
            hands.keys(*after)

        return Step(f"fill {name_of(field)} {before} {text!r} {after}", fill)

    def handle(self, control, at=None):
        """Anything that a mouse can do."""
        random, hands = self.random, self.hands
        at, held = at or self.spot(control), random.choice(_MODIFIERS)
        turn = random.choice([QPoint(0, 120), QPoint(0, -120), QPoint(0, 600), QPoint(90, 40)])
        ways = {
            "click": (6, partial(hands.click, control, at, LEFT, held)),
            "right-click": (2, partial(hands.click, control, at, RIGHT)),
            "double-click": (2, partial(hands.double_click, control, at)),
            "wheel": (1, partial(hands.wheel, control, at, turn, held)),
            "drag": (3, None),
        }
        (way,) = random.choices(list(ways), [weight for weight, _ in ways.values()])
        if way == "drag":
            return self.drag(control, at, random.choice([LEFT] * 8 + [RIGHT, MIDDLE]))
        return Step(f"{way} {name_of(control)} {at.toTuple()} {held.name}", ways[way][1])

    def drag(self, control, start, button=LEFT):
        random = self.random
        end = start + QPoint(random.randint(-160, 160), random.randint(-160, 160))
        path, held = [(start + end) / 2, end], random.choice(_MODIFIERS)
        still_typing = [random.choice(words.INTERRUPTIONS)] if random.random() < 0.2 else []
        told = (
            f"drag {name_of(control)} {start.toTuple()} {end.toTuple()} {held.name} {still_typing}"
        )
        return Step(
            told, partial(self.hands.drag, control, start, path, button, held, still_typing)
        )

    def key(self, key=None):
        key = key or self.random.choice(words.KEYS)
        return Step(f"press {key}", partial(self.hands.keys, key))

    def answer(self, popup, pick):
        """Choose from a menu or a list that has dropped down, or else back out of it."""
        if self.random.random() < 0.08:
            return Step("close the pop-up", popup.close)
        if not isinstance(popup, QMenu):
            moves = [self.random.choice(["Down", "Down", "Up", "PgDown", "Home"]) for _ in range(3)]
            return Step(f"choose {moves}", partial(self.hands.keys, *moves, "Return"))
        entries = [each for each in popup.actions() if each.text() and each.isEnabled()]
        if not entries:
            return Step("close the pop-up", popup.close)
        entry = pick(entries, lambda each: f"menu {each.text()}")

        def choose():
            popup.setActiveAction(entry)
            self.hands.keys("Return")

        return Step(f"menu {entry.text()!r}", choose)

    def spot(self, control):
        """A point in view, which in a list is usually on a row."""
        area = control.visibleRegion().boundingRect()
        if isinstance(control, QAbstractScrollArea):
            area = control.viewport().geometry()
        if isinstance(control, QAbstractItemView) and self.random.random() < 0.9:
            filled = control.model().rowCount() * control.sizeHintForRow(0)
            area.setHeight(min(area.height(), filled))
        return area.topLeft() + QPoint(
            int(self.random.random() * area.width()), int(self.random.random() * area.height())
        )


def _scroll_to(control):
    widget = control
    while widget := widget.parentWidget():
        if isinstance(widget, QScrollArea):
            widget.ensureWidgetVisible(control)
