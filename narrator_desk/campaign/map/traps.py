"""A room's traps: the hazards on its floor, and those that only its key tells of."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.campaign import outcome_edits, outcome_prompts
from narrator_desk.campaign.map import editing
from narrator_desk.campaign.map.rooms import Room
from narrator_desk.campaign.orders import order_effects
from narrator_desk.dice.notation import parse
from narrator_desk.model import room_keys
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Noted
from narrator_desk.model.journal import Page
from narrator_desk.model.map.battle_map import Hazard
from narrator_desk.model.name_search import name_key
from narrator_desk.model.room_keys import KeyLine, LineKind
from narrator_desk.rules.registry import system_of

_HARM = re.compile(r"\b((?:[0-9]{0,2}d)?[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3})?) (\w+)")


class Trap(Struct, frozen=True):
    name: str
    map: Id
    page: Id
    hazard: Hazard | None
    line: KeyLine | None


def traps_of(room: Room) -> list[Trap]:
    """A line stands for the hazard of its name, even one in the passage outside."""
    unnamed, found = room.hazards(), []
    x, y = room.pin.x, room.pin.y
    by_distance = sorted(room.map.hazards, key=lambda each: abs(each.x - x) + abs(each.y - y))
    near = [e for e in by_distance if abs(e.x - x) + abs(e.y - y) <= room.pin.reach]
    for line in room.lines(LineKind.TRAP):
        name = line.phrases[0].words
        alike = (each for each in (*unnamed, *near) if name_key(each.name) == name_key(name))
        hazard = next(alike, None)
        unnamed = [each for each in unnamed if each is not hazard]
        found.append(Trap(name, room.map.id, room.pin.page, hazard, line))
    return found + [Trap(e.name or "Hazard", room.map.id, room.pin.page, e, None) for e in unnamed]


def spring(draft: Draft, trap: Trap, victims: Sequence[Id]) -> None:
    """It does what its hazard does, or else the damage in its words, or else what is asked."""
    draft.tell(Noted(f"{trap.name} is sprung."))
    if trap.hazard and trap.hazard.outcomes:
        for outcome in trap.hazard.outcomes:
            outcome_edits.apply(draft, victims, outcome)
    elif harm := _written_damage(draft, trap):
        harm.do(draft, victims)
    else:
        outcome_prompts.damage(draft, victims)
    reveal(draft, trap)


def reveal(draft: Draft, trap: Trap) -> None:
    if trap.hazard:
        editing.place_feature(draft, trap.map, replace(trap.hazard, revealed=True))


def disarm(draft: Draft, trap: Trap) -> None:
    draft.tell(Noted(f"{trap.name} is disarmed."))
    if trap.hazard:
        editing.remove_feature(draft, trap.map, trap.hazard.id)
    if trap.line:
        page, spans = draft.get(trap.page, Page), [each.span for each in trap.line.phrases]
        draft.put(replace(page, text=room_keys.struck_out(page.text, spans)))


def _written_damage(draft: Draft, trap: Trap) -> order_effects.OrderEffect | None:
    system = system_of(draft)
    types = {label.lower(): key for label, key in system.all_damage_types(draft).items()}
    types = {"damage": "", **system.damage_synonyms, **types}
    said = [*(each.words for each in trap.line.phrases), trap.line.rest] if trap.line else []
    for amount, word in _HARM.findall(" ".join(said).lower()):
        if word in types or "d" in amount:
            return order_effects.damage(parse(amount), types.get(word, ""))
    return None
