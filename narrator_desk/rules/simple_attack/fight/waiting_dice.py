"""Dice that fall due as turns pass. They wait as reminders, so that Next turn never does."""

from narrator_desk.dice.notation import parse
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import Damage, Healing
from narrator_desk.model.encounters import Reminder
from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.rule_language.moments import CLOCK
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine import steps
from narrator_desk.rules.engine.scope import Scope
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.simple_attack import outcomes
from narrator_desk.rules.simple_attack.abilities import amounts
from narrator_desk.rules.simple_attack.documents import Combatant
from narrator_desk.rules.simple_attack.fight import action_economy

ROLL = "linger"
"""The action that the reminders are for."""


def put_off(scope: Scope, amount: Amount, damage_type: str | None) -> bool:
    """Leave a reminder of damage, or with no type of healing, if its dice should wait."""
    if scope.moment not in CLOCK:
        return False
    if not (formulas.has_dice(amount) and action_economy.fight_of(scope.draft, scope.owner)):
        return False
    dice = {id: dice_of(steps.on(scope, id), amount) for id in scope.recipients}
    if not all(dice.values()):
        return False
    status = scope.source.status
    doer = status.source if status else scope.owner
    for id, written in dice.items():
        text = f"{scope.name} on {scope.draft.get(id, Combatant).name}: roll {written}"
        answers: dict[str, bool | int | str] = {"heals": damage_type is None, "dice": written}
        answers |= {"element": damage_type or "", "cause": scope.name}
        action_economy.remind(
            scope.draft, Reminder(text, id, ROLL, (doer,) if doer else (), answers)
        )
    return True


def dice_of(scope: Scope, amount: Amount) -> str:
    """An amount in dice notation, or nothing for one that it cannot spell."""
    try:
        return str(parse(amounts.as_thrown(scope, scope.shown(amount))))
    except Refusal:
        return ""


def roll(draft: Draft, id: Id, source: Id | None) -> None:
    cause, heals = draft.ask.words("cause", "From"), draft.ask.whether("heals", "Heals")
    options = system_of(draft).damage_type_options(draft, "None")
    element = "" if heals else draft.ask.choose("element", "Element", options)
    dice = parse(draft.ask.words("dice", "Dice", "1d6!"))
    rolled = draft.ask.roll("faces", "This round’s dice", dice)
    if not heals and any(pool.dice.explode and 6 in pool.faces for pool in rolled.pools):
        outcomes.break_ritual(draft, id)
    amount = max(rolled.total, 0)
    outcomes.apply(draft, id, Healing(amount) if heals else Damage(amount, element), source, cause)
