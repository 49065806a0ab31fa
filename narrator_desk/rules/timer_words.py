"""How long a timer has left, in words."""

from collections.abc import Mapping

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents
from narrator_desk.model.effects import Timer, Until
from narrator_desk.model.wording import pluralised


def describe(documents: Documents, timer: Timer, units: Mapping[str, int]) -> str:
    whose = documents.find(timer.whose, Creature)
    if timer.until is Until.ROUNDS or not whose:
        return rounds_text(timer.count, units)
    more = f", and {pluralised(timer.count - 1, 'turn')} more" if timer.count > 1 else ""
    return f"until {whose.name}’s {timer.until}{more}"


def rounds_text(rounds: int, units: Mapping[str, int]) -> str:
    """Rounds in the longest unit of time that they fill, rounded up: `3 minutes`."""
    length, unit = max((length, unit) for unit, length in units.items() if length <= max(rounds, 1))
    return pluralised(-(-rounds // length), unit)
