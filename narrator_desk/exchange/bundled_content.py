"""The statblocks and catalogue entries that come with the desk, for any campaign to use."""

from collections.abc import Sequence
from functools import cache

from narrator_desk.exchange.new_campaigns import resource_documents
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document
from narrator_desk.rules.system import RuleSystem


def bestiary(system: RuleSystem) -> Sequence[Creature]:
    return _statblocks(system.key)


@cache
def starter_entries(rules: str) -> Sequence[Document]:
    return resource_documents("catalogues", rules)


@cache
def _statblocks(rules: str) -> tuple[Creature, ...]:
    documents = resource_documents("bestiaries", rules)
    return tuple(each for each in documents if isinstance(each, Creature))
