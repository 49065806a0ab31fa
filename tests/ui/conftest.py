import pytest
from PySide6.QtCore import QEvent

from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.shell.campaign_lifecycle import CampaignSwitcher
from tests.ui.narrator import Narrator


@pytest.fixture
def shell(qapp, qtbot):
    shell = CampaignSwitcher(qapp, Settings())
    yield shell
    if shell.window:
        shell.window.close()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def open_desk(shell):
    """Opens a new campaign or, with no name, the game's sample."""

    def open_desk(rules="mythlight", name="Test"):
        shell.create(SYSTEMS[rules], name)
        narrator = Narrator(shell)
        narrator.sit_down()
        return narrator

    return open_desk


@pytest.fixture
def narrator(open_desk):
    """At an empty Mythlight campaign."""
    return open_desk()
