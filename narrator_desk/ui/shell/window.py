"""The narrator's window, for one campaign in one theme."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolBar

from narrator_desk.model.documents import Document
from narrator_desk.store.saver import SaveKind
from narrator_desk.store.store import Store
from narrator_desk.ui.core import selection_keys, tags_and_pins
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import BannerButton, Desk, DeskWindow
from narrator_desk.ui.core.feature import features_of, pane_for
from narrator_desk.ui.core.pane import DOWNTIME, PREPARE, RUN, Pane, Workspace
from narrator_desk.ui.core.player_screen_control import PlayerScreenControl
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Segments
from narrator_desk.ui.kit.labels import ElidedLabel, caption, tooltip
from narrator_desk.ui.kit.layout import column, framed, row
from narrator_desk.ui.kit.notices import Banner, FloatingBanner, Toast
from narrator_desk.ui.kit.tab_order import focus_first
from narrator_desk.ui.kit.theme import TextStyle, px, restyle
from narrator_desk.ui.shell import help_menu, pane_buttons
from narrator_desk.ui.shell.command_bar import CommandBar
from narrator_desk.ui.shell.dock import FILL_KEY
from narrator_desk.ui.shell.menus import build_menus, in_menu_order
from narrator_desk.ui.shell.workspaces import Workspaces

_ROOMY, _TITLE_BAR = QSize(1920, 1080), 60
_NARROW = 860
_ONE_LINE = 640
"""The least width at which the command bar shares a line with the buttons."""
_FIGHT_PANES = "log", "map", "turn order", "action"
"""Of those that share a stack, the last ends up in front."""
_STATES = {SaveKind.SAVED: "Saved", SaveKind.SAVING: "Saving…", SaveKind.OUTDATED: "Out of date"}


class Window(DeskWindow):
    def __init__(
        self,
        store: Store,
        players: PlayerScreenControl,
        settings: Settings,
        may_close: Callable[["Window"], bool],
        rebuild_with: Callable[[str, str], None],
        campaign_commands: Iterable[Command],
    ) -> None:
        """A new style and the campaign's commands replace the window, so it is handed them."""
        super().__init__()
        self.desk = desk = Desk(self, store, players, settings)
        self._may_close, self._features = may_close, features_of(desk.system)
        self.workspaces = Workspaces(desk)
        self.bar = CommandBar(desk, self, self._findable)
        features = (command for each in self._features for command in each.commands(desk))
        own = *self._own_commands(), *self._style_commands(rebuild_with)
        commands = *campaign_commands, *features, *own
        self.commands: list[Command] = in_menu_order(commands)
        self.menus = build_menus(desk, self.menuBar(), self.commands)
        self.toast = Toast(self)
        self.banners: dict[str, Banner] = {}
        self.floating = FloatingBanner(self)
        self._banner_column = column()
        self._switcher = Segments(Workspace)
        self._undo = Button("Undo", desk.undo)
        self._redo = Button("Redo", desk.redo)
        self.saved = caption()
        self._hover_text = ElidedLabel("", TextStyle.SMALL, "dim")
        self._assemble()
        self._connect()
        self._show_history()
        self._show_save_state()
        for feature in self._features:
            feature.start(desk)

    def fill_screen(self) -> None:
        """Only the system knows how much of a small screen its title bar will take."""
        room = self.screen().availableSize()
        self.resize(room.boundedTo(_ROOMY))
        if self.height() + _TITLE_BAR > room.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def show_pane(self, key: str, focus: bool = False) -> Pane:
        self.workspaces.reveal(key)
        pane = self.workspaces.docks[key].pane
        if focus:
            focus_first(pane)
        return pane

    def run(self, key: str, *arguments: object) -> None:
        next(command for command in self.commands if command.key == key).run(*arguments)

    def show_fight(self) -> None:
        """The shop or the clock that was last in use gives way."""
        if self.workspaces.current == RUN:
            for key in _FIGHT_PANES:
                self.workspaces.docks[key].uncover()

    def post(
        self, topic: str, message: str, buttons: Sequence[BannerButton] = (), urgent: bool = False
    ) -> None:
        if old := self.banners.pop(topic, None):
            old.hide()
            old.deleteLater()
        if message:
            self.banners[topic] = Banner(message, buttons, urgent)
            self._banner_column.addWidget(self.banners[topic])

    def prompt(self, message: str, buttons: Sequence[BannerButton] = ()) -> None:
        self.floating.display(message, buttons)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.floating.place()
        # Fixed, so that naming each new step does not lay the whole window out again.
        width = min(max(self.width() - px(1150), px(64)), px(220))
        self._undo.setFixedSize(width, self._redo.sizeHint().height())
        # Short of room, the command bar and the last menus matter more than what Edit also has.
        narrow = self.width() < px(_NARROW)
        self._undo.setVisible(not narrow)
        self._redo.setVisible(not narrow)
        self._move_command_bar(below=self.width() < px(_ONE_LINE))
        restyle(self.menuBar(), "narrow", narrow)
        self.menuBar().setFont(theme.font(TextStyle.SMALL if narrow else TextStyle.BODY))
        self.workspaces.follow_window()
        self._show_history()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        self.run("import clipboard", event.mimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        turn_order = self.workspaces.docks["turn order"]
        if event.matches(QKeySequence.StandardKey.Paste):
            self.run("import clipboard")
        elif self.focusWidget() is self and turn_order.in_view and turn_order.waits:
            turn_order.stop_waiting()
            self._focus_turn_order()
            QApplication.sendEvent(self.focusWidget(), event)
        elif self.focusWidget() in (None, self):
            selection_keys.handle(self.desk, event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_close(self))

    def _assemble(self) -> None:
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setContentsMargins(px(6), 0, px(6), 0)
        self._switcher.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._bar_rows = row(self.bar), row()
        buttons = (each.button(self.desk) for each in self._features if each.button)
        line = row(self._switcher, (self._bar_rows[0], 4), self._undo, self._redo, *buttons)
        line.insertSpacing(1, px(12))
        line.insertSpacing(3, px(12))
        top = framed(column(line, self._bar_rows[1], self._banner_column, margin=0))
        top.setContentsMargins(0, px(2), 0, px(4))
        top.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        tools = QToolBar("Top bar", self)
        tools.setMovable(False)
        tools.setObjectName("top bar")
        tools.addWidget(top)
        self.addToolBar(tools)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self._hover_text, 1)
        self.saved.setFixedSize(px(80), self.saved.sizeHint().height())
        self.saved.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.statusBar().addPermanentWidget(self.saved)

    def _move_command_bar(self, below: bool) -> None:
        if self._bar_rows[below].isEmpty():
            self._bar_rows[not below].removeWidget(self.bar)
            self._bar_rows[below].addWidget(self.bar)

    def _connect(self) -> None:
        desk = self.desk
        self._switcher.edited.connect(self.workspaces.switch)
        self.workspaces.switched.connect(self._on_switch)
        self.workspaces.pane_built.connect(self._hand_on_keyboard)
        desk.changed.connect(self._show_history)
        desk.fight_began.connect(self.show_fight)
        desk.turn_passed.connect(partial(self._show_beside_map, "turn order"))
        desk.room_entered.connect(partial(self._show_beside_map, "tonight"))
        desk.said.connect(self.toast.say)
        for dock in self.workspaces.docks.values():
            dock.visibilityChanged.connect(self.floating.place)
            dock.visibilityChanged.connect(self.toast.stay_on_top)
        desk.hovered.connect(self._hover_text.setText)
        desk.document_wanted.connect(self._open)
        desk.finished.connect(self._focus_turn_order)
        desk.save_state_changed.connect(self._show_save_state)

    def _on_switch(self) -> None:
        self._switcher.display(self.workspaces.current)
        self.desk.in_preparation = self.workspaces.current == PREPARE
        self.desk.in_downtime = self.workspaces.current == DOWNTIME
        self.desk.context_changed.emit()
        self._focus_turn_order()

    def _show_beside_map(self, key: str) -> None:
        """What comes forward by itself never covers the map that is being played on."""
        dock, map = self.workspaces.docks[key], self.workspaces.docks["map"]
        if not (map.in_view and map in self.tabifiedDockWidgets(dock)):
            dock.uncover()

    def _focus_turn_order(self) -> None:
        turn_order = self.workspaces.docks["turn order"]
        (turn_order.pane if turn_order.in_view and not turn_order.waits else self).setFocus()

    def _hand_on_keyboard(self) -> None:
        """The window has held it for a turn order that was not there yet."""
        if self.focusWidget() is self:
            self._focus_turn_order()

    def _open(self, document: Document, naming: bool) -> None:
        pane = self.show_pane(pane_for(self.desk.system, document).key)
        pane.open(document)
        if naming:
            pane.begin_naming()

    def _focus_next_pane(self) -> None:
        shown = [dock for dock in self.workspaces.docks.values() if dock.in_view]
        here = [n for n, dock in enumerate(shown) if dock.isAncestorOf(self.focusWidget() or self)]
        if shown:
            self.show_pane(shown[(here[0] + 1 if here else 0) % len(shown)].objectName(), True)

    def _fill_window(self) -> None:
        """With the pane under the mouse, or else the one that has the keyboard."""
        shown = [dock for dock in self.workspaces.docks.values() if dock.in_view]
        focus = self.focusWidget() or self
        if shown:
            wanted = max(shown, key=lambda dock: (dock.underMouse(), dock.isAncestorOf(focus)))
            self.workspaces.toggle_fill(wanted)

    def _findable(self) -> list[Command]:
        return [*self.commands, *pane_buttons.commands(self.desk, self.workspaces)]

    def _own_commands(self) -> Iterator[Command]:
        desk, workspaces = self.desk, self.workspaces
        edit, view = partial(Command, Menu.EDIT), partial(Command, Menu.VIEW)
        yield Command(Menu.CAMPAIGN, "quit", "Quit", self.close, ("Ctrl+Q",), starts_group=True)
        yield edit("undo", "Undo", desk.undo, ("Ctrl+Z",))
        yield edit("redo", "Redo", desk.redo, ("Ctrl+Shift+Z", "Ctrl+Y"))
        yield edit("command bar", "Command bar", self.bar.begin, ("Ctrl+K", "/"), starts_group=True)
        yield from tags_and_pins.commands(desk)
        for n, each in enumerate(Workspace, start=1):
            switch, shown = partial(workspaces.switch, each), partial(workspaces.is_showing, each)
            key, title = f"{each.value} workspace", f"{each} workspace"
            yield view(key, title, switch, (f"Ctrl+{n}",), shown)
        for key, dock in workspaces.docks.items():
            title, show = f"{dock.windowTitle()} pane", partial(self.show_pane, key, True)
            yield Command(f"{Menu.VIEW}/Panes", f"{key} pane", title, show)
        yield view("next pane", "Next pane", self._focus_next_pane, ("F6",))
        yield view("fill window", "Fill the window with a pane", self._fill_window, (FILL_KEY,))
        yield view("dock all", "Dock all panes", workspaces.dock_all)
        yield view("reset workspace", "Reset this workspace", workspaces.reset)
        yield from help_menu.commands(desk, lambda: self.commands)

    def _style_commands(self, rebuild_with: Callable[[str, str], None]) -> Iterator[Command]:
        other = "dark" if self.desk.settings.light else "light"
        switch = partial(rebuild_with, "theme", other)
        yield Command(Menu.VIEW, "theme", f"{other.title()} theme", switch, starts_group=True)
        size = partial(Command, f"{Menu.VIEW}/Text size")
        for each in theme.TEXT_SCALES:
            resize = partial(rebuild_with, "text_scale", str(each))
            chosen = partial(self.desk.settings.text_scale.__eq__, each)
            yield size(f"text {each}", f"Text at {each}%", resize, (), chosen)

    def _show_history(self) -> None:
        session = self.desk.session
        undo, redo = (self._undo, "Undo", session.done), (self._redo, "Redo", session.undone)
        for button, verb, steps in undo, redo:
            button.setEnabled(bool(steps))
            whole = f"{verb}: {steps[-1].name}" if steps else verb
            roomy = button is self._undo and button.width() > px(100)
            button.set_text(whole if roomy else verb, whole)
        self.setWindowTitle(f"{self.desk.documents.campaign.name} – Narrator Desk")

    def _show_save_state(self) -> None:
        state = self.desk.store.state
        trouble = state.kind in (SaveKind.RESCUED, SaveKind.FAILING)
        self.saved.setText(_STATES.get(state.kind, "Not saved"))
        self.saved.setToolTip(tooltip(state.message))
        restyle(self.saved, "ink", "bad" if trouble else "dim")
