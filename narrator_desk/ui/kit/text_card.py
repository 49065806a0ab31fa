"""A statblock or character as a card to read."""

from collections.abc import Sequence
from html import escape

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.right_to_left import left_to_right
from narrator_desk.ui.kit.theme import px


class CardSection(Struct, frozen=True):
    """Lines under a heading. Each has a lead, shown in bold, and a rest. All are plain text."""

    heading: str
    lines: Sequence[tuple[str, str]]


class TextCard(QLabel):
    def __init__(self, aligned: bool = False) -> None:
        """With `aligned`, the leads have a column of their own."""
        super().__init__()
        self._body = _columns if aligned else _paragraphs
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)

    def display(self, sections: Sequence[CardSection]) -> None:
        self.setText("".join(_heading(each) + self._body(each) for each in sections if each.lines))


def _heading(section: CardSection) -> str:
    style = f"color: {theme.colours.accent_text}; font-size: {px(12)}px; margin: {px(10)}px 0 0 0"
    return f'<p style="{style}">{escape(section.heading)}</p>' if section.heading else ""


def _columns(section: CardSection) -> str:
    rows = (
        f'<tr><td width="{px(130)}"><b>{_html(lead)}</b></td><td>{_html(rest)}</td></tr>'
        for lead, rest in section.lines
    )
    return f'<table cellspacing="0" cellpadding="{px(2)}">{"".join(rows)}</table>'


def _paragraphs(section: CardSection) -> str:
    line = f'<p style="margin: {px(3)}px 0 0 0; white-space: pre-wrap">'
    return "".join(f"{line}{_sentence(lead, rest)}</p>" for lead, rest in section.lines)


def _sentence(lead: str, rest: str) -> str:
    """Its two parts are marked together, since the first decides which way both run."""
    return "<b>" + _html(f"{lead}\0 {rest}").replace("\0", "</b>", 1) if lead else _html(rest)


def _html(text: str) -> str:
    return escape(left_to_right(text))
