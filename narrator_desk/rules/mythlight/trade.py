"""Haggling is a Speech check, and what is bought has to be carried."""

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.mythlight.building import equipment
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.rolling import checks
from narrator_desk.rules.system import Chip


def haggle(draft: Draft, id: Id, keeper: Id | None) -> bool:
    return checks.persuade(draft, id, keeper)


def burden(documents: Documents, id: Id) -> Chip | None:
    character = documents.find(id, Character)
    return equipment.burden(documents, character) if character else None
