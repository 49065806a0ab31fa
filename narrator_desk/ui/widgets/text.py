"""Labels and tooltips in which text stays text."""

from html import escape
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QSizePolicy, QWidget

from narrator_desk.ui import theme
from narrator_desk.ui.theme import Type

Ink = Literal["plain", "dim", "good", "bad", "accent"]


def tip(text: str) -> str:
    """A tooltip that Qt will not take for markup."""
    return f'<p style="white-space: pre-wrap">{escape(text)}</p>' if text else ""


def literal(text: str) -> str:
    """The text of a button or menu entry, in which `&` is no shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)


class Label(QLabel):
    def __init__(
        self, text: str = "", type: Type = Type.BODY, ink: Ink = "plain", wrap: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(theme.font(type))
        self.setProperty("ink", ink)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)

    def put(self, text: str) -> None:
        """Show the text, or take no room when there is none."""
        self.setText(text)
        self.setVisible(bool(text))


class Line(Label):
    """One line that ends in an ellipsis when there is no room for it."""

    def __init__(self, text: str = "", type: Type = Type.BODY, ink: Ink = "plain") -> None:
        super().__init__(text, type, ink)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width()
        )
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.rect(), self.alignment(), shown)


class Reading(QPlainTextEdit):
    """A paragraph or more. A wrapped label would measure it all again at each change nearby."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("reading")
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setFont(theme.font(Type.SMALL))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def put(self, text: str) -> None:
        """Show the text, or take no room when there is none."""
        if text and text != self.toPlainText():
            self.setPlainText(text)
        self.setVisible(bool(text))


def caption(text: str = "") -> Label:
    return Label(text, Type.SMALL, "dim")


def hint(text: str = "") -> Label:
    return Label(text, Type.SMALL, "dim", wrap=True)
