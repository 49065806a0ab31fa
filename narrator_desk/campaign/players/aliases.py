"""Letting the players know an NPC by another name."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Id
from narrator_desk.model.draft import Draft


def as_known(document: Document | None) -> Document | None:
    """Under the name that players know it by, for words that are about to be shown to them."""
    alias = document.alias.strip() if isinstance(document, Creature) else ""
    return replace(document, name=alias) if document and alias else document


def give_alias(draft: Draft, ids: Sequence[Id]) -> None:
    """An empty alias lets them know the true name."""
    creatures = [draft.get(id, Creature) for id in ids]
    alias = draft.ask.words("Players know it as", creatures[0].alias).strip()
    for creature in creatures:
        draft.put(replace(creature, alias=alias))
