import subprocess
import sys

import pytest
from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.campaign.map import copy_paste_resize, editing
from narrator_desk.dice.rolling import seeded
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Region
from narrator_desk.grid.sight import sees
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Setup, Token
from narrator_desk.model.map.battle_map import Background, BattleMap, Hazard, Lamp
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.model.places import occupants_of, token_of
from narrator_desk.model.questions import Answers
from narrator_desk.refusal import Refusal

ROOM = Box(1, 1, 4, 3)
MAP = BattleMap.blank("Crypt", 12, 8)
ID = MAP.id
DOOR = Wall(5, 2, 5, 3, WallKind.DOOR)


@pytest.fixture
def draft():
    draft = Draft(DocumentIndex([MAP]), Answers(seeded(1)))
    editing.lay_room(draft, ID, Region.filling(ROOM), Ground.WOOD)
    editing.build_walls(draft, ID, DOOR.ends, WallKind.DOOR)
    return draft


def now(draft):
    return draft.get(ID, BattleMap)


def test_a_room_is_floor_and_walls_and_its_door_opens(draft):
    assert set(editing.fill_region(now(draft), (2, 2), any_ground=True)) == set(ROOM.tiles())
    assert len(now(draft).walls) == 14
    assert not sees(now(draft).sight_barriers(), Box(2, 2), Box(8, 2))
    editing.set_door(draft, ID, DOOR, WallKind.DOOR, open=True)
    assert sees(now(draft).sight_barriers(), Box(2, 2), Box(8, 2))


def test_a_room_keeps_a_door_on_its_rim_and_clears_walls_inside_it(draft):
    editing.lay_room(draft, ID, Region.filling(Box(5, 1, 2, 3)), Ground.STONE)
    assert DOOR in now(draft).walls
    editing.lay_room(draft, ID, Region.filling(Box(1, 1, 6, 3)), Ground.STONE)
    assert len(now(draft).walls) == 18


def test_a_lamp_lights_a_dark_room_until_rock_is_in_the_way(draft):
    editing.set_ambient(draft, ID, LightLevel.DARK)
    editing.paint_light(draft, ID, Region.filling(Box(0, 1)), LightLevel.DIM)
    editing.place_feature(draft, ID, Lamp(x=1.5, y=1.5))
    editing.paint(draft, ID, Region.filling(Box(3, 1)), Ground.ROCK)
    map = now(draft)
    levels = Lighting.of(map.sight_barriers(), map.lights()).levels(map.ambient, map.zones)
    assert levels[1, :5].tolist() == [2, 3, 3, 1, 1]


def test_a_hazard_grows_with_strokes_and_goes_with_its_last_tile(draft):
    coals = Hazard(name="Coals")
    editing.paint_hazard(draft, ID, coals, Region.filling(Box(11, 0, 5, 1)))
    editing.paint_hazard(draft, ID, coals, Region.filling(Box(2, 2)))
    assert [each.tiles for each in now(draft).hazards] == [{(11, 0), (2, 2)}]
    editing.erase_hazards(draft, ID, Region.filling(MAP.box))
    assert now(draft).hazards == ()


def test_cover_breaks_when_its_durability_is_gone(draft):
    pew = Prop(x=2, y=2, name="Pew", grade=CoverGrade.FLIMSY, durability=3)
    editing.place_feature(draft, ID, pew)
    editing.damage_cover(draft, ID, pew.id, 2)
    assert now(draft).obstacles[0].durability == 1
    editing.damage_cover(draft, ID, pew.id, 1)
    assert now(draft).obstacles == ()


def test_moving_a_region_takes_everything_in_it(draft):
    editing.place_feature(draft, ID, Lamp(x=1.5, y=1.25))
    before = now(draft)
    copy_paste_resize.move(draft, ID, ROOM, (3, 2))
    after = now(draft)
    assert set(after.walls) == {wall.shifted(2, 1) for wall in before.walls}
    assert (after.ground_at((1, 1)), after.ground_at((6, 4))) == (Ground.NOTHING, Ground.WOOD)
    assert [(lamp.x, lamp.y) for lamp in after.lamps] == [(3.5, 2.25)]


def test_resizing_shifts_the_tokens_along(draft):
    spots = Setup((Token("a", ID, 2, 2), Token("b", "other", 2, 2)))
    fight = draft.put(Encounter(name="", setup=spots))
    draft.put(replace(occupants_of(draft, ID), tokens=(Token("c", ID, 3, 3),)))
    copy_paste_resize.resize(draft, ID, Box(-3, 1, 20, 5))
    assert (now(draft).box, now(draft).ground_at((4, 0))) == (Box(0, 0, 20, 5), Ground.WOOD)
    assert [(t.x, t.y) for t in draft.get(fight.id, Encounter).setup.tokens] == [(5, 1), (2, 2)]
    assert token_of(draft, "c") == Token("c", ID, 6, 2)
    with pytest.raises(Refusal, match="500"):
        copy_paste_resize.resize(draft, ID, Box(0, 0, 501, 5))


def test_walls_stop_at_the_limit(draft, monkeypatch):
    monkeypatch.setattr(limits, "WALLS", 14)
    with pytest.raises(Refusal, match="14 walls"):
        editing.build_walls(draft, ID, [(7, 1), (9, 4.5)])


def test_a_drag_over_squares_aligns_the_picture():
    # Squares of 100 pixels, the first line 30 pixels in.
    picture = Background("a.png", (1000, 1000), (50, 50))
    aligned = editing.aligned_picture(picture, (2.6, 0.6), (8.6, 4.6), 3, 2)
    assert aligned.pixels_per_tile == pytest.approx((100, 100))
    assert aligned.corner == pytest.approx((-0.3, -0.3))


@pytest.mark.parametrize(("bottom", "scale"), [(6.08, (101, 101)), (9, (100, 150))])
def test_squares_stay_square_unless_the_drag_plainly_says_otherwise(bottom, scale):
    picture = Background("a.png", (1000, 1000), (50, 50))
    aligned = editing.aligned_picture(picture, (0, 0), (6, bottom), 3, 3)
    assert aligned.pixels_per_tile == pytest.approx(scale, abs=0.4)


def test_loading_a_map_does_not_load_numpy():
    check = "import sys, narrator_desk.model.map.battle_map; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"
