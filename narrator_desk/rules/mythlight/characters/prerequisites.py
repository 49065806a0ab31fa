"""What a character must be or have before it takes a trait, a spell or a piece of gear."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.documents import Documents
from narrator_desk.model.wording import split_commas
from narrator_desk.rules.mythlight import catalogue_contents, figures
from narrator_desk.rules.mythlight.catalogue_copies import match_key
from narrator_desk.rules.mythlight.catalogue_entries import Gear, HeldEntry, Spell, Trait
from narrator_desk.rules.mythlight.characters import spell_limits
from narrator_desk.rules.mythlight.constants import SPELLCASTING
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.editions.species_and_paths import path_name
from narrator_desk.rules.mythlight.enums import Attribute, Feat, Layer, Proficiency

_SCORED = re.compile(r"(.+?)(?: (\d{1,2})\+?)?")
_FORTITUDE_TO_WEAR = {"shield": 1, "light armor": 2, "medium armor": 3, "heavy armor": 4}
_ANY_SCORE = 99
"""Where there are no proficiencies, none is lacking."""
_WEAPONS = {
    "any melee": ("melee",),
    "any ranged": ("finesse", "firearm"),
    **{f"{weight} weapon": (weight,) for weight in ("light", "medium", "heavy")},
    **{each.value: (each,) for each in Proficiency},
}


def unmet(documents: Documents, character: Character, entry: HeldEntry) -> list[str]:
    """Why it should not have this, each as it continues a sentence about the entry."""
    needs = split_commas(entry.needs)
    lacking = [need for need in needs if not _is_met(documents, character, need)]
    found = [f"needs {', and '.join(lacking)}"] if lacking else []
    if isinstance(entry, Trait):
        found += _unique_conflicts(character, entry)
        found += _origin_conflicts(character, entry)
    if isinstance(entry, Spell):
        found += spell_limits.why_closed(character, entry)
    return found


def is_on_offer(character: Character, trait: Trait) -> bool:
    """Whether it is one to choose. The others come with a species, a path or a Breakpoint."""
    if trait.species and trait.keys:
        return match_key(trait.species) == match_key(character.species)
    return trait.layer is not Layer.PATH


def problems_of(documents: Documents, character: Character, entry: HeldEntry) -> list[str]:
    return [f"{entry.name} {reason}." for reason in unmet(documents, character, entry)]


def problems(documents: Documents, character: Character) -> list[str]:
    held = *character.powers(), *character.weapons
    return [problem for each in held for problem in problems_of(documents, character, each)]


def tools(character: Character) -> list[str]:
    """Those that it is proficient with."""
    taught = (tool for trait in character.traits for tool in trait.tools)
    return list(dict.fromkeys((*taught, *character.tools)))


def can_handle(character: Character, tool: Gear) -> bool:
    """A proficiency can name its tool in the plural."""
    names = {match_key(tool.name) + ending for ending in ("", "s", "es")}
    return tool.simple or not names.isdisjoint(map(match_key, tools(character)))


def _is_met(documents: Documents, character: Character, need: str) -> bool:
    # A name can have an `or` in it. A passing condition takes away no prerequisite.
    ways, rested = (need, *need.split(" or ")), replace(character, statuses=())
    return any(_has(documents, rested, match_key(way)) for way in ways)


def _has(documents: Documents, character: Character, wanted: str) -> bool:
    if wanted in map(match_key, filter(None, _names(character))):
        return True
    found = _SCORED.fullmatch(wanted.replace(" proficiency", ""))
    return bool(found and _score(documents, character, found[1]) >= int(found[2] or 1))


def _names(character: Character) -> Iterator[str]:
    yield from (character.species, character.path, path_name(character.path))
    yield from (each.name for each in (*character.powers(), *character.weapons))
    yield from (each.family for each in character.traits)
    yield from (f"{each} proficiency" for each in tools(character))
    yield SPELLCASTING * figures.has_mana(character)


def _score(documents: Documents, character: Character, what: str) -> int:
    if what in _WEAPONS and not edition_of(documents).has_feats:
        return _ANY_SCORE
    if kinds := _WEAPONS.get(what):
        held = character.proficiencies.items()
        return max((n for each, n in held if any(kind in each for kind in kinds)), default=0)
    if least := _FORTITUDE_TO_WEAR.get(what):
        return figures.feat(documents, character, Feat.FORTITUDE).value >= least
    if feat := Feat.named(what):
        return figures.feat(documents, character, feat).value
    if attribute := Attribute.named(what):
        return figures.attribute(documents, character, attribute).amount
    return character.level if what == "level" else 0


def _unique_conflicts(character: Character, trait: Trait) -> Iterator[str]:
    for other in character.traits if trait.unique and trait.family else ():
        akin = other.unique and match_key(other.family) == match_key(trait.family)
        if akin and match_key(other.name) != match_key(trait.name):
            yield f"cannot go with {other.name}: both are unique {trait.family} traits"


def _origin_conflicts(character: Character, trait: Trait) -> Iterator[str]:
    """What comes with a species or a path is for those of it."""
    if trait.species and match_key(trait.species) != match_key(character.species):
        yield f"belongs to {trait.species}"
    paths = trait.paths if catalogue_contents.is_innate(trait) else ()
    if paths and path_name(character.path) not in map(path_name, paths):
        yield f"belongs to the path of the {' or '.join(paths)}"
