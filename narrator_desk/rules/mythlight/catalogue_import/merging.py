"""Putting what was read into a campaign. To an entry that the desk has, it adds only the prose."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.json import encode
from msgspec.structs import replace

from narrator_desk.model.documents import Document, Id, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.rules.mythlight import catalogue_contents, catalogue_copies, catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import (
    CatalogueEntry,
    Gear,
    Origin,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.catalogue_shipped import E
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import EditionKey

EDITED = "unknown"
"""The digest of an entry that the narrator has changed, when what was imported is not known."""
_TEXT_DIGITS = 8
_FIGURES = "cost", "level", "use", "range", "area", "uses", "needs", "damage", "modifier", "armor"
_NARRATORS = "filing", "rules", "runs", "sure", "upcast_size", "ritual", "tools"
"""What the narrator gave to an entry that the desk lacks outlives a newer list."""


def digest(read: CatalogueEntry) -> str:
    """That of its text, and then that of its figures."""
    return text_digest(read.text) + checksum([getattr(read, e, None) for e in _FIGURES])[:4]


def text_digest(text: str) -> str:
    return checksum(" ".join(text.split()))[:_TEXT_DIGITS]


def checksum(value: object) -> str:
    return hashlib.sha256(encode(value)).hexdigest()[:12]


def parts(read: Iterable[CatalogueEntry]) -> Iterator[CatalogueEntry]:
    """Each entry, and each trait within one."""
    for entry in read:
        yield entry
        for trait in entry.traits if isinstance(entry, Origin) else ():
            yield replace(trait, edition=entry.edition, digest=digest(trait))


def has_prose(read: CatalogueEntry) -> bool:
    """A feature within a path is in the list of traits as well, which has the last word."""
    within_a_path = isinstance(read, Trait) and not (read.id or read.species or read.investment)
    return bool(read.text and read.digest) and not within_a_path


def counterparts(read: CatalogueEntry) -> list[CatalogueEntry]:
    editions = [read.edition] if read.edition else EditionKey
    return list(filter(None, (counterpart(read, each) for each in editions)))


def counterpart(read: CatalogueEntry, edition: EditionKey) -> CatalogueEntry | None:
    """The desk lists a recipe as the thing that it makes, and a trap as gear."""
    things: tuple[CatalogueEntry, ...] = Gear(name=read.name), Weapon(name=read.name)
    kinds = read, *(things if isinstance(read, Weapon | Gear) else ())
    return next(filter(None, (catalogue_shipped.counterpart(e, edition) for e in kinds)), None)


def add_entries(draft: Draft, entries: Sequence[Document]) -> None:
    versions = catalogue_contents.versions_among(draft.all(CatalogueEntry))
    changes: dict[Id, tuple[CatalogueEntry, CatalogueEntry]] = {}
    for read in parts(each for each in entries if isinstance(each, CatalogueEntry)):
        for before, after in _changes(draft, versions, read):
            first = changes.get(after.id, (before, after))[0]
            changes[after.id] = first, draft.put(after)
    catalogue_copies.update_copies(draft, changes.values())
    for character in by_name(draft.all(Character)):
        draft.put(catalogue_copies.with_known_entries(draft, character))


def _changes(
    draft: Draft, versions: Mapping[Id, CatalogueEntry], read: CatalogueEntry
) -> Iterator[tuple[CatalogueEntry, CatalogueEntry]]:
    known = counterparts(read)
    for shipped in known if has_prose(read) else ():
        before = draft.find(versions.get(shipped.id, shipped).id, CatalogueEntry) or shipped
        yield before, _with_prose(before, read, shipped)
    if read.id and not known:
        earlier = draft.find(read.id, type(read))
        yield earlier or read, _updated(earlier, read) if earlier else read


def _with_prose(before: E, read: CatalogueEntry, shipped: CatalogueEntry) -> E:
    untouched = before.text == shipped.text or before.digest.startswith(text_digest(before.text))
    return replace(before, text=read.text if untouched else before.text, digest=read.digest)


def _updated(before: E, read: E) -> E:
    """A row with no digest is from a list of mere names, which adds nothing to what is known."""
    if read.digest in ("", before.digest) or _is_superseded(read, before):
        return before
    if before.digest == EDITED:
        return replace(before, digest=read.digest)
    return replace(read, **{e: getattr(before, e) for e in _NARRATORS if hasattr(before, e)})


def _is_superseded(read: CatalogueEntry, before: CatalogueEntry) -> bool:
    """July's download still has April's list of weapons, which alone groups them by proficiency."""
    if not (isinstance(read, Weapon) and isinstance(before, Weapon) and before.digest):
        return False
    return bool(read.proficiency) and not before.proficiency
