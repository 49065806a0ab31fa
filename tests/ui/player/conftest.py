import pytest
from PySide6.QtCore import QSize

from narrator_desk.campaign import fights, library, roster
from narrator_desk.campaign.map import tokens
from tests.fixtures.crypt import dig
from tests.fixtures.table import hero, npc


class Audience:
    """Looks at the player screen."""

    def __init__(self, narrator):
        self.narrator, self.remote = narrator, narrator.shell.players

    def open(self, size=(960, 540)):
        self.narrator.press("F7")
        if not self.remote.projector:
            self.narrator.click("Open the player screen (Enter)")
        self.remote.projector.window.resize(QSize(*size))
        self.narrator.window.activateWindow()
        self.narrator.settle()

    @property
    def game(self):
        self.remote.projector.catch_up()
        return self.remote.projector.game

    @property
    def lens(self):
        return self.game.lens(self.remote.projector.size)

    def picture(self):
        self.remote.projector.catch_up()
        self.narrator.settle()
        return self.remote.projector.window.grab().toImage()

    def sees_nothing(self):
        picture = self.picture()
        blank = picture.copy()
        blank.fill(picture.pixelColor(0, 0))
        return picture == blank and picture.pixelColor(0, 0).value() < 16


def lay_the_table(draft):
    """Ann is in the crypt's hall, fighting a ghoul that is in its vestry."""
    ann, map = library.save(draft, hero("Ann")), dig(draft)
    fight = fights.create(draft, "Fight")
    (ghoul,) = roster.enlist(draft, fight, npc("Ghoul"))
    tokens.put(draft, fight, map, {ann.id: (1, 2), ghoul: (7, 2)})
    fights.start(draft, fight)


@pytest.fixture
def audience(narrator):
    narrator.desk.do("Set up", lay_the_table)
    audience = Audience(narrator)
    yield audience
    audience.remote.close()


@pytest.fixture
def live(audience):
    audience.open()
    audience.narrator.press("F8")
    return audience
