"""Checking an open campaign's pictures and log, and mending them from its backups."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct

from narrator_desk.model.documents import Id
from narrator_desk.store import checksums, disk, log
from narrator_desk.store.contents import ASSETS, MAPS, Contents, intact_image
from narrator_desk.store.folder import LoadedFolder


class Findings(Struct, frozen=True):
    """Each part is named as in a sentence, such as `the picture of Ghoul`."""

    mended: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """Neither the folder nor a backup has them."""
    arrived: bool = False
    """Whether something that was missing is there now."""


class FileChecker:
    def __init__(self, folder: Path, locker: Path, found: LoadedFolder) -> None:
        self._locker, self._codec = locker, found.loaded.codec
        self._mended: list[str] = []
        self._missing_images: set[str] = set()
        self._arrived, self._opening = False, True
        self._log_stamps: list[disk.Stamp | None] | None = None
        self._logged: dict[Id, bool] = {}
        """Whether each line in the folder's log is real, and not a placeholder."""
        self.to_mend = self._borrowed(folder, found)
        """What was read from a backup on opening, and is put back by the next save."""

    def inspect(self, folder: Path, contents: Contents, unwritten: set[str]) -> Findings:
        """For when the folder holds this campaign. Images that wait to be saved are left out."""
        self._mended += self.to_mend
        self.to_mend = []
        lost = {n for n in contents.assets() - unwritten if not self._mend(folder, contents, n)}
        self._arrived |= bool((self._missing_images - lost) & contents.assets())
        self._missing_images, self._opening = lost, False
        missing = sorted({_picture(contents, name) for name in lost})
        if gaps := [entry.id for entry in contents.log if not entry.events]:
            logged = self._read_log(folder)
            self._arrived |= any(map(logged.get, gaps))
            missing += [] if logged.keys() >= set(gaps) else [log.PART]
        return Findings(tuple(dict.fromkeys(self._mended)), tuple(missing), self._arrived)

    def _mend(self, folder: Path, contents: Contents, name: str) -> bool:
        """Whether the image can be had."""
        if checksums.is_intact(path := folder / ASSETS / name):
            return True
        # In mid-play, one that is simply gone was tidied away by another computer.
        worth_telling = self._opening or path.exists()
        with suppress(OSError):
            if not checksums.ensure(path, partial(intact_image, name, self._locker), folder):
                return False
            if worth_telling:
                self._mended.append(_picture(contents, name))
        return True

    def _read_log(self, folder: Path) -> dict[Id, bool]:
        files = log.files_in(folder)
        if (stamps := list(map(disk.stamp, files))) != self._log_stamps:
            entries = log.entries_in(files, self._codec)
            self._logged = {id: bool(entry.events) for id, entry in entries.items()}
            self._log_stamps = stamps
        return self._logged

    def _borrowed(self, folder: Path, found: LoadedFolder) -> list[str]:
        maps, gaps = found.loaded.maps, sum(not entry.events for entry in found.contents.log)
        borrowed = [
            f"the map {each.name}".strip()
            for each in found.contents.documents
            if each.id in maps
            and disk.read_if_there(folder / MAPS / maps[each.id][0]) != maps[each.id][1]
        ]
        return borrowed + ([log.PART] if found.lines_lacking > gaps else [])


def _picture(contents: Contents, name: str) -> str:
    owner = next(each for each in contents.documents if name in each.assets())
    return f"a picture of {owner.name}"
