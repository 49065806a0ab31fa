"""What is to be printed or saved, and the kinds of file that it can be saved as."""

import dataclasses
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from narrator_desk.campaign.players.public_types import PublicTerrain
from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.exchange.tables.bundled import bundled_documents
from narrator_desk.model.documents import Document, DocumentIndex, Documents
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.fog import fog_id
from narrator_desk.model.tables.table import Table
from narrator_desk.model.wording import joined
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.store import disk
from narrator_desk.store.contents import Contents, Images
from narrator_desk.store.disk_errors import refusing
from narrator_desk.ui.kit.sliced_task import Steps

Chosen = Sequence[Document]
Writing = Generator[str, None, list[str]]
"""Steps that end with notices of all that the result lacks."""
WITH_A_PLAYERS_COPY = "Maps, price lists and journal pages other than plans"
_NO_PLAYERS_COPY = f"{WITH_A_PLAYERS_COPY} have a players’ copy in a PDF, and maps in a PNG."
NARRATORS_COPY = "Narrator’s copy"
"""On every page and card that has not passed the players' filter."""


class Paper(Labelled):
    A4 = "a4", "A4"
    LETTER = "letter", "Letter"


class Version(Labelled):
    """Whose copy it is. The players' two differ only for a map."""

    NARRATOR = "narrator", "The narrator’s"
    PLAYERS = "players", "The players’, whole"
    SEEN = "seen", "The players’, as seen so far"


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
    terrains: dict[tuple[BattleMap, Version], PublicTerrain] = field(default_factory=dict)
    """The players' maps so far. Copies of a job share them, so saving repeats no preview."""

    @cached_property
    def documents(self) -> Documents:
        """The campaign's, and the tables and statblocks that come with the desk."""
        index = DocumentIndex(self.contents.documents)
        bundled = bundled_documents(system_of(index))()
        index.update({each.id: each for each in bundled if not index.lookup(each.id)})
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
    has_everything: bool = False

    def suits(self, job: PrintJob) -> bool:
        allowed = job.version is Version.NARRATOR or all(map(self.for_players, job.chosen))
        return bool(job.chosen) and self.takes(job.chosen) and allowed

    def saving(self, job: PrintJob, path: Path) -> Writing:
        lost = set()

        def image(name: str) -> bytes | None:
            if (data := job.images(name)) is None:
                lost.add(name)
            return data

        if not self.takes(job.chosen):
            raise Refusal(f"A {path.suffix} file holds {self.holds}.")
        if not self.suits(job):
            raise Refusal(_NO_PLAYERS_COPY)
        with refusing(f"{path.name} cannot be written"):
            yield from self.write(dataclasses.replace(job, images=image), path) or ()
        left_out = _left_out(job, lost, whole=self.has_everything)
        lacking = [f"Left out, since missing or damaged: {joined(left_out)}."] if left_out else []
        return [*self.notices(job), *lacking]


def _left_out(job: PrintJob, images: set[str], whole: bool) -> list[str]:
    """What the file would have held, if the campaign or a backup had had it."""
    contents = job.contents
    missing = contents.missing(images & contents.assets())
    if not whole:
        maps = {e.map or "" if isinstance(e, Encounter) else e.id for e in job.chosen}
        fog = set(map(fog_id, maps)) if job.version is Version.SEEN else set()
        files = {contents.awaited[id].file for id in (maps | fog) & contents.awaited.keys()}
        missing = {name: missing[name] for name in missing.keys() & (images | files)}
    return sorted(set(missing.values()))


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
