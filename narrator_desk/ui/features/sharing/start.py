"""The ways into the Print and share window, and the campaign as one file."""

from collections.abc import Iterable
from dataclasses import replace

from narrator_desk.model.documents import CAMPAIGN, Document, Id
from narrator_desk.model.journal import evenings_of
from narrator_desk.ui.features.map.reaching import on_map
from narrator_desk.ui.features.sharing.destination import ask_where, job_of
from narrator_desk.ui.features.sharing.dialog import ShareDialog
from narrator_desk.ui.features.sharing.export_job import ExportJob
from narrator_desk.ui.features.sharing.exports import CAMPAIGN_FILE, Export, saving
from narrator_desk.ui.shell.window import Window


def share_what_is_open(window: Window) -> None:
    desk = window.desk
    _share(window, desk.selection or ([desk.latest.id] if desk.latest else []))


def share_party(window: Window) -> None:
    _share(window, [CAMPAIGN])


def share_plan(window: Window) -> None:
    _share_one(window, evenings_of(window.desk.documents).plan, "Make a session plan first.")


def share_encounter(window: Window) -> None:
    desk = window.desk
    shown = desk.preparing if desk.in_preparation else desk.documents.campaign.encounter
    _share_one(window, shown or desk.preparing, "Make an encounter first.")


def share_map(window: Window) -> None:
    on_map(window, lambda board: _share(window, [board.map.id]))


def save_campaign(window: Window) -> None:
    warning = "It holds every secret, so it is not for players."
    save_as(window, window.desk.documents.campaign, CAMPAIGN_FILE, warning)


def save_as(window: Window, document: Document, export: Export, remark: str = "") -> None:
    if path := ask_where(window, window.shell.settings, export, document.name):
        job = replace(job_of(window.desk), chosen=[document])
        delivery = ExportJob(window, f"Saving {path.name}")
        delivery.delivered.connect(window.desk.said)
        delivery.start(saving(job, path), f"Saved {path.name}. {remark}".strip())


def _share_one(window: Window, id: Id | None, otherwise: str) -> None:
    if id and (document := window.desk.documents.lookup(id)) and document.kind_name:
        _share(window, [id])
    else:
        window.desk.say(otherwise)


def _share(window: Window, ids: Iterable[Id]) -> None:
    shown = (
        each for each in window.children() if isinstance(each, ShareDialog) and each.isVisible()
    )
    dialog = next(shown, None) or ShareDialog(window.desk, window.shell.settings, window)
    dialog.show()
    dialog.choose(ids)
    dialog.raise_()
    dialog.activateWindow()
