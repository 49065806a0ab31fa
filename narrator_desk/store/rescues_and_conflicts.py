"""Work that the open campaign lacks: rescue copies, overwritten saves and conflicted copies."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from narrator_desk.model.documents import new_id
from narrator_desk.model.wording import short_list
from narrator_desk.refusal import Refusal
from narrator_desk.store import backup_archive, backup_folder_and_lock, folder, verified_files
from narrator_desk.store.backup_archive import Archive, Backup
from narrator_desk.store.conflicted_copies import CopyFile, copies_in
from narrator_desk.store.contents import Contents, map_title
from narrator_desk.store.contents_summary import last_event, summary, titles
from narrator_desk.store.disk_errors import Unsavable
from narrator_desk.store.file_names import ASSETS, MAPS
from narrator_desk.store.folder import Incomplete
from narrator_desk.store.version_vector import Version, includes


class ConflictedCopy(Backup, frozen=True, kw_only=True):
    """Its `label` is the file that a sync program left in the campaign's folder."""

    digest: str
    maps: frozenset[str]
    """Those of its `files` that it cannot be restored without."""

    @property
    def is_rescue(self) -> bool:
        return False

    def read(self, *fallbacks: Path) -> Contents:
        try:
            return folder.load(self.label.parent, *fallbacks, name=self.label.name).contents
        except Incomplete as error:
            raise Refusal("Some files of that copy may still be arriving.") from error


def gather(archive: Archive, backup_dirs: Sequence[Path], found: folder.LoadedFolder) -> None:
    """Put on offer a fog that came too late, and rescued work that a copy of the folder has."""
    opened = found.contents
    if late := {each.id: each for each in found.loaded.superseded}:
        documents = [late.get(each.id, each) for each in opened.documents]
        version = {**opened.version, new_id(): 1}
        archive.add_offer(replace(opened, documents=documents, version=version), "Arrived late")
    own, *others = backup_dirs
    known = {each.time for each in backup_archive.list_backups(own)} if others else set()
    for other in others:
        gone = backup_folder_and_lock.is_orphan(
            other, backup_folder_and_lock.campaign_folders()[other]
        )
        for backup in backup_archive.list_backups(other):
            ours = (gone and backup.is_rescue) or _is_next_after(opened.version, backup)
            if ours and backup.time not in known and _has_new_work(opened, backup):
                known.add(backup.time)
                with suppress(Refusal, OSError, Unsavable):
                    archive.add_offer(backup.read(*backup_dirs), backup.reason, backup.time)


def _is_next_after(version: Version, backup: Backup) -> bool:
    """Whether it is a rescue copy, answered or not, of one more sitting on top of this version."""
    theirs = backup.version or {}
    ahead = sum(changes > version.get(run, 0) for run, changes in theirs.items())
    return not backup.is_ordinary and ahead == 1 and includes(theirs, version)


def difference(ours: Contents, theirs: Contents) -> str:
    """What restoring theirs would do, such as `adds Thug; changes Lout`."""
    old, new = ({each.id: each for each in side.documents} for side in (ours, theirs))
    changed = [each for id, each in new.items() if old.get(id, each) != each]
    maps = [map_title(each.id, new.values()) for each in changed if each.has_own_file]
    parts = {
        "adds": titles(each for id, each in new.items() if id not in old),
        "changes": titles(changed) or short_list(maps, 1),
        "removes": titles(each for id, each in old.items() if id not in new),
    }
    return "; ".join(f"{verb} {names}" for verb, names in parts.items() if names)


def rescues(backup_dir: Path, opened: Contents) -> list[Backup]:
    """What this computer saved, or failed to save, and the campaign as it was opened lacks."""
    waiting = []
    for rescue in backup_archive.rescues(backup_dir):
        if _has_new_work(opened, rescue):
            waiting.append(rescue)
        else:
            with suppress(OSError):
                backup_archive.dismiss(rescue, keep=False)
    # A sync program may have put another computer's version in the place of ours.
    last = backup_archive.newest(backup_dir)
    overwritten = last and last.is_ordinary and last.version and not _has_version_in(waiting, last)
    if last and overwritten and _has_new_work(opened, last):
        with suppress(OSError):
            waiting.insert(0, backup_archive.make_rescue(last))
    return waiting


def _has_new_work(contents: Contents, backup: Backup) -> bool:
    if backup.version is not None and includes(contents.version, backup.version):
        return False
    try:
        return not contents.has_all_of(backup.read())
    except Refusal:
        return backup.is_rescue


def _has_version_in(backups: list[Backup], backup: Backup) -> bool:
    return any(each.version == backup.version for each in backups)


class CopyFinder:
    """Follows the conflicted copies in a folder. Each can be restored once it has all its maps."""

    def __init__(self, backup_dirs: Sequence[Path]) -> None:
        self.loadable: list[ConflictedCopy] = []
        self._backup_dirs = backup_dirs
        self._loaded: dict[CopyFile, ConflictedCopy] = {}
        self._redundant: set[str] = set()

    def scan(self, campaign: Path, contents: Contents) -> None:
        there = copies_in(campaign)
        for file in there:
            if file not in self._loaded:
                with suppress(Refusal):
                    self._loaded[file] = self._load(file, contents)
        loaded = (self._loaded[file] for file in there if file in self._loaded)
        self.loadable = [copy for copy in loaded if self._restore_files(copy)]

    def unanswered(self, version: Version) -> list[ConflictedCopy]:
        unneeded = self._redundant | version.keys()
        return [copy for copy in self.loadable if copy.digest not in unneeded]

    def _restore_files(self, copy: ConflictedCopy) -> bool:
        """Put back what was deleted before the copy was known. Says whether it has its maps."""
        campaign, lacking = copy.label.parent, set()
        for name in copy.files:
            with suppress(OSError):
                path, backed_up = (
                    campaign / name,
                    partial(verified_files.find, name, self._backup_dirs),
                )
                if not path.exists() and not verified_files.ensure(path, backed_up):
                    lacking.add(name)
        return lacking.isdisjoint(copy.maps)

    def _load(self, file: CopyFile, contents: Contents) -> ConflictedCopy:
        found = folder.load(file.path.parent, *self._backup_dirs, name=file.path.name)
        if (theirs := found.contents).rules != contents.rules:
            raise Refusal("It is another campaign's.")
        backups = backup_archive.list_backups(self._backup_dirs[0])
        kept = [each for each in backups if not each.is_ordinary]
        maps = frozenset(f"{MAPS}/{name}" for name, _ in found.loaded.maps.values())
        copy = ConflictedCopy(
            f"Conflicted copy: {file.path.name}",
            summary(theirs),
            maps | {f"{ASSETS}/{name}" for name in theirs.assets()},
            time=datetime.fromtimestamp(file.changed),
            label=file.path,
            version=theirs.version,
            last=last_event(theirs),
            digest=file.digest,
            maps=maps,
        )
        # This computer's own work may come back as a copy, and is offered only once.
        if contents.has_all_of(theirs) or (theirs.version and _has_version_in(kept, copy)):
            self._redundant.add(file.digest)
        return copy
