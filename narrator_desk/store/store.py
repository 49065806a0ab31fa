"""An open campaign that saves itself, and backs itself up."""

from collections.abc import Callable, Container
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from threading import Event
from time import monotonic

from narrator_desk.campaign.players.witness import Privacy
from narrator_desk.campaign.session import Change, Session
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Noted
from narrator_desk.store import archive, disk, locker
from narrator_desk.store.archive import Archive, Backup
from narrator_desk.store.codec import Codec
from narrator_desk.store.contents import DATABASE, Contents, image_in, needed_image
from narrator_desk.store.folder import FolderWriter, fill, load
from narrator_desk.store.saver import SaveKind, Saver, SaveState

__all__ = ["Backup", "SaveKind", "SaveState", "Store"]

BACKUP_SECONDS = 600
_START_UP_SECONDS = 2


class Store:
    """Call it from the thread that edits the session. Only `on_state` runs on another."""

    def __init__(self, folder: Path, claim: locker.Claim) -> None:
        contents, found = load(folder)
        self.folder = folder
        self.session = Session(contents.documents, contents.log)
        self.on_state: Callable[[SaveState], None] | None = None
        self.rescued = next(iter(archive.rescues(claim.locker)), None)
        """Work that an earlier run could save only to its rescue copy."""
        self._claim = claim
        self._contents = self._backed_up = contents
        self._backed_up_at = monotonic()
        self._backup_trouble = ""
        codec = Codec(self.session.system.key)
        self._archive = Archive(claim.locker, codec, self._image)
        self._saver = Saver(FolderWriter(folder, codec, found), self._archive, self._tell)
        # Backups have a thread to themselves, so that copying a large image never delays a save.
        self._archivist = ThreadPoolExecutor(1, "backups")
        self._started = Event()
        self._archivist.submit(self._started.wait, _START_UP_SECONDS)
        self._last_backup = self._archivist.submit(self._write_backup, contents, "On opening")
        self.session.listeners.append(self._changed)

    @classmethod
    def open(cls, folder: Path) -> "Store":
        folder = folder.absolute()
        with disk.refusing(f"The campaign in {folder} cannot be opened"), ExitStack() as failure:
            if not (folder / DATABASE).exists():
                load(folder)  # Says what is wrong, before a locker is made for no campaign.
            claim = locker.claim(folder)
            failure.callback(claim.lock.release)
            store = cls(folder, claim)
            failure.pop_all()
        return store

    @property
    def state(self) -> SaveState:
        state = self._saver.state
        if state.kind is SaveKind.SAVED and self._backup_trouble:
            return SaveState(state.kind, f"{state.message} {self._backup_trouble}")
        return state

    def asset(self, name: str) -> bytes:
        return needed_image(self._image, name)

    def flush(self) -> None:
        """Write everything now. Afterwards, `state` says where it went."""
        self._saver.flush()
        self._finish_backups()

    def close(self) -> None:
        if self._changed not in self.session.listeners:
            return
        self.session.listeners.remove(self._changed)
        with ExitStack() as closing:
            closing.callback(self._claim.lock.release)
            closing.callback(self._archivist.shutdown)
            closing.callback(self._saver.close)
            if self._contents is not self._backed_up:
                self.back_up("On closing")
            self.flush()

    def save_copy(self, folder: Path) -> None:
        """Write the present state, with its log and images, as a campaign of its own."""
        fill(folder, self._contents, self._image)

    def back_up(self, reason: str, lasting: bool = False) -> None:
        self._backed_up, self._backed_up_at = self._contents, monotonic()
        self._started.set()
        self._last_backup = self._archivist.submit(
            self._write_backup, self._contents, reason, lasting
        )

    def back_up_now(self, reason: str, lasting: bool = False) -> str:
        """Wait for a backup, and return a sentence that says whether it was made."""
        self.back_up(reason, lasting)
        self._finish_backups()
        return self._backup_trouble or "The campaign is backed up."

    def backups(self) -> list[Backup]:
        """Newest first."""
        self._finish_backups()
        return archive.listed(self._claim.locker)

    def restore(self, backup: Backup) -> None:
        """Make the documents what they were in a backup, as one step that can be undone."""
        contents = backup.read()
        lost = (name for name in contents.assets() if image_in(self.folder, name) is None)
        images = {name: image for name in lost if (image := backup.image(name)) is not None}
        self.back_up("Before restoring")
        self._saver.hand(self._contents, images)
        # A rescue brings its rolls with it, and those that were private must stay so.
        privacy, self.session.privacy = self.session.privacy, Privacy.PRIVATE
        try:
            self.session.apply("Restore backup", partial(self._put_back, backup, contents))
        finally:
            self.session.privacy = privacy
        self.flush()
        if backup == self.rescued and self.state.kind is not SaveKind.FAILING:
            self.dismiss_rescue()

    def dismiss_rescue(self) -> None:
        """Stop offering what earlier runs rescued. It stays among the backups."""
        self.rescued = None
        with disk.refusing("The rescue copy cannot be put away"):
            self._archive.dismiss_earlier_rescues()

    def _put_back(self, backup: Backup, contents: Contents, draft: Draft) -> None:
        for document in self.session.documents:
            draft.remove(document.id)
        for document in contents.documents:
            draft.put(document)
        if backup.is_rescue:
            logged = {entry.id for entry in self.session.log}
            unlogged = (entry for entry in contents.log if entry.id not in logged)
            draft.events += (event for entry in unlogged for event in entry.events)
        draft.tell(Noted(f"Restored the backup of {backup.time:%Y-%m-%d %H:%M}."))

    def _changed(self, change: Change) -> None:
        if self._deletes_what_no_backup_has(change):
            self.back_up("Before deleting")
        self._contents = Contents(tuple(self.session.documents), tuple(self.session.log))
        self._saver.hand(self._contents, change.assets)
        if monotonic() - self._backed_up_at >= BACKUP_SECONDS:
            self.back_up("While playing")

    def _deletes_what_no_backup_has(self, change: Change) -> bool:
        undone = self.session.undone
        if undone and undone[-1].before is change.after:
            return False
        gone = {id: old for id, old in change.before.items() if old and change.after[id] is None}
        kept = {each.id: each for each in self._backed_up.documents if each.id in gone}
        # Extras leave a fight hurt all the time, and a backup for each would crowd out the rest.
        extras = {id for id, old in gone.items() if _leaves_its_encounter(old, gone)}
        return any(
            id not in kept or (id not in extras and kept[id] != old) for id, old in gone.items()
        )

    def _image(self, name: str) -> bytes | None:
        unwritten = self._saver.images.get(name)
        return unwritten or image_in(self.folder, name) or image_in(self._claim.locker, name)

    def _write_backup(self, contents: Contents, reason: str, lasting: bool = False) -> None:
        earlier, trouble = self._backup_trouble, ""
        try:
            self._archive.back_up(contents, reason, lasting)
        except (OSError, disk.Unsavable) as error:
            trouble = f"The campaign is not backed up: {disk.reason(error)}."
        self._backup_trouble = trouble
        if trouble != earlier:
            self._tell()

    def _finish_backups(self) -> None:
        self._started.set()
        self._last_backup.result()

    def _tell(self) -> None:
        if self.on_state:
            self.on_state(self.state)


def _leaves_its_encounter(document: Document, gone: Container[Id]) -> bool:
    return isinstance(document, Creature) and bool(document.owner) and document.owner not in gone
