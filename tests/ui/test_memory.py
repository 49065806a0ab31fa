"""What the narrator has finished with is given back."""

import gc
import weakref

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from narrator_desk.rules.registry import SYSTEMS


def is_freed(reference):
    for _ in range(3):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    return reference() is None


def test_a_campaign_that_is_left_is_freed_whichever_panes_have_shown_it(narrator):
    for title in narrator.window.workspaces.docks:
        narrator.pane(title)
    session = weakref.ref(narrator.desk.session)
    narrator.shell.create(SYSTEMS["mythlight"], "Another")
    assert is_freed(session)


def test_the_players_picture_is_freed_when_their_screen_closes(narrator):
    narrator.press("F7")
    easel = weakref.ref(narrator.shell.players.projector.easel)
    narrator.shell.players.close()
    assert is_freed(easel)
