"""Orders that move the game on: `start the ambush`, `next turn`, `end the fight`, `rest 1 hour`."""

import re
from functools import partial

from msgspec.structs import replace

from narrator_desk.campaign import fights, reinforcements
from narrator_desk.campaign.downtime.time_skip import TimeSkip, pass_time
from narrator_desk.campaign.orders import name_matching
from narrator_desk.campaign.orders.order import Order
from narrator_desk.campaign.orders.time_phrases import parse_skip
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.model.calendar import duration_text
from narrator_desk.model.clock import clock_of
from narrator_desk.model.creatures import Creature, party
from narrator_desk.model.documents import Documents, by_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Stage, current_encounter, running_fight
from narrator_desk.model.tables.table import Table
from narrator_desk.refusal import Refusal

_THE_FIGHT = r"(?:the |a )?(?:fight|combat|encounter)"
_NEXT_TURN = re.compile(r"next turn|end (?:the )?turn", re.IGNORECASE)
_END = re.compile(rf"end {_THE_FIGHT}", re.IGNORECASE)
_START = re.compile(r"(?:start|begin|resume) (.+)", re.IGNORECASE)
_BRING_IN = re.compile(r"bring in (.+)|bring (.+) in(?:to the fight)?", re.IGNORECASE)
_BEFORE_NAME = re.compile(rf"^{_THE_FIGHT}(?::? (?:called |named )?|$)", re.IGNORECASE)


def turn_or_end(text: str) -> list[Order]:
    if _NEXT_TURN.fullmatch(text):
        return [Order("Next turn", "Next turn", fights.next_turn)]
    return [Order("End the fight", "End the fight", fights.end)] if _END.fullmatch(text) else []


def start(text: str, documents: Documents) -> list[Order]:
    """An encounter by its name, or else the one that is on the table."""
    if not (match := _START.fullmatch(text)):
        return []
    named, bare = encounters(documents), _BEFORE_NAME.sub("", match[1])
    if not (found := name_matching.exactly(match[1], named) if bare else []):
        current = current_encounter(documents)
        found = name_matching.meant(bare, named) if bare else [current] if current else []
    if not found:
        unknown = f"No encounter is called “{bare}”."
        raise Refusal(unknown if bare else "Say which, as in “start the ambush”.")
    return [_start_order(each) for each in found]


def bring_in(text: str, documents: Documents) -> list[Order]:
    """A waiting group by its name, or else the nearest as `reinforcements`."""
    if not (match := _BRING_IN.fullmatch(text)):
        return []
    name, nearest = match[1] or match[2], reinforcements.nearest_first(documents)
    found = name_matching.meant(name, waiting_groups(documents))
    if not (found := found or (nearest[:1] if name.lower() == "reinforcements" else [])):
        raise Refusal(f"No group that is waiting is called “{name}”.")
    steps = ((f"Bring in {each.name}", partial(reinforcements.join, id=each.id)) for each in found)
    return [Order(step, step, edit) for step, edit in steps]


def waiting_groups(documents: Documents) -> list[tuple[str, Encounter]]:
    return [(name, each) for name, each in encounters(documents) if each.stage is Stage.PREPARED]


def encounters(documents: Documents) -> list[tuple[str, Encounter]]:
    """Those that have been played come last."""
    listed = (each for each in by_name(documents.all(Encounter)) if each.kind_name)
    return [(e.name, e) for e in sorted(listed, key=lambda each: each.stage is Stage.ENDED)]


def time_passes(text: str, documents: Documents, bundled: BundledDocuments) -> list[Order]:
    if not (skip := parse_skip(text, clock_of(documents))):
        return []
    length, activity = duration_text(skip.length), skip.activity
    reading = f"The party {activity}s for {length}" if activity.is_restful else f"Pass {skip}"
    edit = partial(_pass, skip=skip, bundled=bundled)
    return [Order(reading, f"Pass {skip}", edit, slow=True)]


def _start_order(encounter: Encounter) -> Order:
    def edit(draft: Draft) -> None:
        if (running := running_fight(draft)) and running.id == encounter.id:
            draft.flag(f"{running.name} is already running.")
            return
        if running:
            draft.flag(f"{running.name} is paused.")
        fights.start(draft, encounter.id)

    name = f"{'Resume' if encounter.stage is Stage.RUNNING else 'Start'} {encounter.name}"
    return Order(name, name, edit)


def _pass(draft: Draft, skip: TimeSkip, bundled: BundledDocuments) -> None:
    """Everyone who is present takes part."""
    resters = tuple(each.id for each in party(draft))
    mentioned = [each for each in bundled() if isinstance(each, Table | Creature)]
    pass_time(draft, replace(skip, resters=resters), lambda: mentioned)
