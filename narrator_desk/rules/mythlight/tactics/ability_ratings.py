"""A creature's weapons, spells, traits and gear, sorted by what its tactics can do with them."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.effects import Damage, GiveCondition, status_key
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.phrases import Who
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight import figures, outcomes
from narrator_desk.rules.mythlight.abilities import costs, powers, read_rules
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Power, Spell, Weapon
from narrator_desk.rules.mythlight.conditions import CONDITIONS, TAUNT
from narrator_desk.rules.mythlight.documents import BLANK_CAMPAIGN, Combatant
from narrator_desk.rules.mythlight.enums import ActionType, Stat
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
    harms = [_weapon_option(opening, each) for each in weapons]
    cures, buffs, unused = [], [], []
    for power in creature.powers():
        scope = Scope(opening, id, powers.source_for(opening, creature, power))
        steps = read_rules.steps_on_targets(power)
        if not _can_use(creature, power):
            unused += [power.name] * _is_missed(power)
        elif harm := _harm(scope, creature, power, weapons[0]):
            harms.append(harm)
        elif healing := sum(scope.value(each.amount) for each in steps if isinstance(each, r.Heal)):
            cures.append((healing, _option(creature, power)))
        elif gives := _gives(opening, power, read_rules.used_steps(power), helpful=True):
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
        sum(outcomes.after_resistance(opening, victim, part)[0] for part in option.damage)
        for option in options_of(opening, attacker).harms
    ]


def _can_use(creature: Combatant, power: Power) -> bool:
    if isinstance(power, Spell) and power.level > figures.highest_spell_level(creature):
        return False
    return read_rules.is_usable(power) and power.use not in (
        ActionType.REACTION,
        ActionType.AT_REST,
    )


def _is_missed(power: Power) -> bool:
    """What works just by being had is not, nor is plain gear."""
    if read_rules.is_usable(power):
        return True
    return not (power.rules or isinstance(power, Gear) or figures.grants_mana(power))


def _weapon_option(documents: Documents, weapon: Weapon) -> Option:
    gives = _gives(documents, weapon, r.steps_on(weapon.rules, Moment.HITS), helpful=False)
    return Option(weapon, _likely(weapon), gives)


def _harm(scope: Scope, user: Combatant, power: Power, weapon: Weapon) -> Option | None:
    steps = read_rules.steps_on_targets(power)
    gives = _gives(scope.documents, power, steps, helpful=False)
    # Damage that falls whether or not it is resisted is written twice.
    dealt = dict.fromkeys(each for each in steps if isinstance(each, r.DealDamage))
    damage = tuple(Damage(scope.value(each.amount), each.type) for each in dealt)
    if read_rules.strikes_with_a_weapon(power):
        aided = Damage(sum(isinstance(each, r.Modify) for each in steps))
        return Option(
            power,
            (*_likely(weapon), *damage, aided),
            gives,
            costs.mana(BLANK_CAMPAIGN, user, power),
        )
    option = _option(user, power, rolled=not (power.sure or read_rules.has(power, r.Check)))
    # What costs nothing and has no limit would never stop.
    endless = option.free and not (option.attack or option.mana or power.uses)
    return (
        replace(option, damage=damage, gives=gives) if (damage or gives) and not endless else None
    )


def _option(user: Combatant, power: Power, rolled: bool = False) -> Option:
    attack = rolled or power.use is ActionType.ATTACK
    free = power.use in (ActionType.FREE, ActionType.PASSIVE)
    return Option(
        power, (), (), costs.mana(BLANK_CAMPAIGN, user, power), attack, bool(power.area), free
    )


def _likely(weapon: Weapon) -> tuple[Damage, ...]:
    return tuple(Damage(round(mean(part.amount)), part.type) for part in weapon.damage)


def _gives(
    documents: Documents, ability: Weapon | Power, steps: Iterable[r.Step], helpful: bool
) -> tuple[str, ...]:
    """Rules that a power grants help if they are for its owner, and harm if they are resisted."""
    resisted = isinstance(ability, Power) and read_rules.has(ability, r.Check)
    keys = []
    for step in steps:
        if isinstance(step, r.Grant) and _affect_combat(step.rules):
            own = step.to == Who.SELF or not (ability.range or resisted)
            if own if helpful else resisted:
                keys.append(status_key(GiveCondition(step.name or ability.name)))
        elif isinstance(step, r.Give):
            given = CONDITIONS.find(documents, GiveCondition("", step.condition))
            matters = given and (given.id == TAUNT or _affect_combat(given.rules))
            keys += [step.condition] if given and matters and given.helpful == helpful else []
    return tuple(keys)


def _affect_combat(rules: Iterable[r.Rule]) -> bool:
    steps = (step for rule in rules for step in rule.do if not isinstance(step, r.End))
    return any(not isinstance(each, r.Modify) or each.figure != Stat.MOVEMENT for each in steps)
