"""A Move that takes a creature as far as it can get from what frightens it."""

from narrator_desk.grid.tiles import Box, Tile, straight_distance
from narrator_desk.model import places
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.moves import Move, MoveType, token_at
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.followers import hooks as followers
from narrator_desk.rules.mythlight.map import move_costs
from narrator_desk.rules.registry import system_of


def furthest_move(documents: Documents, id: Id, fright: Id) -> Move | None:
    """Nothing, if the two are not on one map."""
    field = Battlefield.under(documents, id)
    if not (field and fright in field.creatures):
        return None
    from narrator_desk.rules.mythlight.map.movement import Mover  # Keeps numpy out of loading.

    body, feared = followers.placed_body(documents, field, id), field.creatures[fright].box
    mover = Mover(documents, field, body.id, MoveType.WALK)

    def apart(tile: Tile) -> int:
        return straight_distance(Box._make(tile + body.box[2:]), feared)

    start = body.box[:2]
    return mover.preview((start, max((start, *sorted(mover.in_one_move())), key=apart)))


def put_at_end(draft: Draft, move: Move) -> None:
    field = Battlefield.under(draft, move.creature)
    assert field
    (x, y), (to_x, to_y) = move.path[0], move.path[-1]
    parts = field.parts(move.creature)
    moved = [token_at(p, (p.token.x + to_x - x, p.token.y + to_y - y)) for p in parts]
    places.put_tokens(draft, moved, on_top=True)


def flee(draft: Draft, actor: Id, fright: Id) -> None:
    """It meets opportunity attacks and hazards, as any walk does."""
    move, maps = furthest_move(draft, actor, fright), system_of(draft).maps
    if move and len(move.path) > 1:
        draft.narrate(actor, "flees")
        draft.flag(*move.problems)
        put_at_end(draft, move)
        maps.pay_for_move(draft, move)
        maps.after_move(draft, move)
    else:
        move_costs.take_move(draft, actor)
        draft.narrate(actor, "is cornered, and cannot get further away" if move else "flees")
    action_economy.update(draft, actor, fled=True)
