"""Markdown as rich text, to read. Raw HTML stays text, and no picture is fetched from anywhere."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtGui import QFont, QFontInfo, QImage, QTextDocument

from narrator_desk.model.journal_links import IMAGE, PICTURE, Lookup, link_name
from narrator_desk.model.markdown import parser
from narrator_desk.model.markdown_secrets import LINE_START, marks, with_hidden_text_marked
from narrator_desk.model.obsidian_marks import as_plain_markdown
from narrator_desk.model.tables.dice_roller import ROLLER, roller_words
from narrator_desk.ui.kit import theme

if TYPE_CHECKING:
    from markdown_it.token import Token

PictureSource = Callable[[str], QImage | None]
"""From an asset's name to its picture, at the size to draw it."""

_OPENS, _CLOSES = "\u2e04", "\u2e05"
"""Stand for a secret's marks. Like those they are punctuation, so emphasis beside them holds."""


class MarkdownDocument(QTextDocument):
    """Its spacing follows its font. `style` is CSS that goes over the desk's own."""

    def __init__(
        self,
        pictures: PictureSource | None = None,
        style: str = "",
        parent: QObject | None = None,
    ) -> None:
        super().__init__(parent)
        self._pictures, self._style = pictures, style

    def set_markdown(self, markdown: str, lookup: Lookup | None = None) -> None:
        size = QFontInfo(self.defaultFont()).pixelSize()
        self.setIndentWidth(size * 1.7)
        self.setDefaultStyleSheet(_style(size) + self._style)
        self.setHtml(to_html(markdown, lookup))

    def loadResource(self, type: int, name: QUrl | str) -> QImage:  # noqa: N802
        """Never a null image, for then Qt would look for a file of that name."""
        asset = QUrl(name).toString().removeprefix(IMAGE)
        image = self._pictures(asset) if self._pictures else None
        if image is None or image.isNull():
            image = QImage(1, 1, QImage.Format.Format_ARGB32)
            image.fill(Qt.GlobalColor.transparent)
        self.addResource(type, QUrl(name), image)
        return image


def render(
    markdown: str,
    font: QFont,
    pictures: PictureSource | None = None,
    lookup: Lookup | None = None,
    style: str = "",
) -> QTextDocument:
    """Secrets are shown and marked. For the players, take them out first."""
    document = MarkdownDocument(pictures, style)
    document.setDefaultFont(font)
    document.set_markdown(markdown, lookup)
    return document


def to_html(markdown: str, lookup: Lookup | None = None) -> str:
    """With a lookup, each link bears the name that its document has now."""
    marked = as_plain_markdown(with_hidden_text_marked(markdown)[0])
    tokens = parser().parse(_with_marks_in_lines(marked))
    for token in tokens:
        if token.children:
            token.children = list(_kept(token.children, lookup))
    html: str = parser().renderer.render(tokens, parser().options, {})
    # Qt would show the renderer's own line ends as spaces.
    html = re.sub(r"(<br ?/?>|</li>|</?[uo]l[^>]*>)\n|\n(?=<[uo]l|</code></pre>)", r"\1", html)
    html = re.sub("<ul>(?=<li>(?:\n?<p>)?[☐☑])", '<ul style="list-style-type: none">', html)
    return "".join(_secrets_marked(html.strip()))


def _style(size: int) -> str:
    gap, line = round(size * 0.45), theme.colours.line
    return f"""
        p, ul, ol, pre {{ margin: 0 0 {gap}px 0 }}
        h1, h2, h3, h4, h5, h6 {{ margin: {2 * gap}px 0 {gap}px 0 }}
        blockquote {{ margin: 0 {3 * gap}px {gap}px {3 * gap}px }}
        a {{ text-decoration: none }}
        pre, code {{ white-space: pre-wrap }}
        table {{ border-collapse: collapse; margin: {gap}px 0 }}
        th {{ text-align: left }}
        td, th {{ border: 1px solid {line}; padding: {gap // 3}px {gap}px }}
        .secret {{ background: {theme.colours.raised} }}
    """


def _kept(tokens: list["Token"], lookup: Lookup | None) -> Iterator["Token"]:
    named = False
    for token in tokens:
        named = named and token.type != "link_close"
        if token.type == "image" and not PICTURE.fullmatch(f"![]({token.attrs['src']})"):
            yield token.copy(type="text", children=None)
        elif token.type == "code_inline" and (roller := ROLLER.fullmatch(f"`{token.content}`")):
            yield token.copy(type="text", content=roller_words(roller[1]))
        elif not named:
            yield token
        if lookup and (name := link_name(str(token.attrs.get("href", "")), lookup)):
            named = True
            yield token.copy(type="text", nesting=0, content=name)


def _with_marks_in_lines(markdown: str) -> str:
    """Move each secret's marks in among its words, where they spoil no heading, item or table."""
    parts: list[str] = []
    at = 0
    for number, (start, end) in enumerate(marks(markdown)):
        parts += markdown[at:start], _CLOSES if number % 2 else _OPENS
        at = end
    text = "".join((*parts, markdown[at:]))
    text = re.sub(rf"{_OPENS}\s*{_CLOSES}", "", text)
    text = re.sub(rf"(?m)^{_OPENS}(?:[ \t]*\n)*({LINE_START}(?:\| *)?)", rf"\1{_OPENS}", text)
    return re.sub(rf"(?m)(?<!\s)( *\|)?\s*{_CLOSES}[ \t]*$", rf"{_CLOSES}\1", text)


def _secrets_marked(html: str) -> Iterator[str]:
    """In words as well as by shading, which a printer may lose."""
    inside = False
    for part in re.split(f"(<[^>]*>|[{_OPENS}{_CLOSES}])", html):
        if part in (_OPENS, _CLOSES):
            inside = part == _OPENS
            yield f'<b class="secret">{"[Secret: " if inside else "]"}</b>'
        elif inside and part.strip("\n") and not part.startswith("<"):
            yield f'<span class="secret">{part}</span>'
        else:
            yield part
