"""Getting each change to disk soon after it is made, and saying how that is going."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from threading import Event, Lock, RLock, Thread

from msgspec import Struct

from narrator_desk.store.archive import Archive
from narrator_desk.store.contents import Contents
from narrator_desk.store.disk import Unsavable, reason
from narrator_desk.store.folder import FolderWriter, Replaced

GATHER_SECONDS = 0.2
"""How long changes are gathered into one write."""
RETRY_SECONDS = 5.0
"""How often a failing folder is tried again, and a sound one checked for another's changes."""


class SaveKind(Enum):
    SAVING = auto()
    SAVED = auto()
    RESCUED = auto()
    FAILING = auto()


class SaveState(Struct, frozen=True):
    kind: SaveKind
    message: str
    replaced: bool = False
    """Whether the folder now holds another program's version of the campaign."""


_SAVING = SaveState(SaveKind.SAVING, "Saving…")
_SAVED = SaveState(SaveKind.SAVED, "All changes are saved.")
_BROKEN = SaveState(SaveKind.FAILING, "Saving has stopped because of a fault in the desk.")


class Saver:
    """Writes the latest contents that it was handed, on a thread of its own."""

    def __init__(self, writer: FolderWriter, archive: Archive, tell: Callable[[], None]) -> None:
        self.state = _SAVED
        self.images: dict[str, bytes] = {}
        """Those that the campaign's folder does not have yet."""
        self._writer, self._archive, self._tell = writer, archive, tell
        self._latest: Contents | None = None
        self._handing, self._writing = RLock(), Lock()
        self._changed, self._closing = Event(), Event()
        self._thread = Thread(target=self._run, name="saver", daemon=True)
        self._thread.start()

    def hand(self, contents: Contents, images: Mapping[str, bytes]) -> None:
        with self._handing:
            self._latest = contents
            self.images.update(images)
            self._changed.set()
            # A warning stays up until a save succeeds.
            if self.state is _SAVED:
                self._become(_SAVING)

    def flush(self) -> None:
        with self._writing:
            with self._handing:
                contents, images = self._latest, dict(self.images)
                self._changed.clear()
            if contents is None:
                return
            state = _BROKEN
            try:
                state = self._save(contents, images)
            finally:
                with self._handing:
                    behind = state is _SAVED and self._latest is not contents
                    self._become(_SAVING if behind else state)

    def close(self) -> None:
        self._closing.set()
        self._changed.set()
        self._thread.join()
        self.flush()
        if self.state is _SAVED:
            self._writer.prune()

    def _run(self) -> None:
        while not self._closing.is_set():
            self._changed.wait(RETRY_SECONDS)
            if not self._closing.wait(GATHER_SECONDS):
                self.flush()

    def _save(self, contents: Contents, images: Mapping[str, bytes]) -> SaveState:
        try:
            self._writer.save(contents, images, images.get)
        except (OSError, Unsavable) as error:
            kind, advice = self._rescue(contents)
            message = f"The campaign cannot be saved: {reason(error)}. {advice}"
            return SaveState(kind, message, isinstance(error, Replaced))
        with self._handing:
            for name in images:
                del self.images[name]
        self._archive.withdraw_rescue()
        return _SAVED

    def _rescue(self, contents: Contents) -> tuple[SaveKind, str]:
        try:
            self._archive.rescue(contents)
        except (OSError, Unsavable):
            advice = "The rescue copy has failed too, so your latest work is only in this window."
            return SaveKind.FAILING, advice
        advice = "Your work is safe in a rescue copy, which is offered when you next open it."
        return SaveKind.RESCUED, advice

    def _become(self, state: SaveState) -> None:
        if state != self.state:
            self.state = state
            self._tell()
