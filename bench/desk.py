"""The real window, for the rows that time it."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from bench.measure import seconds
from narrator_desk.model.documents import Document
from narrator_desk.store import folder
from narrator_desk.store.store import Store
from narrator_desk.ui.settings import Settings
from narrator_desk.ui.shell import Shell
from narrator_desk.ui.window import Window


@contextmanager
def window_on(documents: Iterable[Document]) -> Iterator[Window]:
    """The Run workspace at 1920×1080, on a campaign that is really saved."""
    running = QApplication.instance()
    app = running if isinstance(running, QApplication) else QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        folder.create(Path(scratch, "campaign"), documents)
        shell = Shell(app, Settings(Path(scratch, "settings.ini")))
        window = shell.show(Store.open(Path(scratch, "campaign")), QSize(1920, 1080))
        window.desk.store.flush()
        paint()
        yield window
        window.close()


def paint() -> None:
    """A layout is asked for on the first pass, and painted on the second."""
    QApplication.processEvents()
    QApplication.processEvents()


def frame(gesture: Callable[[], object]) -> float:
    """How long a gesture takes, with the painting that it causes."""
    return seconds(gesture) + seconds(paint)
