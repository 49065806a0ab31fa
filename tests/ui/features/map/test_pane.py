"""Managing maps, which map is on show, and the camera."""

from functools import partial

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrator_desk.campaign.map import editing, token_edits
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.model.creatures import party
from narrator_desk.model.encounters import current_encounter
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import Ground
from narrator_desk.ui.features.map import maps_menu
from narrator_desk.ui.features.map.commands import MAPS_MENU
from tests.ui.features.map.painter import RIGHT, Painter


def from_menu(narrator, title):
    under = [name for name, steps in MAPS_MENU.items() if title in (s[1] for s in steps)]
    narrator.pick("Maps ▾", *filter(None, under), title, within=narrator.window)


def test_each_map_is_offered_as_its_own_picture(painter, narrator):
    for ground in Ground.GRASS, Ground.DEEP_WATER:
        map = BattleMap.blank(ground.label, 30, 19)
        map = replace(map, ground=map.ground.painted(Region.filling(map.box), ground))
        narrator.desk.do("Paint", partial(editing.save_map, map=map))
    narrator.click("Maps ▾")
    menu = QApplication.activePopupWidget()
    rows, picture = menu.maps.list, menu.maps.list.viewport().grab().toImage()
    water, grass = (picture.pixelColor(50, rows.row_height() * n + 40) for n in (0, 1))
    assert water.blue() > water.green() > water.red()
    assert grass.green() > max(grass.red(), grass.blue())
    assert menu.height() < 640
    menu.close()


def test_the_keys_go_back_to_the_map_after_a_pick_from_a_list(painter, narrator):
    painter.take("B")
    grounds = narrator.find("Ground")
    grounds.setFocus()
    grounds.showPopup()
    QTest.keyClick(grounds.view(), Qt.Key.Key_Down)
    QTest.keyClick(grounds.view(), Qt.Key.Key_Return)
    assert grounds.value() is not Ground.STONE
    assert narrator.window.focusWidget() is painter.canvas


def test_a_map_is_renamed_duplicated_deleted_and_still_there_after_a_restart(painter, narrator):
    painter.drag((1, 1), (3, 3))
    from_menu(narrator, "Rename the map…")
    narrator.type("Crypt & co")
    first = painter.map
    from_menu(narrator, "Duplicate the map")
    assert (painter.map.id != first.id, painter.map.walls) == (True, first.walls)
    from_menu(narrator, "Delete the map")
    assert painter.map == first
    folder = narrator.desk.store.folder
    narrator.window.close()
    narrator.shell.open(folder)
    assert narrator.desk.documents.all(BattleMap) == [first]
    assert first.name == "Crypt & co"


def test_a_map_is_resized_by_its_edge_or_by_numbers(painter, narrator):
    painter.drag((1, 1), (1, 1))
    from_menu(narrator, "Resize the map…")
    painter.drag((0.0, 10.0), (-2.0, 10.0))
    assert (painter.map.box, painter.painted()) == (Box(0, 0, 32, 20), {(3, 1)})
    narrator.fill("Bottom", -5)
    narrator.press("Return")
    assert painter.map.box == Box(0, 0, 32, 15)
    narrator.fill("Right", 500)
    narrator.press("Return")
    assert painter.map.box == Box(0, 0, 32, 15)
    assert "from 1 to 500 tiles" in narrator.window.toast.words.text()


def test_a_picture_is_aligned_by_a_drag_over_its_squares(painter, tmp_path, qtbot):
    picture = Image.new("RGB", (600, 400), "blue")
    picture.paste("red", (100, 100, 400, 400))
    picture.save(tmp_path / "map.webp", lossless=True)
    maps_menu.set_picture(painter.board, tmp_path / "map.webp")
    qtbot.waitUntil(lambda: painter.map.background is not None)
    painter.narrator.settle()
    painter.drag((5.0, 5.0), (20.0, 20.0))
    assert painter.map.background.pixels_per_tile == pytest.approx((100, 100), abs=1)
    assert painter.map.box == Box(0, 0, 6, 4)
    drawn = painter.picture()
    colours = [drawn.pixelColor(painter.pixel(tile)).name() for tile in ((0, 1), (1, 1), (4, 1))]
    assert colours == ["#0000ff", "#ff0000", "#0000ff"]


def test_a_broken_picture_changes_nothing(painter, narrator, tmp_path, qtbot):
    (tmp_path / "map.png").write_bytes(b"\x89PNG broken")
    maps_menu.set_picture(painter.board, tmp_path / "map.png")
    qtbot.waitUntil(lambda: "damaged" in narrator.window.toast.words.text())
    assert painter.map.background is None


def test_the_wheel_zooms_about_the_mouse_and_other_gestures_pan(painter, narrator):
    before, scale = painter.pixel((7, 7)), painter.board.camera.scale
    painter.wheel((7, 7), notches=2)
    assert painter.board.camera.scale > scale
    assert (painter.pixel((7, 7)) - before).manhattanLength() <= 2
    before = painter.pixel((7, 7))
    painter.wheel((7, 7), glide=(10, -4))
    assert (painter.pixel((7, 7)) - before).toTuple() == (10, -4)
    there = painter.pixel((9, 8))
    painter.hold((7, 7), (9, 8), button=RIGHT)
    painter.let_go((7, 7), button=RIGHT)
    assert painter.pixel((7, 7)) == there
    painter.take("V", "Left")
    assert painter.pixel((7, 7)).x() > there.x()
    painter.take("Home")
    assert painter.canvas.rect().contains(painter.board.camera.rect(painter.map.box).toRect())


def test_each_workspace_follows_its_encounter_and_painting_disturbs_no_fight(open_desk):
    narrator = open_desk(name=None)
    painter, desk = Painter(narrator), narrator.desk
    maps_menu.new_map(painter.board)
    from_menu(narrator, "Play the encounter on this map")
    fight, played = current_encounter(desk.documents), painter.map
    later = desk.system.turns.new_encounter("Later")
    desk.do("Prepare", lambda draft: draft.put(later))
    narrator.press("Ctrl+2")
    desk.prepare(later.id)
    narrator.pane("Map")
    from_menu(narrator, "New map")
    from_menu(narrator, "Play the encounter on this map")
    painter.drag((1, 1), (3, 3))
    prepared = painter.map
    narrator.press("Ctrl+1")
    assert (painter.map, current_encounter(desk.documents)) == (played, fight)
    narrator.press("Ctrl+2")
    assert painter.map == prepared != played


def test_a_creature_sees_only_the_lit_part_of_its_own_room(open_desk):
    narrator = open_desk(name=None)
    painter, desk = Painter(narrator), narrator.desk
    maps_menu.new_map(painter.board)
    narrator.settle()
    painter.drag((1, 1), (20, 6))
    painter.drag((1, 7), (20, 12))
    painter.take("P")
    narrator.order("ambient light dark")
    painter.click((3, 3))
    painter.click((3, 9))
    hero = party(desk.documents)[0].id
    desk.do(
        "Put",
        lambda d: token_edits.put(d, painter.map.id, {hero: (2, 2)}),
    )
    painter.take("V")
    desk.select([hero])

    def readable():
        drawn = painter.picture()
        spots = (5, 4), (18, 4), (5, 10)
        return [drawn.pixelColor(painter.pixel(tile)).lightness() > 35 for tile in spots]

    assert readable() == [True, True, True]
    from_menu(narrator, "See as the selected creature")
    assert readable() == [True, False, False]
    painter.take("Escape")
    assert readable() == [True, True, True]


def test_the_hazard_tools_fit_on_one_row_of_a_small_screen(painter, narrator):
    narrator.sit_down(1366, 768)
    narrator.press("Ctrl+1")
    painter.take("V")
    one_row = painter.canvas.y()
    for key in "GBLRFE":
        painter.take(key)
        assert (str(painter.board.mode), painter.canvas.y()) == ("Hazards", one_row), key
