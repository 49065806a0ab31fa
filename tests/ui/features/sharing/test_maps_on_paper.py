import io
import re
from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from narrator_desk.exchange import import_formats
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import Fog, FogLevel, fog_id
from narrator_desk.model.map.ground import Ground
from narrator_desk.store.contents import Contents
from tests.fixtures.manor import HALL, PAINTING, VAULT, hall, manor, painted_hall


def only(*documents):
    ids = {each.id for each in documents}
    return Contents((*(each for each in manor().documents if each.id not in ids), *documents))


def field(width, height):
    map = BattleMap.blank("Field", width, height)
    return replace(map, ground=map.ground.painted(Region.filling(map.box), Ground.STONE))


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB")).astype(int)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_printed_tile_measures_one_inch(export, poppler, paper):
    path = export("Field", "m.pdf", "--paper", paper, contents=only(field(30, 30)))
    page = pixels(poppler("pdftoppm", "-r", "300", "-f", "2", "-l", "2", path))[..., 0]
    for line in page[225], page[:, 330]:
        inked = np.flatnonzero(line < 230)
        rules = inked[np.diff(inked, prepend=-9) > 1][:8]
        assert np.abs(rules - rules[0] - 300 * np.arange(8)).max() <= 2


def test_sheets_lie_whichever_way_takes_fewer(export, pages):
    printed = pages(export("Field", "m.pdf", "--paper", "a4", contents=only(field(22, 14))))
    assert [re.match(r"Sheet (\w+)", page)[1] for page in printed[1:]] == ["A1", "B1", "A2", "B2"]


def test_a_sheet_that_would_be_blank_is_left_out(export, pages):
    map = BattleMap.blank("Field", 60, 60)
    ground = map.ground.painted(Region.of([(0, 0), (59, 59)]), Ground.GRASS)
    assert len(pages(export("Field", "m.pdf", contents=only(replace(map, ground=ground))))) == 3


def test_the_narrators_map_has_a_key_to_its_secrets(export, pages):
    (page,) = pages(export("hall", "m.pdf", "--fit"))
    assert "1 The key is under the mat Hazards Pit trap (hidden)" in page


def test_the_players_map_is_what_it_would_be_with_no_secrets(export, poppler):
    def printed(map):
        pdf, png = (
            export("hall", out, "--players", contents=only(map)) for out in ("m.pdf", "m.png")
        )
        assert b"mayor" not in poppler("pdftotext", pdf, "-") + poppler("pdfinfo", pdf)
        return poppler("pdftoppm", "-r", "40", pdf), png.read_bytes()

    assert printed(hall()) == printed(hall(secrets=False))


def test_a_hidden_room_leaves_no_gap_in_the_rock(export):
    def cut_from_rock(map):
        rock = Region(map.box, map.ground.array() == 0)
        cave = replace(map, ground=map.ground.painted(rock, Ground.ROCK))
        return export("hall", "m.png", "--players", contents=only(cave)).read_bytes()

    assert cut_from_rock(hall()) == cut_from_rock(hall(secrets=False))


def test_a_secret_door_that_is_open_but_unseen_stays_a_wall(export):
    map = hall()
    ajar = map.walls.changed(replace(w, open=True) for w in map.walls if w.kind is WallKind.SECRET)
    shut, opened = (
        export("hall", "m.png", "--players", contents=only(each)).read_bytes()
        for each in (map, replace(map, walls=ajar))
    )
    assert shut == opened


@pytest.mark.parametrize(("option", "tiles"), [("--seen", (5, 5)), ("--players", (15, 8))])
def test_a_secret_room_that_the_players_have_seen_is_on_their_map(export, option, tiles):
    seen = Region.filling(VAULT) | Region.filling(VAULT if option == "--seen" else Box(1, 1))
    fog = Fog(id=fog_id("hall"), tiles=hall().zones.painted(seen, FogLevel.REMEMBERED))
    with Image.open(export("hall", "m.png", option, contents=only(fog))) as picture:
        assert picture.size == (tiles[0] * 100, tiles[1] * 100)


def test_the_picture_of_a_hidden_room_is_not_in_the_pdf_at_all(export, poppler, tmp_path):
    poppler("pdfimages", "-png", export("painted", "m.pdf", "--players", "--fit"), tmp_path / "in")
    (found,) = tmp_path.glob("in-*.png")
    picture = pixels(found.read_bytes())
    assert picture.shape[1] / picture.shape[0] == HALL.width / HALL.height
    red, green, _ = picture[len(picture) // 4, len(picture) // 4]
    assert red - green > 150


def pieces(map, like):
    """Its walls, cut wherever one of another map's ends, since straight runs go as one."""
    ends = {end for wall in like.walls for end in wall.ends}
    found = set()
    for wall in map.walls:
        cuts = {*wall.ends, *(end for end in ends if wall.distance_to(end) < 1e-9)}
        found |= {Wall(*a, *b, wall.kind, wall.open) for a, b in pairwise(sorted(cuts))}
    return found


def test_a_universal_vtt_map_reads_back_with_its_walls_doors_and_lights(export):
    sent, read = hall(), import_formats.read_file(export("hall", "m.uvtt")).map
    assert read.box == sent.box
    assert {(w.ends, w.kind is WallKind.WALL) for w in pieces(read, sent)} == {
        (w.ends, w.kind in (WallKind.WALL, WallKind.SECRET)) for w in sent.walls
    }
    assert [(e.x, e.y, e.radius) for e in read.lights()] == [(12.5, 3.5, 6)]
    assert read.background.pixels == (1600, 800)


def test_the_command_tells_of_secret_doors_that_went_as_walls(export, capsys):
    export("hall", "m.uvtt")
    assert "1 secret door went as solid wall" in capsys.readouterr().out


def test_the_picture_in_a_universal_vtt_map_shows_no_trap_or_pin(export):
    plain = replace(hall(), hazards=(), notes=(), lamps=())
    pictures = (
        import_formats.read_file(export("hall", "m.uvtt", contents=only(e))).image
        for e in (hall(), plain)
    )
    assert len(set(pictures)) == 1


def test_a_picture_that_fits_its_map_goes_as_it_came(export):
    assert import_formats.read_file(export(painted_hall().id, "m.uvtt")).image == PAINTING


def test_real_maps_keep_their_walls_through_export(export, real_files):
    for path in sorted((real_files / "maps").glob("*no_image*")):
        sent = import_formats.read_file(path).map
        read = import_formats.read_file(export(sent.id, "m.uvtt", contents=only(sent))).map
        assert pieces(read, sent) == pieces(sent, sent)
        assert read.lights() == sent.lights()
