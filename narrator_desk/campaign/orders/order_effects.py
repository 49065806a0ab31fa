"""What an order does to its targets, and how that is said."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.campaign import apply_outcomes, roster
from narrator_desk.dice.notation import Expression
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.effects import (
    BaseCounter,
    ChangeCounter,
    Damage,
    GiveCondition,
    Healing,
    Until,
    damage_label,
)
from narrator_desk.model.encounters import Standing, require_encounter
from narrator_desk.model.events import DiceRolled
from narrator_desk.refusal import Refusal

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER_WORD = "|".join(("an?", *_NUMBERS))
"""A pattern for the words that `parse_number` reads."""
_STANDINGS = {
    "flee": ("flee", "the fight", "Flee", Standing.FLED),
    "surrender": ("surrender", "", "Surrender", Standing.SURRENDERED),
    "captured": ("get", "captured", "Be captured", Standing.CAPTURED),
    "rejoin": ("rejoin", "the fight", "Rejoin the fight", Standing.FIGHTING),
}


class OrderEffect(Struct, frozen=True):
    verb: str
    """As several targets do it: `take`."""
    what: str
    name: str
    do: Callable[[Draft, Sequence[Id]], None]
    needs: str | None = None
    """The key of a status that a target must bear."""
    sure: bool = True
    """Whether the words could be nothing but an order."""


def damage(amount: Expression, type: str) -> OrderEffect:
    do = partial(_befall, _at_least_zero(amount), Damage(1, type))
    return OrderEffect("take", f"{amount} {damage_label(type) or 'damage'}", "Damage", do)


def healing(amount: Expression) -> OrderEffect:
    return OrderEffect(
        "heal", str(amount), "Heal", partial(_befall, _at_least_zero(amount), Healing(1))
    )


def adjustment(amount: Expression, counter: BaseCounter, sign: int) -> OrderEffect:
    do = partial(_befall, _at_least_zero(amount), ChangeCounter(counter, sign))
    return OrderEffect(
        "gain" if sign > 0 else "lose", f"{amount} {counter}", f"Change {counter}", do
    )


def give_condition(given: GiveCondition, lasts: str) -> OrderEffect:
    """A timer that waits for nobody's turn in particular waits for each target's own."""

    def do(draft: Draft, targets: Sequence[Id]) -> None:
        for id in targets:
            timer = given.timer
            if timer and timer.until is not Until.ROUNDS and not timer.whose:
                timer = replace(timer, whose=id)
            apply_outcomes.apply(draft, [id], replace(given, timer=timer))

    what = str(given) if given.condition else f"the tag “{given.name}”"
    name = f"Give {given.name}" if given.condition else "Tag"
    return OrderEffect("gain", f"{what} {lasts}".strip(), name, do, sure=bool(given.condition))


def end_condition(name: str, key: str, stacks: int | None) -> OrderEffect:
    what = f"{stacks} {name}" if stacks else name
    return OrderEffect(
        "lose",
        what,
        f"Clear {name}",
        partial(apply_outcomes.remove_status, key=key, stacks=stacks),
        key,
    )


def set_standing(word: str) -> OrderEffect:
    verb, what, name, taken = _STANDINGS[word]

    def do(draft: Draft, targets: Sequence[Id]) -> None:
        roster.set_standing(draft, require_encounter(draft).id, targets, taken)

    return OrderEffect(verb, what, name, do)


def set_hidden(hidden: bool) -> OrderEffect:
    def do(draft: Draft, targets: Sequence[Id]) -> None:
        roster.set_hidden(draft, require_encounter(draft).id, targets, hidden)

    if hidden:
        return OrderEffect("hide", "from the players", "Hide", do, sure=False)
    return OrderEffect("come", "out of hiding", "Reveal", do, sure=False)


def roll_amount(draft: Draft, dice: Expression) -> int:
    rolled = draft.ask.roll("dice", str(dice), dice)
    draft.tell(DiceRolled(rolled.shown(), rolled.total))
    return rolled.total


def parse_number(word: str) -> int:
    """A small number, in figures or in words."""
    word = word.casefold()
    return int(word) if word.isdecimal() else _NUMBERS.index(word) + 1 if word in _NUMBERS else 1


def _befall(
    amount: Expression, unit: Damage | Healing | ChangeCounter, draft: Draft, targets: Sequence[Id]
) -> None:
    """Dice are thrown once for all the targets."""
    size = max(roll_amount(draft, amount), 0) if amount.fixed is None else amount.fixed
    apply_outcomes.apply(draft, targets, replace(unit, amount=unit.amount * size))


def _at_least_zero(amount: Expression) -> Expression:
    if (amount.fixed or 0) < 0:
        raise Refusal("An amount cannot be less than 0.")
    return amount
