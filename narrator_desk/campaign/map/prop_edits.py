"""Putting props down, one by one or scattered, and taking them away."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from narrator_desk.campaign.map.editing import save_map
from narrator_desk.grid.tiles import Box, Tile
from narrator_desk.model.documents import Id, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.map.ground import Ground
from narrator_desk.model.map.props import Prop, index_of, pictures_of
from narrator_desk.refusal import Refusal


def put(draft: Draft, id: Id, props: Sequence[Prop], pictures: Mapping[str, bytes] = {}) -> None:
    """Add some, or change those that have their ids. `pictures` are not in the campaign yet."""
    map = draft.get(id, BattleMap)
    if not all(each.box.meets(map.box) for each in props):
        raise Refusal("That is off the map.")
    draft.assets |= {name: pictures[name] for name in pictures_of(props) if name in pictures}
    by_id = {each.id: each for each in (*map.props, *props)}
    save_map(draft, replace(map, props=tuple(by_id.values())))


def remove(draft: Draft, id: Id, props: Collection[Id]) -> None:
    map = draft.get(id, BattleMap)
    save_map(draft, replace(map, props=tuple(e for e in map.props if e.id not in props)))


def copy_of(prop: Prop) -> Prop:
    """A copy of stairs leads nowhere, since their other end has only one place to come back to."""
    return replace(prop, id=new_id(), link=None)


def bounds(props: Iterable[Prop]) -> Box:
    first, *others = (each.box for each in props)
    for box in others:
        first = first.joined(box)
    return first


def kept_within(props: Sequence[Prop], area: Box) -> list[Prop]:
    """Moved together by as little as brings them inside, or their top left if they cannot fit."""
    box = bounds(props)
    dx = max(min(0, area.right - box.right), area.x - box.x)
    dy = max(min(0, area.bottom - box.bottom), area.y - box.y)
    return [each.shifted(dx, dy) for each in props]


def turned_together(props: Sequence[Prop]) -> list[Prop]:
    """By a quarter, clockwise."""
    return [e.turned(90).on(Box(-e.box.bottom, e.x, e.height, e.width)) for e in props]


class Scattering:
    """One stroke of the scatter brush. It keeps to one ground, so a wood spares the road."""

    def __init__(
        self, field: Battlefield, mix: Sequence[Prop], ground: Ground, density: float, seed: int
    ) -> None:
        self._map, self._mix, self._ground, self._density = field.map, mix, ground, density
        self._chance = Random(seed)
        self._tried: set[Tile] = set()
        self._taken = {tile for each in field.creatures.values() for tile in each.box.tiles()}
        self.props: list[Prop] = []

    def spread(self, tiles: Iterable[Tile]) -> None:
        """Each tile has one chance, however often the brush passes over it."""
        fresh = sorted(set(tiles) - self._tried)
        self._tried.update(fresh)
        self._chance.shuffle(fresh)
        sown = (tile for tile in fresh if self._chance.random() < self._density)
        tries = [(self._chance.choice(self._mix), tile) for tile in sown]
        # The largest go first, or ferns would leave no room for the trees.
        for each, (x, y) in sorted(tries, key=lambda one: -one[0].width * one[0].height):
            prop = each.shifted(x - each.x - each.width // 2, y - each.y - each.height // 2)
            if self._is_free(prop.box):
                self._taken.update(prop.box.tiles())
                self.props.append(copy_of(prop))

    def _is_free(self, box: Box) -> bool:
        map = self._map
        return (
            box.overlap(map.box) == box
            and all(t not in self._taken and map.ground.at(t) == self._ground for t in box.tiles())
            and not index_of(map.props).meeting(box)
            and not any(wall.clipped(box) for wall in map.walls.near(box))
        )
