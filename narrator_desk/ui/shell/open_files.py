"""A campaign file or a pack that has been double-clicked, dropped or chosen."""

from pathlib import Path
from typing import TYPE_CHECKING

from narrator_desk.exchange import campaign_zip
from narrator_desk.refusal import Refusal
from narrator_desk.store.folder import holding
from narrator_desk.ui.features.importing.sources import import_files

if TYPE_CHECKING:
    from narrator_desk.ui.shell.campaign_switcher import Shell


def open_file(shell: "Shell", path: Path) -> None:
    """A campaign file becomes a new campaign, and a pack is offered to the open one."""
    if folder := holding(path):
        shell.open(folder)
    elif campaign_zip.kind_of(path) is not campaign_zip.ZipKind.PACK:
        shell.open(folder := campaign_zip.unpack_campaign(path))
        if shell.window and shell.window.desk.store.folder == folder.absolute():
            shell.window.desk.say(f"This is a new campaign, made from {path.name}.")
    elif (shell.window or shell.start(None)) and (window := shell.window):
        import_files(window.desk, window, [path])
    else:
        raise Refusal("A pack adds to a campaign. Open or make one, then drop the pack on it.")
