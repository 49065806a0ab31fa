"""What a character works on between adventures. Each game adds kinds of its own."""

from typing import ClassVar, Self

from msgspec.structs import replace

from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.calendar import DAY, HOUR
from narrator_desk.model.clock import Activity
from narrator_desk.model.documents import Document, Documents, Id, Value
from narrator_desk.model.draft import Draft
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.wording import counted, pluralised


class Pace(Labelled):
    HOURS = "hour", "hour"
    """Every minute of work counts."""
    DAYS = "day", "day"
    """A day counts once it has had all its hours."""

    @property
    def seconds(self) -> int:
        return HOUR if self is Pace.HOURS else DAY


class Requirement(Value, frozen=True):
    """A line of the checklist. Carrying an item of that name meets it too."""

    name: str
    met: bool = False
    used_up: bool = False
    count: int = 1

    def __str__(self) -> str:
        return counted(self.count, self.name)


class ProjectProgress(Value, frozen=True):
    done: int = 0
    """Of this stage, in seconds. A day that counts is a whole day of them."""
    stage: int = 0
    """How many are behind it."""
    day: int = -1
    today: int = 0
    """The workday last worked on, and the seconds put in on it."""
    counted: int = -1
    """The last workday that counted."""
    resumes: int = -1
    """The first workday after an interruption."""
    began: int | None = None
    finished: int | None = None


class Project(Document, frozen=True, kw_only=True, tag="project"):
    """As it stands, one of the narrator's own design."""

    type_label: ClassVar[str] = "Project"
    required_hours: ClassVar[int] = 0
    """The hours that the rules ask of each day, if they say."""

    owner: Id
    place: int = 0
    """The owner's hours go to the lowest first."""
    length: int = 1
    """One of 0 is finished as soon as it is taken up."""
    pace: Pace = Pace.HOURS
    daily: int = 4
    stages: int = 1
    """How many times over it is done, each with its cost, its check and its reward."""
    unbroken: bool = False
    """Whether an interruption, or a day that does not count, starts the stage again."""
    checked: bool = False
    needs: tuple[Requirement, ...] = ()
    waived: bool = False
    """Whether it goes ahead whatever is unmet."""
    cost: Coins = Coins()
    makes: Item | None = None
    after: Id | None = None
    paused: bool = False
    secret: bool = False
    notes: str = ""
    progress: ProjectProgress = ProjectProgress()

    def with_progress(self, **changes: int | None) -> Self:
        return replace(self, progress=replace(self.progress, **changes))

    def is_cleared(self) -> bool:
        return self.is_finished and self.filing.archived

    kind_name = "project"

    def searchable_text(self) -> str:
        return self.notes

    def advances_during(self, activity: Activity) -> bool:
        return activity.has_daily_routine

    def problems(self, documents: Documents) -> list[str]:
        """What the game's rules ask of the next stage, and is not so."""
        return []

    def has_elsewhere(self, documents: Documents, need: Requirement) -> bool:
        """Whether the owner has it outside the pack, in a place that only the game knows."""
        return False

    def use_up(self, draft: Draft, need: Requirement) -> None:
        """Take what `has_elsewhere` has found."""

    def passes(self, draft: Draft) -> bool | None:
        """Roll its check. Nothing leaves it to the game's plain one."""
        return None

    def reward(self, draft: Draft) -> None:
        """Change the sheet, at the end of a stage."""

    @property
    def needed(self) -> int:
        """The seconds of work in a stage."""
        return self.length * self.pace.seconds

    @property
    def hours(self) -> int:
        """What it takes of each day."""
        return min(self.daily, self.required_hours or self.daily)

    @property
    def is_finished(self) -> bool:
        return self.progress.finished is not None

    @property
    def is_due(self) -> bool:
        """Whether the work is done, and its check waits for dice."""
        return self.checked and not self.is_finished and self.progress.done >= self.needed

    @property
    def fraction_done(self) -> float:
        """How much of it is done, from 0 to 1."""
        if self.is_finished:
            return 1
        of_stage = min(self.progress.done / self.needed, 1) if self.needed else 1
        return min((self.progress.stage + of_stage) / self.stages, 1)

    def progress_text(self) -> str:
        """Such as `12 of 30 days`."""
        done = round(self.fraction_done * self.length * self.stages, 1)
        return f"{done:g} of {self.length_text()}"

    def length_text(self) -> str:
        return pluralised(self.length * self.stages, self.pace.label)


def projects_of(documents: Documents, owner: Id) -> list[Project]:
    own = (each for each in documents.all(Project) if each.owner == owner)
    return sorted(own, key=lambda project: (project.place, project.id))
