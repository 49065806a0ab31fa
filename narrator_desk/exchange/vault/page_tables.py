"""The tables that stand in a page, and the random tables that follow them.

Each random table knows its `place`: the page's id, and its block id or else its number there.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from narrator_desk.exchange.tables import markdown
from narrator_desk.exchange.tables.grid import Grid
from narrator_desk.exchange.tables.table_from_grid import FoundTable, ReadGrid
from narrator_desk.exchange.vault.note_links import out_of_page
from narrator_desk.model.documents import Documents, Id, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Page
from narrator_desk.model.journal_links import Wikilink, addressed, as_wikilink, heading_of
from narrator_desk.model.tables.dice_roller import ROLLER, block_key, file_key, read_roller
from narrator_desk.model.tables.mentions import Mention, mentions, replace_mentions
from narrator_desk.model.tables.table import Table

_ROLLED = re.compile(r"\|[ :]*-|\n[ \t>]*(?:[|^]|(?:[-*+] +\W*)?\d|[#*_Tt].*[dD][\d%])")
_TABLE_LINE = re.compile(r"(?m)^(?:[ \t>%]*(?:[-*+^]|\d+[-–.)]).*|[^|\n]*\|.*)|%%")


class Standing(NamedTuple):
    found: FoundTable
    lines: range

    @property
    def table(self) -> Table:
        return self.found.table


def may_have_tables(page: Page) -> bool:
    """A quick look, for pipes, a block id, a numbered line or a caption with dice."""
    return bool(_ROLLED.search(f"\n{page.text}"))


def tables_of(documents: Documents, page: Page, columns: Collection[str] = ()) -> list[Standing]:
    """Those that are for rolling on. `columns` are the places of columns that are linked to."""
    if not may_have_tables(page):
        return []
    text = out_of_page(page.text, partial(_in_row, documents))
    scanned, standing = markdown.tables_in(text, page.name), list[Standing]()
    for block, each in zip(blocks_of(scanned), scanned, strict=True):
        grids = [] if each.grid.unwanted else [each.grid]
        prefix = block_key(page.id, block) + "^"
        headings = sorted(it.removeprefix(prefix) for it in columns if it.startswith(prefix))
        grids += filter(None, (markdown.column_of(each.grid, heading) for heading in headings))
        for grid in grids:
            found = (it for it in placed(ReadGrid(grid), page, block) if not it.unwanted)
            standing += (Standing(it, each.lines) for it in found if it.table.rows)
    if len(standing) == 1 and not (only := standing[0].found).table.source:
        only.table = replace(only.table, source=file_key(page.name))
    return standing


def blocks_of(scanned: Iterable[markdown.MarkdownTable]) -> list[str]:
    """What each is called within its note. Of two with one block id, the first has it."""
    blocks: dict[str, None] = {}
    unnamed = 0
    for each in scanned:
        block = each.block_id.casefold()
        if not block or block in blocks:
            block = f"_{(unnamed := unnamed + 1)}"
        blocks[block] = None
    return [*blocks]


def placed(read: ReadGrid, page: Page, block: str) -> Iterator[FoundTable]:
    """A grid's tables, each with its place, and with links within the note kept within the page."""
    own = re.compile(rf"(?<![^/]){re.escape(page_key(page.name))}(?=\^)")

    def within(mention: Mention) -> Mention:
        return replace(mention, key=own.sub(page_key(page.id), mention.key))

    for number, each in enumerate(read.found):
        place = block_key(page.id, block, _heading(read.given) or (f"_{number}" if number else ""))
        table = each.table.with_links(partial(replace_mentions, instead=within))
        yield FoundTable(replace(table, place=place), each.notices, each.unwanted)


def with_links_of(table: Table, standing: Table | None, pages: Collection[str]) -> Table:
    """A table that was read from a note itself calls other notes by names, which may be shared.

    It takes the links of the table that stands in the page, where those lead to one of `pages`.
    """
    rows = (row.text for row in standing.rows) if standing else ()
    theirs = [each for text in rows for each in mentions(text) if "^" in each.key]
    if len(theirs) != sum("^" in it.key for row in table.rows for it in mentions(row.text)):
        return table
    following = iter(theirs)

    def relinked(mention: Mention) -> Mention:
        other = next(following) if "^" in mention.key else mention
        return other if other.key.partition("^")[0] in pages else mention

    return table.with_links(partial(replace_mentions, instead=relinked))


def linked_columns(texts: Iterable[str]) -> set[str]:
    """The places of the columns that rollers name by their headings."""
    formulas = (each for text in texts if "`dice" in text for each in ROLLER.findall(text))
    rollers = (read_roller(formula, "") for formula in formulas if "|" in formula)
    keys = (each.key.partition("/")[0] for each in rollers if isinstance(each, Mention))
    return {key for key in keys if key.count("^") > 1}


def add_columns(draft: Draft, places: Collection[str]) -> None:
    """A note may name a column of a table that came before it."""
    missing = set(places) - {table.place for table in draft.all(Table)}
    holders = {place.partition("^")[0] for place in missing}
    for page in (each for each in draft.all(Page) if holders and page_key(each.id) in holders):
        for each in tables_of(draft, page, missing):
            if each.table.place in missing:
                put(draft, each.table, None)


def by_page(documents: Documents) -> dict[str, dict[str, Table]]:
    """The campaign's tables by `page_key` and then by place. A table comes before its copy."""
    pages: dict[str, dict[str, Table]] = {}
    for table in by_name(each for each in documents.all(Table) if each.place):
        pages.setdefault(table.place.partition("^")[0], {}).setdefault(table.place, table)
    return pages


def page_key(page: Id) -> str:
    return block_key(page, "")[:-1]


def put(draft: Draft, table: Table, old: Table | None) -> Table:
    """What a page cannot say of a table, such as its tags and which rows are used up, is kept."""
    if not old:
        return draft.put(replace(table, id=draft.steady_id(table.place)))
    flags = {(row.low, row.high, row.text): row for row in old.rows if row.used or row.lethal}
    rows = tuple(flags.get((row.low, row.high, row.text), row) for row in table.rows)
    named = replace(old, name=table.name, source=table.source, place=table.place)
    return draft.put(replace(named, dice=table.dice, rows=rows))


def follow(draft: Draft, before: Page, after: Page) -> None:
    """When a table is changed in its page, its random table changes with it."""
    own = by_page(draft).get(page_key(after.id))
    if not own or _TABLE_LINE.findall(before.text) == _TABLE_LINE.findall(after.text):
        return
    was = {each.table.place: each.table for each in tables_of(draft, before, own)}
    for table in (each.table for each in tables_of(draft, after, own)):
        old, earlier = own.get(table.place), was.get(table.place)
        if old and not (earlier and (earlier.dice, earlier.rows) == (table.dice, table.rows)):
            renamed = earlier and earlier.name != old.name
            put(draft, replace(table, name=old.name) if renamed else table, old)


def _heading(grid: Grid) -> str:
    return "".join(grid.source.split("^")[2:])


def _in_row(documents: Documents, address: str, label: str) -> Wikilink | str | None:
    """In a row, a link rolls on what it leads to if that is a table, and is otherwise words."""
    if waiting := as_wikilink(address, label):
        return waiting.label or waiting._replace(embeds=False)
    target = documents.lookup(addressed(address) or "")
    if isinstance(target, Table):
        return Wikilink(target.name, "", "")
    if not isinstance(target, Page):
        return None
    if (heading := heading_of(address)).startswith("^"):
        blocks = blocks_of(markdown.tables_in(target.text, target.name))
        return Wikilink(target.id, heading, "") if heading[1:].casefold() in blocks else None
    if markdown.is_one_table(target.text):
        (block,) = blocks_of(markdown.tables_in(target.text, target.name))
        return Wikilink(target.id, f"^{block}", "")
    return None
