"""Rolling for events on the road and in camp, each on its own table."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.campaign.tables import rolling
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.model.calendar import HOUR, duration_text
from narrator_desk.model.clock import NIGHT, Activity, Clock, EventSchedule, clock_of, date_reached
from narrator_desk.model.draft import Draft
from narrator_desk.refusal import Refusal

_UNEVENTFUL = ("nothing", "no event")


def roll_events(draft: Draft, activity: Activity, end: int, bundled: BundledDocuments) -> int:
    """Roll for events as their hours come round, and say when the skip ends."""
    for current, start, until in _stretches(clock_of(draft), activity, end):
        if (stop := _first_event(draft, current, start, until, bundled)) is not None:
            left = f", with {duration_text(end - stop)} to go" if stop < end else ""
            draft.tell(
                date_reached(draft, stop, f"The {activity.label.lower()} stops for this{left}.")
            )
            return stop
    return end


def _stretches(clock: Clock, activity: Activity, end: int) -> Iterator[tuple[Activity, int, int]]:
    """Travellers sleep at night."""
    if activity is not Activity.TRAVEL:
        yield activity, clock.now, end
        return
    time = clock.now
    while time < end:
        morning = clock.morning_of(clock.workday(time) + 1)
        by_day = time < morning - NIGHT
        until = min(morning - NIGHT if by_day else morning, end)
        yield activity if by_day else Activity.SLEEP, time, until
        time = until


def _first_event(
    draft: Draft, current: Activity, start: int, end: int, bundled: BundledDocuments
) -> int | None:
    """The time of the first event, if there is one."""
    clock = clock_of(draft)
    schedule = clock.event_schedule(current)
    if not schedule.table:
        return None
    every = schedule.hours * HOUR
    elapsed = min(schedule.kept, every - 1)
    times = range(start + every - elapsed, end + 1, every)
    stop = next((time for time in times if _roll(draft, schedule, time, bundled)), None)
    elapsed = (elapsed + end - start) % every if stop is None else 0
    draft.put(clock.with_event_schedule(current, replace(schedule, kept=elapsed)))
    return stop


def _roll(draft: Draft, schedule: EventSchedule, time: int, bundled: BundledDocuments) -> bool:
    """Whether an event happens. A table that is gone or used up does not hold up the journey."""
    assert schedule.table
    when = clock_of(draft).calendar.date_and_time(time)
    key, label = f"event {time}", f"Event, {when}"
    if schedule.chance < 6 and draft.ask.dice(key, label, 1).values[0] > schedule.chance:
        return False
    draft.tell(date_reached(draft, time, "The event table comes up."))
    try:
        drawn = rolling.draw(draft, schedule.table, bundled)
    except Refusal as refusal:
        draft.flag(f"No event was rolled. {refusal}")
        return False
    return not drawn.results[0].casefold().startswith(_UNEVENTFUL)
