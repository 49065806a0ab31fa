"""Making a new document, and opening it with its name ready to be typed over."""

from narrator_desk.campaign import fights, library
from narrator_desk.model.documents import Document
from narrator_desk.model.effects import Condition
from narrator_desk.ui.desk import Desk

_NAMED = 3


def character(desk: Desk) -> None:
    make(desk, desk.system.creatures.new_character("New character", None, None))


def statblock(desk: Desk, name: str = "") -> None:
    make(desk, desk.system.creatures.new_npc(name or "New statblock"))


def condition(desk: Desk) -> None:
    make(desk, Condition(name="New condition"))


def encounter(desk: Desk) -> None:
    if draft := desk.do("New encounter", lambda draft: fights.create(draft, "New encounter")):
        desk.open(draft.get(next(iter(draft.changed)), Document), naming=True)


def duplicate(desk: Desk, document: Document) -> Document:
    made: list[str] = []
    desk.do(f"Duplicate {document.name}", lambda d: made.append(library.duplicate(d, document)))
    return desk.documents.get(made[0], Document)


def delete(desk: Desk, document: Document) -> None:
    names = [each.name for each in library.referrers(desk.documents, document.id)]
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    used = f" It was used in {', '.join(names[:_NAMED])}{more}." if names else ""
    if desk.do(f"Delete {document.name}", lambda draft: library.delete(draft, document.id)):
        desk.say(f"Deleted {document.name}.{used} Undo brings it back.")


def make(desk: Desk, document: Document) -> None:
    if desk.do(f"Add {document.name}", lambda draft: library.save(draft, document)):
        desk.open(document, naming=True)
