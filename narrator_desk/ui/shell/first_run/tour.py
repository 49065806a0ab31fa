"""A few cards that point round the Run workspace. The desk works as usual beneath them."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QKeySequence, QPainter, QPaintEvent, QPen, QShortcut
from PySide6.QtWidgets import QFrame, QWidget

from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import RUN
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import Label, caption
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.shell.dock import Dock
from narrator_desk.ui.shell.workspaces import Workspaces


class Stop(NamedTuple):
    target: str
    """The key of a pane, or the object name of a control."""
    title: str
    words: str


_STOPS = (
    Stop(
        "turn order",
        "Turn order",
        "Space goes to the next turn. To hurt someone, click them, type a number and press "
        "Shift+Enter. Try anything: Ctrl+Z takes it back.",
    ),
    Stop(
        "action",
        "Action",
        "Choose what a creature does, and to whom. Enter rolls and shows the result, and "
        "Enter again applies it. For real dice, type or click what they show.",
    ),
    Stop(
        "map", "Map", "Drag a token to move it. The wheel zooms. A fight works without a map, too."
    ),
    Stop(
        "command bar",
        "The command bar",
        "Ctrl+K finds anything by name, rolls dice such as 2d6+3, and takes short orders "
        "such as “party takes 2”.",
    ),
    Stop(
        "player screen",
        "The players’ screen",
        "Open it on a second monitor or a TV. It shows only what the players may know. "
        "For everything else, the manual is in the Help menu.",
    ),
)


_Event = QEvent.Type
_SHIFTS = _Event.Move, _Event.Resize, _Event.Show, _Event.Hide, _Event.ZOrderChange


class Tour(QFrame):
    def __init__(self, desk: Desk, workspaces: Workspaces) -> None:
        super().__init__(window := desk.window)
        self._desk, self._workspaces = desk, workspaces
        self.setObjectName("banner")
        self._window, self._number = window, 0
        self._target: QWidget = window
        self._ring = _Ring(window)
        self._title, self._words = Label("", TextStyle.TITLE), Label(wrap=True)
        self._count = caption()
        self._next = Button("", lambda: self._go(self._number + 1), "primary")
        self._skip = Button("Skip the tour", self.end, "flat", "Alt+S")
        self._next.setMinimumWidth(px(72))
        foot = row(self._count, STRETCH, self._skip, self._next)
        self.setLayout(column(self._title, self._words, foot, gap=8, margin=14))
        for key, button in ("Alt+N", self._next), ("Alt+S", self._skip):
            QShortcut(QKeySequence(key), self).activated.connect(button.click)
        workspaces.switch(RUN)
        workspaces.switched.connect(self.end)
        # Any pane that comes forward would cover the card.
        for dock in workspaces.docks.values():
            dock.installEventFilter(self)
        self._go(0)
        self.show()

    def end(self) -> None:
        for part in self._ring, self:
            part.hide()
            part.deleteLater()
        self._desk.finished.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _SHIFTS and not self.isHidden():
            self._place()
        return False

    def _go(self, number: int) -> None:
        if number == len(_STOPS):
            self.end()
            return
        self._number, stop = number, _STOPS[number]
        self._title.setText(stop.title)
        self._words.setText(stop.words)
        self._count.setText(f"{number + 1} of {len(_STOPS)}")
        self._next.set_text("Done" if stop is _STOPS[-1] else "Next", "Alt+N")
        if stop.target in self._workspaces.docks:
            self._workspaces.reveal(stop.target)
        self._target = next(iter(self._window.findChildren(QWidget, stop.target)))
        self._target.installEventFilter(self)
        self._place()

    def _place(self) -> None:
        window, target = self._window, self._target
        box = QRect(window.mapFromGlobal(target.mapToGlobal(QPoint())), target.size())
        self._ring.setGeometry(box)
        self._ring.setVisible(target.isVisible() and not target.isWindow())
        self.resize(px(330), self.heightForWidth(px(330)))
        gap = px(14)
        if not isinstance(target, Dock) or box.contains(window.rect().center()):
            x, y = box.center().x() - self.width() // 2, box.bottom() + gap
        else:
            on_left = box.center().x() < window.width() // 2
            x = box.right() + gap if on_left else box.left() - gap - self.width()
            y = window.height()
        room = window.size() - self.size()
        self.move(max(min(x, room.width() - gap), 0), max(min(y, room.height() - px(36)), 0))
        self._ring.raise_()
        self.raise_()


class _Ring(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.colours.accent), 2))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), px(8), px(8))


def begin(desk: Desk, workspaces: Workspaces) -> None:
    for running in desk.window.children():
        if isinstance(running, Tour):
            running.end()
    Tour(desk, workspaces)
