"""Importing files and the clipboard, in the Campaign menu."""

from collections.abc import Iterator
from functools import partial

from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.feature import Feature, lazy


def commands(desk: Desk) -> Iterator[Command]:
    row = partial(Command, Menu.CAMPAIGN)
    files = partial(lazy("importing.files_and_clipboard:import_files"), desk)
    clipboard = partial(lazy("importing.files_and_clipboard:import_mime"), desk)
    yield row("import files", "Import files…", files, ("Ctrl+I",), starts_group=True)
    folder = partial(lazy("importing.files_and_clipboard:import_folder"), desk)
    yield row("import folder", "Import a folder or an Obsidian vault…", folder)
    yield row("import clipboard", "Import from the clipboard", clipboard, ("Ctrl+Shift+V",))


FEATURE = Feature(commands=commands)
