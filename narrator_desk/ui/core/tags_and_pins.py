"""Tagging, pinning and archiving a document."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.campaign.stored_types import document_kinds
from narrator_desk.model.documents import Document
from narrator_desk.model.draft import Draft
from narrator_desk.ui.core import available_documents
from narrator_desk.ui.core.command import Command, Menu
from narrator_desk.ui.core.desk import Desk

TAGGING = "file under:"
"""How an order to tag what is open begins, in the command bar."""


def pin(desk: Desk, document: Document) -> None:
    """Pin it, or unpin it."""
    pinned = not document.filing.pinned
    _file(desk, "Pin" if pinned else "Unpin", document, pinned=pinned)


def archive(desk: Desk, document: Document) -> None:
    """Archive it, or bring it back."""
    archived = not document.filing.archived
    _file(desk, "Archive" if archived else "Bring back", document, archived=archived)
    if archived:
        desk.say(f"Archived {document.name}. Searching still finds it.")


def tag(desk: Desk, document: Document, tags: tuple[str, ...]) -> None:
    _file(desk, "Tag", document, tags=tags)


def _file(desk: Desk, verb: str, document: Document, **changes: object) -> None:
    def file(draft: Draft) -> None:
        now = document_edits.latest_version(draft, document)
        document_edits.save(draft, replace(now, filing=replace(now.filing, **changes)))

    desk.do(f"{verb} {document.name}", file)


def commands(desk: Desk) -> Iterator[Command]:
    """Each acts on whatever was opened last."""

    def on_latest(act: Callable[[Desk, Document], object]) -> None:
        if document := latest(desk):
            act(desk, document)
        else:
            desk.say("Open something first.")

    row = partial(Command, Menu.EDIT)
    yield row("pin", "Pin or unpin what is open", partial(on_latest, pin), starts_group=True)
    yield row("tag document", "Tag what is open…", partial(on_latest, _begin_tagging))
    yield row("archive", "Archive or bring back what is open", partial(on_latest, archive))


def latest(desk: Desk) -> Document | None:
    """What was opened last, as it is now, if it is of a kind that a campaign can hold."""
    found = available_documents.lookup(desk)(desk.latest.id) if desk.latest else None
    return found if isinstance(found, document_kinds(desk.system)) else None


def _begin_tagging(desk: Desk, document: Document) -> None:
    desk.order_begun.emit(TAGGING + " " + "".join(f"{tag}, " for tag in document.filing.tags))
