"""The Time menu, and the date in the top bar."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from narrator_desk.campaign.downtime import projects
from narrator_desk.model.clock import Activity, clock_of
from narrator_desk.model.creatures import unretired
from narrator_desk.model.documents import Id
from narrator_desk.rules.downtime import ProjectType
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.buttons import Button

if TYPE_CHECKING:
    from narrator_desk.ui.features.downtime.clock_pane import ClockPane


def commands(desk: Desk) -> Iterator[Command]:
    clock: Callable[[], ClockPane] = partial(desk.show_pane, "clock", True)

    def propose(activity: Activity) -> None:
        clock().propose(activity)

    row, calendar = partial(Command, Menu.TIME), partial(desk.show_pane, "calendar", True)
    yield row("pass time", "Pass time…", clock, ("Ctrl+G",))
    yield row("pass on", "Pass to the next thing that finishes…", lambda: clock().aim_at_next())
    for activity in Activity.REST, Activity.SLEEP, Activity.TRAVEL:
        yield row(activity.value, f"{activity}…", partial(propose, activity))
    yield row("calendar", "Calendar and reminders", calendar, starts_group=True)
    for label, project_type in projects.project_types(desk.documents).items():
        key, run = f"new project {project_type.__name__}", partial(start, desk, label, project_type)
        yield Command(f"{Menu.TIME}/New project", key, f"{label}…", run)
    yield row("copy summary", "Copy the downtime summary", partial(copy_summary, desk))


def date_button(desk: Desk) -> Button:
    button = Button("", partial(desk.run, "pass time"))

    def show() -> None:
        clock = clock_of(desk.documents)
        button.set_text(
            clock.calendar.date_and_time(clock.now), clock.calendar.long_date(clock.now)
        )

    show()
    desk.changed.connect(show)
    return button


def start(desk: Desk, label: str, project_type: ProjectType, owner: Id | None = None) -> None:
    if not unretired(desk.documents):
        desk.say("The party has no characters yet.")
        return
    owner, catalogue = owner or next(iter(desk.selection), None), available_documents.named(desk)
    desk.offer(label, lambda draft: projects.start(draft, project_type, owner, catalogue))


def copy_summary(desk: Desk) -> None:
    from narrator_desk.campaign.downtime.player_summary import summary

    QGuiApplication.clipboard().setText(summary(desk.documents))
    desk.say("The summary is copied, without secret projects. Paste it to your players.")
