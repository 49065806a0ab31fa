"""What happens when an action lacks its target."""

from collections.abc import Sequence

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.encounters import running_fight
from narrator_desk.refusal import Refusal


class MissingTarget(Refusal):
    """Worded for the mouse. An order says it in its own way."""


def need_target(documents: Documents, targets: Sequence[Id]) -> None:
    if not targets:
        raise MissingTarget(no_target(documents))


def no_target(documents: Documents) -> str:
    """While it is nobody's turn, a plain click chooses who acts."""
    fight = running_fight(documents)
    click = "Click" if fight and fight.active else "Ctrl+click"
    return f"{click} a target in the turn order or on the map."
