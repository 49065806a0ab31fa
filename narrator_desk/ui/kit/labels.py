"""Labels and tooltips in which text stays text."""

from collections.abc import Iterable
from html import escape
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import (
    QFontMetrics,
    QHelpEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QSizePolicy, QToolTip

from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.right_to_left import left_to_right
from narrator_desk.ui.kit.theme import TextStyle

TextColour = Literal["plain", "dim", "good", "bad", "accent"]
_SHORTEST = 3


def tooltip(text: str) -> str:
    """A tooltip that Qt will not take for markup."""
    return f'<p style="white-space: pre-wrap">{escape(left_to_right(text))}</p>' if text else ""


def menu_text(text: str) -> str:
    """The text of a button or menu entry, in which `&` is no shortcut."""
    return left_to_right(text).replace("&", "&&").replace("\t", " ")


def elided(metrics: QFontMetrics, text: str, width: int) -> str:
    """What fits: first without what follows a `·`, then with an ellipsis, but never a mere stub."""
    while metrics.horizontalAdvance(text) > width and " · " in text:
        text = text.rpartition(" · ")[0]
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    return shown if shown == text or len(shown) > _SHORTEST else ""


class Label(QLabel):
    def __init__(
        self,
        text: str = "",
        type: TextStyle = TextStyle.BODY,
        ink: TextColour = "plain",
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(theme.font(type))
        self.setProperty("ink", ink)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)

    def setText(self, text: str) -> None:
        super().setText(left_to_right(text))

    def set_or_hide(self, text: str) -> None:
        """Show the text, or take no room when there is none."""
        self.setText(text)
        self.setVisible(bool(text))


class ElidedLabel(Label):
    """One line that ends in an ellipsis when there is no room for it."""

    def __init__(
        self, text: str = "", type: TextStyle = TextStyle.BODY, ink: TextColour = "plain"
    ) -> None:
        super().__init__(text, type, ink)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.rect(), self.alignment(), self.shown())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip() and self.shown() != self.text():
            QToolTip.showText(event.globalPos(), tooltip(self.text()), self)
            return True
        return super().event(event)

    def shown(self) -> str:
        return elided(self.fontMetrics(), self.text(), self.width())


class WrappedText(QPlainTextEdit):
    """A paragraph or more. A wrapped label would measure it all again at each change nearby."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("reading")
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setFont(theme.font(TextStyle.SMALL))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def set_or_hide(self, text: str) -> None:
        """Show the text, or take no room when there is none."""
        if text and text != self.toPlainText():
            self.setPlainText(text)
        self.setVisible(bool(text))


class Warnings(Label):
    """A line for each, and no room when there are none."""

    def __init__(self) -> None:
        super().__init__("", TextStyle.SMALL, "bad", wrap=True)

    def display(self, warnings: Iterable[str]) -> None:
        self.set_or_hide("\n".join(f"⚠ {each}" for each in warnings))


def elided_caption() -> ElidedLabel:
    return ElidedLabel("", TextStyle.SMALL, "dim")


def caption(text: str = "") -> Label:
    return Label(text, TextStyle.SMALL, "dim")


def hint(text: str = "") -> Label:
    return Label(text, TextStyle.SMALL, "dim", wrap=True)
