"""The frame round a pane: builds it when first shown, and redraws it only while it is."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDockWidget, QFrame, QLayout

from narrator_desk.campaign.session import Change
from narrator_desk.ui import theme
from narrator_desk.ui.desk import Desk
from narrator_desk.ui.panes.pane import Pane
from narrator_desk.ui.theme import Type
from narrator_desk.ui.widgets.buttons import Button, MenuButton, MenuEntry
from narrator_desk.ui.widgets.layout import Pool, column, row
from narrator_desk.ui.widgets.text import Line


class Dock(QDockWidget):
    """Its title bar doubles as the tab bar of the panes that it is stacked with."""

    def __init__(self, desk: Desk, title: str, build: Callable[[Desk], Pane]) -> None:
        super().__init__(title)
        self.setObjectName(title)
        self._desk, self._build = desk, build
        self._pane: Pane | None = None
        self.in_view = self._stale = False
        self._stack = [self]
        self.caption = Line("", Type.SMALL, "dim")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.tabs = Pool(row(gap=0), self._tab)
        menu = MenuButton("⋯", self._entries, "flat", f"Move or close {title}")
        self.setTitleBarWidget(
            _unbounded(row(self.tabs.layout, (self.caption, 1), menu, margin=4), "title")
        )
        self._body = column()
        self.setWidget(_unbounded(self._body, "body"))
        self.visibilityChanged.connect(self._on_visibility)
        desk.changed.connect(self._on_change)
        desk.looked.connect(self._on_look)

    @property
    def pane(self) -> Pane:
        if not self._pane:
            self._pane = self._build(self._desk)
            self._pane.captioned.connect(self.caption.setText)
            self._body.addWidget(self._pane)
            self._pane.refresh()
            self._pane.show()
        return self._pane

    def bring_forward(self) -> None:
        self.show()
        self.raise_()
        self._on_visibility(True)

    def show_stack(self, stack: list["Dock"]) -> None:
        self._stack = stack
        for tab, dock in zip(self.tabs.take(len(stack)), stack, strict=True):
            tab.put(dock.windowTitle())
            tab.mark(dock is self)
            tab.setFont(theme.font(Type.STRONG if dock is self else Type.BODY))
            # Its own tab lets the mouse through, to drag the pane by.
            tab.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, dock is self)
            tab.setFocusPolicy(Qt.FocusPolicy.NoFocus if dock is self else Qt.FocusPolicy.TabFocus)

    def _tab(self, number: int) -> Button:
        return Button("", lambda: self._stack[number].bring_forward(), "flat")

    def _entries(self) -> list[MenuEntry]:
        moving = "Dock" if self.isFloating() else "Float"
        return [(moving, partial(self.setFloating, not self.isFloating())), ("Close", self.close)]

    def _on_visibility(self, visible: bool) -> None:
        self.in_view = visible
        if visible:
            stale, self._stale = self._stale, False
            pane = self.pane
            if stale:
                pane.refresh()
        if self._pane:
            self._pane.follow_view(visible)

    def _on_change(self, change: Change) -> None:
        if self._pane and self._pane.concerns(change):
            self._redraw(self._pane.refresh)

    def _on_look(self) -> None:
        if self._pane:
            self._redraw(self._pane.follow_narrator)

    def _redraw(self, redraw: Callable[[], None]) -> None:
        if self.in_view:
            redraw()
        else:
            self._stale = True


class _Unbounded(QFrame):
    """Never pushes the window off a small screen, however much is in it."""

    def minimumSizeHint(self) -> QSize:
        return QSize(180, min(super().minimumSizeHint().height(), 90))

    def hasHeightForWidth(self) -> bool:
        return False


def _unbounded(layout: QLayout, name: str) -> QFrame:
    frame = _Unbounded()
    frame.setObjectName(name)
    frame.setLayout(layout)
    layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
    return frame
