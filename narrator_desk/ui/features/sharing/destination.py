"""Asking where a file goes, or which printer."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from narrator_desk.refusal import Refusal
from narrator_desk.store import paths
from narrator_desk.store.contents import Contents
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.print_job import PrintJob
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.drawing.paper.pages import PrintedPage, load, put
from narrator_desk.ui.features.sharing import exports
from narrator_desk.ui.kit import dialogs
from narrator_desk.ui.kit.timers import Steps


def job_of(desk: Desk) -> PrintJob:
    """The campaign as it is now, with nothing chosen."""

    def image(name: str) -> bytes | None:
        try:
            return desk.store.asset(name)
        except Refusal:
            return None

    return PrintJob(Contents(tuple(desk.documents), tuple(desk.session.log)), image)


def ask_where(
    parent: QWidget, settings: Settings, export: exports.Export, name: str
) -> Path | None:
    """Nothing if the narrator thinks better of it."""
    extension, folder = export.extensions[0], settings.text("export_folder", str(Path.home()))
    start = Path(folder, paths.file_name(name) + extension)
    kinds = f"{export.title} ({' '.join(f'*{each}' for each in export.extensions)})"
    if not (given := QFileDialog.getSaveFileName(parent, "Save as", str(start), kinds)[0]):
        return None
    path = Path(given)
    if path.suffix.lower() not in export.extensions:
        path = Path(given + extension)
        question = f"There is already a file called {path.name}."
        if path.exists() and not dialogs.choose(parent, question, ("Replace it",), "Cancel"):
            return None
    settings.put("export_folder", str(path.parent))
    return path


def send_to_printer(parent: QWidget, leaves: Sequence[PrintedPage]) -> Steps | None:
    """Ask which printer. Nothing is sent until the steps are taken."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setFullPage(True)
    load(printer, leaves[0])
    dialog = QPrintDialog(printer, parent)
    # Some print services pick out a range themselves, and it must not be picked out twice.
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    return put(leaves, printer) if dialog.exec() else None
