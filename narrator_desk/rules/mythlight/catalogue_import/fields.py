"""The fields of a catalogue's rows: prose with HTML in it, symbols, ranges and scaling."""

import re
from collections.abc import Mapping
from html import unescape

from narrator_desk.grid.area_templates import Shape
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.rules.mythlight.catalogue_entries import Area
from narrator_desk.rules.mythlight.enums import ActionType

ByLevel = tuple[tuple[int, int], ...]
"""The rows of a table of scaling: from each level, an amount."""

_SYMBOLS = {"◆": ActionType.ATTACK, "⬖": ActionType.ACTION, "◇": ActionType.REACTION}
_TYPES = {"reaction": ActionType.REACTION, "passive": ActionType.PASSIVE}
_BREAK = re.compile(r"<br\s*/?>|</(?:p|li|div)>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
_COLUMNS = re.compile(r"([XY🗲](?:/[XY🗲])*|Uses) ?:")
_STEP = re.compile(r"(?<![\w./+-])([+-]?\d{1,3}(?:/[+-]?\d{1,3})*) \[lvl (\d{1,2})\]", re.I)
_TILES = r"(\d{1,3})[ -]?(?:unit|tile)s?"
_RADIUS = re.compile(rf"{_TILES} radius|(?:radius|aura|area) (\d{{1,3}})", re.I)
_SQUARE = re.compile(r"(\d{1,3}) ?[×x] ?\1 area", re.I)
_AIMED = re.compile(r"\b(?:cone|line)\b", re.I)
_DISTANCE = re.compile(_TILES, re.I)
_SIGHT = 99


def prose(*passages: str) -> str:
    """Plain text, a line or more for each passage that is not blank."""
    text = unescape(_TAG.sub("", _BREAK.sub("\n", "\n".join(passages))))
    lines = (line.strip(" |\t\r") for line in text.split("\n"))
    return "\n".join(filter(None, lines))


def without_symbols(text: str) -> str:
    """Without the symbol for limited uses, which few fonts have."""
    return text.replace("Uses 🗲:", "Uses: ").replace("🗲", "uses").replace("  ", " ")


def with_heading(heading: str, text: str) -> str:
    return f"{heading}: {text}" if text and text != "None" else ""


def first_number(text: str, otherwise: int = 0) -> int:
    found = re.search(r"[0-9]{1,3}", text)
    return int(found[0]) if found else otherwise


def tier_cs(tier: str, tiers: Mapping[int, str]) -> int:
    return next((cs for cs, name in tiers.items() if name == tier), 0)


def use_of_symbols(symbols: str) -> ActionType:
    if action := next((use for symbol, use in _SYMBOLS.items() if symbol in symbols), None):
        return action
    if "☀" in symbols:
        return ActionType.AT_REST
    return ActionType.FREE if "🗲" in symbols else ActionType.PASSIVE


def use_of_type(type: str) -> ActionType:
    return _TYPES.get(type.casefold(), ActionType.ACTION)


def scales(text: str) -> dict[str, ByLevel]:
    """Each column of a table such as `Uses/Damage 🗲/X: 1/+3 [lvl 1] 2/+4 [lvl 6]`."""
    if not (heading := _COLUMNS.search(text)):
        return {}
    columns = heading[1].replace("Uses", "🗲").split("/")
    rows = [(int(level), cells.split("/")) for cells, level in _STEP.findall(text, heading.end())]
    return {
        column: tuple((level, int(cells[place])) for level, cells in rows if cells[place:])
        for place, column in enumerate(columns)
    }


def as_amount(rows: ByLevel) -> Amount:
    steps = [str(amount) if level <= 1 else f"{amount} at {level}" for level, amount in rows]
    return rows[0][1] if len(rows) == 1 and rows[0][0] <= 1 else f"[{', '.join(steps)}]"


def uses(symbols: str, scaling: str) -> Amount:
    rows = scales(scaling).get("🗲")
    return as_amount(rows) if rows else int("🗲" in symbols)


def family(parameters: str) -> tuple[str, bool]:
    """`★ Conduit ⫘ Level 6+` is of the Conduit family, and the star makes it unique."""
    own = parameters.partition("⫘")[0].strip()
    return own.lstrip("★▲ "), own.startswith("★")


def needs(parameters: str) -> str:
    bare = re.sub(r"★req|[★▲]", "", parameters.partition("⫘")[2])
    return " ".join(bare.replace(" &", ",").replace("/", " or ").split())


def reach(text: str) -> tuple[int, Area | None]:
    """The range, which is 0 for `Self` and for what spreads from its user, and any area."""
    if aimed := _AIMED.search(text):
        return 0, Area(Shape(aimed[0].casefold()), first_number(text, 1))
    area = None
    if radius := _RADIUS.search(text):
        area = Area(Shape.RADIUS, int(radius[1] or radius[2]))
    elif square := _SQUARE.search(text):
        area = Area(Shape.SQUARE, int(square[1]))
    rest = _RADIUS.sub("", text).casefold()
    if distance := _DISTANCE.search(rest):
        return int(distance[1]), area
    if "sight" in rest:
        return _SIGHT, area
    return (0 if area or "self" in rest else 1), area
