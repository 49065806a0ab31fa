"""What the party sees in the course of a move, between its two ends."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from narrator_desk.campaign.map.token_edits import with_parts
from narrator_desk.campaign.players.party_sight import seen_by_light, seen_in_the_dark
from narrator_desk.campaign.players.unseen_or_playing_dead import is_character
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.lighting import Lighting
from narrator_desk.grid.region import Region
from narrator_desk.grid.tiles import Tile, centre
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Token
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.illumination import illuminate
from narrator_desk.rules.engine.dark_sight import dark_sight


def seen_on_the_way(draft: Draft, field: Battlefield) -> Region:
    """At any step. Those who move in one edit set off together, and end as in the field."""
    map, creatures = field.map, field.creatures
    walks = [each for each in _walks(draft, map) if each[0].creature in creatures]
    steps = [
        [replace(creatures[walk[0].creature], token=walk[min(n, len(walk) - 1)]) for walk in walks]
        for n in range(1, max((len(walk) for walk in walks), default=0) - 1)
    ]
    if not steps:
        return Region.of(())
    moving, barriers = {each.id for each in steps[0]}, map.sight_barriers()
    still = {id: each for id, each in creatures.items() if id not in moving}
    lit_anyway = illuminate(Battlefield(map, still)).levels > LightLevel.DARK
    carried = Lighting.of(barriers, filter(None, (e.light for step in steps for e in step)))
    party = {
        e.id: dark_sight(draft, e.creature) for e in creatures.values() if is_character(e.creature)
    }
    seen = np.zeros_like(lit_anyway)
    for step in steps:
        lit = lit_anyway.copy()
        for glow in (carried.glows[each.light] for each in step if each.light):
            lit[glow.box.slices] |= glow.levels > LightLevel.DARK
        viewers = [
            (each.box, party[each.id]) for each in (*still.values(), *step) if each.id in party
        ]
        seen |= seen_by_light(barriers, lit, tuple(box for box, _ in viewers))
        seen |= seen_in_the_dark(barriers, tuple(each for each in viewers if each[1]))
    return Region(map.box, seen).trimmed()


def _walks(draft: Draft, map: BattleMap) -> Iterator[list[Token]]:
    """Each mover who has eyes or a light for the party, as its token stood at every step."""
    if not draft.paths:
        return
    before, after = places.all_tokens(draft.base), places.all_tokens(draft)
    for mover, path in draft.paths.items():
        parts = (id for id in with_parts(draft, [mover]) if id == mover or id not in draft.paths)
        for id in parts:
            token, old = after.get(id), before.get(id)
            if not (token and old and token.map == old.map == map.id):
                continue
            if not (token.light or is_character(draft.get(id, Creature))):
                continue
            if _is_unbarred(map, own := _beside(path, after.get(mover), token)):
                yield [replace(token, x=x, y=y) for x, y in own]


def _beside(path: Sequence[Tile], mover: Token | None, part: Token) -> list[Tile]:
    """The way that a rider goes, given that of its mount."""
    dx, dy = (part.x - mover.x, part.y - mover.y) if mover else (0, 0)
    return [(x + dx, y + dy) for x, y in path]


def _is_unbarred(map: BattleMap, path: Sequence[Tile]) -> bool:
    """A line through walls or rock is not the way that was taken, and may cross a secret room."""
    walls, solid = map.movement_barriers(), map.solid()
    return all(map.box.holds((x, y)) and not solid[y, x] for x, y in path) and all(
        walls.clear(centre(a), centre(b)) for a, b in pairwise(path)
    )
