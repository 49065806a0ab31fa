import pytest

from tests.ui.features.map.painter import Painter


class Player(Painter):
    """Plays on the map, and knows its creatures by name."""

    def at(self, name):
        pieces = self.board.field.creatures.values()
        return next((piece.box[:2] for piece in pieces if piece.creature.name == name), None)

    def selected(self):
        desk = self.narrator.desk
        return [desk.documents.lookup(id).name for id in desk.selection]

    def warnings(self):
        return [text for text, _ in self.board.tool.drag.lines()]

    def click_pixel(self, pixel):
        self.click(self.board.camera.point(pixel))


@pytest.fixture
def play_at():
    return Player


@pytest.fixture
def chapel(open_desk):
    """The sample fight, at Brannoch's first turn."""
    narrator = open_desk(name=None)
    narrator.sit_down(1600, 900)
    return Player(narrator)
