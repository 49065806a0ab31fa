"""What the eight classes give, with like abilities merged."""

from collections.abc import Iterator, Mapping

from narrator_desk.model.wording import pluralised
from narrator_desk.rules.simple_attack.constants import odd, tier
from narrator_desk.rules.simple_attack.enums import Class, Discipline, School

Levels = Mapping[Class, int]

MENTAL = (Class.SOLDIER, Class.GRAPPLER, Class.WAR_MAGE, Class.CURE_MAGE)
PHYSICAL = (Class.BLITZER, Class.TRICKSTER, Class.DAY_MAGE, Class.NIGHT_MAGE)
EXTRA_ATTACKS = (Class.SOLDIER, Class.GRAPPLER)
BLITZ = (Class.BLITZER, Class.TRICKSTER)
TEACHES = {Discipline.ART: Class.GRAPPLER, Discipline.TRICK: Class.TRICKSTER}

_ACCESS = {  # True, Fast, Slow
    School.HARM: (Class.WAR_MAGE, Class.DAY_MAGE, Class.NIGHT_MAGE),
    School.HEAL: (Class.CURE_MAGE, Class.DAY_MAGE, Class.NIGHT_MAGE),
    School.BUFF: (Class.DAY_MAGE, Class.CURE_MAGE, Class.WAR_MAGE),
    School.DEBUFF: (Class.NIGHT_MAGE, Class.WAR_MAGE, Class.CURE_MAGE),
}
MAGES = tuple(true for true, _, _ in _ACCESS.values())


def total_level(levels: Levels, classes: tuple[Class, ...]) -> int:
    return sum([levels.get(each, 0) for each in classes])


def casting_level(levels: Levels, school: School, ritual: bool) -> int:
    true, fast, slow = _ACCESS[school]
    partial = levels.get(slow if ritual else fast, 0)
    return levels.get(true, 0) + partial - tier(partial)


def circle(levels: Levels, school: School, ritual: bool) -> int:
    return tier(casting_level(levels, school, ritual))


def maneuvers_due(levels: Levels, discipline: Discipline) -> int:
    return odd(levels.get(TEACHES[discipline], 0))


def levels_text(levels: Levels) -> str:
    """Such as `Soldier 5/Blitzer 5`."""
    return "/".join(f"{name} {level}" for name, level in levels.items() if level)


def abilities(levels: Levels) -> list[str]:
    """The merged abilities, in the rulebook's wording."""
    found = list(_resistances(levels))
    if level := total_level(levels, EXTRA_ATTACKS):
        found.append(f"{level} per day +{pluralised(tier(level), 'attack')}")
    if level := levels.get(Class.SOLDIER, 0):
        found.append(f"{odd(level)} damage favored weapon")
    if level := total_level(levels, BLITZ):
        found.append(f"{tier(level)} per day +{tier(level)}d6 damage")
    if level := levels.get(Class.BLITZER, 0):
        found.append(f"{odd(level)} damage melee attacks")
    due = {each.label: maneuvers_due(levels, each) for each in TEACHES}
    found += [pluralised(count, label) for label, count in due.items() if count]
    return found + _magic(levels)


def _resistances(levels: Levels) -> Iterator[str]:
    mental, physical = tier(total_level(levels, MENTAL)), tier(total_level(levels, PHYSICAL))
    if mental == physical > 0:
        yield f"resists mental & physical AoE {mental}"
        return
    if mental:
        yield f"resist mental AoE {mental}"
    if physical:
        yield f"resist physical AoE {physical}"


def _magic(levels: Levels) -> list[str]:
    by_level: dict[int, list[str]] = {}
    for school in School:
        fast, slow = (casting_level(levels, school, ritual) for ritual in (False, True))
        modes = {"True": fast} if fast == slow else {"Fast": fast, "Slow": slow}
        for mode, level in modes.items():
            by_level.setdefault(level, []).append(f"{mode} {school}")
    return [
        f"Level {level} (circle {tier(level)}) {' and '.join(by_level[level])}"
        for level in sorted(by_level, reverse=True)
        if level
    ]
