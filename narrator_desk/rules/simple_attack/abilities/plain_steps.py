"""The language's steps, as this game's rules for areas, resistance and crits shape them."""

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.effects import Damage, Healing
from narrator_desk.model.events import Noted
from narrator_desk.model.figures import Term, sum_terms
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import shifts, steps
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.simple_attack import outcomes
from narrator_desk.rules.simple_attack.abilities import amounts
from narrator_desk.rules.simple_attack.abilities.power_use import use_of
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.rules.simple_attack.enums import Fact, Roll, Stat
from narrator_desk.rules.simple_attack.fight import waiting_dice
from narrator_desk.rules.simple_attack.house_rules import FEET_PER_TILE
from narrator_desk.rules.simple_attack.rolling import skills


def damage(scope: Scope, step: r.DealDamage) -> None:
    type = step.type or scope.source.type
    if not waiting_dice.put_off(scope, step.amount, type):
        for id, amount in _amounts(scope, step):
            deal(scope, id, Damage(amount, type))


def deal(scope: Scope, id: Id, damage: Damage) -> None:
    resisted = amounts.resistance(scope, id)
    why = f"{damage.amount} − {resisted} resisted" if resisted else ""
    left = replace(damage, amount=max(damage.amount - resisted, 0))
    # What a rule deals by itself is no part of the attack that set it off.
    part_of = scope.happening if scope.use else None
    outcomes.hurt(scope.draft, id, left, *doer_and_cause(scope, id), why, part_of)


def heal(scope: Scope, step: r.Heal) -> None:
    if waiting_dice.put_off(scope, step.amount, None):
        return
    for id, amount in _amounts(scope, step):
        doer, cause = doer_and_cause(scope, id)
        if Fact.SPELL in scope.source.facts and scope.draft.get(id, Combatant).undead:
            why = "Heal magic harms the undead"
            outcomes.hurt(scope.draft, id, Damage(amount), doer, cause, why)
        else:
            outcomes.heal(scope.draft, id, Healing(amount), doer, cause)


def doer_and_cause(scope: Scope, id: Id) -> tuple[Id | None, str]:
    status = scope.source.status
    doer = status.source if status and id == scope.owner else scope.owner
    return doer, "" if scope.moment is Moment.USED else scope.name


def shift(scope: Scope, step: r.Shift) -> None:
    """A token goes as many whole tiles as the feet make."""
    if not step.feet:
        shifts.shift(scope, step)
        return
    feet = amounts.roll(scope, step.tiles)
    tiles = feet // FEET_PER_TILE.value(scope.draft)
    placed = tuple(id for id in scope.recipients if tiles and Battlefield.under(scope.draft, id))
    for id in scope.recipients:
        if id not in placed:
            scope.draft.narrate(id, f"is moved {feet} ft")
    shifts.shift(replace(scope, recipients=placed), replace(step, tiles=tiles, feet=False))


def check(scope: Scope, step: r.Check) -> None:
    needed = scope.value(step.score) or skills.SUCCESS
    for id in scope.recipients:
        if step.feat == Roll.LUCK:
            label = f"{scope.name}: works on {needed} or more"
            passed = scope.draft.ask.dice(f"luck {needed}", label, 1).values[0] >= needed
        else:
            passed = skills.check(scope.draft, [id], harder=needed - skills.SUCCESS)
        here = replace(steps.on(scope, id), recipients=(id,))
        steps.play(here, step.passed if passed else step.failed)


def remind(scope: Scope, step: r.Remind) -> None:
    resisting = [id for id in scope.recipients if amounts.resists_whole(scope, id)]
    for id in resisting:
        scope.draft.narrate(id, f"resists {scope.name}")
    if len(resisting) < len(scope.recipients):
        steps.HANDLERS[r.Remind](scope, step)


def _amounts(scope: Scope, step: r.DealDamage | r.Heal) -> list[tuple[Id, int]]:
    """Each recipient's. An area rolls once for all."""
    draft, harms, found = scope.draft, isinstance(step, r.DealDamage), []
    for group in amounts.groups(scope, step.amount):
        victim = group.recipients[0] if harms and len(group.recipients) == 1 else None
        whole = amounts.roll(group, step.amount, victim)
        if scope.moment is Moment.USED and not use_of(scope).hit:
            whole = _reviewed(group, whole, harms)
        share = amounts.area_share(draft, scope, whole)
        if share != whole:
            draft.tell(Noted(f"{whole} over an area is {share} each."))
        found += [(id, share) for id in group.recipients if share]
    return found


def _reviewed(scope: Scope, amount: int, harms: bool) -> int:
    draft, terms = scope.draft, [Term("power", scope.name, amount)]
    if harms:
        terms += skills.terms(
            draft, draft.get(scope.owner, Combatant), Stat.DAMAGE, scope.happening
        )
    figure = draft.ask.review("amount", sum_terms("Damage" if harms else "Healing", terms, floor=0))
    if len(figure.terms) > 1:
        draft.tell(Noted(f"{figure.explain()}."))
    return figure.value
