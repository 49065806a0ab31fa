"""The rulebook's notation, such as `[circle-1]d6` and `[tier] hours`, worked out."""

import re
from functools import lru_cache

from msgspec import Struct

from narrator_desk.dice.notation import parse
from narrator_desk.model.questions import Answers
from narrator_desk.refusal import Refusal
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.simple_attack import constants
from narrator_desk.rules.simple_attack.constants import odd, tier

_BRACKETS = re.compile(r"\[([^\]]*)\]")
_SUM = re.compile(r"[+-]?\w+([+-]\w+)*")
_PLAIN_D6 = re.compile(r"d6(?![!0-9])", re.IGNORECASE)
_DURATION = re.compile(rf"(.+?) *({'|'.join(TIME_UNITS)})s?")


class Scale(Struct, frozen=True):
    """What the words in brackets stand for."""

    level: int
    circle: int = 1
    weapon: int = 1
    hp: int = 1

    def words(self) -> dict[str, int]:
        level = self.level
        ranks = {"lvl": level, "level": level, "odd": odd(level), "tier": tier(level)}
        return ranks | {"circle": self.circle, "weapon": self.weapon, "hp": self.hp}


@lru_cache(maxsize=4096)
def fill(formula: str, scale: Scale) -> str:
    """Put numbers in the place of the brackets. What is not a sum of known words stays as it is."""
    words = scale.words()

    def number(brackets: re.Match[str]) -> str:
        inside = brackets[1].replace(" ", "").replace("−", "-").lower()
        parts = re.findall(r"([+-]?)(\w+)", inside)
        if not _SUM.fullmatch(inside) or not all(w in words or w.isdecimal() for _, w in parts):
            return brackets[0]
        return str(max(sum(int(f"{sign}{words.get(word, word)}") for sign, word in parts), 0))

    return _BRACKETS.sub(number, formula)


def roll(
    ask: Answers, key: str, label: str, formula: str, scale: Scale, explode: bool = False
) -> int:
    filled = fill(formula, scale)
    if filled.isdecimal():
        return int(filled)
    return ask.roll(key, label, parse(_PLAIN_D6.sub("d6!", filled) if explode else filled)).total


def look_up(table: tuple[str, ...], formula: str, scale: Scale) -> str:
    """A range, area or duration: a bare number is a circle of the table."""
    filled = fill(formula, scale)
    return table[min(max(int(filled), 1), len(table)) - 1] if filled.isdecimal() else filled


def duration(formula: str, scale: Scale) -> str:
    """Such as `1d6 minutes`. Durations parted by slashes are one for each circle."""
    each = formula.split("/")
    lasts = look_up(constants.DURATIONS, each[min(scale.circle, len(each)) - 1].strip(), scale)
    return lasts.removesuffix("s") if lasts.startswith("1 ") else lasts


def rounds(ask: Answers, formula: str, scale: Scale) -> int:
    """A duration, rolled. One attack takes a round."""
    lasts = duration(formula, scale)
    if lasts == constants.ONE_ATTACK:
        return 1
    count, unit = _split(lasts)
    return max(roll(ask, unit, f"{unit.title()}s", count, scale), 1) * TIME_UNITS[unit]


def read_amount(formula: str) -> str:
    """The formula as it is, or a refusal that says what is wrong with it."""
    if formula.strip():
        parse(fill(formula, Scale(constants.MAX_LEVEL, constants.CIRCLES[-1])))
    return formula.strip()


def read_duration(formula: str) -> str:
    for circle in constants.CIRCLES:
        if (lasts := duration(formula, Scale(1, circle))) not in ("", constants.ONE_ATTACK):
            parse(_split(lasts)[0])
    return formula.strip()


def _split(lasts: str) -> tuple[str, str]:
    match = _DURATION.fullmatch(lasts)
    if not match:
        raise Refusal(f"“{lasts}” is not a duration. Write one like 1d6 rounds or [tier] hours.")
    return match[1], match[2]
