"""A line of words, some of which are buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeVar

from msgspec import Struct
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QStyle, QStyleOptionButton, QWidget

from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import Label, Warnings
from narrator_desk.ui.kit.layout import Flow, column
from narrator_desk.ui.kit.theme import px, restyle

W = TypeVar("W", bound=QWidget)
Tone = Literal["said", "implied", "wrong"]
_INDENT = 14
_PADDING = 6, 4
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter


class Word(Struct, frozen=True):
    text: str
    click: "Callable[[Button], object] | None" = None
    """Is handed its button, for a menu to hang from."""
    tone: Tone = "said"
    hint: str = ""


class Sentence(Struct, frozen=True):
    depth: int
    words: Sequence[Word]
    warnings: Sequence[str] = ()

    def look(self) -> object:
        words = [(e.text, e.tone, e.hint, not e.click) for e in self.words]
        return self.depth, words, self.warnings


class WordButton(Button):
    """Its words wrap when they are longer than the line."""

    def __init__(self) -> None:
        super().__init__("", self._clicked, "word")
        self.word = Word("")
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def display(self, word: Word) -> None:
        self.word = word
        self.set_text(word.text, word.hint)
        restyle(self, "tone", word.tone)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self._text()) + 2 * px(_PADDING[0]) + 1
        return QSize(width, self.heightForWidth(width))

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)

    def heightForWidth(self, width: int) -> int:
        room = QRect(0, 0, width - 2 * px(_PADDING[0]), 0)
        return self.fontMetrics().boundingRect(room, _WRAPPED, self._text()).height() + 2 * px(
            _PADDING[1]
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        option, colours = QStyleOptionButton(), theme.colours
        self.initStyleOption(option)
        inks = {"said": colours.accent_text, "implied": colours.dim, "wrong": colours.bad}
        with QPainter(self) as painter:
            self.style().drawControl(
                QStyle.ControlElement.CE_PushButtonBevel, option, painter, self
            )
            painter.setPen(inks[self.word.tone])
            side = px(_PADDING[0])
            painter.drawText(self.rect().adjusted(side, 0, -side, 0), _WRAPPED, self._text())

    def _text(self) -> str:
        return self.text().replace("&&", "&")

    def _clicked(self) -> None:
        if self.word.click:
            self.word.click(self)


class SentenceRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[WordButton] = []
        self._labels: list[Label] = []
        self._flow, self._warnings = Flow(gap=4), Warnings()
        self.sentence = Sentence(-1, ())
        self.setLayout(column(self._flow, self._warnings, gap=2))

    def display(self, sentence: Sentence) -> None:
        before, self.sentence = self.sentence, sentence
        if sentence.look() != before.look():
            self._lay_out(sentence)
        for button, word in zip(self.buttons, (e for e in sentence.words if e.click), strict=False):
            button.word = word

    def _lay_out(self, sentence: Sentence) -> None:
        words = sentence.words
        buttons = _enough(self.buttons, WordButton, sum(bool(word.click) for word in words))
        labels = _enough(self._labels, partial(Label, ""), sum(not word.click for word in words))
        shown: list[QWidget] = []
        for word in words:
            if word.click:
                shown.append(button := buttons.pop(0))
                button.display(word)
            else:
                shown.append(label := labels.pop(0))
                label.setText(word.text)
                label.setContentsMargins(0, px(_PADDING[1]), 0, px(_PADDING[1]))
        self._flow.arrange(shown)
        self._warnings.display(sentence.warnings)
        self.layout().setContentsMargins(px(_INDENT) * sentence.depth, 0, 0, 0)


def _enough(made: list[W], make: Callable[[], W], count: int) -> list[W]:
    made += [make() for _ in range(count - len(made))]
    return made[:count]
