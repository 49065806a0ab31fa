"""What a new campaign starts with."""

import msgspec

from narrator_desk.bundled import resource
from narrator_desk.model.documents import Campaign, Document
from narrator_desk.rules.system import RuleSystem
from narrator_desk.store.codec import Codec


def blank(system: RuleSystem, name: str) -> list[Document]:
    return [Campaign(name=name, rules=system.key)]


def sample(system: RuleSystem) -> list[Document]:
    return shipped("samples", system.key)


def shipped(folder: str, rules: str) -> list[Document]:
    """One game's documents from a folder of resources."""
    listed = msgspec.json.decode(
        resource(folder, f"{rules}.json").read_bytes(), type=list[msgspec.Raw]
    )
    return list(map(Codec(rules).document.decode, listed))
