"""Which dice a table is rolled with, from what is written near it or else from its rows."""

import re
from collections.abc import Iterator, Sequence

from narrator_desk.campaign.tables.editing import D66, read_dice
from narrator_desk.model.tables.chances import dice_range, plain_die
from narrator_desk.model.tables.table import Row
from narrator_desk.refusal import Refusal

_ONE = r"[0-9]*d(?:[0-9]+|%)!?(?:k[hl]?[0-9]*)?"
DICE = re.compile(
    rf"(?<![\w%]){_ONE}(?:\s*[-+]\s*(?:{_ONE}|[0-9]+))*(?![\w%])", re.IGNORECASE | re.ASCII
)
_USUAL_SIDES = 4, 6, 8, 10, 12, 20


def named_in(text: str) -> Iterator[str]:
    """The dice that some words name, such as `d66 Roll` or `d6/d12`, or that they spell in full."""
    text = text.replace("−", "-")
    if DICE.search(text) and (whole := _readable(text)):
        yield whole
        return
    for written in DICE.findall(text):
        if dice := _readable(re.sub(r"(?i)d00\b", "d100", written)):
            yield dice


def choose_dice(rows: Sequence[Row], stated: Sequence[str], nearby: str) -> tuple[str, list[str]]:
    """The dice and any notice. Dice that are merely `nearby` count only if they fit the rows."""
    lows = [row.low for row in rows if row.low is not None]
    highs = [row.high for row in rows if row.high is not None]
    ends = sorted(lows + highs) or [1]  # Two runs that are mostly in order already.
    low, high = ends[0], ends[-1]
    open_below, open_above = len(lows) < len(rows), len(highs) < len(rows)
    for dice in [*stated, *reversed(list(named_in(nearby)))]:
        least, most = dice_range(dice)
        if (least == low or open_below) and (most == high or open_above):
            return dice, []
        if dice in stated and (least, most) == (low + 1, high + 1) and low == 0:
            return f"{dice} - 1", []
    if stated:
        return stated[0], []
    dice = read_dice(_fitting(min(low, 1) if open_below else low, high, {*lows, *highs}))
    return dice, [] if low == 1 else [f"No dice are named, so it is rolled on {dice}."]


def _fitting(low: int, high: int, ends: set[int]) -> str:
    if (low, high) == (11, 66) and all(1 <= end % 10 <= 6 for end in ends):
        return D66
    if 1 < low <= 4 and high % low == 0 and high // low in _USUAL_SIDES:
        return f"{low}d{high // low}"
    return plain_die(high - low + 1) + (f" {low - 1:+}" if low != 1 else "")


def _readable(text: str) -> str:
    try:
        return read_dice(text)
    except Refusal:
        return ""
