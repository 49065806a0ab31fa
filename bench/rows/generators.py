"""Generating a stocked place or a town, as one step of the sample campaign."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from bench.measure import seconds
from bench.table import Row, Within
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import new_campaigns
from narrator_desk.generators.interface import Recipe
from narrator_desk.generators.places.settings import Kind
from narrator_desk.generators.registry import GENERATORS
from narrator_desk.rules.registry import SYSTEMS

_ALLOWED = 0.3


def rows() -> Iterator[Row]:
    session = Session(new_campaigns.sample(SYSTEMS["mythlight"]))
    for kind in Kind:
        yield _row(session, f"12 stocked rooms: {kind}", "place", setting=kind, rooms=12)
    yield _row(session, "a town with its shops", "settlement", size="Town", level=10)


def _row(session: Session, what: str, key: str, **options: str | int) -> Row:
    times = []
    for seed in range(7):
        edit = partial(GENERATORS[key].run, recipe=Recipe(seed, options))
        times.append(seconds(partial(session.apply, "Generate", edit)))
        session.undo()
    return Row(f"Generate {what}", median(times), "0.3 s", _ALLOWED, Within(1))
