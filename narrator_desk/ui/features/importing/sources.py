"""The ways into the import preview."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from narrator_desk.exchange import import_formats
from narrator_desk.exchange.importer import Import, OnProgress, storable_name
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.picture_files import png_of
from narrator_desk.ui.features.importing.import_job import ImportJob
from narrator_desk.ui.features.importing.preview import ImportPreview
from narrator_desk.ui.kit.clipboard import files_in, is_picture


def import_files(desk: Desk, parent: QWidget, paths: Iterable[Path]) -> None:
    jobs = [
        ImportJob(storable_name(path.name), partial(import_formats.read_file, path))
        for path in paths
    ]
    _preview(desk, parent, jobs)


def import_mime(desk: Desk, parent: QWidget, data: QMimeData | None) -> None:
    """Take files if there are any, or else a picture, or else text."""
    if data and (paths := files_in(data)):
        import_files(desk, parent, paths)
    elif data and is_picture(data):
        _preview(desk, parent, [ImportJob("Pasted picture", partial(_picture, data.imageData()))])
    elif data and data.hasUrls():
        desk.say("The desk works offline. Download that file, then drop it here.")
    elif data and (text := data.text()).strip():
        read = partial(import_formats.read, text.encode(errors="replace"), "Pasted")
        _preview(desk, parent, [ImportJob("Pasted text", read)])
    else:
        desk.say("There is nothing to import on the clipboard.")


def _picture(image: QImage, progress: OnProgress) -> Import:
    return import_formats.read(png_of(image), "Pasted picture", progress)


def _preview(desk: Desk, parent: QWidget, jobs: Sequence[ImportJob]) -> None:
    """More files join a preview that is already open."""
    shown = (
        each for each in parent.children() if isinstance(each, ImportPreview) and each.isVisible()
    )
    preview = next(shown, None) or ImportPreview(desk, parent)
    preview.add(jobs)
    preview.show()
    preview.raise_()
    preview.activateWindow()
