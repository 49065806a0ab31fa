"""A place that the players have left stays as they last saw it, whatever is done to it."""

from collections.abc import Iterable
from functools import lru_cache

from narrator_desk.campaign.players import walls
from narrator_desk.campaign.players.sight import Outlook
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Box, Tile, tile_at
from narrator_desk.grid.walls import Walls
from narrator_desk.model.map.fog import Memory
from narrator_desk.model.map.maps import BattleMap, Hazard


@lru_cache(maxsize=4)
def at_present(outlook: Outlook) -> Memory:
    map = outlook.light.map
    return refreshed(outlook.fog.memory, map, Region(map.box, outlook.clear).trimmed())


def refreshed(memory: Memory, map: BattleMap, watched: Region) -> Memory:
    """With some tiles as they are now."""
    if not len(watched):
        return memory
    ground = memory.ground if memory.ground.box == map.box else memory.ground.reframed(map.box)
    cover = [each for each in memory.cover if not touches(each.box, watched)]
    cover += (each for each in map.obstacles if touches(each.box, watched))
    labels = [each for each in memory.labels if tile_at((each.x, each.y)) not in watched]
    labels += (e for e in map.notes if not e.secret and tile_at((e.x, e.y)) in watched)
    return Memory(
        ground.painted(watched, map.ground.array()[watched.box.slices]),
        walls.as_seen(memory.walls, map, watched),
        tuple(sorted(cover, key=lambda each: (each.box, each.grade))),
        _hazards(memory.hazards, (each for each in map.hazards if each.revealed), watched),
        tuple(sorted(labels, key=lambda each: (each.x, each.y, each.text))),
        map.background.asset if map.background else "",
        memory.seen_with(map).painted(watched, 1) if map.background else Memory().pictured,
    )


def carried(memory: Memory, box: Box) -> Memory:
    """Counted from the corner of the box that its map has been cut to."""
    dx, dy = -box.x, -box.y
    inside = filter(None, (wall.clipped(box) for wall in memory.walls))
    return Memory(
        memory.ground.reframed(box),
        Walls().changed(wall.shifted(dx, dy) for wall in inside),
        tuple(each.shifted(dx, dy) for each in memory.cover),
        tuple(each.shifted(dx, dy) for each in memory.hazards),
        tuple(each.shifted(dx, dy) for each in memory.labels),
        memory.picture,
        memory.pictured.reframed(box),
    )


def touches(box: Box, region: Region) -> bool:
    return box.meets(region.box) and any(tile in region for tile in box.tiles())


def _hazards(old: Iterable[Hazard], now: Iterable[Hazard], watched: Region) -> tuple[Hazard, ...]:
    """Only their tiles are kept."""
    tiles: dict[str, set[Tile]] = {e.id: {t for t in e.tiles if t not in watched} for e in old}
    for hazard in now:
        tiles.setdefault(hazard.id, set()).update(t for t in hazard.tiles if t in watched)
    found = (Hazard(id=id, name="").covering(frozenset(each)) for id, each in tiles.items() if each)
    return tuple(sorted(found, key=lambda each: (each.x, each.y, each.shape)))
