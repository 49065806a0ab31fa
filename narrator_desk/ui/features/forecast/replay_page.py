"""One of the forecast's fights, step by step on a map of its own."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent, QPainter, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSlider, QTextEdit, QWidget

from narrator_desk.forecast.inputs import ForecastInputs
from narrator_desk.forecast.report import BAD, TYPICAL, Report, told
from narrator_desk.forecast.simulated_fight import Frame
from narrator_desk.forecast.worker_pool import WorkerPool
from narrator_desk.grid.tiles import Box
from narrator_desk.tactics.plans import Step, Use, Walk
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.worker_task import WorkerTask
from narrator_desk.ui.drawing.map import drawing_primitives, palette
from narrator_desk.ui.drawing.map.camera import Camera
from narrator_desk.ui.features.forecast.fight_map import FightMap
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Segments
from narrator_desk.ui.kit.layout import STRETCH, column, row
from narrator_desk.ui.kit.theme import TextStyle, px
from narrator_desk.ui.kit.timers import single_shot

_STEP_MS = 800
_BETTER_CHOICE = 4
"""With so many times the fights, an untouched replay is chosen again from among them."""


class ReplayPage(QWidget):
    def __init__(self, desk: Desk, workers: Callable[[], WorkerPool]) -> None:
        super().__init__()
        self._workers, self._share = workers, TYPICAL
        self._report: Report | None = None
        self._chosen_from: Report | None = None
        self._inputs: ForecastInputs | None = None
        self._frames: Sequence[Frame] = ()
        self._stops: list[int] = []
        """The frames that have something to tell."""
        self._starts: list[int] = []
        """The line of the log at which each of those begins. A blank one comes between them."""
        self.task = WorkerTask(self, self._load, desk.say)
        self._playing = single_shot(self, self._play_on)
        self.map = FightMap(desk, "The replay’s map", self._paint_step)
        self.log, self.slider = QPlainTextEdit(), QSlider(Qt.Orientation.Horizontal)
        self.log.setAccessibleName("The log of a forecast fight")
        self.log.setReadOnly(True)
        self.log.setFont(theme.font(TextStyle.SMALL))
        self.log.cursorPositionChanged.connect(self._follow_cursor)
        self.slider.setAccessibleName("Step of the replay")
        self.slider.setRange(0, 0)
        self.slider.valueChanged.connect(self._show_step)
        which = Segments({"Typical fight": TYPICAL, "Bad fight": BAD}, "snug")
        which.display(self._share)
        which.edited.connect(self._choose)
        self.play = Button("Play", self._toggle, "primary")
        self.play.setMinimumWidth(px(68))
        back = Button("Back", lambda: self._step(-1), "snug")
        on = Button("Step", lambda: self._step(1), "snug")
        controls = row(self.play, back, on, (self.slider, 1))
        place, words = column((self.map, 1), controls), column((self.log, 1), row(which, STRETCH))
        self.setLayout(row((place, 6), (words, 4), gap=10))

    def display(self, report: Report) -> None:
        self._report, old = report, self._chosen_from
        untouched = not (self.slider.value() or self._playing.isActive())
        if (
            not old
            or old.inputs is not report.inputs
            or (untouched and report.stats.fights >= _BETTER_CHOICE * old.stats.fights)
        ):
            self._choose(self._share)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause()

    def stop(self) -> None:
        """One that has yet to arrive is asked for again at the next `display`."""
        if self.task.busy:
            self.task.drop()
            self._chosen_from = None

    def _choose(self, share: float) -> None:
        self._share = share
        if report := self._report:
            self._pause()
            self._chosen_from, workers, inputs = report, self._workers(), report.inputs
            seed, number = report.forecast.seed, report.stats.example(share)
            self.task.stream(lambda: [(inputs, workers.replay(inputs, seed, number))])

    def _load(self, replay: tuple[ForecastInputs, list[Frame]]) -> None:
        self._inputs, self._frames = replay
        said = {n: lines for n, frame in enumerate(self._frames) if (lines := told(frame))}
        texts = ["The start.", *("\n".join(lines) for lines in said.values())]
        self._stops = [-1, *said]
        self._starts = [0, *accumulate(text.count("\n") + 2 for text in texts)]
        with QSignalBlocker(self.log), QSignalBlocker(self.slider):
            self.log.setPlainText("\n\n".join(texts))
            self.slider.setRange(0, len(said))
            self.slider.setValue(0)
        self._show_step(0)
        walks = (each.step for each in self._frames if isinstance(each.step, Walk))
        self.map.keep_in_view((Box(*tile) for each in walks for tile in each.path), afresh=True)

    def _show_step(self, number: int) -> None:
        assert self._inputs
        index = self._inputs.index()
        for frame in self._frames[: self._stops[number] + 1]:
            index.update(frame.changed)
        self.map.display(index, self._inputs.map)
        self.map.keep_in_view((), afresh=False)
        self._mark_lines(*self._starts[number : number + 2])

    def _mark_lines(self, first: int, end: int) -> None:
        block = self.log.document().findBlockByNumber
        cursor, last = QTextCursor(block(first)), block(end - 2)
        with QSignalBlocker(self.log):
            self.log.setTextCursor(cursor)
        self.log.centerCursor()
        cursor.setPosition(last.position() + last.length() - 1, QTextCursor.MoveMode.KeepAnchor)
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor  # type: ignore[attr-defined]
        mark.format.setBackground(theme.faded(theme.colours.accent, 0.3))  # type: ignore[attr-defined]
        self.log.setExtraSelections([mark])

    def _follow_cursor(self) -> None:
        self._pause()
        self.slider.setValue(bisect_right(self._starts, self.log.textCursor().blockNumber()) - 1)

    def _step(self, by: int) -> None:
        self._pause()
        self.slider.setValue(self.slider.value() + by)

    def _toggle(self) -> None:
        if self._playing.isActive():
            self._pause()
            return
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(0)
        self._play_on()

    def _play_on(self) -> None:
        self._step(1)
        if self.slider.value() < self.slider.maximum():
            self.play.set_text("Pause")
            self._playing.start(_STEP_MS)

    def _pause(self) -> None:
        self._playing.stop()
        self.play.set_text("Play")

    def _current_step(self) -> Step | None:
        number = self.slider.value()
        return self._frames[self._stops[number]].step if number else None

    def _paint_step(self, painter: QPainter, camera: Camera) -> None:
        step, field = self._current_step(), self.map.field
        if not (step and field and step.creature in field.creatures):
            return
        boxes = {id: placed.box for id, placed in field.creatures.items()}
        if isinstance(step, Walk):
            stops = (boxes[step.creature]._replace(x=x, y=y) for x, y in step.path)
            points = [camera.pixel(each.centre) for each in stops]
            drawing_primitives.polyline(painter, points, palette.TURN)
            drawing_primitives.dot(painter, points[0], palette.TURN)
        elif isinstance(step, Use):
            drawing_primitives.aimed(painter, camera, field.map, step, boxes)
