"""The log on disk: a line for each entry, only ever added to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import Decoder

from narrator_desk.campaign.session import Entry
from narrator_desk.model.documents import Id
from narrator_desk.store import disk
from narrator_desk.store.codec import UNREADABLE, Codec, encode
from narrator_desk.store.contents import LOG
from narrator_desk.store.database import FORMAT


class _Line(Struct):
    id: Id
    parent: Id | None
    time: float
    events: Raw
    format: int = 1
    """One file holds lines of every format that the campaign has been saved in."""

    def entry(self, codec: Codec) -> Entry:
        events = self.events if self.format >= FORMAT else _upgraded(self.events)
        return Entry(self.id, self.parent, self.time, codec.events.decode(events))


def _upgraded(events: Raw) -> bytes:
    from narrator_desk.store.migration import upgrade_events  # Few starts need it.

    plain = _PLAIN_EVENTS.decode(events)
    upgrade_events(plain)
    return encode(plain)


_LINE = Decoder(_Line)
_PLAIN_EVENTS = Decoder(list[dict[str, Any]])
EVENTS = f"{LOG}/events.jsonl"


def encode_log(entries: Sequence[Entry]) -> bytes:
    lines = (_Line(e.id, e.parent, e.time, Raw(encode(e.events)), FORMAT) for e in entries)
    return b"".join(encode(line) + b"\n" for line in lines)


def decode_log(data: bytes, codec: Codec) -> list[Entry]:
    """A log that was written whole, so that any line that cannot be read is an error."""
    return [line.entry(codec) for line in _LINE.decode_lines(data)]


class LogFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / EVENTS
        self._written: set[Id] | None = None

    def read(self, head: Id | None, codec: Codec) -> list[Entry]:
        """The entries that lead to `head`, oldest first, without any that cannot be read."""
        entries = []
        for line in _chain(self._lines(), head):
            with suppress(*UNREADABLE):
                entries.append(line.entry(codec))
        return entries[::-1]

    def extend(self, log: Sequence[Entry]) -> None:
        """Add the entries at the end of a log that the file does not have yet."""
        if self._written is None:
            self._written = {line.id for line in self._lines() if line}
        written = self._written
        new = list(takewhile(lambda entry: entry.id not in written, reversed(log)))[::-1]
        if new:
            disk.append_lines(self._path, encode_log(new))
            written.update(entry.id for entry in new)

    def _lines(self) -> list[_Line | None]:
        with suppress(FileNotFoundError):
            return [_parsed(text) for text in self._path.read_bytes().splitlines()]
        return []


def _parsed(text: bytes) -> _Line | None:
    try:
        return _LINE.decode(text)
    except UNREADABLE:
        return None


def _chain(lines: list[_Line | None], head: Id | None) -> Iterator[_Line]:
    """From the head back through its parents. The line above a lost one stands in for it."""
    places = {line.id: place for place, line in enumerate(lines) if line}
    wanted, place = head, len(lines)
    while wanted is not None:
        place = places[wanted] if wanted in places else _above_gap(lines, place)
        line = lines[place] if place >= 0 else None
        # Striking out each line as it is used ends a chain that loops.
        if line is None or places.pop(line.id, None) is None:
            return
        yield line
        wanted = line.parent


def _above_gap(lines: list[_Line | None], below: int) -> int:
    gap = next((place for place in reversed(range(below)) if not lines[place]), below)
    return next((place for place in reversed(range(gap)) if lines[place]), -1)
