"""An open campaign that saves itself, and backs itself up."""

import time
from collections.abc import Callable, Container, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Event, Lock
from time import monotonic

from narrator_desk.campaign.session import Change, LogEntry, Session
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Id, new_id
from narrator_desk.model.events import Noted
from narrator_desk.model.wording import short_list
from narrator_desk.refusal import Refusal
from narrator_desk.store import (
    backup_archive,
    backup_folder_and_lock,
    disk,
    log,
    recovery,
    rescues_and_conflicts,
)
from narrator_desk.store.backup_archive import Archive, Backup
from narrator_desk.store.check_and_repair import FileChecker, Findings
from narrator_desk.store.contents import Contents, needed_image
from narrator_desk.store.disk_errors import Unsavable, describe_error, refusing
from narrator_desk.store.file_names import ASSETS, DATABASE, is_file_name
from narrator_desk.store.folder import FolderWriter, LoadedFolder, load, write_new
from narrator_desk.store.rescues_and_conflicts import ConflictedCopy
from narrator_desk.store.saver import SaveKind, Saver, SaveState
from narrator_desk.store.verified_files import intact_image
from narrator_desk.store.version_vector import Version, includes, merged

BACKUP_SECONDS = 600
_START_UP_SECONDS = 2


class Store:
    """Call it from the thread that edits the session. Only `on_state` runs on another."""

    def __init__(
        self, folder: Path, claim: backup_folder_and_lock.BackupLock, without_maps: bool = False
    ) -> None:
        self._fallbacks = backup_folder_and_lock.related(folder, claim.backup_dir)
        found = load(folder, *self._fallbacks, without_maps=without_maps)
        contents = found.contents
        self.folder = folder
        self.session = Session(contents.documents, contents.log)
        self.on_state: Callable[[SaveState], None] | None = None
        """Told also of a change in `findings`, `offers` or `backup_error`."""
        self.findings = Findings()
        self.backup_error = ""
        """A sentence, for as long as the last backup is a failed one."""
        self._claim, self._run, self._version = claim, new_id(), contents.version
        self._unwritten: dict[str, bytes] = {}
        self.contents = self._backed_up = contents
        self._backed_up_at = monotonic()
        self._not_backed_up: list[str] = []
        """What the last backup could not hold."""
        self._awaited, self._waived = contents.awaited, contents.waived
        last = backup_archive.newest(claim.backup_dir)
        self.is_from_elsewhere = not includes((last and last.version) or {}, contents.version)
        """Whether it has changed since this computer last saw it, so files may be on their way."""
        self._copies = rescues_and_conflicts.CopyFinder(self._fallbacks)
        self._checker, self._check_lock = FileChecker(folder, self._fallbacks, found), Lock()
        self._archive = Archive(claim.backup_dir, found, self.image, self._record_folder)
        with refusing("Other versions of the campaign cannot be put among its backups"):
            rescues_and_conflicts.gather(self._archive, self._fallbacks, found)
        self._rescues = rescues_and_conflicts.rescues(claim.backup_dir, contents)
        if not found.loaded.is_current:
            with refusing(
                "This campaign is from an earlier Narrator Desk. It has been left as it is, since "
                f"it could not be backed up in {claim.backup_dir.parent} before being updated"
            ):
                self._archive.back_up_unmigrated(found, folder)
        id = backup_folder_and_lock.campaign_id(claim.backup_dir)
        writer = FolderWriter(folder, found.loaded.codec, id, found)
        # Backups have a thread to themselves, so that copying a large image never delays a save.
        self._backup_thread = ThreadPoolExecutor(1, "backups")
        self._saver = Saver(
            writer, self._archive, contents, self._unwritten, self._notify, self._on_idle
        )
        if found.loaded.lost or found.loaded.superseded:
            self._save()
        if self._checker.restored or not found.loaded.is_current:
            self._saver.flush()
        self._start_backups = Event()
        self._backup_thread.submit(self.check_files)
        self._backup_thread.submit(self._start_backups.wait, _START_UP_SECONDS)
        self._last_backup = self._backup_thread.submit(self._finish_opening, found)
        self.session.listeners.append(self._changed)
        self.news = self.session.catch_up()
        """What this desk has changed for the campaign's characters, to be told once."""

    @classmethod
    def open(cls, folder: Path, without_maps: bool = False) -> "Store":
        folder = folder.absolute()
        with refusing(f"The campaign in {folder} cannot be opened"), ExitStack() as failure:
            if not (folder / DATABASE).exists():
                load(folder)  # Says what is wrong, before any backup directory is made.
            claim = backup_folder_and_lock.claim(folder)
            failure.callback(claim.lock.release)
            store = cls(folder, claim, without_maps)
            failure.pop_all()
        return store

    @classmethod
    def open_copy(cls, folder: Path, scratch: Path) -> "Store":
        """For looking only. Neither the campaign nor the data folder is written to."""
        write_new(copy := scratch / "campaign", *recovery.read_mended(folder))
        return cls(copy, backup_folder_and_lock.lock_scratch(scratch))

    @property
    def state(self) -> SaveState:
        return self._saver.state

    @property
    def offers(self) -> list[Backup]:
        """Versions with work that this one lacks, each until it is restored or dismissed."""
        return [*self._rescues, *self._copies.unanswered(self.contents.version)]

    def difference(self, offer: Backup) -> str:
        """What restoring it would do, if that can be told."""
        try:
            theirs = offer.read(self.folder, *self._fallbacks)
            return rescues_and_conflicts.difference(self.contents, theirs)
        except Refusal:
            return ""

    def image(self, name: str) -> bytes | None:
        """An intact copy, from the folder or a backup."""
        return self._unwritten.get(name) or intact_image(name, self.folder, *self._fallbacks)

    def asset(self, name: str) -> bytes:
        """An intact copy if there is one, and otherwise whatever the folder has."""
        return self.image(name) or needed_image(self._damaged_image, name)

    def flush(self) -> None:
        """Write everything now. Afterwards, `state` says where it went."""
        self._saver.flush()
        self._finish_backups()

    def do_idle_work(self) -> None:
        """What happens by itself, on another thread, whenever a few seconds pass with no change."""
        self.check_files()
        if self.state.kind in (SaveKind.SAVED, SaveKind.OUTDATED):
            # The next backup says what is wrong.
            with suppress(OSError, Unsavable):
                self._archive.keep_latest(self.contents)

    def check_files(self) -> None:
        """Mend what can be mended, and bring `findings` and `offers` up to date."""
        with self._check_lock, suppress(OSError):
            before, contents = (self.findings, self._copies.loadable), self.contents
            if self.state.kind in (SaveKind.SAVED, SaveKind.SAVING):
                unwritten = set(self._unwritten.copy())
                self.findings = self._checker.inspect(self.folder, contents, unwritten)
            self._copies.scan(self.folder, contents)
            if (self.findings, self._copies.loadable) != before:
                self._notify()

    def waive_missing(self) -> None:
        """Do without what is missing. It returns if it ever turns up."""
        self.check_files()
        self._waived = self._waived.union(self._checker.missing)
        self._save()
        self.flush()
        self.check_files()

    def follow_rename(self, folder: Path) -> bool:
        """Save there from now on, if it is this campaign's own folder under a new name."""
        folder = folder.absolute()
        with refusing(f"The campaign in {folder} cannot be opened"):
            moved = backup_folder_and_lock.is_orphan(self._claim.backup_dir, self.folder)
            if not (moved and self._saver.move_to(folder)):
                return False
            self.folder = folder
            self._record_folder()
        self.flush()
        return True

    def close(self) -> None:
        if self._changed not in self.session.listeners:
            return
        self.session.listeners.remove(self._changed)
        with ExitStack() as closing:
            closing.callback(self._claim.lock.release)
            closing.callback(self._backup_thread.shutdown)
            closing.callback(self._saver.close)
            self.flush()
            self.check_files()
            cleared = not self._claim.backup_dir.exists()
            if self.contents is not self._backed_up or self.backup_error or cleared:
                self.back_up_now("On closing")

    def save_copy(self, folder: Path) -> None:
        """Write the present state, with its log and images, as a campaign of its own."""
        write_new(folder, self.contents, self.image)

    def back_up(self, reason: str, lasting: bool = False) -> None:
        self._backed_up, self._backed_up_at = self.contents, monotonic()
        self._start_backups.set()
        self._last_backup = self._backup_thread.submit(
            self._write_backup, self.contents, reason, lasting
        )

    def back_up_now(self, reason: str, lasting: bool = False) -> str:
        """Wait for a backup, and return a sentence that says whether it was made."""
        self.back_up(reason, lasting)
        self._finish_backups()
        if self.backup_error:
            return self.backup_error
        if lacking := short_list(self._not_backed_up, 3):
            return f"The backup lacks {lacking}, missing from the campaign too."
        return "The campaign is backed up."

    def backups(self) -> list[Backup]:
        """Newest first, with any conflicted copies."""
        self._finish_backups()
        made = recovery.list_with_copies(self._claim.backup_dir, self.contents.version)
        made = [each for each in made if each.label != self._archive.latest]
        kept = [(each.reason, each.version) for each in made]
        made += (copy for copy in self._copies.loadable if (copy.reason, copy.version) not in kept)
        return sorted(made, key=lambda each: each.time, reverse=True)

    def restore(self, backup: Backup) -> None:
        """Make the campaign and its log what they were, as one step that can be undone."""
        contents = backup.read(self.folder, *self._fallbacks)
        if contents.rules != self.contents.rules:
            raise Refusal("That is of another game. Open it with Campaign › Bring back a campaign.")
        lost = (name for name in contents.assets() if intact_image(name, self.folder) is None)
        images = {name: data for name in lost if (data := backup.image(name) or self.image(name))}
        # What gives way to another line of work is in no later backup, so this one must last.
        self.back_up_now("Before restoring", lasting=not backup.is_ordinary)
        if self.backup_error:
            raise Refusal(f"Nothing was restored. {self.backup_error}")
        if backup in self.offers:
            self._merge_version(contents.version)
        self._saver.submit(self.contents, images)
        restored = {each.id for each in contents.documents}
        awaited = {id: each for id, each in self._awaited.items() if id not in restored}
        self._awaited = {**awaited, **contents.awaited}
        self._waived |= contents.waived
        note = Noted(f"Restored the backup of {backup.time:%Y-%m-%d %H:%M}.")
        noted = (*contents.log, LogEntry(new_id(), contents.head, time.time(), (note,)))
        self.session.restore("Restore backup", contents.documents, noted)
        self.flush()
        if backup in self.offers and self.state.kind is not SaveKind.FAILING:
            self.dismiss(backup)
        self.check_files()

    def dismiss(self, offer: Backup) -> None:
        """Stop offering a version. It stays among the backups."""
        if isinstance(offer, ConflictedCopy):
            with refusing("That version cannot be put among the backups"):
                self._archive.keep(offer.read(*self._fallbacks), offer.reason)
            # The answer goes in the campaign, so that the other computer does not ask again.
            self._merge_version({offer.digest: 1})
            self._save()
        elif offer in self._rescues:
            self._rescues.remove(offer)
            with refusing("The rescue copy cannot be put away"):
                self._archive.dismiss(offer)
        self._notify()

    def _damaged_image(self, name: str) -> bytes | None:
        return disk.read_if_there(self.folder / ASSETS / name) if is_file_name(name) else None

    def _record_folder(self) -> None:
        backup_folder_and_lock.record_folder(self._claim.backup_dir, self.folder)

    def _on_idle(self) -> None:
        self._backup_thread.submit(self.do_idle_work)

    def _merge_version(self, version: Version) -> None:
        self._version = merged(self._version, version)

    def _finish_opening(self, found: LoadedFolder) -> None:
        # A version on another computer may need lines that a sync program has dropped.
        known = log.entries_in(log.files_in(self._claim.backup_dir), found.loaded.codec)
        self._saver.add_lines(list(known.values()))
        self._write_backup(found.contents, "On opening")

    def _changed(self, change: Change) -> None:
        if self._deletes_what_no_backup_has(change):
            self.back_up("Before deleting")
        self._save(change.assets)
        if monotonic() - self._backed_up_at >= BACKUP_SECONDS:
            self.back_up("While playing")

    def _save(self, images: Mapping[str, bytes] = {}) -> None:
        self._merge_version({self._run: self._version.get(self._run, 0) + 1})
        documents, entries = tuple(self.session.documents), tuple(self.session.log)
        contents = Contents(documents, entries, self._version, self._awaited, self._waived)
        # In this order, so that `check_files` never misses an image that is yet to be handed over.
        self._saver.submit(contents, images)
        self.contents = contents

    def _deletes_what_no_backup_has(self, change: Change) -> bool:
        undone = self.session.undone
        if undone and undone[-1].before is change.after:
            return False
        gone = {id: old for id, old in change.before.items() if old and change.after[id] is None}
        kept = {each.id: each for each in self._backed_up.documents if each.id in gone}
        # Extras leave a fight hurt all the time, and a backup for each would crowd out the rest.
        extras = {id for id, old in gone.items() if _is_removed_extra(old, gone)}
        return any(
            id not in kept or (id not in extras and kept[id] != old) for id, old in gone.items()
        )

    def _write_backup(self, contents: Contents, reason: str, lasting: bool = False) -> None:
        earlier, problem = self.backup_error, ""
        try:
            missing = contents.missing(self._archive.back_up(contents, reason, lasting))
            unwaived = missing.keys() - contents.waived
            self._not_backed_up = sorted({missing[name] for name in unwaived})
        except (OSError, Unsavable) as error:
            problem = f"The campaign is not backed up: {describe_error(error)}."
        self.backup_error = problem
        if problem != earlier:
            self._notify()

    def _finish_backups(self) -> None:
        self._start_backups.set()
        self._last_backup.result()

    def _notify(self) -> None:
        if on_state := self.on_state:
            on_state(self.state)


def _is_removed_extra(document: Document, gone: Container[Id]) -> bool:
    return isinstance(document, Creature) and bool(document.owner) and document.owner not in gone
