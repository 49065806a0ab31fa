"""Each campaign's own corner of the data folder, which holds its lock and its backups.

A locker is named for the id in `campaign.id`, and notes the folder that it serves. A folder copied
by hand has the same id as its original, so it takes over a locker only if the original has gone.
"""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from narrator_desk.model.documents import Id, new_id
from narrator_desk.refusal import Refusal
from narrator_desk.store import disk, places
from narrator_desk.store.contents import IDENTITY

_SERVES = "folder.txt"


class Claim(NamedTuple):
    locker: Path
    lock: BaseFileLock


def find(folder: Path) -> Path | None:
    """The locker of a campaign, even one that is damaged, moved or deleted. Changes nothing."""
    id, path = _identity(folder), folder.resolve()
    notes = sorted(_lockers().glob(f"{id or '*'}-*/{_SERVES}"), key=os.path.getmtime, reverse=True)
    served = {note.parent: Path(os.fsdecode(note.read_bytes())) for note in notes}
    here = (locker for locker, last in served.items() if _same(last, path))
    moved = (locker for locker, last in served.items() if id and _identity(last) != id)
    return next(here, None) or next(moved, None)


def claim(folder: Path) -> Claim:
    """Lock a campaign's locker. The system lets go of the lock if the desk crashes."""
    with disk.refusing(f"The desk cannot use its data folder, {places.data_folder()}"):
        _lockers().mkdir(parents=True, exist_ok=True)
        try:
            # Two desks that start together must not each make a locker for one campaign.
            with FileLock(_lockers() / "lock", timeout=5):
                return _claim(folder)
        except Timeout as error:
            raise Refusal("This campaign is already open in another Narrator Desk.") from error


def _claim(folder: Path) -> Claim:
    locker = find(folder) or _lockers() / f"{_identity(folder) or new_id()}-{new_id()}"
    locker.mkdir(exist_ok=True)
    lock = FileLock(locker / "lock", timeout=0, thread_local=False)
    path = os.fsencode(folder.resolve())
    with lock:
        if disk.read_if_there(locker / _SERVES) != path:
            disk.write(locker / _SERVES, path)
        lock.acquire()
    if not _identity(folder):
        with suppress(OSError):
            disk.write(folder / IDENTITY, locker.name.partition("-")[0].encode())
    return Claim(locker, lock)


def _lockers() -> Path:
    return places.data_folder() / "backups"


def _identity(folder: Path) -> Id | None:
    found = (disk.read_if_there(folder / IDENTITY) or b"").strip()
    return found.decode() if re.fullmatch(rb"[0-9a-f]{8,64}", found) else None


def _same(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return one == other
