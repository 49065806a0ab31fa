"""The plain words of a cell that is written in Markdown or HTML, with its links as mentions.

A Markdown parser would take the stars in `1d6*10 or 1d4*5` for emphasis, and drop them.
"""

import re
from html import unescape
from pathlib import PurePosixPath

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
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|~~|`)(?=[^\s*])(.{1,2000}?)(?<=\S)\1(?![\w*])")
_ROLLER = re.compile(r"`dice: ?([^`]+)`")
_BLOCK_LINK = re.compile(r"\[\[[^\[\]#]*#\^([\w-]+)[^\[\]]*\]\]")
_LINK = re.compile(r"(▶ ?)?!?\[([^\[\]]+)\]\(([^()\s]*)\)")
_ALIASED = re.compile(r"\[\[([^\[\]|]+)\|[^\[\]]*\]\]")
_SPECIAL = re.compile(r"[*_`<&\\|~]|\](?=\()")


def from_html(text: str) -> str:
    if "<!--" in text or "secret" in text:
        text = _UNSEEN.sub(lambda found: secret(found[1] or found[2] or ""), text)
    return unescape(_TAG.sub("", _BREAK.sub("\n", text))).replace("\xa0", " ").strip()


def from_markdown(text: str) -> str:
    if not _MARKED.search(text):
        return text
    # As entities, escaped characters pass unharmed through what follows.
    text = _ESCAPED.sub(lambda found: f"&#{ord(found[1])};", _ALIASED.sub(r"[[\1]]", text))
    text = _BLOCK_LINK.sub(r"[[\1|\1]]", _ROLLER.sub(_rolled, text))
    text = _LINK.sub(_linked, text)
    return from_html(_EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text)))


def to_markdown(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).replace("\n", "<br>")


def source_key(file: str) -> str:
    """What a link to a file calls the table in it."""
    return re.sub(r"[^\w-]", "_", file.replace("%20", " "))


def _rolled(found: re.Match[str]) -> str:
    """Obsidian's dice roller, on dice or on another table."""
    return found[1].split("]]")[0] + "]]" if "[[" in found[1] else f"[[{found[1].split('|')[0]}]]"


def _linked(found: re.Match[str]) -> str:
    """A link with an arrow before it says to roll on that table."""
    arrow, words, address = found.groups()
    key = source_key(PurePosixPath(address).stem)
    return str(Mention(MentionKind.TABLE, words, key=key)) if arrow else words
