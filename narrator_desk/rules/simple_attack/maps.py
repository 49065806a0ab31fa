"""Simple Attack has no grid, so its map measures and shows, and limits nothing."""

import math
from collections.abc import Sequence
from itertools import pairwise

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.tiles import Box, offset
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.plain import maps as plain
from narrator_desk.rules.simple_attack import actions, outcomes
from narrator_desk.rules.simple_attack.fight import action_economy
from narrator_desk.rules.simple_attack.house_rules import EVEN_DIAGONALS, FEET_PER_TILE
from narrator_desk.rules.simple_attack.rolling import attacks, visibility
from narrator_desk.rules.system import Action


class Maps(plain.Maps):
    def measure(self, documents: Documents, stops: Sequence[Box]) -> str:
        if EVEN_DIAGONALS.value(documents):
            tiles = plain.steps_through(stops)
        else:
            tiles = round(sum(math.hypot(*offset(a, b)) for a, b in pairwise(stops)))
        feet = tiles * FEET_PER_TILE.value(documents)
        return "1 foot" if feet == 1 else f"{feet} feet"

    def line_of_fire(self, documents: Documents, actor: Id, target: Id) -> list[str]:
        words = super().line_of_fire(documents, actor, target)
        seen = visibility.between(documents, actor, target)
        if not seen.in_sight:
            return [*words, "out of sight"]
        if seen.cover:
            words.append(f"behind {seen.cover}")
        if seen.light is not LightLevel.VISIBLE:
            words.append(seen.light.name.title())
        return words

    def area_actions(
        self, documents: Documents, actor: Id, area: Template, caught: Sequence[Id]
    ) -> list[Action]:
        offered = actions.offered(documents, actor, caught)
        powers = actions.MAGIC, actions.MANEUVER
        return [each for each in offered if each.group in powers or each.key == outcomes.COMPLETE]

    def attack_cover(self, draft: Draft, actor: Id) -> int:
        action_economy.act(draft, [actor])
        attacks.come_out(draft, actor)
        return super().attack_cover(draft, actor)
