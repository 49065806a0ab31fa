"""Work that is put off."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def single_shot(owner: QObject, work: Callable[[], object]) -> QTimer:
    """A timer that does the work once, however often it is started meanwhile."""
    timer = QTimer(owner)
    timer.setSingleShot(True)
    timer.timeout.connect(work)
    return timer
