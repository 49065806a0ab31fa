"""Generating a stocked place, as one step of the sample campaign."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from bench.measure import seconds
from bench.table import Row, Within
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import new_campaigns
from narrator_desk.generators.interface import Recipe
from narrator_desk.generators.places.new_place import GENERATOR
from narrator_desk.generators.places.settings import Kind
from narrator_desk.rules.registry import SYSTEMS

_ALLOWED = 0.3


def rows() -> Iterator[Row]:
    session = Session(new_campaigns.sample(SYSTEMS["mythlight"]))
    for kind in Kind:
        times = []
        for seed in range(7):
            edit = partial(GENERATOR.run, recipe=Recipe(seed, {"setting": kind, "rooms": 12}))
            times.append(seconds(partial(session.apply, "Generate", edit)))
            session.undo()
        yield Row(f"Generate 12 stocked rooms: {kind}", median(times), "0.3 s", _ALLOWED, Within(1))
