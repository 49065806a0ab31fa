"""Telling the lists of a catalogue file apart, and giving each entry an id that lasts."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from narrator_desk.model.wording import pluralised, short_list
from narrator_desk.rules.catalogue_interface import CatalogueFile
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import CatalogueEntry, Gear, Spell, Trait
from narrator_desk.rules.mythlight.catalogue_import import abilities_and_origins, equipment, merging
from narrator_desk.rules.mythlight.enums import EditionKey
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.rules.mythlight.sheet_import.raw_fields import WebForm

Reader = Callable[[WebForm], CatalogueEntry]

_MOST_NAMED = 8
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
    edition = _edition(named)
    entries = list(_identified(file, named, edition, with_figures=not file.has("categories")))
    _notice_news(file, entries)
    return CatalogueFile(entries, file.notices)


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


def _edition(read: Sequence[CatalogueEntry]) -> EditionKey | None:
    """The one whose entries it has most of, by name and by text. Some lists are of both."""
    digests = [(each, merging.digest(each)) for each in merging.parts(read)]

    def likeness(edition: EditionKey) -> int:
        pairs = ((merging.counterpart(e, edition), digest) for e, digest in digests)
        return sum(1 + (catalogue_shipped.digest_of(e.id) == digest) for e, digest in pairs if e)

    scores = {each: likeness(each) for each in EditionKey}
    best = [each for each, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def _identified(
    file: WebForm, read: list[CatalogueEntry], edition: EditionKey | None, with_figures: bool
) -> Iterator[CatalogueEntry]:
    """Names and the author's numbers both repeat. A number means the first that bears it."""
    seen: Counter[tuple[str, ...]] = Counter()
    for entry in read:
        kind = entry.sort if isinstance(entry, Gear) else entry.kind_name
        key = "".join(entry.keys)
        number, identity = (kind, key), (kind, key, entry.name)
        seen.update((number, identity))
        repeated = bool(key) and seen[number] > 1
        if repeated:
            file.notice("Some entries share a number. A sheet’s number means the first of them.")
        yield replace(
            entry,
            id=merging.checksum((identity, seen[identity])),
            keys=() if repeated else entry.keys,
            edition=edition,
            digest=merging.digest(entry) if with_figures else "",
        )


def _notice_news(file: WebForm, read: Sequence[CatalogueEntry]) -> None:
    new, revised = [], []
    for entry in merging.parts(read):
        known = merging.counterparts(entry)
        if entry.id and not known and isinstance(entry, Trait | Spell):
            new.append(entry.name)
        elif known and merging.has_prose(entry):
            ours = {catalogue_shipped.digest_of(each.id) or entry.digest for each in known}
            revised += [entry.name] * (entry.digest not in ours)
    if new:
        file.notice(f"New to the desk, and so without rules: {short_list(new, _MOST_NAMED)}.")
    if revised:
        file.notice(
            "The author has changed these since the desk’s rules for them were written, so check "
            f"them: {short_list(revised, _MOST_NAMED)}."
        )
