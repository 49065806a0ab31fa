import pytest

from tests.ui.features.journal.pages import new


@pytest.fixture
def writer(narrator):
    """With the cursor in an empty note."""
    narrator.press("Ctrl+2")
    new(narrator, "note", "Rumours")
    return narrator
