"""Every table, to draw on in play and to edit between games."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent

from narrator_desk.campaign.session import Change
from narrator_desk.campaign.tables import editing
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.tables.draws import Draw, Draws, draws_of
from narrator_desk.model.tables.table import Table
from narrator_desk.model.wording import pluralised
from narrator_desk.ui.core import random_table_actions
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.browser_pane import BrowserPane
from narrator_desk.ui.features.tables.draw_results import DrawResults
from narrator_desk.ui.features.tables.editor import TableEditor
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.fields import OptionalNumber, Text
from narrator_desk.ui.kit.labels import caption, tooltip
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.theme import px

_ROOMY = 380
"""The height from which the whole editor fits, with the results under it."""
_WIDE = 440
"""The width beside the list from which every button fits. Below it, some go to the ⋯ menu."""


class TablesPane(BrowserPane[Table]):
    shows = (Table, Draws)

    def __init__(self, desk: Desk) -> None:
        new = Button("New", lambda: desk.run("new table"))
        super().__init__(desk, "Tables", new)
        self.list.taken.connect(lambda: self.draw())
        self.list.search.returnPressed.connect(self._draw_found)
        self.times, self.modifier = Text("1"), OptionalNumber("0")
        for field, name in (self.times, "Number of draws"), (self.modifier, "Modifier"):
            field.setAccessibleName(name)
            field.setToolTip(tooltip(name))
            field.setFixedWidth(px(44))
            field.returnPressed.connect(self.draw)
        self.modifier.edited.connect(self.show_document)
        why = "Make every row available again"
        self.refresh_button = Button("Refresh", self.refresh_rows, "flat", why)
        self.rows = Button("Rows", self._toggle_rows, "flat", "Show the rows, or only the results")
        self._rows_wanted: dict[bool, bool] = {}
        self._earlier: set[Id] = set()
        """The draws that had been made when this table was opened."""
        self.editor, self.results = TableEditor(desk), DrawResults(desk)
        roll = Button("Draw", self.draw, "primary", "Or press Enter on a table in the list")
        roll.setMinimumWidth(px(64))
        typed = Button("Type dice", partial(self.draw, ask=True), "flat", "Use real dice")
        self._optional = typed, self.rows, new
        more = MenuButton("⋯", self._menu_items, "flat", "More for this table")
        figures = caption("×"), self.times, caption("+"), self.modifier
        bar = row(roll, *figures, typed, STRETCH, self.refresh_button, self.rows, more, gap=3)
        self.set_editor(framed(column(bar, (self.editor, 4), (self.results, 1))))

    def open(self, document: Document) -> None:
        if not self.shown or self.shown.id != document.id:
            self.times.clear()
            self.modifier.clear()
            self._earlier = {draw.id for draw in draws_of(self.desk.documents).latest}
        super().open(document)

    def documents(self) -> Sequence[Table]:
        return random_table_actions.links(self.desk).tables()

    def about(self, table: Table) -> str:
        size = pluralised(len(table.rows), "row")
        if not table.repeats:
            size = f"{sum(not row.used for row in table.rows)} of {len(table.rows)} left"
        return " · ".join(filter(None, (table.dice, size, table.theme, table.region)))

    def concerns(self, change: Change) -> bool:
        """Rows show the names of NPCs and encounters."""
        named = (*change.touched(Creature), *change.touched(Encounter))
        return super().concerns(change) or bool(named and self.editor.isVisible())

    def show_document(self) -> None:
        table, rows = self.shown, self._shows_rows()
        roomy, draws = self.height() >= px(_ROOMY), self._draws()
        self.rows.set_checked(rows)
        self.editor.setVisible(rows and bool(table))
        self.results.setVisible(not rows or (roomy and bool(draws)))
        self.results.display(draws)
        for button in self._optional:
            button.setVisible(self._is_wide())
        self.refresh_button.setVisible(self._is_wide() and self._has_used_rows())
        if table and rows:
            self.editor.display(table, self.modifier.number() or 0, roomy)

    def follow_narrator(self) -> None:
        if self._shows_rows() != self.rows.isChecked():
            self.show_document()

    def begin_naming(self) -> None:
        self._rows_wanted[self.desk.in_preparation] = True
        self.show_document()
        self.editor.name.setFocus()
        self.editor.name.selectAll()

    def choose_secrets(self) -> None:
        if self.shown:
            self._rows_wanted[self.desk.in_preparation] = True
            self.show_document()
            self.editor.rows.show_secrecy_menu()

    def begin_search(self) -> None:
        self.list.search.setFocus()
        self.list.search.selectAll()

    def draw(self, ask: bool = False) -> None:
        if self.shown:
            if self.height() < px(_ROOMY):
                self._rows_wanted[self.desk.in_preparation] = False
            times = self.times.text().strip() or "1"
            random_table_actions.draw(
                self.desk, self.shown, times, self.modifier.number() or 0, ask
            )

    def refresh_rows(self) -> None:
        if table := self.shown:
            random_table_actions.save(
                self.desk, editing.with_rows_unused(table), f"Refresh {table.name}"
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.results.setMinimumHeight(px(120) if self.height() >= px(_ROOMY) else 0)
        self.show_document()

    def _draws(self) -> list[Draw]:
        """This table's, any made since it was opened, and any whose loot awaits a fight's end."""
        name = self.shown.name if self.shown else ""
        return [
            draw
            for draw in draws_of(self.desk.documents).latest
            if draw.table == name or draw.id not in self._earlier or (draw.fought and draw.has_loot)
        ]

    def _draw_found(self) -> None:
        if self.list.current():
            self.draw()

    def _is_wide(self) -> bool:
        return self.width() - self.list.minimumWidth() >= px(_WIDE)

    def _has_used_rows(self) -> bool:
        table = self.shown
        return bool(table and not table.repeats and any(row.used for row in table.rows))

    def _shows_rows(self) -> bool:
        """Preparing shows them and playing does not, until the narrator says otherwise."""
        return self._rows_wanted.get(self.desk.in_preparation, self.desk.in_preparation)

    def _toggle_rows(self) -> None:
        self._rows_wanted[self.desk.in_preparation] = not self._shows_rows()
        self.show_document()

    def _menu_items(self) -> list[MenuItem]:
        folded = (*self._optional, self.refresh_button) if self._has_used_rows() else self._optional
        run = self.desk.run
        return [
            *((button.text(), button.click) for button in folded if button.isHidden()),
            None,
            ("Export as CSV…", partial(run, "table as csv")),
            ("Export as Markdown…", partial(run, "table as markdown")),
            *([None, *self.list.menu_items(self.shown)] if self.shown else []),
        ]
