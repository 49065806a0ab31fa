"""Simple Attack has no grid, so its map measures and shows, and limits nothing."""

from collections.abc import Sequence

from narrator_desk.grid.lights import LightLevel
from narrator_desk.grid.templates import Template
from narrator_desk.grid.tiles import Box
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.plain import maps as plain
from narrator_desk.rules.simple_attack import deeds, sighting, table
from narrator_desk.rules.simple_attack.house_rules import FEET_PER_TILE
from narrator_desk.rules.system import Deed


class Maps(plain.Maps):
    def measure(self, documents: Documents, stops: Sequence[Box]) -> str:
        feet = plain.steps_through(stops) * FEET_PER_TILE.of(documents)
        return "1 foot" if feet == 1 else f"{feet} feet"

    def line_of_fire(self, documents: Documents, actor: Id, target: Id) -> list[str]:
        words = super().line_of_fire(documents, actor, target)
        seen = sighting.of(documents, actor, target)
        if not seen.in_sight:
            return [*words, "out of sight"]
        if seen.shelter:
            words.append(f"behind {seen.shelter}")
        if seen.light is not LightLevel.VISIBLE:
            words.append(seen.light.name.title())
        return words

    def area_deeds(
        self, documents: Documents, actor: Id, area: Template, caught: Sequence[Id]
    ) -> list[Deed]:
        offered = deeds.offered(documents, actor, caught)
        return [deed for deed in offered if deed.group in (deeds.MAGIC, deeds.MANEUVER)]

    def strike_cover(self, draft: Draft, actor: Id) -> int:
        table.act(draft, [actor])
        return super().strike_cover(draft, actor)
