"""Starting Qt, for the narrator or for a screenshot."""

import gc
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QSize, QTimer, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon, QImage
from PySide6.QtWidgets import QApplication

from narrator_desk.bundled import resource
from narrator_desk.campaign.session import Session
from narrator_desk.refusal import Refusal
from narrator_desk.store.contents import needed_image
from narrator_desk.store.recovery import read_mended
from narrator_desk.store.store import Store
from narrator_desk.ui.core.feature import lazy
from narrator_desk.ui.core.pane import Workspace
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.shell.campaign_switcher import CampaignSwitcher
from narrator_desk.ui.shell.error_reporter import ErrorReporter, surviving

gc.freeze()  # What has loaded by now is never garbage, and one search through it takes a frame.


class Application(QApplication):
    file_opened = Signal(object)
    """macOS tells of a double-clicked file by an event, and not by an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def run(folder: Path | None) -> int:
    if not _has_display():
        raise Refusal(
            "There is no display to open the desk on; "
            "`narrator-desk screenshot FOLDER OUT.png` draws it to a file instead."
        )
    app = _application()
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))
    app.setDesktopFileName("narrator-desk")
    switcher = CampaignSwitcher(app, Settings())
    ErrorReporter(switcher).listen()
    if isinstance(app, Application):
        app.file_opened.connect(switcher.open)
    # Within Qt's loop, a campaign that cannot be shown is a fault like any other, and not the end.
    QTimer.singleShot(0, partial(switcher.start, folder))
    return surviving(app.exec)


def screenshot(folder: Path, out: Path, workspace: str | None, size: tuple[int, int]) -> None:
    """Save the first complete frame, in the default theme and layout."""
    if workspace and not Workspace.named(workspace):
        raise Refusal(f"The workspaces are {', '.join(map(str, Workspace))}.")
    app = application_for_pictures()
    with tempfile.TemporaryDirectory() as scratch:
        switcher = CampaignSwitcher(app, Settings(Path(scratch, "settings.ini")))
        store = Store.open_copy(folder, Path(scratch))
        window = switcher.show(store, QSize(*size), workspace or "")
        app.processEvents()
        panes = [dock.pane for dock in window.workspaces.docks.values() if dock.in_view]
        while not all(pane.is_complete() for pane in panes):
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        app.processEvents()  # Layouts that are still pending would clip labels.
        picture = window.grab().toImage()
        window.close()
    _save(picture, out)


def player_screenshot(folder: Path, out: Path, size: tuple[int, int]) -> None:
    """Save the current encounter as the players would see it, even while it is open."""
    application_for_pictures()
    contents, images = read_mended(folder)
    session = Session(contents.documents, contents.log)
    picture_of = lazy("player_screen.live_screen:picture_of")
    _save(picture_of(session, partial(needed_image, images), QSize(*size)), out)


def _save(picture: QImage, out: Path) -> None:
    if not picture.save(str(out)):
        raise Refusal(f"Cannot write the picture {out}.")


def _has_display() -> bool:
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    return named or sys.platform in ("win32", "darwin")


def application_for_pictures() -> QApplication:
    if not _has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        qInstallMessageHandler(lambda *message: None)  # Qt lists what it lacks without a screen.
    return _application()


def _application() -> QApplication:
    running = QApplication.instance()
    app = running if isinstance(running, QApplication) else Application(["narrator-desk"])
    app.setApplicationName("Narrator Desk")
    return app
