"""What waits for the narrator. The current encounter holds it or, when there is none, a map."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from narrator_desk.model import places
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Reminder, current_encounter
from narrator_desk.model.places import Occupants


def waiting(documents: Documents) -> list[Reminder]:
    return [reminder for holder in _holders(documents) for reminder in holder.reminders]


def add(draft: Draft, reminders: Iterable[Reminder]) -> None:
    """Nothing waits for a creature that is in no encounter and on no map."""
    for reminder in reminders:
        holder: Encounter | Occupants | None = current_encounter(draft)
        if not holder and (token := places.token_of(draft, reminder.actor)):
            holder = places.occupants_of(draft, token.map)
        if holder:
            draft.put(replace(holder, reminders=(*holder.reminders, reminder)))


def drop(draft: Draft, is_over: Callable[[Reminder], object]) -> None:
    for holder in _holders(draft):
        left = tuple(each for each in holder.reminders if not is_over(each))
        if len(left) < len(holder.reminders):
            draft.put(replace(holder, reminders=left))


def _holders(documents: Documents) -> list[Encounter | Occupants]:
    fight = current_encounter(documents)
    return [*places.everywhere(documents), *([fight] if fight else [])]
