"""What every installer says about the desk, and where a build puts things."""

import platform
import subprocess
from pathlib import Path
from typing import NamedTuple

from narrator_desk import __version__

NAME, PROGRAM, VERSION = "Narrator Desk", "narrator-desk", __version__
MACHINE = platform.machine().lower()

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
BUNDLE = BUILD / "bundle" / PROGRAM
LICENCES = BUILD / "Licences.txt"


class FileKind(NamedTuple):
    extension: str
    title: str
    mime: str


FILE_KINDS = (
    FileKind("narrator", f"{NAME} campaign", "application/x-narrator-campaign"),
    FileKind("narratorpack", f"{NAME} pack", "application/x-narrator-pack"),
)


def icon(extension: str) -> Path:
    return BUILD / f"icon.{extension}"


def download(system: str, ending: str) -> Path:
    return DIST / f"{PROGRAM}-{VERSION}-{system}-{MACHINE}{ending}"


def call(*command: str | Path) -> None:
    """Run a tool, and stop if it fails. The message leaves out its arguments, such as passwords."""
    if status := subprocess.call(command):
        raise SystemExit(f"{command[0]} failed with status {status}.")
