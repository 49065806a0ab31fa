"""Haggling is a skill like any other, and nothing weighs a character down."""

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.simple_attack.rolling import skills
from narrator_desk.rules.system import Chip


def haggle(draft: Draft, id: Id, keeper: Id | None) -> bool:
    return skills.check(draft, [id], "Haggling")


def burden(documents: Documents, id: Id) -> Chip | None:
    return None
