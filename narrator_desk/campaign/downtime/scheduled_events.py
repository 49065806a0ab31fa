"""What goes off at a set time: reminders, restocking, and flames that burn out."""

from collections.abc import Callable
from functools import partial
from itertools import islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model import places
from narrator_desk.model.clock import clock_of, date_reached
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Token, current_encounter
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.dark_sight import UNDYING_LIGHT
from narrator_desk.rules.registry import system_of


class ScheduledEvent(Struct, frozen=True):
    at: int
    happen: Callable[[], object]


def pass_round(draft: Draft) -> None:
    """A fight ends any quiet spell. Shops wait for the next skip, since they need dice."""
    clock = clock_of(draft)
    end = clock.now + system_of(draft).downtime.round_length(draft)
    for each in due_before(draft, end, restock=None):
        each.happen()
    if (end, end) != (clock.now, clock.settled):
        draft.put(replace(clock_of(draft), now=end, settled=end))


def due_before(
    draft: Draft, end: int, restock: Callable[[Id], object] | None
) -> list[ScheduledEvent]:
    """Wind the reminders and the flames on to `end`, and say what is then to happen, in order."""
    clock, due, kept = clock_of(draft), _burn_lights(draft, end), []
    for each in clock.appointments:
        if each.at > end or (each.shop and not restock):
            kept.append(each)
            continue
        times = sum(1 for _ in takewhile(end.__ge__, each.times(clock.calendar, each.at)))
        kept += (replace(each, at=at) for at in islice(each.times(clock.calendar, end + 1), 1))
        if not each.shop:
            text = (each.text or "Reminder") + (f" ({times} times)" if times > 1 else "")
            due.append(_announcement(draft, each.at, text))
        elif restock and draft.lookup(each.shop):
            due.append(ScheduledEvent(each.at, partial(restock, each.shop)))
    if tuple(kept) != clock.appointments:
        draft.put(replace(clock, appointments=tuple(kept)))
    return sorted(due, key=lambda each: each.at)


def burning(documents: Documents) -> list[Token]:
    """The party's lights and the current encounter's. Those of any other keep."""
    fight, lit = current_encounter(documents), places.all_tokens(documents).values()
    return [
        token
        for token in lit
        if token.burns
        and not _keeps_it_lit(documents, token.creature)
        and (
            token.creature in documents.campaign.party_order
            or not token.encounter
            or (fight and fight.member(token.creature))
        )
    ]


def _keeps_it_lit(documents: Documents, id: Id) -> bool:
    bearer = documents.find(id, Creature)
    return bool(bearer and modifiers.is_on(documents, bearer, UNDYING_LIGHT))


def _burn_lights(draft: Draft, end: int) -> list[ScheduledEvent]:
    now, due, tokens = clock_of(draft).now, [], []
    for token in burning(draft):
        left = max(token.burns - (end - now), 0)
        is_out = not left
        tokens.append(replace(token, burns=left, light=None if is_out else token.light))
        if is_out and (bearer := draft.find(token.creature, Creature)):
            text = f"{bearer.name}’s light burns out."
            due.append(_announcement(draft, now + token.burns, text))
    places.put_tokens(draft, tokens)
    return due


def _announcement(draft: Draft, at: int, text: str) -> ScheduledEvent:
    def announce() -> None:
        draft.tell(event := date_reached(draft, at, text))
        draft.flag(event.line())

    return ScheduledEvent(at, announce)
