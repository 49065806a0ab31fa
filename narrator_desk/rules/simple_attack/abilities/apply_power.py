"""Carrying out a power's steps on those whom it reached."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, GiveCondition, Healing, Status, Timer, Until
from narrator_desk.model.events import Noted
from narrator_desk.model.wording import pluralised
from narrator_desk.rules import statuses, timers
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import descriptions, figures, outcomes
from narrator_desk.rules.simple_attack.abilities import amounts, formulas, seals
from narrator_desk.rules.simple_attack.abilities.power_types import Spell, Step
from narrator_desk.rules.simple_attack.constants import MAX_PENALTY, ONE_ATTACK, RANGES
from narrator_desk.rules.simple_attack.documents import Combatant, Magic
from narrator_desk.rules.simple_attack.enums import Verb, When
from narrator_desk.rules.simple_attack.house_rules import FEET_PER_TILE
from narrator_desk.rules.simple_attack.rolling.attacks import Hit, PowerUse

Hits = Sequence[Hit]


def apply(draft: Draft, use: PowerUse, hits: Hits) -> None:
    if any(_is_resistible(draft, use, step) for step in use.power.steps):
        hits = [_with_resistance(draft, use, hit) for hit in hits]
    for step in use.power.steps:
        reached = [hit for hit in hits if _applies(draft, use, step, hit)]
        if reached and step.on_user:
            reached = [Hit(use.actor)]
        if reached:
            _STEPS[step.does](draft, use, step, reached)
    if use.weapon and use.weapon.penalty and hits:
        step = Step(Verb.INFLICT, str(use.weapon.penalty), c.PENALTY, "1 round")
        _inflict(draft, use, step, hits)


def _is_resistible(draft: Draft, use: PowerUse, step: Step) -> bool:
    if step.on_user or not (use.area or use.power.mental):
        return False
    if step.does is Verb.INFLICT:
        rule = c.CONDITIONS.find(draft, GiveCondition("", step.condition))
        harmful = not (rule and rule.helpful)
        return step.condition in c.HARMFUL_AMOUNTS or (use.power.mental and harmful)
    return step.does in (Verb.DAMAGE, Verb.HALF_DAMAGE) or (
        use.power.mental and step.does is Verb.TELL
    )


def _with_resistance(draft: Draft, use: PowerUse, hit: Hit) -> Hit:
    return replace(hit, resistance=amounts.resistance(draft, use, draft.get(hit.target, Combatant)))


def _applies(draft: Draft, use: PowerUse, step: Step, hit: Hit) -> bool:
    if step.when is not When.HIT and (step.when is When.CRIT) != (hit.crits > 0):
        return False
    if not step.needs:
        return True
    needed = formulas.roll(draft.ask, "needed", "Penalty needed", step.needs, use.scale)
    return figures.penalty(draft, draft.get(hit.target, Combatant)).value >= needed


def _amounts(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> list[tuple[Id, int]]:
    """The amount for each target. An area rolls once for all."""
    if not use.area:
        return [(each.target, amounts.total(draft, use, step, each)) for each in hits]
    whole = amounts.total(draft, use, step, hits[0])
    share = amounts.area_share(draft, use, whole)
    if share != whole:
        draft.tell(Noted(f"{whole} over an area is {share} each."))
    return [(each.target, share) for each in hits]


def _damage(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    if use.weapon and not use.weapon.damage:
        return
    for hit, (id, amount) in zip(hits, _amounts(draft, use, step, hits), strict=True):
        left, why = amounts.resisted(hit, amount)
        outcomes.hurt(draft, id, Damage(left, use.element), use.actor, why)


def _heal(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    for id, amount in _amounts(draft, use, step, hits):
        if draft.get(id, Combatant).undead and isinstance(use.power, Spell):
            outcomes.hurt(draft, id, Damage(amount), use.actor, "Heal magic harms the undead")
        else:
            outcomes.heal(draft, id, Healing(amount), use.actor)


def _inflict(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    amount, timer = max(amounts.roll(draft, use, step), 1), _timer(draft, use, step)
    if step.condition in (c.LINGERING, c.MENDING):
        amount = amounts.area_share(draft, use, amount)
    for hit in hits:
        target, stacks = draft.get(hit.target, Combatant), amount
        if step.condition == c.ENTOMBED and figures.can_act(draft, target):
            draft.flag(f"{target.name} is not unconscious.")
        if step.condition in c.PENALTIES:
            stacks = amounts.penalty(use, step, amount, hit)
        if step.condition in c.HARMFUL_AMOUNTS:
            stacks, _ = amounts.resisted(hit, stacks)
        elif hit.resistance >= amounts.strength(use) and _is_resistible(draft, use, step):
            stacks = 0
        if stacks:
            guarded = hit.defended and step.condition == c.SHROUDED
            condition = c.GUARDED_SHROUD if guarded else step.condition
            _give(draft, use, target.id, condition, stacks, timer, step.says)
        else:
            draft.narrate(target, f"resists {use.name}")


def _timer(draft: Draft, use: PowerUse, step: Step) -> Timer | None:
    lasts = formulas.duration(step.lasts, use.scale)
    if not lasts or (lasts == ONE_ATTACK and step.condition in c.USED_UP):
        return None
    return Timer(count=formulas.rounds(draft.ask, step.lasts, use.scale))


def _give(
    draft: Draft,
    use: PowerUse,
    id: Id,
    condition: Id,
    stacks: int,
    timer: Timer | None,
    way: str = "",
) -> None:
    rule = c.CONDITIONS.find(draft, GiveCondition("", condition))
    name = rule.name if rule and not rule.separate else use.bare_name
    element = use.element if condition in c.ELEMENTAL else way
    target = draft.get(id, Combatant)
    if condition in (c.PENALTY, c.FEAR):
        name = f"{name} {condition}"
    elif rule and condition in c.ESCAPABLE:
        name = rule.name
    elif condition == c.SEALED:
        what, element = seals.choose(draft, target, limb=bool(way))
        name = f"Sealed: {what}".removesuffix(": ")
    for old in figures.statuses_of(target, condition):
        if condition == c.GRAPPLED and old.source == use.actor:
            statuses.put(draft, id, replace(old, stacks=old.stacks + stacks))
            draft.narrate(target, f"is now grappled at −{min(old.stacks + stacks, MAX_PENALTY)}")
            return
        if rule and not rule.stacking and (condition != c.SEALED or old.type == element):
            if _outlasts(old, timer):
                draft.narrate(target, f"stays {old.name}, which lasts longer")
                return
            if rule.separate:
                statuses.remove(draft, id, old.key)
    given = GiveCondition(name, rule.id if rule else None, stacks, timer, element)
    outcomes.apply(draft, id, given, use.actor)


def _outlasts(old: Status, timer: Timer | None) -> bool:
    """What has no timer lasts for good, unless it works only once."""
    once = old.condition in c.USED_UP
    if not timer:
        return once and bool(old.timer)
    if not old.timer:
        return not once
    return old.timer.until is Until.ROUNDS and old.timer.count > timer.count


def _lift(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    """End a condition or, with an amount, that many of its stacks in all."""
    amount = amounts.roll(draft, use, step)
    for hit in hits:
        left = amount
        for status in figures.statuses_of(draft.get(hit.target, Combatant), step.condition):
            if not step.amount or left > 0:
                statuses.remove(draft, hit.target, status.key, left if step.amount else None)
            left -= status.stacks


def _move(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    for id, feet in _amounts(draft, use, step, hits):
        tiles = pluralised(feet // FEET_PER_TILE.value(draft), "tile")
        draft.narrate(id, f"is moved {feet} ft ({tiles})")


def _hobble(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    for id, rounds in _amounts(draft, use, step, hits):
        _give(draft, use, id, c.PENALTY, 1, Timer(count=max(rounds, 1)))


def _slay(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    for hit in hits:
        target = draft.get(hit.target, Combatant)
        if draft.ask.whether(f"slay {target.id}", f"{target.name} is destroyed", True):
            outcomes.set_dead(draft, target.id, True)


def _raise(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    rounds = formulas.rounds(draft.ask, step.lasts or "[circle]", use.scale)
    question = f"Dead under {timers.rounds_text(rounds, TIME_UNITS)}"
    for hit in hits:
        target = draft.get(hit.target, Combatant)
        if not target.dead:
            draft.flag(f"{target.name} is not dead.")
        elif target.status(c.SOUL_DENIED) or not draft.ask.whether("recent", question, True):
            draft.narrate(target.id, "cannot be called back")
        else:
            outcomes.set_dead(draft, target.id, False)


def _teleport(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    near, far = (formulas.look_up(RANGES, f"[circle{by}]", use.scale) for by in ("-1", "+1"))
    further = draft.ask.position("reach", "How far", (f"{near} range", f"{far} range"))
    reach, errs_on = (far, 3) if further else (near, 1)
    (face,) = draft.ask.dice(f"error {errs_on}", f"Error on {errs_on} or less", 1).values
    how = "goes astray" if face <= errs_on else "arrives safely"
    draft.narrate(use.actor, f"teleports at {reach} range, and {how}")


def _counter(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    for hit in hits:
        ritual = draft.get(hit.target, Combatant).ritual
        known = ritual.known if ritual and isinstance(ritual.known, Magic) else None
        circle = draft.ask.amount("circle", "Circle to counter", known.circle if known else 1, 1, 5)
        stopped = circle <= amounts.roll(draft, use, step)
        draft.narrate(hit.target, "has its magic stopped" if stopped else "is too strong to stop")
        if stopped and known:
            outcomes.break_ritual(draft, hit.target)


def _read_defenses(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    for hit in hits:
        seen = draft.get(hit.target, Combatant).defenses[: amounts.roll(draft, use, step)]
        names = ", ".join(each.name for each in seen)
        draft.narrate(hit.target, f"has a Defense against {names or 'nothing'}")


def _read_abilities(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    for hit in hits:
        lines = descriptions.statblock(draft.get(hit.target, Combatant))
        known = "; ".join(f"{heading}: {text}" for heading, text in lines)
        draft.narrate(hit.target, f"is known through and through. {known}".rstrip("."))


def _tell(draft: Draft, use: PowerUse, step: Step, hits: Hits) -> None:
    says = step.says.replace("{}", str(amounts.roll(draft, use, step)))
    for hit in hits:
        resists = use.power.mental and hit.resistance >= amounts.strength(use)
        draft.narrate(
            hit.target, f"resists {use.name}" if resists else says or f"is affected by {use.name}"
        )


_STEPS: dict[Verb, Callable[[Draft, PowerUse, Step, Hits], None]] = {
    Verb.DAMAGE: _damage,
    Verb.HALF_DAMAGE: _damage,
    Verb.HEAL: _heal,
    Verb.INFLICT: _inflict,
    Verb.LIFT: _lift,
    Verb.MOVE: _move,
    Verb.HOBBLE: _hobble,
    Verb.SLAY: _slay,
    Verb.RAISE: _raise,
    Verb.TELEPORT: _teleport,
    Verb.COUNTER: _counter,
    Verb.READ_DEFENSES: _read_defenses,
    Verb.READ_ABILITIES: _read_abilities,
    Verb.TELL: _tell,
}
