"""What the narrator has finished with is given back."""

import gc
import weakref

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures.games import FURNISHED


def is_freed(reference):
    for _ in range(3):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    return reference() is None


def use_everything(narrator):
    for title in [dock.windowTitle() for dock in narrator.window.workspaces.docks.values()]:
        narrator.pane(title)
    board = narrator.pane("Map").board
    for tool in board.tools:
        board.part(tool).refresh()


@pytest.mark.parametrize("rules", FURNISHED)
def test_a_campaign_that_is_left_is_freed_whatever_has_shown_it(open_desk, rules):
    narrator = open_desk(rules)
    use_everything(narrator)
    session = weakref.ref(narrator.desk.session)
    narrator.shell.create(SYSTEMS["mythlight"], "Another")
    assert is_freed(session)


def test_the_players_picture_is_freed_when_their_screen_closes(narrator):
    narrator.press("F7", "Return")
    renderer = weakref.ref(narrator.shell.players.live_screen.renderer)
    narrator.shell.players.close()
    assert is_freed(renderer)
