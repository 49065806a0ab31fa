"""Printing and sharing in the Campaign menu. What they need is imported when one is run."""

from collections.abc import Iterator
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from narrator_desk.ui.core.command import Command

if TYPE_CHECKING:
    from narrator_desk.ui.shell.window import Window


def commands(window: "Window") -> Iterator[Command]:
    def row(menu: str, title: str, step: str, *keys: str, first: bool = False) -> Command:
        def run() -> None:
            resolve_name(f"narrator_desk.ui.features.sharing.start:{step}")(window)

        return Command(menu, title, run, keys, starts_group=first)

    yield row("Campaign", "Print or share…", "share_what_is_open", "Ctrl+Shift+S", first=True)
    printing = partial(row, "Campaign/Print")
    yield printing("Print the party sheet…", "share_party")
    yield printing("Print the session pack…", "share_plan")
    yield printing("Print the encounter…", "share_encounter")
    yield printing("Print or export the map…", "share_map")
    yield row("Campaign", "Save the campaign as one file…", "save_campaign")
    yield Command("Campaign", "Open a campaign file…", window.shell.browse_file)
