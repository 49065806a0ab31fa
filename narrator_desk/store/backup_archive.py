"""One campaign's backups. They share their maps, images and log, so each costs only what changed.

A backup is a compressed database and a label, both named for the time. The label is written last,
so a backup that has one is whole. A rescue copy is a backup whose label ends in `.rescue`: it holds
work that the campaign's folder lacks. Once it has been offered, it ends in `.kept`.
"""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from threading import Lock

from msgspec import Struct
from msgspec.json import decode
from msgspec.structs import asdict, replace

from narrator_desk.model.documents import Campaign
from narrator_desk.refusal import Refusal
from narrator_desk.store import campaign_json, disk, log, verified_files
from narrator_desk.store.codec import UNREADABLE, encode
from narrator_desk.store.contents import Contents, Damaged, Images
from narrator_desk.store.contents_summary import last_event, summary, titles
from narrator_desk.store.disk_errors import refusing
from narrator_desk.store.file_names import ASSETS, MAPS
from narrator_desk.store.folder import LoadedFolder, assemble
from narrator_desk.store.verified_files import intact_image
from narrator_desk.store.version_vector import Version

_BACKUP, _RESCUE, _KEPT = ".backup", ".rescue", ".kept"
_NEWEST_KEPT = 30
_RETENTION = ((timedelta(days=2), "%Y%m%d%H"), (timedelta(days=60), "%Y%m%d"))
"""Up to each age, the first backup of each hour or day is kept. After that, of each month."""


class _Metadata(Struct, frozen=True):
    """What a label says."""

    reason: str
    summary: str
    files: frozenset[str]
    lasting: bool = False
    """Whether it marks an occasion, and so is never thinned out."""
    name: str = ""
    """Of the campaign."""
    version: Version | None = None
    last: str = ""
    """What was last done in it, to tell it from the others."""


class Backup(_Metadata, frozen=True, kw_only=True):
    time: datetime
    """In local time."""
    label: Path

    @property
    def is_rescue(self) -> bool:
        return self.label.suffix == _RESCUE

    @property
    def is_ordinary(self) -> bool:
        return self.label.suffix == _BACKUP

    @property
    def is_set_aside(self) -> bool:
        """Whether it was offered, and has been answered."""
        return self.label.suffix == _KEPT

    def read(self, *fallbacks: Path) -> Contents:
        """A map or line of the log that it has lost is looked for in the `fallbacks`."""
        data = verified_files.read_intact(self.label.with_suffix(".json.gz"))
        try:
            return assemble(data or b"", self.label.parent, *fallbacks).contents
        except (OSError, Damaged) as error:
            raise Refusal("That backup cannot be read. Try an earlier one.") from error

    def image(self, name: str) -> bytes | None:
        return intact_image(name, self.label.parent)


def list_backups(backup_dir: Path) -> list[Backup]:
    """Newest first."""
    with refusing("The backups cannot be read"):
        return list(_read_labels(backup_dir))


def newest(backup_dir: Path) -> Backup | None:
    return next(_read_labels(backup_dir), None)


def rescues(backup_dir: Path) -> list[Backup]:
    """Those not yet dismissed. Nearly always there are none, and no label has to be read."""
    waiting = any(backup_dir.glob(f"*{_RESCUE}"))
    return [backup for backup in list_backups(backup_dir) if backup.is_rescue] if waiting else []


def make_rescue(backup: Backup) -> Backup:
    return replace(backup, label=backup.label.rename(backup.label.with_suffix(_RESCUE)))


def dismiss(rescue: Backup, keep: bool = True) -> None:
    """Stop offering it. It is kept for good, unless the campaign has all that it holds."""
    rescue.label.rename(rescue.label.with_suffix(_KEPT if keep else _BACKUP))


def times_to_keep(times: Sequence[datetime], now: datetime) -> set[datetime]:
    """The newest few, and ever fewer of the rest."""
    newest_first = sorted(times, reverse=True)
    periods = {}
    for moment in newest_first:
        pattern = next((pattern for age, pattern in _RETENTION if now - moment < age), "%Y%m")
        periods[moment.strftime(pattern)] = moment
    return {*newest_first[:_NEWEST_KEPT], *periods.values()}


class Archive:
    """Writes to a backup directory that is locked. Any thread may call it."""

    def __init__(
        self, backup_dir: Path, found: LoadedFolder, images: Images, make_dir: Callable[[], None]
    ) -> None:
        self._backup_dir, self._make_dir = backup_dir, make_dir
        """Sets the backup directory up again, since the narrator may have deleted it meanwhile."""
        self._images = images
        codec = found.loaded.codec
        self._database = campaign_json.Database(codec, found=found.loaded)
        self._log = log.LogFile(backup_dir, codec)
        self._lock = Lock()
        # The newest must sort last, even after the computer's clock is put back.
        self._stamp = int(last.label.stem) if (last := newest(backup_dir)) else 0
        self._rescued: tuple[Contents, Path] | None = None
        self.latest: Path | None = None
        """The label of the one backup that follows the work between the others."""
        self._written = found.contents
        self._edited = ""

    def back_up(self, contents: Contents, reason: str, lasting: bool = False) -> list[str]:
        """Returns the images that it lacks, since no intact copy of them was found."""
        with self._lock:
            self._write(contents, reason, _BACKUP, lasting)
            self._replace_latest(contents, None)
            self._prune()
        images = self._backup_dir / ASSETS
        return [name for name in contents.assets() if not verified_files.is_intact(images / name)]

    def keep(self, contents: Contents, reason: str) -> None:
        """Take in, for good, a version that is not the campaign's own."""
        with self._lock:
            self._write(contents, reason, _KEPT)

    def add_offer(self, contents: Contents, reason: str, made: datetime | None = None) -> None:
        """Take in a version that is not the campaign's own, to be offered like a rescue copy."""
        with self._lock:
            self._write(contents, reason, _RESCUE, made=made)

    def keep_latest(self, contents: Contents) -> None:
        """After a crash there is no backup from closing, and the folder may yet be overwritten."""
        with self._lock:
            if contents is not self._written:
                self._replace_latest(contents, self._write(contents, "Latest work", _BACKUP))

    def back_up_unmigrated(self, found: LoadedFolder, folder: Path) -> None:
        """The very bytes of an older format, which no fault in the migration can have touched."""
        with self._lock:
            for path in log.files_in(folder):
                disk.append_lines(self._backup_dir / log.EVENTS, disk.read_if_there(path) or b"")
            files = self._write_shared(found.contents, dict(found.loaded.maps.values()))
            label = _metadata(found.contents, "Before updating the campaign", files, lasting=True)
            self._write_own(found.data, label, _BACKUP)

    def rescue(self, contents: Contents) -> None:
        """Replace this run's rescue copy. Those of earlier runs stay."""
        with self._lock:
            earlier = self._rescued
            if not earlier or earlier[0] is not contents or not earlier[1].exists():
                self._rescued = contents, self._write(contents, "Rescued work", _RESCUE)
                if earlier:
                    disk.remove(earlier[1])
                self._prune()

    def withdraw_rescue(self) -> None:
        """The campaign's own folder has caught up."""
        if self._rescued:
            with self._lock:
                disk.remove(self._rescued[1])
                self._rescued = None

    def dismiss(self, rescue: Backup) -> None:
        """Between backups, since thinning would delete the files of a label in mid-rename."""
        with self._lock:
            dismiss(rescue)

    def _replace_latest(self, contents: Contents, label: Path | None) -> None:
        if self.latest:
            disk.remove(self.latest)
            disk.remove(self.latest.with_suffix(".json.gz"))
        self._written, self.latest = contents, label

    def _write(
        self,
        contents: Contents,
        reason: str,
        suffix: str,
        lasting: bool = False,
        made: datetime | None = None,
    ) -> Path:
        self._database.update(contents)
        files = self._write_shared(contents, dict(self._database.maps.values()))
        label = _metadata(contents, reason, files, lasting)
        if suffix == _BACKUP:
            before = {id(each) for each in self._written.documents}
            edited = titles(each for each in contents.documents if id(each) not in before)
            self._edited = f"edited {edited}" if edited else self._edited
            label = replace(label, last=" · ".join(filter(None, (label.last, self._edited))))
        return self._write_own(self._database.encoded(), label, suffix, made)

    def _write_shared(self, contents: Contents, maps: Mapping[str, bytes]) -> frozenset[str]:
        self._make_dir()
        packed = {f"{name}{verified_files.PACKED}": data for name, data in maps.items()}
        for name, data in packed.items():
            if not verified_files.ensure(
                path := self._backup_dir / MAPS / name, partial(bytes, data)
            ):
                # One that was edited by hand, and is the only copy that there is.
                path.parent.mkdir(exist_ok=True)
                disk.write(path.with_suffix(""), data)
        for name in (images := contents.assets()):
            verified_files.ensure(self._backup_dir / ASSETS / name, partial(self._images, name))
        self._log.extend(contents.log)
        return frozenset((*maps, *packed, *images))

    def _write_own(
        self, data: bytes, label: _Metadata, suffix: str, made: datetime | None = None
    ) -> Path:
        self._stamp = max(time.time_ns() // 1_000_000, self._stamp + 1)
        stamp = round(made.timestamp() * 1000) if made else self._stamp
        path = self._backup_dir / f"{stamp}{suffix}"
        packed = path.with_suffix(".json.gz")
        disk.write(packed, disk.packed(data))
        disk.write(path, encode(replace(label, files=label.files | {packed.name})))
        return path

    def _prune(self) -> None:
        backups = list(_read_labels(self._backup_dir))
        kept = times_to_keep([backup.time for backup in backups], datetime.now())
        needed: set[str] = set()
        for backup in backups:
            if not backup.is_ordinary or backup.lasting or backup.time in kept:
                needed |= backup.files
            else:
                backup.label.unlink()
        for pattern in ("*.json.gz", f"*{disk.PARTIAL}", f"{MAPS}/*", f"{ASSETS}/*"):
            for path in self._backup_dir.glob(pattern):
                if path.name not in needed:
                    disk.remove(path)


def _read_labels(backup_dir: Path) -> Iterator[Backup]:
    for path in sorted(backup_dir.glob("[0-9]*"), reverse=True):
        if path.suffix in (_BACKUP, _RESCUE, _KEPT) and path.stem.isdecimal():
            try:
                label = decode(path.read_bytes(), type=_Metadata)
            except (FileNotFoundError, *UNREADABLE):
                continue
            made = datetime.fromtimestamp(int(path.stem) / 1000)
            yield Backup(**asdict(label), time=made, label=path)


def _metadata(contents: Contents, reason: str, files: frozenset[str], lasting: bool) -> _Metadata:
    name = next(each.name for each in contents.documents if isinstance(each, Campaign))
    last = last_event(contents)
    return _Metadata(reason, summary(contents), files, lasting, name, contents.version, last)
