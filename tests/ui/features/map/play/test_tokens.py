from narrator_desk.grid.light_types import LightLevel
from narrator_desk.model.map.illumination import illuminate
from tests.ui.features.map.painter import CTRL


def test_the_parts_of_a_colossal_creature_move_together(chapel):
    chapel.click((14, 9))
    chapel.click((15, 6), modifier=CTRL)
    chapel.narrator.order("Link as one colossal creature")
    x, y = chapel.at("Tide Warden")
    chapel.narrator.click("Free")
    chapel.drag((14, 9), (15, 9))
    assert (chapel.at("Ghoul 1"), chapel.at("Tide Warden")) == ((15, 9), (x + 1, y))


def test_a_jump_reaches_half_of_movement_rounded_up(chapel):
    chapel.take("Z")
    chapel.hold((13, 9), (9, 9))
    assert "✕ Brannoch can jump 3 tiles." in chapel.warnings()
    chapel.hover((10, 9))
    chapel.let_go((10, 9))
    assert chapel.at("Brannoch") == (10, 9)
    assert chapel.narrator.log().endswith("carries.\nBrannoch jumps 3 tiles.")


def test_a_flyer_goes_over_the_creature_that_a_walker_goes_round(chapel):
    chapel.hold((13, 9), (15, 9))
    assert chapel.warnings()[0].startswith("4 tiles")
    chapel.take("Escape")
    chapel.let_go((15, 9))
    chapel.narrator.order("flying on brannoch")
    chapel.hold((13, 9), (15, 9))
    assert chapel.warnings()[0] == "Flies 2 tiles · 2 of 5 Movement · 1 Action"


def test_a_carried_torch_lights_the_tile_that_its_bearer_moves_to(chapel):
    def light():
        return illuminate(chapel.board.field).levels[13, 20]

    chapel.click((14, 9))
    chapel.narrator.order("Carry a light")
    chapel.narrator.press("Return")
    assert light() < LightLevel.VISIBLE
    chapel.narrator.click("Free")
    chapel.drag((14, 9), (20, 13))
    assert light() == LightLevel.VISIBLE
