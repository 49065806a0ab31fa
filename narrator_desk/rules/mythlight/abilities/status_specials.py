"""The special steps that change how long a status lasts, or bar what has just been done."""

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.effects import status_key
from narrator_desk.model.rule_language import rules as r
from narrator_desk.model.rule_language.phrases import Ending
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import steps
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Switch

_BARRED = r.always(
    r.Modify(Switch.NO_SPELLS.value), r.Modify(Switch.NO_ATTACKS.value), when=("chosen",)
)


def prolong(scope: Scope, id: Id, scenes: int, way: int) -> None:
    """The one that has just been gained. Without a timer, it is shortened by its stacks."""
    given = scope.happening.given if scope.happening else None
    if not (given and (status := scope.draft.get(id, Combatant).status(status_key(given)))):
        return
    if timer := status.timer:
        status = replace(status, timer=replace(timer, count=max(timer.count + way * scenes, 1)))
    elif way > 0:
        status = replace(status, overtime=status.overtime + scenes)
    else:
        status = replace(status, stacks=status.stacks - min(scenes, given.stacks - 1))
    statuses.put(scope.draft, id, status)


def bar_repeat(scope: Scope, id: Id, _: int) -> None:
    if name := scope.happening and scope.happening.name:
        barred = r.Grant((_BARRED,), f"{name} barred", Ending.THEIR_TURN_ENDS.value)
        steps.play(replace(scope.at(id), source=replace(scope.source, chosen=name)), [barred])
