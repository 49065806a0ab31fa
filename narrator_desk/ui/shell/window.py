"""The narrator's window, for one campaign in one theme."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QPoint, QSize, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolBar

from narrator_desk.model.documents import Document
from narrator_desk.store.store import SaveKind
from narrator_desk.ui.core import fight_keys
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.downtime import commands as time_commands
from narrator_desk.ui.features.fight import creature_commands
from narrator_desk.ui.features.player_screen.commands import ScreenButton
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button, fill
from narrator_desk.ui.kit.clipboard import files_in
from narrator_desk.ui.kit.fields import Segments
from narrator_desk.ui.kit.form import focus_first
from narrator_desk.ui.kit.labels import ElidedLabel, caption, restyle, tip
from narrator_desk.ui.kit.layout import column, framed, row
from narrator_desk.ui.kit.notices import Banner, Toast
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.shell import menus
from narrator_desk.ui.shell.command_bar import CommandBar
from narrator_desk.ui.shell.feature_list import DOWNTIME, PREPARE, RUN, WORKSPACES, opener
from narrator_desk.ui.shell.save_banners import SaveBanners
from narrator_desk.ui.shell.workspaces import Workspaces

if TYPE_CHECKING:
    from narrator_desk.ui.shell.campaign_switcher import Shell

_ROOMY, _TITLE_BAR = QSize(1920, 1080), 60
_NARROW = 860
_ONE_LINE = 640
"""The least width at which the command bar shares a line with the buttons."""
_FIGHT_PANES = "Log", "Map", "Turn order", "Action"
"""Of those that share a stack, the last ends up in front."""


class Window(QMainWindow):
    def __init__(self, shell: "Shell", desk: Desk) -> None:
        super().__init__()
        self.shell, self.desk = shell, desk
        desk.players.attach(desk, self)
        self.workspaces = Workspaces(self, desk, shell.settings)
        self.bar = CommandBar(desk, self, lambda: self.commands)
        self.commands: list[Command] = menus.commands(self)
        self.menus = menus.build_menus(desk, self.menuBar(), self.commands)
        self.toast = Toast(self)
        self.banners: dict[str, Banner] = {}
        self._banner_column = column()
        self._save_banners = SaveBanners(desk, self.post, shell.reopen, shell.move_elsewhere)
        self._switcher = Segments(WORKSPACES)
        self._undo = Button("Undo", desk.undo)
        self._redo = Button("Redo", desk.redo)
        self.saved = caption()
        self._pointed = ElidedLabel("", TextStyle.SMALL, "dim")
        self._assemble()
        self._connect()
        self._show_history()
        self._show_save_state()

    def fill_screen(self) -> None:
        """Only the system knows how much of a small screen its title bar will take."""
        room = self.screen().availableSize()
        self.resize(room.boundedTo(_ROOMY))
        if self.height() + _TITLE_BAR > room.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def go_to(self, pane: str) -> None:
        """Show a pane, and give it the keyboard."""
        self.workspaces.reveal(pane)
        focus_first(self.workspaces.docks[pane].pane)

    def go_to_next(self) -> None:
        shown = [dock for dock in self.workspaces.docks.values() if dock.in_view]
        here = [n for n, dock in enumerate(shown) if dock.isAncestorOf(self.focusWidget() or self)]
        if shown:
            self.go_to(shown[(here[0] + 1 if here else 0) % len(shown)].windowTitle())

    def show_fight(self) -> None:
        """The shop or the clock that was last in use gives way."""
        if self.workspaces.current == RUN:
            for title in _FIGHT_PANES:
                self.workspaces.docks[title].uncover()

    def post(
        self, topic: str, message: str, steps: Sequence[tuple[str, Callable[[], object]]] = ()
    ) -> None:
        """Show a banner in the place of any on the same topic. No message only takes that down."""
        if old := self.banners.pop(topic, None):
            old.hide()
            old.deleteLater()
        if message:
            self.banners[topic] = Banner(message, steps)
            self._banner_column.addWidget(self.banners[topic])

    def paste(self) -> None:
        # An empty clipboard has no data at all on some systems.
        self.take_in(QGuiApplication.clipboard().mimeData() or QMimeData())

    def take_in(self, data: QMimeData) -> None:
        from narrator_desk.exchange.campaign_zip import ZipKind, kind_of
        from narrator_desk.store.folder import holding
        from narrator_desk.ui.features.importing.sources import import_mime

        paths = files_in(data)
        if len(paths) == 1 and (holding(paths[0]) or kind_of(paths[0]) is ZipKind.CAMPAIGN):
            self.shell.open(paths[0])
        else:
            import_mime(self.desk, self, data)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Fixed, so that naming each new step does not lay the whole window out again.
        width = min(max(self.width() - px(1150), px(64)), px(220))
        self._undo.setFixedSize(width, self._redo.sizeHint().height())
        # Short of room, the command bar and the last menus matter more than what Edit also has.
        narrow = self.width() < px(_NARROW)
        self._undo.setVisible(not narrow)
        self._redo.setVisible(not narrow)
        self._seat_command_bar(below=self.width() < px(_ONE_LINE))
        restyle(self.menuBar(), "narrow", narrow)
        self.menuBar().setFont(theme.font(TextStyle.SMALL if narrow else TextStyle.BODY))
        self.workspaces.follow_window()
        self._show_history()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        self.take_in(event.mimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif self.focusWidget() in (None, self):
            fight_keys.handle(self.desk, event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.shell.may_close(self))

    def _assemble(self) -> None:
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setContentsMargins(px(6), 0, px(6), 0)
        self._switcher.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._seats = row(self.bar), row()
        line = row(
            self._switcher,
            (self._seats[0], 4),
            self._undo,
            self._redo,
            time_commands.date_button(self.desk),
            ScreenButton(self.desk),
        )
        line.insertSpacing(1, px(12))
        line.insertSpacing(3, px(12))
        top = framed(column(line, self._seats[1], self._banner_column, margin=0))
        top.setContentsMargins(0, px(2), 0, px(4))
        top.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        tools = QToolBar("Top bar", self)
        tools.setMovable(False)
        tools.setObjectName("Top bar")
        tools.addWidget(top)
        self.addToolBar(tools)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self._pointed, 1)
        self.saved.setFixedSize(px(80), self.saved.sizeHint().height())
        self.saved.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.statusBar().addPermanentWidget(self.saved)

    def _seat_command_bar(self, below: bool) -> None:
        if self._seats[below].isEmpty():
            self._seats[not below].removeWidget(self.bar)
            self._seats[below].addWidget(self.bar)

    def _connect(self) -> None:
        desk = self.desk
        self._switcher.edited.connect(self.workspaces.switch)
        self.workspaces.switched.connect(self._on_switch)
        desk.changed.connect(self._show_history)
        desk.fight_began.connect(self.show_fight)
        desk.turn_passed.connect(self._show_turn)
        desk.said.connect(self.toast.say)
        for dock in self.workspaces.docks.values():
            dock.visibilityChanged.connect(self.toast.stay_on_top)
        desk.pointed.connect(self._pointed.setText)
        desk.pane_wanted.connect(self.workspaces.reveal)
        desk.document_wanted.connect(self._open)
        desk.command_wanted.connect(self._run)
        desk.menu_wanted.connect(self._creature_menu)
        desk.finished.connect(self._back_to_table)
        desk.save_state_changed.connect(self._show_save_state)

    def _on_switch(self) -> None:
        self._switcher.load(self.workspaces.current)
        self.desk.in_preparation = self.workspaces.current == PREPARE
        self.desk.in_downtime = self.workspaces.current == DOWNTIME
        self.desk.looked.emit()
        self._back_to_table()

    def _show_turn(self) -> None:
        """The map says whose turn it is too, so the turn order never covers it."""
        turn_order, map = (self.workspaces.docks[title] for title in ("Turn order", "Map"))
        if not (map.in_view and map in self.tabifiedDockWidgets(turn_order)):
            turn_order.uncover()

    def _back_to_table(self) -> None:
        turn_order = self.workspaces.docks["Turn order"]
        (turn_order.pane if turn_order.in_view else self).setFocus()

    def _open(self, document: Document, naming: bool) -> None:
        title = opener(document).title
        self.workspaces.reveal(title)
        pane = self.workspaces.docks[title].pane
        pane.open(document)
        if naming:
            pane.begin_naming()

    def _run(self, title: str) -> None:
        next(command for command in self.commands if command.title == title).run()

    def _creature_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu, [*creature_commands.endings(self.desk), None])
        menu.addActions(self.menus["Creature"].actions())
        menu.popup(at)

    def _show_history(self) -> None:
        session = self.desk.session
        for button, verb, steps in (
            (self._undo, "Undo", session.done),
            (self._redo, "Redo", session.undone),
        ):
            button.setEnabled(bool(steps))
            whole = f"{verb}: {steps[-1].name}" if steps else verb
            roomy = button is self._undo and button.width() > px(100)
            button.put(whole if roomy else verb, whole)
        self.setWindowTitle(f"{self.desk.documents.campaign.name} – Narrator Desk")

    def _show_save_state(self) -> None:
        state = self.desk.store.state
        trouble = state.kind in (SaveKind.RESCUED, SaveKind.FAILING)
        words = {
            SaveKind.SAVED: "Saved",
            SaveKind.SAVING: "Saving…",
            SaveKind.OUTDATED: "Out of date",
        }
        self.saved.setText(words.get(state.kind, "Not saved"))
        self.saved.setToolTip(tip(state.message))
        restyle(self.saved, "ink", "bad" if trouble else "dim")
        self._save_banners.refresh()
