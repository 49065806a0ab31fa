"""What a creature's weapons, magic and maneuvers are worth to its tactics."""

from functools import lru_cache

from msgspec import Struct

from narrator_desk.model.documents import Documents, Id
from narrator_desk.refusal import Refusal
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import descriptions, figures
from narrator_desk.rules.simple_attack.abilities import formulas, uses
from narrator_desk.rules.simple_attack.abilities.power_types import WEAPON, Maneuver, Power, Step
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic, Training, Weapon
from narrator_desk.rules.simple_attack.enums import Aim, Perk, Verb, When
from narrator_desk.rules.simulation_state import AREA_TARGETS, mean

WIDE = (Aim.AREA, Aim.EITHER, Aim.SEVERAL)

_D6 = 3.5
_LINGERS = 2
"""The rounds that harm by the round is expected to last."""
_CONDITION = 1
"""The damage that a new condition is taken to be worth."""
_HINDRANCES = (*c.PENALTIES, c.PRONE, c.STUNNED, c.ASLEEP, c.KNOCKED_OUT, c.SWAYED)
_BY_THE_ROUND = {c.LINGERING: 1, c.SHROUDED: _D6, c.MENDING: 1, c.SLOW_HEAL: _D6}
_GIVE = (Verb.INFLICT, Verb.HOBBLE)
_CURES = (c.MENDING, c.SLOW_HEAL)


class Option(Struct, frozen=True):
    known: Known
    power: Power
    limit: uses.UseLimit | None
    amount: float
    """Its likely damage or healing, besides that of a weapon."""
    strikes: bool
    """Whether a weapon's damage comes with it."""
    gives: tuple[str, ...]
    element: str
    rounds: int

    def is_ready(self, user: Combatant) -> bool:
        if isinstance(self.known, Magic) and self.known.dose:
            return self.known in user.magic
        return not self.limit or self.limit.left(user) > 0

    def is_on(self, creature: Combatant) -> bool:
        return bool(figures.statuses_of(creature, *self.gives))

    def worth(self, target: Combatant, weapon_damage: float, foes: int) -> float:
        if self.element in target.healed_by:
            return 0
        new = bool(self.gives) and not self.is_on(target)
        each = self.amount + weapon_damage * self.strikes + _CONDITION * new
        # An area deals half to each.
        reach = max(min(foes, AREA_TARGETS) / 2, 1) if self.power.aim in WIDE else 1
        return each * reach / self.rounds


class Options(Struct, frozen=True):
    cures: tuple[Option, ...]
    """The quickest and strongest first."""
    harms: tuple[Option, ...]
    unused: tuple[str, ...]


def helps(power: Power) -> bool:
    return any(step.does is Verb.HEAL or step.condition in _CURES for step in power.steps)


def best_weapon(creature: Combatant, target: Combatant) -> tuple[Weapon, float]:
    """With its likely damage."""
    best, most = figures.UNARMED, 0.0
    for weapon in figures.with_fists(creature):
        damage = figures.likely_damage(creature, weapon)
        if damage > most and weapon.element not in target.healed_by:
            best, most = weapon, damage
    return best, most


@lru_cache(maxsize=2048)
def options_of(opening: Documents, id: Id) -> Options:
    """Worked out once, so the documents must be ones that never change."""
    user = opening.get(id, Combatant)
    cures, harms, unused = [], [], []
    learned: tuple[Known, ...] = (*user.magic, *user.maneuvers)
    for known in learned:
        try:
            option = _option(user, known)
        except Refusal:
            # Its dice cannot be rolled, as those of a Burst below its lowest circle.
            unused.append(descriptions.title(known))
            continue
        if isinstance(option.power, Maneuver) and option.power.hours:
            unused.append(descriptions.title(known))
        elif helps(option.power):
            cures.append(option)
        elif option.power.aim is not Aim.SELF and (option.amount or option.strikes or option.gives):
            harms.append(option)
        elif not (isinstance(known, Training) and known.maneuver in tuple(Perk)):
            unused.append(descriptions.title(known))
    cures.sort(key=lambda cure: (cure.rounds, -cure.amount))
    return Options(tuple(cures), tuple(harms), tuple(unused))


def _option(user: Combatant, known: Known) -> Option:
    power, scale = descriptions.power_of(known), figures.scale(user, known)
    steps = [step for step in power.steps if not step.on_user]
    strikes = any(step.does is Verb.DAMAGE and step.amount == WEAPON for step in steps)
    plain = (step for step in steps if step.when is not When.CRIT and step.amount != WEAPON)
    amount = sum(_likely(step, scale) for step in plain)
    cost = power.hp if isinstance(power, Maneuver) else 0
    given = (c.PENALTY if s.does is Verb.HOBBLE else s.condition for s in steps if s.does in _GIVE)
    gives = tuple(each for each in given if each in _HINDRANCES or each in _BY_THE_ROUND)
    limit, net = uses.limit_of(user, known), max(amount - cost, 0)
    element, rounds = descriptions.element_of(known), descriptions.rounds_of(known)
    return Option(known, power, limit, net, strikes, gives, element, rounds)


def _likely(step: Step, scale: formulas.Scale) -> float:
    if step.does is Verb.INFLICT:
        times = _LINGERS * _BY_THE_ROUND.get(step.condition, 0)
    else:
        times = {Verb.DAMAGE: 1, Verb.HEAL: 1, Verb.HALF_DAMAGE: 0.5}.get(step.does, 0)
    return times and times * mean(formulas.fill(step.amount or "1", scale))
