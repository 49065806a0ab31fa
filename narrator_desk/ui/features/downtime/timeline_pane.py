"""Who is working on what, how far along it is, and when it will be done."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, Qt

from narrator_desk.campaign.downtime import previews_and_reports, project_requirements, projects
from narrator_desk.model.clock import Clock, clock_of
from narrator_desk.model.creatures import Creature, unretired
from narrator_desk.model.documents import Campaign, Document, Id
from narrator_desk.model.projects import Project, projects_of
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.core.widgets.filter_bar import FilterBar
from narrator_desk.ui.features.downtime import commands
from narrator_desk.ui.features.downtime.timeline_chart import TimelineChart, TimelineRow
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.empty_state import EmptyState
from narrator_desk.ui.kit.labels import hint
from narrator_desk.ui.kit.layout import Flow, column, framed
from narrator_desk.ui.kit.popup_menus import MenuItem, pop_up

_PURPOSE = "Each character’s projects appear here, with the date that they will be finished."


class TimelinePane(Pane):
    shows = (Campaign, Creature, Clock, Project)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.chart = TimelineChart()
        self.chart.picked.connect(self._show)
        self.chart.taken.connect(self._activate)
        self.chart.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.chart.customContextMenuRequested.connect(self._menu)
        self._clear_done = Button("Clear finished", self._clear, hint="Take them off the timeline")
        self._chosen = MenuButton("Selected ▾", self._menu_items)
        tools = Flow(
            MenuButton("+ Project", self._new_project_items, "primary"),
            self._chosen,
            Button("Copy summary", partial(commands.copy_summary, desk), hint="For the players"),
            self._clear_done,
        )
        self._purpose, self.filter_bar = hint(_PURPOSE), FilterBar[Project](desk)
        self.filter_bar.filtered.connect(self._draw)
        parts = tools, self.filter_bar, self._purpose, self.chart.axis, (self.chart, 1)
        self._content = framed(column(*parts, gap=4, margin=8))
        add = Button("Add a character", partial(document_actions.character, desk))
        self._empty = EmptyState(_PURPOSE, add)
        self.setLayout(column(self._content, self._empty))

    def refresh(self) -> None:
        self.filter_bar.display(e for e in self.desk.documents.all(Project) if not e.is_cleared())

    def _draw(self) -> None:
        documents = self.desk.documents
        clock, ahead = clock_of(documents), previews_and_reports.project_schedule(documents)
        rows = [row for each in unretired(documents) for row in self._rows_of(each, ahead)]
        self.chart.draw(rows, clock)
        self._empty.show_if(not rows, self._content)
        shown = [row.subject for row in rows if isinstance(row.subject, Project)]
        self.filter_bar.setVisible(self.filter_bar.is_needed())
        self._purpose.setVisible(not shown)
        self._clear_done.setVisible(any(each.is_finished for each in shown))
        self._chosen.setEnabled(bool(self.chart.current()))
        due = sum(each.is_due for each in shown)
        self.captioned.emit(f"Checks due: {due}" if due else "")

    def follow_narrator(self) -> None:
        """The selection changes nothing here."""

    def _rows_of(
        self, owner: Creature, ahead: previews_and_reports.ProjectSchedule
    ) -> Iterator[TimelineRow]:
        documents = self.desk.documents
        booked = project_requirements.booked_hours(documents, owner.id)
        hours = clock_of(documents).hours_of(owner.id)
        over = f"⚠ Overbooked: {booked}" if booked > hours else booked
        yield TimelineRow(owner, f"{over} of {hours} hours a day", troubled=booked > hours)
        for project in projects_of(documents, owner.id):
            if project in self.filter_bar.found:
                yield self._row(project, ahead.begins(project), ahead.ends(project))

    def _row(self, project: Project, begins: int | None, ends: int | None) -> TimelineRow:
        documents, progress = self.desk.documents, project.progress_text()
        clock, done = clock_of(documents), project.is_finished
        blocked = "" if done else project_requirements.why_blocked(documents, project)
        if ends is None:
            reason = blocked or "Too few hours in the day"
            return TimelineRow(project, f"{progress} · {reason}", "—", troubled=not project.paused)
        span = clock.now if begins is None else begins, ends
        date = clock.calendar.date_and_time(ends)
        if done:
            return TimelineRow(project, "✓ Finished", date, span)
        state = " · ".join(filter(None, (blocked, progress)))
        return TimelineRow(project, state, date, span, project.is_due)

    def _owner(self) -> Id | None:
        chosen = self.chart.current()
        return chosen.owner if isinstance(chosen, Project) else chosen.id if chosen else None

    def _new_project_items(self) -> list[MenuItem]:
        start = partial(commands.start, self.desk, owner=self._owner())
        types = projects.project_types(self.desk.documents)
        roll = partial(commands.attempt, self.desk, owner=self._owner())
        at_once = self.desk.system.downtime.attempts
        return [
            *((f"{each.label}…", partial(roll, each)) for each in at_once),
            *((f"{each.label}…", partial(start, each)) for each in types),
        ]

    def _menu_items(self) -> list[MenuItem]:
        chosen, desk = self.chart.current(), self.desk
        if isinstance(chosen, Project):
            return list(commands.project_menu(desk, chosen))
        if not chosen:
            return []
        own = [each.id for each in projects_of(desk.documents, chosen.id)]
        interrupt = partial(projects.interrupt, ids=own)
        return [
            ("Hours in a day…", partial(self._activate, chosen)),
            ("Interrupt all…", partial(desk.offer, f"Interrupt {chosen.name}", interrupt)),
        ]

    def _menu(self, at: QPoint) -> None:
        if self.chart.current():
            entries = [*self._menu_items(), None, *self._new_project_items()]
            pop_up(self, self.chart.viewport().mapToGlobal(at), entries)

    def _show(self, subject: Document) -> None:
        self._chosen.setEnabled(True)
        self.filter_bar.set_current(subject.id)
        if isinstance(subject, Project):
            self.desk.open(subject)
        else:
            self.desk.select([subject.id])

    def _activate(self, subject: Document) -> None:
        if not isinstance(subject, Project):
            self.desk.offer(f"{subject.name}’s day", partial(projects.set_hours, owner=subject.id))
        elif subject.is_due:
            commands.roll_check(self.desk, subject)
        else:
            self.desk.open(subject, naming=True)

    def _clear(self) -> None:
        self.desk.do("Clear finished projects", projects.clear_finished)
