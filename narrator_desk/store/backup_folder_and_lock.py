"""Each campaign's directory in the data folder, which holds its lock and its backups.

It is named for the id in `campaign.id`, and notes the campaign's folder. A folder copied by hand
has the same id as its original, so it takes over the directory only if the original has gone, and
only if it is not an earlier state of the backups there.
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
from narrator_desk.store import backup_archive, campaign_json, disk, paths
from narrator_desk.store.disk_errors import refusing
from narrator_desk.store.file_names import DATABASE, ID_FILE
from narrator_desk.store.version_vector import includes

_FOLDER_NOTE = "folder.txt"
FORGOTTEN = "forgotten"
"""A file that keeps a campaign off the welcome, until it is opened again."""


class BackupLock(NamedTuple):
    backup_dir: Path
    lock: BaseFileLock


def campaign_folders(id: Id | None = None) -> dict[Path, Path]:
    """The campaign's folder for each backup directory, the latest to be claimed first.

    One that has lost its note counts as that of a campaign whose folder is gone.
    """
    notes = [each / _FOLDER_NOTE for each in _backups_root().glob(f"{id or '*'}-*/")]
    notes.sort(key=lambda note: (disk.stamp(note) or (0, 0))[1], reverse=True)
    unknown = paths.campaigns_folder() / "Recovered campaign"
    return {
        note.parent: Path(os.fsdecode(disk.read_if_there(note) or b"") or unknown) for note in notes
    }


def campaign_id(backup_dir: Path) -> Id:
    return backup_dir.name.partition("-")[0]


def related(folder: Path, own: Path | None = None) -> list[Path]:
    """Its own backup directory, and then those of its copies. Changes nothing."""
    own = own or find(folder)
    id = campaign_id(own) if own else _folder_id(folder)
    return [*dict.fromkeys(filter(None, (own, *(campaign_folders(id) if id else ()))))]


def is_orphan(backup_dir: Path, folder: Path) -> bool:
    """Whether its campaign is no longer in the folder that it serves."""
    if id := _folder_id(folder):
        return id != campaign_id(backup_dir)
    return not os.path.exists(folder / DATABASE)  # noqa: PTH110 (it never raises)


def find(folder: Path) -> Path | None:
    """A campaign's backup directory, even if it is damaged, moved or deleted. Changes nothing."""
    id, path = _folder_id(folder), folder.resolve()
    backup_dirs = campaign_folders(id).items()
    if here := next((backup_dir for backup_dir, last in backup_dirs if _same(last, path)), None):
        return here
    orphans = [backup_dir for backup_dir, last in backup_dirs if id and is_orphan(backup_dir, last)]
    best = max(orphans, key=partial(_match_score, folder), default=None)
    return best if best and _match_score(folder, best) else None


def claim(folder: Path, backup_dir: Path | None = None) -> BackupLock:
    """Lock a campaign's backup directory. The system lets go of the lock if the desk crashes.

    A `backup_dir` that is named is taken over if its own campaign has gone.
    """
    with refusing(f"The desk cannot use its data folder, {paths.data_folder()}"):
        _backups_root().mkdir(parents=True, exist_ok=True)
        try:
            # Two desks that start together must not each make a backup directory for one campaign.
            with FileLock(_backups_root() / "lock", timeout=5):
                named = backup_dir if backup_dir and not _folder_id(folder) else None
                if named and is_orphan(named, campaign_folders()[named]):
                    return _lock_dir(folder, named)
                return _lock_found_or_new(folder)
        except Timeout as error:
            raise Refusal("This campaign is already open in another Narrator Desk.") from error


def lock_scratch(scratch: Path) -> BackupLock:
    """A backup directory for a campaign that is to leave no trace in the data folder."""
    (backup_dir := scratch / f"{new_id()}-{new_id()}").mkdir()
    return BackupLock(backup_dir, FileLock(backup_dir / "lock"))


def record_folder(backup_dir: Path, folder: Path) -> None:
    path = os.fsencode(folder.resolve())
    if disk.read_if_there(backup_dir / _FOLDER_NOTE) != path:
        backup_dir.mkdir(parents=True, exist_ok=True)
        disk.write(backup_dir / _FOLDER_NOTE, path)


def _lock_found_or_new(folder: Path) -> BackupLock:
    if found := find(folder):
        try:
            return _lock_dir(folder, found)
        except Timeout:
            # A desk that has it open under its old name can no longer write to it.
            if _same(campaign_folders()[found], folder.resolve()):
                raise
    return _lock_dir(folder, _backups_root() / f"{_folder_id(folder) or new_id()}-{new_id()}")


def _lock_dir(folder: Path, backup_dir: Path) -> BackupLock:
    backup_dir.mkdir(exist_ok=True)
    lock = FileLock(backup_dir / "lock", timeout=0, thread_local=False)
    with lock:
        record_folder(backup_dir, folder)
        lock.acquire()
    disk.remove(backup_dir / FORGOTTEN)
    if not _id_file(folder):
        with suppress(OSError):
            disk.write(folder / ID_FILE, campaign_id(backup_dir).encode())
    return BackupLock(backup_dir, lock)


def _match_score(folder: Path, backup_dir: Path) -> int:
    """How surely those are its backups. Zero for an old copy of their campaign."""
    header, last = campaign_json.header_in(folder), backup_archive.newest(backup_dir)
    if not header or not last or includes(header.version, last.version or {}):
        return 2
    # It may have been overwritten by another computer, or have failed to take the last saves.
    diverged = not includes(last.version or {}, header.version)
    return int(diverged or bool(backup_archive.rescues(backup_dir)))


def _backups_root() -> Path:
    return paths.data_folder() / "backups"


def _folder_id(folder: Path) -> Id | None:
    """The database has it too, for when that is synced first.

    An unzipped campaign file has none, and must not pass for whatever was at its path before.
    """
    if noted := _id_file(folder):
        return noted
    header = campaign_json.header(data := disk.read_if_there(folder / DATABASE) or b"")
    return (_valid_id(header.id) or hashlib.sha256(data).hexdigest()[:12]) if header else None


def _id_file(folder: Path) -> Id | None:
    return _valid_id((disk.read_if_there(folder / ID_FILE) or b"").strip().decode("latin-1"))


def _valid_id(id: str) -> Id | None:
    return id if re.fullmatch(r"[0-9a-f]{8,64}", id) else None


def _same(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return one == other
