"""What is pasted into a page, reduced to what a page can hold."""

import re
from collections.abc import Callable
from html import unescape

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QTextCursor, QTextDocument

from narrator_desk.model.documents import Document
from narrator_desk.model.journal import IMAGE, link
from narrator_desk.ui.journal.writing import to_markdown

_LEAD = "."
_WIKI_LINK = re.compile(r"\[\[([^\[\]\n]+)\]\]")
_LOOKS_MARKED = re.compile(r"^(#{1,6}|[-*>]|\d+\.) |\*\*\S|\[\[|^\|.*\|$", re.MULTILINE)
_SOURCE = re.compile(r"""(?i)(<img\b[^<>]*?\ssrc\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)""")
_WORD_CONDITION = re.compile(r"<!\[(?:if !\w+|endif)\]>")
_WORD_ITEM = re.compile(
    r"<p\b[^>]*mso-list:\s*l\d+\s+level(?P<level>\d)[^>]*>(?P<before>(?:(?!</p>).)*?)"
    r"<!(?:--)?\[if !supportLists\](?:--)?>(?P<mark>.*?)<!(?:--)?\[endif\](?:--)?>"
    r"(?P<text>.*?)</p>",
    re.DOTALL,
)


def markdown_of(
    data: QMimeData, named: Callable[[str], Document | None], take: Callable[[str], str]
) -> str | None:
    """Nothing for plain words, which go in as they are. `take` names the picture at an address."""

    def taken(source: re.Match[str]) -> str:
        address = unescape(source[2].strip("\"'"))
        name = address.removeprefix(IMAGE) if address.startswith(IMAGE) else take(address)
        return f'{source[1]}"{name and IMAGE + name}"'

    if data.hasHtml():
        html = _SOURCE.sub(taken, _WORD_ITEM.sub(_list_item, data.html()))
        document = QTextDocument()
        document.setHtml(_WORD_CONDITION.sub("", html))
        return to_markdown(document)
    if not _LOOKS_MARKED.search(data.text()):
        return None
    return _WIKI_LINK.sub(lambda m: link(found) if (found := named(m[1])) else m[0], data.text())


def _list_item(item: re.Match[str]) -> str:
    """Word writes each item of a list as a paragraph that begins with its bullet or number."""
    mark = re.sub(r"<[^>]*>|&nbsp;|\s", "", item["mark"])
    kind = "ol" if re.fullmatch(r"\w+[.)]", mark) else "ul"
    style = f"-qt-list-indent: {item['level']}"
    return f'<{kind} style="{style}"><li>{item["before"]}{item["text"]}</li></{kind}>'


def insert(cursor: QTextCursor, html: str) -> None:
    """Qt would melt a first heading or item into the paragraph at the cursor."""
    if html.count("<p>") == 1 and html.startswith("<p>") and html.endswith("</p>"):
        cursor.insertHtml(html)
        return
    cursor.removeSelectedText()
    start, alone = cursor.position(), not cursor.block().text()
    cursor.insertHtml(f"<p>{_LEAD}</p>{html}")
    cursor.setPosition(start)
    cursor.deleteChar()
    if alone:
        (cursor.deleteChar if cursor.atStart() else cursor.deletePreviousChar)()
