"""What is to be printed or saved, and how."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from msgspec.structs import replace

from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.exchange.tables.bundled import bundled_documents
from narrator_desk.model.documents import Document, DocumentIndex, Documents
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.tables.table import Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.store.contents import Contents, Images

NARRATORS_COPY = "Narrator’s copy"
"""On every page and card that has not passed the players' filter."""


class Paper(Labelled):
    A4 = "a4", "A4"
    LETTER = "letter", "Letter"


class Version(StrEnum):
    """Whose copy it is. The players' two differ only for a map."""

    NARRATOR = "The narrator’s"
    PLAYERS = "The players’, whole"
    SEEN = "The players’, as seen so far"


@dataclass(frozen=True)
class PrintJob:
    contents: Contents
    images: Images
    chosen: Sequence[Document] = ()
    """The campaign itself stands for the party sheet, or for the campaign file."""
    paper: Paper = Paper.A4
    version: Version = Version.NARRATOR
    fitted: bool = False
    """Whether a map goes on one page, and not at one inch a tile."""

    @cached_property
    def documents(self) -> Documents:
        """The campaign's, and the tables and statblocks that come with the desk."""
        index = DocumentIndex(self.contents.documents)
        index.update(
            {e.id: e for e in bundled_documents(system_of(index))() if not index.lookup(e.id)}
        )
        links = LinkResolver(index, tuple)
        index.update({each.id: _tied(each, links) for each in index.all(Table)})
        return index

    def image(self, name: str) -> bytes:
        if (image := self.images(name)) is None:
            raise Refusal("A picture is missing from the campaign’s folder.")
        return image


def _tied(table: Table, links: LinkResolver) -> Table:
    """A row may know another table only by name, and what goes with it is found by id."""
    rows = (replace(e, text=links.for_storage(e.text)) if "[[" in e.text else e for e in table.rows)
    return replace(table, rows=tuple(rows))
