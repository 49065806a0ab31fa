"""Stocking a map that the narrator has painted or imported, whose rooms must first be found."""

import math
from collections.abc import Iterator

import numpy as np

from narrator_desk import limits
from narrator_desk.generators.balance import DIFFICULTY
from narrator_desk.generators.interface import Generated, Generator, Option, Recipe
from narrator_desk.generators.part_dice import Dice
from narrator_desk.generators.places import new_place
from narrator_desk.generators.places.settings import Area, Kind, Layout, Use
from narrator_desk.generators.places.stocking import Stocking
from narrator_desk.generators.places.survey import Survey
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model import places
from narrator_desk.model.documents import Documents, by_name, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.room_areas import tiles_of
from narrator_desk.refusal import Refusal

_LARGEST_ROOM, _MOST_PARTS, _PART_REACH = 170, 12, 6
_GROUNDS = {
    Kind.DUNGEON: (Ground.STONE, Ground.COBBLES),
    Kind.CAVE: (Ground.CAVE_FLOOR,),
    Kind.BUILDING: (Ground.WOOD, Ground.CARPET),
    Kind.WILDS: (Ground.GRASS, Ground.UNDERGROWTH, Ground.SAND, Ground.SNOW),
}


def _options(documents: Documents) -> list[Option]:
    maps = distinct_names(by_name(documents.all(BattleMap)))
    which = Option("map", "Map", next(iter(maps.values()), ""), maps)
    setting = Option("setting", "Place", "", {"As it looks": "", **new_place.setting_choices()})
    return [which, setting, new_place.theme_option(), DIFFICULTY]


def _make(draft: Draft, recipe: Recipe) -> Generated:
    map, dice = draft.get(recipe.word("map"), BattleMap), Dice(draft, recipe)
    survey = Survey(map)
    if len(survey.floor) > limits.STOCKED_TILES:
        raise Refusal(f"The desk stocks maps of up to {limits.STOCKED_TILES:,} tiles of floor.")
    start = _way_in(draft, map, survey)
    if not (start and (areas := _areas(map, survey, start))):
        raise Refusal(
            f"{map.name} has no floor of 3 × 3 tiles that can be reached from its way in."
        )
    setting, theme = new_place.chosen_setting(dice, _kind_of(map)), new_place.chosen_theme(dice)
    return Stocking(draft, dice, Layout(map, areas), setting, theme, start).stock()


def _kind_of(map: BattleMap) -> Kind:
    """By its commonest ground."""
    counts = np.bincount(map.ground.array().ravel(), minlength=len(Ground))
    shares = {kind: counts[list(grounds)].sum() for kind, grounds in _GROUNDS.items()}
    return max(shares, key=shares.__getitem__)


def _way_in(documents: Documents, map: BattleMap, survey: Survey) -> Tile | None:
    """Its entrance, or where the party is, or else the west end of the part with most doors."""
    tokens = places.occupants_of(documents, map.id).tokens
    party = (each for each in tokens if each.creature in documents.campaign.party_order)
    marked = [(each.x, each.y) for each in map.entrances] + [(each.x, each.y) for each in party]
    if found := next((tile for tile in marked if tile in survey.floor), None):
        return found
    doors = {tile for tile, _ in survey.doors}
    main = max(survey.pieces(survey.floor), key=lambda e: (len(e & doors), len(e)), default=())
    return min(main, default=None)


def _areas(map: BattleMap, survey: Survey, start: Tile) -> list[Area]:
    """The nearest is the entrance, and the furthest large one is the lair."""
    reached, openly = survey.walk([start]), survey.walk_openly(start)
    keyed = (Area(frozenset(tiles_of(map, pin) & reached.keys()), pin=pin) for pin in map.rooms)
    areas = [each for each in keyed if each.tiles]
    left = reached.keys() - {tile for each in areas for tile in each.tiles}
    areas += (Area(frozenset(tiles)) for tiles in _rooms(survey, left))
    areas.sort(key=lambda area: min(reached[tile] for tile in area.tiles))
    areas = areas[: limits.GENERATED_ROOMS]
    uses = [Use.SECRET if area.tiles.isdisjoint(openly) else Use.ORDINARY for area in areas]
    known = [n for n, use in enumerate(uses) if use is Use.ORDINARY] or range(len(areas))
    if known:
        uses[known[0]] = Use.ENTRANCE
        uses[max(known[len(known) // 2 :], key=lambda n: len(areas[n].tiles))] = Use.LAIR
    return [area._replace(use=use) for area, use in zip(areas, uses, strict=True)]


def _rooms(survey: Survey, floor: set[Tile]) -> Iterator[set[Tile]]:
    """Floor that is at least three tiles wide, as far as the doors."""
    squares = (Box(x, y, 2, 2) for x, y in floor)
    wide = {t for box in squares if survey.is_whole(box) for t in box.tiles()} & floor
    for piece in survey.pieces(wide, through_doors=False):
        inner = sorted(t for t in piece if piece.issuperset(Box(*t).grown(1).tiles()))
        if inner and len(piece) <= _LARGEST_ROOM:
            yield piece
        elif inner:
            yield from _parts(survey, piece, inner)


def _parts(survey: Survey, floor: set[Tile], inner: list[Tile]) -> Iterator[set[Tile]]:
    """Patches of a floor that is too large for one room, about evenly spread by k-means."""
    points, count = np.array(inner), min(math.ceil(len(floor) / 120), _MOST_PARTS)
    points = points[:: len(points) // 2000 + 1]
    middles = points[np.linspace(0, len(points) - 1, count).astype(int)].astype(float)
    for _ in range(8):
        apart = ((points[:, None] - middles) ** 2).sum(axis=2)
        for number in np.unique(nearest := apart.argmin(axis=1)):
            middles[number] = points[nearest == number].mean(axis=0)
    seeds = list(dict.fromkeys((x, y) for x, y in points[apart.argmin(axis=0)].tolist()))
    for seed in seeds:
        near = (
            t for t in Box(*seed).grown(_PART_REACH).tiles() if math.dist(t, seed) < _PART_REACH
        )
        own = {t for t in near if t in floor and min(seeds, key=lambda e: math.dist(e, t)) == seed}
        yield next(e for e in survey.pieces(own, through_doors=False) if seed in e)


GENERATOR = Generator("Stock a map", _options, _make)
