"""Rolling from text, with each die recorded, against the d20 package."""

from collections.abc import Iterator

from bench.measure import output, python_with, seconds, side_by_side
from bench.table import Faster, Row
from narrator_desk.dice.notation import parse
from narrator_desk.dice.rolling import seeded

NOTATION = "3d6kh2+3"
ROLLS = 10_000

# Both sides start from the text, with a warm parser, and drop each result once it is made.
_D20 = f"""
import d20, time
d20.roll({NOTATION!r})
start = time.perf_counter()
for _ in range({ROLLS}):
    d20.roll({NOTATION!r})
print(time.perf_counter() - start)
"""


def _roll_all() -> None:
    throw = seeded(1)
    for _ in range(ROLLS):
        parse(NOTATION).roll(throw)


def d20_seconds() -> float:
    """How long the d20 package takes over all the rolls."""
    # d20 installs an old lark-parser over the import name of the lark that we use.
    return float(output([python_with("d20==1.1.2"), "-c", _D20]))


def rows() -> Iterator[Row]:
    parse(NOTATION)
    ours, d20 = side_by_side(lambda: seconds(_roll_all), d20_seconds)
    yield Row(f"{ROLLS:,} rolls of {NOTATION}", ours, "d20", d20, Faster(4))
