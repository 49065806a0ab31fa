"""Where to put an area, for it to catch the most of one side and the least of the other."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.rules.tactics import Option
from narrator_desk.tactics.board import Fighter
from narrator_desk.tactics.footwork import Footwork
from narrator_desk.tactics.geometry import Geometry, outline
from narrator_desk.tactics.outlook import Outlook
from narrator_desk.tactics.trials import NOTHING, area_of

CAUGHT_WITH_NO_MAP = 3
_MOST_TRIED = 4
"""Of the best places for it, before walls and the way there are looked at."""
_MOST_STANDS = 10
_WIDE = 6
"""The size past which it is simply put on one of its targets."""


class Placing(NamedTuple):
    worth: float
    stand: Tile | None
    area: Template | None
    caught: list[Fighter]


def best_placing(
    outlook: Outlook, footwork: Footwork | None, option: Option, spare: int
) -> Placing | None:
    """`spare` is the actions that it has to move with."""
    me, price = outlook.me, outlook.price(option)
    hostile = option in outlook.profile.against_foes
    wanted = outlook.in_sight if hostile else outlook.allies
    if not (footwork and (layout := outlook.board.layout)):
        aims = sorted((outlook.aim(option, e) for e in wanted), key=lambda aim: -aim.worth)
        aims = aims[:CAUGHT_WITH_NO_MAP]
        worth = sum(aim.worth + price for aim in aims) - price
        return Placing(worth, None, None, [aim.target for aim in aims])
    assert option.area
    shape, size = option.area
    far = option.reach + 2 * size + footwork.tiles_for(spare) + 1
    near = [e for e in outlook.board.fighters.values() if e.box and outlook.distance_to(e) <= far]
    near = sorted(
        (e for e in near if _is_caught(outlook, option, e, hostile)), key=outlook.distance_to
    )
    worths = {each: _worth(outlook, option, each) for each in near}
    if not any(worth > 0 for worth in worths.values()):
        return None
    if not option.reach and (hostile or shape.is_aimed):
        worths.pop(me, None)
    tried = _from_afar if option.reach else _from_itself
    best = None
    for stand, area in tried(footwork, option, worths, spare):
        caught = _caught(layout.geometry, footwork, stand, area, worths, me)
        worth = sum([worths[each] for each in caught]) - price + footwork.merit(stand)
        if caught and (not best or worth > best.worth):
            best = Placing(worth, stand, area, sorted(caught, key=lambda each: -worths[each]))
    return best


def _is_caught(outlook: Outlook, option: Option, other: Fighter, hostile: bool) -> bool:
    if option.selective and all(
        each == NOTHING for each in outlook.aim(option, other).trial.effects
    ):
        return False
    return bool(other.health) or not (other.out or (hostile and not outlook.may_harm(other)))


def _worth(outlook: Outlook, option: Option, other: Fighter) -> float:
    """One whom it does not know of is caught all the same."""
    if other.side.opposes(outlook.me.side) and other not in outlook.in_sight:
        return 0
    aim = outlook.aim(option, other)
    return aim.worth + aim.cost


def _caught(
    geometry: Geometry,
    footwork: Footwork,
    stand: Tile,
    area: Template,
    worths: dict[Fighter, float],
    me: Fighter,
) -> list[Fighter]:
    tiles = geometry.covered_by(area)
    boxes = ((each, footwork.box_at(stand) if each is me else each.box) for each in worths)
    return [each for each, box in boxes if box and not tiles.isdisjoint(box.tiles())]


def _from_afar(
    footwork: Footwork, option: Option, worths: dict[Fighter, float], spare: int
) -> Iterator[tuple[Tile, Template]]:
    """Each creature adds its worth to every middle from which it would be caught."""
    assert option.area
    shape, size = option.area
    marks = [each.box for each, worth in worths.items() if each.box and worth > 0]
    middles = [Box(*mark[:2]) for mark in marks[:_MOST_TRIED]]
    if size <= _WIDE:
        totals, offsets = defaultdict[Tile, float](float), outline(Template(shape, Box(0, 0), size))
        for each, worth in worths.items():
            if (box := each.box) and worth:
                for tile in {(x - dx, y - dy) for x, y in box.tiles() for dx, dy in offsets}:
                    totals[tile] += worth
        ranked = sorted(
            totals, key=lambda tile: (-round(totals[tile], 3), _spread(tile, marks), tile)
        )
        middles = [Box(*tile) for tile in ranked[:_MOST_TRIED]] + middles[:2]
    for middle in (each for each in middles if footwork.layout.field.map.box.holds(each[:2])):
        area = Template(shape, middle, size)
        if footwork.reaches(footwork.here, option, middle):
            yield footwork.here, area
        elif stand := next(footwork.stands(option, middle, spare), None):
            yield stand, area


def _spread(tile: Tile, marks: list[Box]) -> int:
    return abs(tile[0] - marks[0].x) + abs(tile[1] - marks[0].y)


def _from_itself(
    footwork: Footwork, option: Option, worths: dict[Fighter, float], spare: int
) -> Iterator[tuple[Tile, Template]]:
    """From where it is, and from the places that it can reach which are nearest its targets."""
    marks = [each.box for each, worth in worths.items() if each.box and worth > 0][:_MOST_TRIED]
    stands = [footwork.here]
    if marks and footwork.tiles_for(spare):
        x, y = (sum(mark[axis] for mark in marks) / len(marks) for axis in (0, 1))
        free = footwork.places(spare)
        stands += sorted(free, key=lambda t: abs(t[0] - x) + abs(t[1] - y))[:_MOST_STANDS]
    ways = (
        (stand, area_of(option, footwork.box_at(stand), mark)) for stand in stands for mark in marks
    )
    placed = [(stand, area) for stand, area in dict.fromkeys(ways) if area]

    def promise(way: tuple[Tile, Template]) -> float:
        tiles = outline(way[1])
        inside = (worth for each, worth in worths.items() if each.box and each.box[:2] in tiles)
        return sum(inside) + footwork.merit(way[0])

    yield from sorted(placed, key=promise, reverse=True)[:_MOST_TRIED]
