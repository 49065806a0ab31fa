"""Mythlight's `Editions`: taking a campaign and its characters from one edition to the other."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.wording import unicode_minus
from narrator_desk.rules.mythlight import (
    catalogue_contents,
    catalogue_copies,
    catalogue_shipped,
    creatures,
    figures,
)
from narrator_desk.rules.mythlight.catalogue_entries import HeldEntry, Trait
from narrator_desk.rules.mythlight.catalogue_shipped import match_key
from narrator_desk.rules.mythlight.characters import breakpoints, points_and_levels
from narrator_desk.rules.mythlight.constants import FOR_CASTERS
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.in_use import edition_of, species_of
from narrator_desk.rules.mythlight.enums import EditionKey, Feat

E = TypeVar("E", bound=HeldEntry)

labels: dict[str, str] = {each.value: each.label for each in EditionKey}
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
    """Scores, points and gear stay as they are, and wounds keep their share of Health."""
    key = EditionKey(edition)
    maxima = {each.id: figures.max_health(draft, each).value for each in draft.all(Character)}
    draft.put(replace(draft.campaign, edition=key.value, one_shot=one_shot))
    for id, old_most in maxima.items():
        before = draft.get(id, Character)
        after = _converted(draft, before, key) if id in characters else before
        after = replace(
            after, wounds=after.wounds * figures.max_health(draft, after).value // old_most
        )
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


def _converted(documents: Documents, before: Character, key: EditionKey) -> Character:
    """The numbers that its sheet gave for what it holds may mean other things in this edition."""
    if before.edition is key:
        return before
    after = replace(before, edition=key, catalogue_ids=())
    traits = tuple(_counterpart(documents, after, each) for each in before.traits)
    spells = tuple(_counterpart(documents, after, each) for each in before.spells)
    after = breakpoints.with_breakpoints(replace(after, traits=traits, spells=spells), before)
    after = catalogue_copies.with_known_entries(documents, after)
    after = catalogue_copies.with_own_breakpoints(documents, after)
    unknown = (
        id for id in before.catalogue_ids if not catalogue_shipped.called(before.edition, id)
    )
    return replace(after, catalogue_ids=tuple(unknown))


def _counterpart(documents: Documents, character: Character, held: E) -> E:
    """Its edition's entry of that name, unless the narrator has changed this one's rules."""
    shipped = catalogue_shipped.find(held.basis.id) if held.basis else None
    if not isinstance(shipped, HeldEntry) or held.rules != shipped.rules:
        return held
    other = catalogue_contents.for_creature(documents, character, _named_there(held, character))
    if held.edition is character.edition or other.edition is not character.edition:
        return held
    chosen = {"chosen": held.chosen} if isinstance(held, Trait) else {}
    return replace(catalogue_copies.copy_of(other), serial=held.serial, **chosen)


def _named_there(held: E, character: Character) -> E:
    """The traits that make a spellcaster have other names in each edition."""
    school = held.school if isinstance(held, Trait) else None
    traits = (e for e in catalogue_shipped.entries(character.edition) if isinstance(e, Trait))
    name = next((each.name for each in traits if school and each.school is school), held.name)
    return replace(held, name=name)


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
    had, has = ({match_key(e.name): e for e in (*c.traits, *c.spells)} for c in (old, new))
    both = [(had[key], each) for key, each in has.items() if key in had]
    groups = {
        f"Takes {new.edition}’s": [each for was, each in both if each.id != was.id],
        "Keeps as they are": [each for was, each in both if each.id and each.id == was.id],
        "Gains": [each for key, each in has.items() if key not in had],
        "Loses": [each for key, each in had.items() if key not in has],
    }
    for lead, entries in groups.items():
        if entries:
            yield f"{lead}: {', '.join(each.name for each in entries)}"


def _species_difference(old: Character, new: Character) -> str:
    if species_of(old).modifiers == species_of(new).modifiers:
        return ""
    return f"Its attributes stay, though in {new.edition} its species would give it others."
