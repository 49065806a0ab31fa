from random import Random

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, validation
from narrator_desk.campaign.map import copy_paste_resize, editing, prop_edits, stairs, token_edits
from narrator_desk.campaign.players import fog_edits, printable_maps
from narrator_desk.exchange import new_campaigns
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import scratch
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.fog import FogLevel
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.illumination import illuminate
from narrator_desk.model.map.line_of_fire import line_of_fire
from narrator_desk.model.map.prop_kinds import look_for, new_prop, prop_kinds, prop_sets
from narrator_desk.model.map.props import CoverGrade, index_of
from narrator_desk.refusal import Refusal
from narrator_desk.rules.moves import MoveType
from narrator_desk.rules.registry import SYSTEMS, system_of
from narrator_desk.store import migration


class Clearing:
    """Two of a sample's party, on a blank map of 12×8."""

    def __init__(self, rules):
        self.draft = draft = scratch(DocumentIndex(new_campaigns.sample(SYSTEMS[rules])))
        self.id = document_edits.save(draft, BattleMap.blank("Clearing", 12, 8)).id
        self.hero, self.friend = draft.campaign.party_order[:2]
        token_edits.put(draft, self.id, {self.hero: (2, 2), self.friend: (9, 2)})

    @property
    def map(self):
        return self.draft.get(self.id, BattleMap)

    @property
    def field(self):
        return Battlefield.of(self.draft, self.map)

    def put(self, look, x, y, **fields):
        prop_edits.put(self.draft, self.id, [prop := replace(new_prop(look, x, y), **fields)])
        return prop

    def walk(self, goal):
        mover = system_of(self.draft).maps.mover(self.draft, self.field, self.hero, MoveType.WALK)
        return mover.preview([(2, 2), goal])


@pytest.fixture(params=["mythlight", "simple-attack"])
def clearing(request):
    return Clearing(request.param)


def test_a_bridge_carries_a_walker_over_deep_water_but_not_through_rock(clearing):
    river = Region.filling(Box(3, 0, 2, 8))
    editing.paint(clearing.draft, clearing.id, river, Ground.DEEP_WATER)
    assert clearing.walk((5, 2)).problems
    clearing.put("rope bridge", 2, 2)
    move = clearing.walk((5, 2))
    assert (move.path, move.problems) == (((2, 2), (3, 2), (4, 2), (5, 2)), ())
    editing.paint(clearing.draft, clearing.id, river, Ground.ROCK)
    assert clearing.map.ground_at((3, 2)) is Ground.ROCK


@pytest.mark.parametrize(("look", "crossed"), [("rug", True), ("pit", False), ("crate", False)])
def test_a_walker_goes_round_cover_and_pits(clearing, look, crossed):
    clearing.put(look, 3, 2)
    assert ((3, 2) in clearing.walk((6, 2)).path) is crossed


def test_brambles_cost_what_rough_ground_does_in_mythlight():
    clearing = Clearing("mythlight")
    on_firm_ground = clearing.walk((3, 2)).cost
    brambles = clearing.put("brambles", 3, 2)
    through_brambles = clearing.walk((3, 2)).cost
    prop_edits.remove(clearing.draft, clearing.id, [brambles.id])
    editing.paint(clearing.draft, clearing.id, Region.of([(3, 2)]), Ground.RUBBLE)
    assert through_brambles == clearing.walk((3, 2)).cost > on_firm_ground


def test_a_tree_gives_cover_and_a_rug_gives_none(clearing):
    def cover():
        return line_of_fire(clearing.field, clearing.hero, clearing.friend, lambda _: None).cover

    clearing.put("rug", 4, 2)
    assert cover() is None
    clearing.put("tree", 5, 1)
    assert (cover().name, cover().grade) == ("Oak", CoverGrade.HALF)


@pytest.mark.parametrize(
    ("fields", "level"),
    [
        ({}, LightLevel.VISIBLE),
        ({"lit": False}, LightLevel.DARK),
        ({"hidden": True}, LightLevel.DARK),
    ],
)
def test_a_campfire_lights_the_dark_unless_it_is_out_or_hidden(clearing, fields, level):
    token_edits.give_light(clearing.draft, [clearing.hero, clearing.friend], None)
    editing.set_ambient(clearing.draft, clearing.id, LightLevel.DARK)
    clearing.put("campfire", 5, 5, **fields)
    assert illuminate(clearing.field).on(Box(7, 5)) is level


def test_players_get_no_hidden_prop_and_no_name(clearing):
    clearing.put("chest", 4, 4, name="Mimic")
    clearing.put("secret trapdoor", 5, 4)
    fog_edits.paint(clearing.draft, clearing.id, Region.filling(clearing.map.box), FogLevel.CLEAR)
    props = printable_maps.seen_map(clearing.draft, clearing.map).props
    assert [(each.look, each.box) for each in props] == [("chest", Box(4, 4))]
    assert "Mimic" not in repr(props)


def test_stairs_find_their_other_end_after_it_moves_and_say_when_it_is_gone(clearing):
    draft, down = clearing.draft, clearing.put("stairs down", 4, 4)
    stairs.link_to_new_map(draft, clearing.id, down.id, "cellar")
    copy_paste_resize.move(draft, "cellar", Box(4, 4, 2, 1), (8, 6))
    stairs.take_across(draft, clearing.id, down.id, [clearing.hero])
    cellar = draft.get("cellar", BattleMap)
    assert Battlefield.of(draft, cellar).creatures[clearing.hero].box[:2] == (8, 6)
    prop_edits.remove(draft, "cellar", [cellar.props[0].id])
    with pytest.raises(Refusal, match="The other end is gone"):
        stairs.take_across(draft, clearing.id, down.id, [clearing.friend])
    document_edits.delete(draft, "cellar")
    with pytest.raises(Refusal, match="no longer leads"):
        stairs.take_across(draft, clearing.id, down.id, [clearing.friend])


@pytest.mark.parametrize("width", [0, -3, 501])
def test_a_file_with_a_prop_of_no_true_size_is_refused(clearing, width):
    clearing.draft.put(replace(clearing.map, props=(replace(new_prop("bed"), width=width),)))
    with pytest.raises(Refusal, match="no true size"):
        validation.check(clearing.draft)


def test_four_quarter_turns_put_every_prop_back():
    for prop in map(new_prop, prop_kinds()):
        assert prop.turned(90).box[2:] == (prop.height, prop.width)
        assert prop.turned(90).turned(90).turned(90).turned(90) == prop


def test_no_set_has_cover_on_top_of_cover_however_it_is_turned():
    for props in (each.props() for each in prop_sets() if each.parts):
        for turned in props, prop_edits.turned_together(props):
            tiles = [tile for each in turned if each.grade for tile in each.box.tiles()]
            assert len(tiles) == len(set(tiles))


def test_the_index_finds_what_looking_at_every_prop_does():
    chance = Random(1)

    def box():
        return Box(*(chance.randint(-5, 60) for _ in "xy"), *(chance.randint(1, 20) for _ in "wh"))

    props = tuple(new_prop("rug").on(box()) for _ in range(100))
    for area in (box() for _ in range(100)):
        assert index_of(props).meeting(area) == [e for e in props if e.box.meets(area)]


@pytest.mark.parametrize(
    ("name", "look"),
    [
        ("Tree", "tree"),
        ("Old pine tree", "pine"),
        ("CHAIRS", "chair"),
        ("Stairs", "stairs up"),
        ("Keeper’s chest", "chest"),
        ("Barrel of tables", "barrel"),
        ("Stable", ""),
        ("Tavern sign", ""),
        ("Secret trapdoor", ""),
        ("Chest (hidden stairs)", ""),
    ],
)
def test_a_name_tells_its_look_unless_it_speaks_of_a_secret(name, look):
    assert look_for(name) == look


def test_the_first_release_s_cover_keeps_all_that_it_had_and_gains_a_look():
    bed = {"x": 1, "y": 2, "name": "Bed", "grade": "half", "width": 1, "height": 2, "durability": 3}
    rows = {
        "m": {"kind": "map", "id": "m", "obstacles": [dict(bed)]},
        "m-fog": {"kind": "fog", "id": "m-fog", "memory": {"cover": [dict(bed)]}},
    }
    migration.maps.upgrade(rows)
    expected = [{**bed, "look": "bed", "turn": 90}]
    assert rows["m"]["props"] == rows["m-fog"]["memory"]["props"] == expected
