import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.map import areas, editing, regions, token_placement, tokens
from narrator_desk.campaign.players import fog_edits
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.lights import Light, LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.creatures import Size
from narrator_desk.model.encounters import Side
from narrator_desk.model.map.battle_map import CoverGrade, Hazard, MapLabel, Obstacle
from narrator_desk.model.map.fog import Fog, FogLevel
from narrator_desk.model.map.ground import Ground
from narrator_desk.refusal import Refusal
from narrator_desk.rules.mythlight.followers import boarding
from tests.fixtures.crypt import (
    DOOR,
    HALL,
    SECRET_DOOR,
    VAULT,
    VESTRY,
    Crypt,
    hide,
    on_map,
    order,
    revise,
    tiles,
    view,
)
from tests.fixtures.mythlight_fight import Table, npc

TORCH = Light(0, 0, bright=2, dim=2)


@pytest.fixture
def crypt():
    """A and B are in the hall, and a ghoul is in the vestry."""
    table = Table("A", "B")
    table.fight(npc("Ghoul"))
    crypt = Crypt(table)
    for name, tile in ("A", (1, 2)), ("B", (1, 1)), ("Ghoul", (7, 2)):
        crypt.put(name, tile)
    return crypt


@pytest.fixture
def table(crypt):
    return crypt.table


def wall_at(table, point):
    return next(wall for wall in view(table).plan.terrain.walls if wall.middle == point)


def test_a_creature_behind_a_door_is_nowhere_until_it_opens(crypt, table):
    assert tiles(view(table)) == set(HALL.tiles())
    assert (on_map(view(table)), order(view(table))) == (["A", "B"], ["A*", "B+"])
    crypt.swing(DOOR)
    assert (on_map(view(table)), order(view(table))) == (["A", "B", "Ghoul"], ["A*", "B+", "Ghoul"])


def test_a_creature_with_no_token_is_not_shown_once_the_party_has_tokens(table):
    table.do(fights.add, npc("Wolf"))
    assert order(view(table)) == ["A*", "B+"]


def test_a_place_is_remembered_without_its_creatures(crypt, table):
    crypt.put("A", (6, 1))
    crypt.put("A", (1, 2))
    assert tiles(view(table), FogLevel.REMEMBERED) == set(VESTRY.tiles())
    assert on_map(view(table)) == ["A", "B"]


def test_undoing_a_move_takes_back_what_it_revealed(crypt, table):
    before, steps = view(table), len(table.session.done)
    crypt.put("A", (6, 1))
    assert len(table.session.done) == steps + 1
    table.session.undo()
    assert view(table) == before


def test_a_move_does_not_rewrite_the_map(crypt, table):
    crypt.put("A", (6, 1))
    assert crypt.id not in table.session.done[-1].after


def test_a_turn_that_shows_nothing_new_leaves_the_fog_alone(table):
    table.next()
    assert not list(table.session.done[-1].touched(Fog))


def test_in_the_dark_the_party_sees_only_by_lights_that_are_not_hidden(crypt, table):
    crypt.change(ambient=LightLevel.DARK)
    crypt.put("Ghoul", (4, 4))
    hide(table, "Ghoul")
    table.do(tokens.give_light, table.encounter.id, table.ids("Ghoul"), TORCH)
    assert tiles(view(table)) == {(1, 2), (1, 1)}
    hide(table, "Ghoul", hidden=False)
    lit = {(4, 4), (3, 4), (2, 4), (4, 3), (4, 2), (3, 3)}
    assert tiles(view(table)) == {(1, 2), (1, 1), *lit}


def test_an_npc_on_the_partys_side_lends_it_no_eyes(table):
    before = view(table)
    table.do(roster.set_side, table.encounter.id, table.ids("Ghoul"), Side.PARTY)
    assert view(table) == before


def test_secret_doors_are_walls_and_locked_ones_are_doors(crypt, table):
    crypt.swing(DOOR, open=False, kind=WallKind.LOCKED)
    crypt.put("A", (6, 1))
    assert wall_at(table, DOOR) == Wall(5, 2, 5, 3, WallKind.DOOR)
    assert wall_at(table, SECRET_DOOR) == Wall(10, 2, 10, 3)
    assert not tiles(view(table)) & set(VAULT.tiles())
    crypt.swing(SECRET_DOOR)
    assert wall_at(table, SECRET_DOOR) == Wall(10, 2, 10, 3, WallKind.DOOR, open=True)


def test_a_door_that_opens_out_of_sight_stays_as_it_was_last_seen(crypt, table):
    crypt.put("A", (6, 1))
    crypt.put("A", (1, 2))
    before = view(table)
    crypt.swing(SECRET_DOOR)
    assert view(table) == before


def test_no_stub_of_an_unexplored_wall_shows(crypt, table):
    before = view(table)
    table.do(editing.build_walls, crypt.id, [(5, 4), (8, 4), (9, 1)])
    assert view(table) == before


def test_only_labels_and_revealed_hazards_in_known_places_are_shown(crypt, table):
    for feature in (
        MapLabel(x=2, y=2, text="Nave", secret=False),
        MapLabel(x=2, y=3, text="Loose flag"),
        MapLabel(x=7, y=2, text="Vestry", secret=False),
        Hazard(name="Pit").covering(frozenset({(3, 3)})),
        Hazard(name="Fire", revealed=True).covering(frozenset({(4, 4), (5, 4)})),
    ):
        crypt.place(feature)
    terrain = view(table).plan.terrain
    assert (terrain.labels, terrain.hazards) == ((((2, 2), "Nave"),), (((4, 4),),))


def test_fog_by_hand_shows_what_is_revealed_and_nothing_else(crypt, table):
    table.do(fog_edits.set_by_sight, crypt.id, False)
    table.do(fog_edits.paint_all, crypt.id, FogLevel.COVERED)
    assert view(table).plan is None
    table.do(fog_edits.paint, crypt.id, Region.filling(VESTRY), FogLevel.CLEAR)
    assert (tiles(view(table)), on_map(view(table))) == (set(VESTRY.tiles()), ["Ghoul"])


def test_a_room_ends_at_an_open_door_and_at_rock(crypt, table):
    crypt.swing(DOOR)
    assert set(fog_edits.room(crypt.map, (1, 1))) == set(HALL.tiles())
    table.do(editing.paint, crypt.id, Region.filling(Box(2, 0, 1, 5)), Ground.ROCK)
    assert set(fog_edits.room(crypt.map, (1, 1))) == set(Box(0, 0, 2, 5).tiles())


def test_the_narrator_chooses_whose_sight_and_which_map(crypt, table):
    crypt.put("B", (6, 1))
    assert on_map(view(table, eyes=frozenset(table.ids("A")))) == ["A"]
    cellar = Crypt(table, "Cellar")
    cellar.put("B", (12, 1))
    assert on_map(view(table)) == ["A"]
    assert on_map(view(table, map=cellar.id)) == ["B"]
    assert tiles(view(table, eyes=frozenset(table.ids("B")))) == set(VAULT.tiles())


def test_preparing_another_encounter_on_the_same_map_reveals_nothing(crypt, table):
    before = view(table)
    places = {table["A"].id: (12, 2)}
    table.do(lambda draft: tokens.put(draft, fights.create(draft, "Later"), crypt.id, places))
    assert view(table) == before


def test_fog_moves_with_a_map_that_is_resized_and_goes_with_one_that_is_deleted(crypt, table):
    table.do(regions.resize, crypt.id, Box(-5, 0, 16, 6))
    assert tiles(view(table), FogLevel.REMEMBERED) == set()
    assert tiles(view(table)) == set(HALL.shifted(5, 0).tiles())
    table.do(document_edits.delete, crypt.id)
    assert table.documents.all(Fog) == []


def test_fog_that_does_not_fit_its_map_covers_it(crypt, table):
    crypt.put("A", (6, 1))
    crypt.put("A", (1, 2))
    box = Box(0, 0, 20, 6)
    wider = replace(crypt.map, ground=crypt.map.ground.reframed(box))
    table.do(document_edits.save, replace(wider, zones=wider.zones.reframed(box)))
    assert tiles(view(table), FogLevel.REMEMBERED) == set()


def refurnish_the_vestry(crypt):
    table = crypt.table
    table.do(editing.paint, crypt.id, Region.filling(VESTRY), Ground.OIL)
    table.do(editing.build_walls, crypt.id, [(8, 0), (8, 2)])
    crypt.change(walls=crypt.map.walls.changed((), [Wall(6, 5, 7, 5)]), obstacles=(), notes=())
    crypt.place(Obstacle(x=6, y=3, name="Barricade", grade=CoverGrade.HALF))
    crypt.place(Hazard(name="Fire", revealed=True).covering(frozenset({(7, 4)})))


@pytest.fixture
def left_behind(crypt):
    """The party has been in the vestry, and seen a pew and a label there."""
    crypt.place(Obstacle(x=7, y=3, name="Pew", grade=CoverGrade.FLIMSY))
    crypt.place(MapLabel(x=7, y=1, text="Vestry", secret=False))
    crypt.put("A", (6, 1))
    crypt.put("A", (1, 2))


def test_a_room_that_is_prepared_behind_the_party_is_new_only_on_its_return(
    crypt, table, left_behind
):
    before = view(table)
    refurnish_the_vestry(crypt)
    assert view(table) == before
    crypt.put("A", (6, 1))
    terrain = view(table).plan.terrain
    assert (terrain.ground.at((7, 3)), terrain.labels) == (Ground.OIL, ())
    assert (terrain.cover, terrain.hazards) == (((Box(6, 3), CoverGrade.HALF),), (((7, 4),),))
    assert set(before.plan.terrain.walls) - set(terrain.walls) == {Wall(6, 5, 7, 5)}
    assert Wall(8, 0, 8, 1) in terrain.walls


def test_dimming_shows_a_change_only_in_a_place_that_was_not_dim(crypt, table, left_behind):
    before, vestry = view(table), Region.filling(VESTRY)
    refurnish_the_vestry(crypt)
    table.do(fog_edits.paint, crypt.id, vestry, FogLevel.REMEMBERED)
    assert view(table) == before
    table.do(fog_edits.paint, crypt.id, vestry, FogLevel.CLEAR)
    table.do(fog_edits.paint, crypt.id, vestry, FogLevel.REMEMBERED)
    assert view(table).plan.terrain.ground.at((7, 3)) == Ground.OIL


def test_covering_a_place_takes_all_of_it_away(crypt, table):
    before = view(table)
    crypt.place(Obstacle(x=7, y=3, name="Pew", grade=CoverGrade.FLIMSY))
    crypt.put("A", (6, 1))
    crypt.put("A", (1, 2))
    table.do(fog_edits.paint, crypt.id, Region.filling(VESTRY), FogLevel.COVERED)
    assert view(table) == before


def test_what_is_remembered_moves_with_a_resized_map(crypt, table, left_behind):
    before = view(table).plan.terrain
    table.do(regions.resize, crypt.id, Box(-2, 0, 18, 6))
    after = view(table).plan.terrain
    assert set(after.walls) == {wall.shifted(2, 0) for wall in before.walls}
    assert (after.ground.at((11, 4)), after.cover[0][0]) == (Ground.STONE, Box(9, 3))


@pytest.mark.parametrize(("seen", "behind"), [(5, 5.3), (3.7, 3.9), (3.5, 3.7), (3.2, 3.4)])
def test_a_wall_close_behind_another_does_not_show(table, seen, behind):
    crypt = Crypt(table, "Cellar")
    table.do(editing.build_walls, crypt.id, [(seen, 0), (seen, 5)])
    crypt.put("A", (1, 2))
    before = view(table, map=crypt.id)
    assert any(
        wall.x1 == wall.x2 == pytest.approx(seen, 0.01) for wall in before.plan.terrain.walls
    )
    table.do(editing.build_walls, crypt.id, [(behind, 1), (behind, 4)])
    assert view(table, map=crypt.id) == before


def test_a_rider_is_drawn_on_top_of_a_mount_of_its_own_size(crypt, table):
    table.do(fights.add, npc("Pony"))
    crypt.put("Pony", (2, 2))
    table.do(boarding.board, *table.ids("A", "Pony"))
    there = [each for each in view(table).plan.counters if each.box == Box(2, 2)]
    assert [(each.face.name, each.riding) for each in there] == [("Pony", False), ("A", True)]


@pytest.mark.parametrize(("turns", "seen"), [(0, True), (2, False)])
def test_a_zone_is_seen_if_whoever_laid_it_is(crypt, table, turns, seen):
    for _ in range(turns):
        table.do(fights.next_turn)
    table.do(
        areas.keep_as_zone, table.encounter.id, crypt.id, Template(Shape.SQUARE, Box(3, 3, 1, 1), 1)
    )
    assert bool(view(table).plan.zones) == seen


def test_one_who_grows_large_beside_a_wall_sees_nothing_through_it(crypt, table):
    crypt.put("A", (9, 1))
    revise(table, "A", size=Size.LARGE)
    assert not tiles(view(table)) & set(VAULT.tiles())


def test_a_party_that_does_not_fit_a_room_spills_into_no_other(crypt, table):
    table.do(editing.build_walls, crypt.id, [(9, 0), (9, 1), (10, 1)])
    with pytest.raises(Refusal, match="no room for B"):
        table.do(token_placement.gather, table.encounter.id, crypt.id, table.ids("A", "B"), (9, 0))


def test_a_label_behind_a_wall_that_cuts_its_tile_is_not_shown(table):
    crypt = Crypt(table, "Cellar")
    table.do(editing.build_walls, crypt.id, [(3.7, 0), (3.7, 5)])
    for x, text in (3.6, "Hall"), (3.8, "Hoard"):
        crypt.place(MapLabel(x=x, y=2.5, text=text, secret=False))
    crypt.put("A", (1, 2))
    assert [text for _, text in view(table, map=crypt.id).plan.terrain.labels] == ["Hall"]
