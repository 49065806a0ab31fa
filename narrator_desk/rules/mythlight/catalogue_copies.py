"""The copies of the catalogue's entries that creatures hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from narrator_desk.model.documents import Document, Documents, TagsAndFlags, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.mythlight import catalogue_contents, catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_contents import stands_for
from narrator_desk.rules.mythlight.catalogue_entries import (
    CatalogueEntry,
    Gear,
    HeldEntry,
    Origin,
    Power,
    Spell,
    Trait,
    Weapon,
)
from narrator_desk.rules.mythlight.catalogue_shipped import match_key as match_key
from narrator_desk.rules.mythlight.characters import breakpoints
from narrator_desk.rules.mythlight.constants import WORN
from narrator_desk.rules.mythlight.documents import Character, Combatant

C = TypeVar("C", bound=Combatant)
E = TypeVar("E", bound=CatalogueEntry)
_LISTS: dict[type, str] = {Trait: "traits", Spell: "spells", Weapon: "weapons", Gear: "gear"}


def copy_of(entry: E) -> E:
    unheld = {"serial": ""} if isinstance(entry, HeldEntry) else {}
    return replace(entry, filing=TagsAndFlags(), **unheld)


def with_serials(creature: C) -> C:
    """Give one to whatever needs it and has none yet."""

    def marked(held: HeldEntry, always: bool = False) -> HeldEntry:
        needs_one = not held.serial and (always or (isinstance(held, Power) and held.uses))
        return replace(held, serial=new_id()) if needs_one else held

    slots = WORN.values() if isinstance(creature, Character) else ()
    changes: dict[str, object] = {slot: marked(getattr(creature, slot)) for slot in slots}
    for field in _LISTS.values():
        always = field in ("weapons", "gear")
        changes[field] = tuple(marked(each, always) for each in getattr(creature, field))
    return replace(creature, **changes)


def with_added(creature: C, entry: CatalogueEntry) -> C:
    """A trait or a spell takes the place of one of the same name."""
    field = _LISTS[type(entry)]
    held = [each for each in getattr(creature, field) if not _gives_way(each, entry)]
    names = _names(held) if isinstance(entry, Trait | Spell) else []
    place = names.index(name) if (name := match_key(entry.name)) in names else len(held)
    held[place : place + 1] = [_in_place_of(held[place], entry) if held[place:] else copy_of(entry)]
    creature = replace(creature, **{field: tuple(held)})
    if isinstance(creature, Character) and isinstance(entry, Trait):
        creature = replace(creature, traits=breakpoints.with_breakpoints(creature).traits)
    return with_serials(creature)


def with_replaced(creature: C, old: CatalogueEntry, new: CatalogueEntry) -> C:
    field = _LISTS[type(old)]
    slots = (slot for slot in WORN.values() if getattr(creature, slot, None) == old)
    changes: dict[str, object] = dict.fromkeys(slots, new)
    if old in (held := getattr(creature, field)):
        changes[field] = tuple(new if each == old else each for each in held)
    return replace(creature, **changes) if changes else creature


def with_each(creature: C, change: Callable[[Any], HeldEntry]) -> C:
    """With all that it holds or wears passed through `change`."""
    slots = WORN.values() if isinstance(creature, Character) else ()
    changes: dict[str, object] = {slot: change(getattr(creature, slot)) for slot in slots}
    changes |= {field: tuple(map(change, getattr(creature, field))) for field in _LISTS.values()}
    changed = replace(creature, **changes)
    return creature if changed == creature else with_serials(changed)


def on_saved(draft: Draft, before: Document | None, after: Document) -> None:
    if isinstance(after, HeldEntry):
        if isinstance(earlier := before or catalogue_shipped.find(after.id), HeldEntry):
            update_copies(draft, [(earlier, after)])
    elif isinstance(after, Combatant):
        if isinstance(before, Character) and isinstance(after, Character):
            after = breakpoints.with_breakpoints(after, before)
        if isinstance(after, Character):
            after = with_own_breakpoints(draft, after)
        after = draft.put(with_serials(after))
        if isinstance(before, Character) and isinstance(after, Character):
            _change_origins(draft, before, after)


def with_own_breakpoints(documents: Documents, character: Character) -> Character:
    """A Breakpoint is reached as it was shipped, and the campaign may have a version of its own."""

    def own(held: Trait) -> Trait:
        version = documents.find(held.id, Trait) if held.investment else None
        shipped = catalogue_shipped.find(held.id) if version else None
        is_untouched = shipped and copy_of(held) == copy_of(shipped)
        return replace(copy_of(version), serial=held.serial) if version and is_untouched else held

    return with_serials(replace(character, traits=tuple(map(own, character.traits))))


def update_copies(draft: Draft, changes: Iterable[tuple[CatalogueEntry, CatalogueEntry]]) -> None:
    """Copies follow their entry, but for whatever was changed on a creature's own sheet."""
    by_id = {id: (old, new) for old, new in changes for id in (old.id, stands_for(old)) if id}

    def followed(held: HeldEntry) -> HeldEntry:
        old, new = by_id.get(held.id) or by_id.get(stands_for(held)) or (None, None)
        if not (old and new and type(old) is type(held)):
            return held
        fields = catalogue_shipped.fields(held) | {"digest"}
        same = {field for field in fields if getattr(held, field) == getattr(old, field)}
        return catalogue_shipped.with_fields(held, new, same)

    for creature in draft.all(Combatant) if by_id else ():
        if (changed := with_each(creature, followed)) is not creature:
            draft.put(changed)


def with_known_entries(documents: Documents, character: Character) -> Character:
    """With what the catalogue knows of its species, its path, and its sheet's names and numbers."""
    listed = catalogue_contents.of_edition(documents, character.edition)
    for power in (*_named_traits(listed, character), *_numbered_powers(listed, character)):
        character = with_added(character, power)
    held = _names(character.traits)
    has_feature = any(
        each.paths and catalogue_contents.is_innate(each) for each in character.traits
    )
    for trait in _granted(listed, character):
        if match_key(trait.name) not in held and not (trait.paths and has_feature):
            character = with_added(character, trait)
    return character


def is_bare(trait: Trait) -> bool:
    """Whether it is only a name from a sheet."""
    return not (trait.id or trait.text or trait.rules)


def _named_traits(listed: Sequence[CatalogueEntry], character: Character) -> Iterator[Trait]:
    bare = set(_names(each for each in character.traits if is_bare(each)))
    for trait in listed if bare else ():
        if isinstance(trait, Trait) and not trait.species and match_key(trait.name) in bare:
            bare.remove(match_key(trait.name))
            yield trait


def _numbered_powers(listed: Sequence[CatalogueEntry], character: Character) -> Iterator[Power]:
    """A number that several bear means the first of them."""
    powers = (each for each in reversed(listed) if isinstance(each, Trait | Spell))
    keyed = {key: each for each in powers for key in each.keys} if character.catalogue_ids else {}
    held = {(type(e), match_key(e.name)) for e in character.powers() if e.id or e.text or e.rules}
    for power in filter(None, map(keyed.get, character.catalogue_ids)):
        if (type(power), match_key(power.name)) not in held:
            yield power


def _granted(listed: Sequence[CatalogueEntry], character: Character) -> Iterator[Trait]:
    """Species traits that were chosen stand in the place of those that come by themselves."""
    chose = any(each.species and each.keys for each in character.traits)
    for origin in (each for each in listed if isinstance(each, Origin)):
        if catalogue_contents.has_origin(character, origin) and (origin.path or not chose):
            yield from catalogue_contents.innate_traits(listed, origin)


def _change_origins(draft: Draft, before: Character, after: Character) -> None:
    """Another species or path brings its traits in the place of the last one's."""
    if (before.species, before.path) != (after.species, after.path):
        listed = catalogue_contents.of_edition(draft, after.edition)
        had, has = (list(_granted(listed, each)) for each in (before, after))
        lost = _names(each for each in had if each not in has)
        kept = (each for each in after.traits if match_key(each.name) not in lost)
        draft.put(with_known_entries(draft, replace(after, traits=tuple(kept))))


def _gives_way(held: CatalogueEntry, entry: CatalogueEntry) -> bool:
    """A species' own trait does, to one of that species that is chosen."""
    if not (isinstance(entry, Trait) and entry.species and entry.keys):
        return False
    return isinstance(held, Trait) and held.species == entry.species and not held.keys


def _in_place_of(held: CatalogueEntry, entry: CatalogueEntry) -> CatalogueEntry:
    """A copy that has used and chosen what the held one has."""
    copy = copy_of(entry)
    if isinstance(held, Trait) and isinstance(copy, Trait):
        copy = replace(copy, chosen=copy.chosen or held.chosen)
    return replace(copy, serial=held.serial) if isinstance(held, HeldEntry) else copy


def _names(entries: Iterable[CatalogueEntry]) -> list[str]:
    return [match_key(each.name) for each in entries]
