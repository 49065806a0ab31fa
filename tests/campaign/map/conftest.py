import pytest

from tests.fixtures import five_rooms
from tests.fixtures.game_table import GameTable


@pytest.fixture(params=["mythlight", "simple-attack"])
def barrow(request):
    table = GameTable.of(request.param)
    table.session.apply("Build", five_rooms.build)
    return table
