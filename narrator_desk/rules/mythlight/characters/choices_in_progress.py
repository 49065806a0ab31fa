"""Choices for a new character or a new level, which the campaign keeps until they are settled."""

from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.mythlight.characters.creation import CreationChoices
from narrator_desk.rules.mythlight.characters.points_and_levels import LevelUpChoices


class UnfinishedChoices(Document, frozen=True, kw_only=True, tag="mythlight choices"):
    """There is at most one for each character, and one for a character who is not yet made."""

    name: str = "Unfinished choices"
    choices: CreationChoices | LevelUpChoices


def choices_for(documents: Documents, character: Id) -> CreationChoices | LevelUpChoices:
    """With no `character`, those for a new one."""
    kept = documents.find(_id(character), UnfinishedChoices)
    return kept.choices if kept else LevelUpChoices() if character else CreationChoices()


def save_choices(draft: Draft, character: Id, choices: CreationChoices | LevelUpChoices) -> None:
    draft.put(UnfinishedChoices(id=_id(character), choices=choices))


def discard_choices(draft: Draft, character: Id) -> None:
    draft.remove(_id(character))


def _id(character: Id) -> Id:
    return f"choices-{character or 'new'}"
