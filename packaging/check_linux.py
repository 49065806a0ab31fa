"""Install the Linux downloads, use them as an ordinary user would, and remove them. Needs root."""

import os
import pwd
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from for_linux import ARCHIVE, DEB
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core.feature import panes_of
from product import PROGRAM, call
from smoke import HOME_NAME, PATIENCE, Start, exercise, expect, finish

MOST_BYTES = 70_000_000
INSTALLED, FOLDER = Path("/usr/bin", PROGRAM), Path("/usr/lib", PROGRAM)
DESK = " – Narrator Desk$"
MENU_ENTRY = f"applications/{PROGRAM}.desktop"
ICON = f"icons/hicolor/scalable/apps/{PROGRAM}.svg"


class Narrator:
    """The user `nobody`, with a home of their own, a screen, and no Python on their path."""

    def __init__(self, scratch: Path, display: str) -> None:
        self.home, self._display = scratch / HOME_NAME, display
        self._user = pwd.getpwnam("nobody")
        scratch.chmod(0o755)
        self.home.mkdir()
        os.chown(self.home, self._user.pw_uid, self._user.pw_gid)

    def start(self, *command: str | Path, path: str = "/nonexistent") -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            command,
            env={"HOME": str(self.home), "PATH": path, "DISPLAY": self._display, "LANG": "C.UTF-8"},
            cwd=self.home,
            user=self._user.pw_uid,
            group=self._user.pw_gid,
            extra_groups=[],
            start_new_session=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def press(self, title: str, *keys: str) -> None:
        """Wait for the window whose title matches, and type into it."""
        search = "search", "--onlyvisible", "--limit", "1", "--name", title
        deadline = time.monotonic() + PATIENCE
        # Its own --sync is no use: a search can fail when another window closes during it.
        while self._xdotool(*search, "windowfocus", "--sync", "sleep", "1", check=False):
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired(f"the window {title}", PATIENCE)
            time.sleep(0.3)
        self._xdotool("key", *keys)

    def order(self, words: str) -> None:
        """Use the command bar of the window that has the keyboard."""
        self._xdotool("key", "ctrl+k", "type", f"{words}\r")

    def campaigns(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.home.rglob("campaign.json")}

    def _xdotool(self, *words: str, check: bool = True) -> int:
        screen = {**os.environ, "DISPLAY": self._display, "LC_ALL": "C.UTF-8"}
        command = "xdotool", *words
        return subprocess.run(command, env=screen, timeout=PATIENCE, check=check).returncode


@contextmanager
def virtual_screen() -> Iterator[str]:
    command = (
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "1366x768x24",
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def installed() -> Iterator[None]:
    try:
        call("dpkg", "--install", DEB)
        yield
    finally:
        call("dpkg", "--purge", PROGRAM)


@contextmanager
def opened(start: Start, what: str) -> Iterator[None]:
    """A desk that must have been told to quit by the end."""
    desk = start()
    try:
        yield
    except (subprocess.SubprocessError, KeyboardInterrupt):
        with suppress(ProcessLookupError):
            os.killpg(desk.pid, signal.SIGKILL)
        print(desk.communicate()[0].decode(errors="replace"))
        raise
    finish(desk, what)


def check_deb(narrator: Narrator) -> None:
    start = partial(narrator.start, INSTALLED)
    with installed():
        expect(all(Path("/usr/share", each).exists() for each in (MENU_ENTRY, ICON)), "in the menu")
        licences = (FOLDER / "Licences.txt").read_text(encoding="utf-8")
        expect("GNU LESSER GENERAL PUBLIC LICENSE" in licences, "carries Qt's licence")
        with opened(start, "opens the sample from the welcome, every pane, and the manual"):
            narrator.press("^Welcome", "Return")
            narrator.press(DESK, "space")
            for pane in panes_of(next(iter(SYSTEMS.values()))):
                narrator.order(f"{pane.title} pane")
            narrator.press(DESK, "shift+F1")
            narrator.press("manual$", "Escape")
            narrator.press(DESK, "ctrl+q")
        exercise(start, narrator.home)
        campaigns = narrator.campaigns()
    expect(not (os.path.lexists(INSTALLED) or FOLDER.exists()), "is removed")
    expect(campaigns and narrator.campaigns() == campaigns, "removing it leaves campaigns alone")


def check_archive(narrator: Narrator) -> None:
    call("tar", "--extract", "--file", ARCHIVE, "--directory", narrator.home)
    folder = narrator.home / PROGRAM
    finish(narrator.start(folder / "add-to-menu", path=os.defpath), "the archive joins the menu")
    entry = (narrator.home / ".local/share" / MENU_ENTRY).read_text(encoding="utf-8")
    expect(f'Exec="{folder / PROGRAM}" %f' in entry, "its entry starts this copy")
    with opened(partial(narrator.start, folder / PROGRAM), "it opens where the other left off"):
        narrator.press(DESK, "ctrl+q")


def main() -> None:
    if sys.platform != "linux" or os.geteuid() != 0:
        sys.exit("This installs a .deb, so it needs root on Debian or Ubuntu.")
    if os.path.lexists(INSTALLED):
        sys.exit("Narrator Desk is already installed here, and this check would remove it.")
    for download in DEB, ARCHIVE:
        small = download.exists() and download.stat().st_size <= MOST_BYTES
        expect(small, f"{download.name} is built, and is at most {MOST_BYTES / 1e6:.0f} MB")
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch, virtual_screen() as display:
        narrator = Narrator(Path(scratch), display)
        check_deb(narrator)
        check_archive(narrator)
        expect(not any(narrator.home.rglob("errors.log")), "no error was logged")


if __name__ == "__main__":
    main()
