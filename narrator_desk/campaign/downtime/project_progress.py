"""How a character's hours become progress.

From each morning until their hours run out, a character works on the first project that has not
had its share of the day. That depends on nothing but the time and the documents, so one long skip
comes to the same as any number of short ones.
"""

from collections.abc import Iterator

from msgspec import Struct

from narrator_desk.campaign.downtime.project_requirements import can_progress
from narrator_desk.model.calendar import DAY, HOUR
from narrator_desk.model.clock import Activity, Clock, clock_of
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.projects import Pace, Project, projects_of


class Milestone(Struct, frozen=True):
    """A stage's work is done or, if `lapsed`, lost."""

    at: int
    project: Id
    lapsed: bool = False


class _RunningProject:
    """A project's progress while it changes day by day, which is too often to copy documents."""

    def __init__(self, project: Project, workable: bool) -> None:
        self.project, self.workable = project, workable
        self.needed, self.daily = project.needed, project.hours * HOUR
        self.by_days, progress = project.pace is Pace.DAYS, project.progress
        self.done, self.counted, self.began = progress.done, progress.counted, progress.began
        self.day, self.today = progress.day, progress.today

    def as_document(self) -> Project:
        return self.project.with_progress(
            done=self.done, counted=self.counted, began=self.began, day=self.day, today=self.today
        )

    def work(self, day: int, start: int, stop: int) -> int:
        """Put in what it can have of a stretch of one day, and say when that ends."""
        today = self.today if day == self.day else 0
        wanted = self.daily - today
        spent = min(wanted, stop - start, DAY if self.by_days else self.needed - self.done)
        if spent <= 0 or not self.workable or day < self.project.progress.resumes:
            return start
        self.day, self.today = day, today + spent
        self.began = start if self.began is None else self.began
        if not self.by_days:
            self.done += spent
        elif spent == wanted and self.counted != day:
            self.done, self.counted = self.done + DAY, day
        return start + spent

    @property
    def is_streak(self) -> bool:
        return self.by_days and self.project.unbroken and 0 < self.done < self.needed


def milestones(draft: Draft, owner: Id, end: int, activity: Activity) -> Iterator[Milestone]:
    """Work until `end`. The caller deals with each milestone before it asks for the next."""
    clock = clock_of(draft)
    # A rest is taken at any hour, whether or not the working day is over.
    time, hours = clock.now, clock.hours_of(owner) * HOUR if activity.has_daily_routine else DAY
    while True:
        own = (each for each in projects_of(draft, owner) if not each.is_finished)
        tasks = [_RunningProject(each, can_progress(draft, each, activity)) for each in own]
        tasks = [task for task in tasks if task.workable or task.is_streak]
        milestone = _next_milestone(tasks, clock, hours, time, end)
        for task in tasks:
            draft.put(task.as_document())
        if not milestone:
            return
        time = milestone.at
        yield milestone


def _next_milestone(
    tasks: list[_RunningProject], clock: Clock, hours: int, start: int, end: int
) -> Milestone | None:
    day, last = clock.workday(start), clock.workday(end)
    all_resumed = max((task.project.progress.resumes for task in tasks), default=day)
    while tasks and day <= last:
        morning = clock.morning_of(day)
        time, stop, moved = max(start, morning), min(morning + hours, end), False
        for task in tasks:
            if task.counted < day - 1 and task.is_streak:
                return Milestone(time, task.project.id, lapsed=True)
        for task in tasks:
            before, time = task.done, task.work(day, time, stop)
            if task.workable and task.done >= task.needed:
                return Milestone(time, task.project.id)
            moved = moved or task.done != before or task.is_streak
        # A whole day that got nowhere is followed by others just like it.
        stuck = not moved and morning > start and day >= all_resumed
        day = max(day + 1, last - 1) if stuck else day + 1
    return None
