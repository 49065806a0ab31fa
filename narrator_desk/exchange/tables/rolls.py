"""The test that finds a table's rolls, which is that they cover a die, and which die that is."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from narrator_desk.campaign.tables.editing import D66, read_dice
from narrator_desk.dice.in_text import find_dice
from narrator_desk.exchange.tables.grid import SAMPLE
from narrator_desk.exchange.tables.ranges_from_dates import ranges_from_date, with_serials_as_dates
from narrator_desk.model.tables.chances import dice_range, plain_die
from narrator_desk.model.tables.roll_ranges import RollRange, read_range
from narrator_desk.model.tables.table import Row
from narrator_desk.refusal import Refusal

USUAL_SIDES = 4, 6, 8, 10, 12, 20, 100
NO_ROLL = "", "-", "–", "—"


def is_roll(cell: str) -> bool:
    return bool(read_range(cell) or ranges_from_date(cell))


def ranges_in(cells: Iterable[str]) -> list[RollRange]:
    """Of those that are rolls."""
    rolls = with_serials_as_dates([*cells])
    return [it for cell in rolls if (it := read_range(cell) or (*ranges_from_date(cell), None)[0])]


def unnumbered(cells: Sequence[str]) -> list[int]:
    """Which may be no rolls. That a long column has none below its top is quick to see."""
    plain = all(rest := cells[SAMPLE:]) and not "".join(rest).encode().strip(b"0123456789-")
    looked_at = enumerate(cells[:SAMPLE] if plain else cells)
    return [n for n, cell in looked_at if "d" in cell or not cell[:1].isdecimal()]


def between(lows: Sequence[str], highs: Sequence[str]) -> list[str]:
    """Rolls that were typed in two cells."""
    return [f"{low} to {high}" if high else low for low, high in zip(lows, highs, strict=True)]


def coverage(ranges: Sequence[RollRange]) -> float:
    """1 if they cover a die, in any order. Each gap or overlap takes a row's share off."""
    if not ranges:
        return 0
    lows, highs = {low for low, _ in ranges}, {high for _, high in ranges if high is not None}
    ends = {end for end in lows | highs if end is not None} or {1}
    dice = _fitting(ends)
    after = {high + (5 if dice == D66 and high % 10 == 6 else 1) for high in highs}
    starts_a_die = bool(dice) or None in lows or min(ends) in (0, 1)
    return min((len(after & lows) + starts_a_die) / len(ranges), 1)


def covers(ranges: Sequence[RollRange]) -> bool:
    """Well enough for a table that was typed with a slip or two."""
    return len(ranges) > 1 and coverage(ranges) > 0.5


def dice_named(text: str) -> list[str]:
    """The dice in some words, such as `d66 Roll` or `d6/d12`, in their usual form."""
    named = []
    for written in find_dice(text):
        with suppress(Refusal):
            named.append(read_dice(written.text))
    return named


def choose_dice(rows: Sequence[Row], stated: Sequence[str], nearby: str) -> tuple[str, list[str]]:
    """The dice and any notice. Dice that are merely `nearby` count only if they fit the rows."""
    if stated and rows and dice_range(stated[0]) == (rows[0].low, rows[-1].high):
        return stated[0], []  # As in most tables, which is quick to see however long they are.
    lows = [row.low for row in rows if row.low is not None]
    highs = [row.high for row in rows if row.high is not None]
    ends = sorted(lows + highs) or [1]  # Two runs that are mostly in order already.
    low, high = ends[0], ends[-1]
    open_below, open_above = len(lows) < len(rows), len(highs) < len(rows)
    for dice in [*stated, *reversed(dice_named(nearby))]:
        least, most = dice_range(dice)
        if (least == low or open_below) and (most == high or open_above):
            return dice, []
        if dice in stated and (least, most) == (low + 1, high + 1) and low == 0:
            return f"{dice} - 1", []
    if stated:
        return stated[0], []
    low = min(low, 1) if open_below else low
    dice = read_dice(_fitting({low, *ends}) or f"{plain_die(high - low + 1)} {low - 1:+}")
    return dice, [] if low == 1 else [f"No dice are named, so it is rolled on {dice}."]


def _fitting(ends: set[int]) -> str:
    """Usual dice that reach from the lowest to the highest, if there are any."""
    low, high = min(ends), max(ends)
    if (low, high) == (11, 66) and all(1 <= end % 10 <= 6 for end in ends):
        return D66
    if 1 < low <= 4 and high % low == 0 and high // low in USUAL_SIDES:
        return f"{low}d{high // low}"
    return plain_die(high) if low == 1 else ""
