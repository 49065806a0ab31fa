"""Rest and sleep."""

from msgspec.structs import replace

from narrator_desk.model import places
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import ChangeCounter, Healing
from narrator_desk.model.figures import half
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules import uses
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import counters, figures, outcomes
from narrator_desk.rules.mythlight.conditions import ALERT
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Counter, Fact, Switch
from narrator_desk.rules.mythlight.rolling import grace

SHORTEST_REST_MINUTES, HALF_SLEEP_HOURS, FULL_SLEEP_HOURS = 10, 4, 6


def rest(draft: Draft, id: Id, minutes: int, heals: bool = True) -> None:
    """Level for each whole hour, and at least once."""
    if minutes < SHORTEST_REST_MINUTES:
        return
    creature, rules = draft.get(id, Combatant), edition_of(draft).recovery
    hours = max(minutes // 60, 1)
    if heals:
        _heal(
            draft,
            id,
            figures.level(draft, creature) * min(hours, rules.most_hours or hours),
            "rest",
        )
    if rules.rest_restores_mana:
        _restore_half_mana(draft, creature)
    if rules.rest_restores_final_blows:
        draft.put(replace(draft.get(id, Combatant), final_blows=0))
    uses.refresh(draft, id, Period.REST)
    triggers.fire(draft, Happening(id, id, numbers={"minutes": minutes}), Moment.RESTS)


def sleep(draft: Draft, id: Id, minutes: int) -> bool:
    """Short of six hours it is a rest, which from four restores at least half.

    Says whether it was sleep enough to keep Fatigue away.
    """
    creature, hours, rules = draft.get(id, Combatant), minutes // 60, edition_of(draft).recovery
    if creature.status(ALERT):
        draft.narrate(creature, "is Alert, and only rests")
        rest(draft, id, minutes)
        return False
    token = places.token_of(draft, id)
    creature = draft.put(
        replace(creature, slept_at=(token.map, token.x, token.y) if token else None)
    )
    if minutes >= SHORTEST_REST_MINUTES and modifiers.is_on(draft, creature, Switch.SLEEPS_SOUNDLY):
        hours = max(hours, FULL_SLEEP_HOURS, rules.hours_against_fatigue)
    if hours >= FULL_SLEEP_HOURS:
        _sleep_fully(draft, creature, minutes)
    else:
        rest(draft, id, minutes, rules.short_sleep_heals)
    if HALF_SLEEP_HOURS <= hours < FULL_SLEEP_HOURS:
        healed = creature.wounds - draft.get(id, Combatant).wounds
        _heal(draft, id, half(figures.max_health(draft, creature).value) - healed, "sleep")
        if not rules.rest_restores_mana:
            _restore_half_mana(draft, creature)
    return hours >= rules.hours_against_fatigue


def _sleep_fully(draft: Draft, creature: Combatant, minutes: int) -> None:
    id, (restores, lifts_fatigue) = creature.id, _what_sleep_does(draft, creature)
    if restores:
        _heal(draft, id, creature.wounds, "sleep")
    uses.refresh(draft, id, Period.DAY)
    if lifts_fatigue:
        counters.adjust(draft, id, ChangeCounter(Counter.FATIGUE, -1))
    if isinstance(creature, Character):
        if restores:
            _restore_mana(draft, creature, creature.mana_spent)
        grace.reset(draft, id)
    # Sleep is a full recovery, whatever would lessen a healing.
    after = draft.get(id, Combatant)
    draft.put(replace(after, wounds=0 if restores else after.wounds, final_blows=0))
    triggers.fire(
        draft, Happening(id, id, numbers={"minutes": minutes}), Moment.RESTS, Moment.SLEEPS
    )


def _what_sleep_does(draft: Draft, creature: Combatant) -> tuple[bool, bool]:
    """Whether it restores, and whether it lifts Fatigue. Only a real choice is asked."""
    if not (creature.fatigue and edition_of(draft).recovery.lifts_fatigue_instead):
        return True, bool(creature.fatigue)
    is_spent = creature.wounds or (isinstance(creature, Character) and creature.mana_spent)
    question = f"{creature.name} lifts 1 Fatigue instead of recovering"
    lifts = not is_spent or draft.ask.whether(f"lift fatigue {creature.id}", question)
    return not lifts, lifts


def _restore_half_mana(draft: Draft, creature: Combatant) -> None:
    if isinstance(creature, Character):
        _restore_mana(draft, creature, half(figures.max_mana(draft, creature).value))


def _heal(draft: Draft, id: Id, amount: int, cause: str) -> None:
    if amount > 0 and draft.get(id, Combatant).wounds:
        outcomes.heal(draft, id, Healing(amount), None, cause, frozenset({Fact.REST}))


def _restore_mana(draft: Draft, character: Character, amount: int) -> None:
    if character.mana_spent and figures.has_mana(character):
        counters.adjust(draft, character.id, ChangeCounter(Counter.MANA, amount))
