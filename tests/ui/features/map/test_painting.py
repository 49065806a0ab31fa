"""Painting by mouse and keys in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.effects import Damage
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import CoverGrade
from tests.ui.features.map.painter import CTRL, RIGHT, SHIFT


def tiles(*box):
    return set(Box(*box).tiles())


def test_each_shape_is_previewed_and_then_made_as_one_step(painter, narrator):
    for key, covered in {
        "B": {(2, 2), (3, 2), (4, 2), (5, 2), (5, 3), (5, 4), (5, 5)},
        "L": {(2, 2), (3, 3), (4, 4), (5, 5)},
        "R": tiles(2, 2, 4, 4),
        "O": tiles(2, 2, 4, 4) - {(2, 2), (5, 2), (2, 5), (5, 5)},
        "F": tiles(0, 0, 30, 20),
    }.items():
        painter.take(key)
        painter.hold((2, 2), (5, 2), (5, 5))
        assert painter.board.shown.ground_at((5, 4) if key != "L" else (4, 4)) is Ground.STONE
        assert not painter.painted()
        painter.let_go((5, 5))
        assert painter.painted() == covered
        narrator.press("Ctrl+Z")
        assert not painter.painted()


@pytest.mark.parametrize("key", ["Ctrl+Z", "Escape"])
def test_a_key_in_mid_drag_takes_back_that_stroke_alone(painter, narrator, key):
    painter.take("B")
    painter.click((1, 1))
    painter.hold((3, 3), (6, 3))
    narrator.press(key)
    painter.hover((8, 3))
    painter.let_go((8, 3))
    assert painter.painted() == {(1, 1)}
    assert painter.board.shown is painter.map


def test_a_room_is_floored_and_walled_and_a_fill_stays_inside_it(painter, narrator):
    painter.drag((2, 2), (5, 4))
    assert len(painter.map.walls) == 2 * (4 + 3)
    painter.take("R")
    painter.drag((0, 0), (9, 9))
    painter.take("F")
    narrator.choose("Ground", "Ice · Slippery")
    painter.click((3, 3))
    icy = {tile for tile in painter.painted() if painter.map.ground_at(tile) is Ground.ICE}
    assert icy == tiles(2, 2, 4, 3)


def test_the_picker_hands_its_ground_back_to_the_brush(painter, narrator):
    painter.take("B")
    narrator.choose("Ground", "Mud · Rough")
    painter.click((1, 1))
    narrator.choose("Ground", "Sand · Firm")
    painter.take("Shift+I")
    painter.click((1, 1))
    painter.take("]", "]")
    painter.click((8, 8))
    assert painter.map.ground_at((9, 9)) is Ground.MUD
    painter.take("E")
    painter.click((8, 8))
    assert painter.painted() == {(1, 1)}


def test_a_part_is_moved_copied_pasted_and_erased_with_its_walls(painter, narrator):
    painter.drag((1, 1), (2, 2))
    painter.take("M")
    painter.drag((1, 1), (2, 2))
    painter.drag((1, 1), (5, 1))
    assert painter.painted() == tiles(5, 1, 2, 2)
    narrator.press("Ctrl+C", "Ctrl+V")
    painter.click((11, 11))
    assert painter.painted() == tiles(5, 1, 2, 2) | tiles(10, 10, 2, 2)
    assert len(painter.map.walls) == 16
    narrator.press("Del")
    assert (painter.painted(), len(painter.map.walls)) == (tiles(5, 1, 2, 2), 8)


def test_walls_are_dragged_chained_and_erased(painter, narrator):
    painter.take("W")
    painter.drag((1.1, 0.9), (4.0, 3.1))
    assert list(painter.map.walls) == [Wall(1, 1, 4, 3)]
    for corner in (6.0, 1.0), (8.0, 1.0), (8.0, 2.0):
        painter.click(corner)
    narrator.press("Return")
    assert len(painter.map.walls) == 4
    painter.take("E")
    painter.drag((6.5, 1.0), (7.6, 1.0))
    assert set(painter.map.walls) == {Wall(1, 1, 4, 3), Wall(8, 1, 8, 2)}


def test_a_door_takes_the_place_of_a_wall_and_is_changed_from_its_menu(painter, narrator):
    painter.drag((2, 2), (5, 4))
    painter.take("J")
    painter.click((3.5, 2.05))
    assert painter.map.walls.nearest((3.5, 2), 0.1) == Wall(3, 2, 4, 2, WallKind.DOOR)
    painter.click((3.5, 2.05), button=RIGHT)
    narrator.pick_from_menu("Make it a secret door")
    assert painter.map.walls.nearest((3.5, 2), 0.1).kind is WallKind.SECRET
    assert len(painter.map.walls) == 14


def test_a_lamp_is_placed_changed_aimed_moved_and_removed(painter, narrator):
    painter.take("P")
    narrator.choose("Ambient", "Dark")
    painter.click((5, 5))
    painter.click((5, 5))
    narrator.fill("Dim", "7.5")
    narrator.choose("Spread", "90° beam")
    painter.hold((5, 5), modifier=SHIFT)
    painter.let_go((5, 9), SHIFT)
    painter.drag((5, 5), (10, 5))
    (light,) = painter.map.lights()
    assert (light.x, light.y, light.dim, light.facing) == (10.5, 5.5, 7.5, 90)
    assert painter.board.illumination.on(Box(10, 12)) is LightLevel.DIM
    assert painter.board.illumination.on(Box(10, 3)) is LightLevel.DARK
    narrator.press("Del")
    assert not painter.map.lamps


def test_the_shapes_paint_zones_of_light_in_that_mode(painter, narrator):
    narrator.click("Light")
    painter.take("R")
    narrator.choose("Zone", "Blinding")
    painter.drag((1, 1), (2, 2))
    assert (painter.painted("zones"), painter.painted()) == (tiles(1, 1, 2, 2), set())
    assert painter.board.illumination.on(Box(2, 2)) is LightLevel.BLINDING


def test_cover_is_dragged_to_size_worn_down_and_named_in_the_status_bar(painter, narrator):
    painter.take("X")
    narrator.choose("Cover that it gives", "Half cover")
    narrator.fill("Durability", 5)
    painter.drag((3, 3), (4, 3))
    painter.click((4, 3), button=RIGHT)
    narrator.pick_from_menu("Take 2 from its durability")
    (crate,) = painter.map.obstacles
    assert (crate.box, crate.grade) == (Box(3, 3, 2, 1), CoverGrade.HALF)
    painter.hover((3, 3))
    status = narrator.reads(narrator.window.statusBar())
    assert "Tile 4, 4 · Firm · Visible · Crate: Half cover, durability 3" in status


def test_a_stroke_that_touches_a_like_hazard_adds_to_it(painter, narrator):
    painter.take("G")
    narrator.click("1 damage ▾")
    QTest.keyClick(narrator.find("Amount"), Qt.Key.Key_Up)
    narrator.press("Escape")
    narrator.window.activateWindow()
    painter.drag((1, 1), (2, 1))
    painter.take("B")
    painter.drag((2, 1), (2, 2))
    painter.click((9, 9))
    first, second = painter.map.hazards
    assert (first.tiles, second.tiles) == ({(1, 1), (2, 1), (2, 2)}, {(9, 9)})
    assert first.outcomes == (Damage(2),)


def test_a_pin_is_secret_and_its_words_never_fire_keys(painter, narrator):
    painter.take("N")
    painter.click((4, 4))
    narrator.type("bad <b>air")
    (pin,) = painter.map.notes
    assert (pin.text, pin.secret) == ("bad <b>air", True)
    narrator.press("Ctrl+Z")
    assert painter.map.notes[0].text == ""


def test_nothing_is_placed_off_the_map(painter, narrator):
    steps = len(narrator.desk.session.done)
    for key in "BLROFQEIMJPXGN":
        painter.take("Escape", "Escape", key)
        painter.drag((-3, 5), (-2, 6), modifier=CTRL)
    assert len(narrator.desk.session.done) == steps


def test_no_tool_has_a_key_of_the_window(painter, narrator):
    taken = {key for command in narrator.window.commands for key in command.shortcuts}
    assert not taken & {tool.shortcut for tool in painter.board.tools}


@pytest.mark.parametrize("outdoors", [False, True])
def test_a_room_drawn_across_a_wall_joins_and_one_drawn_inside_divides(painter, outdoors):
    if outdoors:
        painter.take("F")
        painter.click((0, 0))
        painter.take("Q")
    painter.drag((2, 2), (7, 7))
    painter.drag((6, 4), (12, 4))
    assert len(painter.map.walls) == 4 * 6 + 2 * 5
    painter.drag((3, 3), (4, 4))
    assert len(painter.map.walls) == 4 * 6 + 2 * 5 + 4 * 2
