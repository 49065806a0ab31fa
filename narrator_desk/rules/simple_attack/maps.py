"""Simple Attack has no grid, so its map measures and shows, and limits nothing."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.light_types import LightLevel
from narrator_desk.grid.tiles import Box, offset
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.moves import Move
from narrator_desk.rules.plain import maps as plain
from narrator_desk.rules.simple_attack import actions, outcomes
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.rules.simple_attack.enums import Stat
from narrator_desk.rules.simple_attack.fight import action_economy
from narrator_desk.rules.simple_attack.house_rules import EVEN_DIAGONALS, FEET_PER_TILE
from narrator_desk.rules.simple_attack.rolling import visibility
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

        def laid(draft: Draft, action: Action) -> None:
            draft.area = area
            action.edit(draft)

        wanted = (each for each in offered if each.group in powers or each.key == outcomes.COMPLETE)
        return [replace(each, edit=partial(laid, action=each)) for each in wanted]

    def pay_for_move(self, draft: Draft, move: Move) -> None:
        mover = draft.get(move.creature, Combatant)
        for term in modifiers.terms(draft, mover, Stat.IMMOBILE):
            draft.flag(f"{mover.name} cannot move ({term.label}).")
        super().pay_for_move(draft, move)

    def attack_cover(self, draft: Draft, actor: Id) -> int:
        action_economy.act(draft, [actor])
        triggers.fire(draft, Happening(actor), Moment.ATTACKS)
        return super().attack_cover(draft, actor)
