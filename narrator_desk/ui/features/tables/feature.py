"""The Tables pane and menu."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from narrator_desk.model.tables.table import Table
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature, lazy
from narrator_desk.ui.core.pane import BOTTOM, CENTRE, PREPARE, RUN, PaneType

if TYPE_CHECKING:
    from narrator_desk.ui.features.tables.pane import TablesPane


def commands(desk: Desk) -> Iterator[Command]:
    pane: Callable[[], TablesPane] = partial(desk.show_pane, "tables")

    def new_table() -> None:
        desk.run("prepare workspace")
        document_actions.make(desk, Table(name="New table"))

    def export(extension: str) -> None:
        from narrator_desk.ui.core.save_as import save_as  # Not needed to start.

        if table := pane().shown:
            save_as(desk, table, extension)

    row, secrets = partial(Command, Menu.TABLES), "Make part of a row secret or public…"
    yield row("draw", "Draw on a table…", lambda: pane().begin_search(), ("Ctrl+D",))
    yield row("draw again", "Draw again", lambda: pane().draw(), ("Ctrl+Shift+D",))
    yield row("draw by hand", "Draw with real dice", lambda: pane().draw(ask=True))
    yield row("refresh table", "Refresh the table", lambda: pane().refresh_rows())
    yield row("new table", "New table", new_table, starts_group=True)
    yield row("row secrets", secrets, lambda: pane().choose_secrets())
    yield row("table as csv", "Export the table as CSV…", partial(export, ".csv"))
    yield row("table as markdown", "Export the table as Markdown…", partial(export, ".md"))


_AREAS = {RUN: BOTTOM, PREPARE: CENTRE}
_PANE = PaneType(
    "tables",
    "Tables",
    "tables.pane:TablesPane",
    160,
    _AREAS,
    "log",
    (Table,),
    buttons=(
        "Draw",
        "Type dice",
        "Rows",
        "Refresh",
        "Spread",
        "Add to row",
        "Share out",
        "Show players",
    ),
)
FEATURE = Feature([_PANE], commands, lazy("tables.csv_export:exports"))
