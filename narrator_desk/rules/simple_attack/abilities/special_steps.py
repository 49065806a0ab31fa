"""The things that a rule can do in this game alone."""

from collections.abc import Callable

from msgspec.structs import replace

from narrator_desk.model.map.battlefield import Battlefield
from narrator_desk.model.rule_language.rules import Motion, Shift, Special
from narrator_desk.rules import timer_words
from narrator_desk.rules.downtime_interface import TIME_UNITS
from narrator_desk.rules.engine import shifts, status_steps
from narrator_desk.rules.engine.company import FAR
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.simple_attack import descriptions, outcomes
from narrator_desk.rules.simple_attack.documents import Combatant, Magic


def play(scope: Scope, step: Special) -> None:
    if step.effect in _SPECIALS:
        for id in scope.recipients:
            _SPECIALS[step.effect][1](scope, step, scope.draft.get(id, Combatant))


def _slay(scope: Scope, step: Special, target: Combatant) -> None:
    if scope.draft.ask.whether(f"slay {target.id}", f"{target.name} is destroyed", True):
        outcomes.set_dead(scope.draft, target.id, True)


def _raise(scope: Scope, step: Special, target: Combatant) -> None:
    draft, rounds = scope.draft, status_steps.rolled(scope, step.lasts)
    within = timer_words.rounds_text(rounds, TIME_UNITS) if isinstance(rounds, int) else ""
    if not target.dead:
        draft.flag(f"{target.name} is not dead.")
    elif within and not draft.ask.whether("recent", f"Dead under {within}", True):
        draft.narrate(target, "cannot be called back")
    else:
        outcomes.set_dead(draft, target.id, False)


def _teleport(scope: Scope, step: Special, target: Combatant) -> None:
    """The narrator moves a token that goes out of sight."""
    if Battlefield.under(scope.draft, target.id):
        shifts.shift(replace(scope, recipients=(target.id,)), Shift(Motion.TELEPORT, FAR))
    else:
        scope.draft.narrate(target, "arrives safely")


def _counter(scope: Scope, step: Special, target: Combatant) -> None:
    draft, ritual = scope.draft, target.ritual
    known = ritual.known if ritual and isinstance(ritual.known, Magic) else None
    circle = draft.ask.amount("circle", "Circle to counter", known.circle if known else 1, 1, 5)
    stopped = circle <= scope.value(step.amount)
    draft.narrate(target, "has its magic stopped" if stopped else "is too strong to stop")
    if stopped and known:
        outcomes.break_ritual(draft, target.id)


def _read_defenses(scope: Scope, step: Special, target: Combatant) -> None:
    names = ", ".join(each.name for each in target.defenses[: max(scope.value(step.amount), 0)])
    scope.draft.narrate(target, f"has a Defense against {names or 'nothing'}")


def _read_abilities(scope: Scope, step: Special, target: Combatant) -> None:
    lines = descriptions.statblock(scope.draft, target)
    known = "; ".join(f"{heading}: {text}" for heading, text in lines)
    scope.draft.narrate(target, f"is known through and through. {known}".rstrip("."))


_SPECIALS: dict[str, tuple[str, Callable[[Scope, Special, Combatant], None]]] = {
    "slay": ("is destroyed", _slay),
    "raise": ("returns to life, if dead {lasts} at most", _raise),
    "teleport": ("teleports", _teleport),
    "counter": ("has magic of up to circle {amount} stopped", _counter),
    "read defenses": ("has {amount} of its Defenses identified", _read_defenses),
    "read abilities": ("has all its abilities identified", _read_abilities),
}
WORDS = {key: words for key, (words, _) in _SPECIALS.items()}
