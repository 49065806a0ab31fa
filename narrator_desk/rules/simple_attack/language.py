"""What of the rule language Simple Attack supports, and how its creatures are read."""

from narrator_desk.model.documents import Documents
from narrator_desk.rules.engine.interface import Language
from narrator_desk.rules.simple_attack import figures
from narrator_desk.rules.simple_attack.documents import Combatant


def _number(documents: Documents, creature: Combatant, name: str) -> int:
    if name == "level":
        return figures.level(creature)
    return (figures.hp if name == "health" else figures.full_hp)(documents, creature)


LANGUAGE = Language(
    moments=(),
    state=lambda _: (),
    sources=lambda _: (),
    names={"level": "Level", "health": "Hp", "max_health": "Maximum hp"},
    number=_number,
    can_act=figures.can_act,
    is_out=figures.is_gone,
)
