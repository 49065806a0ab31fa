"""Rest and sleep."""

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import ChangeCounter, Healing
from narrator_desk.model.figures import half
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules import uses
from narrator_desk.rules.engine import triggers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import counters, figures, outcomes
from narrator_desk.rules.mythlight.documents import Character, Combatant
from narrator_desk.rules.mythlight.enums import Counter, Fact
from narrator_desk.rules.mythlight.rolling import grace

SHORTEST_REST_MINUTES, HALF_SLEEP_HOURS, FULL_SLEEP_HOURS = 10, 4, 6


def rest(draft: Draft, id: Id, minutes: int) -> None:
    """Level for each whole hour: at least once, and at most four times."""
    if minutes >= SHORTEST_REST_MINUTES:
        level = figures.level(draft, draft.get(id, Combatant))
        _heal(draft, id, level * min(max(minutes // 60, 1), 4), "rest")
        uses.refresh(draft, id, Period.REST)
        triggers.fire(draft, Happening(id, id, numbers={"minutes": minutes}), Moment.RESTS)


def sleep(draft: Draft, id: Id, minutes: int) -> None:
    """Short of six hours it is a rest, which from four restores at least half."""
    creature, hours = draft.get(id, Combatant), minutes // 60
    if hours >= FULL_SLEEP_HOURS:
        _sleep_fully(draft, creature, minutes)
        return
    rest(draft, id, minutes)
    if hours >= HALF_SLEEP_HOURS:
        healed = creature.wounds - draft.get(id, Combatant).wounds
        _heal(draft, id, half(figures.max_health(draft, creature).value) - healed, "sleep")
        if isinstance(creature, Character):
            _restore_mana(draft, creature, half(figures.max_mana(draft, creature).value))


def _sleep_fully(draft: Draft, creature: Combatant, minutes: int) -> None:
    id = creature.id
    _heal(draft, id, creature.wounds, "sleep")
    uses.refresh(draft, id, Period.DAY)
    if creature.fatigue:
        counters.adjust(draft, id, ChangeCounter(Counter.FATIGUE, -1))
    if isinstance(creature, Character):
        _restore_mana(draft, creature, creature.mana_spent)
        grace.reset(draft, id)
    # Sleep is a full recovery, whatever would lessen a healing.
    draft.put(replace(draft.get(id, Combatant), wounds=0, final_blows=0))
    triggers.fire(
        draft, Happening(id, id, numbers={"minutes": minutes}), Moment.RESTS, Moment.SLEEPS
    )


def _heal(draft: Draft, id: Id, amount: int, cause: str) -> None:
    if amount > 0 and draft.get(id, Combatant).wounds:
        outcomes.heal(draft, id, Healing(amount), None, cause, frozenset({Fact.REST}))


def _restore_mana(draft: Draft, character: Character, amount: int) -> None:
    if character.mana_spent and figures.has_mana(character):
        counters.adjust(draft, character.id, ChangeCounter(Counter.MANA, amount))
