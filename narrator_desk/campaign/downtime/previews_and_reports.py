"""Looking ahead, by trying the real edits and throwing them away."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk import limits
from narrator_desk.campaign.downtime import projects, rest_and_sleep
from narrator_desk.campaign.downtime.project_progress import Milestone, milestones
from narrator_desk.campaign.downtime.scheduled_events import burning
from narrator_desk.campaign.downtime.time_skip import TimeSkip, pass_time
from narrator_desk.campaign.session import LogEntry
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.model.calendar import DAY, MINUTE
from narrator_desk.model.clock import Activity, TimePassed, clock_of
from narrator_desk.model.creatures import Creature, unretired
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Until
from narrator_desk.model.events import Event
from narrator_desk.model.projects import Project, projects_of
from narrator_desk.model.questions import Answers
from narrator_desk.rules.registry import system_of


class AverageDice(Answers):
    """Stands in for dice that have not been thrown, and remembers that it had to."""

    def __init__(self) -> None:
        super().__init__(self._guess)
        self.guessed = False

    def _guess(self, count: int, sides: int) -> list[int]:
        self.guessed = self.guessed or count > 0
        return [(sides + 1) // 2] * count


class ProjectSchedule(Struct, frozen=True):
    """How the projects go if there is nothing but downtime, and every check is passed."""

    projects: Mapping[Id, Project]
    milestones: Sequence[Milestone]

    def begins(self, project: Project) -> int | None:
        return self.projects[project.id].progress.began

    def ends(self, project: Project) -> int | None:
        return self.projects[project.id].progress.finished


def project_schedule(documents: Documents) -> ProjectSchedule:
    draft, clock, reached = Draft(documents, AverageDice()), clock_of(documents), []
    end = clock.now + limits.DAYS_IN_SKIP * DAY
    for owner in unretired(documents):
        for project in projects_of(documents, owner.id):
            if project.is_due:
                projects.finish_stage(draft, project, clock.now)
        for milestone in milestones(draft, owner.id, end, Activity.DOWNTIME):
            if milestone.lapsed:
                projects.reach_milestone(draft, milestone)
            else:
                projects.finish_stage(draft, draft.get(milestone.project, Project), milestone.at)
                reached.append(milestone)
    return ProjectSchedule({each.id: each for each in draft.all(Project)}, reached)


def preview_skip(
    documents: Documents, skip: TimeSkip, bundled: BundledDocuments
) -> tuple[Draft, bool]:
    """A skip that no event stops, and whether any of it hangs on dice."""
    answers = AverageDice()
    draft = Draft(documents, answers)
    pass_time(draft, replace(skip, eventful=False), bundled)
    return draft, answers.guessed


def until_next(documents: Documents, works: bool) -> int | None:
    """The time until the next thing finishes, in whole minutes' worth of seconds."""
    clock = clock_of(documents)
    dates = [each.at for each in clock.appointments]
    dates += [each.at for each in project_schedule(documents).milestones] if works else []
    waits = [*(at - clock.now for at in dates), *_seconds_left_on_timers(documents)]
    return max(-(-min(waits) // MINUTE), 1) * MINUTE if waits else None


def until_morning(documents: Documents) -> int:
    return clock_of(documents).until_morning


def last_skip_report(log: Sequence[LogEntry]) -> Sequence[Event]:
    """What the latest skip did."""
    steps = (entry.events for entry in reversed(log) if entry.events)
    return next((events for events in steps if isinstance(events[0], TimePassed)), ())


def _seconds_left_on_timers(documents: Documents) -> Iterator[int]:
    rounds = system_of(documents).time_units["minute"]
    yield from (token.burns for token in burning(documents))
    for id in rest_and_sleep.affected_creatures(documents):
        for status in documents.get(id, Creature).statuses:
            if status.timer and status.timer.until is Until.ROUNDS:
                yield status.timer.count * MINUTE // rounds
