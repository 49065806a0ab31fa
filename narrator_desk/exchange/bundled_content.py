"""The statblocks and catalogue entries that come with the desk, for any campaign to use."""

from collections.abc import Sequence
from functools import cache

import msgspec

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document
from narrator_desk.resource_paths import resource
from narrator_desk.rules.system import RuleSystem
from narrator_desk.store.codec import Codec


def bestiary(system: RuleSystem) -> Sequence[Creature]:
    return _statblocks(system.key)


@cache
def starter_entries(rules: str) -> Sequence[Document]:
    return resource_documents("catalogues", rules)


@cache
def _statblocks(rules: str) -> tuple[Creature, ...]:
    documents = resource_documents("bestiaries", rules)
    return tuple(each for each in documents if isinstance(each, Creature))


def resource_documents(folder: str, rules: str) -> list[Document]:
    """One game's documents from a folder of resources, if it has any there."""
    if not (file := resource(folder, f"{rules}.json")).exists():
        return []
    listed = msgspec.json.decode(file.read_bytes(), type=list[msgspec.Raw])
    return list(map(Codec(rules).document.decode, listed))
