"""The players' window: a picture and nothing else, which keeps the desk off its monitor."""

from collections.abc import Iterable

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QImage,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QApplication, QWidget

from narrator_desk.ui.drawing.map import palette
from narrator_desk.ui.kit import theme

_MONITOR_GONE = "The narrator’s monitor is gone. Plug it in, or press Esc to bring the desk here."


class PlayerWindow(QWidget):
    resized = Signal()
    closed = Signal()
    unplugged = Signal()
    pressed = Signal(str)

    def __init__(self, monitor: QScreen, full: bool, dedicated: bool) -> None:
        """`dedicated` says that the monitor is the players' alone."""
        super().__init__()
        self._full, self._dedicated = full, dedicated
        # Qt holds it, since PySide's handle dies with whichever widget last gave its `screen()`.
        self.setProperty("own monitor", monitor)
        self._image = QImage()
        self._hidden_windows: list[QWidget] = []
        self.setWindowTitle("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        # Whatever strays onto the players' monitor then lies beneath their picture.
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, dedicated)
        self.setMinimumSize(320, 180)
        self.setScreen(monitor)
        area = QRect(monitor.geometry())
        if not full:
            area.setSize(QSize(16, 9).scaled(area.size() * 0.5, Qt.AspectRatioMode.KeepAspectRatio))
            area.moveCenter(monitor.geometry().center())
        self.setGeometry(area)  # Without this, full screen lands on the primary monitor.
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._on_monitor_gone)
        app.screenAdded.connect(self._on_monitor_back)

    @property
    def monitor(self) -> QScreen:
        monitor: QScreen = self.property("own monitor") if self._full else self.screen()
        return monitor

    @property
    def pixels(self) -> QSize:
        return self.size() * self.devicePixelRatioF()

    def put(self, image: QImage, changed: Iterable[QRect]) -> None:
        """Show an image of `pixels`, of which only a part may be new."""
        self._image, ratio = image, self.devicePixelRatioF()
        for part in changed:
            self.update(_scaled(part, 1 / ratio).toAlignedRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        with QPainter(self) as painter:
            if self._image.size() != self.pixels:
                # A change of display scaling comes with no resize.
                painter.fillRect(self.rect(), palette.black())
                self.resized.emit()
                return
            painter.drawImage(_scaled(self._image.rect(), 1 / ratio), self._image)
            if self._hidden_windows:
                painter.setPen(theme.DARK.dim)
                foot = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
                painter.drawText(self.rect(), foot, _MONITOR_GONE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.pressed.emit(QKeySequence(event.keyCombination()).toString())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._restore_windows(self.screen())
        self.closed.emit()

    def _on_monitor_gone(self, gone: QScreen) -> None:
        """Qt is about to move the windows of that monitor to the primary one, which may be ours."""
        if not self.isVisible():
            return
        if gone is self.monitor:
            self.unplugged.emit()
            return
        ours = self.monitor
        spare = [each for each in QGuiApplication.screens() if each not in (gone, ours)]
        at_risk = (gone, ours) if self._dedicated else (gone,)
        for window in QApplication.topLevelWidgets():
            if window is not self and window.isVisible() and window.screen() in at_risk:
                self._hidden_windows.append(window)
        for window in self._hidden_windows:
            window.hide()
        if spare:
            self._restore_windows(spare[0])
        elif self._hidden_windows:
            self.activateWindow()
            self.update()

    def _on_monitor_back(self, monitor: QScreen) -> None:
        self._restore_windows(monitor)
        self.update()

    def _restore_windows(self, monitor: QScreen) -> None:
        hidden, self._hidden_windows = self._hidden_windows, []
        for window in QApplication.topLevelWidgets():
            if window in hidden and window.windowType() not in _TRANSIENT:
                area = monitor.availableGeometry()
                window.setScreen(monitor)
                window.setGeometry(QRect(area.topLeft(), window.size().boundedTo(area.size())))
                window.show()


_TRANSIENT = Qt.WindowType.Popup, Qt.WindowType.ToolTip


def _scaled(rect: QRect, by: float) -> QRectF:
    return QRectF(rect.x() * by, rect.y() * by, rect.width() * by, rect.height() * by)
