"""The one filter for the narrator's words and pictures, on their way to the players."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from narrator_desk.campaign.players.aliases import alias_for_name, alias_of
from narrator_desk.campaign.players.public_types import ForSale, PriceList
from narrator_desk.model import room_keys
from narrator_desk.model.documents import Documents
from narrator_desk.model.journal import Page
from narrator_desk.model.journal_links import (
    EMBED,
    PICTURE,
    ROLL,
    WIKILINK,
    Wikilink,
    addressed,
    as_wikilink,
    link_name,
)
from narrator_desk.model.map.battle_map import maps_keyed_by
from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_lines import MarkdownLine, Segment, SegmentKind, read_line
from narrator_desk.model.markdown_outline import LineRole, outline
from narrator_desk.model.markdown_secrets import Span, with_hidden_text_marked, without_secrets
from narrator_desk.model.markdown_selection import public_selection
from narrator_desk.model.obsidian_marks import as_plain_markdown, is_only_filing
from narrator_desk.model.shops import Shop, keeper_of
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
    shown = (line for line in map(read_line, *outline(kept)) if not _is_filing(line))
    lines = ("".join(_public_parts(documents, line)) for line in shown)
    return Handout(without_secrets(title), as_plain_markdown("\n".join(lines)).strip())


def page_handout(documents: Documents, page: Page, span: Span | None = None) -> Handout:
    """Of a map's key, a room's words go only when picked out, and never the lines that act."""
    rooms = room_keys.sections(page.text).values()
    if not (rooms and maps_keyed_by(documents, page.id)):
        return handout(documents, page.text, span)
    before = 0, min(room.heading[0] for room in rooms)
    text, start, end = with_hidden_text_marked(page.text, *(span or before))
    return handout(documents, room_keys.with_key_lines_blank(text), (start, end))


def price_list(documents: Documents, shop: Shop) -> PriceList:
    """A shop as its customers know it: no minimum, no haggled price, and no notes."""
    keeper = documents.lookup(keeper_of(documents, shop) or "")
    items = (stocked.item for stocked in shop.stock if stocked.item.quantity > 0)
    known_as = (keeper and alias_of(documents, keeper)) or without_secrets(shop.keeper)
    wares = (ForSale(public(e.name), e.weight, e.quantity, str(e.worth)) for e in items)
    return PriceList(without_secrets(shop.name), known_as, tuple(wares))


def _widened(text: str, start: int, end: int) -> Span:
    """Half of a link would be a name or an address that nothing replaces."""
    spans, at = [found.span() for found in _FOREIGN.finditer(text)], 0
    # A link with a secret in it is still a link once the secret is out.
    for line in map(read_line, *outline(text.replace("%%", "xx"))):
        spans += ((at + each.start, at + each.end) for each in line.segments if each.address)
        at += len(line.text) + 1
    cut = [span for span in spans if span[0] < end and span[1] > start]
    return min([start, *(span[0] for span in cut)]), max([end, *(span[1] for span in cut)])


def _is_filing(line: MarkdownLine) -> bool:
    return line.context.role is LineRole.PROSE and is_only_filing(line.text)


def _public_parts(documents: Documents, line: MarkdownLine) -> Iterator[str]:
    """A line without addresses, names of files or true names. Code stays as it is."""

    def is_prose(segment: Segment) -> bool:
        return not segment.address and segment.kind not in (SegmentKind.CODE, SegmentKind.LINK)

    yield line.prefix
    for prose, segments in groupby(line.segments, is_prose):
        if prose:
            words = "".join(segment.source for segment in segments)
            yield _FOREIGN.sub(lambda found: _public_foreign(documents, found), words)
        else:
            yield from (_public_segment(documents, segment) for segment in segments)


def _public_segment(documents: Documents, segment: Segment) -> str:
    """A link leaves an alias, or else the very words that the narrator sees in the page."""
    if segment.address.startswith(ROLL):
        return "" if "[" in segment.address else escaped(segment.shown)
    if EMBED in segment.address:
        return ""
    if segment.kind is SegmentKind.LINK:
        target = documents.lookup(addressed(segment.address) or "")
        alias = alias_of(documents, target) if target else ""
        if waiting := as_wikilink(segment.address, ""):
            alias = _alias_in(documents, waiting)
        name = link_name(segment.address, documents.lookup) or segment.shown
        return escaped(alias or public(name))  # A name may hold a secret of its own.
    if segment.address:
        return unnamed if PICTURE.fullmatch(unnamed := f"![]({segment.address})") else ""
    return segment.source


def _public_foreign(documents: Documents, found: re.Match[str]) -> str:
    if not found[1]:
        return "" if found[2] else found[0]
    wikilink = Wikilink.parse(found[1])
    return escaped(_alias_in(documents, wikilink)) or wikilink.label or wikilink.page


def _alias_in(documents: Documents, wikilink: Wikilink) -> str:
    return next(filter(None, (alias_for_name(documents, name) for name in wikilink.names)), "")
