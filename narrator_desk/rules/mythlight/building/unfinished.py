"""Choices for a new character or a new level, which the campaign keeps until they are settled."""

from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.mythlight.building.growth import Advance
from narrator_desk.rules.mythlight.creation import Plan


class Unfinished(Document, frozen=True, kw_only=True, tag="mythlight choices"):
    """There is at most one for each character, and one for a character who is not yet made."""

    name: str = "Unfinished choices"
    choices: Plan | Advance


def choices_for(documents: Documents, character: Id) -> Plan | Advance:
    """With no `character`, those for a new one."""
    kept = documents.find(_id(character), Unfinished)
    return kept.choices if kept else Advance() if character else Plan()


def keep(draft: Draft, character: Id, choices: Plan | Advance) -> None:
    draft.put(Unfinished(id=_id(character), choices=choices))


def drop(draft: Draft, character: Id) -> None:
    draft.remove(_id(character))


def _id(character: Id) -> Id:
    return f"choices-{character or 'new'}"
