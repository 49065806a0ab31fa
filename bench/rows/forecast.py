"""A turn of a forecast against a roll of the d20 package, and the window while one is running."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from time import perf_counter, sleep

from bench import scenes
from bench.desk import frame, paint, window_on
from bench.measure import side_by_side
from bench.rows.dice import ROLLS, d20_seconds
from bench.table import Row, Within, frame_rows
from narrator_desk.campaign import fights
from narrator_desk.forecast.inputs import ForecastInputs, inputs_of
from narrator_desk.forecast.statistics import simulate
from narrator_desk.model import places
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import scratch
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.features.fight.encounter_commands import next_turn

FIGHTS = 40
FRAMES = 200


def rows() -> Iterator[Row]:
    for system in SYSTEMS.values():
        index = DocumentIndex(scenes.fight_of(system, 0))
        fight, unmapped = fights.require_running(index), scratch(index)
        places.take_off(unmapped, fight.fighting())
        for documents, where, times in (unmapped, "no map", 5), (index, "on the map", 10):
            turn = partial(_turn, inputs_of(documents, fight.id), count(step=FIGHTS))
            turn()
            ours, d20 = side_by_side(turn, lambda: d20_seconds() / ROLLS)
            yield Row(
                f"Forecast turn, {system.name}, {where}", ours, "a d20 roll", d20, Within(times)
            )
    yield from _window(next(iter(SYSTEMS.values())))


def _turn(situation: ForecastInputs, firsts: Iterator[int]) -> float:
    """With its share of setting a fight up, and of recording how it went. No fight repeats."""
    first, start = next(firsts), perf_counter()
    turns = simulate(situation, 1, range(first, first + FIGHTS)).turns
    return (perf_counter() - start) / turns


def _window(system: RuleSystem) -> Iterator[Row]:
    """Each turn starts the forecast again. Between turns, it is redrawn as it sharpens."""
    turns, redraws = [], []
    with window_on(scenes.fight_of(system, 8)) as window:
        window.run("forecast")
        paint()
        for number in range(FRAMES):
            sleep(1 / 60)
            redraws.append(frame(paint))
            if number % 10 == 9:
                turns.append(frame(partial(next_turn, window.desk)))
    yield from frame_rows("A frame, while forecasting", redraws)
    yield from frame_rows("Next turn, while forecasting", turns)
