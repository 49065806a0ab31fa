"""Panes, workspaces, maps, campaigns and backups, in month six and at ten times that."""

from collections.abc import Iterator
from functools import partial

from bench.desk import named, paint, painted, pane_of, sharpen, window_at
from bench.growth import A_MOMENT, Work, growth_rows
from bench.month_six import SYSTEM, campaign_folder
from bench.table import Row
from narrator_desk.exchange import new_campaigns
from narrator_desk.store import folder
from narrator_desk.ui.core.pane import DOWNTIME, PREPARE, RUN
from narrator_desk.ui.features.campaign.backups_pane import BackupsPane
from narrator_desk.ui.features.fight.encounter_commands import next_turn
from narrator_desk.ui.shell.window import Window

_FIRST_TIME = 0.25
"""The patience for what is built when first shown."""
_DOCUMENTS = "Long note", "Long table", "Shop 1", "Encounter 1", "Level 1", "Great map"


def rows() -> Iterator[Row]:
    return growth_rows(works)


def works(times: int) -> Iterator[Work]:
    with campaign_folder(times) as campaign, window_at(campaign) as window:
        yield from _workspaces(window)
        yield Work("Next turn", painted(next_turn, window.desk))
        yield from _panes(window)
        yield from _documents(window)
        yield from _backups(window)
        folder.create(other := campaign.with_name("other"), new_campaigns.sample(SYSTEM))
        yield Work(
            "Leave for another campaign", painted(window.run, "open campaign", other), A_MOMENT
        )
        yield Work("Open the campaign", painted(window.run, "open campaign", campaign), A_MOMENT)


def _workspaces(window: Window) -> Iterator[Work]:
    """Panes that were out of view have a turn to catch up with."""
    for visit, patience in ("first", _FIRST_TIME), ("again", 0.1):
        for name in PREPARE, DOWNTIME, RUN:
            sharpen(window)
            switch = painted(window.workspaces.switch, name)
            yield Work(f"Workspace {name}, {visit}", switch, patience)
        next_turn(window.desk)


def _panes(window: Window) -> Iterator[Work]:
    for title, dock in window.workspaces.docks.items():
        yield Work(f"Pane {title}", painted(window.workspaces.reveal, title), _FIRST_TIME)
        dock.close()
        window.workspaces.reset()
        sharpen(window)


def _documents(window: Window) -> Iterator[Work]:
    for name in _DOCUMENTS:
        yield Work(f"Show {name}", painted(window.desk.open, named(window, name)))
        sharpen(window)
    window.desk.open(named(window, "Level 2"))
    yield Work("Sharpen a map", partial(sharpen, window), A_MOMENT)


def _backups(window: Window) -> Iterator[Work]:
    store = window.desk.store

    def back_up() -> None:
        store.back_up("On request")
        store.flush()

    yield Work("Back up", back_up, A_MOMENT)
    window.show_pane("backups")
    pane = pane_of(window, "backups", BackupsPane)
    pane.list.setCurrentRow(pane.list.count() - 1)
    paint()
    yield Work("Restore a backup", painted(pane.restore.click), A_MOMENT)
    yield Work("Undo the restore", painted(window.desk.undo))
