"""The frame round a pane: builds it when first shown, and redraws it only while it is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QFrame, QLayout, QSizePolicy

from narrator_desk.campaign.session import Change
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import lazy
from narrator_desk.ui.core.pane import Pane, PaneType
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.labels import ElidedLabel
from narrator_desk.ui.kit.layout import row
from narrator_desk.ui.kit.painting import RIGHT
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.theme import TextStyle, px, restyle
from narrator_desk.ui.kit.widget_pool import WidgetPool

_SMALLEST = 180, 90
FILL_KEY = "F11"


class Dock(QDockWidget):
    """Until it is first in view it holds no widgets at all, which keeps the start short."""

    fill_toggled = Signal()
    """The narrator wants it to fill the window, or to stop doing so."""
    drawn_empty = Signal()

    def __init__(self, desk: Desk, kind: PaneType) -> None:
        super().__init__(kind.title, desk.window)  # Given its parent later, it is styled twice.
        self.setObjectName(kind.key)
        self._desk, self._build = desk, lazy(kind.path)
        self._pane: Pane | None = None
        self._title: _TitleBar | None = None
        self.waits = False
        """Whether it is shown without its pane until `stop_waiting`, or until that is asked for."""
        self.in_view = False
        self._missed: set[Callable[[], None]] = set()
        """The redraws that it missed while out of view."""
        self._stack = [self]
        self.keeps_pane_size = False
        self.setMinimumSize(*_SMALLEST)
        self.visibilityChanged.connect(self._on_visibility)

    @property
    def pane(self) -> Pane:
        if not self._pane:
            title, self.waits = self._frame(), False
            self._pane = self._build(self._desk)
            self._pane.captioned.connect(title.show_caption)
            self._pane.refresh()
            self._body.hold(self._pane)
            self._desk.changed.connect(self._on_change)
            self._desk.context_changed.connect(self._on_context)
        return self._pane

    def stop_waiting(self) -> None:
        self.waits = False
        self._on_visibility(self.in_view)

    def bring_forward(self) -> None:
        self.waits = False
        self.show()
        self.raise_()
        self.visibilityChanged.emit(True)  # Qt says so only later, or not at all.

    def uncover(self) -> None:
        """Come out from behind a tab, but never into a workspace that lacks this pane."""
        if not (self.in_view or self.isHidden()):
            self.bring_forward()

    @contextmanager
    def being_arranged(self) -> Iterator[None]:
        """Qt tries several sizes on the way. The pane is laid out only for the last."""
        self.keeps_pane_size = True
        try:
            yield
        finally:
            self.keeps_pane_size = False
            if self._pane:
                self._pane.setGeometry(self.widget().rect())

    def show_filling(self, fills: bool) -> None:
        if self._title:
            self._title.back.setVisible(fills)

    def show_stack(self, stack: list["Dock"]) -> None:
        if stack != self._stack:
            self._stack = stack
            if self._title:
                self._title.show_stack(stack)

    def _frame(self) -> "_TitleBar":
        """Give it a title bar and an empty body, unless it has them."""
        if not self._title:
            self._title, self._body = _TitleBar(self), _Body(self)
            self._title.show_stack(self._stack)
            self.setTitleBarWidget(self._title)
            self.setWidget(self._body)
            self._title.show()
            self._body.show()
        return self._title

    def _on_visibility(self, visible: bool) -> None:
        self.in_view = visible
        if visible and self.waits:
            self._frame()
        elif visible:
            missed, self._missed = self._missed, set()
            pane = self.pane
            if missed:
                pane.refresh()
            if pane.follow_narrator in missed:
                pane.follow_narrator()
            pane.follow_view(True)
        elif self._pane:
            self._pane.follow_view(False)

    def _on_change(self, change: Change) -> None:
        if self._pane and self._pane.concerns(change):
            self._redraw(self._pane.refresh)

    def _on_context(self) -> None:
        if self._pane:
            self._redraw(self._pane.follow_narrator)

    def _redraw(self, redraw: Callable[[], None]) -> None:
        if self.in_view:
            redraw()
        else:
            self._missed.add(redraw)


class _Body(QFrame):
    """Has no layout, so a pane can neither push the window off screen nor make it lay out anew."""

    def __init__(self, dock: Dock) -> None:
        super().__init__(dock)
        self.setObjectName("body")
        self._dock = dock
        self._pane: Pane | None = None

    def hold(self, pane: Pane) -> None:
        self._pane = pane
        pane.setParent(self)
        pane.layout().setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        pane.setGeometry(self.rect())
        pane.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._pane:
            self._dock.drawn_empty.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._pane and not self._dock.keeps_pane_size:
            self._pane.setGeometry(self.rect())


class _TitleBar(QFrame):
    """Doubles as the tab bar of the panes that a dock is stacked with."""

    def __init__(self, dock: Dock) -> None:
        super().__init__(dock)
        self.setObjectName("title")
        self.setLayout(line := row(margin=4, gap=0))
        line.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._dock, self._stack = dock, [dock]
        self.caption = ElidedLabel("", TextStyle.SMALL, "dim")
        self.caption.setAlignment(RIGHT)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._tabs = WidgetPool(row(gap=0), self._tab)
        line.addLayout(self._tabs.layout)
        line.addWidget(self.caption, 1)
        self.back = Button(f"Show all panes · {FILL_KEY}", dock.fill_toggled.emit, "flat")
        line.addWidget(self.back)
        self.back.hide()
        hint = f"Move or close {dock.windowTitle()}"
        line.addWidget(MenuButton("⋯", self._menu_items, "flat", hint))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def show_stack(self, stack: list[Dock]) -> None:
        self._stack = stack
        for tab, dock in zip(self._tabs.take(len(stack)), stack, strict=True):
            own = dock is self._dock
            tab.set_text(dock.windowTitle())
            tab.setCheckable(own)
            tab.setChecked(own)
            restyle(tab, "own", own)
            # Its own tab lets the mouse through, to drag the pane by.
            tab.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, own)
            tab.setFocusPolicy(Qt.FocusPolicy.NoFocus if own else Qt.FocusPolicy.TabFocus)
        self._fit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._dock.fill_toggled.emit()

    def show_caption(self, text: str) -> None:
        refit = bool(text) != bool(self.caption.text())
        self.caption.setText(text)
        if refit:
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Show its own tab, and as many of the others as can be read. The menu has them all."""
        tabs = self._tabs.shown
        kept = px(90 if self.caption.text() and len(tabs) > 3 else 40)  # For the caption and menu.
        room = self.width() - kept - sum(t.sizeHint().width() for t in tabs if t.isChecked())
        for tab in tabs:
            room -= 0 if tab.isChecked() else tab.sizeHint().width()
            tab.setVisible(tab.isChecked() or room >= 0)

    def _tab(self, number: int) -> Button:
        return Button("", lambda: self._stack[number].bring_forward(), "flat")

    def _menu_items(self) -> list[MenuItem]:
        dock, floating = self._dock, self._dock.isFloating()
        tabs = [(tab.windowTitle(), tab.bring_forward) for tab in self._stack if tab is not dock]
        moving = "Dock" if floating else "Float", partial(dock.setFloating, not floating)
        fill = [("Fill the window", dock.fill_toggled.emit)] if self.back.isHidden() else []
        return [*tabs, None, *fill, moving, ("Close", dock.close)]
