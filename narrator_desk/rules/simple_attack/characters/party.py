"""Characters begun from a class and a level, and what those leave to choose."""

from collections.abc import Iterator

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.characters import classes, level_and_learn
from narrator_desk.rules.simple_attack.constants import MAX_LEVEL
from narrator_desk.rules.simple_attack.documents import Character
from narrator_desk.rules.simple_attack.enums import Aptitude, Class

kind_word = "Class"


def kinds(edition: str) -> dict[str, str]:
    return {each.label: each.value for each in Class}


def highest_level(edition: str) -> int:
    return MAX_LEVEL


def begin(documents: Documents, name: str, kind: str, level: int, health: int | None) -> Character:
    return Character(name=name, levels={Class(kind): level}, stated_hp=health or 0)


def to_choose(documents: Documents, character: Creature) -> list[str]:
    assert isinstance(character, Character)
    return list(_unchosen(character)) if character.levels else ["a class"]


def columns(character: Creature) -> dict[str, str]:
    assert isinstance(character, Character)
    talents = ", ".join(character.skills_that_are(Aptitude.TALENT))
    return {kind_word: classes.levels_text(character.levels), "Talents": talents}


def _unchosen(character: Character) -> Iterator[str]:
    if level_and_learn.lacks_favored_weapon(character):
        yield "a favored weapon"
    for discipline in classes.TEACHES:
        if (owed := level_and_learn.maneuvers_owed(character, discipline)) > 0:
            yield pluralised(owed, discipline.label)
    if classes.total_level(character.levels, classes.MAGES) and not character.magic:
        yield "magic"
    weak = sum(not each.strong for each in character.defenses)
    if (owed := figures.weak_defenses_due(character) - weak) > 0:
        yield pluralised(owed, "Weak Defense")
