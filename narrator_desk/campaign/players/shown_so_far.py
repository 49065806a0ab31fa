"""All that the player screen has shown, by which to tell an undo that would show more."""

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from narrator_desk.campaign.players.public_types import PublicMap, PublicTerrain, PublicTurnOrder
from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Id

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import NDArray


class ShownSoFar:
    def __init__(self) -> None:
        self._facts: set[Hashable] = set()
        self._ground: dict[tuple[Id, Box], NDArray[int64]] = {}
        """For each tile of a map, a bit for each `Ground` that it has been shown with."""
        self._latest: PublicTerrain | None = None

    def add(self, map: Id, order: PublicTurnOrder | None, shown: PublicMap | None) -> None:
        self._facts.update(_creatures_and_zones(map, order, shown))
        if shown and (terrain := shown.terrain) is not self._latest:
            self._latest, key = terrain, (map, terrain.ground.box)
            self._facts.update((map, each) for each in _map_objects(terrain))
            self._ground[key] = _ground_bits(terrain) | self._ground.get(key, 0)

    def includes(self, map: Id, order: PublicTurnOrder | None, shown: PublicMap | None) -> bool:
        facts = set(_creatures_and_zones(map, order, shown))
        if shown and (terrain := shown.terrain) is not self._latest:
            facts.update((map, each) for each in _map_objects(terrain))
            earlier = self._ground.get((map, terrain.ground.box))
            if earlier is None or (_ground_bits(terrain) & ~earlier).any():
                return False
        return facts <= self._facts


def _creatures_and_zones(
    map: Id, order: PublicTurnOrder | None, shown: PublicMap | None
) -> Iterator[Hashable]:
    creatures = [turn.creature for turn in order.turns] if order else []
    creatures += (token.creature for token in shown.tokens) if shown else ()
    yield from ((each.name, each.portrait, each.face) for each in creatures if not each.character)
    yield from ((map, "zone", tile) for tile in (shown.zones if shown else ()))


def _map_objects(terrain: PublicTerrain) -> Iterator[Hashable]:
    yield from (replace(wall, open=False) if wall.open else wall for wall in terrain.walls)
    yield from (tile for hazard in terrain.hazards for tile in hazard)
    yield from (*terrain.props, *terrain.lamps, *terrain.labels, *terrain.pictures)


def _ground_bits(terrain: PublicTerrain) -> "NDArray[int64]":
    known: NDArray[int64] = (terrain.fog_levels.array() > 0).astype("int64")
    return known << terrain.ground.array()
