"""The plain words of a cell that is written in Markdown or HTML, with its links as mentions.

A Markdown parser would take the stars in `1d6*10 or 1d4*5` for emphasis, and drop them.
"""

import re
from html import unescape
from pathlib import PurePosixPath

from narrator_desk.model.tables.dice_roller import ROLLER, file_key, read_roller
from narrator_desk.model.tables.mentions import Mention, MentionKind
from narrator_desk.model.tables.secret_text import secret

_MARKED = re.compile(r"[*_`<&\\\[~]")
_BREAK = re.compile(r"(?i)(?:(?<!\s)\s+)?(?:<br\s*/?>|</(?:p|li|div|h\d|tr)>)\s*")
_TAG = re.compile(
    r"(?i)</?(?:a|b|blockquote|code|div|em|font|h\d|hr|i|img|li|ol|p|s|section|small|span|strong"
    r"|sub|sup|table|tbody|td|th|thead|tr|u|ul)(?:\s[^<>]*)?/?>"
)
_UNSEEN = re.compile(
    r"""(?is)<!--(.*?)(?:-->|$)|<section\s[^<>]*class=["'][^"'<>]*\bsecret\b[^<>]*>"""
    r"(.*?)(?:</section>|$)"
)
"""A comment, or a secret of Foundry's."""
_SIGN = re.compile(r"([!-/:-@\[-`{-~])")
_ESCAPED = re.compile(rf"\\{_SIGN.pattern}")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|~~|`)(?=[^\s*])(.{1,2000}?)(?<=\S)\1(?![\w*])")
_BLOCK_LINK = re.compile(r"(\[\[[^\[\]#|]*#\^[\w-]+[^\[\]]*\]\])")
_LINK = re.compile(r"(▶ ?)?!?\[([^\[\]]+)\]\(([^()\s]*)\)")
_ALIASED = re.compile(r"\[\[([^\[\]|]+)\|[^\[\]]*\]\]")
_SPECIAL = re.compile(r"[*_`<&\\|~]|\](?=\()")


def from_html(text: str) -> str:
    if "<!--" in text or "secret" in text:
        text = _UNSEEN.sub(lambda found: secret(found[1] or found[2] or ""), text)
    return unescape(_TAG.sub("", _BREAK.sub("\n", text))).replace("\xa0", " ").strip()


def from_markdown(text: str, note: str = "") -> str:
    """`note` is the name of the one that it is in."""
    if not _MARKED.search(text):
        return text
    for links in ROLLER, _BLOCK_LINK:
        text = links.sub(lambda found: _SIGN.sub(_entity, str(read_roller(found[1], note))), text)
    text = _LINK.sub(_linked, _ESCAPED.sub(_entity, _ALIASED.sub(r"[[\1]]", text)))
    return from_html(_EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text)))


def to_markdown(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).replace("\n", "<br>")


def _entity(found: re.Match[str]) -> str:
    """As one, a character passes unharmed through the rest of the reading."""
    return f"&#{ord(found[1])};"


def _linked(found: re.Match[str]) -> str:
    """A link with an arrow before it says to roll on that table."""
    arrow, words, address = found.groups()
    key = file_key(PurePosixPath(address).stem)
    return str(Mention(MentionKind.TABLE, words, key=key)) if arrow else words
