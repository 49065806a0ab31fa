"""The real window, for the rows that time it."""

import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import ParamSpec, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from bench.measure import seconds
from narrator_desk.model.documents import Document
from narrator_desk.store import folder
from narrator_desk.store.store import Store
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.shell.campaign_lifecycle import CampaignSwitcher
from narrator_desk.ui.shell.window import Window

A = ParamSpec("A")
P = TypeVar("P", bound=Pane)


@contextmanager
def window_on(documents: Iterable[Document]) -> Iterator[Window]:
    """The Run workspace at 1920×1080, on a campaign that is really saved."""
    with tempfile.TemporaryDirectory() as scratch:
        folder.create(path := Path(scratch, "campaign"), documents)
        with window_at(path) as window:
            yield window


@contextmanager
def window_at(campaign: Path) -> Iterator[Window]:
    running = QApplication.instance()
    app = running if isinstance(running, QApplication) else QApplication([])
    shell = CampaignSwitcher(app, Settings(campaign.with_name("settings.ini")))
    window = shell.show(Store.open(campaign), QSize(1920, 1080))
    window.desk.store.flush()
    paint()
    yield window
    assert shell.window
    shell.window.close()


def pane_of(window: Window, key: str, kind: type[P]) -> P:
    pane = window.workspaces.docks[key].pane
    assert isinstance(pane, kind)
    return pane


def named(window: Window, name: str) -> Document:
    return next(each for each in window.desk.documents if each.name == name)


def paint() -> None:
    """A layout is asked for on the first pass, and painted on the second."""
    QApplication.processEvents()
    QApplication.processEvents()


def frame(gesture: Callable[[], object]) -> float:
    """How long a gesture takes, with the painting that it causes."""
    return seconds(gesture) + seconds(paint)


def painted(gesture: Callable[A, object], *args: A.args, **kwargs: A.kwargs) -> Callable[[], float]:
    """A frame, to be run later."""
    return partial(frame, partial(gesture, *args, **kwargs))


def until(done: Callable[[], object]) -> None:
    """Let the window run while it works."""
    paint()
    while not done():
        time.sleep(0.001)
        paint()


def sharpen(window: Window) -> None:
    """Wait for every pane in view to be drawn whole."""
    docks = window.workspaces.docks.values()
    until(lambda: all(dock.pane.is_complete() for dock in docks if dock.in_view))
