"""What goes into the bundle, of all that PyInstaller finds."""

import re
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path, PurePath

from product import ROOT

Entry = tuple[str, str, str]
"""PyInstaller's name within the bundle, source and kind. A link's source is its target."""

UNUSED_MODULES = [
    *("PIL._avif", "PIL.AvifImagePlugin", "PIL.ImageTk", "PIL._imagingft", "PIL._imagingtk"),
    *("PySide6.QtNetwork", "PySide6.QtTest", "pyqtgraph.examples", "pyqtgraph.opengl"),
    *("hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools"),
    *("curses", "readline", "ssl", "tkinter"),
]
# The desk is in English, paints without OpenGL, and runs on a desktop.
_UNUSED_QT = re.compile(
    r"/translations/|opengl32sw|EglF[Ss]|Qt6?(Network|Pdf|Qml|Quick|VirtualKeyboard)"
    r"|/plugins/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|/(lib)?q(eglfs|linuxfb|minimal|pdf|tvirtualkeyboard|vkkhrdisplay|vnc)"
)
# A Linux desktop's own libraries suit its drivers and fonts. These few are often not installed.
_CARRIED = re.compile(r"libxcb-(cursor|icccm|image|keysyms|render-util|util)\.")
_ICON_FONTS = re.compile(r"materialdesignicons6-|fontawesome6-solid-")


def own_modules() -> list[str]:
    """All of them, since panes and forms are imported by name."""
    files = (path.relative_to(ROOT) for path in (ROOT / "narrator_desk").rglob("[!_]*.py"))
    return sorted(".".join(path.with_suffix("").parts) for path in files)


def icon_fonts() -> list[tuple[str, str]]:
    """Of QtAwesome, the desk reads two fonts and the names of their icons, and runs no code."""
    files = metadata.files("qtawesome") or ()
    return [(str(e.locate()), e.parent.as_posix()) for e in files if _ICON_FONTS.match(e.name)]


def needed(binaries: Sequence[Entry], datas: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    return list(filter(_is_needed, binaries)), list(filter(_is_needed, datas))


def is_from_linux(entry: Entry) -> bool:
    """Whether it is a library of the system's, and not one that came with Python or a wheel."""
    name, source, kind = entry
    loose = sys.platform == "linux" and kind == "BINARY" and "/" not in name
    return loose and "site-packages" not in Path(source).parts and "libpython" not in name


def _is_needed(entry: Entry) -> bool:
    name = f"/{PurePath(entry[0]).as_posix()}"
    if is_from_linux(entry):
        return bool(_CARRIED.search(name))
    return name.startswith("/narrator_desk/") or not _UNUSED_QT.search(name)
