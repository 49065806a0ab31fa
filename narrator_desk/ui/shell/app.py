"""Starting Qt, with a display or without."""

import gc
import os
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from narrator_desk.refusal import Refusal
from narrator_desk.resource_paths import resource
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.shell.campaign_lifecycle import CampaignSwitcher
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
