"""Making a move that the rules have planned, and resolving the reminders that it leaves."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import dropwhile

from msgspec.structs import replace

from narrator_desk.campaign.map import token_edits
from narrator_desk.grid.tiles import Tile
from narrator_desk.model import places, reminders
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Reminder, Stage, Token, current_encounter, running_fight
from narrator_desk.model.events import Noted
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield, PlacedCreature
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine import after_moves
from narrator_desk.rules.moves import HAZARD, NO_WAY, Move, MoveType
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import Phase

SHIFT_HINT = "Drag with Shift held to go through."


def is_in_play(documents: Documents, placed: PlacedCreature) -> bool:
    """Whether its token moves by the rules, and is not just being laid out."""
    fight = current_encounter(documents)
    return not placed.waiting and not (fight and fight.stage is Stage.PREPARED)


def make_move(draft: Draft, move: Move) -> None:
    """Only a wall stops it, as it may hide a secret. Whatever else is wrong is just flagged."""
    from narrator_desk.model.map.routes import is_walled_off  # Keeps numpy out of loading.

    (x, y), (to_x, to_y) = start, goal = move.path[0], move.path[-1]
    field = _field_under(draft, move.creature) if move.problems else None
    if field and is_walled_off(field.map, start, goal):
        raise Refusal(f"{NO_WAY} {SHIFT_HINT}")
    for problem in move.problems:
        draft.flag(problem)
    shift(draft, [move.creature], to_x - x, to_y - y)
    draft.paths[move.creature] = move.path
    system_of(draft).maps.pay_for_move(draft, move)
    system_of(draft).maps.after_move(draft, move)


def move_group(draft: Draft, creatures: Sequence[Id], offset: Tile, move_type: MoveType) -> None:
    """Move several tokens behind the first. It costs nothing, but each meets its own hazards."""
    from narrator_desk.campaign.map.formation import Formation  # Keeps numpy out of loading.

    field = _field_under(draft, creatures[0])
    formation = Formation(field, creatures)
    if not (offsets := formation.moved(offset, move_type)):
        raise Refusal(f"{NO_WAY} {SHIFT_HINT}")
    in_play = move_type is not MoveType.FREE and is_in_play(draft, field.creatures[creatures[0]])
    made = list(_group_moves(draft, field, offsets, move_type)) if in_play else []
    tiles = {id: field.creatures[id].box.shifted(*far)[:2] for id, far in offsets.items()}
    token_edits.put(draft, field.map.id, tiles)
    if move_type is not MoveType.FREE:
        draft.paths |= formation.paths(offsets)
    for move in made:
        system_of(draft).maps.after_move(draft, move)


def remind_of_zones(draft: Draft) -> None:
    """A zone acts again on whoever starts a turn in it."""
    fight, system = running_fight(draft), system_of(draft)
    if not fight or fight.is_off_the_map or not places.all_zones(draft):
        return
    waiting = {each.text for each in fight.reminders}
    for row in system.turns.lineup(draft, fight.id):
        if row.phase is Phase.ACTIVE and (field := Battlefield.under(draft, row.creature)):
            mover = system.maps.mover(draft, field, row.creature, MoveType.WALK)
            new = (each for each in mover.zone_reminders() if each.text not in waiting)
            reminders.add(draft, new)


def shift(draft: Draft, creatures: Collection[Id], dx: int, dy: int) -> None:
    """Move tokens of one map freely and in formation, with all their parts."""
    tokens = places.all_tokens(draft)
    first = next((tokens[id] for id in creatures if id in tokens), None)
    if not first:
        raise Refusal("That token is no longer on the map.")
    moving = filter(None, map(tokens.get, token_edits.with_parts(draft, creatures)))
    here = (each for each in moving if each.map == first.map)
    token_edits.put(draft, first.map, {t.creature: (t.x + dx, t.y + dy) for t in here})


def resolve_move_reminder(draft: Draft, reminder: Reminder, at: Token) -> None:
    """Play it out where it happened. A mover who is stopped stays there, and meets no more."""
    due, system = reminders.waiting(draft), system_of(draft)
    now, went_on_to = places.token_of(draft, at.creature), []
    if now and now.map == at.map:
        parts = token_edits.with_parts(draft, [at.creature])
        went_on_to = [token for id in parts if (token := places.token_of(draft, id))]
        shift(draft, [at.creature], at.x - now.x, at.y - now.y)
    goes_on = True
    if reminder.action == HAZARD:
        was_held = after_moves.is_held(draft, at.creature)
        draft.tell(Noted(f"{reminder.text}."))
        for outcome in reminder.outcomes:
            system.outcomes.apply(draft, reminder.actor, outcome)
        after_moves.resolve(draft, reminder)
        goes_on = was_held or not after_moves.is_held(draft, at.creature)
    else:
        goes_on = system.maps.resolve_reminder(draft, reminder)
    over, stands = {reminder.id}, places.token_of(draft, at.creature)
    thrown = went_on_to and stands and (stands.x, stands.y) != (at.x, at.y)
    if goes_on and not thrown and not system.creatures.vitals(draft, at.creature).down:
        places.put_tokens(draft, went_on_to)
    else:
        later = dropwhile(lambda each: each.id != reminder.id, due)
        over |= {each.id for each in later if each.at and each.at.creature == at.creature}
    reminders.drop(draft, lambda each: each.id in over)


def _field_under(documents: Documents, creature: Id) -> Battlefield:
    """A token can be moved even while a fight is played with no regard to it."""
    token = places.token_of(documents, creature)
    field = token and Battlefield.of(documents, documents.get(token.map, BattleMap))
    if not field or creature not in field.creatures:
        raise Refusal("That token is no longer on the map.")
    return field


def _group_moves(
    documents: Documents, field: Battlefield, offsets: Mapping[Id, Tile], move_type: MoveType
) -> Iterator[Move]:
    """Those who move together are not in one another's way."""
    from narrator_desk.model.map.routes import straight  # Keeps numpy out of loading.

    all_placed = field.creatures
    bodies = {all_placed[id].token.link or id: all_placed[id] for id in offsets if any(offsets[id])}
    for placed in bodies.values():
        stops = placed.box[:2], placed.box.shifted(*offsets[placed.id])[:2]
        if not field.hazards:
            yield Move(placed.id, move_type, straight(stops))
            continue
        rest = {id: p for id, p in all_placed.items() if id not in offsets or p.linked_to(placed)}
        alone = Battlefield(field.map, rest, field.zones)
        mover = system_of(documents).maps.mover(documents, alone, placed.id, move_type)
        move = mover.preview(stops)
        yield replace(move, reminders=tuple(r for r in move.reminders if r.action == HAZARD))
