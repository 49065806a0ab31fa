"""The entries of each edition that come with the desk. An edition's are read on first use.

A copy of one remembers what it began as. When a later desk corrects the entry, the copy takes each
field that is still as it began, so whatever the narrator has changed stays.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import TypeVar
from zlib import crc32

from msgspec import Raw
from msgspec.json import Decoder, decode, encode
from msgspec.structs import replace

from narrator_desk.model.documents import Id, TagsAndFlags
from narrator_desk.model.name_search import name_key
from narrator_desk.resource_paths import resource
from narrator_desk.rules.mythlight.catalogue_entries import (
    Basis,
    CatalogueEntry,
    Gear,
    Origin,
    Spell,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.constants import ADDED_TO_ITEMS
from narrator_desk.rules.mythlight.enums import EditionKey
from narrator_desk.rules.mythlight.item_enums import GearType

E = TypeVar("E", bound=CatalogueEntry)

PATH_FEATURE = "Path: "
"""What the name of an April path's feature begins with."""
_ENTRY: Decoder[CatalogueEntry] = Decoder(Trait | Spell | Weapon | Gear | Origin)
_NULL = Raw(b"null")
_QUALIFIED = re.compile(r"(.+) \((.+)\)")
_ITS_OWN = frozenset(("kind", "id", "filing", "serial", "digest", "basis"))
"""The fields that a copy never takes from its entry."""


@cache
def entries(edition: str) -> tuple[CatalogueEntry, ...]:
    return tuple(filter(None, map(find, _stored(edition))))


@cache
def find(id: Id) -> CatalogueEntry | None:
    """Each id begins with the key of its edition."""
    edition = next((each for each in EditionKey if id.startswith(f"{each.value}-")), None)
    if not (edition and (stored := _stored(edition).get(id))):
        return None
    entry = _decoded(stored)
    entry = replace(entry, edition=edition, filing=filed(entry))
    return replace(entry, basis=Basis(id, tuple(marks(entry).items())))


def called(edition: str, words: str) -> list[CatalogueEntry]:
    """By name or by id, ours or the author's. `Flight (Fae)` is the one that both words fit."""
    found = _by_word(edition).get(match_key(words), [])
    if not found and (both := _QUALIFIED.fullmatch(words)):
        return [each for each in called(edition, both[1]) if both[2] in _qualifiers(each)]
    return [each for each in found if match_key(each.name) == match_key(words)] or found


def counterpart(entry: E, edition: str) -> E | None:
    """The edition's entry of that kind and name. Of several, the one that is most like it."""
    named = _by_word(edition).get(name := match_key(entry.name), ())
    alike = [e for e in named if isinstance(e, type(entry)) and match_key(e.name) == name]
    if isinstance(entry, Trait):
        alike = [e for e in alike if isinstance(e, Trait) and e.species in ("", entry.species)]
    if isinstance(entry, Gear):
        alike = [e for e in alike if isinstance(e, Gear) and _nature(e) == _nature(entry)]
    whose = set(_qualifiers(entry))
    return max(alike, key=lambda each: len(whose.intersection(_qualifiers(each))), default=None)


def up_to_date(copy: E) -> E:
    newest = find(copy.basis.id) if copy.basis else None
    if not (copy.basis and isinstance(newest, type(copy)) and newest.basis != copy.basis):
        return copy
    began, now = dict(copy.basis.marks), marks(copy)
    untouched = {field for field in fields(copy) if now.get(field) == began.get(field)}
    return with_fields(copy, newest, untouched | {"basis"})


def fields(entry: CatalogueEntry) -> set[str]:
    """Those that a copy can take from its entry."""
    return set(entry.__struct_fields__) - _ITS_OWN


def with_fields(copy: E, entry: CatalogueEntry, taken: set[str]) -> E:
    """How much of it runs goes with its rules."""
    taken = taken if "rules" in taken else taken - {"runs"}
    return replace(copy, **{field: getattr(entry, field) for field in taken})


def marks(entry: CatalogueEntry) -> dict[str, int]:
    """A field that is at its default has none."""
    stored = decode(encode(entry), type=dict[str, Raw])
    return {field: crc32(bytes(raw)) for field, raw in stored.items() if field not in _ITS_OWN}


def is_revised(entry: CatalogueEntry) -> bool:
    """Whether the author's text, as imported, is not one that our rules were written from."""
    if not (entry.digest and entry.basis and digest_of(entry.basis.id)):
        return False
    others = (counterpart(entry, each) for each in EditionKey)
    ids = chain([entry.basis.id], (each.id for each in others if each))
    return not any(digest_of(id).startswith(entry.digest) for id in ids)


def digest_of(id: Id) -> str:
    return _digests().get(id, "")


def filed(entry: CatalogueEntry) -> TagsAndFlags:
    """Tagged with what it is and where it belongs."""
    tags = [entry.kind_name.capitalize(), *entry.filing.tags]
    if isinstance(entry, Trait):
        tags += (
            ["Species"]
            if entry.species
            else entry.paths * (not entry.name.startswith(PATH_FEATURE))
        )
    if isinstance(entry, Spell) and entry.school:
        tags.append(entry.school.label)
    tags.append(entry.expansion and f"{entry.expansion} expansion")
    return TagsAndFlags(tuple(dict.fromkeys(filter(None, tags))))


def match_key(name: str) -> str:
    return name_key(name).strip()


def names(edition: str) -> dict[Id, str]:
    """Without the cost of reading the entries whole."""
    return {id: decode(each["name"], type=str) for id, each in _stored(edition).items()}


@cache
def _stored(edition: str) -> dict[Id, dict[str, Raw]]:
    files = sorted(resource("catalogues", "mythlight", str.__str__(edition)).glob("*.json"))
    listed = (decode(file.read_bytes(), type=list[dict[str, Raw]]) for file in files)
    return {decode(each["id"], type=Id): each for each in chain.from_iterable(listed)}


def _decoded(stored: dict[str, Raw]) -> CatalogueEntry:
    """An entry that is `like` one of July's states only what differs. `null` drops a field."""
    if "like" in stored:
        both = _stored(EditionKey.JULY)[decode(stored["like"], type=Id)] | stored
        stored = {field: raw for field, raw in both.items() if field != "like" and raw != _NULL}
    return _ENTRY.decode(encode(stored))


@cache
def _digests() -> dict[Id, str]:
    listed = resource("catalogues", "mythlight", "digests.json")
    return decode(listed.read_bytes(), type=dict[Id, str])


@cache
def _by_word(edition: str) -> dict[str, list[CatalogueEntry]]:
    index: dict[str, list[CatalogueEntry]] = {}
    for entry in entries(edition):
        for word in set(map(match_key, _words(entry))):
            index.setdefault(word, []).append(entry)
    return index


def _nature(gear: Gear) -> GearType | None:
    """A recipe is not what it makes, and a prefix is not its namesake."""
    return gear.sort if gear.sort in (GearType.RECIPE, *ADDED_TO_ITEMS) else None


def _words(entry: CatalogueEntry) -> Iterator[str]:
    yield from (entry.id, entry.name, entry.name.removeprefix(PATH_FEATURE), *entry.keys)
    # A Breakpoint's id is that of its path and its own, as in `p3::breakpoint_7`.
    yield from (key.partition("::")[2] for key in entry.keys if "::" in key)


def _qualifiers(entry: CatalogueEntry) -> tuple[str, ...]:
    whose = (entry.species, *entry.paths) if isinstance(entry, Trait) else ()
    school = [entry.school.label] if isinstance(entry, Spell) and entry.school else []
    return (*(key.partition("::")[0] for key in entry.keys), *whose, *school, entry.kind_name)
