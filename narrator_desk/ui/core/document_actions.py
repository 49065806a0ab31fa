"""Making, duplicating and deleting documents. A new one opens with its name ready to type."""

from collections.abc import Callable

from narrator_desk.campaign import document_edits, fights
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Condition
from narrator_desk.model.wording import short_list
from narrator_desk.ui.core.desk import Desk

_NAMED = 3


def character(desk: Desk) -> None:
    make(desk, desk.system.new_character(desk.documents, "New character"))


def statblock(desk: Desk, name: str = "") -> None:
    make(desk, desk.system.creatures.new_npc(name or "New statblock"))


def condition(desk: Desk) -> None:
    make(desk, Condition(name="New condition"))


def encounter(desk: Desk) -> None:
    make_by(desk, "New encounter", lambda d: d.get(fights.create(d, "New encounter"), Document))


def duplicate(desk: Desk, document: Document, naming: bool = False) -> None:
    def copy(draft: Draft) -> Document:
        return draft.get(document_edits.duplicate(draft, document), Document)

    make_by(desk, f"Duplicate {document.name}", copy, naming)


def delete(desk: Desk, document: Document) -> None:
    names = [each.name for each in document_edits.referrers(desk.documents, document.id)]
    used = f" It was used in {short_list(names, _NAMED)}." if names else ""
    if desk.do(f"Delete {document.name}", lambda draft: document_edits.delete(draft, document.id)):
        desk.say(f"Deleted {document.name}.{used} Undo brings it back.")


def make(desk: Desk, document: Document) -> None:
    make_by(desk, f"Add {document.name}", lambda draft: document_edits.save(draft, document))


def make_by(desk: Desk, step: str, edit: Callable[[Draft], Document], naming: bool = True) -> bool:
    """Open the document that an edit returns, unless the edit is refused."""
    made: list[Id] = []
    if done := desk.do(step, lambda draft: made.append(edit(draft).id)):
        desk.open(done.get(made[0], Document), naming)
    return done is not None
