"""What the party sees in the course of a move, between its two ends."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from narrator_desk.campaign.map.token_edits import with_parts
from narrator_desk.campaign.players.party_sight import PartySight
from narrator_desk.campaign.players.unseen_or_playing_dead import is_character
from narrator_desk.grid.tiles import Tile, centre
from narrator_desk.model import places
from narrator_desk.model.creatures import Creature
from narrator_desk.model.draft import Draft, scratch
from narrator_desk.model.encounters import Token
from narrator_desk.model.map.battle_map import BattleMap


def sights_on_the_way(draft: Draft, map: BattleMap) -> Iterator[PartySight]:
    """One for each step. Those who move in one edit set off together."""
    walks = list(_walks(draft, map)) if draft.paths else []
    for step in range(1, max((len(walk) for walk in walks), default=0) - 1):
        then = scratch(draft)
        places.put_tokens(then, (walk[min(step, len(walk) - 1)] for walk in walks))
        yield PartySight.of(then, map)


def _walks(draft: Draft, map: BattleMap) -> Iterator[list[Token]]:
    """Each mover who has eyes or a light for the party, as its token stood at every step."""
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
