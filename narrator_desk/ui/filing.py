"""Tagging, pinning and archiving a document."""

from msgspec.structs import replace

from narrator_desk.campaign import library
from narrator_desk.model.documents import Document
from narrator_desk.ui.desk import Desk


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
    filed = replace(document, filing=replace(document.filing, **changes))
    desk.do(f"{verb} {document.name}", lambda draft: library.save(draft, filed))
