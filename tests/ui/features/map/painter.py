"""Works the map pane with the mouse, in tiles."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.narrator import LEFT, PLAIN

RIGHT = Qt.MouseButton.RightButton
SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
NO_BUTTON = Qt.MouseButton.NoButton


class Painter:
    """A point of whole numbers, given as ints, is the middle of that tile."""

    def __init__(self, narrator):
        self.narrator = narrator
        self.pane = narrator.pane("Map")
        self.canvas, self.board = self.pane.canvas, self.pane.board

    @property
    def map(self):
        return self.board.map

    def pixel(self, point):
        spot = [n + 0.5 if isinstance(n, int) else n for n in point]
        return self.board.camera.pixel(spot).toPoint()

    def take(self, *keys):
        self.canvas.setFocus()
        self.narrator.press(*keys)

    def hold(self, first, *others, modifier=PLAIN, button=LEFT):
        QTest.mousePress(self.canvas, button, modifier, self.pixel(first))
        self.hover(*others)

    def hover(self, *points):
        """QTest would move the real cursor, and another test's window may lie under that."""
        for pixel in map(self.pixel, points):
            places = QPointF(pixel), QPointF(self.canvas.mapToGlobal(pixel))
            moved = QMouseEvent(QEvent.Type.MouseMove, *places, NO_BUTTON, NO_BUTTON, PLAIN)
            QApplication.sendEvent(self.canvas, moved)
        self.narrator.settle()

    def let_go(self, point, modifier=PLAIN, button=LEFT):
        QTest.mouseRelease(self.canvas, button, modifier, self.pixel(point))
        self.narrator.settle()

    def drag(self, *points, modifier=PLAIN, button=LEFT):
        self.hold(*points, modifier=modifier, button=button)
        self.let_go(points[-1], modifier, button)

    click = drag

    def wheel(self, point, notches=0, glide=(0, 0)):
        at, phase = QPointF(self.pixel(point)), Qt.ScrollPhase
        phase = phase.NoScrollPhase if notches else phase.ScrollUpdate
        turn, none = QPoint(0, 120 * notches), Qt.MouseButton.NoButton
        event = QWheelEvent(at, at, QPoint(*glide), turn, none, PLAIN, phase, False)
        QApplication.sendEvent(self.canvas, event)

    def picture(self):
        """The canvas, once it has finished drawing."""
        for _ in range(2000):
            self.canvas.repaint()
            if self.canvas.scenery_layer.complete:
                return self.canvas.grab().toImage()
            QTest.qWait(5)
        raise AssertionError("The map never finished drawing")

    def painted(self, layer="ground"):
        values = getattr(self.map, layer).array()
        return {(x, y) for y, x in zip(*values.nonzero(), strict=True)}
