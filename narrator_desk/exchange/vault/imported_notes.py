"""Notes on their way into the journal, for the first time or again."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from narrator_desk.campaign.tables.editing import resolve_links
from narrator_desk.exchange.tables import markdown
from narrator_desk.exchange.tables.bundled import bundled_documents
from narrator_desk.exchange.tables.imported_tables import (
    ImportedTables,
    content_of,
    first_of,
    summary_of,
)
from narrator_desk.exchange.tables.table_from_grid import FoundTable
from narrator_desk.exchange.vault import page_tables
from narrator_desk.exchange.vault.link_targets import LinkTargets
from narrator_desk.exchange.vault.notes import ReadNote, earlier_pages
from narrator_desk.exchange.vault.page_tables import page_key
from narrator_desk.exchange.vault.updating import (
    adds_nothing,
    flag_counts,
    in_place_of,
    is_untouched,
    note_checksums,
    pages_to_take,
)
from narrator_desk.model.documents import Campaign, Document, DocumentIndex, Id
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.journal import Page
from narrator_desk.model.tables.mentions import mentions
from narrator_desk.model.tables.table import Table
from narrator_desk.model.wording import pluralised, short_list
from narrator_desk.rules.registry import system_of

_MOST_NAMED, _MOST_NOTICES = 8, 20


class ImportedNotes:
    def __init__(
        self,
        name: str,
        notes: Sequence[ReadNote],
        images: Mapping[str, bytes],
        notices: Sequence[str],
        reading: ImportedTables | None = None,
    ) -> None:
        """`reading` has the tables of a single note, and the preview can change it."""
        self._name, self._notes, self._images, self._notices = name, notes, images, notices
        self.reading = reading
        self._found = [] if reading else self._tables_alone()

    @property
    def name(self) -> str:
        return self.reading.name if self.reading else self._name

    @property
    def notices(self) -> Sequence[str]:
        said = [f"{it.table.name}: {sentence}" for it in self._found for sentence in it.sentences]
        of_tables = self.reading.notices if self.reading else first_of(said, _MOST_NOTICES)
        return [*of_tables, *self._loose_ends(), *self._notices]

    def _loose_ends(self) -> list[str]:
        tables = [each.table for each in self._found]
        keys = {key for table in tables for key in (table.place, table.source)}
        links = (each for table in tables for row in table.rows for each in mentions(row.text))
        lost = {
            it.name: None for it in links if "^" in it.key and keys.isdisjoint(it.key.split("/"))
        }
        named = short_list([*lost], _MOST_NAMED)
        return [f"Rows roll on tables that are not in these notes: {named}."] if lost else []

    @property
    def tables(self) -> list[Table]:
        return self.reading.tables if self.reading else [each.table for each in self._found]

    def summary(self) -> Mapping[str, object]:
        tables = self.tables
        pages = [
            {"name": page.name, "folder": page.folder, "tags": page.filing.tags}
            for page in (note.page for note in self._notes)
        ]
        rolled = {"kind": "tables", "tables": [*map(summary_of, tables)]} if tables else {}
        return {"kind": "pages", **rolled, "pages": pages, "notices": self.notices}

    def preview(self) -> Sequence[str]:
        if self.reading:
            return [*self.reading.preview(), "The note also becomes a page of the journal."]
        pages = [note.page for note in self._notes]
        folders = {page.folder for page in pages} - {""}
        counts = {"page": pages, "folder": folders, "picture": self._images, "table": self._found}
        counted = " · ".join(pluralised(len(each), noun) for noun, each in counts.items() if each)
        return [f"For the journal: {counted}", short_list([it.name for it in pages], _MOST_NAMED)]

    def edit(self, draft: Draft) -> Document:
        """A page that was changed here is replaced only if the narrator says so."""
        ticked = self.reading.ticked(draft) if self.reading else []
        earlier, own = earlier_pages(draft, self._notes), page_tables.by_page(draft)
        untouched = {each.id for each in draft.all(Page) if is_untouched(each, own)}
        pages, links = self._pages(draft, earlier)
        taken = pages_to_take(draft, [*zip(pages, earlier, strict=True)], untouched)
        for page in taken:
            draft.put(page)
            draft.assets |= {
                name: self._images[name] for name in self._images.keys() & page.assets()
            }
        links.join_up(draft, {page.id for page in taken})
        tables = self._put_tables(draft, taken, ticked, untouched)
        resolve_links(draft, bundled_documents(system_of(draft)))
        note_checksums(draft, untouched | {page.id for page in taken})
        flag_counts(draft, [each for each in earlier if each], len(pages))
        first = draft.get(pages[0].id, Page)
        return tables[0] if self.reading and tables else replace(first, name=self._name)

    def _pages(
        self, draft: Draft, earlier: Sequence[Page | None]
    ) -> tuple[list[Page], LinkTargets]:
        """Each note as the page that it would be."""
        pages: dict[Id, Page] = {}
        for note, old in zip(self._notes, earlier, strict=True):
            id = old.id if old else note.exported.id if note.exported else ""
            if not old and (not id or id in pages or draft.lookup(id)):
                id = draft.steady_id(note.origin.vault, note.origin.path, str(len(pages)))
            pages[id] = in_place_of(replace(note.page, id=id, origin=note.origin), old, note)
        pairs = [*zip(self._notes, pages.values(), strict=True)]
        links = LinkTargets(draft, pairs)
        linked = zip(self._notes, (links.page_from(*each) for each in pairs), earlier, strict=True)
        return [
            old if old and adds_nothing(note, it, old) else it for note, it, old in linked
        ], links

    def _put_tables(
        self,
        draft: Draft,
        pages: Iterable[Page],
        ticked: Sequence[Table],
        untouched: Collection[Id],
    ) -> list[Table]:
        """One that the campaign already has, row for row, is not added again."""
        columns = page_tables.linked_columns(page.text for page in draft.all(Page))
        own, tables = page_tables.by_page(draft), list[Table]()
        loose = {each.name: each for each in draft.all(Table) if not each.place}
        for page in pages:
            known = own.get(page_key(page.id), {})
            standing = {
                it.table.place: it.table for it in page_tables.tables_of(draft, page, columns)
            }
            previewed = self._as_previewed(draft, page, ticked, standing)
            found = [*standing.values()] if previewed is None else previewed
            for each in found:
                same = each.name in loose and content_of(loose[each.name]) == content_of(each)
                old = known.get(each.place) or (loose.pop(each.name) if same else None)
                tables.append(page_tables.put(draft, each, old))
            gone = known.keys() - standing.keys() - {each.place for each in found}
            for place in gone if page.id in untouched else ():
                draft.remove(known[place].id)
        page_tables.add_columns(draft, columns)
        return tables

    def _as_previewed(
        self, draft: Draft, page: Page, ticked: Sequence[Table], standing: Mapping[str, Table]
    ) -> list[Table] | None:
        if not self.reading:
            return None
        scanned = markdown.tables_in(self._notes[0].text, page.name)
        lines = (each.grid.lines[0] for each in scanned)
        blocks = dict(zip(lines, page_tables.blocks_of(scanned), strict=True))
        wanted, tables = {each.id for each in ticked}, list[Table]()
        for read in self.reading.grids:
            block = blocks.get(line := read.given.lines[0], f"__{line}")
            tables += (each.table for each in page_tables.placed(read, page, block))
        pages = {page_key(each.id) for each in draft.all(Page)}
        return [
            page_tables.with_links_of(each, standing.get(each.place), pages)
            for each in tables
            if each.id in wanted
        ]

    def _tables_alone(self) -> list[FoundTable]:
        """Those that the notes would bring to an empty campaign."""
        draft = scratch(DocumentIndex([Campaign(name="", rules="")]))
        pairs = [(note, draft.put(note.page)) for note in self._notes]
        links = LinkTargets(draft, pairs)
        rolled = (it for it in pairs if page_tables.may_have_tables(it[1]) or "`" in it[1].text)
        pages = [draft.put(links.page_from(*each)) for each in rolled]
        columns = page_tables.linked_columns(page.text for page in pages)
        return [it.found for page in pages for it in page_tables.tables_of(draft, page, columns)]
