"""Finding whom a power reaches, and playing its rules on them."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Status
from narrator_desk.model.figures import Operation
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.wording import pluralised
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine.interface import Happening, RuleSource, Use
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.missing_target import need_target
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.abilities import catalogue, circles, sources
from narrator_desk.rules.simple_attack.abilities.power_types import Power
from narrator_desk.rules.simple_attack.abilities.power_use import PowerUse
from narrator_desk.rules.simple_attack.documents import Combatant, Weapon
from narrator_desk.rules.simple_attack.enums import Aim, Fact, Stat, Wielding
from narrator_desk.rules.simple_attack.fight import action_economy, holds
from narrator_desk.rules.simple_attack.rolling import attacks, visibility

_WITH_A_WEAPON = r.Attack(Wielding.ANY)
_NO_DAMAGE = r.Modify(Stat.DAMAGE, 0, Operation.SET)


def attack(draft: Draft, actor: Id, targets: Sequence[Id], weapon: Weapon) -> None:
    need_target(draft, targets)
    aimed, source = tuple(targets), RuleSource(weapon.id, weapon.name, ())
    use = Use(aimed, details=PowerUse(None, act(draft, actor, ganging=True), weapon, spread=True))
    attacks.attack(
        Scope(draft, actor, source, Moment.USED, None, aimed, aimed, use), _WITH_A_WEAPON
    )


def untrained_move(draft: Draft, actor: Id, key: str, targets: Sequence[Id]) -> None:
    move, level = catalogue.MOVES[key], figures.level(draft.get(actor, Combatant))
    source = sources.of_power(key, move.name, move, circles.numbers(level, 1))
    perform(draft, actor, source, PowerUse(move, act(draft, actor, move.is_attack)), targets)


def act(draft: Draft, actor: Id, ganging: bool) -> tuple[Id, ...]:
    """Spend the action of the user and, for an attack, of as many of its gang as join in."""
    gang = action_economy.gang(draft, actor) if ganging else [actor]
    most = len(gang)
    count = draft.ask.amount("attackers", "Attackers", most, 1, most) if most > 1 else 1
    action_economy.act(draft, gang[:count])
    return tuple(gang[:count])


def harms(documents: Documents, power: Power) -> bool:
    """Whether to use it on someone is to attack them."""

    def hurts(step: r.Step) -> bool:
        if isinstance(step, r.Give):
            given = c.CONDITIONS.find(documents, Status("", step.condition))
            wide = power.aim in (Aim.AREA, Aim.EITHER)
            return bool(given and not given.helpful and (wide or given.stacking))
        return isinstance(step, r.DealDamage)

    return power.is_attack or any(hurts(step) for step in power.steps if step.to != "self")


def deals_damage(documents: Documents, power: Power) -> bool:
    """At once, with a weapon, or by the round."""

    def deals(step: r.Step) -> bool:
        if isinstance(step, r.Give):
            given = c.CONDITIONS.find(documents, Status("", step.condition))
            return bool(given and any(map(deals, c.by_the_round(given)[:1])))
        strikes = isinstance(step, r.Attack) and step.weapon and _NO_DAMAGE not in step.bonuses
        return bool(strikes) or isinstance(step, r.DealDamage)

    return any(map(deals, power.steps))


def perform(
    draft: Draft, actor: Id, source: RuleSource, use: PowerUse, targets: Sequence[Id]
) -> None:
    power = use.power
    assert power
    if _is_denied(draft, actor, source.name, power, targets):
        return
    aim = power.aim
    if aim is Aim.EITHER:
        aim = draft.ask.pick("shape", "Shape", (Aim.AREA, Aim.ONE), Aim.AREA)
    if aim is Aim.AREA:
        source = replace(source, facts=source.facts | {Fact.AREA})
    if power.is_attack and aim in (Aim.ONE, Aim.SELF):
        need_target(draft, targets)
        reached, use = tuple(targets), replace(use, spread=True)
        _flag_second_hold(draft, actor, power, targets[-1])
    else:
        reached = _reached(draft, actor, source, replace(power, aim=aim), targets)
        _announce(draft, actor, source, power, reached)
    if Fact.SPELL in source.facts:
        circle = {"spell_circle": source.numbers["circle"]}
        cast = Happening(actor, next(iter(reached), None), source.facts, numbers=circle)
        if triggers.fire(draft, cast, Moment.CASTS).cancelled:
            return
    triggers.use(draft, actor, source, Use(reached, draft.area, use))
    if reached and not power.is_attack and harms(draft, power):
        triggers.fire(draft, Happening(actor, reached[0], source.facts), Moment.ATTACKS)


def _announce(
    draft: Draft, actor: Id, source: RuleSource, power: Power, reached: Sequence[Id]
) -> None:
    names = ", ".join(draft.get(id, Combatant).name for id in reached)
    verb = "casts" if Fact.SPELL in source.facts else "uses"
    draft.narrate(
        actor, f"{verb} {source.name}" + ("" if reached in ((), (actor,)) else f" on {names}")
    )
    for id in reached if power.touch else ():
        visibility.flag_out_of_reach(draft, [actor], id)


def _is_denied(draft: Draft, actor: Id, name: str, power: Power, targets: Sequence[Id]) -> bool:
    """Movement magic can be denied, unless the narrator says that the place is left behind."""
    involved = [actor] if power.aim is Aim.SELF else [actor, *targets]
    for id in involved if power.travel else ():
        if modifiers.is_on(draft, creature := draft.get(id, Combatant), Stat.NO_TRAVEL):
            draft.flag(f"{creature.name} is denied escape, which stops {name}.")
            denied = draft.ask.whether("denied", "Escape is denied", True)
            if denied:
                draft.narrate(actor, f"gets nothing from {name}: escape is denied")
            return denied
    return False


def _flag_second_hold(draft: Draft, actor: Id, power: Power, target: Id) -> None:
    user = draft.get(actor, Combatant)
    given = (step.condition for step in power.steps if isinstance(step, r.Give))
    if user.status(c.GRAPPLING) and c.GRAPPLED in given:
        for other in holds.held_by(draft, actor):
            if other.id != target:
                draft.flag(f"{user.name} is already grappling {other.name}.")


def _reached(
    draft: Draft, actor: Id, source: RuleSource, power: Power, targets: Sequence[Id]
) -> tuple[Id, ...]:
    if power.aim in (Aim.SELF, Aim.PASSIVE):
        return (actor,)
    candidates = action_economy.possible_targets(draft, actor, targets)
    if power.aim is Aim.ONE:
        if harms(draft, power):
            need_target(draft, targets)
        last = targets[-1] if targets else actor
        return (draft.ask.choose("target", "Target", candidates, last),)
    likely = {*targets, *_whole_sides(draft, actor)}
    ticked = tuple(
        id
        for name, id in candidates.items()
        if (id in targets or not figures.is_gone(draft, draft.get(id, Combatant)))
        and draft.ask.whether(id, name, id in likely)
    )
    on_the_ground = draft.area and any(isinstance(step, r.LayZone) for step in power.steps)
    if not ticked and power.steps and not on_the_ground:
        raise Refusal(f"Tick everyone whom {source.name} reaches.")
    if power.targets:
        most = Scope(draft, actor, source, Moment.USED).value(power.targets, "Targets")
        if len(ticked) > most:
            draft.flag(f"{source.name} reaches only {pluralised(most, 'target')}.")
    return ticked


def _whole_sides(draft: Draft, actor: Id) -> list[Id]:
    """One tick for all the foes, and one for all the allies."""
    fight = action_economy.fight_of(draft, actor)
    own = fight and fight.member(actor)
    if not fight or not own:
        return []
    foes, allies = draft.ask.whether("foes", "All foes"), draft.ask.whether("allies", "All allies")
    return [
        each.creature
        for each in fight.roster
        if (foes and each.side.opposes(own.side)) or (allies and each.side is own.side)
    ]
