"""The Tables menu: drawing, loot and shops."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from narrator_desk.model.shops import STASH, Shop
from narrator_desk.model.tables.table import Table
from narrator_desk.ui.core import new_documents
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk

if TYPE_CHECKING:
    from narrator_desk.ui.features.tables.pane import TablesPane
    from narrator_desk.ui.shell.window import Window


def commands(window: "Window") -> Iterator[Command]:
    desk, row, pane = window.desk, partial(Command, "Tables"), partial(_pane, window)
    yield row("Draw on a table…", lambda: pane().begin_search(), ("Ctrl+D",))
    yield row("Draw again", lambda: pane().draw(), ("Ctrl+Shift+D",))
    yield row("Draw with real dice", lambda: pane().draw(ask=True))
    yield row("Refresh the table", lambda: pane().refresh_rows())
    yield row("New table", partial(_new_table, desk), starts_group=True)
    yield row("Make part of a row secret or public…", lambda: pane().choose_secrets())
    yield row("Export the table as CSV…", partial(_export, window, ".csv"))
    yield row("Export the table as Markdown…", partial(_export, window, ".md"))
    yield row(
        "New shop", lambda: new_documents.make(desk, Shop(name="New shop")), starts_group=True
    )
    yield row("Party stash", partial(desk.pane_wanted.emit, "Belongings"))
    yield row("Split the stash’s coins", partial(_split, desk))


def _pane(window: "Window") -> "TablesPane":
    from narrator_desk.ui.features.tables.pane import TablesPane

    window.desk.pane_wanted.emit("Tables")
    pane = window.workspaces.docks["Tables"].pane
    assert isinstance(pane, TablesPane)
    return pane


def _export(window: "Window", extension: str) -> None:
    from narrator_desk.ui.features.sharing.exports import export_to
    from narrator_desk.ui.features.sharing.start import save_as

    if table := _pane(window).shown:
        save_as(window, table, export_to(Path("table").with_suffix(extension)))


def _new_table(desk: Desk) -> None:
    desk.command_wanted.emit("Prepare workspace")
    new_documents.make(desk, Table(name="New table"))


def _split(desk: Desk) -> None:
    from narrator_desk.campaign.belongings import split_purse

    desk.do("Split coins", partial(split_purse, id=STASH))
