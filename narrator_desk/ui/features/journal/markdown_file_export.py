"""Pages, or a random table, as a Markdown file."""

from functools import partial
from pathlib import Path

from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.exchange import markdown_export
from narrator_desk.exchange.tables import export as table_files
from narrator_desk.model.journal import Page
from narrator_desk.model.tables.table import Table
from narrator_desk.store import disk
from narrator_desk.ui.core.exports import Chosen, Export, PrintJob, one_of
from narrator_desk.ui.features.journal.vault_export import VAULT


def exports() -> list[Export]:
    def is_text(chosen: Chosen) -> bool:
        return one_of(Table)(chosen) or all(isinstance(each, Page) for each in chosen)

    holds = "pages of the journal, or one table"
    return [Export("Markdown", (".md",), holds, is_text, _markdown), VAULT]


def _markdown(job: PrintJob, path: Path) -> None:
    pages = [each for each in job.chosen if isinstance(each, Page)]
    if not pages:
        table = job.documents.get(job.chosen[0].id, Table)
        table_files.export(table, LinkResolver(job.documents, tuple), path)
        return
    folder = path.with_name(f"{path.stem} pictures")
    for name in (name for page in pages for name in page.assets()):
        disk.write_once(folder / name, partial(job.images, name))
    written = (markdown_export.markdown(job.documents, page, folder.name) for page in pages)
    disk.write(path, "\n".join(written).encode())
