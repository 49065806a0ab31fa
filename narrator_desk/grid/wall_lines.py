"""Pieces of wall, joined end to end into lines."""

from collections.abc import Iterable

from narrator_desk.grid.tiles import Point
from narrator_desk.grid.walls import Wall


def joined(walls: Iterable[Wall]) -> list[list[Point]]:
    """Each piece is in one line, which has a point only where it turns or ends."""
    onward: dict[Point, list[Point]] = {}
    for a, b in sorted({wall.ends for wall in walls if wall.length}):
        onward.setdefault(a, []).append(b)
        onward.setdefault(b, []).append(a)
    lines = []
    # Loose ends come first, so that no line starts in its middle. Rings are what is left.
    for start in sorted(onward, key=lambda point: (len(onward[point]) % 2 == 0, point)):
        while onward[start]:
            lines.append(_take_line(onward, start))
    return lines


def _take_line(onward: dict[Point, list[Point]], start: Point) -> list[Point]:
    line = [start]
    while ways := onward[here := line[-1]]:
        ahead = [way for way in ways if len(line) > 1 and _is_straight(line[-2], here, way)]
        there = (ahead or ways)[0]
        ways.remove(there)
        onward[there].remove(here)
        if ahead:
            line.pop()
        line.append(there)
    return line


def _is_straight(a: Point, b: Point, c: Point) -> bool:
    (x, y), (u, v) = (b[0] - a[0], b[1] - a[1]), (c[0] - b[0], c[1] - b[1])
    return x * v == y * u and x * u + y * v > 0
