"""Notes on their way into the journal, for the first time or again."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial

from msgspec.structs import replace

from narrator_desk.campaign.tables.editing import resolve_links
from narrator_desk.exchange.tables import markdown
from narrator_desk.exchange.tables.bundled import bundled_documents
from narrator_desk.exchange.tables.imported_tables import ImportedTables, summary_of
from narrator_desk.exchange.tables.table_from_grid import FoundTable
from narrator_desk.exchange.vault import page_tables
from narrator_desk.exchange.vault.files import PathFinder
from narrator_desk.exchange.vault.note_links import Targets, into_page
from narrator_desk.exchange.vault.notes import ReadNote, checksum, earlier_pages
from narrator_desk.exchange.vault.page_tables import page_key
from narrator_desk.model.documents import Campaign, Document, DocumentIndex, Documents, Id, by_name
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.journal import Page
from narrator_desk.model.journal_links import BY_NAME
from narrator_desk.model.tables.table import Table
from narrator_desk.model.wording import pluralised, short_list
from narrator_desk.rules.registry import system_of

_MOST_NAMED, _MOST_NOTICES, _MOST_ASKED = 8, 20, 30
_NAME_IN_LINK = re.compile(r"\[(?:\\.|[^\[\]\\])*\](?=\(doc:(?![^\s()]*\?label))")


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
        more = [f"And {more:,} more."] if (more := len(said) - _MOST_NOTICES) > 0 else []
        of_tables = self.reading.notices if self.reading else (*said[:_MOST_NOTICES], *more)
        return [*of_tables, *self._notices]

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
        untouched = {each.id for each in draft.all(Page) if _is_untouched(each, own)}
        pages, links = self._pages(draft, earlier)
        taken = _taken(draft, [*zip(pages, earlier, strict=True)], untouched)
        for page in taken:
            draft.put(page)
            draft.assets |= {
                name: self._images[name] for name in self._images.keys() & page.assets()
            }
        links.join_up(draft, {page.id for page in taken})
        columns = page_tables.linked_columns(page.text for page in draft.all(Page))
        tables: list[Table] = []
        for page in taken:
            known = own.get(page_key(page.id), {})
            found = self._tables_in(draft, page, ticked, columns)
            tables += (page_tables.put(draft, each, known.get(each.place)) for each in found)
            if page.id in untouched:
                for place in known.keys() - {each.place for each in found} - columns:
                    draft.remove(known[place].id)
        page_tables.add_columns(draft, columns)
        resolve_links(draft, bundled_documents(system_of(draft)))
        _note_checksums(draft, untouched | {page.id for page in taken})
        _tell(draft, [each for each in earlier if each], len(pages))
        first = draft.get(pages[0].id, Page)
        return tables[0] if self.reading and tables else replace(first, name=self._name)

    def _pages(self, draft: Draft, earlier: Sequence[Page | None]) -> tuple[list[Page], "_Links"]:
        """Each note as the page that it would be."""
        pages: dict[Id, Page] = {}
        for note, old in zip(self._notes, earlier, strict=True):
            id = old.id if old else note.exported.id if note.exported else ""
            if not old and (not id or id in pages or draft.lookup(id)):
                id = draft.steady_id(note.origin.vault, note.origin.path)
            pages[id] = _in_place_of(replace(note.page, id=id, origin=note.origin), old, note)
        pairs = [*zip(self._notes, pages.values(), strict=True)]
        links = _Links(draft, pairs)
        linked = zip(self._notes, (links.page_from(*each) for each in pairs), earlier, strict=True)
        return [
            old if old and _adds_nothing(note, it, old) else it for note, it, old in linked
        ], links

    def _tables_in(
        self, draft: Draft, page: Page, ticked: Sequence[Table], columns: Collection[str]
    ) -> list[Table]:
        standing = {it.table.place: it.table for it in page_tables.tables_of(draft, page, columns)}
        if not self.reading:
            return [*standing.values()]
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
        links = _Links(draft, pairs)
        rolled = (it for it in pairs if page_tables.may_have_tables(it[1]) or "`" in it[1].text)
        pages = [draft.put(links.page_from(*each)) for each in rolled]
        columns = page_tables.linked_columns(page.text for page in pages)
        return [it.found for page in pages for it in page_tables.tables_of(draft, page, columns)]


class _Links:
    """A link leads to a note that came with it, or else to what the campaign has of that name."""

    def __init__(self, documents: Documents, notes: Sequence[tuple[ReadNote, Page]]) -> None:
        self._documents = documents
        self._notes = PathFinder((note.origin.path, page) for note, page in notes)
        self._below_top = PathFinder(
            (f"{note.origin.vault}/{note.origin.path}", page) for note, page in notes
        )
        self._aliases = PathFinder((name, page) for note, page in notes for name in note.aliases)

    def page_from(self, note: ReadNote, page: Page) -> Page:
        folder = posixpath.dirname(note.origin.path)
        outside = note.exported.links if note.exported else {}

        def document(name: str) -> Document | None:
            if name in outside:
                return self._documents.lookup(outside[name]) or Document(
                    id=outside[name], name=name
                )
            found = self._arriving(name, folder) if name else page
            return found or self._known.find(name, page.folder) or self._aliases.find(name)

        return replace(page, text=into_page(page.text, Targets(document, note.pictures.get)))

    def join_up(self, draft: Draft, done: Collection[Id]) -> None:
        """Link the pages that were waiting for these notes."""
        for page in draft.all(Page):
            if page.id not in done and (BY_NAME in page.text or "`dice" in page.text):
                arriving = partial(self._arriving, folder=page.folder)
                text = into_page(page.text, Targets(arriving, lambda _: None), only_waiting=True)
                if text != page.text:
                    page_tables.follow(draft, page, draft.put(replace(page, text=text)))

    def _arriving(self, name: str, folder: str) -> Page | None:
        return self._notes.find(name, folder) or self._below_top.find(name, folder)

    @cached_property
    def _known(self) -> PathFinder[Document]:
        pages, paths = by_name(self._documents.all(Page)), list[tuple[str, Document]]()
        paths += ((posixpath.join(page.folder, page.name), page) for page in pages)
        paths += ((f"{it.origin.vault}/{it.origin.path}", it) for it in pages if it.origin)
        names = {page.name.casefold() for page in pages}
        others = by_name(each for each in self._documents.all(Document) if each.kind_name)
        return PathFinder(
            [*paths, *((e.name, e) for e in others if e.name.casefold() not in names)]
        )


def _in_place_of(page: Page, old: Page | None, note: ReadNote) -> Page:
    """A pin stays, and so does the folder of a note that comes without the rest of its vault."""
    if not old or note.exported:
        return page
    filing = replace(old.filing, tags=page.filing.tags)
    moved = not old.origin or (
        old.origin.path != note.origin.path and old.origin.vault == note.origin.vault
    )
    folder = page.folder if moved else old.folder
    return replace(
        old,
        name=page.name,
        text=page.text,
        properties=page.properties,
        folder=folder,
        filing=filing,
        origin=page.origin
        if moved or not old.origin
        else replace(old.origin, note=note.origin.note),
    )


def _adds_nothing(note: ReadNote, page: Page, old: Page) -> bool:
    """An export that comes back as it went, or the same note without its pictures."""
    if note.exported and _checksum(old) == _checksum(page):
        return True
    return _note_of(page) == _note_of(old) and len(page.assets()) < len(old.assets())


def _taken(
    draft: Draft, pairs: Sequence[tuple[Page, Page | None]], untouched: Collection[Id]
) -> list[Page]:
    """A note that has not changed has nothing to say to a page that has."""
    taken, disputed = [], []
    for page, old in pairs:
        if not old or old.id in untouched:
            taken.append(page)
        elif _checksum(page) != _checksum(old) and _note_of(page) != _note_of(old):
            disputed.append(page)
    for page in disputed[:_MOST_ASKED]:
        label = f"Replace “{page.name}”, and lose what was changed in it here"
        taken += [page] if draft.ask.whether(f"replace {page.id}", label) else []
    if rest := disputed[_MOST_ASKED:]:
        label = f"Replace {pluralised(len(rest), 'more page')}, and lose what was changed here"
        taken += rest if draft.ask.whether("replace the rest", label) else []
    return taken


def _note_of(page: Page) -> str:
    return page.origin.note if page.origin else ""


def _checksum(page: Page, tables: Iterable[Table] = ()) -> str:
    """Of all that a newer note would replace. A link shows the name of its target, as it is."""
    filing, text = type(page.filing)(page.filing.tags), _NAME_IN_LINK.sub("", page.text)
    rows = sorted(
        (
            each.place,
            each.name,
            each.dice,
            [(it.low, it.high, it.weight, it.text) for it in each.rows],
        )
        for each in tables
    )
    return checksum((replace(page, origin=None, filing=filing, text=text), rows))


def _with_tables(page: Page, tables: Mapping[str, Mapping[str, Table]]) -> str:
    return _checksum(page, tables.get(page_key(page.id), {}).values())


def _is_untouched(page: Page, tables: Mapping[str, Mapping[str, Table]]) -> bool:
    return page.origin is not None and page.origin.page == _with_tables(page, tables)


def _note_checksums(draft: Draft, ids: Iterable[Id]) -> None:
    """And leave out of the change whatever has come out just as it was."""
    tables = page_tables.by_page(draft)
    for page in (draft.get(id, Page) for id in ids):
        if page.origin:
            draft.put(replace(page, origin=replace(page.origin, page=_with_tables(page, tables))))
    for id in [id for id, each in draft.changed.items() if each == draft.base.lookup(id)]:
        del draft.changed[id]


def _tell(draft: Draft, earlier: Sequence[Page], notes: int) -> None:
    if earlier:
        updated = sum(_checksum(each) != _checksum(draft.get(each.id, Page)) for each in earlier)
        same, new = len(earlier) - updated, notes - len(earlier)
        draft.flag(f"Pages: {new:,} new, {updated:,} updated, {same:,} left as they are.")
