"""Amounts, such as `2 + level`, `half(arcane)`, `[1, 2 at 6, 3 at 12]` and `1d6 per tier`.

A formula is respelled as a Python expression and read by `ast`. It is never run as one.
"""

import ast
import operator
import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from narrator_desk.dice.notation import Expression, parse
from narrator_desk.limits import FORMULA_LENGTH, FORMULA_TOTAL
from narrator_desk.model.figures import half
from narrator_desk.model.wording import unicode_minus
from narrator_desk.refusal import Refusal

Amount = int | str
Numbers = Callable[[str], int]
"""What each name stands for."""
Roller = Callable[[Expression], int]

_DICE = re.compile(r"(?:(?<=\))|\b(\d*))(d(?:\d+|%)!?(?:k[hl]?\d*)?)(?!\w)")
_AS_PYTHON = {" at ": " | ", " per ": " @ ", " x ": " * ", "×": "*", "−": "-", "–": "-"}
_NOT_OURS = re.compile(r"[^\w\s+\-−–*×()\[\],.!%<>=]|\*\*")
_SIGNS: dict[type[ast.AST], tuple[str, Callable[[int, int], int]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("−", operator.sub),
    ast.Mult: ("×", operator.mul),
    ast.MatMult: ("×", operator.mul),
    ast.Lt: ("<", operator.lt),
    ast.LtE: ("≤", operator.le),
    ast.Gt: (">", operator.gt),
    ast.GtE: ("≥", operator.ge),
    ast.Eq: ("=", operator.eq),
}
_FUNCTIONS: dict[str, tuple[int, Callable[..., int]]] = {
    "half": (1, half),
    "half_down": (1, lambda number: number // 2),
    "divide": (2, lambda number, by: -(-number // by) if by else 0),
    "divide_down": (2, lambda number, by: number // by if by else 0),
    "min": (2, min),
    "max": (2, max),
}
"""How many arguments each takes, and what it does."""


def value(amount: Amount, numbers: Numbers, roll: Roller) -> int:
    return amount if isinstance(amount, int) else _value(parsed(amount), numbers, roll)


def likely(amount: Amount, numbers: Numbers) -> int:
    """With each die at its middle, and none rolled."""
    return value(amount, numbers, _middle)


def shown(amount: Amount, numbers: Numbers) -> str:
    """With all but its dice worked out: `2d6 + 3`."""
    return unicode_minus(amount) if isinstance(amount, int) else _shown(parsed(amount), numbers)


@lru_cache(maxsize=4096)
def names(amount: Amount) -> frozenset[str]:
    """Those that it mentions. It is refused if it cannot be read."""
    return frozenset() if isinstance(amount, int) else frozenset(_names(parsed(amount)))


def fixed_value(node: ast.expr) -> int:
    """Of a part of a formula that has only numbers in it."""
    return _value(node, lambda _: 0, _middle)


def has_dice(amount: Amount) -> bool:
    return isinstance(amount, str) and _has_dice(parsed(amount))


def is_plain_dice(amount: Amount) -> bool:
    """Whether it is one handful, such as `2d6` or `1d6 per level`."""
    return isinstance(amount, str) and bool(_dice(parsed(amount), lambda _: 1, _middle))


def addends(amount: Amount) -> list[Amount]:
    """Amounts that add up to it, for a figure to name one by one."""
    parts, depth = [""], 0
    for character in str(amount):
        depth += (character in "([") - (character in ")]")
        if character == "+" and not depth and parts[-1].strip()[-1:] not in "+-−–*×":
            parts.append("")
        else:
            parts[-1] += character
    return [amount] if isinstance(parsed(str(amount)), ast.Compare) else list(map(read, parts))


def read(text: str) -> Amount:
    """What a narrator has typed, as it is stored."""
    whole = not (has_dice(text.strip()) or names(text.strip()))
    return likely(text.strip(), lambda _: 0) if whole else text.strip()


@lru_cache(maxsize=4096)
def parsed(formula: str) -> ast.expr:
    """Dice are powers, `per` is `@`, and `at` is `|`."""
    if len(formula) > FORMULA_LENGTH:
        raise Refusal(f"An amount may be at most {FORMULA_LENGTH} characters long.")
    source = " ".join(formula.lower().split())
    try:
        if _NOT_OURS.search(source):
            raise SyntaxError
        for ours, pythons in _AS_PYTHON.items():
            source = source.replace(ours, pythons)
        tree = ast.parse(_DICE.sub(_as_power, source), mode="eval").body
        list(_names(tree))
    except SyntaxError:
        example = "2 + level, 1d6, half(level) or [1, 2 at 6]"
        raise Refusal(f"Cannot read “{formula}”. Write an amount such as {example}.") from None
    return tree


def _as_power(dice: re.Match[str]) -> str:
    """`2d6` is `2 ** "d6"`, which binds as tightly and takes any count."""
    count = "" if dice[1] is None else dice[1] or "1"
    return f'{count} ** "{dice[2]}"'


def _names(node: ast.expr) -> Iterator[str]:
    """Also the check that the tree holds nothing but what `_value` knows."""
    parts: list[ast.expr]
    match node:
        case ast.Constant(number) if type(number) is int:
            parts = []
        case ast.Name() | ast.Attribute(ast.Name()):
            yield ast.unparse(node)
            parts = []
        case ast.UnaryOp(ast.USub() | ast.UAdd(), operand):
            parts = [operand]
        case ast.BinOp(count, ast.Pow(), ast.Constant(str(die))):
            parse(die)
            parts = [count]
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            if type(sign) not in _SIGNS:
                raise SyntaxError
            parts = [left, right]
        case ast.Call(ast.Name(name), parts, []) if _FUNCTIONS.get(name, (-1,))[0] == len(parts):
            pass
        case ast.List([_, *_] as items):
            yield "level"
            parts = [from_level(item)[1] for item in items]
        case _:
            raise SyntaxError
    for part in parts:
        yield from _names(part)


def _value(node: ast.expr, numbers: Numbers, roll: Roller) -> int:
    result: int
    match node:
        case ast.Constant(int(result)):
            pass
        case ast.Name(name):
            return numbers(name)
        case ast.Attribute(ast.Name(whose), name):
            return numbers(f"{whose}.{name}")
        case ast.List(items):
            return _value(at_level(items, numbers("level")), numbers, roll)
        case ast.UnaryOp(sign, operand):
            return _value(operand, numbers, roll) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name][1](*[_value(each, numbers, roll) for each in arguments])
        case _ if dice := _dice(node, numbers, roll):
            return roll(parse(dice)) if dice != "0" else 0
        case ast.BinOp(left, ast.operator() as does, right) | ast.Compare(left, [does], [right]):
            sides = _value(left, numbers, roll), _value(right, numbers, roll)
            result = int(_SIGNS[type(does)][1](*sides))
    return max(min(result, FORMULA_TOTAL), -FORMULA_TOTAL)


def _dice(node: ast.expr, numbers: Numbers, roll: Roller, times: int = 1) -> str:
    """The notation of a handful of dice, or nothing if the node is not one."""
    match node:
        case ast.BinOp(count, ast.Pow(), ast.Constant(str(die))):
            many = _value(count, numbers, roll) * times
            return f"{many}{die}" if many > 0 else "0"
        case ast.BinOp(ast.BinOp(_, ast.Pow()) as dice, ast.MatMult(), each):
            return _dice(dice, numbers, roll, _value(each, numbers, roll))
    return ""


def _shown(node: ast.expr, numbers: Numbers, enclosed: bool = False) -> str:
    if not _has_dice(node):
        return unicode_minus(_value(node, numbers, _middle))
    match node:
        case _ if dice := _dice(node, numbers, _middle):
            return dice
        case ast.List(items):
            return _shown(at_level(items, numbers("level")), numbers, enclosed)
        case ast.UnaryOp(sign, operand):
            return ("−" if isinstance(sign, ast.USub) else "") + _shown(operand, numbers, True)
        case ast.Call(ast.Name(name), arguments):
            return f"{name}({', '.join(_shown(each, numbers) for each in arguments)})"
        case ast.BinOp(left, ast.operator() as does, right) | ast.Compare(left, [does], [right]):
            between = _SIGNS[type(does)][0]
            sides = _shown(left, numbers, between == "×"), _shown(right, numbers, between != "+")
            text = f" {between} ".join(sides).removesuffix(" + 0")
            return f"({text})" if enclosed and between != "×" else text
    raise AssertionError(node)


def _has_dice(node: ast.expr) -> bool:
    return any(isinstance(each, ast.Pow) for each in ast.walk(node))


def from_level(item: ast.expr) -> tuple[int, ast.expr]:
    match item:
        case ast.BinOp(amount, ast.BitOr(), ast.Constant(int(level))):
            return level, amount
    return 0, item


def at_level(items: list[ast.expr], level: int) -> ast.expr:
    reached = [each for each in map(from_level, items) if each[0] <= level]
    return max(reached, key=operator.itemgetter(0))[1] if reached else ast.Constant(0)


def _middle(dice: Expression) -> int:
    def throw(count: int, sides: int) -> list[int]:
        return [min((sides + 1 + place % 2) // 2, max(sides - 1, 1)) for place in range(count)]

    return dice.roll(throw).total
