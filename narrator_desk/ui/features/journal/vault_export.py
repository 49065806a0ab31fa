"""The journal as an Obsidian vault: a new folder, or a zip."""

from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from narrator_desk.exchange.vault.export import vault_files, zipped
from narrator_desk.exchange.vault.notes import file_name
from narrator_desk.model.journal import Page
from narrator_desk.model.wording import pluralised
from narrator_desk.store.disk_errors import refusing
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.exports import Export, PrintJob, Writing, from_bytes
from narrator_desk.ui.core.save_as import ExportJob, job_of


def _zip(job: PrintJob) -> bytes:
    pages = [each for each in job.chosen if isinstance(each, Page)]
    return zipped(_name(job), vault_files(job.documents, pages, job.images))


VAULT = Export(
    "Obsidian vault",
    (".zip",),
    "pages of the journal",
    lambda chosen: all(isinstance(each, Page) for each in chosen),
    from_bytes(_zip),
)


def export_journal(desk: Desk) -> None:
    """Always to a new folder, so that no note of the narrator's is written over."""
    if not desk.documents.all(Page):
        desk.say("The journal has no pages yet.")
        return
    start = desk.settings.text("export_folder", str(Path.home()))
    if not (parent := QFileDialog.getExistingDirectory(desk.window, "Make the vault in", start)):
        return
    desk.settings.put("export_folder", parent)
    name = file_name(_name(job := job_of(desk)))
    folders = (Path(parent, f"{name} {n}" if n > 1 else name) for n in count(1))
    folder = next(each for each in folders if not each.exists())
    writing = ExportJob(desk.window, f"Saving {folder.name}")
    writing.succeeded.connect(desk.said)
    done = f"Saved {folder}. In Obsidian, choose Open folder as vault."
    writing.start(_write(job, folder), done)


def _write(job: PrintJob, folder: Path) -> Writing:
    pages = job.documents.all(Page)
    with refusing(f"{folder.name} cannot be written"):
        for path, data in vault_files(job.documents, pages, job.images):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
            yield path
    lost = sum(not job.images(name) for name in {name for it in pages for name in it.assets()})
    return [f"Left out, since missing or damaged: {pluralised(lost, 'picture')}."] if lost else []


def _name(job: PrintJob) -> str:
    return f"{job.documents.campaign.name} journal"
