"""The state of the projects, as plain text for the players."""

from narrator_desk.campaign.downtime import lookahead
from narrator_desk.campaign.players.aliases import known_name
from narrator_desk.model.belongings import Coins
from narrator_desk.model.calendar import Calendar
from narrator_desk.model.clock import clock_of
from narrator_desk.model.creatures import unretired
from narrator_desk.model.documents import Documents
from narrator_desk.model.money import add_coins
from narrator_desk.model.projects import Project, projects_of


def summary(documents: Documents) -> str:
    """Secret and archived projects, notes and reminders stay out of it."""
    clock, ahead = clock_of(documents), lookahead.project_schedule(documents)
    lines = [f"Downtime, as of {clock.calendar.long_date(clock.now)}"]
    for owner in unretired(documents):
        own = projects_of(documents, owner.id)
        if told := [each for each in own if not (each.secret or each.is_cleared())]:
            lines += ["", known_name(documents, owner)]
            for each in told:
                lines.append(
                    f"• {each.name}: {_state(each, ahead.ends(each), clock.calendar)}{_spent(each)}"
                )
    return "\n".join(lines)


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
