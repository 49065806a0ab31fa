"""The panes of the Downtime workspace, the Time menu, and the date in the top bar."""

from narrator_desk.model.projects import Project
from narrator_desk.ui.core.feature import Feature
from narrator_desk.ui.core.pane import CENTRE, DOWNTIME, LEFT, RIGHT, PaneType
from narrator_desk.ui.features.downtime.commands import commands, date_button

_PANES = [
    PaneType("project", "Project", "downtime.project_pane:ProjectPane", 50,
        {DOWNTIME: RIGHT}, "action", (Project,)),
    PaneType("clock", "Clock", "downtime.pass_time_pane:PassTimePane", 60,
        {DOWNTIME: LEFT}, "action"),
    PaneType("timeline", "Timeline", "downtime.timeline_pane:TimelinePane", 70,
        {DOWNTIME: CENTRE}, "map"),
    PaneType("calendar", "Calendar", "downtime.calendar_pane:CalendarPane", 80,
        {DOWNTIME: CENTRE}, "map"),
]  # fmt: skip
FEATURE = Feature(_PANES, commands, button=date_button)
