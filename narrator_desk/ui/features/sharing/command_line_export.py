"""Exporting by name, from a campaign on disk that may be open in the desk meanwhile."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from narrator_desk.model.documents import CAMPAIGN, Document, by_name
from narrator_desk.model.journal import Page
from narrator_desk.model.name_search import NameFinder, name_key
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.store.recovery import read_mended
from narrator_desk.ui.core.exports import Export, PrintJob, Version, export_to
from narrator_desk.ui.core.feature import exports_of
from narrator_desk.ui.drawing.paper.pages import paper_called


def export_named(
    folder: Path, names: Sequence[str], out: Path, paper: str | None, version: Version, fitted: bool
) -> list[str]:
    """Write the file, and give any notices about it."""
    job = PrintJob(*read_mended(folder), (), paper_called(paper), version, fitted)
    export = export_to(exports_of(system_of(job.documents)), out.suffix)
    chosen = [each for name in names for each in _meant(job, name, export)]
    return save(replace(job, chosen=chosen), out)


def save(job: PrintJob, path: Path) -> list[str]:
    """In the format of the path's extension. Returns any notices."""
    steps = export_to(exports_of(system_of(job.documents)), path.suffix).saving(job, path)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return list(end.value)


def _meant(job: PrintJob, name: str, export: Export) -> list[Document]:
    """Of several with one name, those that the file can hold, and the campaign's own first."""
    named, own = _called(job, name), {each.id for each in job.contents.documents}
    fitting = [each for each in named if export.suits(replace(job, chosen=[each]))]
    fitting = [each for each in fitting if each.id in own] or fitting
    if len(fitting) > 1 and not export.takes(fitting):
        listed = ", ".join(f"{each.id} ({each.kind_name})" for each in fitting)
        raise Refusal(f"Several are called “{name}”. Give one of their ids: {listed}.")
    return fitting or named[:1]


def _called(job: PrintJob, name: str) -> list[Document]:
    everything = by_name(e for e in job.documents.all(Document) if e.kind_name or e.id == CAMPAIGN)
    wanted = name_key(name).strip()
    if named := [each for each in everything if name == each.id or wanted == name_key(each.name)]:
        return named
    if wanted == "party":
        return [job.documents.campaign]
    if wanted == "journal" and (pages := job.documents.all(Page)):
        return [*by_name(pages)]
    near = NameFinder((each.name, each.name) for each in everything).find(name, most=1)
    raise Refusal(f"Nothing is called “{name}”." + "".join(f" Is it “{each}”?" for each in near))
