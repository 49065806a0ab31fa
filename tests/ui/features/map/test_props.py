import io

import pytest
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from narrator_desk.campaign import fights
from narrator_desk.exchange import packs
from narrator_desk.grid.tiles import Box
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import CoverGrade
from narrator_desk.ui.features.player_screen.live_screen import picture_of
from tests.ui.features.map.painter import CTRL, RIGHT, Painter
from tests.ui.narrator import LEFT


def choose(painter, words):
    painter.take("X")
    if not painter.board.tool.panel().search.hasFocus():
        painter.narrator.press("X")
    painter.narrator.type(words)
    painter.narrator.press("Return")


def place(painter, words, *tiles):
    choose(painter, words)
    for tile in tiles:
        painter.click(tile)


def boxes(painter):
    return [each.box for each in painter.map.props]


def test_a_search_takes_up_the_best_match_with_its_size_and_cover(painter):
    place(painter, "tree", (5, 5))
    place(painter, "bed", (10, 5))
    assert [(e.name, e.box, e.grade) for e in painter.map.props] == [
        ("Oak", Box(5, 5, 2, 2), CoverGrade.HALF),
        ("Bed", Box(10, 5, 2, 1), CoverGrade.FLIMSY),
    ]
    choose(painter, "zzz")
    assert "No such prop." in painter.narrator.reads(painter.pane)


def test_select_moves_resizes_turns_and_copies_by_mouse_and_each_undoes(painter, narrator):
    place(painter, "bed", (5, 5))
    painter.take("V")
    painter.drag((5, 5), (8, 7))
    assert boxes(painter) == [Box(8, 7, 2, 1)]
    painter.drag((10.0, 8.0), (12.0, 9.0))
    assert boxes(painter) == [Box(8, 7, 4, 2)]
    painter.click((9, 7), button=RIGHT)
    narrator.pick_from_menu("Turn it · R")
    assert boxes(painter) == [Box(9, 6, 2, 4)]
    painter.drag((9, 7), (14, 7), modifier=CTRL)
    assert boxes(painter) == [Box(9, 6, 2, 4), Box(14, 6, 2, 4)]
    painter.take(*["Ctrl+Z"] * 4)
    assert boxes(painter) == [Box(5, 5, 2, 1)]


def test_the_keyboard_does_the_same(painter):
    place(painter, "bed", (5, 5))
    painter.take("V", ".", "Right", "Down", "Shift+Right", "Ctrl+D")
    assert boxes(painter) == [Box(6, 6, 3, 1), Box(9, 6, 3, 1)]
    painter.take("R", ",", "Del")
    assert boxes(painter) == [Box(10, 5, 1, 3)]
    painter.take(".", "Ctrl+C", "Ctrl+V", "Left", "Left", "Return")
    assert len(boxes(painter)) == 2


def test_escape_in_a_drag_leaves_the_prop_where_it_was(painter):
    place(painter, "chest", (5, 5))
    painter.take("V")
    painter.hold((5, 5), (9, 9))
    assert painter.board.shown.props[0].box == Box(9, 9)
    painter.take("Escape")
    painter.let_go((9, 9))
    assert boxes(painter) == [painter.board.shown.props[0].box] == [Box(5, 5)]


def test_a_chair_goes_on_a_rug_but_a_click_on_a_chair_selects_it(painter):
    place(painter, "rug", (5, 5))
    place(painter, "chair", (5, 5), (5, 5))
    assert [each.name for each in painter.map.props] == ["Rug", "Chair"]
    painter.take("Del")
    assert [each.name for each in painter.map.props] == ["Rug"]


def test_a_bridge_lies_along_the_drag(painter):
    choose(painter, "bridge")
    painter.drag((4, 2), (5, 8))
    assert [(e.box, e.turn) for e in painter.map.props] == [(Box(4, 2, 2, 7), 90)]


def test_one_stroke_plants_a_wood_that_spares_the_road_and_is_one_step(painter, narrator):
    painter.take("R")
    painter.drag((0, 9), (29, 10))
    choose(painter, "wood")
    painter.drag((2, 6), (14, 10), (27, 13))
    tiles = [tile for box in boxes(painter) for tile in box.tiles()]
    assert len(painter.map.props) > 10
    assert len(tiles) == len(set(tiles))
    assert {painter.map.ground.at(tile) for tile in tiles} == {Ground.NOTHING}
    painter.take("E")
    painter.click(tiles[0])
    assert not any(box.holds(tiles[0]) for box in boxes(painter))
    painter.take("Ctrl+Z", "Ctrl+Z")
    assert not painter.map.props


def test_any_prop_can_be_strewn_and_laid_hidden(painter, narrator):
    choose(painter, "bones")
    narrator.click("Lay hidden")
    painter.take("Shift+X")
    painter.drag((5, 5), (12, 5))
    assert {(each.name, each.hidden) for each in painter.map.props} == {("Bones", True)}


def test_a_set_turns_as_one_and_is_one_step(painter, narrator):
    choose(painter, "bedroom")
    narrator.click("Turn")
    painter.click((5, 5))
    beds = [each.box for each in painter.map.props if each.name == "Bed"]
    assert beds == [Box(6, 5, 1, 2), Box(4, 5, 1, 2)]
    painter.take("Ctrl+Z")
    assert not painter.map.props


@pytest.fixture
def sample(open_desk):
    narrator = open_desk(name=None)
    narrator.sit_down(1600, 900)
    return Painter(narrator)


def free_tile(painter):
    field = painter.board.field
    return next(
        tile
        for tile in painter.map.box.tiles()
        if field.map.ground_at(tile) is Ground.STONE
        and not field.at(tile)
        and not any(box.grown(1).holds(tile) for box in boxes(painter))
    )


def test_a_trapdoor_takes_the_party_to_a_new_cellar_and_back(sample):
    narrator, upstairs = sample.narrator, sample.map
    party = set(narrator.desk.documents.campaign.party_order)
    place(sample, "trapdoor", spot := free_tile(sample))
    sample.click(spot, button=RIGHT)
    narrator.pick_from_menu("Link to a new map")
    cellar = sample.map
    assert [(e.name, e.box) for e in cellar.props] == [("Ladder", Box(*spot))]
    sample.take("V")
    sample.click(spot, button=RIGHT)
    narrator.pick_from_menu(f"Look at {upstairs.name}")
    sample.click(spot, button=RIGHT)
    narrator.pick_from_menu(f"Take the party to {cellar.name}")
    assert sample.map.id == cellar.id
    assert party <= sample.board.field.creatures.keys()
    sample.take(".")
    narrator.command("Change or use the selected prop…")
    narrator.pick_from_menu(f"Take the party to {upstairs.name}")
    assert sample.map.id == upstairs.id
    assert party <= sample.board.field.creatures.keys()


def test_stairs_link_to_a_map_that_is_already_there(painter, narrator):
    first = painter.map
    narrator.command("New map")
    place(painter, "stairs down", (5, 5))
    second = painter.map
    painter.click((5, 5), button=RIGHT)
    narrator.pick_from_menu("Link to another map…")
    narrator.pick_from_menu(first.name)
    painter.click((12, 3))
    (up,), (down,) = (narrator.desk.documents.lookup(e.id).props for e in (first, second))
    assert (up.name, up.box, up.link.map) == ("Stairs up", Box(12, 3, 2, 1), second.id)
    assert (down.link.map, down.link.pair) == (first.id, up.link.pair)


def test_in_a_fight_it_takes_a_double_click_to_select_a_prop(sample):
    before, pew = boxes(sample), sample.map.props[0]
    sample.drag(pew.box[:2], (pew.x, pew.y + 1))
    sample.click(pew.box[:2])
    sample.take("Del")
    assert boxes(sample) == before
    QTest.mouseDClick(sample.canvas, LEFT, pos=sample.pixel(pew.box[:2]))
    sample.take("Del")
    assert boxes(sample) == before[1:]


def test_a_box_round_the_exploring_party_does_not_drag_the_furniture(sample):
    sample.narrator.desk.do("End the fight", fights.end)
    before, pew = boxes(sample), sample.map.props[0]
    sample.drag(pew.box[:2], (pew.x, pew.y + 1))
    assert boxes(sample) == before
    sample.click(pew.box[:2])
    sample.drag(pew.box[:2], (pew.x, pew.y + 1))
    assert pew.box.shifted(0, 1) in boxes(sample)


def test_an_own_picture_is_stored_packed_and_shown_to_players(sample, tmp_path, monkeypatch):
    narrator, desk, path = sample.narrator, sample.narrator.desk, tmp_path / "Idol.png"
    Image.new("RGBA", (2400, 1200), "#ff00ff").save(path)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: (str(path), ""))
    sample.take("X")
    narrator.click("Your own picture…")
    for _ in range(2000):
        if sample.board.tool.hand.pictures:
            break
        QTest.qWait(5)
    hero = sample.board.field.creatures[desk.documents.campaign.party_order[0]]
    sample.click(spot := (hero.box.x, hero.box.y + 1))
    idol = sample.map.props[-1]
    assert (idol.name, idol.box) == ("Idol", Box(*spot, 2, 1))
    assert Image.open(io.BytesIO(desk.store.asset(idol.picture))).size == (1024, 512)
    assert sample.board.tool.panel().shown[0].name == "Idol"
    screen = picture_of(desk.session, desk.store.asset, sample.canvas.size())
    assert has_magenta(sample.picture())
    assert has_magenta(screen)
    pack = packs.read(packs.write(desk.documents, [sample.map], desk.store.image), "", print)
    (packed,) = (each for each in pack.documents if each.id == sample.map.id)
    assert pack.images[packed.props[-1].picture] == desk.store.asset(idol.picture)


def has_magenta(image):
    spots = ((x, y) for x in range(0, image.width(), 4) for y in range(0, image.height(), 4))
    colours = (image.pixelColor(*spot) for spot in spots)
    return any(min(e.red(), e.blue()) > e.green() + 60 and abs(e.hue() - 305) < 20 for e in colours)


def test_the_first_drag_after_naming_a_prop_places_it(painter, narrator):
    choose(painter, "crate")
    narrator.fill("Name of the prop", "Barricade")
    painter.drag((4, 4), (6, 4))
    assert [(each.name, each.box) for each in painter.map.props] == [("Barricade", Box(4, 4, 3, 1))]
