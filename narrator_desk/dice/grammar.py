"""The grammar of dice notation, and what it says of a mistake."""

from enum import IntEnum
from typing import NamedTuple

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from narrator_desk.dice.expression import ARITHMETIC, Expression, Sign, Step
from narrator_desk.dice.rolling import TENS_AND_UNITS, Dice
from narrator_desk.limits import DICE_IN_EXPRESSION, DICE_TOTAL, SIDES_OF_DIE
from narrator_desk.refusal import Refusal

_GRAMMAR = r"""
    ?sum: product | sum "+" product -> add | sum _MINUS product -> subtract
    ?product: signed | product _TIMES signed -> multiply
    ?signed: atom | "+" signed | _MINUS signed -> negate
    ?atom: (NUMBER | THOUSANDS) -> number | dice | "(" sum ")"
    dice: [NUMBER] D (NUMBER | PERCENT) [EXPLODE] [KEEP [NUMBER]]

    NUMBER: /[0-9]+/
    THOUSANDS.2: /[0-9]{1,3}(,[0-9]{3})+(?![0-9])/
    D: "d"i
    PERCENT: "%"
    EXPLODE: "!"
    KEEP: /k[hl]?/i
    _MINUS: "-" | "−" | "–"
    _TIMES: "x"i | "*" | "×"
    %ignore /\s+/
"""


class _Mistake(Exception):
    """What is wrong, and the index in the text at which it is."""

    def __init__(self, reason: str, index: int | None) -> None:
        self.reason, self.index = reason, index


class _Binding(IntEnum):
    """How tightly a phrase holds together, which decides where brackets are needed."""

    SUM = 1
    PRODUCT = 2
    NEGATIVE = 3
    ATOM = 4


class _Phrase(NamedTuple):
    """Part of an expression. `reach` bounds the size of its total, explosions aside."""

    steps: tuple[Step, ...]
    wording: str
    reach: int
    binding: _Binding = _Binding.ATOM

    def worded(self, binding: int) -> str:
        return self.wording if self.binding >= binding else f"({self.wording})"


def _combined(left: tuple[Step, ...], sign: Sign, right: tuple[Step, ...]) -> tuple[Step, ...]:
    match left, right:
        case (int(first),), (int(second),):
            return (ARITHMETIC[sign](first, second),)
    return (*left, *right, sign)


def _joined(left: _Phrase, sign: Sign, right: _Phrase) -> _Phrase:
    if sign == "x":
        binding, reach = _Binding.PRODUCT, max(left.reach, 1) * max(right.reach, 1)
    else:
        binding, reach = _Binding.SUM, left.reach + right.reach
    wording = f"{left.worded(binding)} {sign} {right.worded(binding + 1)}"
    return _Phrase(_combined(left.steps, sign, right.steps), wording, reach, binding)


def _between(token: Token | None, most: int, subject: str, least: int = 1) -> int:
    """The token's number, which is 1 when it is left out."""
    if token is None:
        return 1
    if not least <= int(token) <= most:
        raise _Mistake(f"{subject} must be from {least} to {most:,}", token.start_pos)
    return int(token)


@v_args(inline=True)
class _Builder(Transformer[Token, _Phrase]):
    """Makes a phrase of each rule as the parser finishes it."""

    def add(self, left: _Phrase, right: _Phrase) -> _Phrase:
        return _joined(left, "+", right)

    def subtract(self, left: _Phrase, right: _Phrase) -> _Phrase:
        return _joined(left, "-", right)

    def multiply(self, left: _Phrase, right: _Phrase) -> _Phrase:
        return _joined(left, "x", right)

    def negate(self, phrase: _Phrase) -> _Phrase:
        steps, wording = _combined((0,), "-", phrase.steps), phrase.worded(_Binding.NEGATIVE)
        return _Phrase(steps, f"-{wording}", phrase.reach, _Binding.NEGATIVE)

    def number(self, token: Token) -> _Phrase:
        value = int(token.replace(",", ""))
        return _Phrase((value,), str(value), value)

    def dice(
        self,
        how_many: Token | None,
        _: Token,
        die: Token,
        explode: Token | None,
        keep: Token | None,
        kept: Token | None,
    ) -> _Phrase:
        count = _between(how_many, DICE_IN_EXPRESSION, "the number of dice", least=0)
        sides = 100 if die in ("%", "00") else _between(die, SIDES_OF_DIE, "the number of sides")
        if explode and sides in (1, TENS_AND_UNITS):
            raise _Mistake(f"a d{sides} cannot explode", explode.start_pos)
        if not count:
            return _Phrase((0,), f"0d{sides}", 0)
        dice = Dice(
            count,
            sides,
            explode=explode is not None,
            keep=_between(kept, count, "the number of dice to keep") if keep else None,
            lowest=keep is not None and keep.lower() == "kl",
        )
        return _Phrase((dice,), f"{dice}{{}}", count * sides)


_PARSER = Lark(_GRAMMAR, start="sum", parser="lalr", lexer="basic", transformer=_Builder())


def read(text: str) -> Expression:
    """The expression that the text spells, if it is within the limits."""
    if not text.strip():
        raise Refusal("Type some dice, such as 2d6 + 3.")
    try:
        phrase = _phrase(text)
    except _Mistake as mistake:
        place = "at the end" if mistake.index is None else f"at character {mistake.index + 1}"
        quoted = " ".join(text.split())
        raise Refusal(f'Cannot read "{quoted}" {place}: {mistake.reason}.') from None
    if sum(step.count for step in phrase.steps if isinstance(step, Dice)) > DICE_IN_EXPRESSION:
        raise Refusal(f"An expression may roll at most {DICE_IN_EXPRESSION:,} dice.")
    if phrase.reach > DICE_TOTAL:
        raise Refusal(f"An expression may total at most {DICE_TOTAL:,}.")
    return Expression(phrase.steps, phrase.wording)


def _phrase(text: str) -> _Phrase:
    try:
        phrase = _PARSER.parse(text)
    except UnexpectedCharacters as error:
        raise _Mistake(f'"{error.char}" is not dice notation', error.pos_in_stream) from None
    except UnexpectedToken as error:
        raise _misplaced(error.token, error.expected) from None
    assert isinstance(phrase, _Phrase)
    return phrase


def _misplaced(token: Token, expected: set[str]) -> _Mistake:
    index = None if token.type == "$END" else token.start_pos
    if "PERCENT" in expected:
        return _Mistake('the number of sides should follow the "d"', index)
    if "LPAR" in expected:
        return _Mistake("a number or dice should come here", index)
    if index is None:
        return _Mistake("a closing bracket is missing", index)
    return _Mistake(f'"{token}" does not belong here', index)
