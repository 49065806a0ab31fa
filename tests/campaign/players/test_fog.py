from functools import partial

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights, roster
from narrator_desk.campaign.map import (
    areas_of_effect,
    copy_paste_resize,
    editing,
    encounter_setup,
    token_edits,
    token_placement,
)
from narrator_desk.campaign.players import fog_edits
from narrator_desk.grid.area_templates import Shape, Template
from narrator_desk.grid.light_types import Light, LightLevel
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box
from narrator_desk.grid.walls import Wall, WallKind
from narrator_desk.model.creatures import Size
from narrator_desk.model.encounters import Side
from narrator_desk.model.map.battle_map import Hazard, MapLabel
from narrator_desk.model.map.fog import Fog, FogLevel
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import CoverGrade, Prop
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
from tests.fixtures.mythlight_fight import MythlightFight, npc

TORCH = Light(0, 0, bright=2, dim=2)


@pytest.fixture
def crypt():
    """A and B are in the hall, and a ghoul is in the vestry."""
    fight = MythlightFight("A", "B")
    fight.start(npc("Ghoul"))
    crypt = Crypt(fight)
    for name, tile in ("A", (1, 2)), ("B", (1, 1)), ("Ghoul", (7, 2)):
        crypt.put(name, tile)
    return crypt


@pytest.fixture
def fight(crypt):
    return crypt.fight


def wall_at(fight, point):
    return next(wall for wall in view(fight).map.terrain.walls if wall.middle == point)


def test_a_creature_behind_a_door_is_nowhere_until_it_opens(crypt, fight):
    assert tiles(view(fight)) == set(HALL.tiles())
    assert (on_map(view(fight)), order(view(fight))) == (["A", "B"], ["A*", "B+"])
    crypt.swing(DOOR)
    assert (on_map(view(fight)), order(view(fight))) == (["A", "B", "Ghoul"], ["A*", "B+", "Ghoul"])


def test_a_creature_with_no_token_is_not_shown_once_the_party_has_tokens(fight):
    fight.do(fights.add, npc("Wolf"))
    assert order(view(fight)) == ["A*", "B+"]


def test_a_place_is_remembered_without_its_creatures(crypt, fight):
    crypt.put("A", (6, 1))
    crypt.put("A", (1, 2))
    assert tiles(view(fight), FogLevel.REMEMBERED) == set(VESTRY.tiles())
    assert on_map(view(fight)) == ["A", "B"]


def test_undoing_a_move_takes_back_what_it_revealed(crypt, fight):
    before, steps = view(fight), len(fight.session.done)
    crypt.put("A", (6, 1))
    assert len(fight.session.done) == steps + 1
    fight.session.undo()
    assert view(fight) == before


def test_a_move_does_not_rewrite_the_map(crypt, fight):
    crypt.put("A", (6, 1))
    assert crypt.id not in fight.session.done[-1].after


def test_a_turn_that_shows_nothing_new_leaves_the_fog_alone(fight):
    fight.next()
    assert not list(fight.session.done[-1].touched(Fog))


def test_in_the_dark_the_party_sees_only_by_lights_that_are_not_hidden(crypt, fight):
    crypt.change(ambient=LightLevel.DARK)
    crypt.put("Ghoul", (4, 4))
    hide(fight, "Ghoul")
    fight.do(token_edits.give_light, fight.ids("Ghoul"), TORCH)
    assert tiles(view(fight)) == {(1, 2), (1, 1)}
    hide(fight, "Ghoul", hidden=False)
    lit = {(4, 4), (3, 4), (2, 4), (4, 3), (4, 2), (3, 3)}
    assert tiles(view(fight)) == {(1, 2), (1, 1), *lit}


def test_an_npc_on_the_partys_side_lends_it_no_eyes(fight):
    before = view(fight)
    fight.do(roster.set_side, fight.encounter.id, fight.ids("Ghoul"), Side.PARTY)
    assert view(fight) == before


def test_secret_doors_are_walls_and_locked_ones_are_doors(crypt, fight):
    crypt.swing(DOOR, open=False, kind=WallKind.LOCKED)
    crypt.put("A", (6, 1))
    assert wall_at(fight, DOOR) == Wall(5, 2, 5, 3, WallKind.DOOR)
    assert wall_at(fight, SECRET_DOOR) == Wall(10, 2, 10, 3)
    assert not tiles(view(fight)) & set(VAULT.tiles())
    crypt.swing(SECRET_DOOR)
    assert wall_at(fight, SECRET_DOOR) == Wall(10, 2, 10, 3, WallKind.DOOR, open=True)


def test_a_door_that_opens_out_of_sight_stays_as_it_was_last_seen(crypt, fight):
    crypt.put("A", (6, 1))
    crypt.put("A", (1, 2))
    before = view(fight)
    crypt.swing(SECRET_DOOR)
    assert view(fight) == before


def test_no_stub_of_an_unexplored_wall_shows(crypt, fight):
    before = view(fight)
    fight.do(editing.build_walls, crypt.id, [(5, 4), (8, 4), (9, 1)])
    assert view(fight) == before


def test_only_labels_and_revealed_hazards_in_known_places_are_shown(crypt, fight):
    for feature in (
        MapLabel(x=2, y=2, text="Nave", secret=False),
        MapLabel(x=2, y=3, text="Loose flag"),
        MapLabel(x=7, y=2, text="Vestry", secret=False),
        Hazard(name="Pit").covering(frozenset({(3, 3)})),
        Hazard(name="Fire", revealed=True).covering(frozenset({(4, 4), (5, 4)})),
    ):
        crypt.place(feature)
    terrain = view(fight).map.terrain
    assert (terrain.labels, terrain.hazards) == ((((2, 2), "Nave"),), (((4, 4),),))


def test_fog_by_hand_shows_what_is_revealed_and_nothing_else(crypt, fight):
    fight.do(fog_edits.set_by_sight, crypt.id, False)
    fight.do(fog_edits.paint_all, crypt.id, FogLevel.COVERED)
    assert view(fight).map is None
    fight.do(fog_edits.paint, crypt.id, Region.filling(VESTRY), FogLevel.CLEAR)
    assert (tiles(view(fight)), on_map(view(fight))) == (set(VESTRY.tiles()), ["Ghoul"])


def test_a_room_ends_at_an_open_door_and_at_rock(crypt, fight):
    crypt.swing(DOOR)
    assert set(fog_edits.room(crypt.map, (1, 1))) == set(HALL.tiles())
    fight.do(editing.paint, crypt.id, Region.filling(Box(2, 0, 1, 5)), Ground.ROCK)
    assert set(fog_edits.room(crypt.map, (1, 1))) == set(Box(0, 0, 2, 5).tiles())


def test_the_narrator_chooses_whose_sight_and_which_map(crypt, fight):
    crypt.put("B", (6, 1))
    assert on_map(view(fight, eyes=frozenset(fight.ids("A")))) == ["A"]
    cellar = Crypt(fight, "Cellar")
    cellar.put("B", (12, 1))
    assert on_map(view(fight)) == ["A"]
    assert on_map(view(fight, map=cellar.id)) == ["B"]
    assert tiles(view(fight, eyes=frozenset(fight.ids("B")))) == set(VAULT.tiles())


def test_preparing_another_encounter_on_the_same_map_reveals_nothing(crypt, fight):
    before = view(fight)
    places = {fight["A"].id: (12, 2)}
    put = partial(token_edits.put, map=crypt.id, tiles=places)
    fight.do(lambda draft: encounter_setup.prepare(draft, fights.create(draft, "Later"), put))
    assert view(fight) == before


def test_fog_moves_with_a_map_that_is_resized_and_goes_with_one_that_is_deleted(crypt, fight):
    fight.do(copy_paste_resize.resize, crypt.id, Box(-5, 0, 16, 6))
    assert tiles(view(fight), FogLevel.REMEMBERED) == set()
    assert tiles(view(fight)) == set(HALL.shifted(5, 0).tiles())
    fight.do(document_edits.delete, crypt.id)
    assert fight.documents.all(Fog) == []


def test_fog_that_does_not_fit_its_map_covers_it(crypt, fight):
    crypt.put("A", (6, 1))
    crypt.put("A", (1, 2))
    box = Box(0, 0, 20, 6)
    wider = replace(crypt.map, ground=crypt.map.ground.reframed(box))
    fight.do(document_edits.save, replace(wider, zones=wider.zones.reframed(box)))
    assert tiles(view(fight), FogLevel.REMEMBERED) == set()


def refurnish_the_vestry(crypt):
    fight = crypt.fight
    fight.do(editing.paint, crypt.id, Region.filling(VESTRY), Ground.OIL)
    fight.do(editing.build_walls, crypt.id, [(8, 0), (8, 2)])
    crypt.change(walls=crypt.map.walls.changed((), [Wall(6, 5, 7, 5)]), props=(), notes=())
    crypt.place(Prop(x=6, y=3, name="Barricade", grade=CoverGrade.HALF))
    crypt.place(Hazard(name="Fire", revealed=True).covering(frozenset({(7, 4)})))


@pytest.fixture
def left_behind(crypt):
    """The party has been in the vestry, and seen a pew and a label there."""
    crypt.place(Prop(x=7, y=3, name="Pew", grade=CoverGrade.FLIMSY))
    crypt.place(MapLabel(x=7, y=1, text="Vestry", secret=False))
    crypt.put("A", (6, 1))
    crypt.put("A", (1, 2))


def test_a_room_that_is_prepared_behind_the_party_is_new_only_on_its_return(
    crypt, fight, left_behind
):
    before = view(fight)
    refurnish_the_vestry(crypt)
    assert view(fight) == before
    crypt.put("A", (6, 1))
    terrain = view(fight).map.terrain
    assert (terrain.ground.at((7, 3)), terrain.labels) == (Ground.OIL, ())
    cover = tuple((each.box, each.grade) for each in terrain.props)
    assert (cover, terrain.hazards) == (((Box(6, 3), CoverGrade.HALF),), (((7, 4),),))
    assert set(before.map.terrain.walls) - set(terrain.walls) == {Wall(6, 5, 7, 5)}
    assert Wall(8, 0, 8, 1) in terrain.walls


def test_dimming_shows_a_change_only_in_a_place_that_was_not_dim(crypt, fight, left_behind):
    before, vestry = view(fight), Region.filling(VESTRY)
    refurnish_the_vestry(crypt)
    fight.do(fog_edits.paint, crypt.id, vestry, FogLevel.REMEMBERED)
    assert view(fight) == before
    fight.do(fog_edits.paint, crypt.id, vestry, FogLevel.CLEAR)
    fight.do(fog_edits.paint, crypt.id, vestry, FogLevel.REMEMBERED)
    assert view(fight).map.terrain.ground.at((7, 3)) == Ground.OIL


def test_covering_a_place_takes_all_of_it_away(crypt, fight):
    before = view(fight)
    crypt.place(Prop(x=7, y=3, name="Pew", grade=CoverGrade.FLIMSY))
    crypt.put("A", (6, 1))
    crypt.put("A", (1, 2))
    fight.do(fog_edits.paint, crypt.id, Region.filling(VESTRY), FogLevel.COVERED)
    assert view(fight) == before


def test_what_is_remembered_moves_with_a_resized_map(crypt, fight, left_behind):
    before = view(fight).map.terrain
    fight.do(copy_paste_resize.resize, crypt.id, Box(-2, 0, 18, 6))
    after = view(fight).map.terrain
    assert set(after.walls) == {wall.shifted(2, 0) for wall in before.walls}
    assert (after.ground.at((11, 4)), after.props[0].box) == (Ground.STONE, Box(9, 3))


@pytest.mark.parametrize(("seen", "behind"), [(5, 5.3), (3.7, 3.9), (3.5, 3.7), (3.2, 3.4)])
def test_a_wall_close_behind_another_does_not_show(fight, seen, behind):
    crypt = Crypt(fight, "Cellar")
    fight.do(editing.build_walls, crypt.id, [(seen, 0), (seen, 5)])
    crypt.put("A", (1, 2))
    before = view(fight, map=crypt.id)
    assert any(wall.x1 == wall.x2 == pytest.approx(seen, 0.01) for wall in before.map.terrain.walls)
    fight.do(editing.build_walls, crypt.id, [(behind, 1), (behind, 4)])
    assert view(fight, map=crypt.id) == before


def test_a_rider_is_drawn_on_top_of_a_mount_of_its_own_size(crypt, fight):
    fight.do(fights.add, npc("Pony"))
    crypt.put("Pony", (2, 2))
    fight.do(boarding.board, *fight.ids("A", "Pony"))
    there = [each for each in view(fight).map.tokens if each.box == Box(2, 2)]
    assert [(each.creature.name, each.riding) for each in there] == [("Pony", False), ("A", True)]


@pytest.mark.parametrize(("turns", "seen"), [(0, True), (2, False)])
def test_a_zone_is_seen_if_whoever_laid_it_is(crypt, fight, turns, seen):
    for _ in range(turns):
        fight.do(fights.next_turn)
    fight.do(
        areas_of_effect.keep_as_zone,
        crypt.id,
        Template(Shape.SQUARE, Box(3, 3, 1, 1), 1),
    )
    assert bool(view(fight).map.zones) == seen


def test_one_who_grows_large_beside_a_wall_sees_nothing_through_it(crypt, fight):
    crypt.put("A", (9, 1))
    revise(fight, "A", size=Size.LARGE)
    assert not tiles(view(fight)) & set(VAULT.tiles())


def test_a_party_that_does_not_fit_a_room_spills_into_no_other(crypt, fight):
    fight.do(editing.build_walls, crypt.id, [(9, 0), (9, 1), (10, 1)])
    with pytest.raises(Refusal, match="no room for B"):
        fight.do(token_placement.place_near, crypt.id, fight.ids("A", "B"), (9, 0))


def test_a_label_behind_a_wall_that_cuts_its_tile_is_not_shown(fight):
    crypt = Crypt(fight, "Cellar")
    fight.do(editing.build_walls, crypt.id, [(3.7, 0), (3.7, 5)])
    for x, text in (3.6, "Hall"), (3.8, "Hoard"):
        crypt.place(MapLabel(x=x, y=2.5, text=text, secret=False))
    crypt.put("A", (1, 2))
    assert [text for _, text in view(fight, map=crypt.id).map.terrain.labels] == ["Hall"]
