"""The steps that move creatures, lay zones and summon."""

from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.wording import pluralised
from narrator_desk.rules.engine.scope import Scope


def shift(scope: Scope, step: r.Shift) -> None:
    tiles = pluralised(scope.value(step.tiles), "tile")
    verb = step.how.label if step.how in (r.Motion.DASH, r.Motion.TELEPORT) else f"is {step.how}"
    for id in scope.recipients:
        scope.draft.narrate(id, f"{verb} {tiles}")


def lay_zone(scope: Scope, step: r.LayZone) -> None:
    scope.draft.narrate(scope.owner, f"lays {scope.name}")


def summon(scope: Scope, step: r.Summon) -> None:
    scope.draft.narrate(scope.owner, f"summons with {scope.name}")
