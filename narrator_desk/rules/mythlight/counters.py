"""Guard, Mana, Grace, Morale, Fuel, Fatigue and Final Blows, and the deaths that they bring."""

from msgspec.structs import replace

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import ChangeCounter
from narrator_desk.model.events import ref
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import dying, figures
from narrator_desk.rules.mythlight.constants import FATAL_FATIGUE, MAX_GRACE
from narrator_desk.rules.mythlight.documents import Character, Combatant, Vehicle
from narrator_desk.rules.mythlight.enums import Counter
from narrator_desk.rules.mythlight.events import Adjusted
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import hooks as followers

DIE = "die"
"""The action by which the narrator confirms a death."""


def count(documents: Documents, creature: Combatant, counter: str) -> int | None:
    """None when the creature has no such counter."""
    counts: dict[str, int] = {
        Counter.GUARD: figures.guard(documents, creature),
        Counter.FATIGUE: creature.fatigue,
    }
    if figures.final_blows_resisted(creature):
        counts[Counter.FINAL_BLOWS] = creature.final_blows
    if isinstance(creature, Vehicle):
        counts[Counter.FUEL] = figures.fuel(documents, creature)
    elif morale := followers.morale_of(documents, creature):
        counts[Counter.MORALE] = morale.left
    elif isinstance(creature, Character):
        counts[Counter.GRACE] = creature.grace.points
        if figures.has_mana(creature):
            counts[Counter.MANA] = figures.mana(documents, creature)
    return counts.get(counter)


def adjust(
    draft: Draft, id: Id, adjustment: ChangeCounter, source: Id | None = None, cause: str = ""
) -> None:
    """Rules can change a gain on its way, and answer a gain or a loss."""
    change = Happening(source, id, amount=abs(adjustment.amount), counter=adjustment.counter)
    if gain := adjustment.amount > 0:
        if triggers.fire(draft, change, Moment.WOULD_GAIN_COUNTER).cancelled or not change.amount:
            return
        adjustment = replace(adjustment, amount=change.amount)
    change.amount = abs(change_quietly(draft, change.target or id, adjustment, source, cause))
    if change.amount:
        triggers.fire(draft, change, Moment.GAINS_COUNTER if gain else Moment.SPENDS_COUNTER)


def change_quietly(
    draft: Draft, id: Id, adjustment: ChangeCounter, source: Id | None = None, cause: str = ""
) -> int:
    """With no rule taking notice. Returns what the change came to."""
    creature, counter = draft.get(id, Combatant), adjustment.counter
    before = count(draft, creature, counter)
    if before is None:
        draft.flag(f"{creature.name} has no {Counter.label_of(counter)}.")
        return 0
    if counter in (Counter.MANA, Counter.FUEL) and before + adjustment.amount < 0:
        draft.flag(f"{creature.name} has only {before} {Counter.label_of(counter)}.")
    if counter == Counter.MORALE:
        followers.shift_morale(draft, id, adjustment.amount, source)
    else:
        draft.put(_with_count(draft, creature, counter, max(before + adjustment.amount, 0)))
    changed = draft.get(id, Combatant)
    after = count(draft, changed, counter) or 0
    who = ref(creature)
    adjusted = Adjusted(
        who=who, outcome=adjustment, source=source, counter=counter, before=before, after=after
    )
    draft.tell(replace(adjusted, cause=cause))
    dying.on_health_change(draft, creature)
    if counter == Counter.FATIGUE and (before < FATAL_FATIGUE) != (after < FATAL_FATIGUE):
        _remind_of_death(draft, changed)
    return after - before


def final_blow(draft: Draft, actor: Id, target: Id) -> None:
    """An Action and no roll. A character resists four of them, and a companion one."""
    victim = draft.get(target, Combatant)
    if figures.health(draft, victim) and not victim.dead:
        draft.flag(f"{victim.name} is still conscious.")
    action_economy.spend(draft, actor)
    draft.narrate(actor, f"strikes a Final Blow at {victim.name}")
    adjust(draft, target, ChangeCounter(Counter.FINAL_BLOWS, 1), actor)


def set_dead(draft: Draft, id: Id, dead: bool) -> None:
    before = draft.get(id, Combatant)
    after = replace(before, dead=dead)
    if not dead:
        resisted = figures.final_blows_resisted(after)
        after = replace(after, final_blows=min(after.final_blows, resisted))
    draft.put(after)
    dying.on_health_change(draft, before)


def burn_fuel(draft: Draft, id: Id) -> None:
    vehicle = draft.get(id, Vehicle)
    if vehicle.thirst:
        adjust(draft, id, ChangeCounter(Counter.FUEL, -vehicle.thirst))


def _with_count(documents: Documents, creature: Combatant, counter: str, value: int) -> Combatant:
    if counter == Counter.GUARD:
        return replace(creature, guard=value)
    if counter == Counter.FATIGUE:
        return replace(creature, fatigue=value)
    if counter == Counter.FINAL_BLOWS:
        resisted = figures.final_blows_resisted(creature)
        otherwise_dead = creature.dead and creature.final_blows <= resisted
        hurts = min(value, resisted + 1)
        return replace(creature, final_blows=hurts, dead=otherwise_dead or hurts > resisted)
    if isinstance(creature, Vehicle):
        used = figures.max_fuel(documents, creature).value - value
        return replace(creature, fuel_used=max(used, 0))
    assert isinstance(creature, Character)
    if counter == Counter.MANA:
        spent = figures.max_mana(documents, creature).value - value
        return replace(creature, mana_spent=max(spent, 0))
    return replace(creature, grace=replace(creature.grace, points=min(value, MAX_GRACE)))


def _remind_of_death(draft: Draft, creature: Combatant) -> None:
    """Ask the narrator to confirm it, or stop asking once the Fatigue is no longer fatal."""
    text = ""
    if creature.fatigue >= FATAL_FATIGUE:
        text = f"Fatigue {creature.fatigue} is fatal: {creature.name} dies, if you say so."
        draft.flag(text)
    action_economy.remind(draft, creature.id, DIE, text)
