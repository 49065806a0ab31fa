"""The tables that come with the desk, for any campaign to use."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from narrator_desk.campaign.tables.links import BundledDocuments, LinkResolver
from narrator_desk.exchange.bundled_content import bestiary, starter_entries
from narrator_desk.exchange.tables import markdown
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.tables.table import Purpose, Table
from narrator_desk.resource_paths import resource
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import RuleSystem
from narrator_desk.store.folder import read_documents

_PURPOSES = {
    "loot": Purpose.LOOT,
    **dict.fromkeys(("travel", "rest"), Purpose.EVENTS),
    **dict.fromkeys(("foes", "places", "settlements"), Purpose.GENERATORS),
}
"""By the first word of a file's name."""


def bundled_documents(system: RuleSystem) -> BundledDocuments:
    """All that comes with the desk and that a row can mention."""
    return lambda: [*tables(system.key), *bestiary(system)]


def bundled_for_orders(system: RuleSystem) -> BundledDocuments:
    """All that comes with the desk and that an order can name, or set off as time passes."""
    return lambda: [*bundled_documents(system)(), *starter_entries(system.key)]


def links_in(folder: Path) -> LinkResolver:
    """The tables that a campaign on disk can draw on."""
    index = read_documents(folder)
    return LinkResolver(index, bundled_documents(system_of(index)))


@cache
def tables(game: str) -> Sequence[Table]:
    """They are written in Markdown, and each one's block id is its id.

    One in the game's own folder takes the place of the one with that id that all games share.
    """
    paths = *sorted(resource("tables").glob("*.md")), *sorted(resource("tables", game).glob("*.md"))
    read = list({table.id: table for path in paths for table in _tables_in(path)}.values())
    links = LinkResolver(DocumentIndex(read), tuple)
    return [table.with_links(links.for_storage) for table in read]


def _tables_in(path: Path) -> Iterator[Table]:
    purpose = _PURPOSES.get(path.stem.partition("-")[0], Purpose.GENERAL)
    for each in markdown.tables_in(path.read_text("utf-8"), ""):
        yield replace(each.read()[0], id=f"table-{each.block_id}", source="", purpose=purpose)
