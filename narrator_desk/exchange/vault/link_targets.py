"""What the links of arriving notes lead to."""

import posixpath
from collections.abc import Collection, Sequence
from functools import cached_property, partial

from msgspec.structs import replace

from narrator_desk.exchange.vault import page_tables
from narrator_desk.exchange.vault.files import PathFinder
from narrator_desk.exchange.vault.note_links import Targets, into_page
from narrator_desk.exchange.vault.notes import ReadNote
from narrator_desk.model.documents import Document, Documents, Id, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Page
from narrator_desk.model.journal_links import BY_NAME


class LinkTargets:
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
