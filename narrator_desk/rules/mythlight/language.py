"""What of the rule language Mythlight supports, and how its creatures are read."""

from narrator_desk.model.documents import Documents
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.rules.engine.interface import Language, UseLimit
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Refresh


def _number(documents: Documents, creature: Combatant, name: str) -> int:
    if name == "level":
        return figures.level(documents, creature)
    if name == "health":
        return figures.health(documents, creature)
    return figures.max_health(documents, creature).value


def _limits(_: Documents, creature: Combatant) -> list[UseLimit]:
    periods = {Refresh.SCENE: Period.ROUND, Refresh.FIGHT: Period.FIGHT}
    held = creature.powers()
    return [UseLimit(p.serial, p.name, 1, periods.get(p.refresh, Period.DAY)) for p in held]


LANGUAGE = Language(
    moments=(),
    state=lambda _: (),
    sources=lambda _: (),
    names={"level": "Level", "health": "Health", "max_health": "Maximum Health"},
    number=_number,
    can_act=lambda documents, creature: not figures.is_down(documents, creature),
    is_out=figures.is_out,
    limits=_limits,
)
