"""One campaign's backups. They share their maps, images and log, so each costs only what changed.

A backup is a compressed database and a label, both named for the time. The label is written last,
so a backup that has one is whole. A rescue copy is a backup whose label ends in `.rescue`.
"""

import gzip
import time
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from threading import Lock

from msgspec import Struct
from msgspec.json import decode

from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.wording import counted
from narrator_desk.refusal import Refusal
from narrator_desk.store import database, disk
from narrator_desk.store.codec import UNREADABLE, Codec, encode
from narrator_desk.store.contents import ASSETS, MAPS, Contents, Damaged, Images, image_in
from narrator_desk.store.log import LogFile

_BACKUP, _RESCUE = ".backup", ".rescue"
_NEWEST_KEPT = 30
_THINNING = ((timedelta(days=2), "%Y%m%d%H"), (timedelta(days=60), "%Y%m%d"))
"""Up to each age, the first backup of each hour or day is kept. After that, of each month."""


class _Label(Struct, frozen=True):
    reason: str
    summary: str
    files: frozenset[str]
    lasting: bool = False


class Backup(Struct, frozen=True):
    time: datetime
    """In local time."""
    reason: str
    summary: str
    label: Path
    lasting: bool = False
    """Whether it marks an occasion, and so is never thinned out."""

    @property
    def is_rescue(self) -> bool:
        return self.label.suffix == _RESCUE

    def read(self) -> Contents:
        locker = self.label.parent
        try:
            data = _unpacked(self.label.with_suffix(".json.gz"))
            loaded = database.load(data, lambda name: _unpacked(locker / MAPS / f"{name}.gz"))
            return Contents(loaded.documents, LogFile(locker).read(loaded.head, loaded.codec))
        except (OSError, EOFError, zlib.error, Damaged) as error:
            raise Refusal("That backup cannot be read. Try an earlier one.") from error

    def image(self, name: str) -> bytes | None:
        return image_in(self.label.parent, name)


def listed(locker: Path) -> list[Backup]:
    """Newest first."""
    with disk.refusing("The backups cannot be read"):
        return [backup for backup, _ in _labelled(locker)]


def rescues(locker: Path) -> list[Backup]:
    """Those not yet dismissed. Nearly always there are none, and no label has to be read."""
    waiting = any(locker.glob(f"*{_RESCUE}"))
    return [backup for backup in listed(locker) if backup.is_rescue] if waiting else []


def dismiss(rescue: Backup) -> None:
    """Make a rescue copy an ordinary backup."""
    rescue.label.rename(rescue.label.with_suffix(_BACKUP))


def worth_keeping(times: Sequence[datetime], now: datetime) -> set[datetime]:
    """The newest few, and ever fewer of the rest."""
    newest_first = sorted(times, reverse=True)
    periods = {}
    for moment in newest_first:
        pattern = next((pattern for age, pattern in _THINNING if now - moment < age), "%Y%m")
        periods[moment.strftime(pattern)] = moment
    return {*newest_first[:_NEWEST_KEPT], *periods.values()}


class Archive:
    """Writes to a locker that is locked. Any thread may call it."""

    def __init__(self, locker: Path, codec: Codec, images: Images) -> None:
        self._locker = locker
        self._images = images
        self._database = database.Database(codec)
        self._log = LogFile(locker)
        self._turn = Lock()
        self._stamp = 0
        self._rescued: tuple[Contents, Path] | None = None

    def back_up(self, contents: Contents, reason: str, lasting: bool = False) -> None:
        with self._turn:
            self._write(contents, reason, _BACKUP, lasting)
            self._thin()

    def rescue(self, contents: Contents) -> None:
        """Replace this run's rescue copy. Those of earlier runs stay."""
        with self._turn:
            earlier = self._rescued
            if not earlier or earlier[0] is not contents:
                self._rescued = contents, self._write(contents, "Rescued work", _RESCUE)
                if earlier:
                    disk.remove(earlier[1])
                self._thin()

    def withdraw_rescue(self) -> None:
        """The campaign's own folder has caught up."""
        if self._rescued:
            with self._turn:
                disk.remove(self._rescued[1])
                self._rescued = None

    def dismiss_earlier_rescues(self) -> None:
        with self._turn:
            for rescue in rescues(self._locker):
                if not self._rescued or rescue.label != self._rescued[1]:
                    dismiss(rescue)

    def _write(self, contents: Contents, reason: str, suffix: str, lasting: bool = False) -> Path:
        self._database.follow(contents)
        maps = {f"{name}.gz": data for name, data in self._database.maps.values()}
        images = contents.assets()
        for name, data in maps.items():
            disk.write_once(self._locker / MAPS / name, partial(_packed, data))
        for name in images:
            disk.write_once(self._locker / ASSETS / name, partial(self._images, name))
        self._log.extend(contents.log)
        self._stamp = max(time.time_ns() // 1_000_000, self._stamp + 1)
        label = self._locker / f"{self._stamp}{suffix}"
        packed = label.with_suffix(".json.gz")
        disk.write(packed, _packed(self._database.encoded()))
        files = frozenset((packed.name, *maps, *images))
        disk.write(label, encode(_Label(reason, _summary(contents), files, lasting)))
        return label

    def _thin(self) -> None:
        labelled = list(_labelled(self._locker))
        kept = worth_keeping([backup.time for backup, _ in labelled], datetime.now())
        needed: set[str] = set()
        for backup, files in labelled:
            if backup.is_rescue or backup.lasting or backup.time in kept:
                needed |= files
            else:
                backup.label.unlink()
        for pattern in ("*.json.gz", f"*{disk.PARTIAL}", f"{MAPS}/*", f"{ASSETS}/*"):
            for path in self._locker.glob(pattern):
                if path.name not in needed:
                    disk.remove(path)


def _labelled(locker: Path) -> Iterator[tuple[Backup, frozenset[str]]]:
    for path in sorted(locker.glob("[0-9]*"), reverse=True):
        if path.suffix in (_BACKUP, _RESCUE) and path.stem.isdecimal():
            try:
                label = decode(path.read_bytes(), type=_Label)
            except (FileNotFoundError, *UNREADABLE):
                continue
            made = datetime.fromtimestamp(int(path.stem) / 1000)
            yield Backup(made, label.reason, label.summary, path, label.lasting), label.files


def _summary(contents: Contents) -> str:
    roles = Counter(each.role for each in contents.documents if isinstance(each, Creature))
    counts = {
        "character": roles[Role.CHARACTER],
        "NPC": roles[Role.STATBLOCK] + roles[Role.INDIVIDUAL],
        "encounter": sum(isinstance(each, Encounter) for each in contents.documents),
    }
    return ", ".join(counted(number, noun) for noun, number in counts.items())


def _packed(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=3)


def _unpacked(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes())
