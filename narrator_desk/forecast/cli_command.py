"""The `forecast` command."""

import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from typing import TypeVar

from msgspec import Struct

from narrator_desk.forecast.difficulty_tuning import WIN_CHANCES, Goal, Preset
from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.report import (
    EXAMPLES,
    WHAT_MATTERS,
    Report,
    assumptions,
    told,
    unused_by_owner,
)
from narrator_desk.forecast.sharpening import SEED, Forecast, Sharpener
from narrator_desk.forecast.simulated_fight import Ending
from narrator_desk.forecast.statistics import FightStatistics
from narrator_desk.forecast.tuning_search import tune
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.model.documents import Documents, by_name
from narrator_desk.model.encounters import Encounter, current_encounter
from narrator_desk.model.name_search import name_key
from narrator_desk.refusal import Refusal

T = TypeVar("T")


class Request(Struct, frozen=True):
    encounter: str | None
    fights: int | None
    seed: int | None
    tune: str | None
    """The key of a preset."""
    replay: str | None
    """A key of `EXAMPLES`."""


def forecast(documents: Documents, request: Request) -> tuple[list[str], dict[str, object]]:
    """As lines and as JSON."""
    inputs = inputs_of(documents, _encounter(documents, request.encounter).id)
    seed = SEED if request.seed is None else request.seed
    with closing(WorkerPool()) as workers:
        growing = Sharpener(workers, Forecast(inputs, seed)).once(request.fights)
        report = Report(found := _last(growing, partial(_progress, fights=request.fights)))
        lines, json = _as_lines(report), _as_json(report)
        if request.tune:
            search = tune(workers, found, Goal(WIN_CHANCES[Preset(request.tune)]))
            tuned = _last(search, lambda each: f"Tuning: {each.stats.win:.0%} won")
            lines += ["", *(summary := tuned.summary(documents))]
            json["tuned"] = {
                "change": summary[0],
                "reached": tuned.reached,
                **_figures(tuned.stats),
            }
        if request.replay:
            frames = workers.replay(inputs, seed, found.stats.example(EXAMPLES[request.replay]))
            json["replay"] = log = [line for frame in frames for line in told(frame)]
            lines += ["", *log]
    return lines, json


def _last(results: Iterable[T], progress: Callable[[T], str]) -> T:
    """Progress goes to standard error, if that is a terminal."""
    watched = sys.stderr is not None and sys.stderr.isatty()
    for result in results:
        if watched:
            print(f"\r{progress(result):60}", end="", file=sys.stderr, flush=True)
    if watched:
        print(f"\r{'':60}\r", end="", file=sys.stderr, flush=True)
    return result


def _progress(found: Forecast, fights: int | None) -> str:
    stats, of = found.stats, f" of {fights:,}" if fights else ""
    others = sum(e.fights for e in (*found.by_skill.values(), *found.variations.values()))
    compared = f", and {others - stats.fights:,} to compare" if others > stats.fights else ""
    return f"{stats.fights:,}{of} fights: {stats.win:.0%} won{compared}"


def _as_lines(report: Report) -> list[str]:
    rows = [("", *report.headings()), *((line.name, *line.cells) for line in report.lines())]
    width = max(len(name) for name, *_ in rows)
    table = (f"{name:{width}}" + "".join(f"{cell:>13}" for cell in cells) for name, *cells in rows)
    said = ((heading, words.splitlines()) for heading, words in report.findings().items() if words)
    findings = [f"{heading}. {'; '.join(lines)}" for heading, lines in said]
    findings += assumptions(report.inputs)[:1] if report.inputs.apart else []
    unused = "; ".join(unused_by_owner(report.inputs, report.stats))
    footer = ["", f"Never used: {unused}"] if unused else []
    return [f"{report.sentence()} ({report.margin()})", *findings, "", *table, *footer]


def _as_json(report: Report) -> dict[str, object]:
    stats, (low, high) = report.stats, report.forecast.win_range()
    return {
        **_figures(stats),
        "win_low": low,
        "win_high": high,
        "stalemate": stats.share(Ending.STALEMATE),
        "down": stats.anybody_down,
        "death": stats.anybody_dead,
        "turns": stats.turns,
        "matters": report.findings()[WHAT_MATTERS],
        "unused": unused_by_owner(report.inputs, report.stats),
    }


def _figures(stats: FightStatistics) -> dict[str, object]:
    rounds = stats.typical_rounds
    return {"fights": stats.fights, "win": stats.win, "margin": stats.margin, "rounds": rounds}


def _encounter(documents: Documents, name: str | None) -> Encounter:
    known = by_name(documents.all(Encounter))
    named = (each for each in known if name_key(each.name) == name_key(name or ""))
    if found := next(named, None) if name else current_encounter(documents):
        return found
    lacking = f"No encounter is called “{name}”." if name else "No encounter is on the table."
    listed = ", ".join(each.name for each in known[:10])
    raise Refusal(f"{lacking} Name one of: {listed}." if known else lacking)
