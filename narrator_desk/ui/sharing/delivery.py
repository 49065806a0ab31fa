"""A file or a print job on its way out, while the desk stays in play."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QWidget

from narrator_desk.refusal import Refusal
from narrator_desk.ui import dialogs
from narrator_desk.ui.theme import px
from narrator_desk.ui.widgets.buttons import Button
from narrator_desk.ui.widgets.layout import column, row
from narrator_desk.ui.widgets.text import Line, caption
from narrator_desk.ui.widgets.timing import Chore, Steps


class Delivery(QDialog):
    """It appears only if the work is long, and closing it stops the work."""

    delivered = Signal(str)

    def __init__(self, window: QWidget, doing: str) -> None:
        super().__init__(window)
        self.setWindowTitle("Print and share")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._window, self._chore, progress = window, Chore(self), caption()
        foot = row((progress, 1), Button("Stop", self.reject))
        self.setLayout(column(Line(doing), foot, margin=12))
        self.setFixedWidth(px(380))
        self._chore.paused.connect(progress.setText)
        self._chore.paused.connect(self.show)
        self.finished.connect(self._chore.stop)

    def start(self, steps: Steps, done: str) -> None:
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            self._chore.start(self._seen_through(steps, done))
        finally:
            QGuiApplication.restoreOverrideCursor()

    def _seen_through(self, steps: Steps, done: str) -> Steps:
        try:
            yield from steps
            self.delivered.emit(done)
        except Refusal as refusal:
            QGuiApplication.changeOverrideCursor(Qt.CursorShape.ArrowCursor)
            dialogs.choose(self._window, str(refusal), (), "OK")
        self.accept()
