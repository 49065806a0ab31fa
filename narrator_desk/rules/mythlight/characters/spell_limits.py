"""The schools and the number of spells that traits open, as their text words it.

The rulebook leaves both to the traits, so all that is read here is only ever flagged.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.documents import Documents
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import Spell
from narrator_desk.rules.mythlight.characters.npc_budgets import Budget
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import Feat

_SCHOOLS = {"Arcane", "Cosmic", "Divine", "Elemental", "Occult"}
_OPENS = re.compile(r"access to (\w+) Spellcasting")
_HIGHEST = re.compile(r"cannot learn spells above level (\d)")
_BY_SCHOLARSHIP = re.compile(r"spells equal to your \[?Scholarship")
_LEARNS = re.compile(r"\b(?:learn|gain) [^.]*", re.I)
_SO_MANY = re.compile(r"(?<!level) (\d|one) (?:[\w-]+ )?(cantrip|spell)", re.I)
_OF_ANY_SCHOOL = re.compile(r"\b(?:outside|from any|bypassing)\b")


def budgets(documents: Documents, character: Character) -> dict[str, Budget]:
    """For spells and for cantrips. There are none unless a trait gives a number of spells."""
    teachers = sum(bool(_BY_SCHOLARSHIP.search(each.text)) for each in character.traits)
    if not teachers:
        return {}
    scholarship = figures.feat(documents, replace(character, statuses=()), Feat.SCHOLARSHIP).value
    taught = [kind for kind, _ in _taught(character)]
    cantrips = sum(not each.level for each in character.spells)
    spells = teachers * max(scholarship, 0) + taught.count("spell")
    return {
        "spells": Budget(len(character.spells) - cantrips, spells),
        "cantrips": Budget(cantrips, taught.count("cantrip")),
    }


def over_budget(documents: Documents, character: Character) -> Iterator[str]:
    for kind, budget in budgets(documents, character).items():
        if budget.left < 0:
            yield f"{budget.used} of {budget.allowed} {kind} are taken. More have to be studied."


def why_closed(documents: Documents, character: Character, spell: Spell) -> Iterator[str]:
    """Why its traits do not open this spell, as it continues a sentence about the spell."""
    opened = {school: each for each in character.traits for school in _OPENS.findall(each.text)}
    school = _school(documents, spell) if opened else ""
    if school in opened:
        highest = _HIGHEST.search(opened[school].text)
        if highest and spell.level > int(highest[1]):
            yield f"is above level {highest[1]}, the highest that {opened[school].name} teaches"
    elif school:
        others = (_school(documents, each) for each in character.spells if each.id != spell.id)
        foreign = sum(each not in ("", *opened) for each in others)
        if foreign >= sum(free for _, free in _taught(character)):
            yield f"is {school} magic, and only {' and '.join(opened)} is open"


def _taught(character: Character) -> Iterator[tuple[str, bool]]:
    """Each `spell` or `cantrip` that a trait counts out, and whether any school will do."""
    for sentence in (each for trait in character.traits for each in _LEARNS.findall(trait.text)):
        for count, kind in _SO_MANY.findall(sentence):
            one = kind.lower(), bool(_OF_ANY_SCHOOL.search(sentence))
            yield from [one] * (int(count) if count.isdecimal() else 1)


def _school(documents: Documents, spell: Spell) -> str:
    """It is among the tags of the catalogue's entry."""
    tags = (documents.find(spell.id, Spell) or spell).filing.tags
    return next((tag for tag in tags if tag in _SCHOOLS), "")
