"""The totals that give a row, as people write them: `4`, `01–60`, `97-00`, `10+`, `2 or less`."""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import le

from msgspec import json

from narrator_desk.model.wording import unicode_minus

RollRange = tuple[int | None, int | None]
"""The lowest and the highest. An open end is `None`."""

_NUMBER = r"([-−–]?[0-9]{1,9})(?:[.,]0+(?![0-9]))?"
_DASH = r"(?:[-‐‑‒–—−~〜]{1,2}|\.{2,3}|…|to)"
_BETWEEN = re.compile(rf"{_NUMBER}(?:\s*{_DASH}\s*{_NUMBER})?")
_UPWARD = re.compile(
    rf"{_NUMBER}\s*(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater))|(?:≥|>=)\s*{_NUMBER}"
)
_DOWNWARD = re.compile(
    rf"{_NUMBER}\s*(?:[-–−]|(?:or|and|&) (?:less|lower|below|under|fewer))"
    rf"|(?:≤|<=|up to)\s*{_NUMBER}"
)
_BEYOND = re.compile(rf"([<>])\s*{_NUMBER}")
_PLAIN_COLUMN = re.compile(r"(?:[1-9][0-9]{0,8}+(?:-[1-9][0-9]{0,8}+)?+\n)++")
_LISTED = re.compile(r"[0-9]{1,9}(?:(?:, ?|,? (?:or|and|&) )[0-9]{1,9})+")
_LEADING = re.compile(
    r"([-−]?\d+(?:\s*(?:[-‐‑‒–—−]|to)\s*[-−]?\d+|(?:, ?\d\d?)+|\+| or (?:less|more|lower|higher))?)"
    r"(?:[.):]\s*(?!\d)|[.):]?\s+(?:[-–—:]\s+)?|$)(.*)"
)
_TO_COMMAS = str.maketrans("- \n", ",,,")
_SCIENTIFIC = re.compile(r"(?<![0-9.])[0-9](?:\.[0-9]+)?e\+0[0-8]\b")
"""A spreadsheet's `1.20E+01`."""
_FULL_WIDTH = {ord("！") + n: ord("!") + n for n in range(94)}
"""Not NFKC, which would read a footnote's `6¹` as 61."""


def read_range(text: str) -> RollRange | None:
    """Nothing, if the text is not a range."""
    text = " ".join(text.translate(_FULL_WIDTH).lower().split()).rstrip(".):%")
    text = _SCIENTIFIC.sub(lambda number: f"{float(number[0]):f}", text)
    if text == "any":
        return None, None
    if found := _BETWEEN.fullmatch(text):
        low, high = _number(found[1]), _number(found[2] or found[1])
        # Percentile dice show 100 as 00, but a table that starts at 00 starts at nothing.
        low, high = (0 if found[1] == "00" and low > high else low), high
        high = (100 if low > 10 else 10) if high == 0 < low else high
        return (low, high) if low <= high else None
    if found := _UPWARD.fullmatch(text):
        return _number(found[1] or found[2]), None
    if found := _DOWNWARD.fullmatch(text):
        return None, _number(found[1] or found[2])
    if found := _BEYOND.fullmatch(text):
        bound = _number(found[2])
        return (bound + 1, None) if found[1] == ">" else (None, bound - 1)
    listed = [*map(_number, re.findall("[0-9]+", text))] if _LISTED.fullmatch(text) else []
    running = listed and all(one + 1 == other for one, other in pairwise(listed))
    return (listed[0], listed[-1]) if running else None


def split_roll(line: str) -> tuple[str, str]:
    """The roll that a line such as `1-2 Wolf` begins with, if any, and the rest."""
    found = _LEADING.fullmatch(line)
    return (found[1], found[2]) if found and read_range(found[1]) else ("", line)


def read_plain_ranges(texts: Sequence[str]) -> tuple[list[int], list[int]] | None:
    """The lows and the highs of a whole column at once, if it is all like `4` and `5-12`."""
    column = "\n".join(texts).replace("–", "-") + "\n"
    if column.count("\n") != len(texts) or not _PLAIN_COLUMN.fullmatch(column):
        return None
    if column.count("-") != len(texts):
        column = " ".join([text if "-" in text else f"{text}-{text}" for text in column.split()])
    # Several times quicker than `int` on each.
    ends = json.decode(f"[{column.strip().translate(_TO_COMMAS)}]", type=list[int])
    lows, highs = ends[::2], ends[1::2]
    return (lows, highs) if all(map(le, lows, highs)) else None


def write_range(low: int | None, high: int | None) -> str:
    """With an en dash and a true minus, which no spreadsheet takes for a date or a formula."""
    if low is None:
        return "any" if high is None else f"{unicode_minus(high)} or less"
    if high is None:
        return f"{unicode_minus(low)}+"
    ends = map(unicode_minus, (low,) if low == high else (low, high))
    return (" to " if low < 0 else "–").join(ends)


def _number(text: str) -> int:
    if text in ("00", "000"):
        return int(f"1{text}")
    return int(text.replace("−", "-").replace("–", "-"))
