"""The schools and the number of spells that traits open.

The rulebook leaves both to the traits, so going beyond them is only ever flagged.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from narrator_desk.model.documents import Documents
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.catalogue_entries import Spell, Trait
from narrator_desk.rules.mythlight.characters.npc_budgets import Budget
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import Feat, School


def budgets(documents: Documents, character: Character) -> dict[str, Budget]:
    """For spells and for cantrips. There are none unless a trait opens a school."""
    if not (opened := _opened(character)):
        return {}
    scholarship = figures.feat(documents, replace(character, statuses=()), Feat.SCHOLARSHIP).value
    taught = [each.teaches for each in character.traits]
    spells = len(opened) * max(scholarship, 0) + sum(each.spells for each in taught)
    cantrips = sum(each.cantrips for each in taught)
    if set(opened) == {School.COSMIC}:
        # It has no cantrips, so a trait that teaches some of one's own school teaches a spell.
        own = [each.cantrips for each in taught if each.cantrips and not each.any_school]
        spells, cantrips = spells + len(own), cantrips - sum(own)
    levels = [each.level for each in character.spells if each.name not in character.studied]
    return {
        "spells": Budget(len(levels) - levels.count(0), spells),
        "cantrips": Budget(levels.count(0), cantrips),
    }


def over_budget(documents: Documents, character: Character) -> Iterator[str]:
    for kind, budget in budgets(documents, character).items():
        if budget.left < 0:
            yield f"{budget.used} of {budget.allowed} {kind} are taken. More have to be studied."


def why_closed(character: Character, spell: Spell) -> Iterator[str]:
    """Why its traits do not open this spell, as it continues a sentence about the spell."""
    if not (spell.school and (opened := _opened(character))) or spell.name in character.studied:
        return
    if teacher := opened.get(spell.school):
        if (highest := teacher.teaches.highest_level) is not None and spell.level > highest:
            yield f"is above level {highest}, the highest that {teacher.name} teaches"
        return
    free = [each.teaches for each in character.traits if each.teaches.any_school]
    alike = (e for e in character.spells if bool(e.level) == bool(spell.level) and e.id != spell.id)
    foreign = sum(e.school not in (None, *opened) for e in alike if e.name not in character.studied)
    if foreign >= sum(each.spells if spell.level else each.cantrips for each in free):
        yield f"is {spell.school} magic, and only {' and '.join(map(str, opened))} is open"


def _opened(character: Character) -> dict[School, Trait]:
    return {each.school: each for each in character.traits if each.school}
