"""What a creature's weapons, magic and maneuvers are worth to its tactics."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.effects import Condition, Status
from narrator_desk.model.figures import Operation
from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.formulas import Amount, Numbers
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine.interface import UseLimit
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import catalogue, costs, limits, sources
from narrator_desk.rules.simple_attack.abilities.power_types import Maneuver, Power
from narrator_desk.rules.simple_attack.documents import Combatant, Known, Magic, Weapon
from narrator_desk.rules.simple_attack.enums import Aim, Fact, Stat
from narrator_desk.rules.simulation_state import AREA_TARGETS

WIDE = (Aim.AREA, Aim.EITHER, Aim.SEVERAL)

_LINGERS = 2
"""The rounds that harm by the round is expected to last."""
_CONDITION = 1
"""The damage that a new condition is taken to be worth."""
_HINDRANCES = Stat.PENALTY, Stat.EXPOSURE, Stat.HELPLESS, Stat.HP


class Option(Struct, frozen=True):
    known: Known
    power: Power
    limit: UseLimit | None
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


def helps(documents: Documents, power: Power) -> bool:
    return any(isinstance(step, r.Heal) for step, _ in _harm_and_healing(documents, power.steps))


def deals_damage(documents: Documents, power: Power) -> bool:
    dealt = (step for step, _ in _harm_and_healing(documents, power.steps))
    return _strikes(power.steps) or any(isinstance(step, r.DealDamage) for step in dealt)


def best_weapon(
    documents: Documents, creature: Combatant, target: Combatant
) -> tuple[Weapon, float]:
    """With its likely damage."""
    best, most = figures.UNARMED, 0.0
    for weapon in figures.with_fists(documents, creature):
        damage = figures.likely_damage(documents, creature, weapon)
        if damage > most and weapon.element not in target.healed_by:
            best, most = weapon, damage
    return best, most


@lru_cache(maxsize=2048)
def options_of(opening: Documents, id: Id) -> Options:
    """Worked out once, so the documents must be ones that never change."""
    user = opening.get(id, Combatant)
    cures, harms, unused = [], [], []
    for known in user.known:
        option = _option(opening, user, known)
        power = option.power
        usable = power.aim is not Aim.PASSIVE and not (isinstance(power, Maneuver) and power.hours)
        if usable and helps(opening, power):
            cures.append(option)
        elif (
            usable
            and power.aim is not Aim.SELF
            and (option.amount or option.strikes or option.gives)
        ):
            harms.append(option)
        elif all(rule.on is Moment.USED for rule in power.rules):
            unused.append(catalogue.title(known))
    cures.sort(key=lambda cure: (cure.rounds, -cure.amount))
    return Options(tuple(cures), tuple(harms), tuple(unused))


def _option(documents: Documents, user: Combatant, known: Known) -> Option:
    source = sources.of_known(user, known)
    numbers = {**source.numbers, "hp_spent": 1}
    steps = [step for step in r.steps_on(source.rules, Moment.USED) if step.to != "self"]
    # Of what depends on a question, only the answer that the desk proposes is counted.
    usual = [step for step in steps if Fact.CRITICAL not in step.when]
    asked = {inner for step in usual if step.when for inner in r.inner_steps(step)}
    amount = 0.0
    for step, given in _harm_and_healing(documents, (s for s in usual if s not in asked)):
        stacks = _mean(given.stacks, lambda name: numbers.get(name, 0)) if given else 1
        each = _mean(step.amount, lambda name: numbers.get(name, name == "stacks"))
        amount += each * stacks * (_LINGERS if given else 1)
    gives = tuple(
        condition.id
        for step in steps
        if (condition := _condition(documents, step))
        and (c.by_the_round(condition) or any(c.changes(condition, s) for s in _HINDRANCES))
    )
    limit, net = limits.of_known(user, known), max(amount - costs.hp_cost(known), 0)
    power, rounds = catalogue.power_of(known), catalogue.rounds_of(known)
    return Option(known, power, limit, net, _strikes(steps), gives, source.type, rounds)


def _harm_and_healing(
    documents: Documents, steps: Iterable[r.Step]
) -> Iterator[tuple[r.DealDamage | r.Heal, r.Give | None]]:
    """Each, with the step that gives it if it comes by the round."""
    for step in steps:
        if isinstance(step, r.DealDamage | r.Heal):
            yield step, None
        elif isinstance(step, r.Give) and (condition := _condition(documents, step)):
            yield from ((each, step) for each in c.by_the_round(condition)[:1])


def _condition(documents: Documents, step: r.Step) -> Condition | None:
    given = step.condition if isinstance(step, r.Give) else None
    return c.CONDITIONS.find(documents, Status("", given))


def _strikes(steps: Iterable[r.Step]) -> bool:
    """Whether a weapon's damage comes with it."""
    nothing = r.Modify(Stat.DAMAGE, 0, Operation.SET)
    return any(isinstance(s, r.Attack) and s.weapon and nothing not in s.bonuses for s in steps)


def _mean(amount: Amount, numbers: Numbers) -> float:
    """With each die at its middle: half of them just under it, and half just over."""

    def with_dice_at(offset: int) -> int:
        def throw(count: int, sides: int) -> list[int]:
            return [max(min((sides + offset) // 2, sides - 1), 1)] * count

        return formulas.value(amount, numbers, lambda dice: dice.roll(throw).total)

    return max(with_dice_at(1) + with_dice_at(2), 0) / 2
