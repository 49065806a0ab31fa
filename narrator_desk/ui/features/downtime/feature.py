"""The panes of the Downtime workspace, the Time menu, and the date in the top bar."""

from functools import partial

from narrator_desk.model.clock import Clock, clock_of
from narrator_desk.model.projects import Project
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature
from narrator_desk.ui.core.pane import CENTRE, DOWNTIME, LEFT, RIGHT, PaneType
from narrator_desk.ui.features.downtime.commands import commands
from narrator_desk.ui.kit.buttons import Button


def date_button(desk: Desk) -> Button:
    button = Button("", partial(desk.run, "pass time"))

    def show() -> None:
        clock = clock_of(desk.documents)
        calendar, now = clock.calendar, clock.now
        button.set_text(calendar.date_and_time(now), calendar.long_date(now))

    show()
    desk.changed.connect(show)
    return button


_PANES = [
    PaneType("project", "Project", "downtime.project_pane:ProjectPane", 50,
        {DOWNTIME: RIGHT}, "action", (Project,)),
    PaneType("clock", "Clock", "downtime.pass_time_pane:PassTimePane", 60,
        {DOWNTIME: LEFT}, "action", buttons=("Morning", "Next thing")),
    PaneType("timeline", "Timeline", "downtime.timeline_pane:TimelinePane", 70,
        {DOWNTIME: CENTRE}, "map", buttons=("Clear finished", "Add a character", "Copy summary")),
    PaneType("calendar", "Calendar", "downtime.calendar_pane:CalendarPane", 80,
        {DOWNTIME: CENTRE}, "map", (Clock,),
        buttons=("Today", "Pass time to this day…", "Import Simple Calendar’s JSON…")),
]  # fmt: skip
FEATURE = Feature(_PANES, commands, button=date_button)
