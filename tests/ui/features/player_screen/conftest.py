import pytest
from PySide6.QtCore import QSize

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.map import token_edits
from tests.fixtures.crypt import dig
from tests.fixtures.mythlight_fight import hero, npc


class Audience:
    """Looks at the player screen."""

    def __init__(self, narrator):
        self.narrator, self.remote = narrator, narrator.shell.players

    def open(self, size=(960, 540)):
        self.narrator.press("F7")
        if not self.remote.live_screen:
            self.narrator.click("Open the player screen (Enter)")
        self.remote.live_screen.window.resize(QSize(*size))
        self.narrator.window.activateWindow()
        self.narrator.settle()

    @property
    def game(self):
        self.remote.live_screen.catch_up()
        return self.remote.live_screen.game

    @property
    def viewport(self):
        return self.game.viewport(self.remote.live_screen.size)

    @property
    def motion(self):
        self.remote.live_screen.catch_up()
        return self.remote.live_screen.clock.motion

    def picture(self):
        """Once any motion is over."""
        if self.motion:
            self.remote.live_screen.clock.stop()
            self.remote.live_screen.project()
        self.narrator.settle()
        return self.remote.live_screen.window.grab().toImage()

    def sees_nothing(self):
        picture = self.picture()
        blank = picture.copy()
        blank.fill(picture.pixelColor(0, 0))
        return picture == blank and picture.pixelColor(0, 0).value() < 16


def lay_the_table(draft):
    """Ann is in the crypt's hall, fighting a ghoul that is in its vestry."""
    ann, map = document_edits.save(draft, hero("Ann")), dig(draft)
    fight = fights.create(draft, "Fight")
    (ghoul,) = roster.add_to_roster(draft, fight, npc("Ghoul"))
    token_edits.put(draft, map, {ann.id: (1, 2), ghoul: (7, 2)})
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
