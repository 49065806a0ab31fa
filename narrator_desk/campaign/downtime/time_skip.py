"""A skip: time passes, and everything that follows the clock follows it."""

import heapq
from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.campaign import shops
from narrator_desk.campaign.downtime import (
    projects,
    random_events,
    rest_and_sleep,
    scheduled_events,
)
from narrator_desk.campaign.downtime.project_progress import milestones
from narrator_desk.campaign.downtime.scheduled_events import ScheduledEvent
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.model.calendar import DAY, duration_text
from narrator_desk.model.clock import Activity, TimePassed, clock_of
from narrator_desk.model.creatures import unretired
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.projects import Project
from narrator_desk.model.shops import Shop
from narrator_desk.refusal import Refusal


class TimeSkip(Struct, frozen=True):
    activity: Activity
    length: int
    resters: tuple[Id, ...] = ()
    eventful: bool = True
    """Whether the event table, if there is one, is rolled on."""

    def activity_of(self, id: Id) -> Activity:
        left_out = self.activity.is_restful and id not in self.resters
        return Activity.ADVENTURE if left_out else self.activity

    def __str__(self) -> str:
        return f"{duration_text(self.length)} of {self.activity.label.lower()}"


def pass_time(draft: Draft, skip: TimeSkip, bundled: BundledDocuments | None) -> None:
    """Without the tables that are `bundled`, no event is rolled and shops wait to restock."""
    if not 0 < skip.length <= limits.DAYS_IN_SKIP * DAY:
        raise Refusal(f"A skip lasts from a minute to {limits.DAYS_IN_SKIP:,} days.")
    if running_fight(draft):
        draft.flag("A fight is still running.")
    start, first = clock_of(draft).now, len(draft.events)
    end = start + skip.length
    if skip.eventful and bundled is not None:
        end = random_events.roll_events(draft, skip.activity, end, bundled)
    # Random events decide how far the skip goes, but they are the last thing in its report.
    rolled, draft.events[first:] = draft.events[first:], []
    passed = replace(skip, length=end - start)
    draft.tell(TimePassed(f"{passed}, to {clock_of(draft).calendar.date_and_time(end)}"))
    _update_creatures(draft, skip, end)
    before = {each.id: each.fraction_done for each in draft.all(Project)}
    restock = None if bundled is None else partial(_restock, draft, bundled)
    due = scheduled_events.due_before(draft, end, restock)
    work = (_milestones(draft, each.id, end, skip) for each in unretired(draft))
    for each in heapq.merge(due, *work, key=lambda each: each.at):
        each.happen()
    projects.log_progress(draft, before, end)
    draft.events += rolled
    clock = clock_of(draft)
    settled = clock.settled if skip.activity.has_daily_routine else end
    draft.put(replace(clock, now=end, settled=settled))


def _milestones(draft: Draft, owner: Id, end: int, skip: TimeSkip) -> Iterator[ScheduledEvent]:
    """Each must have happened before the next is asked for."""
    for each in milestones(draft, owner, end, skip.activity_of(owner)):
        yield ScheduledEvent(each.at, partial(projects.reach_milestone, draft, each))


def _restock(draft: Draft, bundled: BundledDocuments, shop: Id) -> None:
    """A shop whose table is broken does not hold up the weeks."""
    try:
        shops.restock(draft, shop, bundled)
    except Refusal as refusal:
        draft.flag(f"{draft.get(shop, Shop).name} is not restocked. {refusal}")


def _update_creatures(draft: Draft, skip: TimeSkip, end: int) -> None:
    if skip.activity.has_daily_routine:
        rest_and_sleep.pass_days(draft, end)
    elif skip.activity is Activity.SLEEP:
        rest_and_sleep.sleep(draft, end, skip.resters)
    elif skip.activity is Activity.REST:
        rest_and_sleep.rest(draft, end, skip.resters)
    else:
        rest_and_sleep.adventure(draft, end)
