"""The licences of all that is in the bundle, as one text file."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib import metadata
from pathlib import Path

from contents import Entry, is_from_linux
from product import HERE, LICENCES, NAME, PROGRAM, ROOT, VERSION

_LICENCE_FILE = re.compile(r"\.dist-info/.*(licen[cs]e|copying|notice)", re.IGNORECASE)
_RULE = "=" * 100


def write(modules: Iterable[str], binaries: Sequence[Entry]) -> None:
    sections = [
        (f"{NAME} {VERSION}", _read(ROOT / "LICENSE")),
        (f"Python {sys.version.split()[0]}", _python()),
        *of_libraries([*modules, "PyInstaller", "qtawesome"]),
        *((path.stem, _read(path)) for path in sorted((HERE / "licences").iterdir())),
        *((entry[0], _debian(entry[1])) for entry in binaries if is_from_linux(entry)),
    ]
    listed = "".join(f"  {title}\n" for title, _ in sections)
    texts = (f"{_RULE}\n{title}\n{_RULE}\n\n{text}\n" for title, text in sections)
    LICENCES.write_text("\n".join([f"The licences of:\n\n{listed}", *texts]), encoding="utf-8")


def of_libraries(modules: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The title and licence of each library that these modules belong to."""
    owners = metadata.packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    for library in map(metadata.distribution, sorted(names - {PROGRAM}, key=str.lower)):
        files = (file for file in library.files or () if _LICENCE_FILE.search(file.as_posix()))
        text = "\n".join(_read(Path(file.locate())) for file in files)
        named = library.metadata["License-Expression"] or library.metadata["License"]
        if not (text or named):
            raise SystemExit(f"{library.name} states no licence, so it cannot be shipped.")
        yield f"{library.name} {library.version}", text or f"Licence: {named}\n"


def _python() -> str:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return _read(Path(folder, "LICENSE.txt"))


def _debian(library: str) -> str:
    owner = subprocess.check_output(["dpkg-query", "--search", f"*/{Path(library).name}"])
    return _read(Path("/usr/share/doc", owner.decode().partition(":")[0], "copyright"))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
