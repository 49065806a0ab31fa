"""What is to be printed or saved, and the kinds of file that it can be saved as."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.exchange.tables.bundled import bundled_documents
from narrator_desk.model.documents import Document, DocumentIndex, Documents
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.tables.table import Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.store import disk
from narrator_desk.store.contents import Contents, Images
from narrator_desk.ui.kit.timers import Steps

Chosen = Sequence[Document]
WITH_A_PLAYERS_COPY = "Maps, price lists and journal pages other than plans"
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
        # A row may know another table only by name, and what goes with it is found by id.
        index.update({each.id: each.with_links(links.for_storage) for each in index.all(Table)})
        return index

    def image(self, name: str) -> bytes:
        if (image := self.images(name)) is None:
            raise Refusal("A picture is missing from the campaign’s folder.")
        return image


class Export(NamedTuple):
    title: str
    extensions: tuple[str, ...]
    holds: str
    takes: Callable[[Chosen], bool]
    write: Callable[[PrintJob, Path], Steps | None]
    for_players: Callable[[Document], bool] = lambda _: False
    """Whether it has a players' copy of a document."""
    notices: Callable[[PrintJob], list[str]] = lambda _: []
    """What the file cannot hold as it is."""

    def suits(self, job: PrintJob) -> bool:
        allowed = job.version is Version.NARRATOR or all(map(self.for_players, job.chosen))
        return bool(job.chosen) and self.takes(job.chosen) and allowed

    def saving(self, job: PrintJob, path: Path) -> Steps:
        if not self.takes(job.chosen):
            raise Refusal(f"A {path.suffix} file holds {self.holds}.")
        if not self.suits(job):
            raise Refusal(
                f"{WITH_A_PLAYERS_COPY} have a players’ copy in a PDF, and maps in a PNG."
            )
        with disk.refusing(f"{path.name} cannot be written"):
            yield from self.write(job, path) or ()


def export_to(exports: Sequence[Export], extension: str) -> Export:
    for export in exports:
        if extension.lower() in export.extensions:
            return export
    known = ", ".join(extension for each in exports for extension in each.extensions)
    raise Refusal(f"Give a file that ends in one of {known}.")


def one_of(*kinds: type[Document]) -> Callable[[Chosen], bool]:
    return lambda chosen: len(chosen) == 1 and isinstance(chosen[0], kinds)


def from_bytes(make: Callable[[PrintJob], bytes]) -> Callable[[PrintJob, Path], None]:
    return lambda job, path: disk.write(path, make(job))
