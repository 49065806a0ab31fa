"""The entries of each edition that come with the desk. An edition's are read on first use."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec.json import Decoder

from narrator_desk.model.name_search import name_key
from narrator_desk.resource_paths import resource
from narrator_desk.rules.mythlight.catalogue_entries import (
    CatalogueEntry,
    Gear,
    Origin,
    Spell,
    Trait,
    Weapon,
)

PATH_FEATURE = "Path: "
"""What the name of an April path's feature begins with."""
_QUALIFIED = re.compile(r"(.+) \((.+)\)")


@cache
def entries(edition: str) -> tuple[CatalogueEntry, ...]:
    decoder = Decoder(list[Trait | Spell | Weapon | Gear | Origin])
    files = sorted(resource("catalogues", "mythlight", edition).glob("*.json"))
    return tuple(entry for file in files for entry in decoder.decode(file.read_bytes()))


def called(edition: str, words: str) -> list[CatalogueEntry]:
    """By name or by id, ours or the author's. `Flight (Fae)` is the one that both words fit."""
    found = _by_word(edition).get(match_key(words), [])
    if not found and (both := _QUALIFIED.fullmatch(words)):
        return [each for each in called(edition, both[1]) if both[2] in _qualifiers(each)]
    return [each for each in found if match_key(each.name) == match_key(words)] or found


def match_key(name: str) -> str:
    return name_key(name).strip()


@cache
def _by_word(edition: str) -> dict[str, list[CatalogueEntry]]:
    index: dict[str, list[CatalogueEntry]] = {}
    for entry in entries(edition):
        for word in set(map(match_key, _words(entry))):
            index.setdefault(word, []).append(entry)
    return index


def _words(entry: CatalogueEntry) -> Iterator[str]:
    yield from (entry.id, entry.name, entry.name.removeprefix(PATH_FEATURE), *entry.keys)
    # A Breakpoint's id is that of its path and its own, as in `p3::breakpoint_7`.
    yield from (key.partition("::")[2] for key in entry.keys if "::" in key)


def _qualifiers(entry: CatalogueEntry) -> tuple[str, ...]:
    whose = (entry.species, *entry.paths) if isinstance(entry, Trait) else ()
    return (*(key.partition("::")[0] for key in entry.keys), *whose, entry.kind_name)
