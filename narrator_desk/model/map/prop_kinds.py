"""The props that come with the desk, read from `resources/props/` on first use."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Literal

import msgspec

from narrator_desk.grid.light_types import Light
from narrator_desk.model.documents import Value
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import CoverGrade, Prop
from narrator_desk.resource_paths import resource

Level = Literal["floor", "low", "tall", "top"]
LEVELS: tuple[Level, ...] = "floor", "low", "tall", "top"
"""In the order that they are drawn. What is on `top` may stand on furniture."""
_PLAIN = {
    None: "sack",
    CoverGrade.FLIMSY: "barricade",
    CoverGrade.STURDY: "crate",
    CoverGrade.REINFORCED: "iron crate",
    CoverGrade.HALF: "boulder",
    CoverGrade.FULL: "stone block",
}


class PropKind(Value, frozen=True):
    name: str
    group: str
    words: tuple[str, ...] = ()
    """Other names for it."""
    themes: tuple[str, ...] = ()
    """Where it is found, for a search."""
    size: tuple[int, int] = 1, 1
    level: Level = "low"
    cover: CoverGrade | None = None
    underfoot: str = ""
    """The name of a `Ground`."""
    light: tuple[float, float, str] | None = None
    """Its bright and dim radius, and its colour."""
    hidden: bool = False
    other_end: str = ""
    """What it is on the map that it leads to. With none, it leads nowhere."""
    repeats: bool = False
    """Whether a larger one is a row of them, and not one that is stretched."""
    shapes: tuple[str, ...] = ()
    """Its drawing, in the language of `ui/drawing/map/props/shapes.py`."""


class PropSet(Value, frozen=True):
    """Several props that are put down by one click or, as a `mix`, scattered."""

    name: str
    words: tuple[str, ...] = ()
    parts: tuple[tuple[str, int, int, int], ...] = ()
    """Each a look, its x and y, and its turn."""
    mix: tuple[str, ...] = ()

    def props(self) -> tuple[Prop, ...]:
        if self.mix:
            return tuple(map(new_prop, self.mix))
        turned = ((new_prop(look).turned(turn), x, y) for look, x, y, turn in self.parts)
        return tuple(each.shifted(x - each.x, y - each.y) for each, x, y in turned)


@cache
def prop_kinds() -> Mapping[str, PropKind]:
    data = resource("props", "kinds.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, PropKind])


@cache
def prop_sets() -> tuple[PropSet, ...]:
    data = resource("props", "sets.json").read_bytes()
    return msgspec.json.decode(data, type=tuple[PropSet, ...])


def new_prop(look: str, x: int = 0, y: int = 0) -> Prop:
    kind = prop_kinds()[look]
    return Prop(
        x=x,
        y=y,
        name=kind.name,
        look=look,
        width=kind.size[0],
        height=kind.size[1],
        grade=kind.cover,
        underfoot=Ground[kind.underfoot.upper()] if kind.underfoot else None,
        shine=Light(0, 0, *kind.light) if kind.light else None,
        hidden=kind.hidden,
    )


def look_of(prop: Prop) -> str:
    """One with no look that this desk knows is drawn as something plain that gives its cover."""
    return prop.look if prop.look in prop_kinds() else _PLAIN[prop.grade]


def kind_of(prop: Prop) -> PropKind:
    return prop_kinds()[look_of(prop)]


def level_of(prop: Prop) -> Level:
    if prop.picture:
        return "low" if prop.grade else "floor"
    return kind_of(prop).level


def stacking(prop: Prop) -> tuple[object, ...]:
    """Sorts from the bottom up, by nothing that players cannot see."""
    level, area = LEVELS.index(level_of(prop)), prop.width * prop.height
    return level, -area, prop.y, prop.x, prop.look, prop.turn


def look_for(name: str) -> str:
    """What a name such as `Shelf of bottles` speaks of, unless that may be a secret."""
    if re.search("secret|hidden|concealed|disguised", name.casefold()):
        return ""
    head = re.split(r" (?:of|with|in|on|by) |[,(:]", name.casefold())[0]
    found = [
        (match.end(), len(word), word == look, look)
        for look, kind in prop_kinds().items()
        if not kind.hidden
        for word in (look, *kind.words)
        if (match := re.search(rf"\b{word}(e?s)?\b", head))
    ]
    return max(found)[-1] if found else ""
