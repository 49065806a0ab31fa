"""The log on disk: a line for each entry, only ever added to.

A line that is damaged, or has yet to arrive from another computer, is read as an entry with no
events. That placeholder keeps the chain whole, so the line takes its place again when it turns up.
"""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import Decoder

from narrator_desk.campaign.session import LogEntry
from narrator_desk.model.documents import Id
from narrator_desk.store import disk
from narrator_desk.store.campaign_json import FORMAT
from narrator_desk.store.codec import UNREADABLE, Codec, encode
from narrator_desk.store.file_names import LOG

EVENTS = f"{LOG}/events.jsonl"


class _Line(Struct):
    id: Id
    parent: Id | None
    time: float
    events: Raw
    format: int = 1
    """One file holds lines of every format that the campaign has been saved in."""

    def entry(self, codec: Codec) -> LogEntry:
        events = self.events if self.format >= FORMAT else _upgraded(self.events)
        return LogEntry(self.id, self.parent, self.time, codec.events.decode(events))


_LINE = Decoder(_Line)
_PLAIN_EVENTS = Decoder(list[dict[str, Any]])


def _upgraded(events: Raw) -> bytes:
    from narrator_desk.store.migration import upgrade_events  # Few starts need it.

    plain = _PLAIN_EVENTS.decode(events)
    upgrade_events(plain)
    return encode(plain)


def encode_log(entries: Sequence[LogEntry]) -> bytes:
    lines = (_Line(e.id, e.parent, e.time, Raw(encode(e.events)), FORMAT) for e in entries)
    return b"".join(encode(line) + b"\n" for line in lines)


def decode_log(data: bytes, codec: Codec) -> list[LogEntry]:
    """A log that was written whole, so that any line that cannot be read is an error."""
    return [line.entry(codec) for line in _LINE.decode_lines(data)]


def files_in(*folders: Path) -> list[Path]:
    """The log, and any copies that a sync program has left beside it under whatever name."""
    return [path for folder in folders for path in sorted(folder.glob(f"{LOG}/*"))]


def entries_in(files: Iterable[Path], codec: Codec) -> dict[Id, LogEntry]:
    """Every line that can be read."""
    entries: dict[Id, LogEntry] = {}
    for path in files:
        for text in (disk.read_if_there(path) or b"").splitlines():
            try:
                entry = _LINE.decode(text).entry(codec)
            except UNREADABLE:
                continue
            if entry.events:
                entries[entry.id] = entry
    return entries


def chain(entries: Mapping[Id, LogEntry], head: Id | None) -> list[LogEntry]:
    """The entries that lead to `head`, oldest first."""
    unused, earlier = dict(entries), sorted(entries.values(), key=attrgetter("time"))
    log: list[LogEntry] = []
    seen: set[Id] = set()
    # Remembering each id also ends a chain that loops.
    while head is not None and head not in seen:
        seen.add(head)
        if not (entry := unused.pop(head, None)):
            latest = log[-1].time if log else float("inf")
            while earlier and not _may_precede(earlier[-1], head, latest, unused):
                earlier.pop()
            entry = LogEntry(head, None, log[-1].time if log else 0, ())
            if earlier:
                entry = LogEntry(head, earlier[-1].id, earlier[-1].time, ())
        log.append(entry)
        head = entry.parent
    return log[::-1]


def _may_precede(entry: LogEntry, lost: Id, latest: float, unused: Mapping[Id, LogEntry]) -> bool:
    """The newest line before a lost one is taken for its parent."""
    return entry.id in unused and entry.time <= latest and entry.parent != lost


class LogFile:
    """Adds to a folder's log, which another program may replace or empty at any time."""

    def __init__(self, folder: Path, codec: Codec) -> None:
        self._path, self._codec = folder / EVENTS, codec
        self._written: set[Id] = set()
        self._stamp: disk.Stamp | None = None

    def extend(self, log: Sequence[LogEntry]) -> None:
        """Add every real entry that the file lacks."""
        if (stamp := disk.stamp(self._path)) != self._stamp:
            self._written, self._stamp = set(entries_in([self._path], self._codec)), stamp
        written = self._written
        if new := [entry for entry in log if entry.id not in written and entry.events]:
            disk.append_lines(self._path, encode_log(new))
            written.update(entry.id for entry in new)
            self._stamp = disk.stamp(self._path)
