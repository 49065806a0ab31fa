"""Damage, healing, KOs and death, applied to one creature."""

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import (
    Damage,
    GiveCondition,
    Healing,
    Outcome,
    Status,
    Timer,
)
from narrator_desk.model.events import OutcomeApplied
from narrator_desk.model.figures import Term
from narrator_desk.model.wording import pluralised
from narrator_desk.rules import statuses
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.engine import modifiers, outcomes
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.simple_attack import conditions as c
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.constants import tier
from narrator_desk.rules.simple_attack.documents import Character, Combatant
from narrator_desk.rules.simple_attack.enums import Element, Stat
from narrator_desk.rules.simple_attack.events import Healed, Hurt
from narrator_desk.rules.simple_attack.fight import action_economy, holds

WAKE, COMPLETE = "wake", "complete"
"""The actions that a KO and a ritual leave reminders for."""


def apply(
    draft: Draft, id: Id, outcome: Outcome, source: Id | None = None, cause: str = ""
) -> None:
    match outcome:
        case Damage():
            hurt(draft, id, outcome, source, cause)
        case Healing():
            heal(draft, id, outcome, source, cause)
        case GiveCondition():
            outcomes.give(draft, id, outcome, source, cause)
            if not figures.can_act(draft, draft.get(id, Combatant)):
                break_ritual(draft, id)
                holds.let_go(draft, id)


def hurt(
    draft: Draft,
    id: Id,
    damage: Damage,
    source: Id | None = None,
    cause: str = "",
    why: str = "",
    part_of: Happening | None = None,
) -> None:
    # A ward that works only once is gone by the time that the damage lands.
    first_ward = ward_against(draft, draft.get(id, Combatant), damage.type, source, part_of)
    coming = outcomes.damage_on_its_way(draft, id, [damage], source, part_of)
    target, taken, dropped = coming.target or id, [], False
    for part in () if coming.cancelled else coming.damage:
        creature, ward = draft.get(target, Combatant), first_ward
        if part.type and part.type in creature.healed_by:
            heal(
                draft,
                target,
                Healing(part.amount),
                source,
                cause,
                f"{Element.label_of(part.type)} heals it",
            )
            continue
        if (target, part.type) != (id, damage.type):
            ward = ward_against(draft, creature, part.type, source, part_of)
        left = max(part.amount - ward.amount, 0) if ward else part.amount
        told = ", ".join(filter(None, (why, f"{left} after {ward.label}"))) if ward else why
        dropped |= _lose_hp(draft, coming, part, left, cause=cause, why=told)
        taken.append(replace(part, amount=left))
    outcomes.damage_landed(draft, coming, taken, dropped)


def ward_against(
    documents: Documents,
    creature: Combatant,
    type: str,
    source: Id | None = None,
    part_of: Happening | None = None,
) -> Term | None:
    """Only the best counts."""
    harm = Happening(
        source, creature.id, part_of.facts if part_of else frozenset(), (Damage(0, type),)
    )
    wards = modifiers.terms(documents, creature, Stat.WARD, harm)
    return max(wards, key=lambda term: term.amount) if wards else None


def pay_hp(draft: Draft, id: Id, cost: int, name: str) -> None:
    """Nothing wards off a cost."""
    paying = Happening(None, id, damage=(Damage(cost),))
    if _lose_hp(draft, paying, Damage(cost), cost, why=f"the cost of {name}"):
        outcomes.damage_landed(draft, paying, (), dropped=True)


def _lose_hp(draft: Draft, coming: Happening, part: Damage, loss: int, **told: str) -> bool:
    """Say whether that drops its target."""
    id, warded = coming.target or "", part.amount - loss
    creature = draft.get(id, Combatant)
    hp = figures.hp(draft, creature)
    if 0 < hp <= loss and (spared := outcomes.health_left_at_a_drop(draft, coming)):
        loss = hp - spared
    before, after, unseen = _change_hp(draft, id, -loss)
    own = {**told, "warded": warded, "unseen": unseen}
    draft.tell(Hurt.new(creature, part, coming.source, (before, after), **own))
    drops = not after and bool(before or (unseen and not creature.status(c.KNOCKED_OUT)))
    if drops:
        _fall(draft, id)
    return drops


def heal(
    draft: Draft, id: Id, healing: Healing, source: Id | None = None, cause: str = "", why: str = ""
) -> None:
    coming = outcomes.healing_on_its_way(draft, id, healing.amount, source)
    if not coming.cancelled:
        gained = _restore(draft, coming.target or id, Healing(coming.amount), source, why, cause)
        outcomes.healing_landed(draft, coming, gained)


def is_due_to_wake(documents: Documents, creature: Combatant) -> bool:
    """One whom only passing damage keeps down gets up by itself."""
    if not isinstance(creature, Character) or creature.dead or creature.status(c.KNOCKED_OUT):
        return False
    return bool(creature.wounds) and creature.wounds >= figures.most_wounds(documents, creature)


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


def _restore(
    draft: Draft, id: Id, healing: Healing, source: Id | None, why: str, cause: str = ""
) -> int:
    creature = draft.get(id, Combatant)
    if creature.dead:
        draft.narrate(creature, "is dead, and does not heal")
        return 0
    before, after, unseen = _change_hp(draft, id, healing.amount)
    out = creature.status(c.KNOCKED_OUT)
    own = {"why": why, "cause": cause, "woke_from": out, "unseen": unseen}
    draft.tell(Healed.new(creature, healing, source, (before, after), **own))
    if healing.amount and (out or not before):
        _wake_up(draft, id)
    return after - before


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
