"""What an order does to its targets, and how that is said."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.campaign import outcome_edits, roster
from narrator_desk.dice.notation import Expression
from narrator_desk.model import effects
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Standing
from narrator_desk.model.events import DiceRolled
from narrator_desk.refusal import Refusal

_Apply = Callable[[Draft, Sequence[Id]], None]
_Counted = effects.Damage | effects.Healing | effects.ChangeCounter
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
    do: _Apply
    needs: str | None = None
    """The key of a status that a target must bear."""
    certain: bool = True
    """Whether the words could be nothing but an order."""


def damage(amount: Expression, type: str) -> OrderEffect:
    what = f"{amount} {effects.damage_label(type) or 'damage'}"
    return OrderEffect("take", what, "Damage", _times(amount, effects.Damage(1, type)))


def healing(amount: Expression) -> OrderEffect:
    return OrderEffect("heal", str(amount), "Heal", _times(amount, effects.Healing(1)))


def adjustment(amount: Expression, counter: effects.BaseCounter, sign: int) -> OrderEffect:
    verb, do = "gain" if sign > 0 else "lose", _times(amount, effects.ChangeCounter(counter, sign))
    return OrderEffect(verb, f"{amount} {counter}", f"Change {counter}", do)


def give_condition(given: effects.GiveCondition, lasts: str) -> OrderEffect:
    """A timer that waits for nobody's turn in particular waits for each target's own."""

    def do(draft: Draft, targets: Sequence[Id]) -> None:
        for id in targets:
            timer = given.timer
            if timer and timer.until is not effects.Until.ROUNDS and not timer.whose:
                timer = replace(timer, whose=id)
            outcome_edits.apply(draft, [id], replace(given, timer=timer))

    what = str(given) if given.condition else f"the tag “{given.name}”"
    name = f"Give {given.name}" if given.condition else "Tag"
    return OrderEffect("gain", f"{what} {lasts}".strip(), name, do, certain=bool(given.condition))


def end_condition(name: str, key: str, stacks: int | None) -> OrderEffect:
    do = partial(outcome_edits.remove_status, key=key, stacks=stacks)
    return OrderEffect("lose", f"{stacks} {name}" if stacks else name, f"Clear {name}", do, key)


def set_standing(word: str) -> OrderEffect:
    verb, what, name, standing = _STANDINGS[word]

    def do(draft: Draft, targets: Sequence[Id]) -> None:
        for encounter, ids in roster.by_encounter(draft, targets).items():
            roster.set_standing(draft, encounter, ids, standing)

    return OrderEffect(verb, what, name, do)


def set_hidden(hidden: bool) -> OrderEffect:
    def do(draft: Draft, targets: Sequence[Id]) -> None:
        for encounter, ids in roster.by_encounter(draft, targets).items():
            roster.set_hidden(draft, encounter, ids, hidden)

    if hidden:
        return OrderEffect("hide", "from the players", "Hide", do, certain=False)
    return OrderEffect("come", "out of hiding", "Reveal", do, certain=False)


def roll_amount(draft: Draft, dice: Expression) -> int:
    rolled = draft.ask.roll("dice", str(dice), dice)
    draft.tell(DiceRolled(rolled.shown(), rolled.total))
    return rolled.total


def parse_number(word: str) -> int:
    """A small number, in figures or in words."""
    word = word.casefold()
    return int(word) if word.isdecimal() else _NUMBERS.index(word) + 1 if word in _NUMBERS else 1


def _times(amount: Expression, unit: _Counted) -> _Apply:
    """Applies so many of the unit. Dice are thrown once for all the targets."""
    if (amount.fixed or 0) < 0:
        raise Refusal("An amount cannot be less than 0.")

    def do(draft: Draft, targets: Sequence[Id]) -> None:
        size = max(roll_amount(draft, amount), 0) if amount.fixed is None else amount.fixed
        outcome_edits.apply(draft, targets, replace(unit, amount=unit.amount * size))

    return do
