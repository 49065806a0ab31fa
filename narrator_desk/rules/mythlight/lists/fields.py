"""The fields of a catalogue's rows: prose with HTML in it, symbols, ranges and scaling."""

import re
from html import unescape

from narrator_desk.grid.templates import Shape
from narrator_desk.rules.mythlight.entries import Area
from narrator_desk.rules.mythlight.words import CHALLENGE_SCORES, Use

_SYMBOLS = {"◆": Use.ATTACK, "⬖": Use.ACTION, "◇": Use.REACTION}
_TYPES = {"reaction": Use.REACTION, "passive": Use.PASSIVE}
_TIERS = {"Simple": "Easy", "Medium": "Standard", "Complex": "Hard"}
_BREAK = re.compile(r"<br\s*/?>|</(?:p|li|div)>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
_STEP = re.compile(r"(\d{1,3}) \[lvl (\d{1,2})\]", re.I)
_TILES = r"(\d{1,3})[ -]?(?:unit|tile)s?"
_RADIUS = re.compile(rf"{_TILES} radius|(?:radius|aura|area) (\d{{1,3}})", re.I)
_CONE = re.compile(r"cone (\d{1,3})", re.I)
_DISTANCE = re.compile(rf"{_TILES}|line (\d{{1,3}})", re.I)
_SIGHT = 99


def prose(*passages: str) -> str:
    """Plain text, a line or more for each passage that is not blank."""
    text = unescape(_TAG.sub("", _BREAK.sub("\n", "\n".join(passages))))
    lines = (line.strip(" |\t\r") for line in text.split("\n"))
    return "\n".join(filter(None, lines))


def headed(heading: str, text: str) -> str:
    return f"{heading}: {text}" if text and text != "None" else ""


def first_number(text: str, otherwise: int = 0) -> int:
    found = re.search(r"[0-9]{1,3}", text)
    return int(found[0]) if found else otherwise


def tier_cs(tier: str) -> int:
    return CHALLENGE_SCORES.get(_TIERS.get(tier, tier), 0)


def use_of_symbols(symbols: str) -> Use:
    if action := next((use for symbol, use in _SYMBOLS.items() if symbol in symbols), None):
        return action
    if "☀" in symbols:
        return Use.AT_REST
    return Use.FREE if "🗲" in symbols else Use.PASSIVE


def use_of_type(type: str) -> Use:
    return _TYPES.get(type.casefold(), Use.ACTION)


def uses(symbols: str, scaling: str) -> tuple[tuple[int, int], ...]:
    """`Uses 🗲: 1 [lvl 1] 2 [lvl 6]`. Beside another figure, as in `+2/1`, they come last."""
    heading, _, steps = scaling[max(scaling.find("Uses"), 0) :].partition(":")
    found = _STEP.findall(steps) if "Uses" in heading else []
    by_level = tuple((int(level), int(count)) for count, level in found)
    return by_level or (((1, 1),) if "🗲" in symbols else ())


def reach(text: str) -> tuple[int, Area | None]:
    """The range, which is 0 for `Self` and for what spreads from its user, and any area."""
    if cone := _CONE.search(text):
        return 0, Area(Shape.CONE, int(cone[1]))
    radius = _RADIUS.search(text)
    area = Area(Shape.RADIUS, int(radius[1] or radius[2])) if radius else None
    rest = _RADIUS.sub("", text).casefold()
    if distance := _DISTANCE.search(rest):
        return int(distance[1] or distance[2]), area
    if "sight" in rest:
        return _SIGHT, area
    return (0 if area or "self" in rest else 1), area
