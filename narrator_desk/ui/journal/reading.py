"""From Markdown to the rich text on screen. Raw HTML stays text, and no picture is fetched."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtGui import QTextDocument

from narrator_desk.model.documents import Document, Id
from narrator_desk.model.journal import PICTURE, addressed
from narrator_desk.ui import theme
from narrator_desk.ui.theme import px

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Lookup = Callable[[Id], Document | None]
PARAGRAPH_GAP, HEADING_GAP, QUOTE_INDENT = 6, 12, 20


def to_html(markdown: str, lookup: Lookup) -> str:
    """Each link bears the name that its document has now."""
    parser = _parser()
    tokens = parser.parse(markdown)
    for token in tokens:
        if token.children:
            token.children = list(_kept(token.children, lookup))
    html: str = parser.renderer.render(tokens, parser.options, {})
    # Qt would show the renderer's own line ends as spaces.
    return re.sub(r"(<br ?/?>|</li>|</?[uo]l[^>]*>)\n|\n(?=<[uo]l)", r"\1", html).strip()


def dress(document: QTextDocument) -> None:
    """Give a document the desk's spacing, before any HTML is put in it."""
    gap, colours = px(PARAGRAPH_GAP), theme.colours
    document.setDocumentMargin(px(8))
    document.setIndentWidth(px(22))
    document.setDefaultStyleSheet(
        f"p {{ margin: 0 0 {gap}px 0 }} ul, ol {{ margin: 0 0 {gap}px 0 }}"
        f"h1, h2, h3, h4, h5, h6 {{ margin: {px(HEADING_GAP)}px 0 {gap}px 0 }}"
        f"blockquote {{ margin: 0 {px(QUOTE_INDENT)}px {gap}px {px(QUOTE_INDENT)}px }}"
        "a { text-decoration: none }"
        f"table {{ border-collapse: collapse; margin: {gap}px 0 }} th {{ text-align: left }}"
        f"td, th {{ border: 1px solid {colours.line}; padding: {px(2)}px {px(4)}px }}"
    )


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    return parser.enable("table").disable(["code", "fence", "backticks", "hr", "lheading"])


def _kept(tokens: list["Token"], lookup: Lookup) -> Iterator["Token"]:
    named = False
    for token in tokens:
        named = named and token.type != "link_close"
        if token.type == "image" and not PICTURE.fullmatch(f"![]({token.attrs['src']})"):
            yield token.copy(type="text", children=None)
        elif not named:
            yield token
        if (id := addressed(str(token.attrs.get("href", "")))) and (target := lookup(id)):
            named = True
            yield token.copy(type="text", nesting=0, content=target.name.strip() or target.noun())
