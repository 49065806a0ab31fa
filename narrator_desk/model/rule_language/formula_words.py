"""Amounts in words, such as `half Arcane` and `2, or 3 from level 6`."""

import ast
import re
from collections.abc import Callable

from msgspec import Struct

from narrator_desk.model.rule_language import formulas
from narrator_desk.model.rule_language.formulas import Amount
from narrator_desk.model.wording import unicode_minus

_CALLS = {
    "half": "half {}",
    "half_down": "half {}, rounded down",
    "divide": "{} ÷ {}",
    "divide_down": "{} ÷ {}, rounded down",
    "min": "the lower of {} and {}",
    "max": "the higher of {} and {}",
}
COMPARISONS: dict[type[ast.AST], str] = {
    ast.GtE: "is at least",
    ast.LtE: "is at most",
    ast.Eq: "is",
    ast.Gt: "is more than",
    ast.Lt: "is less than",
}


class FormulaWords(Struct, frozen=True):
    label: Callable[[str], str]
    known: Callable[[str], int | None] = lambda _: None
    """The number that a name stands for, if that can be said beforehand."""

    def of(self, amount: Amount) -> str:
        return self._words(self._settled(_tree(amount)))

    def signed(self, amount: Amount) -> tuple[bool, str]:
        """Whether it takes away, and how much it adds or takes."""
        node = self._settled(_tree(amount))
        size = _without_minus(node)
        return size is not None, self._words(size or node)

    def comparison(self, text: str) -> str:
        """What is compared keeps its name, even if its number is known."""
        match node := formulas.parsed(text):
            case ast.Compare(left, [sign], [right]):
                node = ast.Compare(left, [sign], [self._settled(right)])
        return self._words(node)

    def _settled(self, node: ast.expr) -> ast.expr:
        """With whatever is known worked out."""
        match node:
            case ast.Name() | ast.Attribute():
                number = self.known(ast.unparse(node))
                return node if number is None else ast.Constant(number)
            case ast.List(items):
                steps = sorted(map(formulas.from_level, items), key=lambda step: step[0])
                if (level := self.known("level")) is None:
                    return ast.List([_at(self._settled(each), since) for since, each in steps])
                return self._settled(formulas.at_level(items, level))
            case ast.UnaryOp(sign, operand):
                return _folded(ast.UnaryOp(sign, self._settled(operand)))
            case ast.Call(name, arguments):
                return _folded(ast.Call(name, [self._settled(each) for each in arguments], []))
            case ast.BinOp(left, sign, right):
                return _folded(ast.BinOp(self._settled(left), sign, self._settled(right)))
        return node

    def _words(self, node: ast.expr) -> str:
        words, term = self._words, self._term
        match node:
            case ast.Constant(int(number)):
                return unicode_minus(number)
            case ast.Name() | ast.Attribute():
                return self.label(ast.unparse(node))
            case ast.List(items):
                return self._by_level(items)
            case ast.UnaryOp(sign, operand):
                return f"−{term(operand)}" if isinstance(sign, ast.USub) else words(operand)
            case ast.Call(ast.Name("min"), [ast.Name("upcast"), ast.Constant(1)]):
                return "(1 if upcast)"
            case ast.BinOp(
                ast.Constant(int(n)),
                ast.Mult(),
                ast.Call(ast.Name("min"), [ast.Name("upcast"), ast.Constant(1)]),
            ):
                return f"({n} if upcast)"
            case ast.Call(
                ast.Name("min"),
                [ast.Call(ast.Name("max"), [kept, ast.Constant(low)]), ast.Constant(high)],
            ):
                return f"{words(kept)} (from {low!s} to {high!s})"
            case ast.Call(ast.Name("min" | "max" as bound), [kept, ast.Constant(int(limit))]):
                return f"{words(kept)} (at {'most' if bound == 'min' else 'least'} {limit})"
            case ast.Call(ast.Name(name), arguments):
                return _CALLS[name].format(*map(term, arguments))
        return self._operation(node)

    def _operation(self, node: ast.expr) -> str:
        words, term = self._words, self._term
        match node:
            case ast.BinOp(ast.Constant(count), ast.Pow(), ast.Constant(die)):
                return f"{count!s}{die!s}"
            case ast.BinOp(count, ast.Pow(), ast.Constant(die)):
                return f"1{die!s} {self._per(count)}"
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                size = _without_minus(right)
                between = "+" if isinstance(sign, ast.Add) == (size is None) else "−"
                return f"{self._addend(left, True)} {between} {self._addend(size or right)}"
            case ast.BinOp(left, sign, right):
                if isinstance(sign, ast.MatMult) or ast.unparse(right) == "stacks":
                    return f"{term(left)} {self._per(right)}"
                return f"{term(left)} × {term(right)}"
            case ast.Compare(left, [sign], [right]):
                return f"{words(left)} {COMPARISONS[type(sign)]} {words(right)}"
        raise AssertionError(node)

    def _per(self, node: ast.expr) -> str:
        unit = "stack" if ast.unparse(node) == "stacks" else self._term(node)
        return f"per {unit.removeprefix('its ')}"

    def _by_level(self, items: list[ast.expr]) -> str:
        first, *later = (
            self._addend(each, True) + (f" from level {since}" if since > 1 else "")
            for since, each in map(formulas.from_level, items)
        )
        return f"{first}, or {', '.join(later)}" if later else first

    def _addend(self, node: ast.expr, may_be_a_sum: bool = False) -> str:
        is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
        words = self._words(node)
        loose = isinstance(node, ast.Compare) or (not may_be_a_sum if is_sum else "," in words)
        bounded = isinstance(node, ast.Call) and re.search(r" [+−] .*\)$", words)
        return f"({words})" if loose or bounded else words

    def _term(self, node: ast.expr) -> str:
        words = self._words(node)
        bare = not re.search(" ", re.sub(r"^\([^()]*\)$", "", words)) or isinstance(
            node, ast.Name | ast.Attribute
        )
        return words if bare else f"({words})"


def _tree(amount: Amount) -> ast.expr:
    return ast.Constant(amount) if isinstance(amount, int) else formulas.parsed(amount)


def _at(amount: ast.expr, level: int) -> ast.expr:
    return ast.BinOp(amount, ast.BitOr(), ast.Constant(level))


def _folded(node: ast.expr) -> ast.expr:
    """One operation on parts that are already as simple as they can be."""
    match node:
        case ast.BinOp(ast.Constant(int(count)), ast.Pow()) if count <= 0:
            return ast.Constant(0)
        case ast.BinOp(
            ast.BinOp(ast.Constant(int(count)), ast.Pow(), die), ast.MatMult(), ast.Constant(int(n))
        ):
            return _folded(ast.BinOp(ast.Constant(count * n), ast.Pow(), die))
        case ast.BinOp(kept, ast.Add() | ast.Sub(), ast.Constant(0)):
            return kept
        case ast.BinOp(ast.Constant(0), ast.Add(), kept):
            return kept
        case ast.BinOp(_, ast.Pow()):
            return node
        case ast.BinOp(ast.Constant(), _, ast.Constant()) | ast.UnaryOp(_, ast.Constant()):
            pass
        case ast.Call(_, arguments) if all(isinstance(each, ast.Constant) for each in arguments):
            pass
        case _:
            return node
    return ast.Constant(formulas.fixed_value(node))


def _without_minus(node: ast.expr) -> ast.expr | None:
    """None unless it is written as a negative amount."""
    match node:
        case ast.Constant(int(number)) if number < 0:
            return ast.Constant(-number)
        case ast.UnaryOp(ast.USub(), operand):
            return operand
        case ast.BinOp(left, ast.Mult() | ast.MatMult() as sign, right):
            return ast.BinOp(size, sign, right) if (size := _without_minus(left)) else None
        case ast.BinOp(left, ast.Sub(), right):
            return ast.BinOp(size, ast.Add(), right) if (size := _without_minus(left)) else None
        case ast.List(items):
            steps = [(at, _without_minus(each)) for at, each in map(formulas.from_level, items)]
            sizes = [_at(size, since) for since, size in steps if size]
            return ast.List(sizes) if len(sizes) == len(items) else None
    return None
