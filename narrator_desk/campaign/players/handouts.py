"""The one filter for the narrator's words and pictures, on their way to the players."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from narrator_desk.campaign.players.aliases import alias_for_name, alias_of
from narrator_desk.model.documents import Documents
from narrator_desk.model.journal import PICTURE, WIKILINK, Wikilink, addressed, link_name
from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_lines import (
    LineKind,
    MarkdownLine,
    Segment,
    outline,
    public_selection,
    read_line,
)
from narrator_desk.model.markdown_secrets import Span, with_hidden_text_marked, without_secrets
from narrator_desk.model.tables.secret_text import public

# What other programs take for a link or a picture, and the parser takes for text.
_FOREIGN = re.compile(
    rf"\\.|{WIKILINK.pattern}|(!{WIKILINK.pattern}|<img\b[^<>]*>|!\[[^\[\]\n]*\]\([^()\n]*\))",
    re.IGNORECASE,
)


class Handout(Struct, frozen=True):
    """Words and pictures that players may see. Only `handout` makes one."""

    title: str
    markdown: str
    """With no secret and no link, and with no picture but the campaign's own, unnamed."""

    @property
    def pictures(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(PICTURE.findall(self.markdown)))

    @property
    def is_one_picture(self) -> bool:
        return not self.title and bool(PICTURE.fullmatch(self.markdown))


def handout(documents: Documents, text: str, span: Span | None = None, title: str = "") -> Handout:
    """What players get of some Markdown, or of a span of it. The whole decides what is secret."""
    text, start, end = with_hidden_text_marked(text, *(span or (0, 0)))
    kept = public_selection(text, *_widened(text, start, end)) if span else without_secrets(text)
    lines = ("".join(_public_parts(documents, line)) for line in map(read_line, *outline(kept)))
    return Handout(without_secrets(title), "\n".join(lines).strip())


def _widened(text: str, start: int, end: int) -> Span:
    """Half of a link would be a name or an address that nothing replaces."""
    spans, at = [found.span() for found in _FOREIGN.finditer(text)], 0
    # A link with a secret in it is still a link once the secret is out.
    for line in map(read_line, *outline(text.replace("%%", "xx"))):
        spans += ((at + each.start, at + each.end) for each in line.pieces if each.address)
        at += len(line.text) + 1
    cut = [span for span in spans if span[0] < end and span[1] > start]
    return min([start, *(span[0] for span in cut)]), max([end, *(span[1] for span in cut)])


def _public_parts(documents: Documents, line: MarkdownLine) -> Iterator[str]:
    """A line without addresses, names of files or true names. Code stays as it is."""

    def is_prose(piece: Segment) -> bool:
        return not piece.address and piece.kind not in (LineKind.CODE, LineKind.LINK)

    yield line.prefix
    for prose, pieces in groupby(line.pieces, is_prose):
        if prose:
            words = "".join(piece.source for piece in pieces)
            yield _FOREIGN.sub(lambda found: _public_foreign(documents, found), words)
        else:
            yield from (_public_piece(documents, piece) for piece in pieces)


def _public_piece(documents: Documents, piece: Segment) -> str:
    """A link leaves an alias, or else the very words that the narrator sees in the page."""
    if piece.kind is LineKind.LINK:
        target = documents.lookup(addressed(piece.address) or "")
        alias = alias_of(documents, target) if target else ""
        # A name may hold a secret of its own.
        return escaped(alias or public(link_name(piece.address, documents.lookup) or piece.shown))
    if piece.address:
        return unnamed if PICTURE.fullmatch(unnamed := f"![]({piece.address})") else ""
    return piece.source


def _public_foreign(documents: Documents, found: re.Match[str]) -> str:
    if not found[1]:
        return "" if found[2] else found[0]
    wikilink = Wikilink.parse(found[1])
    aliases = (alias_for_name(documents, name) for name in wikilink.names)
    return escaped(next(filter(None, aliases), "")) or wikilink.label or wikilink.page
