import pytest

from tests.ui.features.map.painter import Painter


@pytest.fixture
def painter(narrator):
    """At a new map of 30×20, with the room tool in hand."""
    painter = Painter(narrator)
    narrator.click("New map")
    return painter
