"""The state of the projects, as plain text for the players."""

from narrator_desk.campaign.downtime import previews_and_reports
from narrator_desk.campaign.players.aliases import known_name
from narrator_desk.model.belongings import Coins
from narrator_desk.model.calendar import Calendar
from narrator_desk.model.clock import clock_of
from narrator_desk.model.creatures import unretired
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import scratch
from narrator_desk.model.markdown_secrets import without_secrets
from narrator_desk.model.money import add_coins
from narrator_desk.model.projects import Project, projects_of


def summary(documents: Documents) -> str:
    """Secret and archived projects, notes and reminders stay out of it."""
    public, clock = scratch(documents), clock_of(documents)
    for secret in (each for each in documents.all(Project) if each.secret):
        public.remove(secret.id)  # Or the time that it takes would show in the others' dates.
    schedule = previews_and_reports.project_schedule(public)
    lines = [f"Downtime, as of {clock.calendar.long_date(clock.now)}"]
    for owner in unretired(public):
        if listed := [each for each in projects_of(public, owner.id) if not each.is_cleared()]:
            lines += ["", known_name(public, owner)]
            for each in listed:
                state = _state(each, schedule.ends(each), clock.calendar)
                lines.append(f"• {without_secrets(each.name)}: {state}{_spent(each)}")
    return "\n".join(map(without_secrets, lines))


def _state(project: Project, ends: int | None, calendar: Calendar) -> str:
    if ends is None:
        return f"{project.progress_text()}, on hold"
    if project.is_finished:
        return f"finished on {calendar.short_date(ends)}"
    if project.is_due:
        return "ready for its check"
    return f"{project.progress_text()}, due on {calendar.short_date(ends)}"


def _spent(project: Project) -> str:
    spent = add_coins(Coins(), *[project.cost] * project.progress.stage)
    return "" if spent == Coins() else f"; spent {spent}"
