"""Generated places, judged by the map's own rules. `PLACE_SEEDS=1000` lengthens the property."""

import os
import re

import numpy as np
import pytest
from msgspec.structs import replace

from narrator_desk.campaign import document_edits, fights
from narrator_desk.campaign.map import token_edits, token_placement
from narrator_desk.campaign.map.rooms import rooms_of
from narrator_desk.campaign.map.sightings import groups_in_sight
from narrator_desk.campaign.players import handouts, printable_maps
from narrator_desk.campaign.session import Session
from narrator_desk.campaign.validation import check
from narrator_desk.exchange import new_campaigns
from narrator_desk.exchange.tables.bundled import tables
from narrator_desk.generators.interface import Fit, Recipe
from narrator_desk.generators.places.settings import place_data
from narrator_desk.generators.registry import GENERATORS
from narrator_desk.grid.barriers import barriers_of
from narrator_desk.grid.flood_fill import flooded
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import tile_at
from narrator_desk.grid.walls import WallKind
from narrator_desk.model import room_keys
from narrator_desk.model.draft import scratch
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.model.map.prop_kinds import kind_of, prop_kinds, prop_sets
from narrator_desk.model.markdown_secrets import without_secrets
from narrator_desk.model.room_keys import LineKind
from narrator_desk.model.tables.table import Purpose, Row, Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from tests.fixtures import five_rooms

SEEDS = int(os.environ.get("PLACE_SEEDS", "24"))
SETTINGS = list(place_data().settings)
SIZES = 5, 12, 1, 4, 8, 2, 6, 20, 3, 7, 9


def with_party(rules="mythlight"):
    session = Session(new_campaigns.blank(SYSTEMS[rules], "Test"))
    for name in "Ann", "Bo", "Cy", "Di":
        hero = replace(session.system.new_character(session.documents, name, 10, 8), id=name)
        session.apply("Add", lambda draft, hero=hero: document_edits.save(draft, hero))
    return session


def generated(session, recipe, key="place"):
    draft = scratch(session.documents)
    made = GENERATORS[key].run(draft, recipe)
    return draft, draft.get(made.opens, BattleMap), made


def parts(made):
    return [(e.key, e.label, e.text) for section in made.sections for e in section.parts]


def reached(map, shut=(), furniture=True):
    """From the entrance, through every kind of door but those that are `shut`."""
    open_ground = [each for each in Ground if each and each.footing is not Footing.IMPASSABLE]
    floor = np.isin(map.ground.array(), open_ground)
    for (x, y), ground in map.prop_ground().items():
        floor[y, x] = ground in open_ground
    for each in map.obstacles if furniture else ():
        floor[each.box.slices] = False
    walls = [e for e in map.walls if e.kind in (WallKind.WALL, WallKind.WINDOW, *shut)]
    starts = [(each.x, each.y) for each in map.entrances]
    return set(Region(map.box, flooded(starts, floor, barriers_of(walls, map.box))))


def sides(door):
    (x, y), (dx, dy) = door.middle, (0.5, 0) if door.x1 == door.x2 else (0, 0.5)
    return {tile_at((x - dx, y - dy)), tile_at((x + dx, y + dy))}


def is_in_a_wall(map, box):
    inside = box.x + 0.05, box.y + 0.05, box.right - 0.05, box.bottom - 0.05
    points = (wall.point_at(n / 8) for wall in map.walls.near(box) for n in range(9))
    crossed = any(inside[0] < x < inside[2] and inside[1] < y < inside[3] for x, y in points)
    return crossed or any(map.ground.at(tile) in (0, Ground.ROCK) for tile in box.tiles())


def assert_sound(draft, map):
    walkable, rooms = reached(map), rooms_of(draft, map)
    creatures = [each.box for each in Battlefield.of(draft, map).creatures.values()]
    for room in rooms:
        assert tile_at((room.pin.x, room.pin.y)) in walkable, room.title
    doors = [each for each in map.walls if each.kind not in (WallKind.WALL, WallKind.WINDOW)]
    stairs = [tile for e in map.props if kind_of(e).other_end for tile in e.box.tiles()]
    stood_on = [tile for box in creatures for tile in box.tiles()]
    assert set(stairs).union(*(sides(door) for door in doors)) <= walkable - set(stood_on)
    assert len(set(stood_on)) == len(stood_on)
    assert set(stood_on) <= walkable
    assert not [box for box in (*creatures, *(e.box for e in map.props)) if is_in_a_wall(map, box)]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_place_can_be_walked_and_keeps_its_secrets(seed):
    session = with_party(("mythlight", "simple-attack")[seed // len(SETTINGS) % 2])
    setting, count = SETTINGS[seed % len(SETTINGS)], SIZES[seed % len(SIZES)]
    draft, map, _ = generated(session, Recipe(seed, {"setting": setting, "rooms": count}))
    rooms = rooms_of(draft, map)
    assert [room.pin.number for room in rooms] == list(range(1, count + 1))
    assert_sound(draft, map)
    groups = [group for room in rooms for group in room.encounters()]
    assert len({each.name for each in groups}) == len(groups) == len(draft.all(Encounter)) > 0

    openly = reached(map, [WallKind.SECRET], furniture=False)
    hidden = [room for room in rooms if room.tiles.isdisjoint(openly)]
    assert bool(hidden) == (count >= 4)
    unlocked = reached(map, [WallKind.SECRET, WallKind.LOCKED])
    keys = [room for room in rooms if "Iron key" in room.text]
    assert len(keys) == any(wall.kind is WallKind.LOCKED for wall in map.walls)
    assert all(room.tiles & unlocked for room in keys)

    printed = printable_maps.whole_map(draft, map)
    assert {printed.ground.at(tile) for room in hidden for tile in room.tiles} <= {0, Ground.ROCK}
    assert (printed.hazards, printed.labels) == ((), ())
    page = rooms[0].page
    public = without_secrets(page.text).splitlines()
    assert all(re.match(r"$|> |## \d", line) for line in public)
    assert not re.search(r"Check|Props|Use:|Clue|[{\[]", "".join(public))
    shown = handouts.page_handout(draft, page).markdown
    assert not any(room.section.name in shown for room in hidden)


@pytest.mark.parametrize("kind", ["dungeon", "cave", "building"])
@pytest.mark.parametrize("seed", range(3))
def test_there_is_a_loop_and_no_shortcut_to_the_lair(kind, seed):
    _, _, made = generated(with_party(), Recipe(seed, {"setting": kind, "rooms": 8}))
    ways = " ".join(text for _, label, text in parts(made) if label == "Ways out")
    from_the_entrance = next(text for _, label, text in parts(made) if label == "Ways out")
    lair = next(e for e in made.sections if any("The leader" in part.text for part in e.parts))
    assert lair.heading.partition(".")[0] not in re.findall(r"\d+", from_the_entrance)
    assert len(re.findall(r"\d+", ways)) >= 2 * 8  # A tree has 7 passages, each told twice.


def test_a_seed_gives_one_place_and_a_reroll_changes_only_its_own_part():
    session, recipe = with_party(), Recipe(7, {"setting": "tomb", "rooms": 6})
    _, map, made = generated(session, recipe)
    _, again, same = generated(session, recipe)
    assert (parts(same), again.walls, again.ground) == (parts(made), map.walls, map.ground)
    before = {key: text for key, _, text in parts(made) if key}
    assert {key.split()[0] for key in before} >= {"name", "story", "room", "foes", "trap", "loot"}
    for key in before.keys() - {"layout", "story"}:
        _, other, remade = generated(session, recipe.rerolled(key))
        after = {key: text for key, _, text in parts(remade) if key}
        changed = {each for each in before if before[each] != after[each]}
        # Loot is kept in whatever the room now holds.
        assert changed - {key.replace("room", "loot")} | {key} == {key} <= changed
        assert other.walls == map.walls


def test_another_layout_keeps_the_rooms_and_their_foes():
    session, recipe = with_party(), Recipe(3, {"setting": "prison", "rooms": 6})
    made = [generated(session, each) for each in (recipe, recipe.rerolled("layout"))]
    kept = [{e for e in parts(m) if e[0].startswith(("room", "foes", "story"))} for *_, m in made]
    assert kept[0] == kept[1]
    assert made[0][1].walls != made[1][1].walls


def test_a_campaigns_own_table_takes_the_place_of_the_desks_and_keeps_its_secrets():
    session = with_party()
    row = Row("Den: A throne and a barrel stand here. %%The mayor did it. Props: throne%%")
    session.apply("Add", lambda draft: draft.put(Table(name="places: TOMB", rows=(row,))))
    draft, map, _ = generated(session, Recipe(1, {"setting": "tomb", "rooms": 2}))
    rooms = rooms_of(draft, map)
    assert [room.title for room in rooms] == ["1. Den", "2. Den"]
    assert sum(each.look == "throne" for each in map.props) == 2
    assert "The mayor did it" in rooms[0].text
    assert "mayor" not in without_secrets(rooms[0].page.text)


@pytest.mark.parametrize("seed", range(SEEDS // 3))
def test_a_painted_map_is_stocked_as_it_stands(seed):
    session, kind = with_party(), ("dungeon", "cave", "building", "wilds")[seed % 4]
    _, made, _ = generated(session, Recipe(seed, {"setting": kind, "rooms": 6}))
    stairs = tuple(each for each in made.props if kind_of(each).other_end)
    bare = replace(made, props=stairs, rooms=(), hazards=())
    session.apply("Paint", lambda draft: draft.put(bare))
    draft, map, _ = generated(session, Recipe(seed, {"map": bare.id}), "stock")
    assert (map.ground, map.walls, map.props[: len(stairs)]) == (bare.ground, bare.walls, stairs)
    assert len(map.rooms) == 6 if kind == "dungeon" else len(map.rooms) > 1
    assert draft.all(Encounter)
    assert_sound(draft, map)


def test_stocking_keeps_the_narrators_keys_and_groups():
    session = Session(new_campaigns.blank(SYSTEMS["mythlight"], "Test"))
    session.apply("Build", five_rooms.build)
    before = rooms_of(session.documents, session.documents.get(five_rooms.MAP, BattleMap))
    draft, map, _ = generated(session, Recipe(2, {"map": five_rooms.MAP}), "stock")
    for old, new in zip(before, rooms_of(draft, map), strict=True):
        assert (new.title, new.text[: len(old.text.rstrip())]) == (old.title, old.text.rstrip())
        assert not old.encounters() or new.encounters() == old.encounters()
    assert "Clue" in new.page.text
    assert "Clue" not in without_secrets(new.page.text)


def test_an_empty_table_and_too_many_rooms_are_refused_by_name():
    session = with_party()
    with pytest.raises(Refusal, match="from 1 to 100"):
        generated(session, Recipe(1, {"rooms": 101}))
    session.apply("Add", lambda draft: draft.put(Table(name="Places: traps")))
    with pytest.raises(Refusal, match="Places: traps"):
        generated(session, Recipe(1))


def test_every_row_names_only_props_that_exist():
    known = {*prop_kinds(), *(each.name.lower() for each in prop_sets())}
    rows = (row.text for table in tables("mythlight") for row in table.rows)
    lists = [found for text in rows for found in re.findall(r"Props: ([^.%]*)", text)]
    assert len(lists) > 150
    assert {name.strip(" 0123456789") for each in lists for name in each.split(",")} <= known


@pytest.mark.parametrize("rules", ["mythlight", "simple-attack"])
def test_a_place_is_one_step_and_its_fights_and_loot_can_be_played(rules):
    session = with_party(rules)
    before = list(session.documents)
    for _ in range(2):
        session.apply("Generate", lambda draft: GENERATORS["place"].run(draft, Recipe(5)))
    one, other = session.documents.all(BattleMap)
    assert other.name == f"{one.name} (2)"
    check(session.documents)
    rooms = rooms_of(session.documents, one)
    assert all(any(room.lines(kind) for room in rooms) for kind in LineKind)
    assert len(room_keys.sections(rooms[0].page.text)) == 5
    at = one.entrances[0].x, one.entrances[0].y
    session.apply("Enter", lambda d: token_placement.place_near(d, one.id, ["Ann", "Bo"], at))
    first = next(group for room in rooms for group in room.encounters())
    session.apply("Fight", lambda draft: fights.start(draft, first.id))
    assert session.documents.get(first.id, Encounter).active
    for _ in range(4):
        session.undo()
    assert sorted(session.documents, key=lambda e: e.id) == sorted(before, key=lambda e: e.id)


@pytest.mark.parametrize("setting", ["forest", "marsh", "mountain"])
def test_in_the_wilds_each_group_is_met_at_its_own_clearing(setting):
    draft, map, _ = generated(with_party(), Recipe(2, {"setting": setting}))
    token_edits.put(draft, map.id, {"Ann": (map.entrances[0].x, map.entrances[0].y)})
    draft.put(replace(draft.campaign, map=map.id))
    assert groups_in_sight(draft) == []
    for room in rooms_of(draft, map):
        token_edits.put(draft, map.id, {"Ann": tile_at((room.pin.x, room.pin.y))})
        assert groups_in_sight(draft) == room.encounters()


def test_simple_attack_has_skills_with_no_difficulty_for_every_feat_in_the_tables():
    rows = (row.text for table in tables("simple-attack") for row in table.rows)
    feats = {feat for text in rows for feat in re.findall(r"Check: (\w+)", text)}
    assert feats == set(place_data().skills["simple-attack"])
    draft, map, _ = generated(with_party("simple-attack"), Recipe(1, {"rooms": 9}))
    lines = [line for room in rooms_of(draft, map) for line in room.lines(LineKind.CHECK)]
    asked = {line.phrases[0].words for line in lines}
    assert {e.words for line in lines for e in line.phrases[1:]} == {"lock", "secret door", "trap"}
    assert "Searching" in asked
    assert asked <= set(place_data().skills["simple-attack"].values())


@pytest.mark.parametrize(("setting", "count"), [("inn", 20), ("tomb", 20), ("prison", 40)])
def test_no_two_rooms_have_one_secret(setting, count):
    _, _, made = generated(with_party(), Recipe(1, {"setting": setting, "rooms": count}))
    checks = [e.parts[2].text for e in made.sections if e.heading and e.parts[2].label == "Check"]
    assert len(set(checks)) == len(checks) >= 20


@pytest.mark.parametrize("seed", range(4))
def test_a_locked_door_is_told_from_both_sides_with_where_its_key_is(seed):
    draft, map, _ = generated(with_party(), Recipe(seed))
    rooms = rooms_of(draft, map)
    (holder,) = (room.pin.number for room in rooms if "Iron key" in room.text)
    beside = [room.text for room in rooms if "locked door to" in room.text]
    assert [f"Its key is in room {holder}" in text for text in beside] == [True, True]


def test_the_leaders_group_takes_the_health_that_a_forecast_finds_for_the_difficulty():
    session, recipe = with_party(), Recipe(3, {"difficulty": "deadly"})
    draft, _, made = generated(session, recipe)
    count = len(draft.get(made.target.encounter(draft), Encounter).roster)
    assert made.target.win == 0.4
    draft, _, made = generated(session, replace(recipe, fit=Fit((17,) * count, 0.41, 5)))
    lair = draft.get(made.target.encounter(draft), Encounter)
    assert lair.notes.startswith("The leader")
    assert {session.system.creatures.vitals(draft, e.creature).maximum for e in lair.roster} == {17}
    assert "a rested party wins about 40%" in " ".join(text for *_, text in parts(made))


def test_the_tables_of_places_are_marked_as_the_generators_own():
    own = {each.purpose for each in tables("mythlight") if each.name.startswith("Places:")}
    assert own == {Purpose.GENERATORS}


@pytest.mark.parametrize(("theme", "has_coins"), [("bandits", True), ("beasts", False)])
def test_people_carry_coins_for_the_ending_and_beasts_do_not(theme, has_coins):
    draft, _, _ = generated(with_party(), Recipe(1, {"theme": theme}))
    for group in draft.all(Encounter):
        assert any(draft.lookup(each.creature).coins.silver for each in group.roster) == has_coins
