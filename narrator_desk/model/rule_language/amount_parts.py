"""An amount as the few things that a narrator picks: a number, dice, figures and levels."""

import ast
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language.formulas import Amount

SHARES = {
    "plus": "+ {}",
    "plus half": "+ half({})",
    "plus twice": "+ 2 * {}",
    "plus 3 times": "+ 3 * {}",
    "minus": "- {}",
    "minus half": "- half({})",
}
"""The ways in which a figure can count, by their labels."""


class Dice(Struct, frozen=True):
    count: int = 1
    sides: int = 6
    per: str = ""
    """The name of a number that they are thrown for each of."""

    def __str__(self) -> str:
        return f"+ {self.count}d{self.sides}" + (f" per {self.per}" if self.per else "")


class Share(Struct, frozen=True):
    name: str
    how: str = SHARES["plus"]

    def __str__(self) -> str:
        return self.how.format(self.name)


class LevelStep(Struct, frozen=True):
    """What takes the place of the plain number, from a level on."""

    number: int
    level: int


class AmountParts(Struct, frozen=True):
    number: int = 0
    later: tuple[LevelStep, ...] = ()
    dice: tuple[Dice, ...] = ()
    shares: tuple[Share, ...] = ()
    negative: bool = False
    """Whether the whole is taken away."""

    def amount(self) -> Amount:
        steps = "".join(f", {each.number} at {each.level}" for each in self.later)
        number = f"+ [{self.number}{steps}]" if steps else f"{self.number:+}"
        plain = [f"{number[0]} {number[1:].strip()}"] if self.number or steps else []
        terms = " ".join(map(str, (*self.dice, *plain, *self.shares))) or "0"
        size = formulas.read(terms.removeprefix("+ "))
        return negated(size) if self.negative else size


def negated(amount: Amount) -> Amount:
    if isinstance(amount, int):
        return -amount
    if isinstance(node := formulas.parsed(amount), ast.UnaryOp) and amount.startswith("-"):
        size = amount[1:].strip()
        return size[1:-1] if size.startswith("(") and size.endswith(")") else size
    several = isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Pow)
    return f"-({amount})" if several else f"-{amount}"


def parts_of(amount: Amount) -> AmountParts | None:
    """None for a formula that could only have been typed."""
    if isinstance(amount, int):
        return AmountParts(abs(amount), negative=amount < 0)
    parts: AmountParts | None = AmountParts()
    node = formulas.parsed(amount)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        parts, node = AmountParts(negative=True), node.operand
    for sign, term in _terms(node):
        parts = parts and _with_term(parts, sign, term)
    return parts


def _terms(node: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            yield from (*_terms(left), ("+" if isinstance(sign, ast.Add) else "-", right))
        case ast.UnaryOp(ast.USub(), operand):
            yield "-", operand
        case _:
            yield "+", node


def _with_term(parts: AmountParts, sign: str, term: ast.expr) -> AmountParts | None:
    has_number = bool(parts.number or parts.later)
    match term:
        case ast.Constant(int(number)) if not has_number:
            return replace(parts, number=number if sign == "+" else -number)
        case ast.List(items) if sign == "+" and not has_number:
            return _by_level(parts, items)
    if sign == "+" and (dice := _dice(term)):
        return replace(parts, dice=(*parts.dice, dice))
    names = (each for each in ast.walk(term) if isinstance(each, ast.Name | ast.Attribute))
    shares = (Share(ast.unparse(name), how) for name in names for how in SHARES.values())
    share = next((each for each in shares if str(each) == f"{sign} {ast.unparse(term)}"), None)
    return replace(parts, shares=(*parts.shares, share)) if share else None


def _dice(term: ast.expr) -> Dice | None:
    match term:
        case ast.BinOp(ast.Constant(int(count)), ast.Pow(), ast.Constant(str(die))):
            return Dice(count, int(die[1:])) if count and die[1:].isdigit() else None
        case ast.BinOp(thrown, ast.MatMult(), ast.Name() | ast.Attribute() as name):
            dice = _dice(thrown)
            return replace(dice, per=ast.unparse(name)) if dice and not dice.per else None
    return None


def _by_level(parts: AmountParts, items: list[ast.expr]) -> AmountParts | None:
    steps = []
    for level, item in map(formulas.from_level, items):
        if not (number := ast.unparse(item)).removeprefix("-").isdecimal():
            return None
        steps.append(LevelStep(int(number), level))
    first = steps.pop(0).number if not steps[0].level else 0
    return replace(parts, number=first, later=tuple(steps))
