"""The Campaign menu."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from narrator_desk.ui.core import new_documents
from narrator_desk.ui.core.command import Command
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.sharing import commands as sharing

if TYPE_CHECKING:
    from narrator_desk.ui.shell.window import Window


def commands(window: "Window") -> Iterator[Command]:
    shell, desk = window.shell, window.desk
    row = partial(Command, "Campaign")
    yield row("New campaign…", shell.new, ("Ctrl+N",))
    yield row("Open campaign…", shell.browse, ("Ctrl+O",))
    others = [each for each in shell.settings.recent if each != desk.store.folder.resolve()]
    for folder in others:
        twin = sum(other.name == folder.name for other in others) > 1
        title = f"Open {folder if twin else folder.name}"
        yield Command("Campaign/Recent", title, partial(shell.open, folder))
    yield row("Duplicate campaign", shell.duplicate)
    yield row("New character", partial(new_documents.character, desk), starts_group=True)
    yield row("New statblock", partial(new_documents.statblock, desk))
    yield row("New encounter", partial(new_documents.encounter, desk))
    yield row("New condition", partial(new_documents.condition, desk))
    yield row("Import files…", partial(_choose_files, window), ("Ctrl+I",), starts_group=True)
    yield row("Import from the clipboard", window.paste, ("Ctrl+Shift+V",))
    yield from sharing.commands(window)
    yield row(
        "House rules and conditions", lambda: desk.pane_wanted.emit("Campaign"), starts_group=True
    )
    yield row("Restore a backup…", lambda: desk.pane_wanted.emit("Backups"))
    yield row("Bring back a campaign…", shell.bring_back)
    yield row("Show the campaign’s folder", partial(_show_folder, desk))
    yield row("Quit", window.close, ("Ctrl+Q",), starts_group=True)


def _show_folder(desk: Desk) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(desk.store.folder))


def _choose_files(window: "Window") -> None:
    from narrator_desk.ui.features.importing.sources import import_files

    names, _ = QFileDialog.getOpenFileNames(window, "Import files")
    if names:
        import_files(window.desk, window, [Path(name) for name in names])
