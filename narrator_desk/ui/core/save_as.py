"""Asking where a file goes, and writing it while the desk stays in play."""

from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QWidget

from narrator_desk.model.documents import Document
from narrator_desk.refusal import Refusal
from narrator_desk.store.file_names import file_name
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.exports import Export, PrintJob, Writing, export_to
from narrator_desk.ui.core.feature import exports_of
from narrator_desk.ui.core.settings import Settings
from narrator_desk.ui.kit import dialogs
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import ElidedLabel, caption
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.sliced_task import SlicedTask, Steps
from narrator_desk.ui.kit.theme import px


class ExportJob(QDialog):
    """It appears only if the work is long, and closing it stops the work.

    It has no parent, so that neither quitting nor opening another campaign loses the file.
    """

    succeeded = Signal(str)
    under_way: ClassVar[set["ExportJob"]] = set()

    def __init__(self, over: QWidget, doing: str) -> None:
        super().__init__()
        self.setWindowTitle("Print and share")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._task, progress = SlicedTask(self), caption()
        foot = row((progress, 1), Button("Stop", self.reject))
        self.setLayout(column(ElidedLabel(doing), foot, margin=12))
        self.setFixedSize(px(380), self.sizeHint().height())
        self._task.paused.connect(progress.setText)
        self._task.paused.connect(self.show)
        self.move(over.mapToGlobal(over.rect().center()) - self.rect().center())

    def start(self, steps: Writing, done: str) -> None:
        self.under_way.add(self)
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            self._task.start(self._run(steps, done))
        finally:
            QGuiApplication.restoreOverrideCursor()

    def done(self, result: int) -> None:
        self._task.stop()
        self.under_way.discard(self)
        super().done(result)

    def _run(self, steps: Writing, done: str) -> Steps:
        try:
            notices = yield from steps
            self.succeeded.emit(" ".join((done, *notices)))
        except Refusal as refusal:
            QGuiApplication.changeOverrideCursor(Qt.CursorShape.ArrowCursor)
            dialogs.choose(QApplication.activeWindow(), str(refusal), (), "OK")
        self.accept()


def job_of(desk: Desk) -> PrintJob:
    """The campaign as it is now, with nothing chosen."""
    return PrintJob(desk.store.contents, desk.store.image)


def ask_where(parent: QWidget, settings: Settings, export: Export, name: str) -> Path | None:
    """Nothing if the narrator thinks better of it."""
    extension, folder = export.extensions[0], settings.text("export_folder", str(Path.home()))
    start = Path(folder, file_name(name) + extension)
    filters = f"{export.title} ({' '.join(f'*{each}' for each in export.extensions)})"
    if not (given := QFileDialog.getSaveFileName(parent, "Save as", str(start), filters)[0]):
        return None
    path = Path(given)
    if path.suffix.lower() not in export.extensions:
        path = Path(given + extension)
        question = f"There is already a file called {path.name}."
        if path.exists() and not dialogs.choose(parent, question, ("Replace it",), "Cancel"):
            return None
    settings.put("export_folder", str(path.parent))
    return path


def save_as(desk: Desk, document: Document, extension: str, remark: str = "") -> None:
    export = export_to(exports_of(desk.system), extension)
    if path := ask_where(desk.window, desk.settings, export, document.name):
        job = replace(job_of(desk), chosen=[document])
        writing = ExportJob(desk.window, f"Saving {path.name}")
        writing.succeeded.connect(desk.said)
        writing.start(export.saving(job, path), f"Saved {path.name}. {remark}".strip())
