"""What the narrator is told of an error that nobody expected."""

import platform
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QApplication

from narrator_desk import __version__
from narrator_desk.refusal import Refusal
from narrator_desk.store import paths
from narrator_desk.store.saver import SaveKind
from narrator_desk.ui.kit import dialogs
from narrator_desk.ui.shell.campaign_lifecycle import CampaignSwitcher
from narrator_desk.ui.shell.window import Window

_SORRY, _COPY = "Something went wrong in the desk.", "Copy a report"
_SAVE_STATES = {
    SaveKind.SAVED: "Your campaign is saved, and you can carry on.",
    SaveKind.RESCUED: "Your latest changes are in a rescue copy, but not in the campaign’s folder.",
}


T = TypeVar("T")


class _Backstop(Exception):
    """Is no fault: see `surviving`."""


def surviving(loop: Callable[[], T]) -> T:
    """Run Qt's loop so that an error in an overridden Qt method cannot end the process.

    Python 3.11 puts off making the object for an error such as `[][0]`, and PySide 6.8 crashes
    for want of it. Python makes it at once while another error is being handled, so here one is.
    """
    try:
        raise _Backstop
    except _Backstop:
        return loop()


class ErrorReporter(QObject):
    """Qt swallows what a slot raises, and hands it to `sys.excepthook`."""

    _raised = Signal(object)

    def __init__(self, switcher: CampaignSwitcher) -> None:
        super().__init__()
        self._switcher = switcher
        self._last, self._asking = "", False
        # Queued, since it can come from another thread, or from the middle of painting.
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def listen(self) -> None:
        sys.excepthook = lambda kind, error, trace: self.hear(error)
        threading.excepthook = lambda raised: self.hear(raised.exc_value)

    def hear(self, error: BaseException | None) -> None:
        self._raised.emit(error)

    def _show(self, error: BaseException) -> None:
        window = self._switcher.window
        window = window if window and window.isVisible() else None
        if isinstance(error, Refusal) and window:
            window.desk.say(str(error))
            return
        details = "".join(traceback.format_exception(alone(error)))
        # A fault in painting comes again with every frame, even the one that shows its banner.
        if self._asking or (details == self._last and window and "fault" in window.banners):
            return
        self._last, report = details, _report(details)
        _log(report)
        if window:
            _post(window, report, self._switcher.move_elsewhere)
            return
        self._asking = True
        if dialogs.choose(None, f"{_SORRY} No campaign is open.", (_COPY,), "Close"):
            QApplication.clipboard().setText(report)
        self._asking = False


def _post(window: Window, report: str, move_elsewhere: Callable[[], None]) -> None:
    def copy() -> None:
        QApplication.clipboard().setText(report)
        window.desk.say("The report is copied. Paste it into a message to whoever helps you.")

    steps = (_COPY, copy), ("Dismiss", partial(window.post, "fault", ""))
    elsewhere = "Save somewhere else…", move_elsewhere
    # The warning goes up first, and so it stands if saving is what is broken.
    window.post("fault", f"{_SORRY} Your latest changes may not be saved.", (elsewhere, *steps))
    store = window.desk.store
    store.flush()
    if state := _SAVE_STATES.get(store.state.kind):
        window.post("fault", f"{_SORRY} {state}", steps)


def alone(error: BaseException) -> BaseException:
    """An error that was raised within `surviving`, with the backstop taken off its chain."""
    first = error
    while first.__context__ and not isinstance(first.__context__, _Backstop):
        first = first.__context__
    first.__context__ = None
    return error


def _report(details: str) -> str:
    python, system = platform.python_version(), platform.platform()
    versions = f"Narrator Desk {__version__}, Python {python}, Qt {qVersion()}, {system}"
    return f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{versions}\n{details}"


def _log(report: str) -> None:
    print(report, file=sys.stderr)
    with suppress(OSError):
        paths.error_log().parent.mkdir(parents=True, exist_ok=True)
        with paths.error_log().open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{report}\n")
