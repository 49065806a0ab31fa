"""The backups of a campaign that will not open, and bringing it back from one."""

from datetime import datetime
from pathlib import Path

from narrator_desk.model.documents import new_id
from narrator_desk.refusal import Refusal
from narrator_desk.store import archive, disk, locker
from narrator_desk.store.archive import Backup
from narrator_desk.store.codec import Codec
from narrator_desk.store.contents import ASSETS, DATABASE, LOG, MAPS, Damaged, image_in
from narrator_desk.store.folder import FolderWriter, verify

__all__ = ["Backup", "backups_of", "recover"]


def backups_of(folder: Path) -> list[Backup]:
    """Newest first."""
    with disk.refusing("The backups cannot be read"):
        found = locker.find(folder)
    return archive.listed(found) if found else []


def recover(folder: Path, backup: Backup) -> None:
    """Move a damaged campaign's files into a subfolder, and write a backup in their place."""
    contents = backup.read()
    with disk.refusing("The backup cannot be put in place"):
        folder.mkdir(parents=True, exist_ok=True)
        lock = locker.claim(folder).lock
        try:
            _insist_on_damage(folder)
            images = contents.assets()
            spoiled = [f"{ASSETS}/{name}" for name in images if _spoiled(folder, backup, name)]
            _set_aside(folder, [DATABASE, MAPS, LOG, *spoiled])
            FolderWriter(folder, Codec.of(contents.documents)).save(contents, images, backup.image)
            if backup.is_rescue:
                archive.dismiss(backup)
        finally:
            lock.release()


def _insist_on_damage(folder: Path) -> None:
    try:
        verify(folder)
    except Damaged:
        return
    raise Refusal("This campaign is not damaged. Open it, and restore the backup from there.")


def _spoiled(folder: Path, backup: Backup, name: str) -> bool:
    return backup.image(name) not in (None, image_in(folder, name))


def _set_aside(folder: Path, names: list[str]) -> None:
    aside = folder / f"damaged {datetime.now():%Y-%m-%d} {new_id()}"
    for name in names:
        if (folder / name).exists():
            (aside / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).rename(aside / name)
