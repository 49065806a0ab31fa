"""A grapple: a contest of Might that leaves both Restrained, each by the other."""

from collections.abc import Iterator, Sequence
from functools import partial

from narrator_desk.model.creatures import Size
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import GiveCondition
from narrator_desk.model.figures import Term
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import End, Rule
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import modifiers, triggers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.missing_target import need_target
from narrator_desk.rules.mythlight import figures, outcomes
from narrator_desk.rules.mythlight.conditions import CONDITIONS, RESTRAINED
from narrator_desk.rules.mythlight.constants import MORE
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Feat, Stat, Switch
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.rolling import checks, range_cover_light
from narrator_desk.rules.system import Action, ActionVerb

_HOLDS = "holds"
"""Among the numbers of a grapple's status: 1 for the grappler, and 0 for the other."""
_ENDS_WITH_A_DROP = tuple(Rule(on=Moment.DROPS, who=who, do=(End(),)) for who in ("", "giver"))


def actions(documents: Documents, creature: Combatant, targets: Sequence[Id]) -> Iterator[Action]:
    """With the way out of any other restraint."""
    id, status = creature.id, creature.status(RESTRAINED)
    named = partial(Action, verb=ActionVerb.USE)
    if is_holding(documents, creature):
        yield named("let go", "Let go", partial(let_go, actor=id))
    elif status:
        yield named("escape", "Escape", partial(escape, actor=id))
    elif edition_of(documents).has_grappling:
        edit = partial(grapple, actor=id, targets=targets)
        yield named("grapple", "Grapple", edit, MORE, harms=True, single=True)


def grapple(draft: Draft, actor: Id, targets: Sequence[Id]) -> None:
    need_target(draft, targets)
    action_economy.spend_harmlessly(draft, actor)
    attempt(draft, actor, targets[-1])


def attempt(draft: Draft, actor: Id, target: Id) -> None:
    grappler, victim = draft.get(actor, Combatant), draft.get(target, Combatant)
    if problem := range_cover_light.read(draft, actor, victim.id).out_of_reach(1):
        draft.flag(problem)
    if modifiers.is_on(draft, victim, Switch.INTANGIBLE):
        draft.narrate(victim, "cannot be grappled")
        return
    draft.narrate(grappler, f"tries to grapple {victim.name}")
    larger_by = _size(draft, grappler) - _size(draft, victim)
    if checks.contest(draft, actor, victim.id, Feat.MIGHT, Term("size", "Size", larger_by)):
        _restrain(draft, victim.id, actor, holds=False)
        if draft.get(victim.id, Combatant).status(RESTRAINED):
            _restrain(draft, actor, victim.id, holds=True)


def escape(draft: Draft, actor: Id) -> None:
    """From a grappler by a contest, and from anything else by a check."""
    action_economy.spend(draft, actor)
    if grappler := partner(draft, actor):
        if checks.contest(draft, actor, grappler, Feat.MIGHT):
            _release(draft, actor, grappler)
    elif checks.passes(draft, actor, Feat.MIGHT):
        _release(draft, actor)


def let_go(draft: Draft, actor: Id) -> None:
    draft.narrate(actor, "lets go")
    _release(draft, actor, partner(draft, actor))


def is_holding(_: Documents, creature: Combatant) -> bool:
    return bool((status := creature.status(RESTRAINED)) and status.numbers.get(_HOLDS))


def is_locked(_: Documents, creature: Combatant) -> bool:
    """On either side of a grapple."""
    return bool((status := creature.status(RESTRAINED)) and _HOLDS in status.numbers)


def _size(documents: Documents, creature: Combatant) -> int:
    own = tuple(Size).index(creature.size)
    return figures.changed(documents, creature, Stat.GRAPPLE_SIZE, own, None)


def _restrain(draft: Draft, id: Id, by: Id, holds: bool) -> None:
    numbers = {_HOLDS: int(holds)}
    given = GiveCondition("Restrained", RESTRAINED, rules=_ENDS_WITH_A_DROP, numbers=numbers)
    if holds and not modifiers.prevents(draft, draft.get(id, Combatant), RESTRAINED):
        CONDITIONS.give(draft, id, given, by)  # It is chosen, so nothing wards it off.
        held = Happening(by, id, amount=1, condition=RESTRAINED, given=given)
        triggers.fire(draft, held, Moment.GAINS_CONDITION)
    else:
        outcomes.apply(draft, id, given, by)


def _release(draft: Draft, *ids: Id | None) -> None:
    for id in filter(None, ids):
        statuses.remove(draft, id, RESTRAINED)


def partner(documents: Documents, id: Id) -> Id | None:
    """Whoever it is locked with, if that one has not got out by other means."""
    own = documents.get(id, Combatant).status(RESTRAINED)
    other = documents.find(own.source, Combatant) if own and _HOLDS in own.numbers else None
    theirs = other.status(RESTRAINED) if other else None
    return other.id if other and theirs and theirs.source == id else None
