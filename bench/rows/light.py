"""Lighting and relighting every tile, against npm's visibility-polygon."""

import json
import random
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from bench.measure import output, seconds
from bench.table import Faster, Row
from narrator_desk.grid.light_types import Light
from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.walls import Wall, WallKind, Walls
from narrator_desk.model.map.battle_map import BattleMap

RADIUS = 12
ROUNDS = 15
PACKAGE = "visibility-polygon@1.1.0"
FOLDER = Path(__file__).parents[2] / "build" / "baselines" / PACKAGE
# Side, walls, lights, and how many times faster lighting and relighting should be.
SCENES = ((100, 3_000, 100, 2, 15), (250, 20_000, 500, 3, 100))

_BASELINE = f"""
const {{ computeViewport }} = require(process.argv[1] + "/node_modules/visibility-polygon");
const {{ walls, lights }} = require(process.argv[1] + "/scene.json");
const times = Array.from({{ length: {ROUNDS} }}, () => {{
  const start = performance.now(), r = {RADIUS};
  for (const [x, y] of lights) computeViewport([x, y], walls, [x - r, y - r], [x + r, y + r]);
  return (performance.now() - start) / 1000;
}});
console.log(JSON.stringify(times));
"""


def scene(side: int, walls: int, lights: int) -> tuple[BattleMap, list[Light]]:
    """Walls on tile edges, a tenth of them slanted, none crossing another; lights off-centre."""
    rng = random.Random(side)
    steps = [(1, 0), (0, 1)] * 9 + [(1, 1), (1, 0.5)]
    built: set[Wall] = set()
    while len(built) < walls:
        x, y, (dx, dy) = rng.randrange(side), rng.randrange(side), rng.choice(steps)
        built.add(Wall.between((x, y), (x + dx, y + dy)))
    map = replace(
        BattleMap.blank("Bench", side, side), walls=Walls().changed(sorted(built, key=str))
    )
    spots = [(rng.uniform(0, side), rng.uniform(0, side)) for _ in range(lights)]
    return map, [Light(x, y, RADIUS / 2, RADIUS) for x, y in spots]


def _baseline(map: BattleMap, lights: list[Light]) -> float:
    if not (FOLDER / "node_modules").is_dir():
        FOLDER.mkdir(parents=True, exist_ok=True)
        output([shutil.which("npm") or "npm", "install", "--silent", "--prefix", FOLDER, PACKAGE])
    scene = {"walls": [wall.ends for wall in map.walls], "lights": [(li.x, li.y) for li in lights]}
    (FOLDER / "scene.json").write_text(json.dumps(scene))
    return float(median(json.loads(output(["node", "-e", _BASELINE, FOLDER]))))


def _levels(lighting: Lighting, map: BattleMap) -> object:
    return lighting.levels(map.ambient, map.zones)


def _trials(map: BattleMap, lights: list[Light], n: int) -> list[Callable[[], object]]:
    """Lighting afresh, then after a door and a torch that no earlier round has moved."""
    lit = Lighting.of(map.sight_barriers(), lights)
    door = random.Random(n).choice(list(map.walls))
    opened = replace(map, walls=map.walls.changed([replace(door, kind=WallKind.DOOR, open=True)]))
    moved = [*lights[:n], replace(lights[n], x=lights[n].x + 1), *lights[n + 1 :]]
    return [
        lambda: _levels(Lighting.of(map.sight_barriers(), lights), map),
        lambda: _levels(lit.updated(opened.sight_barriers(), lights), opened),
        lambda: _levels(lit.updated(map.sight_barriers(), moved), map),
    ]


def rows() -> Iterator[Row]:
    for side, walls, count, afresh, again in SCENES:
        map, lights = scene(side, walls, count)
        baseline = _baseline(map, lights)
        rounds = [[seconds(work) for work in _trials(map, lights, n)] for n in range(ROUNDS)]
        works = ("Light", afresh), ("Relight after a door", again), ("Relight after a torch", again)
        for (work, target), times in zip(works, zip(*rounds, strict=True), strict=True):
            name = f"{work}, {side}x{side}"
            yield Row(name, median(times), "visibility-polygon", baseline, Faster(target))
