"""What a campaign's catalogue holds: an edition's entries, under the campaign's own versions."""

from collections.abc import Iterable, Mapping, Sequence

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents, Id, by_name
from narrator_desk.rules.mythlight import catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import CatalogueEntry, Origin, Trait
from narrator_desk.rules.mythlight.catalogue_shipped import E, match_key
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.editions.species_and_paths import path_name
from narrator_desk.rules.mythlight.enums import EditionKey, Layer


def of_edition(documents: Documents, edition: EditionKey) -> list[CatalogueEntry]:
    """Those that come with the desk are in the author's order, and before the others."""
    own = [each for each in documents.all(CatalogueEntry) if each.edition in (None, edition)]
    versions = versions_among(own)
    shipped = (versions.get(each.id, each) for each in catalogue_shipped.entries(edition))
    return [*shipped, *(each for each in own if _is_apart(each, versions))]


def entries(
    documents: Documents, bundled: Iterable[Document] = (), creature: Creature | None = None
) -> list[CatalogueEntry]:
    """Of the creature's edition or, with none, of the campaign's and any that its characters keep.

    Where two editions, or an edition and the `bundled`, share a name, the first has it.
    """
    editions = [edition_of(documents, creature).key]
    editions += () if creature else sorted({each.edition for each in documents.all(Character)})
    starters = [e for e in bundled if isinstance(e, CatalogueEntry) and not documents.lookup(e.id)]
    listed, *others = (of_edition(documents, each) for each in dict.fromkeys(editions))
    for more in (*others, starters):
        taken = set(map(_identity, listed))
        listed += (each for each in more if _identity(each) not in taken)
    return listed


def for_creature(documents: Documents, creature: Creature, entry: E) -> E:
    """As the creature's own edition has it, if that has it at all."""
    edition = edition_of(documents, creature).key
    if entry.edition in (None, edition):
        return entry
    theirs = catalogue_shipped.counterpart(entry, edition)
    versions = (e for e in documents.all(type(entry)) if theirs and stands_for(e) == theirs.id)
    return next(versions, theirs or entry)


def versions_among(own: Iterable[CatalogueEntry]) -> dict[Id, CatalogueEntry]:
    """By the id of the shipped entry that each stands for."""
    return {id: each for each in by_name(own) if (id := stands_for(each))}


def stands_for(entry: CatalogueEntry) -> Id:
    """The shipped entry that it is the campaign's version of. A duplicate is that of none."""
    if not (shipped := entry.basis and catalogue_shipped.find(entry.basis.id)):
        return ""
    same = entry.id == shipped.id or match_key(entry.name) == match_key(shipped.name)
    return shipped.id if same else ""


def innate_traits(listed: Sequence[CatalogueEntry], origin: Origin) -> list[Trait]:
    """Those that come with a species or a path, and are not chosen."""
    traits = (each for each in listed if isinstance(each, Trait) and is_innate(each))
    found = [each for each in traits if belongs_to(each, origin)]
    names = {match_key(each.name) for each in found}
    return found + [e for e in origin.traits if is_innate(e) and match_key(e.name) not in names]


def is_innate(trait: Trait) -> bool:
    """What a sheet can number is chosen, or reached."""
    return trait.layer is Layer.PATH and not (trait.keys or trait.investment)


def belongs_to(trait: Trait, origin: Origin) -> bool:
    if origin.path:
        return path_name(origin.name) in map(path_name, trait.paths)
    return match_key(origin.name) == match_key(trait.species)


def has_origin(character: Character, origin: Origin) -> bool:
    if origin.path:
        return match_key(path_name(origin.name)) == match_key(path_name(character.path))
    return match_key(origin.name) == match_key(character.species)


def _is_apart(entry: CatalogueEntry, versions: Mapping[Id, CatalogueEntry]) -> bool:
    """What the author lists twice is listed once, unless the two have come to differ."""
    version = versions.get(stands_for(entry))
    is_twin = version and entry.digest and version.digest == entry.digest
    return version is not entry and not is_twin


def _identity(entry: CatalogueEntry) -> tuple[type, str]:
    return type(entry), match_key(entry.name)
