"""What stands between a project and its next hour of work."""

from narrator_desk.model.clock import Activity, clock_of
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.projects import Project, Requirement, projects_of
from narrator_desk.rules.registry import system_of


def pile_index(owner: Creature, need: Requirement) -> int | None:
    """Where the inventory has enough of it."""
    wanted = need.name.strip().casefold()
    named = (n for n, item in enumerate(owner.inventory) if item.name.casefold() == wanted)
    return next((n for n in named if owner.inventory[n].quantity >= need.count), None)


def is_carried(documents: Documents, project: Project, need: Requirement) -> bool:
    owner = documents.get(project.owner, Creature)
    return pile_index(owner, need) is not None or project.has_elsewhere(documents, need)


def unmet_needs(documents: Documents, project: Project) -> list[str]:
    reasons = [*project.problems(documents)]
    if project.daily < project.required_hours:
        reasons.append(f"Needs {project.required_hours} hours a day.")
    unmet = (
        need for need in project.needs if not (need.met or is_carried(documents, project, need))
    )
    return reasons + [f"Needs {need}." for need in unmet if need.name]


def can_progress(documents: Documents, project: Project, during: Activity | None = None) -> bool:
    if project.is_finished or (during and not project.advances_during(during)):
        return False
    return not _obstacle(documents, project)


def booked_hours(documents: Documents, owner: Id) -> int:
    """The hours a day that a character's projects want now."""
    own = projects_of(documents, owner)
    return sum(each.hours for each in own if can_progress(documents, each))


def why_blocked(documents: Documents, project: Project) -> str:
    """Why an unfinished project is not moving, if it is not."""
    clock, resumes = clock_of(documents), project.progress.resumes
    if (reason := _obstacle(documents, project)) or resumes <= clock.workday(clock.now):
        return reason
    return f"Interrupted until {clock.calendar.short_date(clock.morning_of(resumes))}"


def _obstacle(documents: Documents, project: Project) -> str:
    if project.is_due:
        return "Check due"
    if project.paused:
        return "Paused"
    if system_of(documents).creatures.vitals(documents, project.owner).dead:
        return "Dead"
    if (earlier := documents.find(project.after, Project)) and not earlier.is_finished:
        return f"After {earlier.name}"
    return "" if project.waived else " ".join(unmet_needs(documents, project))
