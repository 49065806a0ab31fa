"""A creature's weapons, spells, traits and gear, sorted by what its tactics can do with them."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.effects import Damage, Effect, Modify
from narrator_desk.rules.mythlight import figures, level_scaling, outcomes
from narrator_desk.rules.mythlight.abilities import powers, suggested_effects
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Power, Spell, Weapon
from narrator_desk.rules.mythlight.conditions import CONDITIONS, TAUNT
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import ActionType, EffectDuration, Stat
from narrator_desk.rules.mythlight.rolling import attacks
from narrator_desk.rules.simulation_state import mean


class Option(Struct, frozen=True):
    ability: Weapon | Power
    damage: tuple[Damage, ...] = ()
    """What it is likely to deal."""
    gives: tuple[str, ...] = ()
    """The keys of the statuses that it gives, and that matter where nobody moves."""
    mana: int = 0
    attack: bool = True
    """Whether it is one of the turn's attacks."""
    wide: bool = False
    free: bool = False

    def is_new_to(self, creature: Combatant) -> bool:
        return bool(self.gives) and not all(map(creature.status, self.gives))


class Options(Struct, frozen=True):
    harms: tuple[Option, ...]
    cures: tuple[Option, ...]
    """The strongest first."""
    buffs: tuple[Option, ...]
    unused: tuple[str, ...]


@lru_cache(maxsize=2048)
def options_of(opening: Documents, id: Id) -> Options:
    """Worked out once, so the documents must be ones that never change."""
    creature = opening.get(id, Combatant)
    weapons = creature.weapons or (attacks.UNARMED,)
    harms = [Option(each, _likely(each), _gives(opening, each, helpful=False)) for each in weapons]
    cures, buffs, unused = [], [], []
    level = figures.level(opening, creature)
    for held in creature.powers():
        # Without what their text suggests, a newly imported caster would have no spell to cast.
        as_read = suggested_effects.accepted(held) if isinstance(held, Spell) else held
        power = level_scaling.outcome_at(as_read, level)
        if not _can_use(creature, power):
            unused += [power.name] * _is_missed(power)
        elif harm := _harm(opening, creature, power, weapons[0]):
            harms.append(harm)
        elif power.healing:
            cures.append((power.healing, _option(creature, power)))
        elif gives := _gives(opening, power, helpful=True):
            buffs.append(replace(_option(creature, power), gives=gives))
        else:
            unused.append(power.name)
    strongest = (cure for _, cure in sorted(cures, key=lambda each: -each[0]))
    return Options(tuple(harms), tuple(strongest), tuple(buffs), tuple(unused))


@lru_cache(maxsize=8192)
def damages(opening: Documents, attacker: Id, target: Id) -> list[int]:
    """What each of its harms is likely to do to this target, by its Weaknesses and the like."""
    victim = opening.get(target, Combatant)
    return [
        sum(outcomes.after_resistance(victim, part)[0] for part in option.damage)
        for option in options_of(opening, attacker).harms
    ]


def _can_use(creature: Combatant, power: Power) -> bool:
    if isinstance(power, Spell) and power.level > figures.highest_spell_level(creature):
        return False
    return powers.is_usable(power) and power.use not in (ActionType.REACTION, ActionType.AT_REST)


def _is_missed(power: Power) -> bool:
    """What works just by being had is not, nor is plain gear."""
    if powers.is_usable(power):
        return True
    return not (power.effects or isinstance(power, Gear) or figures.grants_mana(power))


def _harm(documents: Documents, user: Combatant, power: Power, weapon: Weapon) -> Option | None:
    gives = _gives(documents, power, helpful=False)
    if power.span is EffectDuration.ONE_ATTACK:
        aided = (Damage(len(power.effects)),)
        return Option(power, _likely(weapon) + _likely(power) + aided, gives, _mana(user, power))
    bonus = figures.spell_damage(documents, user).value if isinstance(power, Spell) else 0
    option = _option(user, power, rolled=not power.resist)
    option = replace(option, damage=_likely(power, bonus), gives=gives)
    # What costs nothing and has no limit would never stop.
    endless = option.free and not (option.attack or option.mana or power.uses)
    return option if (power.damage or gives) and not endless else None


def _option(user: Combatant, power: Power, rolled: bool = False) -> Option:
    attack = rolled or power.use is ActionType.ATTACK
    free = power.use in (ActionType.FREE, ActionType.PASSIVE)
    return Option(power, (), (), _mana(user, power), attack, bool(power.area), free)


def _mana(user: Combatant, power: Power) -> int:
    cost = power.level if isinstance(power, Spell) else power.mana
    return cost if isinstance(user, Character) else 0


def _likely(ability: Weapon | Power, bonus: int = 0) -> tuple[Damage, ...]:
    return tuple(
        Damage(round(mean(part.amount)) + (0 if place else bonus), part.type)
        for place, part in enumerate(ability.damage)
    )


def _gives(documents: Documents, ability: Weapon | Power, helpful: bool) -> tuple[str, ...]:
    """A power's own effects help if they are for its owner, and harm if they are resisted."""
    found = (CONDITIONS.find(documents, each) for each in ability.inflicts)
    rules = (each for each in found if each and each.helpful == helpful)
    keys = [each.id for each in rules if each.id == TAUNT or _affect_combat(each.effects)]
    lasting = EffectDuration.TIMED, EffectDuration.TOGGLED
    if isinstance(ability, Power) and ability.span in lasting and _affect_combat(ability.effects):
        own = not (ability.range or ability.resist)
        keys += [powers.tag_key(ability)] * bool(own if helpful else ability.resist)
    return tuple(keys)


def _affect_combat(effects: Iterable[Effect]) -> bool:
    return any(not isinstance(each, Modify) or each.figure != Stat.MOVEMENT for each in effects)
