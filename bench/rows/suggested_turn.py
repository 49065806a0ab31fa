"""Working out a suggested turn, through a fight in which every suggestion is taken."""

from collections.abc import Iterator
from functools import partial
from statistics import median, quantiles
from time import perf_counter

from bench import scenes
from bench.table import FRAME, Row, Within
from narrator_desk.campaign import fights
from narrator_desk.campaign.session import Session
from narrator_desk.dice.rolling import seeded
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.model import places
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import scratch
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.rules.system import RuleSystem
from narrator_desk.tactics.suggestions import carry_out, suggest

TURNS = 40


def rows() -> Iterator[Row]:
    """The slow ones are the first for each kind of creature, whose options are then tried out."""
    for system in SYSTEMS.values():
        for creatures, frames in (8, 1), (100, 3):
            seconds = list(_suggestions(system, creatures))
            slow = quantiles(seconds, n=20, method="inclusive")[-1]
            for figure, name, times in (median(seconds), "median", 1), (slow, "95th", 2):
                work = f"Suggested turn, {system.name}, {creatures}, {name}"
                yield Row(work, figure, "a frame", FRAME, Within(frames * times))


def _suggestions(system: RuleSystem, creatures: int) -> Iterator[float]:
    """Eight fight on the sample's map, and a hundred on a field that has room for them."""
    draft = scratch(DocumentIndex(scenes.fight_of(system, creatures)))
    fight = fights.require_running(draft)
    if creatures > 8:
        places.take_off(draft, fight.fighting())
    session = Session(inputs_of(draft, fight.id).documents, throw=seeded(1))
    for _ in range(TURNS):
        active = fights.require_running(session.documents).active
        start = perf_counter()
        plan = suggest(session.documents, active or "")
        if plan.steps:
            yield perf_counter() - start
        session.apply("Take", partial(carry_out, plan=plan))
        session.apply("Next", fights.next_turn)
