"""Typing that the campaign cannot take yet, such as half a formula or a name still to be added."""

from contextlib import suppress
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from narrator_desk.store import disk
from narrator_desk.ui.kit.timers import single_shot

_MOST_KEPT = 500
_PAUSE_MS = 500


class UnsentText(QObject):
    """Each field's text by a key, in a file of this computer's. It is no part of the history."""

    def __init__(self, owner: QObject, file: Path | None) -> None:
        super().__init__(owner)
        self._file = file
        self._texts: dict[str, str] = {}
        self._pause = single_shot(self, self._write)
        if file and (stored := disk.read_if_there(file)):
            with suppress(msgspec.DecodeError, UnicodeError):
                self._texts = msgspec.json.decode(stored, type=dict[str, str])

    def get(self, key: str) -> str:
        return self._texts.get(key, "")

    def under(self, prefix: str) -> dict[str, str]:
        kept = self._texts.items()
        return {key.removeprefix(prefix): text for key, text in kept if key.startswith(prefix)}

    def put(self, key: str, text: str) -> None:
        """No text forgets the key."""
        if text != self.get(key):
            self._texts.pop(key, None)
            self._texts |= {key: text} if text else {}
            self._pause.start(_PAUSE_MS)

    def clear(self) -> None:
        self._texts = {}
        self._write()

    def flush(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._write()

    def _write(self) -> None:
        newest = dict(list(self._texts.items())[-_MOST_KEPT:])
        # A data folder that cannot be written is the store's to report.
        with suppress(OSError, UnicodeError):
            if self._file:
                disk.write(self._file, msgspec.json.encode(newest))


def set_scope(widget: QObject, scope: str) -> None:
    """Name a field or a group of them. The scopes from a field out to its pane make its key."""
    widget.setProperty("scope", scope)


def set_document(widget: QObject, id: str) -> bool:
    """Say whose fields these are, and learn whether that is another document than before."""
    another = id != widget.property("document")
    widget.setProperty("document", id)
    return bool(another)


def recall(field: QWidget, about: str = "", default: str = "") -> str:
    """What was left in a field. `about` tells apart the things that one field is typed over."""
    found = _store_and_key(field, about)
    return found[0].get(found[1]) if found else default


def recall_all(field: QWidget) -> dict[str, str]:
    """All that was left in a field of many cells, by what each is about."""
    found = _store_and_key(field, "")
    return found[0].under(found[1]) if found else {}


def remember(field: QWidget, text: str, about: str = "") -> None:
    if found := _store_and_key(field, about):
        found[0].put(found[1], text)


def _store_and_key(field: QWidget, about: str) -> tuple[UnsentText, str] | None:
    """A field in no scope, such as a search, is not kept."""
    scopes: list[str] = []
    widget: QWidget | None = field
    while widget is not None:
        if isinstance(store := getattr(widget, "unsent", None), UnsentText):
            return (store, "/".join((*reversed(scopes), about))) if scopes else None
        scopes += filter(None, map(widget.property, ("document", "scope")))
        widget = widget.parentWidget()
    return None
