"""Format 1's pages, which knew no secrets, strikes or code, and escaped every possible mark."""

import re

from narrator_desk.model.markdown import parser
from narrator_desk.store.migration.rows import Rows, of_kind

_NEW_MARK = re.compile(
    r"\\[^%\n]|\\?%(?:\\?%)+|(`|~(?=~)|(?<=~)~|^[-*_](?=(?: *[-*_]){2,} *$))", re.M
)
_ESCAPE = re.compile(
    r"(?:\\~){2,}|\[(?:\\.|[^\[\]\\])*\]\([^\s()]*\)|\\\[\\\[|\\<(?=\w)|\\([^%|`])|\\."
)
"""Only the group may go. The rest matter to other paragraphs, to links or to handouts."""
_MOST_TRIED_SINGLY = 40


def upgrade(rows: Rows) -> None:
    for page in of_kind(rows, "note", "plan", "quest", "place", "person"):
        if isinstance(text := page.get("text"), str):
            paragraphs = _NEW_MARK.sub(_as_text, text).split("\n\n")
            page["text"] = "\n\n".join(map(_without_needless_escapes, paragraphs))


def _as_text(found: re.Match[str]) -> str:
    if found[0].endswith("%"):
        return r"\%" * found[0].count("%")
    return "\\" + found[0] if found[1] else found[0]


def _without_needless_escapes(paragraph: str) -> str:
    """An escape is needless if the paragraph reads the same without it."""
    escapes = [found.start() for found in _ESCAPE.finditer(paragraph) if found[1]]
    if not escapes:
        return paragraph
    wanted = parser().render(paragraph)
    bare = _ESCAPE.sub(lambda found: found[1] or found[0], paragraph)
    if parser().render(bare) == wanted:
        return bare
    for at in reversed(escapes[:_MOST_TRIED_SINGLY]):
        if parser().render(shorter := paragraph[:at] + paragraph[at + 1 :]) == wanted:
            paragraph = shorter
    return paragraph
