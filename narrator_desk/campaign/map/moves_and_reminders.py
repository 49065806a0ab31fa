"""Making a move that the rules have planned, and resolving the reminders that it leaves."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile

from msgspec.structs import replace

from narrator_desk.campaign.map import token_edits
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Reminder, Stage, Token, running_fight
from narrator_desk.model.events import Noted
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.refusal import Refusal
from narrator_desk.rules.moves import HAZARD, NO_WAY, Move, MoveType
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Phase

SHIFT_HINT = "Drag with Shift held to go through."


def is_in_play(fight: Encounter) -> bool:
    """Whether its tokens move by the rules, and are not just being laid out."""
    return fight.exploring or fight.stage is not Stage.PREPARED


def make_move(draft: Draft, encounter: Id, move: Move) -> None:
    """Only a wall stops it, as it may hide a secret. Whatever else is wrong is just flagged."""
    from narrator_desk.model.map.routes import is_walled_off  # Keeps numpy out of loading.

    (x, y), (to_x, to_y) = start, goal = move.path[0], move.path[-1]
    field = Battlefield.under(draft, move.creature) if move.problems else None
    if field and is_walled_off(field.map, start, goal):
        raise Refusal(f"{NO_WAY} {SHIFT_HINT}")
    for problem in move.problems:
        draft.flag(problem)
    shift(draft, encounter, [move.creature], to_x - x, to_y - y)
    system_of(draft).maps.pay_for_move(draft, move)
    _add_reminders(draft, encounter, move.reminders)


def move_group(
    draft: Draft, encounter: Id, creatures: Sequence[Id], offset: Tile, move_type: MoveType
) -> None:
    """Move several tokens behind the first. It costs nothing, but each meets its own hazards."""
    from narrator_desk.campaign.map.formation import Formation  # Keeps numpy out of loading.

    if not (field := Battlefield.under(draft, creatures[0])):
        raise Refusal("That token is no longer on the map.")
    if not (offsets := Formation(field, creatures).moved(offset, move_type)):
        raise Refusal(f"{NO_WAY} {SHIFT_HINT}")
    in_play = move_type is not MoveType.FREE and is_in_play(draft.get(encounter, Encounter))
    reminders = list(_group_hazards(draft, field, offsets, move_type)) if in_play else []
    places = {id: field.creatures[id].box.shifted(*far)[:2] for id, far in offsets.items()}
    token_edits.put(draft, encounter, field.map.id, places)
    _add_reminders(draft, encounter, reminders)


def remind_of_zones(draft: Draft) -> None:
    """A zone acts again on whoever starts a turn in it."""
    fight, system = running_fight(draft), system_of(draft)
    if not fight or not fight.zones:
        return
    waiting = {each.text for each in fight.reminders}
    for row in system.turns.lineup(draft, fight.id):
        if row.phase is Phase.ACTIVE and (field := Battlefield.under(draft, row.creature)):
            mover = system.maps.mover(draft, field, row.creature, MoveType.WALK)
            new = (each for each in mover.zone_reminders() if each.text not in waiting)
            _add_reminders(draft, fight.id, new)


def shift(draft: Draft, encounter: Id, creatures: Collection[Id], dx: int, dy: int) -> None:
    """Move tokens of one map freely and in formation, with all their parts."""
    fight = draft.get(encounter, Encounter)
    first = next((token for token in fight.tokens if token.creature in creatures), None)
    if not first:
        raise Refusal("That token is no longer on the map.")
    moving = token_edits.with_parts(fight, creatures)
    here = (each for each in fight.tokens if each.creature in moving and each.map == first.map)
    token_edits.put(draft, encounter, first.map, {t.creature: (t.x + dx, t.y + dy) for t in here})


def resolve_move_reminder(draft: Draft, encounter: Id, reminder: Reminder, at: Token) -> None:
    """Play it out where it happened. A mover who is stopped stays there, and meets no more."""
    before, system = draft.get(encounter, Encounter), system_of(draft)
    now = before.token(at.creature)
    if now and now.map == at.map:
        shift(draft, encounter, [at.creature], at.x - now.x, at.y - now.y)
    goes_on = True
    if reminder.action == HAZARD:
        draft.tell(Noted(f"{reminder.text}."))
        for outcome in reminder.outcomes:
            system.outcomes.apply(draft, reminder.actor, outcome)
    else:
        goes_on = system.maps.resolve_reminder(draft, reminder)
    fight = draft.get(encounter, Encounter)
    over = {reminder.id}
    if goes_on and not system.creatures.vitals(draft, at.creature).down:
        fight = replace(fight, tokens=before.tokens)
    else:
        later = dropwhile(lambda each: each.id != reminder.id, before.reminders)
        over |= {each.id for each in later if each.at and each.at.creature == at.creature}
    draft.put(replace(fight, reminders=tuple(r for r in fight.reminders if r.id not in over)))


def _add_reminders(draft: Draft, encounter: Id, reminders: Iterable[Reminder]) -> None:
    fight = draft.get(encounter, Encounter)
    draft.put(replace(fight, reminders=(*fight.reminders, *reminders)))


def _group_hazards(
    documents: Documents, field: Battlefield, offsets: Mapping[Id, Tile], move_type: MoveType
) -> Iterator[Reminder]:
    """Those who move together are not in one another's way."""
    all_placed = field.creatures
    bodies = {all_placed[id].token.link or id: all_placed[id] for id in offsets if any(offsets[id])}
    for placed in bodies.values() if field.hazards else ():
        rest = {id: p for id, p in all_placed.items() if id not in offsets or p.linked_to(placed)}
        alone = Battlefield(field.map, rest, field.zones)
        mover = system_of(documents).maps.mover(documents, alone, placed.id, move_type)
        move = mover.preview([placed.box[:2], placed.box.shifted(*offsets[placed.id])[:2]])
        yield from (each for each in move.reminders if each.action == HAZARD)
