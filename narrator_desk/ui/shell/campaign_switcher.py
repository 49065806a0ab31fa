"""Which campaign is open: opening, making and leaving campaigns, each in a window of its own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from narrator_desk.exchange import new_campaigns
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.refusal import Refusal
from narrator_desk.rules.system import RuleSystem
from narrator_desk.store import folder as folders
from narrator_desk.store import paths, recovery
from narrator_desk.store.contents import Damaged, Incomplete
from narrator_desk.store.recovery import BackedUp
from narrator_desk.store.store import SaveKind, Store, is_arriving
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.player_remote import PlayerRemote
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.kit import dialogs, theme
from narrator_desk.ui.shell import help
from narrator_desk.ui.shell.feature_list import RUN, WORKSPACES
from narrator_desk.ui.shell.window import Window


class Shell:
    def __init__(self, app: QApplication, settings: Settings) -> None:
        self.app, self.settings = app, settings
        self.players = PlayerRemote(settings)
        self.window: Window | None = None
        self.welcome: QWidget | None = None
        theme.apply(app, settings.light, settings.text_scale)

    def start(self, folder: Path | None) -> bool:
        """Open the campaign that is named, or else the last one, or else the welcome."""
        try:
            if last := folder or next(iter(self.settings.recent), None):
                self.open(last)
        finally:
            if not (self.welcome or (self.window and self.window.isVisible())):
                from narrator_desk.ui.shell.first_run.welcome import Welcome

                self.welcome = Welcome(self)
                self.welcome.show()
        return self.window is not None

    def open(self, path: Path) -> None:
        """A campaign's folder, a campaign file or a pack."""
        if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
            self._open_folder(path)
            return
        from narrator_desk.ui.shell.open_files import open_file

        with self._telling():
            open_file(self, path)

    def _open_folder(self, folder: Path) -> None:
        with self._telling():
            if self.window and self._is_open(self.window, folder):
                return
            if not (store := self._load(folder)):
                return
            if self.window and not self.window.close():
                store.close()
                return
            self.settings.remember(store.folder)
            self.show(store)

    def _is_open(self, window: Window, folder: Path) -> bool:
        """Even if its folder has been moved or renamed meanwhile."""
        store = window.desk.store
        if store.folder.resolve() == folder.resolve():
            return True
        if moved := store.follow_to(folder):
            self.settings.remember(folder)
            window.desk.say(f"The campaign is now in {folder}.")
        return moved

    def _load(self, folder: Path) -> Store | None:
        """With the narrator's help, if it will not simply open."""
        try:
            return Store.open(folder)
        except (Damaged, folders.NoCampaign) as trouble:
            repaired = self._repair(folder, trouble)
        return self._load(repaired) if repaired else None

    def _repair(self, folder: Path, trouble: Refusal) -> Path | None:
        from narrator_desk.ui.shell import recovery_dialogs

        if isinstance(trouble, Incomplete):
            return folder if recovery_dialogs.wait_for_files(self._front, folder) else None
        if isinstance(trouble, Damaged):
            return folder if recovery_dialogs.mend(self._front, folder, str(trouble)) else None
        for campaign in recovery.backed_up():
            if campaign.folder == folder.resolve():
                return recovery_dialogs.bring_back(self._front, campaign)
        raise trouble

    def bring_back(self, first: BackedUp | None = None) -> None:
        """Open any backup of any campaign."""
        from narrator_desk.ui.shell import recovery_dialogs

        with self._telling():
            if self.window:
                self.window.desk.store.flush()
            if folder := recovery_dialogs.bring_back(self._front, first):
                self.open(folder)

    def browse(self) -> None:
        start = str(paths.campaigns_folder())
        if name := QFileDialog.getExistingDirectory(self._front, "Open a campaign’s folder", start):
            self.open(Path(name))

    def browse_file(self) -> None:
        from narrator_desk.ui.features.sharing.exports import CAMPAIGN_FILE

        kinds = f"{CAMPAIGN_FILE.title} (*{CAMPAIGN_FILE.extensions[0]})"
        if name := QFileDialog.getOpenFileName(self._front, "Open a campaign file", "", kinds)[0]:
            self.open(Path(name))

    def new(self) -> None:
        from narrator_desk.ui.shell.first_run.new_campaign import NewCampaign

        wish, before = NewCampaign(self._front), self.window
        way = wish.exec()
        wish.deleteLater()
        if way:
            self.create(wish.system, wish.name if way == wish.CREATE else None)
        if way and self.window and self.window is not before:
            wish.bring_party(self.window)

    def create(self, system: RuleSystem, name: str | None) -> None:
        """Make and open a campaign or, with no name, the game's sample."""
        with self._telling():
            documents = (
                new_campaigns.sample(system) if name is None else new_campaigns.blank(system, name)
            )
            folder = paths.free_folder(DocumentIndex(documents).campaign.name)
            log = new_campaigns.sample_log(system) if name is None else []
            folders.create(folder, documents, log=log)
            before = self.window
            self.open(folder)
            if before and self.window and self.window is not before:
                # Not on the shop or the calendar that the last campaign was left at.
                self.window.workspaces.switch(RUN)
                self.window.show_fight()

    def duplicate(self) -> None:
        assert self.window
        name = f"{self.window.desk.documents.campaign.name} copy"
        with self._telling():
            self.window.desk.store.save_copy(folder := paths.free_folder(name))
            self.open(folder)
            desk = self.window.desk
            if desk.store.folder.resolve() == folder.resolve():
                desk.do(
                    "Rename the copy", lambda draft: draft.put(replace(draft.campaign, name=name))
                )
                desk.say("This is the copy. The original is under Campaign, Recent.")

    def move_elsewhere(self) -> None:
        """Carry on in a copy, or it would lack all that is done from now on."""
        assert self.window
        if not (folder := self._save_elsewhere()):
            return
        try:
            store = Store.open(folder)
        except Refusal as refusal:
            lacking = f"A copy is saved in {folder}, but it will lack what you do from now on."
            dialogs.choose(self.window, f"{lacking} {refusal}", (), "OK")
            return
        with self._leaving(self.window):
            self.show(store).desk.say(f"The campaign is now saved in {folder}.")

    def reopen(self) -> None:
        """Read the folder again. What could not be saved to it is then offered as rescued."""
        assert self.window
        folder = self.window.desk.store.folder
        if is_arriving(folder):
            self.window.desk.say("Files may still be arriving. Try again in a moment.")
        elif self._is_safe_to_leave(self.window):
            with self._leaving(self.window):
                self.start(folder)

    @contextmanager
    def _leaving(self, window: Window) -> Iterator[None]:
        """Close a campaign now and its window afterwards, since Qt quits with its last window."""
        self._retire(window).desk.store.close()
        try:
            yield
        finally:
            window.close()

    def _save_elsewhere(self) -> Path | None:
        """Write the whole campaign to a place of the narrator's choice."""
        assert self.window
        desk = self.window.desk
        if parent := QFileDialog.getExistingDirectory(self.window, "Save the campaign in"):
            with self._telling():
                folder = paths.free_folder(desk.documents.campaign.name, Path(parent))
                desk.store.save_copy(folder)
                self.settings.remember(folder)
                return folder
        return None

    def restyle(self, setting: str, value: str) -> None:
        assert self.window
        self.settings.put(setting, value)
        old = self._retire(self.window)
        theme.apply(self.app, self.settings.light, self.settings.text_scale)
        self.show(old.desk.store)
        old.close()

    def show(self, store: Store, size: QSize | None = None, workspace: str | None = None) -> Window:
        self.window = window = Window(self, Desk(store, self.players))
        if size:
            window.resize(size)
        elif not window.restoreGeometry(self.settings.blob("geometry")):
            window.fill_screen()
        workspace = workspace or self.settings.text("workspace")
        window.workspaces.switch(workspace if workspace in WORKSPACES else RUN)
        window.show()
        window.desk.finished.emit()
        if window.desk.unsent.get("improvised"):
            from narrator_desk.ui.features.journal.random_person import resume

            resume(window)
        self._leave_welcome(window)
        return window

    def may_close(self, window: Window) -> bool:
        """Close a window's campaign, unless that would lose work and the narrator minds."""
        if window is not self.window:
            return True
        if safe := self._is_safe_to_leave(window):
            self._retire(window).desk.store.close()
        return safe

    def _is_safe_to_leave(self, window: Window) -> bool:
        window.desk.moving_on.emit()
        store = window.desk.store
        store.flush()
        if store.state.kind is not SaveKind.FAILING:
            return True
        save, lose = "Save somewhere else…", "Lose the changes"
        choice = dialogs.choose(window, store.state.message, (save, lose), "Cancel")
        return choice == lose or bool(choice == save and self._save_elsewhere())

    @property
    def _front(self) -> QWidget | None:
        return self.welcome or self.window

    def _leave_welcome(self, window: Window) -> None:
        if not self.welcome:
            return
        self.welcome.close()
        self.welcome.deleteLater()
        self.welcome = None
        if not self.settings.text("toured"):
            self.settings.put("toured", "yes")
            help.tour(window)

    def _retire(self, window: Window) -> Window:
        window.desk.moving_on.emit()
        window.workspaces.save()
        self.settings.put("geometry", window.saveGeometry())
        window.desk.release()
        window.deleteLater()
        window.desk.deleteLater()
        self.window = None
        return window

    @contextmanager
    def _telling(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            dialogs.choose(self._front, str(refusal), (), "OK")
