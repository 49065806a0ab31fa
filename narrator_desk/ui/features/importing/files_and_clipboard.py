"""The ways into the import preview."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog

from narrator_desk.exchange import import_formats
from narrator_desk.exchange.campaign_zip import ZipKind, kind_of
from narrator_desk.exchange.file_reading import storable_name
from narrator_desk.exchange.importer_interface import Import, OnProgress
from narrator_desk.store.folder import campaign_folder_of
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.picture_files import png_of
from narrator_desk.ui.features.importing.dialog import ImportDialog
from narrator_desk.ui.features.importing.import_job import ImportJob
from narrator_desk.ui.kit.clipboard import files_in, is_picture
from narrator_desk.ui.kit.dialogs import present


def import_files(desk: Desk, paths: Sequence[Path] = ()) -> None:
    """With none, the narrator chooses them."""
    paths = paths or [*map(Path, QFileDialog.getOpenFileNames(desk.window, "Import files")[0])]
    jobs = [ImportJob(storable_name(e.name), partial(import_formats.read_file, e)) for e in paths]
    if jobs:
        _open_dialog(desk, jobs)


def import_folder(desk: Desk) -> None:
    if folder := QFileDialog.getExistingDirectory(desk.window, "Import a folder"):
        import_files(desk, [Path(folder)])


def import_mime(desk: Desk, data: QMimeData | None = None) -> None:
    """What was dropped, or else the clipboard: a campaign, files, a picture or text."""
    # An empty clipboard has no data at all on some systems.
    data = data or QGuiApplication.clipboard().mimeData() or QMimeData()
    paths = files_in(data)
    if len(paths) == 1 and (campaign_folder_of(paths[0]) or kind_of(paths[0]) is ZipKind.CAMPAIGN):
        desk.run("open campaign", paths[0])
    elif paths:
        import_files(desk, paths)
    elif is_picture(data):
        _open_dialog(desk, [ImportJob("Pasted picture", partial(_picture, data.imageData()))])
    elif data.hasUrls():
        desk.say("The desk works offline. Download that file, then drop it here.")
    elif (text := data.text()).strip():
        read = partial(import_formats.read, text.encode(errors="replace"), "Pasted")
        _open_dialog(desk, [ImportJob("Pasted text", read)])
    else:
        desk.say("There is nothing to import on the clipboard.")


def _picture(image: QImage, progress: OnProgress) -> Import:
    return import_formats.read(png_of(image), "Pasted picture", progress)


def _open_dialog(desk: Desk, jobs: Sequence[ImportJob]) -> None:
    """More files join a preview that is already open."""
    make = partial(ImportDialog, desk, desk.window)
    present(desk.window, ImportDialog, make, ImportDialog.isVisible).add(jobs)
