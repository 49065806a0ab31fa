"""Telling the lists of a catalogue file apart, and giving each entry an id that lasts."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

import msgspec
from msgspec.structs import replace

from narrator_desk.model.documents import TagsAndFlags
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.catalogue_interface import CatalogueFile
from narrator_desk.rules.mythlight.catalogue_entries import CatalogueEntry, Gear
from narrator_desk.rules.mythlight.catalogue_import import abilities_and_origins, equipment
from narrator_desk.rules.mythlight.enums import GearType
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm

Reader = Callable[[WebForm], CatalogueEntry]

_BY_A_FIELD: dict[str, Reader] = {
    "material": abilities_and_origins.craft,
    "upcast": abilities_and_origins.spell,
    "scaling": abilities_and_origins.trait,
    "attributes": abilities_and_origins.species,
    "symbols": partial(equipment.material, sort=GearType.PROPERTY),
}
_BY_THE_LIST: dict[str, Reader] = {
    "paths": abilities_and_origins.path,
    "potions": equipment.potion,
    "ingredients": partial(equipment.material, sort=GearType.INGREDIENT),
    "components": partial(equipment.material, sort=GearType.COMPONENT),
}
_GROUPED: dict[str, Callable[[WebForm, str], CatalogueEntry]] = {
    **dict.fromkeys(("weapons", "melee", "ranged", "special"), equipment.weapon),
    **dict.fromkeys(("armor", "shields"), equipment.worn),
}


def read_lists(lists: object) -> CatalogueFile:
    file = WebForm(lists if isinstance(lists, dict) else {"entries": lists})
    read = list(_entries(file))
    named = [entry for entry in read if entry and entry.name]
    if skipped := len(read) - len(named):
        file.notice(f"Left out: {pluralised(skipped, 'row')} with no name, or of no known kind.")
    return CatalogueFile(list(_identified(file, named)), file.notices)


def _entries(file: WebForm) -> Iterator[CatalogueEntry | None]:
    titled = _BY_THE_LIST | {"recipes": partial(equipment.recipe, tiers=file.part("tiers"))}
    for title in file.lists():
        for row in file.rows(title):
            fitting = (read for field, read in _BY_A_FIELD.items() if row.has(field))
            reader = titled.get(title) or next(fitting, None)
            yield reader(row) if reader else None
    yield from equipment.by_category(file.part("categories"))
    for title, groups in file.parts().items():
        if read := _GROUPED.get(title):
            yield from (read(row, group) for group in groups.lists() for row in groups.rows(group))


def _identified(file: WebForm, entries: list[CatalogueEntry]) -> Iterator[CatalogueEntry]:
    """Names and the author's numbers both repeat. A number means the first that bears it."""
    seen: Counter[tuple[str, ...]] = Counter()
    for entry in entries:
        kind = entry.sort if isinstance(entry, Gear) else entry.kind_name
        number, identity = (kind, entry.key), (kind, entry.key, entry.name)
        seen.update((number, identity))
        repeated = bool(entry.key) and seen[number] > 1
        if repeated:
            file.notice("Some entries share a number. A sheet’s number means the first of them.")
        id, key = _digest((identity, seen[identity])), "" if repeated else entry.key
        yield replace(entry, id=id, key=key, digest=_digest(replace(entry, filing=TagsAndFlags())))


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:12]
