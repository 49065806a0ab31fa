"""The Calendar pane: the month, the reminders, and the calendar's set-up."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from narrator_desk.model.clock import Clock, clock_of
from narrator_desk.model.documents import Document
from narrator_desk.model.projects import Project
from narrator_desk.model.shops import Shop
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.form_autosave import autosave
from narrator_desk.ui.core.pane import Pane
from narrator_desk.ui.features.downtime.calendar_forms import RemindersForm, SetupForm
from narrator_desk.ui.features.downtime.month_view import MonthView
from narrator_desk.ui.kit.fields import Segments
from narrator_desk.ui.kit.layout import STRETCH, column, row, scrolled


class CalendarPane(Pane):
    shows = (Clock, Shop, Project)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.month = MonthView(desk)
        self.reminders, self.setup = (
            autosave(desk, RemindersForm(desk)),
            autosave(desk, SetupForm(desk)),
        )
        self._pages: dict[QWidget, Callable[[Clock], None]] = {
            self.month: self.month.display,
            **{scrolled(column(form)): form.display for form in (self.reminders, self.setup)},
        }
        self._page: QWidget = self.month
        self._tabs = Segments(
            dict(zip(("Month", "Reminders", "Set up"), self._pages, strict=True)), "segment"
        )
        self._tabs.edited.connect(self._show)
        pages = ((page, 1) for page in self._pages)
        self.setLayout(column(row(self._tabs, STRETCH), *pages, margin=8))

    def refresh(self) -> None:
        self._tabs.display(self._page)
        for page in self._pages:
            page.setVisible(page is self._page)
        self._pages[self._page](clock_of(self.desk.documents))

    def follow_narrator(self) -> None:
        """The selection changes nothing here."""

    def open(self, document: Document) -> None:
        self._show(self.month)

    def _show(self, page: QWidget) -> None:
        self.desk.typing_ended.emit()
        self._page = page
        self.refresh()
