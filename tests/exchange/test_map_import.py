import base64
import io
import json
import math

import msgspec
import pytest
from PIL import ExifTags, Image

from narrator_desk.exchange import picture_map_import, uvtt_import, watabou_import
from narrator_desk.grid.flood_fill import flood
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.sight import field_of_view
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.refusal import Refusal


def read(data):
    (reader,) = (
        each for each in (picture_map_import, uvtt_import, watabou_import) if each.recognises(data)
    )
    return reader.read(data, "Map", lambda share: None)


def real(folder, pattern):
    facts = json.loads((folder / "FACTS.json").read_text(encoding="utf-8"))
    paths = sorted(folder.glob(f"maps/{pattern}"))
    assert paths
    return [(read(path.read_bytes()), facts[f"maps/{path.name}"]) for path in paths]


def vtt(side=6, **rest):
    return json.dumps({"resolution": {"map_size": {"x": side, "y": 6}}, **rest}).encode()


def drawn(size, format="PNG"):
    Image.new("L", size).save(data := io.BytesIO(), format)
    return data.getvalue()


def test_real_universal_vtt_maps(real_files):
    for imported, facts in real(real_files, "*.dd2vtt"):
        summary = imported.summary()
        assert [summary["width"], summary["height"]] == facts["map_size"]
        assert summary["image"] == (facts["image"] and facts["image"]["size"])
        assert len(summary["doors"]) == facts["portals_with_an_end_inside_image"]
        assert len(summary["lights"]) == facts["lights_inside_image"]
        lists = filter(None, (facts["line_of_sight"], facts["objects_line_of_sight"]))
        inside = sum(each["segments_with_an_end_inside_image"] for each in lists)
        assert len(summary["walls"]) == pytest.approx(inside, rel=0.05)
        if light := facts["first_light"]:
            x = light["position"]["x"] - facts["map_origin"][0]
            assert (summary["lights"][0]["x"], summary["lights"][0]["radius"]) == (
                x,
                light["range"],
            )
        stored = msgspec.json.encode(imported.map)
        assert msgspec.json.decode(stored, type=BattleMap) == imported.map


def test_real_watabou_dungeons(real_files):
    for imported, facts in real(real_files, "*.json"):
        summary, box = imported.summary(), facts["bounding_box"]
        assert (summary["width"], summary["height"]) == (box["w"], box["h"])
        assert summary["floor_tiles"] == facts["floor_cells"]
        length = sum(math.dist(wall[:2], wall[2:]) for wall in summary["walls"])
        # The files' rotundas are 3 across, and rounding one takes about 2 tiles off its wall.
        shorter = facts["floor_boundary_edges"] - length
        assert shorter == pytest.approx(2.1 * facts["rotundas"], rel=0.1)
        assert len(summary["doors"]) == sum(facts["doors_by_type"].get(n, 0) for n in "14567")
        assert [note.secret for note in imported.map.notes] == [True] * facts["notes"]


@pytest.mark.parametrize("heading", [1, -1])
def test_a_secret_door_is_flush_with_the_wall_of_its_room(heading):
    rects = [{"x": -3, "y": 0, "w": 3, "h": 3}, {"x": 0, "y": 1, "w": 1, "h": 1}]
    doors = [{"x": 0, "y": 1, "dir": {"x": heading, "y": 0}, "type": 6}]
    map = read(json.dumps({"rects": rects, "doors": doors}).encode()).map
    assert Wall(3, 1, 3, 2, WallKind.SECRET) in map.walls


@pytest.mark.parametrize("side", [3, 4, 5, 7, 13])
def test_a_rotunda_is_round(side):
    rects = [{"x": -9, "y": -4, "w": side, "h": side, "rotunda": True}]
    map = read(json.dumps({"rects": rects}).encode()).map
    for end in (end for wall in map.walls for end in wall.ends):
        assert math.dist(end, map.box.centre) == pytest.approx(side / 2, abs=0.09)


@pytest.mark.parametrize("side", [1, 2, 3, 5, 8])
def test_a_rotunda_is_sealed_and_open_to_its_passage_wherever_that_is(side):
    for row in range(side):
        rects = [
            {"x": 0, "y": 0, "w": side, "h": side, "rotunda": True},
            {"x": side, "y": row, "w": 2, "h": 1},
        ]
        map = read(json.dumps({"rects": rects}).encode()).map
        anywhere = Region.filling(map.box).mask
        reached = flood((side + 1, row), anywhere, map.sight_barriers())
        assert set(reached) <= set(Region(map.box, map.ground.array() > 0))
        assert (0, side // 2) in reached


def test_a_ring_that_just_misses_closing_is_sealed():
    ring = [{"x": x, "y": y} for x, y in [(1, 1.008), (1, 4), (4, 4), (4, 1), (1.008, 1)]]
    map = read(vtt(objects_line_of_sight=[ring])).map
    assert set(field_of_view(map.sight_barriers(), Box(2, 2))) == set(Box(1, 1, 3, 3).tiles())


def test_a_map_with_no_lights_is_not_black():
    assert read(vtt(environment={"ambient_light": "ff000000"})).map.ambient is LightLevel.VISIBLE


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_plain_picture_is_a_map(format):
    summary = read(drawn((700, 141), format)).summary()
    assert (summary["width"], summary["height"], summary["image"]) == (10, 3, [700, 141])


def test_a_picture_of_9000_pixels_a_side_loads():
    assert read(drawn((9000, 9000), "JPEG")).map.background.pixels == (9000, 9000)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (vtt()[:-3], "damaged"),
        (vtt(side=501), "500 tiles"),
        (vtt(image="AAAA"), "picture is damaged"),
        (vtt(image="data:image/png;base64,AA.AAA"), "picture is damaged"),
        (vtt(image="é\n"), "picture is damaged"),
        (vtt(lights=[{"position": {"x": 1, "y": 1}, "range": 1}] * 2001), "2,000 lights"),
        (b'{"rects": [{"x": 0, "y": 0, "w": 1000000000, "h": 1}]}', "500 tiles"),
        (b'{"rects": [{"x": "far"}]}', "rects"),
        (drawn((16_385, 1)), "16,384"),
        (drawn((900, 900))[:99], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_or_oversized_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


@pytest.mark.parametrize("lead", ["", "data:image/png;base64,"])
@pytest.mark.parametrize("line_end", ["", "\n", "\r\n"])
def test_a_picture_may_be_a_data_uri_or_wrapped_into_lines(lead, line_end):
    text = base64.encodebytes(png := drawn((60, 60))).decode().replace("\n", line_end)
    assert read(vtt(image=lead + text)).image == png


def test_a_door_without_bounds_is_one_tile_wide_about_its_position():
    upright = {"position": {"x": 2, "y": 3.5}, "rotation": 1.570796}
    level = {"position": {"x": 4.5, "y": 1}, "bounds": []}
    imported = read(vtt(portals=[upright, level, {"closed": True}]))
    assert {wall.ends for wall in imported.map.walls} == {((2, 3), (2, 4)), ((4, 1), (5, 1))}
    assert imported.notices[-1].endswith("no place either: 3.")


def test_a_photograph_of_a_map_lies_the_way_up_that_it_was_taken():
    photograph, turned = io.BytesIO(), Image.Exif()
    turned[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (210, 70)).save(photograph, "JPEG", exif=turned)
    assert read(photograph.getvalue()).map.box[2:] == (1, 3)


@pytest.mark.parametrize(
    "path",
    ["map.png", "maps/boathouse.jpg", "C:\\Maps\\Inn, é.WEBP", "https://a.example/b.png?v=2"],
)
def test_a_map_that_only_names_its_picture_comes_without_it(path):
    imported = read(vtt(image=path, line_of_sight=[[{"x": 1, "y": 1}, {"x": 5, "y": 1}]]))
    summary = imported.summary()
    assert (summary["width"], summary["image"], summary["walls"]) == (6, None, [[1, 1, 5, 1]])
    assert imported.notices == (
        "The file names its picture but does not hold it, so the floor is plain stone.",
    )
