"""The step that pushes, pulls or slides a creature, or has it dash or teleport."""

from collections.abc import Collection
from functools import partial
from math import dist
from typing import TYPE_CHECKING

from msgspec.structs import replace

from narrator_desk.grid.tiles import Box, Point, Tile
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Motion, Shift
from narrator_desk.rules import moves
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.company import FAR, distance, side_of
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.moves import Move, MoveType
from narrator_desk.rules.registry import system_of

if TYPE_CHECKING:
    from narrator_desk.model.map.shifting import Shifting

INTANGIBLE = "intangible"
"""The switch of one who passes through walls and objects."""
_FARTHEST = 30
_OWN_DOING = Motion.DASH, Motion.TELEPORT, Motion.WALK, Motion.WITHDRAW


def shift(scope: Scope, step: Shift) -> None:
    """With no map, the log says how far."""
    draft, tiles, done = scope.draft, min(scope.value(step.tiles), _FARTHEST), set[Id]()
    tiles = FAR - 1 if step.at_any_distance else tiles
    for id in _in_order(scope, step.how) if tiles > 0 else ():
        if step.how is Motion.SWAP:
            _swap(scope, id, tiles)
            continue
        field = Battlefield.under(draft, id) if id not in done else None
        if field and (path := _path(scope, field, id, step.how, tiles)):
            done.update(part.id for part in field.parts(id))
            _carry_out(scope, field, id, step.how, path, tiles)
        elif id not in done:
            _tell(scope, id, step.how, (0, 0), (tiles, 0))


def dash(
    scope: Scope, id: Id, tiles: int, into: Id | None = None, through: bool = False
) -> tuple[Tile, ...]:
    """Returns the way that it went, if a map says. A dash `into` someone ends beside them."""
    field = Battlefield.under(scope.draft, id)
    if not field:
        _tell(scope, id, Motion.DASH, (0, 0), (tiles, 0))
        return ()
    ways = _ways(scope, field, id, through)
    spots, size = ways.on_foot(min(tiles, _FARTHEST)), field.creatures[id].box[2:]
    if mark := field.creatures.get(into or ""):
        spots = {
            s for s in spots if scope.language.distance(Box(*s, *size), mark.box) <= 1
        } or spots
    path = ways.route(_goal(scope, field, id, Motion.DASH, spots))
    _carry_out(scope, field, id, Motion.DASH, path, tiles)
    return path


def walk(scope: Scope, id: Id, how: Motion, tiles: int, through: bool = False) -> list[int]:
    """By the game's own rules of moving, for a game that counts Movement in tiles.

    Returns the thickness of each obstruction that it had to go `through`."""
    draft, tiles = scope.draft, min(tiles, _FARTHEST)
    if not (field := Battlefield.under(draft, id)):
        _tell(scope, id, how, (0, 0), (tiles, 0))
        return []
    ways = _ways(scope, field, id, through)
    mover = system_of(draft).maps.mover(draft, field, id, MoveType.WALK)
    planned = {spot: mover.preview((ways.start, spot)) for spot in ways.on_foot(tiles)}
    spots = {ways.start, *(spot for spot, move in planned.items() if move.cost <= tiles)}
    move = planned[goal := _goal(scope, field, id, how, spots)]
    solid = _ways(scope, field, id) if through else None
    crossed = solid.obstructions(move.path) if solid and goal not in solid.on_foot(tiles) else []
    _carry_out(
        scope, field, id, how, move.path, tiles, move.reminders if how is Motion.WALK else ()
    )
    return crossed


def _swap(scope: Scope, id: Id, tiles: int) -> None:
    """After a dash, the other goes to where that began."""
    draft = scope.draft
    one, other = places.token_of(draft, scope.owner), places.token_of(draft, id)
    if (distance(draft, scope.owner, id) or 0) > tiles or id == scope.owner:
        return
    if one and other:
        x, y = (scope.happening and scope.happening.start) or (one.x, one.y)
        places.put_tokens(draft, (replace(one, x=other.x, y=other.y), replace(other, x=x, y=y)))
    draft.narrate(scope.owner, f"changes places with {draft.get(id, Creature).name}")


def _in_order(scope: Scope, how: Motion) -> list[Id]:
    """Those ahead go first, and so are not in the way of the others."""
    field = Battlefield.under(scope.draft, scope.owner)

    def lead(id: Id) -> float:
        origin = field and id in field.creatures and _origin(scope, field, id)
        return dist(origin, field.creatures[id].box.centre) if field and origin else 0

    return sorted(scope.recipients, key=lead, reverse=how is Motion.PUSH)


def _origin(scope: Scope, field: Battlefield, id: Id) -> Point | None:
    """The middle of an area, or whoever does it. A status pushes from whoever gave it."""
    area, own = scope.use and scope.use.area, field.creatures[id].box.centre
    if area and area.origin.centre != own:
        return area.origin.centre
    status, happening = scope.source.status, scope.happening
    zone = next((each for each in field.zones if status and each.id == status.zone), None)
    if zone and zone.template.origin.centre != own:
        return zone.template.origin.centre
    doers = scope.owner, status and status.source, happening and happening.source, *scope.targets
    others = (
        field.creatures[each].box.centre for each in doers if each and each in field.creatures
    )
    return next((centre for centre in others if centre != own), None)


def _ways(scope: Scope, field: Battlefield, id: Id, through: bool = False) -> "Shifting":
    from narrator_desk.model.map.shifting import Shifting  # Keeps numpy out of loading.

    system, draft = system_of(scope.draft), scope.draft
    standing = [
        p for p in field.creatures.values() if not system.creatures.vitals(draft, p.id).down
    ]
    diagonal = system.maps.diagonal_steps
    intangible = through and modifiers.is_on(draft, field.creatures[id].creature, INTANGIBLE)
    return Shifting(field, id, standing, scope.language.distance, diagonal, through, intangible)


def _path(scope: Scope, field: Battlefield, id: Id, how: Motion, tiles: int) -> tuple[Tile, ...]:
    """Nothing, if there is no telling which way."""
    ways = _ways(scope, field, id)
    if how in (Motion.PUSH, Motion.PULL):
        origin = _origin(scope, field, id)
        return ways.in_line(origin, tiles, away=how is Motion.PUSH) if origin else ()
    if how is Motion.RECALL:
        near = (distance(scope.draft, scope.owner, id) or 0) <= tiles
        caller = field.creatures.get(scope.owner) if near else None
        spots = (ways.beside(caller.box) if caller else None) or {ways.start}
    else:
        spots = ways.in_sight(tiles) if how is Motion.TELEPORT else ways.on_foot(tiles)
    goal = _goal(scope, field, id, how, spots)
    leaps = how in (Motion.TELEPORT, Motion.RECALL) and goal != ways.start
    return (ways.start, goal) if leaps else ways.route(goal)


def _goal(scope: Scope, field: Battlefield, id: Id, how: Motion, spots: Collection[Tile]) -> Tile:
    own = field.creatures[id]
    named, proposal = _by_bearing(own.box[:2], spots), _proposal(scope, field, id, how, spots)
    return scope.draft.ask.spot(f"{own.creature.name} to", id, named, proposal)


def _by_bearing(start: Tile, spots: Collection[Tile]) -> dict[str, Tile]:
    """The nearest first."""
    return {_bearing(start, s): s for s in sorted(spots, key=lambda s: (dist(start, s), s))}


def _proposal(
    scope: Scope, field: Battlefield, id: Id, how: Motion, spots: Collection[Tile]
) -> Tile:
    """Up to whoever it is aimed at, an ally to its caller, and otherwise away from danger."""
    documents, own, everyone = scope.documents, field.creatures[id], field.creatures
    side, source = own.member.side, scope.happening and scope.happening.source
    foes = [p for p in everyone.values() if side.opposes(p.member.side) and not p.is_secret]
    foes = [p for p in foes if scope.language.can_act(documents, p.creature)]
    if id != scope.owner:
        anchor, towards = scope.owner, side is side_of(documents, scope.owner)
    elif target := next((each for each in scope.targets if each != id), None):
        anchor, towards = target, scope.moment is Moment.USED or how is Motion.DASH
    else:
        nearest = min(foes, key=lambda p: dist(p.box.centre, own.box.centre), default=own)
        anchor, towards = source if source and source != id else nearest.id, False
    if anchor == id or anchor not in everyone:
        return own.box[:2]
    hazards = {tile for hazard in field.hazards if hazard.revealed for tile in hazard.tiles}

    def rank(spot: Tile) -> tuple[bool, int, float, Tile]:
        box = Box(*spot, *own.box[2:])
        apart = scope.language.distance(box, everyone[anchor].box)
        harmed = spot != own.box[:2] and not hazards.isdisjoint(box.tiles())
        return harmed, apart if towards else -apart, dist(spot, own.box[:2]), spot

    return min(spots, key=rank)


def _carry_out(
    scope: Scope,
    field: Battlefield,
    id: Id,
    how: Motion,
    path: tuple[Tile, ...],
    tiles: int,
    met: tuple[Reminder, ...] = (),
) -> None:
    """Unless it is told what is `met` on the way, that is only the hazards."""
    draft, (x, y), (to_x, to_y) = scope.draft, path[0], path[-1]
    in_line = how in (Motion.PUSH, Motion.PULL)
    if len(path) == 1:
        draft.narrate(id, f"cannot be {how.label} any further" if in_line else "stays put")
        return
    if scope.happening and id == scope.owner:
        scope.happening.path = path
    draft.paths[id] = path
    parts = (part.token for part in field.parts(id))
    places.put_tokens(draft, (replace(t, x=t.x + to_x - x, y=t.y + to_y - y) for t in parts))
    short = how is Motion.PUSH and scope.language.distance(Box(x, y), Box(to_x, to_y)) < tiles
    _tell(scope, id, how, path[0], path[-1], ", and is stopped" if short else "")
    met = met or moves.in_order(moves.hazards_met(field, id, list(enumerate(path))[1:]))
    move = Move(id, MoveType.WALK if how in _OWN_DOING else MoveType.FORCED, path, reminders=met)
    system_of(draft).maps.after_move(draft, move, by_rule=True)


def _tell(scope: Scope, id: Id, how: Motion, start: Tile, end: Tile, more: str = "") -> None:
    tiles = scope.language.distance(Box(*start), Box(*end))
    far = system_of(scope.draft).maps.measure(scope.draft, [Box(0, 0), Box(tiles, 0)])
    verb = how.label if how in _OWN_DOING else f"is {how.label}"
    cause = "" if scope.moment is Moment.USED else f" ({scope.name})"
    scope.draft.narrate(id, f"{verb} {far}{more}{cause}")


def choose_tile(
    draft: Draft,
    field: Battlefield,
    id: Id,
    tiles: int,
    label: str,
    usual: Tile | None = None,
    free: bool = False,
) -> Tile:
    """One in its sight. The `usual` is proposed, or the nearest enemy's, or a `free` one by it."""
    from narrator_desk.grid.sight import field_of_view  # Keeps numpy out of loading.

    own, tiles = field.creatures[id], min(tiles, _FARTHEST)
    apart, start = system_of(draft).language.distance, own.box[:2]
    seen = field_of_view(field.map.sight_barriers(), own.box, own.box.grown(tiles))
    spots = sorted((s for s in seen if apart(own.box, Box(*s)) <= tiles), key=partial(dist, start))
    taken = {zone.template.origin[:2] for zone in field.zones}
    foes = (p for p in field.creatures.values() if own.member.side.opposes(p.member.side))
    wanted = {p.box[:2] for p in foes if not p.is_secret} - taken
    proposal = usual or next((s for s in spots if s in wanted), start)
    if free:
        held = [each.box for each in field.creatures.values()]
        held += (each.box for each in field.map.obstacles)
        spots = [s for s in spots if not any(box.holds(s) for box in held)] or [start]
        proposal = min(spots, key=lambda s: min((dist(s, w) for w in wanted), default=0))
    return draft.ask.spot(label, id, {_bearing(start, s): s for s in spots}, proposal)


def _bearing(start: Tile, spot: Tile) -> str:
    """Such as `2 north, 1 east`."""
    east, south = spot[0] - start[0], spot[1] - start[1]
    legs = (south, "south" if south > 0 else "north"), (east, "east" if east > 0 else "west")
    return ", ".join(f"{abs(far)} {way}" for far, way in legs if far) or "where it is"
