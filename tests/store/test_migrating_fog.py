"""Format 1's fog named one picture, and held a secret door in rock as a wall."""

import msgspec
import pytest
from msgspec.structs import replace

from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.map.battle_map import Background, BattleMap
from narrator_desk.model.map.fog import Fog, FogLevel, RememberedMap
from narrator_desk.model.map.ground import Ground
from narrator_desk.store.migration import maps

CAVE, PASSAGE = Region.filling(Box(1, 1, 3, 3)), Region.filling(Box(4, 2, 3, 1))
DOOR = Wall(4, 2, 4, 3, WallKind.SECRET)
ART = Background("art.png", (80, 50), (10, 10))


def upgraded(picture="art.png", walls=(DOOR,)):
    blank = BattleMap.blank("Cave", 8, 5)
    rock = blank.ground.painted(Region.filling(blank.box), Ground.ROCK)
    ground, built = rock.painted(CAVE | PASSAGE, Ground.EARTH), Walls().changed(walls)
    map = replace(blank, id="cave", ground=ground, walls=built, background=ART)
    memory = RememberedMap(walls=built, pictured=blank.zones.painted(CAVE, 1))
    fog = Fog(id="cave-fog", tiles=blank.zones.painted(CAVE, FogLevel.REMEMBERED), memory=memory)
    rows = {each.id: msgspec.json.decode(msgspec.json.encode(each)) for each in (map, fog)}
    del rows["cave"]["entrances"], rows["cave-fog"]["memory"]["pictures"]
    rows["cave-fog"]["memory"]["picture"] = picture
    maps.upgrade(rows)
    return msgspec.convert(rows["cave-fog"], Fog).memory


@pytest.mark.parametrize(("name", "pictures"), [("art.png", (ART,)), ("old.png", ()), ("", ())])
def test_a_remembered_place_shows_the_picture_only_if_it_was_seen_with_it(name, pictures):
    memory = upgraded(name)
    assert (memory.pictures, memory.pictured.at((2, 2))) == (pictures, len(pictures))


def test_a_secret_door_is_forgotten_in_rock_and_kept_in_a_wall():
    assert list(upgraded().walls) == []
    assert DOOR in upgraded(walls=(Wall(4, 1, 4, 2), DOOR, Wall(4, 3, 4, 4))).walls
