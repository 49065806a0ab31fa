"""The control for a throw: its exact chances, and real dice to type or click."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, QRectF, QRegularExpression, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QSizePolicy, QWidget

from narrator_desk.model.questions import DiceQuestion, Faces, OddsBar
from narrator_desk.model.wording import addend, percent, unicode_minus
from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import OptionalNumber, Text
from narrator_desk.ui.kit.labels import ElidedLabel, Label, tooltip
from narrator_desk.ui.kit.layout import LayoutItem, column, row
from narrator_desk.ui.kit.painting import CENTRE, RIGHT, draw_text, fill_rounded
from narrator_desk.ui.kit.theme import TextStyle, px, restyle
from narrator_desk.ui.kit.widget_pool import WidgetPool

_MOST_BOXES, _MOST_FACES = 5, 8


class DiceControl(QWidget):
    """Emits the faces once they are all there, or `None` when one is rubbed out."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.question = DiceQuestion("", "", 0, 6, None, None)
        self.name, self.chance = ElidedLabel("", TextStyle.BODY, "dim"), Label("", TextStyle.TITLE)
        self.histogram = Histogram()
        self.histogram.clicked.connect(self._total_clicked)
        self.faces = WidgetPool(row(gap=2), self._face)
        self.boxes = WidgetPool(row(gap=4), self._box)
        self.total = OptionalNumber("or total")
        self.total.setFixedWidth(px(70))
        self.total.edited.connect(self._total_typed)
        self.verdict = ElidedLabel("", TextStyle.TITLE)
        self.verdict.setAlignment(RIGHT)
        self._head = row((self.name, 1), self.chance)
        self._inputs = row(self.boxes.layout, self.total, (self.verdict, 1))
        self.setLayout(column(*self._lines(), gap=3))

    def _lines(self) -> tuple[LayoutItem, ...]:
        return self._head, self.histogram, self.faces.layout, self._inputs

    def ask(self, question: DiceQuestion) -> None:
        typing = self.has_keyboard() and _same(question, self.question)
        self.question = question
        bars = question.roll_target.bars() if question.roll_target else ()
        chance = f" · {percent(sum(bar.success for bar in bars))}" if bars else ""
        self.name.setText(question.label)
        self.chance.setText(f"{question.count}d{question.sides}{addend(self._bonus())}{chance}")
        self.histogram.display(bars, self._sum())
        self.boxes.take(question.count if question.count <= _MOST_BOXES else 0)
        if question.answer or not typing:
            self.show_answer(question.answer)
        self._show_verdict(question)

    def show_strip(self, wanted: bool) -> None:
        """The totals to click, and the faces too unless they are the same."""
        question, has_bars = self.question, self.histogram.has_bars()
        self.histogram.setVisible(wanted and has_bars)
        alike = has_bars and question.count == 1 and not self._bonus()
        few = bool(self.boxes.shown) and question.sides <= _MOST_FACES
        self.faces.take(question.sides if wanted and few and not alike else 0)

    def fields(self) -> list[Text]:
        return [*self.boxes.shown, self.total]

    def type(self, digit: str) -> None:
        self.begin().insert(digit)

    def begin(self) -> Text:
        """Give the keyboard to the first box that is still empty."""
        boxes = self.boxes.shown or [self.total]
        box = next((box for box in boxes if not box.text()), boxes[0])
        box.setFocus()
        box.selectAll()
        return box

    def has_keyboard(self) -> bool:
        return any(box.hasFocus() for box in self.fields())

    def is_half_typed(self) -> bool:
        typed = any(box.text() for box in self.fields())
        return typed and not self.question.answer

    def is_finished(self) -> bool:
        """Whether its last face has just been typed, and no further digit could follow."""
        last = self.boxes.shown[-1] if self.boxes.shown else None
        return bool(last and last.hasFocus() and int(last.text() or 0) * 10 > self.question.sides)

    def _bonus(self) -> int:
        return self.question.roll_target.bonus if self.question.roll_target else 0

    def _sum(self) -> int | None:
        return sum(self.question.answer.values) + self._bonus() if self.question.answer else None

    def show_answer(self, faces: Faces | None) -> None:
        known = faces.values if faces and not faces.guessed else ()
        for number, box in enumerate(self.boxes.shown):
            box.display(str(known[number]) if known else "")
        if self.total.number() != (total := self._sum() if faces else None):
            self.total.setText("" if total is None else str(total))

    def _show_verdict(self, question: DiceQuestion) -> None:
        word, good = "", False
        if question.answer and question.roll_target:
            word, good = question.roll_target.verdict(question.answer)
        self.verdict.setText(word)
        restyle(self.verdict, "ink", "good" if good else "bad")

    def _box(self, number: int) -> Text:
        box = Text()
        box.setAccessibleName(f"Die {number + 1}")
        box.setProperty("look", "die")
        box.setFont(theme.font(TextStyle.FIGURE))
        box.setAlignment(CENTRE)
        box.setFixedSize(px(36), px(36))
        box.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,7}")))
        box.edited.connect(partial(self._face_typed, number))
        return box

    def _face(self, number: int) -> Button:
        face = number + 1
        button = Button(str(face), partial(self._face_clicked, face), "snug", "The die shows this")
        button.setAccessibleName(f"Face {face}")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def _face_clicked(self, face: int) -> None:
        if all(box.text() for box in self.boxes.shown):
            self.show_answer(None)
        self.type(str(face))

    def _total_clicked(self, total: int) -> None:
        self.total.setText(str(total))
        self._total_typed(total)

    def _as_total(self, number: int, text: str) -> str:
        """What has been typed, if it can be no faces: a 9 on six-sided dice, or a 1 and a 0."""
        if not text or 1 <= int(text) <= self.question.sides or self.question.answer:
            return ""
        typed = "".join(box.text() for box in self.boxes.shown[: number + 1])
        return typed if typed == text or (text == "0" and number == 1) else ""

    def _face_typed(self, number: int, text: str) -> None:
        """A face that no further digit could follow moves on to the next box."""
        boxes, sides = self.boxes.shown, self.question.sides
        if total := self._as_total(number, text):
            self.total.setFocus()
            self._total_clicked(int(total))
            return
        if text and not 1 <= int(text) <= sides:
            text = text[-1] if 1 <= int(text[-1]) <= sides else ""
            boxes[number].setText(text)
        if text and int(text) * 10 > sides and number + 1 < len(boxes):
            boxes[number + 1].setFocus()
            boxes[number + 1].selectAll()
        whole = all(box.text() for box in boxes)
        if not whole:
            self.total.clear()
        self.edited.emit(Faces(tuple(int(box.text()) for box in boxes)) if whole else None)

    def _total_typed(self, total: int | None) -> None:
        count, sides = self.question.count, self.question.sides
        rolled = (total or 0) - self._bonus()
        possible = total is not None and 0 < count <= rolled <= count * sides
        for box in self.boxes.shown:
            box.clear()
        self.edited.emit(Faces.adding_to(rolled, count) if possible else None)


class DiceLine(DiceControl):
    """One of a list of rolls that cannot fail, such as initiative."""

    def __init__(self) -> None:
        super().__init__()
        self.chance.setFont(theme.font(TextStyle.SMALL))
        restyle(self.name, "ink", "")
        self.verdict.hide()

    def show_strip(self, wanted: bool) -> None:
        super().show_strip(wanted and not self.question.answer)

    def _lines(self) -> tuple[LayoutItem, ...]:
        return row((self._head, 1), self._inputs), self.histogram, self.faces.layout


class Histogram(QWidget):
    """The chance of each total. Successes are green and criticals gold; the roll is underlined."""

    clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(px(50))
        self.setAccessibleName("Odds")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tooltip("Click the total that was rolled, bonus included"))
        self._bars: Sequence[OddsBar] = ()
        self._rolled: int | None = None

    def display(self, bars: Sequence[OddsBar], rolled: int | None) -> None:
        self._bars, self._rolled = bars, rolled
        self.update()

    def has_bars(self) -> bool:
        return len(self._bars) > 1

    def mousePressEvent(self, event: QMouseEvent) -> None:
        number = int(event.position().x() * len(self._bars) / self.width())
        if event.button() == Qt.MouseButton.LeftButton and 0 <= number < len(self._bars):
            self.clicked.emit(self._bars[number].total)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._bars:
            return
        colours, step, foot = theme.colours, self.width() / len(self._bars), self.height() - px(16)
        tallest, every = max(bar.chance for bar in self._bars), 1 + int(px(20) / step)
        with QPainter(self) as painter:
            for number, bar in enumerate(self._bars):
                whole = max(foot * bar.chance / tallest, px(3))
                inks = colours.faint, colours.good, colours.accent
                parts = bar.chance, bar.success, bar.critical
                for colour, chance in zip(inks, parts, strict=True):
                    height = whole * chance / bar.chance
                    box = QRectF(number * step + 1, foot - height, step - 2, height)
                    if height:
                        fill_rounded(painter, box, colour, 2)
                label = QRect(round((number + 0.5) * step) - px(14), foot, px(28), px(16))
                if bar.total == self._rolled:
                    underline = QRectF(number * step, self.height() - 1, step, 1)
                    painter.fillRect(underline, QColor(colours.text))
                if number % every == 0:
                    ink = colours.text if bar.total == self._rolled else colours.dim
                    total = unicode_minus(bar.total)
                    draw_text(painter, label, total, TextStyle.SMALL, ink, CENTRE)


def _same(one: DiceQuestion, other: DiceQuestion) -> bool:
    return (one.key, one.count, one.sides) == (other.key, other.count, other.sides)
