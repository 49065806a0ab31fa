"""What the map says of an attack. The rules leave it to the narrator, so it is only proposed."""

from collections.abc import Sequence
from typing import NamedTuple

from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.tiles import king_distance
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.rules.engine.dark_sight import sees_in_the_dark
from narrator_desk.rules.registry import system_of


class TargetVisibility(NamedTuple):
    in_sight: bool = True
    cover: str = ""
    light: LightLevel = LightLevel.VISIBLE
    """That in which the target stands. Within an attacker's dark sight, the Dark is only Dim."""

    @property
    def covered(self) -> bool:
        return bool(self.cover) or not self.in_sight

    @property
    def hard_to_see(self) -> bool:
        return self.light in (LightLevel.DARK, LightLevel.BLINDING)


def between(documents: Documents, actor: Id, target: Id) -> TargetVisibility:
    """Nothing is in the way unless both stand on one map."""
    field = Battlefield.under(documents, actor)
    if not field or target not in field.creatures:
        return TargetVisibility()
    # Keeps numpy out of fights with no map.
    from narrator_desk.model.map.line_of_fire import line_of_fire

    seen = line_of_fire(field, actor, target, lambda _: None)
    cover = seen.cover.name if seen.cover else ""
    dark, looker = seen.their_light is LightLevel.DARK, field.creatures[actor].creature
    pierced = dark and sees_in_the_dark(documents, looker, seen.distance)
    return TargetVisibility(seen.in_sight, cover, LightLevel.DIM if pierced else seen.their_light)


def flag_out_of_reach(draft: Draft, attackers: Sequence[Id], target: Id) -> None:
    """A blow or a touch reaches the next tile."""
    field = Battlefield.under(draft, target)
    for id in attackers:
        if field and (placed := field.creatures.get(id)):
            aimed = field.creatures[target]
            if king_distance(placed.box, aimed.box) > 1:
                far = system_of(draft).maps.measure(draft, [placed.box, aimed.box])
                draft.flag(
                    f"{placed.creature.name} is {far} from {aimed.creature.name}, out of reach."
                )
