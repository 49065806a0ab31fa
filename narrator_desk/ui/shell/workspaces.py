"""Saved arrangements of the same panes, for each shape of window and size of text."""

from contextlib import ExitStack
from functools import partial

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import panes_of
from narrator_desk.ui.core.pane import BOTTOM, CENTRE, LEFT, RIGHT, RUN, DockArea, Workspace
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.timers import single_shot
from narrator_desk.ui.shell.dock import Dock

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_RESIZE_DELAY_MS = 200
_AREA = Qt.DockWidgetArea.TopDockWidgetArea


class Workspaces(QObject):
    switched = Signal()
    pane_built = Signal()
    """A dock that waited has its pane."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(window := desk.window)
        self._window, self._settings = window, desk.settings
        self.current = RUN
        self._layout_key = ""
        """The key of the arrangement on show."""
        self._filling: tuple[Dock, QByteArray] | None = None
        """The pane that fills the window, and the arrangement to go back to."""
        self._pane_types = panes_of(desk.system)
        self.docks = {kind.key: Dock(desk, kind) for kind in self._pane_types}
        self._stack_timer = single_shot(self, self._show_stacks)
        self._resize_timer = single_shot(self, self._reshape)
        self._build_timer = single_shot(self, self._build_next)
        window.setDockNestingEnabled(True)
        window.setAnimated(False)
        for dock in self.docks.values():
            window.addDockWidget(_AREA, dock)
            dock.hide()
            dock.fill_toggled.connect(partial(self.toggle_fill, dock))
            dock.drawn_empty.connect(self._build_timer.start)
            for signal in dock.visibilityChanged, dock.topLevelChanged, dock.dockLocationChanged:
                signal.connect(lambda: self._stack_timer.start())

    def put_off_panes(self) -> None:
        """Draw the first frame with empty docks, and build a pane at a time, between keys."""
        for dock in self.docks.values():
            dock.waits = True

    def switch(self, workspace: Workspace) -> None:
        self._stop_filling()
        self.save()
        self.current = workspace
        self._layout_key = self._key()
        if not self._window.restoreState(self._settings.blob(self._layout_key)):
            self.reset()
        self._dock_off_screen()
        self._show_stacks()
        self.switched.emit()

    def is_showing(self, workspace: Workspace) -> bool:
        return self.current is workspace

    def save(self) -> None:
        if self._layout_key:
            state = self._filling[1] if self._filling else self._window.saveState()
            self._settings.put(self._layout_key, state)
            self._settings.put("workspace", self.current.value)

    def follow_window(self) -> None:
        """It has another size, which may call for another arrangement once it has settled."""
        self._resize_timer.start(_RESIZE_DELAY_MS)

    def toggle_fill(self, dock: Dock) -> None:
        """Have one pane fill the window, or bring the others back."""
        if self._filling:
            self._stop_filling()
            return
        self._filling = dock, self._window.saveState()
        dock.setFloating(False)
        if not dock.isAncestorOf(self._window.focusWidget() or self._window):
            self._window.setFocus()
        for other in self.docks.values():
            if other is not dock and not other.isFloating():
                other.hide()
        dock.bring_forward()
        dock.show_filling(True)

    def _stop_filling(self) -> None:
        if self._filling:
            (dock, state), self._filling = self._filling, None
            dock.show_filling(False)
            self._window.restoreState(state)
            self._show_stacks()

    def reset(self) -> None:
        self._stop_filling()
        self._layout_key = self._key()
        self._window.setFocus()  # Or Qt hands the keyboard to the command bar, which wakes up.
        with ExitStack() as arranging:
            for dock in self.docks.values():
                arranging.enter_context(dock.being_arranged())
            self._arrange_as_usual()
        self.switched.emit()

    def _arrange_as_usual(self) -> None:
        stacks: dict[DockArea, list[Dock]] = {}
        for kind in self._pane_types:
            dock = self.docks[kind.key]
            self._window.removeDockWidget(dock)
            dock.setFloating(False)
            if self.current in kind.areas:
                stacks.setdefault(kind.areas[self.current], []).append(dock)
        if self._window.height() < px(520):  # Too low for one pane above another.
            stacks[CENTRE] += stacks.pop(BOTTOM, [])
        if self._is_narrow():
            # A click in the column that joins another must not bring a pane of that one forward,
            # so the turn order and the Action pane stay apart.
            host, other = (CENTRE, CENTRE) if self.current is RUN else (LEFT, RIGHT)
            stacks[host] = stacks.pop(LEFT) + stacks.pop(other)
        fronts = {place: stack[0] for place, stack in stacks.items()}
        sizes = self._lay_upright(fronts) if self._is_upright() else self._lay_wide(fronts)
        for front, *behind in stacks.values():
            front.show()
            for dock in behind:
                self._window.tabifyDockWidget(front, dock)
                dock.show()
            front.raise_()
        for kind in self._pane_types:
            if self.current not in kind.areas:
                # Restoring a layout shows any pane that it does not remember as closed.
                self._window.addDockWidget(_AREA, self.docks[kind.key])
                self.docks[kind.key].hide()
        for direction, wanted in sizes.items():
            self._window.resizeDocks(list(wanted), list(wanted.values()), direction)
        self._show_stacks()

    def reveal(self, key: str) -> None:
        """Bring a pane forward, beside its usual neighbour if it was closed."""
        dock = self.docks[key]
        if dock.isHidden():
            self._stop_filling()
        if dock.isHidden():
            beside = self.docks.get(next(k.beside for k in self._pane_types if k.key == key))
            docked = [d for d in self.docks.values() if not (d.isHidden() or d.isFloating())]
            in_view = (d for d in docked if d.in_view)
            largest = max(in_view, key=lambda d: d.width() * d.height(), default=None)
            dock.setFloating(False)
            self._window.addDockWidget(_AREA, dock)
            if neighbour := beside if beside in docked else largest:
                self._window.tabifyDockWidget(neighbour, dock)
        dock.bring_forward()
        self._show_stacks()

    def dock_all(self) -> None:
        for dock in self.docks.values():
            dock.setFloating(False)

    def _build_next(self) -> None:
        docks = [self.docks[each.key] for each in sorted(self._pane_types, key=lambda k: k.slow)]
        if dock := next((each for each in docks if each.waits and each.in_view), None):
            self._build_timer.start()  # First, so that a pane that fails holds up no other.
            dock.stop_waiting()
            self.pane_built.emit()
        else:
            for each in docks:
                each.waits = False

    def _key(self) -> str:
        shape = "upright" if self._is_upright() else "narrow" if self._is_narrow() else "wide"
        return f"layouts/{self.current.value}/{shape}/{px(100)}"

    def _reshape(self) -> None:
        if self._layout_key and self._key() != self._layout_key:
            self.switch(self.current)

    def _is_narrow(self) -> bool:
        """Whether there is no room for three columns."""
        least = 1000 if self.current is RUN else 1100
        return not self._is_upright() and self._window.width() < px(least)

    def _is_upright(self) -> bool:
        return self._window.height() > self._window.width()

    def _lay_wide(self, fronts: dict[DockArea, Dock]) -> dict[Qt.Orientation, dict[Dock, int]]:
        width, height = self._window.width(), self._window.height()
        if self._is_narrow():
            left, right = min(px(310), width * 2 // 5), min(px(350), width * 44 // 100)
        else:
            left = min(max(px(280), width // 5), width * 3 // 10)
            right = min(max(px(350), width // 4), width * 3 // 8)
        columns = {LEFT: left, CENTRE: 0, RIGHT: right}
        across = {fronts[place]: size for place, size in columns.items() if place in fronts}
        across[fronts[CENTRE]] = width - sum(across.values())
        for dock in across:
            self._window.addDockWidget(_AREA, dock, _ACROSS)
        down = {}
        if bottom := fronts.get(BOTTOM):
            self._window.splitDockWidget(fronts[CENTRE], bottom, _DOWN)
            down = {fronts[CENTRE]: height * 66 // 100, bottom: height * 21 // 100}
        return {_ACROSS: across, _DOWN: down}

    def _lay_upright(self, fronts: dict[DockArea, Dock]) -> dict[Qt.Orientation, dict[Dock, int]]:
        sides = [fronts[place] for place in (LEFT, RIGHT) if place in fronts]
        shares = (fronts[CENTRE], 36), (sides[0], 42), (fronts.get(BOTTOM), 16)
        down = {dock: self._window.height() * share // 100 for dock, share in shares if dock}
        for dock in down:
            self._window.addDockWidget(_AREA, dock, _DOWN)
        if len(sides) > 1:
            self._window.splitDockWidget(sides[0], sides[1], _ACROSS)
        return {_DOWN: down, _ACROSS: dict.fromkeys(sides, self._window.width() // len(sides))}

    def _dock_off_screen(self) -> None:
        """Dock any pane that was left floating on a monitor that is gone."""
        for dock in self.docks.values():
            if dock.isFloating() and not QGuiApplication.screenAt(dock.geometry().center()):
                dock.setFloating(False)

    def _show_stacks(self) -> None:
        for dock in self.docks.values():
            if not dock.isHidden():
                stack = [] if dock.isFloating() else self._window.tabifiedDockWidgets(dock)
                stack.append(dock)
                dock.show_stack([d for d in self.docks.values() if d in stack and not d.isHidden()])
