"""The files that the desk writes, by their extensions. The window and `export` share them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.exchange import campaign_zip, markdown_export, packs, uvtt_export
from narrator_desk.exchange.tables import export as table_files
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import CAMPAIGN, Campaign, Document
from narrator_desk.model.journal import Page
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.shops import Shop
from narrator_desk.model.tables.table import Table
from narrator_desk.model.wording import short_list
from narrator_desk.refusal import Refusal
from narrator_desk.store import disk
from narrator_desk.ui.core.print_job import PrintJob, Version
from narrator_desk.ui.drawing.paper import png_images
from narrator_desk.ui.drawing.paper.pages import pdf
from narrator_desk.ui.drawing.paper.printouts import (
    WITH_A_PLAYERS_COPY,
    has_players_version,
    printout,
)
from narrator_desk.ui.kit.timers import Steps

Chosen = Sequence[Document]


class Export(NamedTuple):
    title: str
    extensions: tuple[str, ...]
    holds: str
    takes: Callable[[Chosen], bool]
    write: Callable[[PrintJob, Path], Steps | None]
    for_players: bool = False
    """Whether it can be made in the players' version."""
    notices: Callable[[PrintJob], list[str]] = lambda _: []
    """What the file cannot hold as it is."""

    def suits(self, job: PrintJob) -> bool:
        allowed = job.version is Version.NARRATOR or (
            self.for_players and all(map(has_players_version, job.chosen))
        )
        return bool(job.chosen) and self.takes(job.chosen) and allowed


def save(job: PrintJob, path: Path) -> None:
    for _ in saving(job, path):
        pass


def saving(job: PrintJob, path: Path) -> Steps:
    """Write the chosen documents in the format of the path's extension."""
    export = export_to(path)
    if not export.takes(job.chosen):
        raise Refusal(f"A {path.suffix} file holds {export.holds}.")
    if not export.suits(job):
        raise Refusal(f"{WITH_A_PLAYERS_COPY} have a players’ copy in a PDF, and maps in a PNG.")
    with disk.refusing(f"{path.name} cannot be written"):
        yield from export.write(job, path) or ()


def proposed_name(job: PrintJob) -> str:
    """Players see the name of a file that they are sent, so theirs tells only its kind."""
    if job.version is Version.NARRATOR:
        return f"{described(job.chosen)} (narrator’s copy)"
    kinds = {"Map": BattleMap, "Price list": Shop}
    alike = (name for name, kind in kinds.items() if all(isinstance(e, kind) for e in job.chosen))
    return next(alike, "Handout")


def described(chosen: Chosen) -> str:
    return short_list([name_of(each) for each in chosen], 1)


def name_of(document: Document) -> str:
    return "Party sheet" if document.id == CAMPAIGN else document.name


def export_to(path: Path) -> Export:
    for export in EXPORTS:
        if path.suffix.lower() in export.extensions:
            return export
    known = ", ".join(extension for each in EXPORTS for extension in each.extensions)
    raise Refusal(f"Give a file that ends in one of {known}.")


def _one(*kinds: type[Document]) -> Callable[[Chosen], bool]:
    return lambda chosen: len(chosen) == 1 and isinstance(chosen[0], kinds)


def _whole(make: Callable[[PrintJob], bytes]) -> Callable[[PrintJob, Path], None]:
    return lambda job, path: disk.write(path, make(job))


def _pdf(job: PrintJob, path: Path) -> Steps:
    leaves = yield from printout(job)
    written = yield from pdf(leaves)
    disk.write(path, written)


def _png(job: PrintJob) -> bytes:
    if map := job.documents.find(job.chosen[0].id, BattleMap):
        return png_images.map_png(job, map)
    return png_images.card_png(job, job.documents.get(job.chosen[0].id, Creature))


def _universal_vtt(job: PrintJob) -> bytes:
    return png_images.universal_vtt(job, job.documents.get(job.chosen[0].id, BattleMap))


def _table(job: PrintJob, path: Path) -> None:
    table = job.documents.get(job.chosen[0].id, Table)
    table_files.export(table, LinkResolver(job.documents, tuple), path)


def _markdown(job: PrintJob, path: Path) -> None:
    pages = [each for each in job.chosen if isinstance(each, Page)]
    if not pages:
        _table(job, path)
        return
    folder = path.with_name(f"{path.stem} pictures")
    for name in (name for page in pages for name in page.assets()):
        disk.write_once(folder / name, partial(job.images, name))
    written = (markdown_export.markdown(job.documents, page, folder.name) for page in pages)
    disk.write(path, "\n".join(written).encode())


PDF = Export("PDF", (".pdf",), "anything", bool, _pdf, True)
CAMPAIGN_FILE = Export(
    "Campaign file",
    (".narrator",),
    "the whole campaign, whose name here is “campaign”",
    _one(Campaign),
    _whole(
        lambda job: campaign_zip.write_zip(campaign_zip.ZipKind.CAMPAIGN, job.contents, job.images)
    ),
)
OTHERS = (
    Export(
        "PNG picture",
        (".png",),
        "one creature or map",
        _one(Creature, BattleMap),
        _whole(_png),
        True,
    ),
    Export(
        "Universal VTT map",
        (".uvtt", ".dd2vtt"),
        "one map",
        _one(BattleMap),
        _whole(_universal_vtt),
        notices=lambda job: uvtt_export.notices(job.documents.get(job.chosen[0].id, BattleMap)),
    ),
    Export(
        "Markdown",
        (".md",),
        "pages of the journal, or one table",
        lambda chosen: _one(Table)(chosen) or all(isinstance(each, Page) for each in chosen),
        _markdown,
    ),
    Export("CSV", (".csv",), "one table", _one(Table), _table),
    Export(
        "Pack for another campaign",
        (".narratorpack",),
        "anything but the party sheet",
        lambda chosen: any(each.kind_name for each in chosen),
        _whole(lambda job: packs.write(job.documents, job.chosen, job.images)),
    ),
)
EXPORTS = PDF, *OTHERS, CAMPAIGN_FILE
