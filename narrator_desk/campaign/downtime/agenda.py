"""What falls on each day of a stretch of the calendar."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from narrator_desk.campaign.downtime.previews_and_reports import project_schedule
from narrator_desk.model.calendar import DAY
from narrator_desk.model.clock import clock_of
from narrator_desk.model.documents import Documents
from narrator_desk.model.shops import Shop


class Sort(Enum):
    REMINDER = auto()
    RESTOCKING = auto()
    PROJECT = auto()
    EVENING = auto()


class AgendaItem(NamedTuple):
    at: int
    text: str
    sort: Sort


def agenda(documents: Documents, days: range) -> dict[int, list[AgendaItem]]:
    """By the number of the day. Projects are where nothing but downtime would leave them."""
    start, end = days.start * DAY, days.stop * DAY
    found: dict[int, list[AgendaItem]] = defaultdict(list)
    for item in sorted(_items(documents, start, end), key=lambda each: each.at):
        if start <= item.at < end:
            found[item.at // DAY].append(item)
    return found


def _items(documents: Documents, start: int, end: int) -> Iterator[AgendaItem]:
    clock = clock_of(documents)
    for number, at in clock.evenings.items():
        yield AgendaItem(at, f"Evening {number}", Sort.EVENING)
    for each in clock.appointments:
        shop = documents.find(each.shop, Shop)
        for at in takewhile(end.__gt__, each.times(clock.calendar, start)):
            if shop:
                yield AgendaItem(at, f"{shop.name} restocks", Sort.RESTOCKING)
            elif not each.shop:
                yield AgendaItem(at, each.text or "Reminder", Sort.REMINDER)
    for project in project_schedule(documents).projects.values():
        times = {"begins": project.progress.began, "is done": project.progress.finished}
        for verb, time in times.items():
            if time is not None:
                yield AgendaItem(time, f"{project.name} {verb}", Sort.PROJECT)
