"""Damage, healing, conditions and counters, applied to one creature."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import (
    ChangeCounter,
    Damage,
    GiveCondition,
    Healing,
    Outcome,
    Status,
)
from narrator_desk.model.events import OutcomeApplied, ref
from narrator_desk.model.figures import Term, half, sum_terms
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Resistance
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine import outcomes as moments
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import counters, dying, figures, gaining_conditions
from narrator_desk.rules.mythlight.conditions import POISON
from narrator_desk.rules.mythlight.documents import Combatant, Vehicle
from narrator_desk.rules.mythlight.enums import Counter, DamageType, Stat, Switch
from narrator_desk.rules.mythlight.events import Adjusted, Healed, Hurt
from narrator_desk.rules.mythlight.followers import hooks as followers


def apply(
    draft: Draft, id: Id, outcome: Outcome, source: Id | None = None, cause: str = ""
) -> None:
    match outcome:
        case Damage():
            hurt(draft, id, [outcome], source, cause)
        case Healing():
            heal(draft, id, outcome, source, cause)
        case GiveCondition():
            immune = _is_immune(draft, draft.get(id, Combatant), outcome)
            gaining_conditions.give(draft, id, outcome, source, cause, immune)
        case ChangeCounter():
            counters.adjust(draft, id, outcome, source, cause)


def hurt(
    draft: Draft,
    id: Id,
    parts: Sequence[Damage],
    source: Id | None = None,
    cause: str = "",
    part_of: Happening | None = None,
) -> tuple[Damage, ...]:
    """One hit, each part of which is weighed on its own. Returns what was taken."""
    if figures.is_down(draft, before := draft.get(id, Combatant)):
        if dying.is_worn_by_damage(draft, before):
            _hurt_the_unconscious(draft, before, parts, source, cause, part_of)
        elif not cause:
            draft.narrate(before, "is already down, and takes no damage")
        return ()
    coming = moments.damage_on_its_way(draft, id, parts, source, part_of)
    id = coming.target or id
    if coming.cancelled or figures.is_down(draft, creature := draft.get(id, Combatant)):
        return ()
    least = moments.health_left_at_a_drop(draft, coming) if _drops(draft, creature, coming) else 0
    creature = draft.get(id, Combatant)
    hurts = [_take(draft, id, part, source, cause, least) for part in coming.damage]
    told = followers.after_damage(draft, creature, hurts)
    first = len(draft.events)
    draft.events += told
    dying.on_health_change(draft, creature)
    hit = draft.get(id, Combatant)
    taken = [replace(part, amount=n.taken) for part, n in zip(coming.damage, hurts, strict=True)]
    guard_lost, health_lost = sum([e.guard_lost for e in hurts]), hurts[0].before - hurts[-1].after
    coming.numbers = {**coming.numbers, "guard_lost": guard_lost, "health_lost": health_lost}
    moments.damage_landed(draft, coming, taken, dropped=figures.is_down(draft, hit))
    if health_lost:
        triggers.fire(draft, coming, Moment.LOSES_HEALTH)
    if (hit.statuses or hit.fired) and (after := draft.find(id, Combatant)):
        draft.events[first] = _with_what_it_wore(told[0], before, hit, after)
    return coming.damage


def lose_health(
    draft: Draft, id: Id, amount: int, cause: str = "", facts: frozenset[str] = frozenset()
) -> None:
    """A price, not damage: Guard takes none of it, and no rule but those of a drop answers it."""
    if amount <= 0 or figures.is_down(draft, draft.get(id, Combatant)):
        return
    due = triggers.fire(draft, Happening(id, id, facts, amount=amount), Moment.WOULD_PAY_HEALTH)
    if due.cancelled or not (amount := due.amount):
        return
    creature = draft.get(id, Combatant)
    paying, before = Happening(id, id), figures.health(draft, creature)
    least = moments.health_left_at_a_drop(draft, paying) if amount >= before else 0
    after = _set_health(draft, draft.get(id, Combatant), max(before - amount, least))
    paid = Hurt(
        who=ref(creature),
        outcome=Damage(amount),
        source=id,
        taken=amount,
        before=before,
        after=after,
    )
    draft.tell(replace(paid, cause=cause))
    dying.on_health_change(draft, creature)
    moments.damage_landed(draft, paying, (), figures.is_down(draft, draft.get(id, Combatant)))
    paying.numbers = {"health_lost": before - after}
    triggers.fire(draft, paying, Moment.LOSES_HEALTH)


def bring_round(draft: Draft, id: Id, health: int, source: Id | None) -> None:
    """To just so much Health. It is no healing, so nothing raises or lessens it."""
    creature = draft.get(id, Combatant)
    if creature.dead:
        draft.flag(f"{creature.name} is dead.")
        return
    ends = figures.health(draft, creature), _set_health(draft, creature, health)
    draft.tell(Healed.new(creature, Healing(health), source, ends, pool=health_word(creature)))
    dying.on_health_change(draft, creature)


def soften(draft: Draft, id: Id, amount: int, source: Id | None) -> int:
    """Give back some of what the source has just dealt, Health first. Returns how much."""
    left = amount
    for place, hurt in reversed(list(enumerate(draft.events))):
        if isinstance(hurt, Hurt) and (hurt.who.id, hurt.source) == (id, source):
            health = min(left, hurt.before - hurt.after)
            guard = min(left - health, hurt.guard_lost)
            own, left = draft.get(id, Combatant), left - health - guard
            draft.put(replace(own, wounds=max(own.wounds - health, 0), guard=own.guard + guard))
            hurt = replace(hurt, after=hurt.after + health, guard_lost=hurt.guard_lost - guard)
            draft.events[place] = hurt
    return amount - left


def _hurt_the_unconscious(
    draft: Draft,
    creature: Combatant,
    parts: Sequence[Damage],
    source: Id | None,
    cause: str,
    part_of: Happening | None,
) -> None:
    """Whatever damage gets through is one Final Blow."""
    coming = moments.damage_on_its_way(draft, creature.id, parts, source, part_of)
    if coming.cancelled:
        return
    if coming.target and coming.target != creature.id:
        hurt(draft, coming.target, coming.damage, source, cause)
    elif any(after_resistance(draft, creature, part)[0] for part in coming.damage):
        blow = ChangeCounter(Counter.FINAL_BLOWS, 1)
        counters.adjust(draft, creature.id, blow, source, cause or "damage while unconscious")


def after_resistance(documents: Documents, creature: Combatant, damage: Damage) -> tuple[int, str]:
    """What is left after Weakness, Resistance and Immunity, and which of them it was."""

    def is_(how: Resistance, listed: tuple[str, ...]) -> bool:
        ruled = (how in modifiers.resistances(documents, creature, each) for each in damage.types)
        return any(ruled) or any(_among(each, listed) for each in damage.types)

    if is_(Resistance.IMMUNE, creature.immunities):
        return 0, "it is immune"
    weak = is_(Resistance.WEAK, creature.weaknesses)
    resists = is_(Resistance.RESISTANT, creature.resistances)
    if weak == resists:
        return damage.amount, ""
    return (half(3 * damage.amount), "it is weak") if weak else (half(damage.amount), "it resists")


def heal(
    draft: Draft,
    id: Id,
    healing: Healing,
    source: Id | None,
    cause: str = "",
    facts: frozenset[str] = frozenset(),
) -> None:
    if (creature := draft.get(id, Combatant)).dead:
        draft.narrate(creature, "is dead, and does not heal")
        return
    coming = moments.healing_on_its_way(draft, id, healing.amount, source, facts)
    creature, healing = draft.get(coming.target or id, Combatant), Healing(coming.amount)
    if coming.cancelled or creature.dead:
        return
    hindrances = modifiers.terms(draft, creature, Stat.HEALING)
    terms = Term("base", "", healing.amount), *hindrances
    amount = sum_terms(Stat.HEALING.label, terms, floor=0).value
    if followers.morale_of(draft, creature):
        counters.adjust(draft, creature.id, ChangeCounter(Counter.MORALE, amount), source, cause)
        return
    before = figures.health(draft, creature)
    after = _set_health(draft, creature, before + amount)
    if hindrances:
        cause = ", ".join(filter(None, (cause, *(f"{t.label} {t.shown()}" for t in hindrances))))
    pool = health_word(creature)
    draft.tell(Healed.new(creature, healing, source, (before, after), cause=cause, pool=pool))
    dying.on_health_change(draft, creature)
    moments.healing_landed(draft, coming, after - before, excess=before + amount - after)


def health_word(creature: Combatant) -> str:
    return "Durability" if isinstance(creature, Vehicle) else "Health"


def reverse(draft: Draft, event: OutcomeApplied) -> None:
    creature = draft.get(event.who.id, Combatant)
    match event:
        case Hurt() | Healed():
            health = figures.health(draft, creature) + event.before - event.after
            _set_health(draft, creature, health)
            if isinstance(event, Hurt):
                _restore(draft, event)
            dying.on_health_change(draft, creature)
        case Adjusted():
            back = ChangeCounter(event.counter, event.before - event.after)
            counters.change_quietly(draft, creature.id, back)


def _restore(draft: Draft, event: Hurt) -> None:
    """Take back all that a hit did besides costing Health."""
    creature = draft.get(event.who.id, Combatant)
    fired = {key: per for key, per in creature.fired.items() if key not in event.fired}
    draft.put(replace(creature, guard=creature.guard + event.guard_lost, fired=fired))
    if event.poison:
        statuses.remove(draft, creature.id, POISON, event.poison)
    for status in event.worn:
        _add_stacks(draft, creature.id, status)
    if shaken := event.morale:
        followers.shift_morale(draft, shaken.mount.id, shaken.before - shaken.after)


def _with_what_it_wore(event: Hurt, before: Combatant, hit: Combatant, after: Combatant) -> Hurt:
    """Note what a hit's rules have used up, so that taking it back can restore that too."""
    left = {each.key: each.stacks for each in after.statuses}
    lost = (replace(s, stacks=s.stacks - left.get(s.key, 0)) for s in hit.statuses)
    fired = tuple(key for key in after.fired if key not in before.fired)
    return replace(event, worn=tuple(each for each in lost if each.stacks > 0), fired=fired)


def _drops(documents: Documents, creature: Combatant, coming: Happening) -> bool:
    taken = sum([after_resistance(documents, creature, part)[0] for part in coming.damage])
    enough = taken - figures.guard(documents, creature) >= figures.health(documents, creature)
    enough = enough and not modifiers.is_on(documents, creature, Switch.STAYS_UP)
    return enough and not followers.morale_of(documents, creature)


def _take(draft: Draft, id: Id, damage: Damage, source: Id | None, cause: str, least: int) -> Hurt:
    creature = draft.get(id, Combatant)
    taken, why = after_resistance(draft, creature, damage)
    guard = figures.guard(draft, creature)
    guard_lost = min(taken, guard)
    before = figures.health(draft, creature)
    left = before if followers.morale_of(draft, creature) else before - (taken - guard_lost)
    unguarded = replace(creature, guard=guard - guard_lost)
    after = _set_health(draft, unguarded, max(left, least))
    poisons = damage.type.casefold() == DamageType.POISON and not damage.residual
    stacks = _poison(draft, id, taken, source) if poisons and taken else 0
    return Hurt(
        who=ref(creature),
        outcome=damage,
        source=source,
        taken=taken,
        why=why,
        cause=cause,
        guard_lost=guard_lost,
        before=before,
        after=after,
        poison=stacks,
        pool=health_word(creature),
    )


def _poison(draft: Draft, id: Id, stacks: int, source: Id | None) -> int:
    """The stacks that Poison damage leaves, once rules have had their say."""
    given = GiveCondition("Poison", POISON, stacks)
    if _is_immune(draft, draft.get(id, Combatant), given):
        return 0
    gain = Happening(source, id, amount=stacks, condition=POISON, given=given)
    if triggers.fire(draft, gain, Moment.WOULD_GAIN_CONDITION).cancelled or gain.amount <= 0:
        return 0
    _add_stacks(draft, id, Status(given.name, POISON, gain.amount, source=source))
    return gain.amount


def _set_health(draft: Draft, creature: Combatant, health: int) -> int:
    maximum = figures.max_health(draft, creature).value
    health = min(max(health, 0), maximum)
    draft.put(replace(creature, wounds=maximum - health))
    return health


def _add_stacks(draft: Draft, id: Id, added: Status) -> None:
    old = draft.get(id, Combatant).status(added.key)
    statuses.put(draft, id, replace(old, stacks=old.stacks + added.stacks) if old else added)


def _is_immune(documents: Documents, creature: Combatant, given: GiveCondition) -> bool:
    innate = modifiers.prevents(documents, creature, given.condition or "")
    known_as = (given.condition, given.name) if given.condition else ()
    return innate or any(_among(each, creature.immunities) for each in known_as)


def _among(name: str, names: tuple[str, ...]) -> bool:
    return any(name.casefold() == each.casefold() for each in names)
