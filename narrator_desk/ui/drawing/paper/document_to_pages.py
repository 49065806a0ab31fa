"""Which pages each kind of document makes, and what a plan or an encounter brings with it."""

from collections.abc import Generator, Iterator
from itertools import chain

from PySide6.QtCore import QMarginsF

from narrator_desk.campaign.map.booklet import booklet_text
from narrator_desk.campaign.map.encounter_setup import packed_up
from narrator_desk.campaign.map.rooms import keyed_by
from narrator_desk.campaign.players.handouts import Handout, page_handout, price_list
from narrator_desk.campaign.players.public_types import ForSale, PriceList
from narrator_desk.campaign.references import with_dependencies
from narrator_desk.exchange.markdown_export import details
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Campaign, Document, Id
from narrator_desk.model.draft import scratch
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.journal import Page, SessionPlan
from narrator_desk.model.journal_links import IMAGE
from narrator_desk.model.map.battle_map import BattleMap, maps_keyed_by
from narrator_desk.model.shops import Shop
from narrator_desk.model.tables.chances import dice_of, row_ranges
from narrator_desk.model.tables.mentions import Mention, MentionKind, replace_mentions
from narrator_desk.model.tables.roll_ranges import write_range
from narrator_desk.model.tables.secret_text import for_narrator
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.exports import NARRATORS_COPY, WITH_A_PLAYERS_COPY, PrintJob, Version
from narrator_desk.ui.drawing.markdown import to_html
from narrator_desk.ui.drawing.paper import cards_and_rosters
from narrator_desk.ui.drawing.paper.columns import column_width, paginate
from narrator_desk.ui.drawing.paper.map_pages import creatures_of, map_pages
from narrator_desk.ui.drawing.paper.pages import MARGIN, PrintedPage, size_of
from narrator_desk.ui.drawing.paper.text_blocks import Block, picture, section, table, text, title

_ROWS_AT_ONCE = 100
"""Qt takes ever longer over each row of a long table."""
_TALLEST_PICTURE = 380


def printout(job: PrintJob) -> Generator[str, None, list[PrintedPage]]:
    pages = []
    for printed in _pages(job):
        pages.append(printed)
        yield f"Setting out page {len(pages):,}…"
    return pages


def has_players_version(document: Document) -> bool:
    """A plan has none, as it prints with all that it links to."""
    return isinstance(document, BattleMap | Shop | Page) and not isinstance(document, SessionPlan)


def _pages(job: PrintJob) -> Iterator[PrintedPage]:
    """A key's maps, then words, price lists and maps. What players get never shares a page."""
    chosen = {each.id for each in job.chosen}
    if job.version is Version.NARRATOR:
        contents = _contents(job)
        keyed = {m.id: m for each in job.chosen for m in maps_keyed_by(job.documents, each.id)}
        for map in keyed.values():
            groups = [each for each in contents if isinstance(each, Encounter)]
            yield from map_pages(job, map, fitted=True, fights=groups)
        contents = [each for each in contents if each.id not in keyed or each.id in chosen]
        yield from _text_pages(job, contents, chosen)
    else:
        contents = list(job.chosen)
        for secret in (each for each in contents if not has_players_version(each)):
            raise Refusal(f"{secret.name} has no players’ copy. {WITH_A_PLAYERS_COPY} have one.")
        for page in (each for each in contents if isinstance(each, Page)):
            if not (public := page_handout(job.documents, page)).markdown:
                raise Refusal(f"{page.name} has no words or pictures that players may see.")
            yield from paginate([_handout(job, public)], job.paper, "")
    for shop in (each for each in contents if isinstance(each, Shop)):
        prices = price_list(job.documents, shop)
        yield from paginate(_price_list(prices), job.paper, prices.shop)
    yield from _maps(job, contents, chosen)


def _handout(job: PrintJob, public: Handout) -> Block:
    """As on the player screen, it has neither the page's name nor its fields."""
    room = size_of(job.paper).shrunkBy(QMarginsF() + 2 * MARGIN).toSize()
    found = ((name, job.images(name)) for name in public.pictures)
    pictures = {IMAGE + n: picture(data, room.width(), room.height()) for n, data in found if data}
    html = f'<div style="font-size: 15px">{to_html(public.markdown)}</div>'
    return Block("Handout", html, pictures, wide=True)


def _text_pages(job: PrintJob, contents: list[Document], chosen: set[Id]) -> Iterator[PrintedPage]:
    """A shop that was only brought along has its notes here, away from its price list."""
    words = [each for each in contents if not isinstance(each, BattleMap | Shop)]
    shops = (each for each in contents if isinstance(each, Shop))
    notes = [_shop_notes(shop) for shop in shops if shop.id not in chosen and shop.notes]
    blocks = (
        block for each in cards_and_rosters.merge_alike(words) for block in _blocks(job, each)
    )
    footer = f"{NARRATORS_COPY} · {job.documents.campaign.name}"
    yield from paginate(chain(blocks, notes), job.paper, footer)


def _maps(job: PrintJob, contents: list[Document], chosen: set[Id]) -> Iterator[PrintedPage]:
    """Once for each fight on it, and bare if it was chosen or has none."""
    fights = [each for each in contents if isinstance(each, Encounter)]
    for map in (each for each in contents if isinstance(each, BattleMap)):
        there = [fight for fight in fights if creatures_of(job.documents, fight, map)]
        for fight in there:
            yield from map_pages(job, map, fitted=True, fights=[fight])
        if map.id in chosen or not there:
            yield from map_pages(job, map, fitted=job.fitted or map.id not in chosen)


def _blocks(job: PrintJob, document: Document) -> Iterator[Block]:
    match document:
        case Campaign():
            return cards_and_rosters.party_sheet(job, document)
        case Creature():
            return cards_and_rosters.card(job, document)
        case Encounter():
            return cards_and_rosters.encounter(job, document)
        case Table():
            return random_table(job, document)
        case Page():
            return _journal_page(job, document)
    return _plain_text(job, document)


def _contents(job: PrintJob) -> list[Document]:
    """A plan or a key brings what it links to, and that brings what is needed to play it."""
    keyed = {each.id: keyed_by(job.documents, each.id) for each in job.chosen}
    plans = {each.id for each in job.chosen if isinstance(each, SessionPlan) or keyed[each.id]}
    groups = [group for room in chain(*keyed.values()) for group in room.encounters()]

    def follows(document: Document, named: Document) -> bool:
        if document.id in plans:
            return bool(named.kind_name)
        if isinstance(named, Creature) and named.role is Role.CHARACTER:
            return False
        leads = isinstance(document, Encounter) or (plans and isinstance(document, Page | Table))
        return bool(leads) and isinstance(named, Creature | Encounter | BattleMap | Table | Shop)

    # With its tokens inside it, an encounter names every floor that it is on.
    whole = scratch(job.documents)
    for fight in whole.all(Encounter):
        whole.put(packed_up(job.documents, fight))
    chosen = (whole.find(e.id, Encounter) or e for e in (*job.chosen, *groups))
    return with_dependencies(whole, chosen, follows)


def _journal_page(job: PrintJob, written: Page) -> Iterator[Block]:
    width = int(column_width(job.paper)) - 2
    found = ((name, job.images(name)) for name in written.assets())
    pictures = {IMAGE + n: picture(data, width, _TALLEST_PICTURE) for n, data in found if data}
    head = title(written.name, written.kind_name.capitalize())
    fields = section("", details(job.documents, written))
    body = to_html(booklet_text(job.documents, written), job.documents.lookup)
    yield Block(written.name, head + fields + body, pictures)


def _plain_text(job: PrintJob, document: Document) -> Iterator[Block]:
    """For a kind that has no page of its own, such as a condition or a spell."""
    head = title(document.name, document.kind_name.capitalize())
    yield Block(document.name, head + section("", [("", document.searchable_text())]))


def _shop_notes(shop: Shop) -> Block:
    """What the price list leaves out, for the narrator's own pages."""
    body = section("", [("", shop.notes)])
    return Block(shop.name, title(shop.name, "Shop", shop.keeper) + body)


def random_table(job: PrintJob, drawn: Table) -> Iterator[Block]:
    totals = [write_range(*span) for span in row_ranges(drawn)]
    rows = [pair for pair in zip(totals, drawn.rows, strict=True) if drawn.dice or pair[1].weight]
    columns = f'align="center" width="{max(map(len, totals), default=0) * 8 + 14}"', ""
    about = f"Roll {dice_of(drawn)}" if rows else "Table", drawn.theme, drawn.region
    head = title(drawn.name, *about, "" if drawn.repeats else "each result comes up once")
    head += section("", [("", drawn.notes)])

    def part(start: int) -> str:
        some = rows[start : start + _ROWS_AT_ONCE]
        return table(columns, ((f"<b>{total}</b>", _result(drawn, row)) for total, row in some))

    yield Block(drawn.name, head + (part(0) if rows else ""))
    for start in range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE):
        yield Block(drawn.name, part(start), runs_on=True)


def _price_list(prices: PriceList) -> Iterator[Block]:
    columns = 'width="52%"', *['align="right"'] * 3
    listed = table(columns, map(_on_sale, prices.wares), ("", "Weight", "In stock", "Price"))
    head = title(prices.shop, "Price list", prices.keeper)
    body = listed if prices.wares else "Nothing is for sale."
    yield Block(prices.shop, f'{head}<div style="font-size: 15px">{body}</div>', wide=True)


def _on_sale(stocked: ForSale) -> tuple[str, ...]:
    weight = f"{stocked.weight:g}" if stocked.weight else ""
    return text(stocked.name), weight, str(stocked.in_stock), f"<b>{stocked.price}</b>"


def _result(drawn: Table, row: Row) -> str:
    words = text(for_narrator(replace_mentions(row.text, _in_words)))
    words += " <i>(lethal)</i>" * row.lethal
    return f"<s>{words}</s>" if drawn.is_used_up(row) else words


def _in_words(mention: Mention) -> str:
    if mention.kind is MentionKind.TABLE:
        return f"[roll {mention.count and f'{mention.count} times '}on {mention.name}]"
    return mention.in_words()
