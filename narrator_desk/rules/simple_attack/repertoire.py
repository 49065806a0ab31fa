"""What a creature's weapons, magic and maneuvers are worth to its tactics."""

from functools import lru_cache

from msgspec import Struct

from narrator_desk.rules.melee import CAUGHT, mean
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import describe, figures, formulas, uses
from narrator_desk.rules.simple_attack.documents import Combatant, Magic, Npc, Training, Weapon
from narrator_desk.rules.simple_attack.powers import Aim, Does, Maneuver, Power, Step, When
from narrator_desk.rules.simple_attack.words import Class, Perk

WIDE = (Aim.AREA, Aim.EITHER, Aim.SEVERAL)

_D6 = 3.5
_LINGERS = 2
"""The rounds that harm by the round is expected to last."""
_CONDITION = 1
"""The damage that a new condition is taken to be worth."""
_HINDRANCES = (*c.PENALTIES, c.PRONE, c.STUNNED, c.ASLEEP, c.KNOCKED_OUT, c.SWAYED)
_BY_THE_ROUND = {c.LINGERING: 1, c.SHROUDED: _D6, c.MENDING: 1, c.SLOW_HEAL: _D6}
_GIVE = (Does.INFLICT, Does.HOBBLE)
_CURES = (c.MENDING, c.SLOW_HEAL)


class Option(Struct, frozen=True):
    known: Magic | Training
    power: Power
    pool: uses.Pool | None
    amount: float
    """Its likely damage or healing, besides that of a weapon."""
    swings: bool
    """Whether a weapon's damage comes with it."""
    gives: tuple[str, ...]

    def is_ready(self, user: Combatant) -> bool:
        return not self.pool or self.pool.left(user) > 0

    def is_borne_by(self, creature: Combatant) -> bool:
        return bool(figures.borne(creature, *self.gives))

    def worth(self, target: Combatant, blow: float, foes: int) -> float:
        if describe.element_of(self.known) in target.healed_by:
            return 0
        new = bool(self.gives) and not self.is_borne_by(target)
        each = self.amount + blow * self.swings + _CONDITION * new
        # An area deals half to each.
        reach = max(min(foes, CAUGHT) / 2, 1) if self.power.aim in WIDE else 1
        return each * reach / describe.rounds_of(self.known)


class Repertoire(Struct, frozen=True):
    cures: tuple[Option, ...] = ()
    """The quickest and strongest first."""
    harms: tuple[Option, ...] = ()
    unused: tuple[str, ...] = ()


_NOTHING = Repertoire()


def of(creature: Combatant) -> Repertoire:
    if not (creature.magic or creature.maneuvers):
        return _NOTHING
    tier = creature.tier if isinstance(creature, Npc) and creature.minion else 0
    return _sorted_out(creature.magic, creature.maneuvers, tuple(creature.levels.items()), tier)


def helps(power: Power) -> bool:
    return any(step.does is Does.HEAL or step.condition in _CURES for step in power.steps)


def best_weapon(creature: Combatant, target: Combatant) -> tuple[Weapon, float]:
    """With its likely damage."""
    best, most = figures.UNARMED, 0.0
    for weapon in figures.weapons(creature):
        damage = figures.base_damage(creature, weapon).amount + _D6 * weapon.dice
        if damage > most and weapon.element not in target.healed_by:
            best, most = weapon, damage
    return best, most


@lru_cache(maxsize=1024)
def _sorted_out(
    magic: tuple[Magic, ...],
    maneuvers: tuple[Training, ...],
    levels: tuple[tuple[Class, int], ...],
    minion_tier: int,
) -> Repertoire:
    """Takes only what the answer depends on, so that a wound does not spoil the cache."""
    user = Npc(name="", levels=dict(levels), minion=minion_tier > 0, tier=minion_tier)
    cures, harms, unused = [], [], []
    learned: tuple[Magic | Training, ...] = (*magic, *maneuvers)
    for known in learned:
        option = _option(user, known)
        if helps(option.power):
            cures.append(option)
        elif option.power.aim is not Aim.SELF and (option.amount or option.swings or option.gives):
            harms.append(option)
        elif option.power.name not in tuple(Perk):
            unused.append(describe.title(known))
    cures.sort(key=lambda cure: (describe.rounds_of(cure.known), -cure.amount))
    return Repertoire(tuple(cures), tuple(harms), tuple(unused))


def _option(user: Combatant, known: Magic | Training) -> Option:
    power, scale = describe.power_of(known), figures.scale(user, known)
    steps = [step for step in power.steps if not step.on_user]
    swings = any(step.does is Does.DAMAGE and step.amount == "[weapon]" for step in steps)
    plain = (step for step in steps if step.when is not When.CRIT and step.amount != "[weapon]")
    amount = sum(_likely(step, scale) for step in plain)
    cost = power.hp if isinstance(power, Maneuver) else 0
    given = (c.PENALTY if s.does is Does.HOBBLE else s.condition for s in steps if s.does in _GIVE)
    gives = tuple(each for each in given if each in _HINDRANCES or each in _BY_THE_ROUND)
    return Option(known, power, uses.of(user, known), max(amount - cost, 0), swings, gives)


def _likely(step: Step, scale: formulas.Scale) -> float:
    if step.does is Does.INFLICT:
        times = _LINGERS * _BY_THE_ROUND.get(step.condition, 0)
    else:
        times = {Does.DAMAGE: 1, Does.HEAL: 1, Does.HALF_DAMAGE: 0.5}.get(step.does, 0)
    return times and times * mean(formulas.fill(step.amount or "1", scale))
