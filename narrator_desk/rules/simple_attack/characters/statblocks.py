"""NPCs by role and rank: minions by their tier, and the others built like characters."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import sqrt
from statistics import mean

import msgspec
from msgspec.structs import replace

from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Documents, Id, Value, new_id
from narrator_desk.model.name_search import name_key
from narrator_desk.model.npc_ranks import CombatRole, Rank
from narrator_desk.refusal import Refusal
from narrator_desk.resource_paths import resource
from narrator_desk.rules.engine.summons import all_statblocks
from narrator_desk.rules.simple_attack import descriptions, figures
from narrator_desk.rules.simple_attack.abilities import catalogue
from narrator_desk.rules.simple_attack.abilities.power_types import ELEMENT
from narrator_desk.rules.simple_attack.characters import classes, level_and_learn
from narrator_desk.rules.simple_attack.constants import MAX_LEVEL, tier
from narrator_desk.rules.simple_attack.documents import (
    Combatant,
    Defense,
    Known,
    Magic,
    Npc,
    Training,
    Weapon,
)
from narrator_desk.rules.simple_attack.enums import Class, Element, School
from narrator_desk.rules.statblock_interface import ENTRIES_BY_RANK, Description, Outline

_FEROCITY = 2
"""The levels that each step adds to those of the party."""
_BOSS_LEVELS, _BOSS_HP = 4, 3
"""What a boss adds to its level, and how many times the hp of that level it has."""
_MOST_HP = 999
_CRITS, _A_CIRCLE, _A_LEVEL = 0.5, 2.5, 0.35
"""What `strength` reckons each to add to a round's damage. They make it agree with forecasts."""
_GANG, _BOSS_BLOWS, _NO_WAKING = 3, 1.7, 0.8
"""The minions that share one roll; a boss's blows in a round; what it costs to be out at 0 hp."""
_HEADINGS = "Abilities", "Nature", "Defenses"
_TRUE_MAGES = dict(zip(School, classes.MAGES, strict=True))


class _Role(Value, frozen=True):
    classes: tuple[Class, ...]
    """The first has two thirds of its levels."""
    ranged: bool = False
    defenses: tuple[str, ...] = ()
    miss_chance: int = 0


class _Roles(Value, frozen=True):
    roles: Mapping[CombatRole, _Role]
    boss: Training
    """What every boss can do."""


def build(documents: Documents, outline: Outline) -> Npc:
    role, most = _roles().roles[outline.role], ENTRIES_BY_RANK[outline.rank]
    theirs = [figures.level(documents.get(each.id, Combatant)) for each in party(documents)]
    level = min(max(round(mean(theirs or [1])) + _FEROCITY * outline.ferocity, 1), MAX_LEVEL)
    magic = [_magic(name) for name in outline.spells]
    main, *others = role.classes
    if magic:
        mage = _TRUE_MAGES[catalogue.spell_of(magic[0]).school]
        main, others = (mage, []) if main in classes.MAGES else (main, [mage])
    second = {each: (level + 1) // 3 or int(outline.rank is Rank.BOSS) for each in others}
    levels = {main: max(level - sum(second.values()), 1)} | {c: n for c, n in second.items() if n}
    weapon = Weapon(
        name=outline.weapon,
        damage=tier(level),
        ranged=role.ranged,
        favored=main is Class.SOLDIER,
        element=outline.harm if outline.harm in tuple(Element) else "",
    )
    npc = Npc(name=outline.name, levels=levels, weapons=(weapon,), miss_chance=role.miss_chance)
    if outline.rank is Rank.BOSS:
        npc = with_rank(documents, npc, Rank.BOSS)
    if outline.rank is not Rank.MINION:
        due = role.defenses[: figures.weak_defenses_due(npc)]
        npc = replace(npc, defenses=tuple(map(Defense, due)))
    trainings = [_training(documents, name) for name in outline.abilities]
    maneuvers = (*tuple(_due(documents, npc, trainings))[:most], *npc.maneuvers)
    npc = replace(npc, maneuvers=maneuvers, magic=tuple(_castable(npc, magic))[:most])
    return with_rank(documents, npc, outline.rank)


def rank(npc: Creature) -> Rank:
    assert isinstance(npc, Npc)
    return Rank.MINION if npc.minion else Rank.BOSS if npc.boss else Rank.STANDARD


def with_rank(documents: Documents, npc: Creature, new: Rank) -> Npc:
    """A maximum that the sheet states keeps its proportion to the usual one."""
    assert isinstance(npc, Npc)
    if new is (old := rank(npc)):
        return npc
    changed = _as_major(npc) if npc.minion else npc
    if Rank.BOSS in (old, new):
        changed = _as_boss(changed, new is Rank.BOSS)
    if new is Rank.MINION:
        changed = _as_minion(changed)
    shift = tier(figures.level(changed)) - tier(figures.level(npc))
    changed = replace(changed, magic=tuple(_at(each, each.circle + shift) for each in npc.magic))
    was, now = _usual_hp(documents, npc), _usual_hp(documents, changed)
    hp = max(round((npc.stated_hp or was) * now / was), 1)
    by_rule = figures.full_hp(documents, replace(changed, stated_hp=0))
    return replace(changed, stated_hp=0 if hp == by_rule else hp)


def strength(documents: Documents, id: Id) -> float:
    creature = documents.get(id, Combatant)
    held = figures.weapons(documents, creature)
    damage = max(figures.likely_damage(documents, creature, each) for each in held) + _CRITS
    if figures.is_minion(creature):
        damage = (damage + _GANG - 1) / _GANG
    else:
        circles = (e.circle for e in creature.magic if catalogue.spell_of(e).school is School.HARM)
        damage = max(damage, _A_CIRCLE * max(circles, default=0))
        damage += _A_LEVEL * sum(creature.levels.values())
    if _roles().boss in creature.maneuvers:
        damage *= _BOSS_BLOWS
    if isinstance(creature, Npc):
        damage *= _NO_WAKING
    hp = figures.full_hp(documents, creature) * 5 / max(5 - creature.miss_chance, 1)
    return sqrt(max(hp, 1) * damage)


def health_range(documents: Documents, id: Id, count: int) -> tuple[int, int]:
    """A minion stays near its 2 hp a tier. The rulebook gives no figure for the others."""
    npc = documents.get(id, Npc)
    return (npc.tier, 3 * npc.tier) if npc.minion else (1, _MOST_HP)


def describe(documents: Documents, id: Id) -> Description:
    npc = documents.get(id, Npc)
    listed = dict(descriptions.statblock(documents, npc))

    def lines(known: Sequence[Known]) -> dict[str, str]:
        return {catalogue.title(e): descriptions.power_text(documents, npc, e) for e in known}

    return Description(
        "\n".join(f"{lead}: {listed[lead]}" for lead in _HEADINGS if lead in listed),
        listed["Attacks"],
        lines(npc.maneuvers),
        lines(npc.magic),
    )


@cache
def _roles() -> _Roles:
    return msgspec.json.decode(resource("roles", "simple-attack.json").read_bytes(), type=_Roles)


def _as_major(minion: Npc) -> Npc:
    """In the class that suits what it fights with."""
    major = replace(minion, minion=False)
    if minion.levels:
        return major
    which, weapons = Class.BLITZER, minion.weapons
    if minion.magic:
        which = _TRUE_MAGES[catalogue.spell_of(minion.magic[0]).school]
    elif weapons and weapons[0].ranged:
        which, weapons = Class.SOLDIER, (replace(weapons[0], favored=True), *weapons[1:])
    return replace(major, levels={which: figures.level(minion)}, weapons=weapons)


def _as_minion(major: Npc) -> Npc:
    flat = tier(figures.level(major))
    weapons = (
        replace(each, damage=each.damage and max(each.damage, flat)) for each in major.weapons
    )
    return replace(major, minion=True, tier=flat, levels={}, weapons=tuple(weapons))


def _as_boss(major: Npc, boss: bool) -> Npc:
    """Or as no boss. Its highest class gains or loses the levels."""
    levels, gift = dict(major.levels or {Class.BLITZER: 1}), _roles().boss
    main, room = max(levels, key=levels.__getitem__), max(MAX_LEVEL - sum(levels.values()), 0)
    levels[main] = max(levels[main] + (min(_BOSS_LEVELS, room) if boss else -_BOSS_LEVELS), 1)
    kept = tuple(each for each in major.maneuvers if each.id != gift.id)
    return replace(major, boss=boss, levels=levels, maneuvers=(*kept, gift) if boss else kept)


def _usual_hp(documents: Documents, npc: Npc) -> int:
    by_rule = max(figures.full_hp(documents, replace(npc, stated_hp=0)), 1)
    return by_rule * (_BOSS_HP if npc.boss else 1)


def _magic(name: str) -> Magic:
    for key, spell in catalogue.SPELLS.items():
        for element in Element if ELEMENT in spell.name else [""]:
            if name_key(spell.name.replace(ELEMENT, Element.label_of(element))) == name_key(name):
                return Magic(key, element=element)
    raise Refusal(f"There is no spell called “{name}”.")


def _training(documents: Documents, name: str) -> Training:
    """A listed maneuver, or else one that some statblock has."""
    npcs = (each for each in all_statblocks(documents) if isinstance(each, Npc))
    for each in *map(Training, catalogue.MANEUVERS), *(e for npc in npcs for e in npc.maneuvers):
        if name_key(catalogue.maneuver_of(each).name) == name_key(name):
            return replace(each, id=new_id())
    raise Refusal(f"There is no maneuver called “{name}”.")


def _due(documents: Documents, npc: Npc, trainings: Sequence[Training]) -> Iterator[Training]:
    """Those that its classes can teach it, and any that are its nature."""
    left = {each: classes.maneuvers_due(npc.levels, each) for each in classes.TEACHES}
    for each in trainings:
        discipline = catalogue.maneuver_of(each).discipline
        if left.get(discipline, 1) and not level_and_learn.why_out_of_reach(documents, npc, each):
            if discipline in left:
                left[discipline] -= 1
            yield each


def _castable(npc: Npc, magic: Sequence[Magic]) -> Iterator[Magic]:
    """Each at the highest circle that it can cast, and then each at the one below."""
    for below in 0, 1:
        for each in magic:
            spell = catalogue.spell_of(each)
            circle = min(classes.circle(npc.levels, spell.school, spell.ritual), spell.highest)
            if circle - below >= spell.lowest:
                yield replace(each, circle=circle - below, id=new_id())


def _at(magic: Magic, circle: int) -> Magic:
    spell = catalogue.spell_of(magic)
    return replace(magic, circle=min(max(circle, spell.lowest), spell.highest))
