"""Damage, healing, conditions and counters, applied to one creature."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import (
    ChangeCounter,
    Damage,
    Expiry,
    GiveCondition,
    Healing,
    Moment,
    Outcome,
    Status,
)
from narrator_desk.model.events import OutcomeApplied, ref
from narrator_desk.model.figures import Term, half, sum_terms
from narrator_desk.rules import statuses
from narrator_desk.rules.mythlight import counters, dying, figures
from narrator_desk.rules.mythlight.characters.species_and_paths import species_of
from narrator_desk.rules.mythlight.conditions import CONDITIONS, POISON
from narrator_desk.rules.mythlight.documents import Combatant, Vehicle
from narrator_desk.rules.mythlight.enums import Counter, DamageType, Stat
from narrator_desk.rules.mythlight.events import Adjusted, Healed, Hurt
from narrator_desk.rules.mythlight.fight import action_economy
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
            CONDITIONS.give(draft, id, outcome, source, immune)
        case ChangeCounter():
            counters.adjust(draft, id, outcome, source)


def apply_ticks(
    draft: Draft, id: Id, sources: Sequence[statuses.EffectSource], moment: Moment
) -> None:
    for cause, outcome in statuses.ticks(sources, moment):
        apply(draft, id, outcome, cause=cause)


def hurt(
    draft: Draft, id: Id, parts: Sequence[Damage], source: Id | None = None, cause: str = ""
) -> None:
    """One hit, each part of which is weighed on its own."""
    creature = draft.get(id, Combatant)
    if figures.is_down(draft, creature):
        if not cause:
            draft.narrate(creature, "is already down, and takes no damage")
        return
    least = 1 if _can_endure(draft, creature) else 0
    hurts = [_take(draft, id, part, source, cause, least) for part in parts]
    if any(hit.endured for hit in hurts):
        action_economy.update(draft, id, endured=True)
    worn = CONDITIONS.expiring(draft, creature, Expiry.STACK_WHEN_HURT)
    if felt := any(hit.taken for hit in hurts):
        hurts[0] = replace(hurts[0], worn=worn)
    draft.events += followers.after_damage(draft, creature, hurts)
    if felt and worn:
        CONDITIONS.wear_off(draft, id, Expiry.STACK_WHEN_HURT)
    dying.on_health_change(draft, creature)


def after_resistance(creature: Combatant, damage: Damage) -> tuple[int, str]:
    """What is left after Weakness, Resistance and Immunity, and which of them it was."""
    if _among(damage.type, creature.immunities):
        return 0, "it is immune"
    weak = _among(damage.type, creature.weaknesses)
    resists = _among(damage.type, creature.resistances + species_of(creature).resists)
    if weak == resists:
        return damage.amount, ""
    return (half(3 * damage.amount), "it is weak") if weak else (half(damage.amount), "it resists")


def heal(draft: Draft, id: Id, healing: Healing, source: Id | None, cause: str = "") -> None:
    creature = draft.get(id, Combatant)
    if creature.dead:
        draft.narrate(creature, "is dead, and does not heal")
        return
    hindrances = figures.modifiers(draft, creature, Stat.HEALING)
    terms = Term("base", "", healing.amount), *hindrances
    amount = sum_terms(Stat.HEALING.label, terms, floor=0).value
    if followers.morale_of(draft, creature):
        counters.adjust(draft, id, ChangeCounter(Counter.MORALE, amount), source)
        return
    before = figures.health(draft, creature)
    after = _set_health(draft, creature, before + amount)
    if hindrances:
        cause = ", ".join(filter(None, (cause, *(f"{t.label} {t.shown()}" for t in hindrances))))
    pool = health_word(creature)
    draft.tell(Healed.new(creature, healing, source, (before, after), cause=cause, pool=pool))
    dying.on_health_change(draft, creature)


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
            counters.adjust(draft, creature.id, back)


def _restore(draft: Draft, event: Hurt) -> None:
    """Take back all that a hit did besides costing Health."""
    creature = draft.get(event.who.id, Combatant)
    draft.put(replace(creature, guard=creature.guard + event.guard_lost))
    if event.poison:
        statuses.remove(draft, creature.id, POISON, event.poison)
    for status in event.worn:
        _add_stacks(draft, creature.id, replace(status, stacks=1))
    if shaken := event.morale:
        followers.shift_morale(draft, shaken.mount.id, shaken.before - shaken.after)
    if event.endured:
        action_economy.update(draft, creature.id, endured=False)


def _take(draft: Draft, id: Id, damage: Damage, source: Id | None, cause: str, least: int) -> Hurt:
    creature = draft.get(id, Combatant)
    taken, why = after_resistance(creature, damage)
    guard_lost = min(taken, creature.guard)
    before = figures.health(draft, creature)
    left = before if followers.morale_of(draft, creature) else before - (taken - guard_lost)
    unguarded = replace(creature, guard=creature.guard - guard_lost)
    after = _set_health(draft, unguarded, max(left, least))
    poison = GiveCondition("Poison", POISON)
    poisons = damage.type.casefold() == DamageType.POISON and not damage.residual
    poisons = poisons and not _is_immune(draft, creature, poison)
    if poisons and taken:
        _add_stacks(draft, id, Status(poison.name, POISON, taken, source=source))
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
        poison=taken if poisons else 0,
        endured=left <= 0 < after,
        pool=health_word(creature),
    )


def _set_health(draft: Draft, creature: Combatant, health: int) -> int:
    maximum = figures.max_health(draft, creature).value
    health = min(max(health, 0), maximum)
    draft.put(replace(creature, wounds=maximum - health))
    return health


def _add_stacks(draft: Draft, id: Id, added: Status) -> None:
    old = draft.get(id, Combatant).status(added.key)
    statuses.put(draft, id, replace(old, stacks=old.stacks + added.stacks) if old else added)


def _can_endure(draft: Draft, creature: Combatant) -> bool:
    fight = action_economy.fight_of(draft, creature.id) if species_of(creature).endures else None
    return fight is not None and not fight.turn_states[creature.id].endured


def _is_immune(documents: Documents, creature: Combatant, given: GiveCondition) -> bool:
    sources = (source for layer in figures.layers(documents, creature) for source in layer)
    innate = given.condition in (*species_of(creature).immunities, *statuses.prevented(sources))
    known_as = (given.condition, given.name) if given.condition else ()
    return innate or any(_among(each, creature.immunities) for each in known_as)


def _among(name: str, names: tuple[str, ...]) -> bool:
    return any(name.casefold() == each.casefold() for each in names)
