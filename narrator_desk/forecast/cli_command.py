"""The `forecast` command."""

import sys
from contextlib import closing

from narrator_desk.forecast.inputs import inputs_of
from narrator_desk.forecast.report import TYPICAL, Report, unused_by_owner
from narrator_desk.forecast.simulated_fight import Ending
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.model.documents import Documents, by_name
from narrator_desk.model.encounters import Encounter, current_encounter
from narrator_desk.model.name_search import name_key
from narrator_desk.refusal import Refusal


def forecast(documents: Documents, name: str | None, fights: int, seed: int) -> Report:
    """Progress goes to standard error, if that is a terminal."""
    inputs = inputs_of(documents, _encounter(documents, name).id)
    watched = sys.stderr is not None and sys.stderr.isatty()
    with closing(WorkerPool()) as workers:
        for stats in workers.forecast(inputs, fights, seed):
            if watched:
                so_far = f"{stats.fights:,} of {fights:,} fights: {stats.win:.0%} won"
                print(f"\r{so_far:50}", end="", file=sys.stderr, flush=True)
    if watched:
        print(f"\r{'':50}\r", end="", file=sys.stderr, flush=True)
    return Report(inputs, stats)


def as_lines(report: Report) -> list[str]:
    rows = [("", *report.headings()), *((line.name, *line.cells) for line in report.lines())]
    width = max(len(name) for name, *_ in rows)
    table = (f"{name:{width}}" + "".join(f"{cell:>14}" for cell in cells) for name, *cells in rows)
    figures = f"Victory {report.chance()} {report.margin()}. {report.length()}."
    unused = "; ".join(unused_by_owner(report.inputs, report.stats))
    footer = ["", f"Not used: {unused}"] if unused else []
    return [report.sentence(), figures, "", *table, *footer]


def as_json(report: Report) -> dict[str, object]:
    stats, (rounds,) = report.stats, report.stats.rounds(TYPICAL)
    return {
        "fights": stats.fights,
        "win": stats.win,
        "margin": stats.margin,
        "stalemate": stats.share(Ending.STALEMATE),
        "rounds": rounds,
        "turns": stats.turns,
        "unused": unused_by_owner(report.inputs, report.stats),
    }


def _encounter(documents: Documents, name: str | None) -> Encounter:
    known = by_name(documents.all(Encounter))
    named = (each for each in known if name_key(each.name) == name_key(name or ""))
    if found := next(named, None) if name else current_encounter(documents):
        return found
    lacking = f"No encounter is called “{name}”." if name else "No encounter is on the table."
    listed = ", ".join(each.name for each in known[:10])
    raise Refusal(f"{lacking} Name one of: {listed}." if known else lacking)
