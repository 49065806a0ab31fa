"""Giving a condition or granted rules, and what follows at once for Actions and for Armor."""

from msgspec.structs import replace

from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import GiveCondition, status_key
from narrator_desk.model.rule_language.moments import Moment
from narrator_desk.model.rule_language.rules import Modify, always
from narrator_desk.rules import statuses
from narrator_desk.rules.engine import outcomes, triggers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.conditions import BOLSTERED
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Fact, Stat
from narrator_desk.rules.mythlight.fight import action_economy


def give(
    draft: Draft, id: Id, given: GiveCondition, source: Id | None, cause: str, immune: bool
) -> None:
    before = draft.get(id, Combatant)
    outcomes.give(draft, id, given, source, cause, immune)
    after = draft.find(id, Combatant)
    if after and after.status(status_key(given)):
        _act_at_once(draft, before, after, given)
        _offer_armor(draft, before, given, source)
        _tell_of_lost_armor(draft, before, given, source)


def _act_at_once(draft: Draft, before: Combatant, after: Combatant, given: GiveCondition) -> None:
    """Haste that is gained on one's own turn counts as if the turn had begun with it."""
    fight, status = action_economy.fight_of(draft, after.id), after.status(status_key(given))
    if not (fight and fight.active == after.id and given.condition and status):
        return
    if (more := figures.actions(draft, after).value - figures.actions(draft, before).value) > 0:
        action_economy.update(draft, after.id, actions=fight.turn_states[after.id].actions + more)
        statuses.put(draft, after.id, replace(status, felt=True))


def _offer_armor(draft: Draft, before: Combatant, given: GiveCondition, source: Id | None) -> None:
    """Rules can add to the Armor that a status brings, for as long as that lasts."""
    gain = Happening(source, id := before.id, frozenset({Fact.ARMOR_GAIN}))
    if not (waiting := triggers.due(draft, gain, Moment.WOULD_GAIN_COUNTER)):
        return
    was, now = (figures.armor(draft, each).value for each in (before, draft.get(id, Combatant)))
    if (gained := now - was) <= 0:
        return
    gain.amount = gained
    triggers.run(draft, gain, waiting)
    status = draft.get(id, Combatant).status(status_key(given))
    if status and (extra := gain.amount - gained) > 0:
        if status.condition == BOLSTERED:
            status = replace(status, stacks=status.stacks + extra)
        else:
            status = replace(status, rules=(*status.rules, always(Modify(Stat.ARMOR, extra))))
        statuses.put(draft, id, status)
        draft.narrate(id, f"gains {extra} more Armor")


def _tell_of_lost_armor(
    draft: Draft, before: Combatant, given: GiveCondition, source: Id | None
) -> None:
    loss = Happening(source, id := before.id, frozenset({Fact.ARMOR_LOSS, *given.facts}))
    if waiting := triggers.due(draft, loss, Moment.SPENDS_COUNTER):
        was, now = (figures.armor(draft, each).value for each in (before, draft.get(id, Combatant)))
        loss.amount = was - now
        triggers.run(draft, loss, waiting if was > now else ())
