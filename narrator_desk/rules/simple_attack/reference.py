"""The figures and tables of Simple Attack's reference, taken from the rules that use them."""

from collections.abc import Iterable
from itertools import groupby

from narrator_desk.model.documents import Documents
from narrator_desk.model.markdown import escaped, markdown_table
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.simple_attack import constants, enums
from narrator_desk.rules.simple_attack.abilities.catalogue import MANEUVERS, SPELLS
from narrator_desk.rules.simple_attack.abilities.power_types import Spell
from narrator_desk.rules.simple_attack.characters import classes
from narrator_desk.rules.simple_attack.characters.level_and_learn import DAYS_OF_TRAINING
from narrator_desk.rules.simple_attack.constants import odd, tier
from narrator_desk.rules.simple_attack.enums import Class, Discipline, School
from narrator_desk.rules.simple_attack.fight.initiative import SURPRISE_GAP

_LEVELS = range(1, constants.MAX_LEVEL + 1)
_SHOWN_AT = 5


def figures(_documents: Documents) -> dict[str, object]:
    dice = (f"{circle}d6" for circle in constants.CIRCLES)
    columns = constants.CIRCLES, constants.RANGES, constants.AREAS, constants.DURATIONS, dice
    circles = zip(*columns, strict=False)
    schools = {s: [each for each in SPELLS.values() if each.school is s] for s in School}
    arts, tricks = (
        [m for m in MANEUVERS.values() if m.discipline is kind]
        for kind in (Discipline.ART, Discipline.TRICK)
    )
    first_levels = map(_first_levels, constants.CIRCLES)
    abilities = ("; ".join(classes.abilities({each: _SHOWN_AT})) for each in Class)
    return {
        "max_level": constants.MAX_LEVEL,
        "max_penalty": constants.MAX_PENALTY,
        "surprise_gap": SURPRISE_GAP,
        "training_days": DAYS_OF_TRAINING,
        "minute": TIME_UNITS["minute"],
        "elements": ", ".join(map(str, enums.Element)),
        "shown_at": _SHOWN_AT,
        "classes": _listed(zip(map(str, Class), abilities, strict=True)),
        "levels": markdown_table(("Levels", "Odd", "Tier"), _levels()),
        "circles": markdown_table(("Circle", "Range", "Area", "Lasts", "Dice"), circles),
        "casting": markdown_table(("Circle", "True from", "Fast or Slow from"), first_levels),
        "arts": _listed((f"{art.name} (tier {art.tier})", art.text) for art in arts),
        "tricks": _listed((each.name, each.text) for each in tricks),
        **{school.value: _listed(map(_spell, spells)) for school, spells in schools.items()},
    }


def _levels() -> Iterable[tuple[str, int, int]]:
    for ranks, levels in groupby(_LEVELS, lambda level: (odd(level), tier(level))):
        yield ", ".join(map(str, levels)), *ranks


def _first_levels(circle: int) -> tuple[object, ...]:
    """The level at which a mage's own school, and another, reaches a circle."""

    def first(mage: Class) -> object:
        reached = (n for n in _LEVELS if classes.circle({mage: n}, School.HARM, False) == circle)
        return next(reached, "never")

    return circle, first(Class.WAR_MAGE), first(Class.DAY_MAGE)


def _spell(spell: Spell) -> tuple[str, str]:
    circles = "–".join(map(str, sorted({spell.lowest, spell.highest})))
    return f"{spell.name} ({'ritual' if spell.ritual else 'spell'} {circles})", spell.text


def _listed(entries: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- **{escaped(name)}**: {escaped(text)}" for name, text in entries)
