"""Getting each change to disk soon after it is made, and saying how that is going."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from threading import Event, Lock, RLock, Thread

from msgspec import Struct

from narrator_desk.campaign.session import LogEntry
from narrator_desk.store.backup_archive import Archive
from narrator_desk.store.contents import Contents
from narrator_desk.store.disk_errors import Unsavable, describe_error
from narrator_desk.store.folder import FolderWriter, Replaced
from narrator_desk.store.version_vector import includes

GATHER_SECONDS = 0.2
"""How long changes are gathered into one write."""
RETRY_SECONDS = 5.0
"""How often a failing folder is tried again, and a sound one checked for another's changes."""


class SaveKind(Enum):
    SAVING = auto()
    SAVED = auto()
    OUTDATED = auto()
    """All that was done here is saved, and the folder has moved on since."""
    RESCUED = auto()
    FAILING = auto()


class SaveState(Struct, frozen=True):
    kind: SaveKind
    message: str
    replaced: bool = False
    """Whether the folder now holds another program's version of the campaign."""


_SAVING = SaveState(SaveKind.SAVING, "Saving…")
_SAVED = SaveState(SaveKind.SAVED, "All changes are saved.")
_OUTDATED = SaveState(
    SaveKind.OUTDATED,
    "This campaign has been changed on another computer, or by another program.",
    replaced=True,
)
_OVERWRITTEN = "Another computer or program has changed this campaign, without your latest work."
_BROKEN = SaveState(SaveKind.FAILING, "Saving has stopped because of a fault in the desk.")


class Saver:
    """Writes the latest contents that it was handed, on a thread of its own."""

    def __init__(
        self,
        writer: FolderWriter,
        archive: Archive,
        opened: Contents,
        images: dict[str, bytes],
        notify: Callable[[], None],
        on_idle: Callable[[], object],
    ) -> None:
        self.state = _SAVED
        self._images = images
        """Those that the campaign's folder does not have yet."""
        self._writer, self._archive, self._notify, self._on_idle = writer, archive, notify, on_idle
        self._latest = opened
        self._state_lock, self._write_lock = RLock(), Lock()
        self._changed, self._closing = Event(), Event()
        self._thread = Thread(target=self._run, name="saver", daemon=True)
        self._thread.start()

    def submit(self, contents: Contents, images: Mapping[str, bytes]) -> None:
        with self._state_lock:
            self._latest = contents
            self._images.update(images)
            self._changed.set()
            # A warning stays up until a save succeeds.
            if self.state is _SAVED:
                self._set_state(_SAVING)

    def flush(self) -> None:
        with self._write_lock:
            with self._state_lock:
                contents, images = self._latest, dict(self._images)
                self._changed.clear()
            state = _BROKEN
            try:
                state = self._save(contents, images)
            finally:
                with self._state_lock:
                    behind = state is _SAVED and self._latest is not contents
                    self._set_state(_SAVING if behind else state)

    def add_lines(self, entries: Sequence[LogEntry]) -> None:
        """Lines of other versions of the campaign, if the folder will take them."""
        with self._write_lock, suppress(OSError, Unsavable):
            self._writer.add_lines(entries)

    def move_to(self, folder: Path) -> bool:
        """Unless that holds anything but the database that was last saved."""
        with self._write_lock:
            if same := self._writer.is_in(folder):
                self._writer.move_to(folder)
        return same

    def close(self) -> None:
        self._closing.set()
        self._changed.set()
        self._thread.join()
        self.flush()
        if self.state is _SAVED:
            self._writer.prune()

    def _run(self) -> None:
        while not self._closing.is_set():
            idle = not self._changed.wait(RETRY_SECONDS)
            if not self._closing.wait(GATHER_SECONDS):
                self.flush()
                if idle:
                    self._on_idle()

    def _save(self, contents: Contents, images: Mapping[str, bytes]) -> SaveState:
        try:
            self._writer.save(contents, images, images.get)
        except Replaced as replaced:
            if replaced.version is not None and includes(replaced.version, contents.version):
                return _OUTDATED
            return self._rescue(contents, _OVERWRITTEN, replaced=True)
        except (OSError, Unsavable) as error:
            return self._rescue(contents, f"The campaign cannot be saved: {describe_error(error)}.")
        with self._state_lock:
            for name in images:
                del self._images[name]
        self._archive.withdraw_rescue()
        return _SAVED

    def _rescue(self, contents: Contents, problem: str, replaced: bool = False) -> SaveState:
        try:
            self._archive.rescue(contents)
        except (OSError, Unsavable):
            advice = "The rescue copy has failed too, so your latest work is only in this window."
            return SaveState(SaveKind.FAILING, f"{problem} {advice}", replaced)
        advice = "Your work is safe in a rescue copy, which is offered when you next open it."
        return SaveState(SaveKind.RESCUED, f"{problem} {advice}", replaced)

    def _set_state(self, state: SaveState) -> None:
        if state != self.state:
            self.state = state
            self._notify()
