"""Set up this checkout in .venv if need be, then do one task.

usage: python3 packaging/dev.py TASK

  run [ARGUMENTS]    open the desk, or run one of its commands
  test [ARGUMENTS]   run the tests on every core; arguments go to pytest
  lint               check style, formatting, types and the direction of imports
  bench [NAMES]      measure speed beside the baselines
  package            build the installers for this system, in dist/
  check-package      install, use and remove the Linux ones; needs root
"""

# Standard library only, in syntax old enough that an old Python gets as far as being told so.
from __future__ import annotations

import hashlib
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = PROGRAMS / ("python.exe" if WINDOWS else "python")

OLDEST_PYTHON = (3, 11)
# Later Pythons work wherever Qt has a release for them, which is not everywhere.
NEWEST_SURE_PYTHON = (3, 13)

DEBIAN_PACKAGES = """
    fonts-dejavu-core fonts-inter libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libsm6
    libx11-xcb1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0
    libxcb-sync1 libxcb-xfixes0 libxcb-xinerama0 libxkbcommon-x11-0
"""
# What a task needs besides.
DEBIAN_TOOLS = {
    "package": "binutils xz-utils",
    "check-package": "xdotool xvfb xz-utils",
}


def say(line: str) -> None:
    """Report on standard error, which leaves standard output to the task."""
    print(line, file=sys.stderr, flush=True)


def succeeds(command: list[str], log: str) -> bool:
    """Run a step of the set-up, keeping what it prints in a log in .venv."""
    with (VENV / log).open("w") as file:
        return subprocess.call(command, stdout=file, stderr=subprocess.STDOUT) == 0


def wrong_python(age: str) -> str:
    """The line that asks for another Python."""
    this, oldest, newest = (
        f"{version[0]}.{version[1]}"
        for version in (sys.version_info, OLDEST_PYTHON, NEWEST_SURE_PYTHON)
    )
    return f"Python {this} is {age}: run this again with a Python from {oldest} to {newest}."


def make_venv() -> None:
    """Make .venv, unless there is one whose Python still exists."""
    if PYTHON.exists():
        return
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(wrong_python("too old for Narrator Desk"))
    if importlib.util.find_spec("ensurepip") is None:
        package = f"python3.{sys.version_info[1]}-venv"
        sys.exit(f"This Python cannot make a .venv. To fix that: sudo apt-get install {package}")
    venv.create(VENV, clear=True, symlinks=not WINDOWS)


def install_project(tools: bool) -> None:
    """Install the checkout, and again whenever it has moved or pyproject.toml has changed."""
    digest = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / "installed"
    wanted = f"{digest} with tools" if tools else digest
    if stamp.exists() and stamp.read_text().startswith(wanted):
        return
    say("Installing the Python libraries in .venv, which can take a few minutes.")
    pip = [
        str(PYTHON),
        "-m",
        "pip",
        "install",
        "--editable",
        f"{ROOT}[dev]" if tools else str(ROOT),
    ]
    if succeeds([str(PYTHON), "-m", "ensurepip"], "pip.log") and succeeds(pip, "pip.log"):
        stamp.write_text(wanted)
        return
    log = VENV / "pip.log"
    if sys.version_info[:2] > NEWEST_SURE_PYTHON and b"different python" in log.read_bytes():
        shutil.rmtree(VENV)
        sys.exit(wrong_python("too new for Qt on this machine"))
    sys.exit(f"The libraries could not be installed. Is the network up? The details are in {log}")


def missing_debian_packages(tools: str) -> list[str]:
    """What Debian or Ubuntu lacks of these and of Qt's needs. Nothing, on any other system."""
    if not (sys.platform == "linux" and shutil.which("apt-get") and shutil.which("dpkg-query")):
        return []
    # A renamed package, such as libglib2.0-0t64, provides its old name.
    fields = "${db:Status-Status} ${Package} ${Provides}\n"
    listing = subprocess.check_output(["dpkg-query", "--show", "-f", fields], text=True)
    installed = " ".join(line for line in listing.splitlines() if line.startswith("installed "))
    return sorted(set(f"{DEBIAN_PACKAGES} {tools}".split()) - set(re.split("[ ,]", installed)))


def as_root(command: list[str]) -> bool:
    """Run a command as root, asking for a password only if somebody is there to type it."""
    if os.geteuid() == 0:
        return succeeds(command, "apt.log")
    sudo = ["sudo"] if sys.stdin.isatty() else ["sudo", "--non-interactive"]
    return shutil.which("sudo") is not None and succeeds(sudo + command, "apt.log")


def install_system_libraries(tools: str) -> None:
    """Install what is missing, or print how to. Go on without it if Qt loads all the same."""
    missing = missing_debian_packages(tools)
    if not missing:
        return
    say(f"Installing system packages: {' '.join(missing)}")
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    # One dead source fails the update, though the others may have all that is needed.
    as_root([*apt, "update"])
    if as_root([*apt, "install", "--yes", "--no-install-recommends", *missing]):
        return
    say(f"That failed. Run: sudo apt-get update && sudo apt-get install {' '.join(missing)}")
    if not succeeds([str(PYTHON), "-c", "import PySide6.QtWidgets"], "qt.log"):
        sys.exit(1)


def run(arguments: list[str]) -> int:
    """Become the desk, in the caller's folder, so that signals and relative paths reach it."""
    command = [str(PYTHON), "-m", "narrator_desk", *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    return subprocess.call(command)


def module(name: str, *arguments: str) -> int:
    """Run a module of .venv at the top of the checkout."""
    return subprocess.call([str(PYTHON), "-m", name, *arguments], cwd=ROOT)


def script(name: str) -> int:
    """Run one of this folder's scripts in .venv."""
    return subprocess.call([str(PYTHON), str(ROOT / "packaging" / name)])


def lint(_: list[str]) -> int:
    """Run every check, even after one has failed."""
    statuses = [
        module("ruff", "check"),
        module("ruff", "format", "--check"),
        module("mypy"),
        subprocess.call([str(PROGRAMS / "lint-imports")], cwd=ROOT),
    ]
    return int(any(statuses))


TASKS: dict[str, Callable[[list[str]], int]] = {
    "run": run,
    "test": lambda arguments: module("pytest", "--numprocesses=auto", *arguments),
    "lint": lint,
    "bench": lambda arguments: module("bench", *arguments),
    "package": lambda _: script("package.py"),
    "check-package": lambda _: script("check_linux.py"),
}


def main(task: str = "", *arguments: str) -> int:
    """Set up whatever the task needs, and do it."""
    if task not in TASKS:
        say(str(__doc__))
        return 0 if task in ("-h", "--help") else 2
    make_venv()
    install_project(tools=task not in ("run", "bench"))
    if task != "lint":
        install_system_libraries(DEBIAN_TOOLS.get(task, ""))
    return TASKS[task](list(arguments))


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except OSError as error:
        sys.exit(f"Set-up failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
