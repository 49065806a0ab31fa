"""Which campaign is open: opening, making and leaving campaigns, each in a window of its own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from narrator_desk.exchange import new_campaigns
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.refusal import Refusal
from narrator_desk.rules.system import RuleSystem
from narrator_desk.store import folder as folders
from narrator_desk.store import paths
from narrator_desk.store.contents import Damaged
from narrator_desk.store.recovery import BackedUpCampaign, is_arriving
from narrator_desk.store.saver import SaveKind
from narrator_desk.store.store import Store
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.pane import RUN, Workspace
from narrator_desk.ui.core.player_screen_control import PlayerScreenControl
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.kit import dialogs, theme
from narrator_desk.ui.shell.save_banners import SaveBanners
from narrator_desk.ui.shell.window import Window


class CampaignSwitcher:
    def __init__(self, app: QApplication, settings: Settings) -> None:
        self.app, self.settings = app, settings
        self.players = PlayerScreenControl(settings)
        self.window: Window | None = None
        self.welcome: QWidget | None = None
        self._starting = False
        theme.apply(app, settings.light, settings.text_scale)

    def start(self, folder: Path | None) -> bool:
        """Open the campaign that is named, or else the last one, or else the welcome."""
        self._starting = not (self.window or self.welcome)
        try:
            if last := folder or next(iter(self.settings.recent), None):
                self.open(last)
        finally:
            self._starting = False
            if not (self.welcome or (self.window and self.window.isVisible())):
                from narrator_desk.ui.shell.first_run.welcome import Welcome

                self.welcome = Welcome(self)
                self.welcome.show()
        return self.window is not None

    def open(self, path: Path) -> None:
        """A campaign's folder, a campaign file or a pack."""
        if os.path.isfile(path):  # noqa: PTH113 (it never raises)
            with self._showing_refusals():
                self._open_file(path)
        else:
            self._open_folder(path)

    def _open_file(self, path: Path) -> None:
        """A campaign file becomes a new campaign, and a pack is offered to the open one."""
        from narrator_desk.exchange import campaign_zip

        if folder := folders.campaign_folder_of(path):
            self.open(folder)
        elif campaign_zip.kind_of(path) is not campaign_zip.ZipKind.PACK:
            self.open(folder := campaign_zip.unpack_campaign(path))
            if self.window and self.window.desk.store.folder == folder.absolute():
                self.window.desk.say(f"This is a new campaign, made from {path.name}.")
        elif (self.window or self.start(None)) and self.window:
            self.window.run("import files", [path])
        else:
            raise Refusal("A pack adds to a campaign. Open or make one, then drop the pack on it.")

    def _open_folder(self, folder: Path) -> None:
        with self._showing_refusals():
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
        if moved := store.follow_rename(folder):
            self.settings.remember(folder)
            window.desk.say(f"The campaign is now in {folder}.")
        return moved

    def _load(self, folder: Path, without_maps: bool = False) -> Store | None:
        """With the narrator's help, if it will not simply open."""
        try:
            return Store.open(folder, without_maps)
        except (Damaged, folders.NoCampaign) as error:
            problem = error
        from narrator_desk.ui.shell.recovery_dialogs import offer_recovery

        retry = offer_recovery(self._parent, folder, problem)
        return self._load(*retry) if retry else None

    def bring_back(self, first: BackedUpCampaign | None = None) -> None:
        """Open any backup of any campaign."""
        from narrator_desk.ui.shell import recovery_dialogs

        with self._showing_refusals():
            if self.window:
                self.window.desk.store.flush()
            if folder := recovery_dialogs.bring_back(self._parent, first):
                self.open(folder)

    def browse(self) -> None:
        title, start = "Open a campaign’s folder", str(paths.campaigns_folder())
        if name := QFileDialog.getExistingDirectory(self._parent, title, start):
            self.open(Path(name))

    def browse_file(self) -> None:
        title, filters = "Open a campaign file", "Campaign file (*.narrator)"
        if name := QFileDialog.getOpenFileName(self._parent, title, "", filters)[0]:
            self.open(Path(name))

    def new(self) -> None:
        from narrator_desk.ui.shell.first_run.new_campaign import NewCampaign

        dialog, before = NewCampaign(self._parent), self.window
        choice = dialog.exec()
        dialog.deleteLater()
        if choice:
            name = dialog.name if choice == dialog.CREATE else None
            self.create(dialog.system, name, *dialog.edition)
        if choice and self.window and self.window is not before:
            dialog.bring_party(self.window.desk)

    def create(
        self, system: RuleSystem, name: str | None, edition: str = "", one_shot: bool = False
    ) -> None:
        """Make and open a campaign or, with no name, the game's sample."""
        with self._showing_refusals():
            if name is None:
                documents, log = new_campaigns.sample(system), new_campaigns.sample_log(system)
            else:
                documents, log = new_campaigns.blank(system, name, edition, one_shot), []
            folder = paths.free_folder(DocumentIndex(documents).campaign.name)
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
        with self._showing_refusals():
            self.window.desk.store.save_copy(folder := paths.free_folder(name))
            self.open(folder)
            desk = self.window.desk
            if desk.store.folder.resolve() == folder.resolve():
                desk.do("Rename the copy", lambda d: d.put(replace(d.campaign, name=name)))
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
            with self._showing_refusals():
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

    def show(self, store: Store, size: QSize | None = None, workspace: str = "") -> Window:
        commands = self._campaign_commands(store.folder)
        window = Window(store, self.players, self.settings, self.may_close, self.restyle, commands)
        self.window = window
        SaveBanners(window.desk, self.reopen, self.move_elsewhere)
        if self._starting:
            window.workspaces.put_off_panes()
        if size:
            window.resize(size)
        elif not window.restoreGeometry(self.settings.blob("geometry")):
            window.fill_screen()
        wanted = Workspace.named(workspace or self.settings.text("workspace"))
        window.workspaces.switch(wanted or RUN)
        window.show()
        window.desk.finished.emit()
        self._leave_welcome()
        if self.settings.text("toured") == "begun":
            window.run("first steps")
        return window

    def may_close(self, window: Window) -> bool:
        """Close a window's campaign, unless that would lose work and the narrator minds."""
        if window is not self.window:
            return True
        if safe := self._is_safe_to_leave(window):
            self._retire(window).desk.store.close()
        return safe

    def _campaign_commands(self, current: Path) -> Iterator[Command]:
        def open(path: Path | None = None) -> None:
            if path:
                self.open(path)
            else:
                self.browse()

        row = partial(Command, Menu.CAMPAIGN)
        yield row("new campaign", "New campaign…", self.new, ("Ctrl+N",))
        yield row("open campaign", "Open campaign…", open, ("Ctrl+O",))
        yield row("open campaign file", "Open a campaign file…", self.browse_file)
        others = [each for each in self.settings.recent if each != current.resolve()]
        for folder in others:
            twin = sum(other.name == folder.name for other in others) > 1
            title = f"Open {folder if twin else folder.name}"
            yield Command(f"{Menu.CAMPAIGN}/Recent", str(folder), title, partial(open, folder))
        yield row("bring back", "Bring back a campaign…", self.bring_back)
        yield row("duplicate campaign", "Duplicate campaign", self.duplicate)

    def _is_safe_to_leave(self, window: Window) -> bool:
        window.desk.typing_ended.emit()
        store = window.desk.store
        store.flush()
        if store.state.kind is not SaveKind.FAILING:
            return True
        save, lose = "Save somewhere else…", "Lose the changes"
        choice = dialogs.choose(window, store.state.message, (save, lose), "Cancel")
        return choice == lose or bool(choice == save and self._save_elsewhere())

    @property
    def _parent(self) -> QWidget | None:
        return self.welcome or self.window

    def _leave_welcome(self) -> None:
        if not self.welcome:
            return
        self.welcome.close()
        self.welcome.deleteLater()
        self.welcome = None
        if not self.settings.text("toured"):
            self.settings.put("toured", "begun")

    def _retire(self, window: Window) -> Window:
        window.desk.typing_ended.emit()
        window.workspaces.save()
        self.settings.put("geometry", window.saveGeometry())
        window.desk.release()
        window.deleteLater()
        window.desk.deleteLater()
        self.window = None
        return window

    @contextmanager
    def _showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            dialogs.choose(self._parent, str(refusal), (), "OK")
