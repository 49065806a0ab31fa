"""A file or a print job on its way out, while the desk stays in play."""

from typing import ClassVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from narrator_desk.refusal import Refusal
from narrator_desk.ui.kit import dialogs
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import ElidedLabel, caption
from narrator_desk.ui.kit.layout import column, row
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.timers import SlicedTask, Steps


class ExportJob(QDialog):
    """It appears only if the work is long, and closing it stops the work.

    It has no parent, so that neither quitting nor opening another campaign loses the file.
    """

    delivered = Signal(str)
    under_way: ClassVar[set["ExportJob"]] = set()

    def __init__(self, over: QWidget, doing: str) -> None:
        super().__init__()
        self.setWindowTitle("Print and share")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._chore, progress = SlicedTask(self), caption()
        foot = row((progress, 1), Button("Stop", self.reject))
        self.setLayout(column(ElidedLabel(doing), foot, margin=12))
        self.setFixedSize(px(380), self.sizeHint().height())
        self._chore.paused.connect(progress.setText)
        self._chore.paused.connect(self.show)
        self.move(over.mapToGlobal(over.rect().center()) - self.rect().center())

    def start(self, steps: Steps, done: str) -> None:
        self.under_way.add(self)
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            self._chore.start(self._seen_through(steps, done))
        finally:
            QGuiApplication.restoreOverrideCursor()

    def done(self, result: int) -> None:
        self._chore.stop()
        self.under_way.discard(self)
        super().done(result)

    def _seen_through(self, steps: Steps, done: str) -> Steps:
        try:
            yield from steps
            self.delivered.emit(done)
        except Refusal as refusal:
            QGuiApplication.changeOverrideCursor(Qt.CursorShape.ArrowCursor)
            dialogs.choose(QApplication.activeWindow(), str(refusal), (), "OK")
        self.accept()
