"""Every campaign that this computer has backups of, and bringing one back that will not open."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from narrator_desk.model.documents import DocumentIndex
from narrator_desk.refusal import Refusal
from narrator_desk.store import backup_archive, backup_folder_and_lock, campaign_json, disk, paths
from narrator_desk.store import folder as folders
from narrator_desk.store.backup_archive import Backup
from narrator_desk.store.contents import Contents, Damaged, Images
from narrator_desk.store.disk_errors import refusing
from narrator_desk.store.file_names import DATABASE
from narrator_desk.store.folder import Incomplete
from narrator_desk.store.verified_files import intact_image
from narrator_desk.store.version_vector import Version, includes


class BackedUpCampaign(NamedTuple):
    """A campaign that has a backup or a rescue copy."""

    name: str
    folder: Path
    """Where it was last opened."""
    is_gone: bool
    newest: Backup

    @property
    def is_forgotten(self) -> bool:
        return (
            self.is_gone and self.newest.label.with_name(backup_folder_and_lock.FORGOTTEN).exists()
        )

    def forget(self) -> None:
        """Keep it off the welcome. Its backups stay."""
        with suppress(OSError):
            self.newest.label.with_name(backup_folder_and_lock.FORGOTTEN).touch()

    def backups(self) -> list[Backup]:
        return backup_archive.list_backups(self.newest.label.parent)


def list_campaigns() -> list[BackedUpCampaign]:
    """The most recently used first."""
    with refusing("The backups cannot be read"):
        campaigns = []
        for each, folder in backup_folder_and_lock.campaign_folders().items():
            if newest := backup_archive.newest(each):
                gone = backup_folder_and_lock.is_orphan(each, folder)
                campaigns.append(BackedUpCampaign(newest.name or folder.name, folder, gone, newest))
    return sorted(campaigns, key=lambda campaign: campaign.newest.time, reverse=True)


def backups_of(folder: Path) -> list[Backup]:
    """Newest first. A copy that has none of its own has those of its original."""
    with refusing("The backups cannot be read"):
        backup_dirs = backup_folder_and_lock.related(folder)
        newest = next(filter(None, map(backup_archive.newest, backup_dirs)), None)
    return list_with_copies(backup_dirs[0], newest.version) if newest else []


def is_arriving(folder: Path) -> bool:
    """Whether it lacks a file that it cannot be opened without, and that no backup has."""
    try:
        folders.load(folder, *backup_folder_and_lock.related(folder))
    except (Refusal, OSError) as error:
        return isinstance(error, Incomplete)
    return False


def read_mended(folder: Path) -> tuple[Contents, Images]:
    """As much as the folder and its backups have between them. Changes nothing."""
    with refusing("The backups cannot be read"):
        sources = folder, *backup_folder_and_lock.related(folder)
    contents = folders.load(*sources, without_maps=True).contents
    return contents, lambda name: intact_image(name, *sources)


def list_with_copies(own: Path, version: Version | None) -> list[Backup]:
    """A backup directory's backups, and those of its past that a copy of the same folder holds."""
    backups = backup_archive.list_backups(own)
    with refusing("The backups cannot be read"):
        for other, folder in backup_folder_and_lock.campaign_folders(
            backup_folder_and_lock.campaign_id(own)
        ).items():
            orphan = backup_folder_and_lock.is_orphan(other, folder)
            backups += (
                replace(each, reason=f"{each.reason}, in {folder.name}")
                for each in (backup_archive.list_backups(other) if other != own else ())
                if orphan or includes(version or {}, each.version or {})
            )
    return sorted(backups, key=lambda backup: backup.time, reverse=True)


def recover(folder: Path, backup: Backup) -> None:
    """Put a backup in the place of a campaign that is damaged or gone. Nothing is deleted."""
    contents = backup.read(folder)
    with refusing("The backup cannot be put in place"):
        _require_damage(folder)
        folder.mkdir(parents=True, exist_ok=True)
        claim = backup_folder_and_lock.claim(folder, backup.label.parent)
        try:
            _set_database_aside(folder)
            id = backup_folder_and_lock.campaign_id(claim.backup_dir)
            folders.write(folder, contents, backup.image, id)
            # Later work was passed over on purpose, so it is kept and not offered.
            for number, each in enumerate(backup_archive.list_backups(claim.backup_dir)):
                if each.is_rescue or (number == 0 and each.version != backup.version):
                    backup_archive.dismiss(each)
        finally:
            claim.lock.release()


def bring_back(campaign: BackedUpCampaign, backup: Backup) -> Path:
    """Make a folder for a campaign whose own is gone: where it was, if that place is free."""
    folder = campaign.folder
    with refusing("The backup cannot be put in place"):
        if not folder.parent.is_dir() or (folder.exists() and any(folder.iterdir())):
            folder = paths.free_folder(campaign.name)
    recover(folder, backup)
    return folder


def copy_of(campaign: BackedUpCampaign, backup: Backup) -> Path:
    """Make a new campaign from a backup, and leave the original alone."""
    contents = backup.read(campaign.folder)
    original = DocumentIndex(contents.documents).campaign
    renamed = replace(original, name=f"{original.name} as of {backup.time:%Y-%m-%d}")
    documents = [renamed if each is original else each for each in contents.documents]
    folder, sources = paths.free_folder(renamed.name), (backup.label.parent, campaign.folder)
    copy = replace(contents, documents=documents)
    folders.write_new(folder, copy, lambda name: intact_image(name, *sources))
    return folder


def _require_damage(folder: Path) -> None:
    try:
        folders.read(folder)
    except (Damaged, folders.NoCampaign):
        return
    raise Refusal("This campaign is not damaged. Open it, and restore the backup from there.")


def _set_database_aside(folder: Path) -> None:
    """One that only lacks a map stays in sight, to be offered like a conflicted copy."""
    path = folder / DATABASE
    if campaign_json.header_in(folder):
        path.rename(folder / f"campaign (set aside {datetime.now():%Y-%m-%d %H%M%S %f}).json")
    else:
        disk.set_aside(folder, path)
