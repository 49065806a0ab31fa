"""Every map that players get is the same, pixel for pixel, with a secret room and without it."""

import io
import json

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QSize

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.map import copy_paste_resize, editing, token_edits
from narrator_desk.campaign.players import fog_edits, printable_maps
from narrator_desk.campaign.players.reachable_tiles import NoEntrance
from narrator_desk.cli import main
from narrator_desk.exchange import import_formats
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import scratch
from narrator_desk.model.map.battle_map import Background, BattleMap, Entrance, Lamp, MapLabel
from narrator_desk.model.map.fog import FogLevel
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.places import take_off
from narrator_desk.refusal import Refusal
from narrator_desk.store.contents import Contents
from narrator_desk.store.folder import read
from narrator_desk.ui.core.exports import PrintJob, Version
from narrator_desk.ui.drawing.paper.document_to_pages import printout
from narrator_desk.ui.features.player_screen.live_screen import picture_of
from narrator_desk.ui.features.sharing.command_line_export import save
from tests.fixtures.crypt import tiles, view
from tests.fixtures.mythlight_fight import MythlightFight

ROOM, PASSAGE, LAIR = Box(1, 1, 4, 5), Box(5, 3, 2, 1), Box(7, 1, 8, 7)
BEHIND = Box(5, 1, 9, 7)
pytestmark = pytest.mark.usefixtures("qapp")


class Site:
    """A map with Ann in its room, on which a test digs and builds."""

    def __init__(self, folder):
        self.fight, self._folder, self._images = MythlightFight("Ann"), folder, {}
        self.fight.do(document_edits.save, replace(BattleMap.blank("Lair", 16, 9), id="map"))

    @property
    def map(self):
        return self.fight.documents.get("map", BattleMap)

    def do(self, edit, *more, **named):
        self.fight.do(edit, "map", *more, **named)

    def paint(self, box, ground=Ground.EARTH):
        self.do(editing.paint, Region.filling(box), ground)

    def room(self, box, ground=Ground.STONE):
        self.do(editing.lay_room, Region.filling(box), ground)

    def build(self, *points, kind=WallKind.SECRET):
        self.do(editing.build_walls, points, kind)

    def lay_picture(self, name, secret):
        art, file = Image.new("RGB", (640, 360), "#708070"), io.BytesIO()
        art.paste("#406080", (90, 90, 130, 170))
        art.paste(secret, (204, 44, 556, 316))
        art.save(file, "PNG")
        self.lay(Background(name, art.size, (40, 40)), file.getvalue())

    def lay(self, background, data):
        self._images[background.asset] = data
        self.do(editing.set_background, background)

    def stand(self, tile=(2, 3)):
        places = {self.fight["Ann"].id: tile}
        self.fight.do(lambda draft: token_edits.put(draft, "map", places))

    def job(self, version):
        contents = Contents(tuple(self.fight.documents))
        return PrintJob(contents, self._images.get, [self.map], version=version)

    def screen(self):
        return picture_of(self.fight.session, self._images.__getitem__, QSize(640, 360))

    def file(self, name, version):
        save(self.job(version), self._folder / name)
        return (self._folder / name).read_bytes()

    def outputs(self):
        found = {"screen": self.screen()}
        for version in Version.SEEN, Version.PLAYERS:
            found[version, "png"] = self.file("map.png", version)
            found[version, "pages"] = [each.picture(0.4) for each in finished(self.job(version))]
        return found

    def whole(self):
        fog_levels = printable_maps.whole_map(self.fight.documents, self.map).fog_levels
        return {tile for tile in fog_levels.box.tiles() if fog_levels.at(tile)}


def finished(job):
    steps = printout(job)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def differing(one, other):
    one, other = one.outputs(), other.outputs()
    return [name for name in one if one[name] != other[name]]


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


@pytest.fixture
def twin(tmp_path):
    return Site(tmp_path)


def test_only_the_narrators_picture_has_tokens(site, twin):
    for each, tile in (site, (2, 3)), (twin, (3, 3)):
        cave(each)
        each.stand(tile)
    assert site.file("map.png", Version.NARRATOR) != twin.file("map.png", Version.NARRATOR)
    assert site.file("map.png", Version.PLAYERS) == twin.file("map.png", Version.PLAYERS)


def cave(site):
    site.paint(site.map.box, Ground.ROCK)
    site.paint(ROOM)


def dig_lair(site, door=((5, 3), (5, 4)), passage=PASSAGE):
    site.paint(passage)
    site.paint(LAIR, Ground.WATER)
    site.build(*door)
    site.do(editing.place_feature, Lamp(x=5.2, y=3.5))
    site.do(editing.place_feature, MapLabel(x=5.5, y=3.5, text="This way", secret=False))


@pytest.mark.parametrize(
    ("door", "passage"),
    [
        (((5, 3), (5, 4)), PASSAGE),
        (((5, 2), (5, 5)), Box(5, 2, 2, 3)),
        (((5, 1), (5, 2)), Box(5, 1, 2, 1)),
        (((5.125, 2.5), (5.125, 4.5)), PASSAGE),
    ],
    ids=["narrow", "wide", "in a corner", "careless"],
)
def test_a_secret_door_in_a_cave_is_rock(site, twin, door, passage):
    for each in site, twin:
        cave(each)
        each.do(editing.set_ambient, LightLevel.DARK)
        each.do(editing.place_feature, Lamp(x=2.5, y=3.5))
    dig_lair(site, door, passage)
    for each in site, twin:
        each.stand()
    assert differing(site, twin) == []


@pytest.mark.parametrize("stroke", [ROOM.grown(1), Box(0, 0, 16, 9)])
def test_fog_that_is_lifted_by_hand_stops_at_a_secret_door_in_a_cave(site, twin, stroke):
    for each in site, twin:
        cave(each)
        each.paint(Box(2, 2), Ground.ROCK)
        each.do(editing.place_feature, Entrance(x=1, y=1))
    dig_lair(site)
    for each in site, twin:
        each.do(fog_edits.paint, Region.filling(stroke), FogLevel.CLEAR)
    assert site.file("map.png", Version.SEEN) == twin.file("map.png", Version.SEEN)
    assert tiles(view(site.fight, map="map")) == set(ROOM.tiles())
    site.do(fog_edits.paint, Region.filling(LAIR), FogLevel.CLEAR)
    assert tiles(view(site.fight, map="map")) == {*ROOM.tiles(), *LAIR.tiles()}


@pytest.mark.parametrize("floor", [Ground.STONE, Ground.NOTHING])
def test_a_stroke_that_strays_over_a_wall_lifts_nothing_whatever_is_there(site, twin, floor):
    site.room(BEHIND, floor)
    for each in site, twin:
        each.room(ROOM, floor)
        each.build((2, 6), (3, 6), kind=WallKind.DOOR)
    site.build((5, 3), (5, 4))
    for each in site, twin:
        each.stand()
        each.do(fog_edits.paint, Region.filling(ROOM.grown(1)), FogLevel.CLEAR)
    assert site.screen() == twin.screen()


def test_a_built_passage_behind_a_door_in_a_cave_does_not_make_it_a_wall(site, twin):
    for each in site, twin:
        cave(each)
    site.room(PASSAGE)
    site.build((5, 3), (5, 4))
    for each in site, twin:
        each.stand()
    assert differing(site, twin) == []


def test_a_secret_door_in_a_wall_that_is_built_against_rock_is_that_wall(site, twin):
    for each in site, twin:
        cave(each)
        each.room(ROOM)
    dig_lair(site)
    for each in site, twin:
        each.stand()
    assert Wall(5, 3, 5, 4) in view(site.fight).map.terrain.walls
    assert differing(site, twin) == []


def test_a_door_in_rock_shows_once_it_is_found_and_is_forgotten_with_its_passage(site):
    cave(site)
    dig_lair(site)
    site.stand()
    door, before = site.map.walls.nearest((5, 3.5), 0.1), site.screen()
    site.do(editing.set_door, door, door.kind, open=True)
    assert view(site.fight).map.terrain.walls == (Wall(5, 3, 5, 4, WallKind.DOOR, open=True),)
    assert site.whole() >= set(LAIR.tiles())
    site.do(editing.set_door, door, door.kind, open=False)
    assert view(site.fight).map.terrain.walls == (Wall(5, 3, 5, 4),)
    site.do(fog_edits.paint, Region.filling(Box(5, 0, 11, 9)), FogLevel.COVERED)
    assert site.screen() == before


def test_a_caves_whole_map_is_edged_with_rock(site):
    cave(site)
    dig_lair(site)
    site.stand()
    assert site.whole() == set(ROOM.grown(1).tiles())


@pytest.mark.parametrize("pictured", [False, True])
def test_a_larger_secret_room_behind_a_window_is_left_out_like_all_else(site, twin, pictured):
    """The party is in a porch, with a door to the room and another out of doors."""
    floor = Ground.NOTHING if pictured else Ground.STONE
    for each, art in (site, "red"), (twin, "#708070"):
        each.room(ROOM, floor)
        each.room(Box(1, 6, 3, 2), floor)
        each.build((2, 6), (3, 6), kind=WallKind.LOCKED)
        each.build((2, 8), (3, 8), kind=WallKind.DOOR)
        each.build((5, 1), (5, 2), kind=WallKind.WINDOW)
        if pictured:
            each.lay_picture("art.png", art)
    site.room(BEHIND, floor)
    site.build((5, 3), (5, 4))
    for each in site, twin:
        each.stand((2, 7))
    assert site.whole() == {*ROOM.tiles(), *Box(1, 6, 3, 2).tiles()}
    assert differing(site, twin) == []


def test_a_map_that_grows_to_hold_a_secret_room_gives_the_same_picture(site, twin):
    for each in site, twin:
        each.room(ROOM)
        each.stand()
    site.do(copy_paste_resize.resize, Box(0, 0, 200, 9))
    twin.do(copy_paste_resize.resize, Box(0, 0, 5, 9))
    assert site.file("map.png", Version.PLAYERS) == twin.file("map.png", Version.PLAYERS)


@pytest.fixture
def unentered(site):
    site.room(ROOM)
    site.room(BEHIND)
    site.build((5, 3), (5, 4))
    return site


def test_the_command_refuses_a_map_with_a_secret_side_and_no_way_in(unentered, export, capsys):
    contents = Contents(tuple(unentered.fight.documents))
    assert export("Lair", "m.pdf", "--players", contents=contents) is None
    assert "but no entrance and no party" in capsys.readouterr().err


def test_each_entrance_adds_what_it_leads_to(unentered):
    unentered.do(editing.place_feature, Entrance(x=1, y=1))
    assert unentered.whole() == set(ROOM.tiles())
    unentered.do(copy_paste_resize.resize, Box(-1, 0, 17, 9))
    assert unentered.whole() == set(ROOM.shifted(1, 0).tiles())
    unentered.do(editing.place_feature, Entrance(x=9, y=2))
    assert len(unentered.whole()) == 4 * 5 + 9 * 7


def test_a_party_that_has_left_tells_the_side_only_if_it_saw_no_other(unentered):
    unentered.do(fog_edits.paint, Region.filling(Box(1, 1)), FogLevel.REMEMBERED)
    assert unentered.whole() == set(ROOM.tiles())
    unentered.do(fog_edits.paint, Region.filling(Box(5, 1)), FogLevel.REMEMBERED)
    with pytest.raises(NoEntrance):
        unentered.whole()


def test_a_doorless_room_needs_an_entrance_too_but_a_pillar_does_not(site):
    site.room(ROOM)
    site.build((2, 2), (3, 2), (3, 3), (2, 3), (2, 2), kind=WallKind.WALL)
    assert site.whole() == set(ROOM.tiles())
    site.room(LAIR, Ground.WATER)
    with pytest.raises(NoEntrance):
        site.whole()


def test_real_maps_need_no_entrance_for_the_players_copy(real_files, tmp_path):
    maps = sorted((real_files / "maps").iterdir())
    campaign = tmp_path / "campaign"
    assert main(["new", str(campaign)]) == 0
    assert main(["import", str(campaign), *map(str, maps)]) == 0
    documents = DocumentIndex(read(campaign).documents)
    known = [printable_maps.whole_map(documents, each).known for each in documents.all(BattleMap)]
    assert len(known) == len(maps)
    assert all(box.width > 3 for box in known)


@pytest.mark.parametrize("level", [FogLevel.CLEAR, FogLevel.REMEMBERED])
@pytest.mark.parametrize("built", [False, True])
def test_lifting_all_the_fog_leaves_a_secret_room_covered(site, twin, level, built):
    for each in site, twin:
        each.room(ROOM) if built else cave(each)
        each.do(editing.set_ambient, LightLevel.DARK)
    site.room(PASSAGE) if built else None
    dig_lair(site)
    for each in site, twin:
        each.stand()
        each.do(fog_edits.paint_all, level)
    assert differing(site, twin) == []
    assert tiles(view(site.fight), level) | {(2, 3)} == set(ROOM.tiles())


def test_lifting_all_the_fog_says_what_it_leaves_and_asks_when_it_cannot_tell(unentered):
    with pytest.raises(NoEntrance):
        unentered.do(fog_edits.paint_all, FogLevel.CLEAR)
    unentered.stand()
    fog_edits.paint_all(draft := scratch(unentered.fight.documents), "map", FogLevel.CLEAR)
    assert "rooms stay covered" in str(draft.flags)


def test_a_first_stroke_keeps_to_the_room_that_it_is_in(unentered):
    with pytest.raises(Refusal, match="one at a time"):
        unentered.do(fog_edits.paint, Region.filling(unentered.map.box), FogLevel.CLEAR)
    unentered.do(fog_edits.paint, Region.filling(ROOM.grown(1)), FogLevel.CLEAR)
    assert tiles(view(unentered.fight, map="map")) == set(ROOM.tiles())


@pytest.mark.parametrize("built", [False, True])
def test_a_click_on_rock_or_bare_ground_outlines_no_lair(site, twin, built):
    for each in site, twin:
        each.room(ROOM) if built else cave(each)
    site.room(BEHIND) if built else dig_lair(site)
    for each in site, twin:
        each.stand()
        each.do(fog_edits.paint, fog_edits.room(each.map, (0, 0)), FogLevel.CLEAR)
    assert differing(site, twin) == []


@pytest.mark.parametrize("pictured", [False, True])
def test_a_secret_room_of_a_house_in_the_open_prints_as_solid(site, twin, pictured):
    floor = Ground.NOTHING if pictured else Ground.STONE
    for each, inside, art in (site, floor, "red"), (twin, Ground.ROCK, "blue"):
        each.lay_picture("art.png", art) if pictured else each.paint(each.map.box, Ground.GRASS)
        each.room(ROOM, floor)
        each.room(BEHIND, inside)
        each.build((1, 3), (1, 4), kind=WallKind.DOOR)
    site.build((5, 3), (5, 4))
    for each in site, twin:
        each.stand((0, 3))
    assert site.whole() == set(site.map.box.tiles())
    assert differing(site, twin) == []


def test_a_secret_short_cut_needs_no_entrance(unentered):
    unentered.build((5, 1), (5, 2), kind=WallKind.DOOR)
    assert unentered.whole() == {*ROOM.tiles(), *BEHIND.tiles()}


def test_universal_vtt_holds_a_secret_door_as_the_wall_that_it_seems(site, twin):
    for each in site, twin:
        each.room(ROOM)
    site.build((5, 2), (5, 4))
    site.do(editing.set_door, site.map.walls.nearest((5, 3), 0.1), WallKind.SECRET, open=True)
    file = site.file("map.uvtt", Version.NARRATOR)
    assert (json.loads(file)["portals"], file) == ([], twin.file("map.uvtt", Version.NARRATOR))


def test_the_picture_in_universal_vtt_shows_no_door_in_a_cave(site, twin, tmp_path):
    def from_the_cave(each):
        each.file("map.uvtt", Version.NARRATOR)
        image = Image.open(io.BytesIO(import_formats.read_file(tmp_path / "map.uvtt").image))
        return image.crop((100, 100, 500, 600)).tobytes()

    for each in site, twin:
        cave(each)
    dig_lair(site)
    assert from_the_cave(site) == from_the_cave(twin)


@pytest.fixture
def remembered(site):
    """The party has seen the room over a picture, and is gone."""
    site.room(ROOM, Ground.NOTHING)
    site.lay_picture("art.png", "red")
    site.stand()
    site.fight.do(take_off, site.fight.ids("Ann"))
    return site


@pytest.mark.parametrize(
    "change",
    [
        lambda site: site.do(copy_paste_resize.align_picture, site.map.background.shifted(-4, 0)),
        lambda site: site.do(
            editing.set_background, replace(site.map.background, corner=(-3.5, 0))
        ),
        lambda site: site.lay_picture("other.png", "blue"),
        lambda site: site.do(editing.set_background, None),
        lambda site: site.do(copy_paste_resize.resize, Box(0, 0, 30, 30)),
    ],
    ids=["aligned", "slid", "replaced", "removed", "resized"],
)
def test_a_remembered_place_keeps_the_picture_as_it_lay(remembered, change):
    def art():
        """The room, without its walls."""
        image = Image.open(io.BytesIO(remembered.file("map.png", Version.SEEN)))
        return image.size, image.crop((45, 45, 195, 235)).tobytes()

    before = art()
    change(remembered)
    assert art() == before
    remembered.stand((9, 4))
    assert view(remembered.fight).map.terrain.pictures[0].asset == "art.png"


def test_a_place_in_view_shows_the_picture_as_it_lies_beside_one_that_is_remembered(remembered):
    def colours():
        image = Image.open(io.BytesIO(remembered.file("map.png", Version.SEEN))).convert("RGB")
        return [image.getpixel((x * 40 + 20, 3 * 40 + 20)) for x in (3, 8)]

    remembered.room(BEHIND, Ground.NOTHING)
    remembered.do(editing.set_background, remembered.map.background.shifted(-4, 0))
    remembered.stand((9, 4))
    in_the_room, behind = colours()
    assert (in_the_room, behind) == ((0x70, 0x80, 0x70), (255, 0, 0))


def test_a_picture_is_kept_only_while_a_known_place_shows_it(remembered):
    def kept():
        return remembered.fight.documents.lookup("map-fog").assets()

    remembered.lay_picture("other.png", "blue")
    assert kept() == ("art.png",)
    remembered.stand()
    assert kept() == ("other.png",)
    remembered.fight.do(take_off, remembered.fight.ids("Ann"))
    remembered.do(fog_edits.paint_all, FogLevel.COVERED)
    assert kept() == ()


def test_a_new_picture_of_the_same_shape_lies_where_the_old_one_did(remembered):
    remembered.do(editing.set_background, Background("art.png", (640, 360), (50, 50), (-0.5, 0)))
    laid = editing.fitted_picture(Background("night.png", (1280, 720), (1, 1)), remembered.map)
    assert (laid.corner, laid.pixels_per_tile) == ((-0.5, 0), (100, 100))


def test_players_see_the_faces_of_a_cave_until_a_door_in_it_opens(site):
    def faces():
        layer = printable_maps.seen_map(site.fight.documents, site.map).faces
        return {tile for tile in layer.box.tiles() if layer.at(tile)}

    cave(site)
    dig_lair(site)
    site.stand()
    assert faces() == set(ROOM.grown(1).tiles()) - set(ROOM.tiles())
    site.do(editing.set_door, site.map.walls.nearest((5, 3.5), 0.1), WallKind.SECRET, open=True)
    assert faces().isdisjoint(PASSAGE.tiles())


def test_rock_that_is_dug_after_the_party_has_left_looks_as_it_did(site):
    cave(site)
    site.stand()
    site.paint(Box(10, 3, 2, 2))
    site.stand((10, 3))
    before = site.screen()
    site.paint(PASSAGE)
    assert site.screen() == before
