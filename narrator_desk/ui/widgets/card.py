"""A statblock or character as a card to read."""

from collections.abc import Sequence
from html import escape

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from narrator_desk.ui import theme
from narrator_desk.ui.theme import px


class Passage(Struct, frozen=True):
    """Lines under a heading. Each has a lead, shown in bold, and a rest. All are plain text."""

    heading: str
    lines: Sequence[tuple[str, str]]


class Card(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)

    def load(self, passages: Sequence[Passage]) -> None:
        self.setText("".join(_markup(passage) for passage in passages if passage.lines))


def _markup(passage: Passage) -> str:
    style = f"color: {theme.colours.accent_text}; font-size: {px(12)}px; margin: {px(10)}px 0 0 0"
    heading = f'<p style="{style}">{escape(passage.heading)}</p>' if passage.heading else ""
    line = f'<p style="margin: {px(3)}px 0 0 0; white-space: pre-wrap">'
    return heading + "".join(
        f"{line}{f'<b>{escape(lead)}</b> ' if lead else ''}{escape(rest)}</p>"
        for lead, rest in passage.lines
    )
