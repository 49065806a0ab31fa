"""Damage, healing, KOs and death, applied to one creature."""

from msgspec.structs import replace

from narrator_desk.model.documents import Id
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
from narrator_desk.rules.simple_attack.fight import action_economy, holds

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
            if not figures.can_act(draft, draft.get(id, Combatant)):
                break_ritual(draft, id)
                holds.let_go(draft, id)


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
    before, after, unseen = _change_hp(draft, id, -taken)
    own = {"why": why, "warded": damage.amount - taken, "unseen": unseen}
    draft.tell(Hurt.new(creature, damage, source, (before, after), **own))
    if taken and creature.statuses:
        CONDITIONS.wear_off(draft, id, Expiry.STACK_WHEN_HURT)
    if (before or (unseen and not creature.status(c.KNOCKED_OUT))) and not after:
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
    draft.put(replace(creature, dead=dead, wounds=figures.most_wounds(draft, creature)))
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


def use_up(draft: Draft, id: Id, status: Status) -> None:
    if not status.timer:
        statuses.remove(draft, id, status.key)


def reverse(draft: Draft, event: OutcomeApplied) -> None:
    id = event.who.id
    if isinstance(event, Hurt | Healed):
        before, after, _ = _change_hp(draft, id, event.before - event.after + event.unseen)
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
    before, after, unseen = _change_hp(draft, id, healing.amount)
    out = creature.status(c.KNOCKED_OUT)
    own = {"why": why, "woke_from": out, "unseen": unseen}
    draft.tell(Healed.new(creature, healing, source, (before, after), **own))
    if healing.amount and (out or not before):
        _wake_up(draft, id)


def _change_hp(draft: Draft, id: Id, change: int) -> tuple[int, int, int]:
    """The hp before and after, and the change in wounds that those do not show."""
    creature = draft.get(id, Combatant)
    maximum = figures.full_hp(draft, creature)
    most = figures.most_wounds(draft, creature) if creature.statuses else maximum
    had = min(creature.wounds, most)
    wounds = min(max(had - change, 0), most)
    if wounds != had:
        draft.put(replace(creature, wounds=wounds))
    before, after = max(maximum - had, 0), max(maximum - wounds, 0)
    return before, after, wounds - had - (before - after)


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
    holds.end_all(draft, id)


def _knock_out(draft: Draft, id: Id) -> None:
    creature = draft.get(id, Combatant)
    unit = "hour" if creature.knockouts > tier(figures.level(creature)) else "round"
    label = f"{unit.title()}s that {creature.name} is out"
    (length,) = draft.ask.dice(f"out {id}", label, 1).values
    timer = Timer(count=length * TIME_UNITS[unit])
    statuses.put(draft, id, Status("Knocked out", c.KNOCKED_OUT, timer=timer))
    draft.narrate(creature, f"is knocked out for {pluralised(length, unit)}")
