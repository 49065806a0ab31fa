"""Pictures of the narrator's window and of the player screen, for the command line."""

import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSize
from PySide6.QtGui import QImage

from narrator_desk.campaign.session import Session
from narrator_desk.refusal import Refusal
from narrator_desk.store.contents import needed_image
from narrator_desk.store.recovery import read_mended
from narrator_desk.store.store import Store
from narrator_desk.ui.core.feature import lazy
from narrator_desk.ui.core.pane import Workspace
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.shell.app import application_for_pictures
from narrator_desk.ui.shell.campaign_lifecycle import CampaignSwitcher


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
