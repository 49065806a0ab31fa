"""Points that a species or a Breakpoint lets a player put into feats or attributes, one by one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from narrator_desk.rules.mythlight.catalogue_entries import Points
from narrator_desk.rules.mythlight.enums import Attribute, Feat

Score = Feat | Attribute


class Pick(Struct, frozen=True):
    """One point, to be gained or given up."""

    amount: int
    options: tuple[Score, ...]
    chosen: Score | None


def picks(offered: Iterable[Points], chosen: Sequence[str]) -> Iterator[Pick]:
    """`chosen` has a key for each in turn. What it is not offered counts as not yet chosen."""
    keys = iter(chosen)
    for points in offered:
        options: tuple[Score, ...] = (*points.feats, *points.attributes)
        for _ in range(abs(points.count)):
            key = next(keys, "")
            taken = next((each for each in options if each == key or len(options) == 1), None)
            yield Pick(1 if points.count > 0 else -1, options, taken)
            if points.different or points.count < 0:
                options = tuple(each for each in options if each is not taken)


def gains(offered: Iterable[Points], chosen: Sequence[str]) -> dict[Score, int]:
    found: Counter[Score] = Counter()
    for pick in picks(offered, chosen):
        if pick.chosen:
            found[pick.chosen] += pick.amount
    return {score: amount for score, amount in found.items() if amount}


def unchosen(offered: Iterable[Points], chosen: Sequence[str]) -> int:
    return sum(not pick.chosen for pick in picks(offered, chosen))
