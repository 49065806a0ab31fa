"""Finding sensible places for creatures that arrive on a map."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest

import numpy as np

from narrator_desk.campaign.fights import side_of
from narrator_desk.campaign.map import tokens
from narrator_desk.grid.paths import Routes
from narrator_desk.grid.region import Mask
from narrator_desk.grid.tiles import Box, Tile, straight_distance
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Side
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Footing, Ground
from narrator_desk.model.map.maps import BattleMap
from narrator_desk.refusal import Refusal

_APART = 7
"""How many steps from the party its enemies begin, where there is room."""
_SEARCH = 40


def place_missing(draft: Draft, encounter: Id, map: Id, near: Tile) -> None:
    """Each joins its own side. A side that is not there yet stands off from the others."""
    fight = draft.get(encounter, Encounter)
    missing = [draft.get(id, Creature) for id in tokens.unplaced(draft, fight)]
    if not missing:
        raise Refusal("Everyone is on a map already.")
    for side in Side:
        if ids := [each.id for each in missing if side_of(fight, each) is side]:
            gather(draft, encounter, map, ids, _rally(_field(draft, encounter, map), side, near))


def gather(draft: Draft, encounter: Id, map: Id, creatures: Sequence[Id], near: Tile) -> None:
    """Stand creatures on the free floor nearest a tile, on this side of the walls if they fit."""
    fight = draft.get(encounter, Encounter)
    field, arriving = _field(draft, encounter, map), tokens.with_parts(fight, creatures)
    floor = _floor(field)
    free, order = floor.copy(), _Nearest(field, floor, near)
    for piece in (piece for piece in field.pieces.values() if piece.id not in arriving):
        free[piece.box.slices] = False
    places: dict[Id, Tile] = {}
    for id in (id for id in arriving if id not in places):
        body = _body(draft, fight, id)
        place = next((tile for tile in order if _fits(field, free, body.values(), tile)), None)
        if not place:
            raise Refusal(f"There is no room for {draft.get(id, Creature).name} on that map.")
        for part, box in body.items():
            free[box.shifted(*place).slices] = False
            places[part] = box.shifted(*place)[:2]
    tokens.put(draft, encounter, map, places)
    party, standing = draft.campaign.party_order, draft.get(encounter, Encounter).tokens
    if {token.map for token in standing if token.creature in party} == {map}:
        tokens.set_map(draft, encounter, map)  # The table goes where the last of the party does.


class _Nearest:
    """Floor tiles by the walk from a start, and then the rest as the crow flies."""

    def __init__(self, field: Battlefield, floor: Mask, near: Tile) -> None:
        ys, xs = floor.nonzero()
        order = np.argsort((xs - near[0]) ** 2 + (ys - near[1]) ** 2, kind="stable")
        self._direct: list[Tile] = list(zip(xs[order].tolist(), ys[order].tolist(), strict=True))
        self.steps: dict[Tile, int] = {}
        if self._direct:
            start = self._direct[0]
            routes = Routes(field.map.movement_barriers(), floor.astype(np.uint8), Box(*start))
            self.steps = {start: 0, **routes.within(_SEARCH)}

    def __iter__(self) -> Iterator[Tile]:
        yield from self.steps
        yield from self._direct


def _field(draft: Draft, encounter: Id, map: Id) -> Battlefield:
    return Battlefield.of(draft, draft.get(encounter, Encounter), draft.get(map, BattleMap))


def _floor(field: Battlefield) -> Mask:
    """Where one would put a figure down. On a painted map, that is on the paint."""
    ground = field.map.ground.array()
    floor = np.isin(ground, [each for each in Ground if each.footing is not Footing.IMPASSABLE])
    if not field.map.background and (painted := floor & (ground != Ground.NOTHING)).any():
        floor = painted
    for obstacle in field.map.obstacles:
        floor[obstacle.box.slices] = False
    for x, y in (tile for tiles in field.hazard_tiles.values() for tile in tiles):
        floor[y : y + 1, x : x + 1] = False
    return floor


def _rally(field: Battlefield, side: Side, near: Tile) -> Tile:
    pieces = list(field.pieces.values())
    if own := [piece for piece in pieces if piece.member.side is side]:
        return own[0].box[:2]
    if not pieces:
        return near
    steps = _Nearest(field, _floor(field), pieces[0].box[:2]).steps

    def room(tile: Tile) -> int:
        return min(straight_distance(Box(*tile), piece.box) for piece in pieces)

    apart = nsmallest(40, steps, key=lambda tile: abs(steps[tile] - _APART))
    return max(apart, key=room, default=near)


def _body(draft: Draft, fight: Encounter, id: Id) -> dict[Id, Box]:
    """The footprint of each part of a creature, counted from that of the one named."""
    lead, body = fight.token(id), {}
    for part in tokens.with_parts(fight, [id]):
        token = fight.token(part)
        x, y = (token.x - lead.x, token.y - lead.y) if token and lead else (0, 0)
        body[part] = Box(x, y, *draft.get(part, Creature).footprint)
    return body


def _fits(field: Battlefield, free: Mask, body: Iterable[Box], place: Tile) -> bool:
    walls = field.map.movement_barriers()
    return all(
        box.overlap(field.map.box) == box
        and free[box.slices].all()
        and all(walls.clear((box.x + 0.5, box.y + 0.5), (x + 0.5, y + 0.5)) for x, y in box.tiles())
        for box in (each.shifted(*place) for each in body)
    )
