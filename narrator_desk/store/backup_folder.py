"""Each campaign's own corner of the data folder, which holds its lock and its backups.

A locker is named for the id in `campaign.id`, and notes the folder that it serves. A folder copied
by hand has the same id as its original, so it takes over a locker only if the original has gone,
and only if it is not an earlier state of the backups there.
"""

import hashlib
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from narrator_desk.model.documents import Id, new_id
from narrator_desk.refusal import Refusal
from narrator_desk.store import backup_archive, database, disk, paths
from narrator_desk.store.contents import DATABASE, IDENTITY, includes

_SERVES = "folder.txt"
FORGOTTEN = "forgotten"
"""A file that keeps a campaign off the welcome, until it is opened again."""


class BackupLock(NamedTuple):
    locker: Path
    lock: BaseFileLock


def served(id: Id | None = None) -> dict[Path, Path]:
    """The folder that each locker serves, the latest to be claimed first."""
    notes = sorted(_lockers().glob(f"{id or '*'}-*/{_SERVES}"), key=os.path.getmtime, reverse=True)
    return {note.parent: Path(os.fsdecode(note.read_bytes())) for note in notes}


def identity_of(locker: Path) -> Id:
    return locker.name.partition("-")[0]


def related(folder: Path, own: Path | None = None) -> list[Path]:
    """Its own locker, and then those of the copies of the same campaign. Changes nothing."""
    own = own or find(folder)
    id = identity_of(own) if own else _identity(folder)
    return [*dict.fromkeys(filter(None, (own, *(served(id) if id else ()))))]


def is_orphan(locker: Path, folder: Path) -> bool:
    """Whether its campaign is no longer in the folder that it serves."""
    if id := _identity(folder):
        return id != identity_of(locker)
    return not os.path.exists(folder / DATABASE)  # noqa: PTH110 (it never raises)


def find(folder: Path) -> Path | None:
    """The locker of a campaign, even one that is damaged, moved or deleted. Changes nothing."""
    id, path = _identity(folder), folder.resolve()
    lockers = served(id).items()
    if here := next((locker for locker, last in lockers if _same(last, path)), None):
        return here
    orphans = [locker for locker, last in lockers if id and is_orphan(locker, last)]
    best = max(orphans, key=partial(_likeness, folder), default=None)
    return best if best and _likeness(folder, best) else None


def claim(folder: Path, locker: Path | None = None) -> BackupLock:
    """Lock a campaign's locker. The system lets go of the lock if the desk crashes.

    A `locker` that is named is taken over if its own campaign has gone.
    """
    with disk.refusing(f"The desk cannot use its data folder, {paths.data_folder()}"):
        _lockers().mkdir(parents=True, exist_ok=True)
        try:
            # Two desks that start together must not each make a locker for one campaign.
            with FileLock(_lockers() / "lock", timeout=5):
                if locker and not _identity(folder) and is_orphan(locker, served()[locker]):
                    return _claim(folder, locker)
                return _claim_usual(folder)
        except Timeout as error:
            raise Refusal("This campaign is already open in another Narrator Desk.") from error


def claim_scratch(scratch: Path) -> BackupLock:
    """A locker outside the data folder, for a campaign that is to leave no trace there."""
    (locker := scratch / f"{new_id()}-{new_id()}").mkdir()
    return BackupLock(locker, FileLock(locker / "lock"))


def point_at(locker: Path, folder: Path) -> None:
    path = os.fsencode(folder.resolve())
    if disk.read_if_there(locker / _SERVES) != path:
        locker.mkdir(parents=True, exist_ok=True)
        disk.write(locker / _SERVES, path)


def _claim_usual(folder: Path) -> BackupLock:
    if found := find(folder):
        try:
            return _claim(folder, found)
        except Timeout:
            # A desk that has it open under its old name can no longer write to it.
            if _same(served()[found], folder.resolve()):
                raise
    return _claim(folder, _lockers() / f"{_identity(folder) or new_id()}-{new_id()}")


def _claim(folder: Path, locker: Path) -> BackupLock:
    locker.mkdir(exist_ok=True)
    lock = FileLock(locker / "lock", timeout=0, thread_local=False)
    with lock:
        point_at(locker, folder)
        lock.acquire()
    disk.remove(locker / FORGOTTEN)
    if not _noted_identity(folder):
        with suppress(OSError):
            disk.write(folder / IDENTITY, identity_of(locker).encode())
    return BackupLock(locker, lock)


def _likeness(folder: Path, locker: Path) -> int:
    """How surely it is the campaign that the locker served. Nought for an old copy of that."""
    header, last = _header(folder), backup_archive.newest(locker)
    if not header or not last or includes(header.version, last.version or {}):
        return 2
    # It may have been overwritten by another computer, or have failed to take the last saves.
    diverged = not includes(last.version or {}, header.version)
    return int(diverged or bool(backup_archive.rescues(locker)))


def _lockers() -> Path:
    return paths.data_folder() / "backups"


def _identity(folder: Path) -> Id | None:
    """The database has it too, for when that is synced first.

    An unzipped campaign file has none, and must not pass for whatever was at its path before.
    """
    if noted := _noted_identity(folder):
        return noted
    header = database.header(data := disk.read_if_there(folder / DATABASE) or b"")
    return (_valid(header.id) or hashlib.sha256(data).hexdigest()[:12]) if header else None


def _noted_identity(folder: Path) -> Id | None:
    return _valid((disk.read_if_there(folder / IDENTITY) or b"").strip().decode("latin-1"))


def _valid(id: str) -> Id | None:
    return id if re.fullmatch(r"[0-9a-f]{8,64}", id) else None


def _header(folder: Path) -> database.Header | None:
    return database.header(disk.read_if_there(folder / DATABASE) or b"")


def _same(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return one == other
