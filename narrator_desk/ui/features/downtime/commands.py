"""The Time menu, and the date in the top bar."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from narrator_desk.campaign.downtime import projects
from narrator_desk.model.clock import Activity, clock_of
from narrator_desk.model.creatures import unretired
from narrator_desk.model.documents import Id
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.buttons import Button

if TYPE_CHECKING:
    from narrator_desk.ui.features.downtime.clock_pane import ClockPane
    from narrator_desk.ui.shell.window import Window

_PASS_TIME = "Pass time…"


def commands(window: "Window") -> Iterator[Command]:
    row, desk = partial(Command, "Time"), window.desk
    yield row(_PASS_TIME, partial(window.go_to, "Clock"), ("Ctrl+G",))
    yield row("Pass to the next thing that finishes…", lambda: _clock(window).aim_at_next())
    for activity in Activity.REST, Activity.SLEEP, Activity.TRAVEL:
        yield row(f"{activity}…", partial(_propose, window, activity))
    yield row("Calendar and reminders", partial(window.go_to, "Calendar"), starts_group=True)
    for project_type in projects.project_types(desk.documents):
        yield Command("Time/New project", f"{project_type}…", partial(start, desk, project_type))
    yield row("Copy the downtime summary", partial(copy_summary, desk))


def date_button(desk: Desk) -> Button:
    button = Button("", lambda: desk.command_wanted.emit(_PASS_TIME))

    def show() -> None:
        clock = clock_of(desk.documents)
        button.put(clock.calendar.date_and_time(clock.now), clock.calendar.long_date(clock.now))

    show()
    desk.changed.connect(show)
    return button


def start(desk: Desk, project_type: str, owner: Id | None = None) -> None:
    if not unretired(desk.documents):
        desk.say("The party has no characters yet.")
        return
    owner, catalogue = owner or next(iter(desk.selection), None), available_documents.named(desk)
    chosen = projects.project_types(desk.documents)[project_type]
    desk.offer(project_type, lambda draft: projects.start(draft, chosen, owner, catalogue))


def copy_summary(desk: Desk) -> None:
    from narrator_desk.campaign.downtime.player_summary import summary

    QGuiApplication.clipboard().setText(summary(desk.documents))
    desk.say("The summary is copied, without secret projects. Paste it to your players.")


def _propose(window: "Window", activity: Activity) -> None:
    _clock(window).propose(activity)


def _clock(window: "Window") -> "ClockPane":
    from narrator_desk.ui.features.downtime.clock_pane import ClockPane

    window.go_to("Clock")
    pane = window.workspaces.docks["Clock"].pane
    assert isinstance(pane, ClockPane)
    return pane
