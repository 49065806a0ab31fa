"""A year of downtime for a large party, through the real window."""

import random
from collections.abc import Iterator
from statistics import median

from msgspec.structs import replace

from bench.desk import frame, paint, window_on
from bench.table import FRAME, Row, Within
from narrator_desk.campaign.downtime.calendar_edits import presets
from narrator_desk.campaign.downtime.time_skip import TimeSkip
from narrator_desk.model.belongings import Item
from narrator_desk.model.calendar import DAY
from narrator_desk.model.clock import Activity, Clock
from narrator_desk.model.documents import Campaign, Document
from narrator_desk.model.projects import Pace, Project
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.rules.system import RuleSystem
from narrator_desk.ui.core.pane import DOWNTIME
from narrator_desk.ui.features.downtime.pass_time_pane import PassTimePane

CHARACTERS, PROJECTS_EACH, SKIPS = 8, 5, 9


def rows() -> Iterator[Row]:
    """The frame has the skip, its report, the timeline, and the preview of the year after."""
    for system in SYSTEMS.values():
        with window_on(_busy_party(system)) as window:
            window.workspaces.switch(DOWNTIME)
            window.desk.skip_wanted.emit(TimeSkip(Activity.DOWNTIME, 365 * DAY))
            clock, samples = window.workspaces.docks["clock"].pane, []
            assert isinstance(clock, PassTimePane)
            for _ in range(SKIPS):
                paint()
                samples.append(frame(clock.go.click))
                window.desk.undo()
        work = f"A year, 40 projects, {system.name}"
        yield Row(work, median(samples), "a frame", FRAME, Within(6))
    yield from _paging(system)


def _paging(system: RuleSystem) -> Iterator[Row]:
    with window_on([*_busy_party(system), Clock(calendar=presets()["Earth"])]) as window:
        window.workspaces.switch(DOWNTIME)
        grid = window.desk.show_pane("calendar").month.grid
        paint()
        samples = [frame(lambda: grid.picked.emit(grid.days.stop)) for _ in range(24)]
    yield Row("The next month, 40 projects", median(samples), "a frame", FRAME, Within(2))


def _busy_party(system: RuleSystem) -> Iterator[Document]:
    """Everyone is hurt and overbooked, with work that lasts most of the year or more."""
    chance, new = random.Random(8), system.creatures.new_character
    party = [replace(new(f"Hero {n}", 20, None), wounds=5) for n in range(CHARACTERS)]
    yield Campaign(name="Busy", rules=system.key, party_order=tuple(each.id for each in party))
    for hero in party:
        yield hero
        for place in range(PROJECTS_EACH):
            pace = chance.choice(list(Pace))
            yield Project(
                name=f"Project {place}",
                owner=hero.id,
                place=place,
                pace=pace,
                length=chance.randint(20, 90) * (1 if pace is Pace.DAYS else 4),
                stages=chance.randint(1, 4),
                unbroken=chance.random() < 0.3,
                makes=Item(f"Work {place}"),
            )
