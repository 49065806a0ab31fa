"""Damage, healing, KOs and death, applied to one creature."""

from msgspec.structs import replace

from narrator_desk.model.documents import Id, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import (
    Damage,
    Expiry,
    GiveCondition,
    Healing,
    Outcome,
    Status,
    Timer,
)
from narrator_desk.model.events import OutcomeApplied
from narrator_desk.model.figures import half
from narrator_desk.model.wording import pluralised
from narrator_desk.rules import statuses
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.conditions import CONDITIONS
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Character, Combatant
from narrator_desk.rules.simple_attack.enums import Element
from narrator_desk.rules.simple_attack.events import Healed, Hurt
from narrator_desk.rules.simple_attack.fight import action_economy

WAKE, COMPLETE = "wake", "complete"
"""The actions that a KO and a ritual leave reminders for."""


def apply(draft: Draft, id: Id, outcome: Outcome, source: Id | None = None, why: str = "") -> None:
    match outcome:
        case Damage():
            hurt(draft, id, outcome, source, why)
        case Healing():
            heal(draft, id, outcome, source, why)
        case GiveCondition():
            CONDITIONS.give(draft, id, outcome, source)


def hurt(draft: Draft, id: Id, damage: Damage, source: Id | None = None, why: str = "") -> None:
    creature = draft.get(id, Combatant)
    if damage.type and damage.type in creature.healed_by:
        heal(draft, id, Healing(damage.amount), source, f"{Element.label_of(damage.type)} heals it")
        return
    taken = damage.amount
    wards = [s for s in figures.statuses_of(creature, c.RESISTANT) if s.type in ("", damage.type)]
    if damage.type and wards:
        ward = max(wards, key=lambda status: status.stacks)
        taken = max(taken - ward.stacks, 0)
        why = ", ".join(filter(None, (why, f"{taken} after {ward.name}")))
        use_up(draft, id, ward)
    before, after = _change_hp(draft, id, -taken)
    warded = damage.amount - taken
    draft.tell(Hurt.new(creature, damage, source, (before, after), why=why, warded=warded))
    if taken and creature.statuses:
        CONDITIONS.wear_off(draft, id, Expiry.STACK_WHEN_HURT)
    if before and not after:
        _fall(draft, id)


def heal(draft: Draft, id: Id, healing: Healing, source: Id | None = None, why: str = "") -> None:
    """A Siphon takes its share first."""
    creature = draft.get(id, Combatant)
    siphons = figures.statuses_of(creature, c.DRAINED) + figures.statuses_of(creature, c.SIPHONED)
    if not siphons:
        _restore(draft, id, healing, source, why)
        return
    siphon = siphons[0]
    stolen = healing.amount if siphon.condition == c.DRAINED else half(healing.amount)
    _restore(draft, id, Healing(healing.amount - stolen), source, f"{stolen} more is siphoned")
    if thief := draft.find(siphon.source, Combatant):
        _restore(draft, thief.id, Healing(stolen), id, f"siphoned from {creature.name}")
    use_up(draft, id, siphon)


def wake(draft: Draft, id: Id) -> None:
    creature = draft.get(id, Combatant)
    count = tier(figures.level(creature))
    rolled = draft.ask.dice(f"wake {id}", f"{creature.name}’s waking hp", count)
    _restore(draft, id, Healing(sum(rolled.values)), None, "waking")


def set_dead(draft: Draft, id: Id, dead: bool) -> None:
    """Either way it is left at 0 hp. One who returns is knocked out."""
    creature = draft.get(id, Combatant)
    draft.put(replace(creature, dead=dead, wounds=figures.full_hp(draft, creature)))
    draft.narrate(creature, "dies" if dead else "returns to life")
    if dead:
        statuses.remove(draft, id, c.KNOCKED_OUT)
        action_economy.drop_reminders(draft, id, WAKE)
        _end_ritual_and_grapple(draft, id)
    else:
        _knock_out(draft, id)


def break_ritual(draft: Draft, id: Id) -> None:
    creature = draft.get(id, Combatant)
    if creature.ritual:
        draft.put(replace(creature, ritual=None))
        draft.narrate(creature, "loses the ritual, and its use")
        action_economy.drop_reminders(draft, id, COMPLETE)


def end_grapple(draft: Draft, id: Id) -> None:
    """End the grapple that a creature is in, on both sides of it."""
    creature = draft.get(id, Combatant)
    if held := creature.status(c.GRAPPLED):
        statuses.remove(draft, id, c.GRAPPLED)
        if (holder := draft.find(held.source, Combatant)) and not _held_by(draft, holder.id):
            statuses.remove(draft, holder.id, c.GRAPPLING)
    if creature.status(c.GRAPPLING):
        statuses.remove(draft, id, c.GRAPPLING)
        for other in _held_by(draft, id):
            statuses.remove(draft, other.id, c.GRAPPLED)


def _held_by(draft: Draft, id: Id) -> list[Combatant]:
    everyone = draft.all(Combatant)
    return by_name(e for e in everyone if (held := e.status(c.GRAPPLED)) and held.source == id)


def use_up(draft: Draft, id: Id, status: Status) -> None:
    if not status.timer:
        statuses.remove(draft, id, status.key)


def reverse(draft: Draft, event: OutcomeApplied) -> None:
    id = event.who.id
    if isinstance(event, Hurt | Healed):
        before, after = _change_hp(draft, id, event.before - event.after)
        if after and not before:
            _wake_up(draft, id)
        if isinstance(event, Hurt) and event.before and not event.after:
            creature = draft.get(id, Combatant)
            draft.put(replace(creature, knockouts=max(creature.knockouts - 1, 0)))
        if isinstance(event, Healed) and event.woke_from and not after:
            statuses.put(draft, id, event.woke_from)


def _restore(draft: Draft, id: Id, healing: Healing, source: Id | None, why: str) -> None:
    creature = draft.get(id, Combatant)
    if creature.dead:
        draft.narrate(creature, "is dead, and does not heal")
        return
    before, after = _change_hp(draft, id, healing.amount)
    out = creature.status(c.KNOCKED_OUT)
    draft.tell(Healed.new(creature, healing, source, (before, after), why=why, woke_from=out))
    if healing.amount and (out or not before):
        _wake_up(draft, id)


def _change_hp(draft: Draft, id: Id, change: int) -> tuple[int, int]:
    creature = draft.get(id, Combatant)
    maximum = figures.full_hp(draft, creature)
    before = max(maximum - creature.wounds, 0)
    after = min(max(before + change, 0), maximum)
    if after != before:
        draft.put(replace(creature, wounds=maximum - after))
    return before, after


def _wake_up(draft: Draft, id: Id) -> None:
    statuses.remove(draft, id, c.KNOCKED_OUT)
    action_economy.drop_reminders(draft, id, WAKE)


def _fall(draft: Draft, id: Id) -> None:
    creature = draft.get(id, Combatant)
    if isinstance(creature, Character):
        draft.put(replace(creature, knockouts=creature.knockouts + 1))
        _knock_out(draft, id)
    else:
        draft.narrate(creature, "is out of the fight")
    _end_ritual_and_grapple(draft, id)


def _end_ritual_and_grapple(draft: Draft, id: Id) -> None:
    break_ritual(draft, id)
    end_grapple(draft, id)


def _knock_out(draft: Draft, id: Id) -> None:
    creature = draft.get(id, Combatant)
    unit = "hour" if creature.knockouts > tier(figures.level(creature)) else "round"
    label = f"{unit.title()}s that {creature.name} is out"
    (length,) = draft.ask.dice(f"out {id}", label, 1).values
    timer = Timer(count=length * TIME_UNITS[unit])
    statuses.put(draft, id, Status("Knocked out", c.KNOCKED_OUT, timer=timer))
    draft.narrate(creature, f"is knocked out for {pluralised(length, unit)}")
