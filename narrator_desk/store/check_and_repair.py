"""Checking an open campaign's pictures and log, and mending them from its backups."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct

from narrator_desk.model.documents import Id
from narrator_desk.model.map.fog import fog_id
from narrator_desk.store import disk, log, verified_files
from narrator_desk.store.contents import LOG_TITLE, Contents, map_title
from narrator_desk.store.file_names import ASSETS, MAPS
from narrator_desk.store.folder import LoadedFolder
from narrator_desk.store.verified_files import intact_image


class Findings(Struct, frozen=True):
    """Each part is named as in a sentence, such as `a picture of Ghoul`."""

    mended: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """Neither the folder nor a backup has them, and the narrator has not done without them."""
    arrived: bool = False
    """Whether something that was missing is there now."""


class FileChecker:
    def __init__(self, folder: Path, fallbacks: Sequence[Path], found: LoadedFolder) -> None:
        self._fallbacks, self._codec = fallbacks, found.loaded.codec
        self._mended: list[str] = []
        self.missing: dict[str, str] = {}
        """As `Contents.missing`, with those that were waived."""
        self._arrived, self._opening = False, True
        self._log_stamps: list[disk.Stamp | None] | None = None
        self._logged: set[Id] = set()
        self.restored = _read_from_backup(folder, found)
        """What was read from a backup on opening, and is put back by the next save."""

    def inspect(self, folder: Path, contents: Contents, unwritten: set[str]) -> Findings:
        """For when the folder holds this campaign. Images that wait to be saved are left out."""
        self._mended += self.restored
        self.restored = []
        lost = {n for n in contents.assets() - unwritten if not self._mend(folder, contents, n)}
        missing = contents.missing(lost)
        came = (self.missing.keys() - lost) & contents.assets()
        came |= _whole_maps(folder, contents)
        if LOG_TITLE in missing.values():
            came |= missing.keys() & self._read_log(folder)
        self.missing = {name: title for name, title in missing.items() if name not in came}
        self._arrived, self._opening = self._arrived or bool(came), False
        titles = (title for name, title in self.missing.items() if name not in contents.waived)
        mended, lacking = tuple(dict.fromkeys(self._mended)), tuple(dict.fromkeys(titles))
        return Findings(mended, lacking, self._arrived)

    def _mend(self, folder: Path, contents: Contents, name: str) -> bool:
        """Whether the image can be had."""
        if verified_files.is_intact(path := folder / ASSETS / name):
            return True
        # In mid-play, one that is simply gone was tidied away by another computer.
        worth_reporting = self._opening or path.exists()
        with suppress(OSError):
            if not verified_files.ensure(
                path, partial(intact_image, name, *self._fallbacks), folder
            ):
                return False
            if worth_reporting:
                self._mended.append(contents.picture_title(name))
        return True

    def _read_log(self, folder: Path) -> set[Id]:
        files = log.files_in(folder)
        if (stamps := list(map(disk.stamp, files))) != self._log_stamps:
            self._logged, self._log_stamps = set(log.entries_in(files, self._codec)), stamps
        return self._logged


def _whole_maps(folder: Path, contents: Contents) -> set[str]:
    """The awaited files that the next opening will read. A fog waits for its map."""
    files = {id: each.file for id, each in contents.awaited.items()}
    lacking = {
        id for id, file in files.items() if not verified_files.is_intact(folder / MAPS / file)
    }
    return {files[id] for id in files.keys() - lacking - set(map(fog_id, lacking))}


def _read_from_backup(folder: Path, found: LoadedFolder) -> list[str]:
    maps = (
        map_title(id, found.contents.documents)
        for id, (name, data) in found.loaded.maps.items()
        if disk.read_if_there(folder / MAPS / name) != data
    )
    return [*maps, LOG_TITLE] if found.log_from_backup else [*maps]
