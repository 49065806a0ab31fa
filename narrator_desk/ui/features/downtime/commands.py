"""The Time menu, and a project's menu."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication

from narrator_desk.campaign.downtime import projects
from narrator_desk.model.clock import Activity
from narrator_desk.model.creatures import unretired
from narrator_desk.model.documents import Id
from narrator_desk.model.projects import Project
from narrator_desk.rules.downtime_interface import Attempt, ProjectType
from narrator_desk.ui.core import available_documents, document_actions
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk

if TYPE_CHECKING:
    from narrator_desk.ui.features.downtime.pass_time_pane import PassTimePane


def commands(desk: Desk) -> Iterator[Command]:
    clock: Callable[[], PassTimePane] = partial(desk.show_pane, "clock", True)

    def propose(activity: Activity) -> None:
        clock().propose(activity)

    row, calendar = partial(Command, Menu.TIME), partial(desk.show_pane, "calendar", True)
    yield row("pass time", "Pass time…", clock, ("Ctrl+G",))
    yield row("pass on", "Pass to the next thing that finishes…", lambda: clock().aim_at_next())
    for activity in Activity.REST, Activity.SLEEP, Activity.TRAVEL:
        yield row(activity.value, f"{activity}…", partial(propose, activity))
    yield row("calendar", "Calendar and reminders", calendar, starts_group=True)
    for each in projects.project_types(desk.documents):
        key, run = f"new project {each.key}", partial(start, desk, each)
        yield Command(f"{Menu.TIME}/New project", key, f"{each.label}…", run)
    for work in desk.system.downtime.attempts:
        yield row(f"attempt {work.key}", f"{work.label}…", partial(attempt, desk, work))
    yield row("copy summary", "Copy the downtime summary", partial(copy_summary, desk))


def start(desk: Desk, project_type: ProjectType, owner: Id | None = None) -> None:
    if not unretired(desk.documents):
        desk.say("The party has no characters yet.")
        return
    owner, catalogue = owner or next(iter(desk.selection), None), available_documents.named(desk)
    label, prompt = project_type.label, project_type.prompt
    desk.offer(label, lambda draft: projects.start(draft, prompt, owner, catalogue))


def attempt(desk: Desk, work: Attempt, owner: Id | None = None) -> None:
    owner = owner or next(iter(desk.selection), None)
    desk.offer(work.label, lambda draft: projects.attempt(draft, work, owner))


def copy_summary(desk: Desk) -> None:
    from narrator_desk.campaign.downtime.projects_for_players import summary

    QGuiApplication.clipboard().setText(summary(desk.documents))
    desk.say("The summary is copied, without secret projects. Paste it to your players.")


def project_menu(desk: Desk, project: Project) -> Iterator[tuple[str, Callable[[], object]]]:
    """What the narrator can do to a project, from its pane or from the timeline."""
    name, id = project.name, project.id
    if project.is_due:
        yield "Roll the check…", partial(roll_check, desk, project)
    elif not project.is_finished:
        verb, changed = "Resume" if project.paused else "Pause", not project.paused
        other = replace(project, paused=changed)
        yield verb, partial(desk.do, f"{verb} {name}", lambda draft: draft.put(other))
        interrupt = partial(projects.interrupt, ids=[id])
        credit = partial(projects.credit_work, id=id)
        yield "Interrupt…", partial(desk.offer, f"Interrupt {name}", interrupt)
        yield "Credit…", partial(desk.offer, f"Credit {name}", credit)
        yield "Put first", partial(desk.do, f"Put {name} first", partial(projects.put_first, id=id))
    yield "Delete", partial(document_actions.delete, desk, project)


def roll_check(desk: Desk, project: Project) -> None:
    desk.offer(f"Check for {project.name}", partial(projects.roll_check, id=project.id))
