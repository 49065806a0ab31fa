"""What a click on a part of a rule can lead to: a value, a question, or more to pick from."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.model.rule_language.formulas import Amount


class Pick(Struct, frozen=True):
    label: str
    value: Any


class AskAmount(Struct, frozen=True):
    label: str
    amount: Amount
    names: Mapping[str, str]
    """The numbers that it can be made of: names by their labels."""
    read: Callable[[str], Amount]
    """Refuses what is typed, if it would not work there."""
    signed: bool = False
    """Whether it can take away."""
    dice: bool = True
    then: Callable[[Amount], Any] = lambda amount: amount


class AskText(Struct, frozen=True):
    label: str
    text: str
    hint: str = ""
    optional: bool = False
    then: Callable[[str], Any] = lambda text: text


class Submenu(Struct, frozen=True):
    label: str
    offers: "tuple[Offer, ...]"


Offer = Pick | AskAmount | AskText | Submenu
Offers = Iterator[Offer]


def picks(values: Mapping[str, object]) -> Offers:
    return (Pick(label, value) for label, value in values.items())


def submenu(label: str, offers: Iterable[Offer]) -> Offers:
    """Nothing, if there is nothing in it."""
    if inside := tuple(offers):
        yield Submenu(label, inside)


def leading_to(change: Callable[[Any], object], offers: Iterable[Offer]) -> Offers:
    """The same offers, with each of their results put through `change`."""
    for offer in offers:
        match offer:
            case Pick():
                yield replace(offer, value=change(offer.value))
            case Submenu():
                yield replace(offer, offers=tuple(leading_to(change, offer.offers)))
            case _:
                yield replace(offer, then=partial(_both, offer.then, change))


def for_field(of: Struct, field: str, offers: Iterable[Offer]) -> Offers:
    return leading_to(lambda value: replace(of, **{field: value}), offers)


def leaves(offers: Iterable[Offer]) -> Iterator[Pick | AskAmount | AskText]:
    for offer in offers:
        yield from leaves(offer.offers) if isinstance(offer, Submenu) else (offer,)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _both(first: Callable[[Any], object], second: Callable[[Any], object], value: object) -> object:
    return second(first(value))
