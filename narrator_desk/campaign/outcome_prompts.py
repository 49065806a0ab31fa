"""Damage, healing and conditions that the narrator spells out, one question at a time."""

from collections.abc import Sequence

from narrator_desk.campaign import outcome_edits
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import (
    BaseCounter,
    ChangeCounter,
    Damage,
    GiveCondition,
    Healing,
    Timer,
    Until,
)
from narrator_desk.model.encounters import running_fight
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

_BY_TURN = {"Until a turn starts": Until.TURN_STARTS, "Until a turn ends": Until.NEXT_TURN_ENDS}


def damage(draft: Draft, targets: Sequence[Id]) -> None:
    amount = draft.ask.amount("damage", "Damage", 1)
    outcome_edits.apply(draft, targets, Damage(amount, damage_type(draft)))


def damage_type(draft: Draft) -> str:
    return draft.ask.choose("type", "Type", system_of(draft).damage_type_options(draft))


def heal(draft: Draft, targets: Sequence[Id]) -> None:
    outcome_edits.apply(draft, targets, Healing(draft.ask.amount("healing", "Healing", 1)))


def adjust(draft: Draft, targets: Sequence[Id], counter: BaseCounter) -> None:
    amount = draft.ask.amount("amount", f"Change {counter} by", 1, low=-999)
    outcome_edits.apply(draft, targets, ChangeCounter(counter, amount))


def condition(draft: Draft, targets: Sequence[Id]) -> None:
    conditions = system_of(draft).conditions.all(draft)
    ids = distinct_names(conditions)
    if not ids:
        raise Refusal("There are no conditions yet. Write one in the Campaign pane.")
    id = draft.ask.choose("condition", "Condition", ids)
    rule = next(each for each in conditions if each.id == id)
    stacks = draft.ask.amount("stacks", "Stacks", 1, low=1) if rule.stacking else 1
    outcome_edits.apply(draft, targets, GiveCondition(rule.name, rule.id, stacks, _timer(draft)))


def tag(draft: Draft, targets: Sequence[Id]) -> None:
    text, timer = draft.ask.words("tag", "Tag").strip(), _timer(draft)
    if not text:
        raise Refusal("Type the tag, such as “on the balcony”.")
    outcome_edits.apply(draft, targets, GiveCondition(text, timer=timer))


def _timer(draft: Draft) -> Timer | None:
    units = system_of(draft).time_units
    options = {"As usual": "", **{f"{unit.title()}s": unit for unit in units}}
    fight = running_fight(draft)
    fighters = distinct_names(draft.get(id, Creature) for id in fight.fighting()) if fight else {}
    lasts = draft.ask.choose("lasts", "Lasts", {**options, **_BY_TURN} if fighters else options)
    if not lasts:
        return None
    if lasts in units:
        return Timer(count=draft.ask.amount(lasts, f"{lasts.title()}s", 1, low=1) * units[lasts])
    whose = draft.ask.choose("whose", "Whose", fighters, fight.active if fight else None)
    return Timer(Until(lasts), whose=whose)
