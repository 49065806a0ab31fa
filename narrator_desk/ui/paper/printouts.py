"""Which pages each kind of document makes, and what a plan or an encounter brings with it."""

from collections.abc import Generator, Iterator
from itertools import chain

from PySide6.QtCore import QMarginsF

from narrator_desk.campaign.players.handouts import Handout, handout
from narrator_desk.campaign.players.price_list import price_list
from narrator_desk.campaign.references import gathered
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Campaign, Document, Id
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.journal import IMAGE, Page, Plan
from narrator_desk.model.map.maps import BattleMap
from narrator_desk.model.shops import Shop
from narrator_desk.model.tables.table import Table
from narrator_desk.refusal import Refusal
from narrator_desk.ui.markdown import to_html
from narrator_desk.ui.paper import cards, lists, prose
from narrator_desk.ui.paper.blocks import Block, picture
from narrator_desk.ui.paper.columns import poured
from narrator_desk.ui.paper.job import NARRATORS_COPY, Job, Version
from narrator_desk.ui.paper.leaves import MARGIN, Leaf, size_of
from narrator_desk.ui.paper.map_pages import map_pages

WITH_A_PLAYERS_COPY = "Maps, price lists and journal pages other than plans"


def printout(job: Job) -> Generator[str, None, list[Leaf]]:
    leaves = []
    for leaf in _leaves(job):
        leaves.append(leaf)
        yield f"Setting out page {len(leaves):,}…"
    return leaves


def has_players_version(document: Document) -> bool:
    """A plan has none, as it prints with all that it links to."""
    return isinstance(document, BattleMap | Shop | Page) and not isinstance(document, Plan)


def _leaves(job: Job) -> Iterator[Leaf]:
    """Words first, then price lists, then maps. What players get never shares a page."""
    chosen = {each.id for each in job.chosen}
    if job.version is Version.NARRATOR:
        contents = _contents(job)
        yield from _words(job, contents, chosen)
    else:
        contents = list(job.chosen)
        for secret in (each for each in contents if not has_players_version(each)):
            raise Refusal(f"{secret.name} has no players’ copy. {WITH_A_PLAYERS_COPY} have one.")
        for page in (each for each in contents if isinstance(each, Page)):
            if not (public := handout(job.documents, page.text)).markdown:
                raise Refusal(f"{page.name} has no words or pictures that players may see.")
            yield from poured([_handout(job, public)], job.paper, "")
    for shop in (each for each in contents if isinstance(each, Shop)):
        prices = price_list(job.documents, shop)
        yield from poured(lists.price_list(prices), job.paper, prices.shop)
    yield from _maps(job, contents, chosen)


def _handout(job: Job, public: Handout) -> Block:
    """As on the player screen, it has neither the page's name nor its fields."""
    room = size_of(job.paper).shrunkBy(QMarginsF() + 2 * MARGIN).toSize()
    found = ((name, job.images(name)) for name in public.pictures)
    pictures = {IMAGE + n: picture(data, room.width(), room.height()) for n, data in found if data}
    html = f'<div style="font-size: 15px">{to_html(public.markdown)}</div>'
    return Block("Handout", html, pictures, wide=True)


def _words(job: Job, contents: list[Document], chosen: set[Id]) -> Iterator[Leaf]:
    """A shop that was only brought along has its notes here, away from its price list."""
    words = [each for each in contents if not isinstance(each, BattleMap | Shop)]
    shops = (each for each in contents if isinstance(each, Shop))
    notes = [prose.shop_notes(shop) for shop in shops if shop.id not in chosen and shop.notes]
    blocks = (block for each in cards.unrepeated(words) for block in _blocks(job, each))
    footer = f"{NARRATORS_COPY} · {job.documents.campaign.name}"
    yield from poured(chain(blocks, notes), job.paper, footer)


def _maps(job: Job, contents: list[Document], chosen: set[Id]) -> Iterator[Leaf]:
    """Once for each fight on it, and bare if it was chosen or has none."""
    fights = [each for each in contents if isinstance(each, Encounter)]
    for map in (each for each in contents if isinstance(each, BattleMap)):
        there = [fight for fight in fights if any(token.map == map.id for token in fight.tokens)]
        for fight in there:
            yield from map_pages(job, map, fitted=True, fight=fight)
        if map.id in chosen or not there:
            yield from map_pages(job, map, fitted=job.fitted or map.id not in chosen)


def _blocks(job: Job, document: Document) -> Iterator[Block]:
    match document:
        case Campaign():
            return cards.party_sheet(job, document)
        case Creature():
            return cards.card(job, document)
        case Encounter():
            return cards.encounter(job, document)
        case Table():
            return lists.random_table(job, document)
        case Page():
            return prose.page(job, document)
    return prose.entry(job, document)


def _contents(job: Job) -> list[Document]:
    """A plan brings what it links to, and that brings what is needed to play it."""
    plans = {each.id for each in job.chosen if isinstance(each, Plan)}

    def follows(document: Document, named: Document) -> bool:
        if document.id in plans:
            return bool(named.noun())
        if isinstance(named, Creature) and named.role is Role.CHARACTER:
            return False
        leads = isinstance(document, Encounter) or (plans and isinstance(document, Page | Table))
        return bool(leads) and isinstance(named, Creature | Encounter | BattleMap | Table | Shop)

    return gathered(job.documents, job.chosen, follows)
