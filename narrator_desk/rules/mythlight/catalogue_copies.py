"""The campaign's catalogue, and the copies of its entries that creatures hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.model.documents import Document, Documents, Id, TagsAndFlags, by_name, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.name_search import name_key
from narrator_desk.model.rule_language.moments import Moment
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
from narrator_desk.rules.mythlight.characters import breakpoints
from narrator_desk.rules.mythlight.constants import WORN
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.editions.species_and_paths import path_name

C = TypeVar("C", bound=Combatant)
E = TypeVar("E", bound=CatalogueEntry)
_LISTS: dict[type, str] = {Trait: "traits", Spell: "spells", Weapon: "weapons", Gear: "gear"}
UNKNOWN_DIGEST = "unknown"
"""Marks an entry that the narrator has changed, when what was imported is no longer known."""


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
    held = list(getattr(creature, field))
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


def on_saved(draft: Draft, before: Document | None, after: Document) -> None:
    """Copies follow their entry, unless they have been changed on a creature's own sheet."""
    if isinstance(before, Power | Weapon) and isinstance(after, Power | Weapon):
        _update_copies(draft, {after.id: (copy_of(before), copy_of(after))})
    elif isinstance(after, Combatant):
        if isinstance(before, Character) and isinstance(after, Character):
            after = breakpoints.with_breakpoints(after, before)
        after = draft.put(with_serials(after))
        if isinstance(before, Character) and isinstance(after, Character):
            _change_origins(draft, before, after)


def add_entries(draft: Draft, entries: Sequence[Document]) -> None:
    changes: dict[Id, tuple[CatalogueEntry, CatalogueEntry]] = {}
    for entry in entries:
        assert isinstance(entry, CatalogueEntry)
        if before := draft.find(entry.id, type(entry)):
            entry = _updated(before, entry)
            changes[entry.id] = copy_of(before), copy_of(entry)
        draft.put(entry)
    _update_copies(draft, {id: change for id, change in changes.items() if change[0] != change[1]})
    for character in by_name(draft.all(Character)):
        draft.put(with_known_entries(draft, character))


def with_known_entries(draft: Draft, character: Character) -> Character:
    """With what the catalogue knows of its species, its path, and its sheet's names and numbers."""
    for entry in (*_named_traits(draft, character), *_missing_powers(draft, character)):
        if character.imported and _always_acts(entry):
            question = f"Apply the effects of {entry.name} on top of {character.name}’s sheet"
            if not draft.ask.whether(f"effects {entry.id}", question):
                entry = replace(entry, rules=())
        character = with_added(character, entry)
    return replace(character, path=character.path or _numbered_path(draft, character))


def has_origin(character: Character, origin: Origin) -> bool:
    if origin.path:
        return name_key(path_name(origin.name)) == name_key(path_name(character.path))
    return name_key(origin.name) == name_key(character.species.strip())


def match_key(name: str) -> str:
    return name_key(name).strip()


def _named_traits(documents: Documents, character: Character) -> Iterator[Power]:
    """A sheet that gives names is of the edition whose traits have no numbers."""
    bare = {match_key(t.name) for t in character.traits if not (t.id or t.text or t.rules)}
    for trait in sorted(documents.all(Trait) if bare else (), key=lambda each: (each.key, each.id)):
        if (name := match_key(trait.name)) in bare:
            bare.remove(name)
            yield trait


def _missing_powers(documents: Documents, character: Character) -> Iterator[Power]:
    listed = [*documents.all(Trait), *documents.all(Spell)] if character.catalogue_ids else []
    keyed = {each.key: each for each in reversed(by_name(listed))}
    numbered = (keyed[key] for key in character.catalogue_ids if key in keyed)
    held = set(_names(each for each in character.powers() if each.id or each.text))
    named = set(_names(_named_traits(documents, character)))
    for power in (*_granted(documents, character), *numbered):
        if (name := match_key(power.name)) not in held | named:
            held.add(name)
            yield power


def _granted(documents: Documents, character: Character) -> Iterable[Trait]:
    # A sheet that numbers its path is of a later edition, whose paths grant nothing.
    numbered = _numbered_path(documents, character)
    for origin in by_name(documents.all(Origin)):
        if has_origin(character, origin) and not (origin.path and numbered):
            yield from origin.traits


def _numbered_path(documents: Documents, character: Character) -> str:
    """The name of the path that its sheet gives by number, if there is one."""
    paths = (each for each in documents.all(Origin) if each.path)
    return next((each.name for each in paths if each.key in character.catalogue_ids), "")


def _change_origins(draft: Draft, before: Character, after: Character) -> None:
    """Another species or path brings its traits in the place of the last one's."""
    if (before.species, before.path) != (after.species, after.path):
        lost = set(_names(_granted(draft, before))) - set(_names(_granted(draft, after)))
        kept = tuple(each for each in after.traits if match_key(each.name) not in lost)
        draft.put(with_known_entries(draft, replace(after, traits=kept)))


def _in_place_of(held: CatalogueEntry, entry: CatalogueEntry) -> CatalogueEntry:
    """A copy that has used what the held one has."""
    copy = copy_of(entry)
    return replace(copy, serial=held.serial) if isinstance(held, HeldEntry) else copy


def _names(entries: Iterable[CatalogueEntry]) -> list[str]:
    return [match_key(each.name) for each in entries]


def _update_copies(
    draft: Draft, changes: Mapping[Id, tuple[CatalogueEntry, CatalogueEntry]]
) -> None:
    for creature in draft.all(Combatant) if changes else ():
        after = creature
        for held in (*creature.powers(), *creature.weapons):
            old, new = changes.get(held.id, (None, None))
            if not (new and copy_of(held) == old):
                continue
            adds_effects = _always_acts(new) and not _always_acts(held)
            if adds_effects and isinstance(creature, Character) and creature.imported:
                draft.flag(
                    f"{creature.name}’s imported totals may count {new.name} already. "
                    "Give it from the Catalogue to apply its effects as well."
                )
            else:
                after = with_replaced(after, held, _in_place_of(held, new))
        if after is not creature:
            draft.put(with_serials(after))


def _always_acts(entry: CatalogueEntry) -> bool:
    return isinstance(entry, Trait) and any(rule.on is Moment.ALWAYS for rule in entry.rules)


def _updated(before: E, read: E) -> E:
    """What the narrator has accepted, written or filed outlives a newer catalogue."""
    if before.digest in (read.digest, UNKNOWN_DIGEST):
        return replace(before, digest=read.digest)
    kept = ["filing"]
    if isinstance(before, Power):
        kept += "rules", "runs", "sure", "upcast_size", "ritual", "tools"
        kept += ["area"] * (isinstance(read, Power) and not read.area)
        kept += ["proposal"] if before.text == read.text else []
    own = {field: getattr(before, field) for field in kept if hasattr(before, field)}
    return replace(read, **own)
