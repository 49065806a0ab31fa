"""Mythlight's `Editions`: taking a campaign and its characters from one edition to the other."""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import unicode_minus
from narrator_desk.rules.mythlight import catalogue_copies, catalogue_shipped, creatures, figures
from narrator_desk.rules.mythlight.catalogue_entries import HeldEntry, Trait
from narrator_desk.rules.mythlight.characters import breakpoints, points_and_levels
from narrator_desk.rules.mythlight.constants import FOR_CASTERS, WORN
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.in_use import edition_of, species_of
from narrator_desk.rules.mythlight.enums import EditionKey, Feat

E = TypeVar("E", bound=HeldEntry)

labels: dict[str, str] = {each.value: each.label for each in EditionKey}
_LISTS = "traits", "spells", "weapons", "gear"
_OF_THE_MOMENT = "Health", "Mana"


def key_of(documents: Documents, character: Creature | None = None) -> str:
    return edition_of(documents, character).key.value


def adopted(documents: Documents, character: Creature) -> Creature:
    return replace(character, edition=edition_of(documents).key)


def notice(documents: Documents, character: Creature) -> str:
    own, campaigns = edition_of(documents, character).key, edition_of(documents).key
    if own is campaigns:
        return ""
    return (
        f"{character.name} is of the {own} edition, and keeps its formulas, traits and spells. "
        f"The rules of play are this campaign’s, which are {campaigns}’s."
    )


def change_over(draft: Draft, edition: str, one_shot: bool, characters: Collection[Id]) -> None:
    """Scores and points stay as they are, and so does who is conscious."""
    key = EditionKey(edition)
    down = {each.id: figures.is_down(draft, each) for each in draft.all(Character)}
    draft.put(replace(draft.campaign, edition=key.value, one_shot=one_shot))
    for id, was_down in down.items():
        before = draft.get(id, Character)
        after = _converted(draft, before, key) if id in characters else before
        most = figures.max_health(draft, after).value
        if not after.dead:
            after = replace(after, wounds=most if was_down else min(after.wounds, most - 1))
        if after != before:
            draft.put(after)


def differences(before: Documents, after: Documents, character: Id) -> list[str]:
    old, new = before.get(character, Character), after.get(character, Character)
    was, now = _figures(before, old), _figures(after, new)
    changed = (
        f"{name} {unicode_minus(was[name])} → {unicode_minus(value)}"
        for name, value in now.items()
        if was.get(name, value) != value
    )
    lines = " · ".join(changed), *_entry_differences(old, new), _species_difference(old, new)
    return list(filter(None, lines))


def _converted(draft: Draft, character: Character, key: EditionKey) -> Character:
    if (old := character.edition) is key:
        return character
    lists = {
        field: tuple(_counterpart(each, old, key) for each in getattr(character, field))
        for field in _LISTS
    }
    slots = {slot: _counterpart(getattr(character, slot), old, key) for slot in WORN.values()}
    after = replace(character, edition=key, **lists, **slots)
    after = breakpoints.with_breakpoints(after, character)
    return catalogue_copies.with_serials(catalogue_copies.with_known_entries(draft, after))


def _counterpart(held: E, old: EditionKey, new: EditionKey) -> E:
    """The other edition's entry of that name, unless the narrator has changed this one's rules."""
    shipped = _shipped(held, old, held.id)
    other = _shipped(held, new, held.name) or _opening_its_school(held, new)
    if not (shipped and other) or held.rules != shipped.rules:
        return held
    return replace(catalogue_copies.copy_of(other), serial=held.serial)


def _shipped(like: E, edition: EditionKey, words: str) -> E | None:
    """Of the same kind and, if it is a species' trait, of the same species."""
    found = catalogue_shipped.called(edition.value, words) if words else ()
    alike = [each for each in found if isinstance(each, type(like))]
    species = like.species if isinstance(like, Trait) else ""
    return next((each for each in alike if getattr(each, "species", "") == species), None)


def _opening_its_school(like: E, edition: EditionKey) -> E | None:
    """The traits that make a spellcaster have other names in each edition."""
    school = like.school if isinstance(like, Trait) else None
    alike = (e for e in catalogue_shipped.entries(edition.value) if isinstance(e, type(like)))
    return next(
        (each for each in alike if school and getattr(each, "school", None) is school), None
    )


def _figures(documents: Documents, character: Character) -> dict[str, int]:
    found = creatures.all_figures(documents, character.id)
    found["Trait points to spend"] = points_and_levels.trait_points(documents, character).left
    unused = [*_OF_THE_MOMENT]
    if edition_of(documents).has_feats:
        found["Feat points to spend"] = points_and_levels.feat_points(documents, character).left
    else:
        unused += (each.label for each in Feat)
    if not figures.has_mana(character):
        unused += (each.label for each in FOR_CASTERS)
    return {name: value for name, value in found.items() if name not in unused}


def _entry_differences(old: Character, new: Character) -> Iterator[str]:
    if old.edition is new.edition:
        return
    had = {each.name: each for each in _held(old)}
    has = {each.name: each for each in _held(new)}
    kept = [name for name, each in has.items() if name in had and each.id == had[name].id]
    groups = {
        f"Takes {new.edition}’s": [name for name in has if name in had and name not in kept],
        "Keeps as they are": [name for name in kept if has[name].id],
        "Gains": [name for name in has if name not in had],
        "Loses": [name for name in had if name not in has],
    }
    yield from (f"{lead}: {', '.join(names)}" for lead, names in groups.items() if names)


def _species_difference(old: Character, new: Character) -> str:
    if species_of(old).modifiers == species_of(new).modifiers:
        return ""
    return f"Keeps its attributes, though {new.edition} gives a new {species_of(new).name} others."


def _held(character: Character) -> Iterable[HeldEntry]:
    return (each for each in (*character.powers(), *character.weapons) if each.name)
