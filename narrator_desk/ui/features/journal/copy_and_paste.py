"""What is copied from a page, and what is pasted into one, reduced to what it can hold."""

import re
from collections.abc import Callable
from html import unescape

from PySide6.QtCore import QMimeData

from narrator_desk.exchange.vault.note_links import Targets, into_page
from narrator_desk.model.documents import Document
from narrator_desk.model.journal_links import IMAGE, Lookup, Wikilink
from narrator_desk.ui.drawing.markdown import MarkdownDocument, to_html
from narrator_desk.ui.features.journal.rich_text_to_markdown import to_markdown

_MARKDOWN = "text/markdown"
_FORMATTED = re.compile(
    r"(?i)<(?:h[1-6]|[ou]l|table|img|a|b|i|s|em|strong|del|strike|blockquote)[\s>]"
    r"|mso-list|font-weight: ?(?:bold|[6-9])|italic|line-through"
)
_CODE_EDITOR = re.compile(r"<div style=\"[^\"]*white-space: ?pre;")
_STRUCK = re.compile(r"(?i)(</?)(?:del|strike)\b")
_SOURCE = re.compile(r"""(?i)(<img\b[^<>]*?\ssrc\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)""")
_WORD_CONDITION = re.compile(r"<!\[(?:if !\w+|endif)\]>")
_WORD_ITEM = re.compile(
    r"<p\b[^>]*mso-list:\s*l\d+\s+level(?P<level>\d)[^>]*>(?P<before>(?:(?!</p>).)*?)"
    r"<!(?:--)?\[if !supportLists\](?:--)?>(?P<mark>.*?)<!(?:--)?\[endif\](?:--)?>"
    r"(?P<text>.*?)</p>",
    re.DOTALL,
)


def to_mime_data(markdown: str, lookup: Lookup) -> QMimeData:
    """For another page, for a word processor and for a plain field. Each tells what is secret."""
    data, document = QMimeData(), MarkdownDocument()
    document.set_markdown(markdown, lookup)
    data.setData(_MARKDOWN, markdown.encode())
    data.setHtml(to_html(markdown, lookup))
    data.setText(document.toPlainText().replace("\ufffc", ""))
    return data


def from_mime_data(
    data: QMimeData, named: Callable[[Wikilink], Document | None], take: Callable[[str], str]
) -> str:
    """Plain text goes in as it is, but for its links. `take` names the picture at an address."""

    def taken(source: re.Match[str]) -> str:
        address = unescape(source[2].strip("\"'"))
        name = address.removeprefix(IMAGE) if address.startswith(IMAGE) else take(address)
        return f'{source[1]}"{name and IMAGE + name}"'

    if data.hasFormat(_MARKDOWN):
        return bytes(data.data(_MARKDOWN).data()).decode(errors="replace")
    html = data.html()
    if html and (not data.text() or (_FORMATTED.search(html) and not _CODE_EDITOR.search(html))):
        html = _SOURCE.sub(taken, _WORD_ITEM.sub(_list_item, html))
        document = MarkdownDocument()
        document.setHtml(_STRUCK.sub(r"\1s", _WORD_CONDITION.sub("", html)))
        return to_markdown(document)
    return into_page(
        data.text(), Targets(lambda name: named(Wikilink(name, "", "")), lambda _: None)
    )


def _list_item(item: re.Match[str]) -> str:
    """Word writes each item of a list as a paragraph that begins with its bullet or number."""
    mark = re.sub(r"<[^>]*>|&nbsp;|\s", "", item["mark"])
    kind = "ol" if re.fullmatch(r"\w+[.)]", mark) else "ul"
    style = f"-qt-list-indent: {item['level']}"
    start = mark[:-1] if mark[:-1].isdecimal() else 1
    words = item["before"] + item["text"]
    return f'<{kind} start="{start}" style="{style}"><li>{words}</li></{kind}>'
