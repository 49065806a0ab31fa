"""The files that can hold several kinds of document, and the names that they are given."""

from pathlib import Path

from narrator_desk.exchange import campaign_zip, packs
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import CAMPAIGN, Campaign, Document
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.shops import Shop
from narrator_desk.model.wording import short_list
from narrator_desk.store import disk
from narrator_desk.ui.core.exports import Chosen, Export, PrintJob, Version, from_bytes, one_of
from narrator_desk.ui.drawing.paper import image_exports
from narrator_desk.ui.drawing.paper.document_to_pages import has_players_version, printout
from narrator_desk.ui.drawing.paper.printer_and_pdf import pdf
from narrator_desk.ui.kit.sliced_task import Steps


def _pdf(job: PrintJob, path: Path) -> Steps:
    pages = yield from printout(job)
    written = yield from pdf(pages)
    disk.write(path, written)


def _png(job: PrintJob) -> bytes:
    if map := job.documents.find(job.chosen[0].id, BattleMap):
        return image_exports.map_png(job, map)
    return image_exports.card_png(job, job.documents.get(job.chosen[0].id, Creature))


def _campaign_file(job: PrintJob) -> bytes:
    return campaign_zip.write_zip(campaign_zip.ZipKind.CAMPAIGN, job.contents, job.images)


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


PDF = Export("PDF", (".pdf",), "anything", bool, _pdf, has_players_version)
CAMPAIGN_FILE = Export(
    "Campaign file",
    (".narrator",),
    "the whole campaign, whose name here is “campaign”",
    one_of(Campaign),
    from_bytes(_campaign_file),
    has_everything=True,
)


def exports() -> list[Export]:
    one, picture = one_of(Creature, BattleMap), from_bytes(_png)
    png = Export("PNG picture", (".png",), "one creature or map", one, picture, has_players_version)
    pack = Export(
        "Pack for another campaign",
        (".narratorpack",),
        "anything but the party sheet",
        lambda chosen: any(each.kind_name for each in chosen),
        from_bytes(lambda job: packs.write(job.documents, job.chosen, job.images)),
    )
    return [PDF, png, pack, CAMPAIGN_FILE]
