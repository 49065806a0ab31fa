"""Numbers that explain themselves."""

from collections.abc import Iterable

from msgspec import Struct

from narrator_desk.model.documents import numbered_names
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.wording import addend, signed, unicode_minus


class Operation(Labelled):
    ADD = "add", "Add"
    MULTIPLY = "multiply", "Multiply by"
    HALVE = "halve", "Halve"
    SET = "set", "Set to"


_ADD = Operation.ADD
"""Looking a member up in its enum takes longer than adding a term."""


class Term(Struct, frozen=True):
    """One step of a sum, and where it comes from."""

    key: str
    label: str
    amount: int
    operation: Operation = Operation.ADD

    def shown(self) -> str:
        if self.operation is Operation.ADD:
            return signed(self.amount)
        if self.operation is Operation.MULTIPLY:
            return f"×{unicode_minus(self.amount)}"
        return "÷2" if self.operation is Operation.HALVE else f"= {unicode_minus(self.amount)}"

    def applied_to(self, total: int) -> int:
        if self.operation is Operation.HALVE:
            return half(total)
        if self.operation is Operation.SET:
            return self.amount
        return total + self.amount if self.operation is _ADD else total * self.amount


class Figure(Struct, frozen=True):
    """A number and the terms that make it. Build one with `sum_terms`."""

    name: str
    value: int
    terms: tuple[Term, ...]
    floor: int | None = None

    def is_plain(self) -> bool:
        """Whether it is no more than its base."""
        return [term.key for term in self.terms] == ["base"]

    def keyed(self) -> dict[str, Term]:
        """Its terms, each under a key that no other has."""
        return numbered_names((term.key, term) for term in self.terms)

    def explain(self) -> str:
        """Such as `Movement 3 = 5 base + 1 boots, halved by Chilled`."""
        steps = "".join(_step(term) for term in self.terms).removeprefix(" + ").lstrip(", ")
        if self.is_plain() and self.terms[0].amount == self.value:
            steps = ""
        if self.floor is not None and sum_terms(self.name, self.terms).value < self.floor:
            steps += f", but at least {self.floor}"
        return f"{self.name} {unicode_minus(self.value)}" + (f" = {steps}" if steps else "")


def sum_terms(name: str, terms: Iterable[Term], floor: int | None = None) -> Figure:
    """Apply the terms in order, leaving out those that add nothing."""
    total, kept = 0, []
    for term in terms:
        if term.operation is not _ADD:
            total = term.applied_to(total)
        elif term.amount:
            total += term.amount
        else:
            continue
        kept.append(term)
    return Figure(name, total if floor is None or total > floor else floor, tuple(kept), floor)


def half(amount: int) -> int:
    """Halves round up."""
    return -(-amount // 2)


def _step(term: Term) -> str:
    if term.operation is Operation.ADD:
        return f"{addend(term.amount)} {term.label}"
    if term.operation is Operation.MULTIPLY:
        return f", {term.shown()} by {term.label}"
    if term.operation is Operation.HALVE:
        return f", halved by {term.label}"
    return f", set to {unicode_minus(term.amount)} by {term.label}"
