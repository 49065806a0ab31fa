"""Counting coins: prices, change and even shares. `rate` coins of a metal make one of the next."""

import re

from msgspec.structs import astuple

from narrator_desk.model.belongings import Coins
from narrator_desk.refusal import Refusal

METALS = Coins.__struct_fields__
"""From the least to the most."""
_SUM = re.compile(r"([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})\s*([a-z]*)[\s,]*(?:and\s+)?")


def metal_of(word: str) -> str:
    """The metal that `gold`, `g` or `gp` means."""
    for metal in METALS:
        if word.lower() in (metal, f"{metal}s", metal[0], f"{metal[0]}p"):
            return metal
    raise Refusal(f"Coins are {', '.join(METALS[:-1])} or {METALS[-1]}, not “{word}”.")


def read_coins(text: str) -> Coins:
    """Such as `2 gold, 5 silver` or `2g 5s`. A bare number is gold."""
    text = text.strip().lower().removeprefix(str(Coins()))
    if _SUM.sub("", text):
        raise Refusal("Write coins as in “2 gold, 5 silver”, or “2g 5s”.")
    sums = (
        Coins(**{metal_of(word or "gold"): int(count.replace(",", ""))})
        for count, word in _SUM.findall(text)
    )
    return add_coins(*sums)


def abbreviated(coins: Coins) -> str:
    held = reversed(list(zip(astuple(coins), METALS, strict=True)))
    return " ".join(f"{count}{metal[0]}" for count, metal in held if count) or "0"


def add_coins(*purses: Coins) -> Coins:
    return Coins(*map(sum, zip(*map(astuple, purses), strict=True)))


def worth(coins: Coins, rate: int) -> int:
    """In copper."""
    return sum(count * rate**rank for rank, count in enumerate(astuple(coins)))


def fewest_coins(copper: int, rate: int) -> Coins:
    """An amount in the fewest coins, short of platinum, which nobody names prices in."""
    silver, copper = divmod(copper, rate)
    gold, silver = divmod(silver, rate)
    return Coins(copper, silver, gold)


def after_paying(purse: Coins, copper: int, rate: int) -> tuple[Coins, Coins, Coins]:
    """The purse after paying all that it can, the coins handed over, and the change."""
    held, handed, due = astuple(purse), [0] * len(METALS), copper
    for rank in reversed(range(len(METALS))):
        handed[rank] = max(0, min(held[rank], due // rate**rank))
        due -= handed[rank] * rate**rank
    broken = next((n for n, count in enumerate(held) if count > handed[n]), None)
    if due and broken is not None:
        # Any coin that is left is worth more than is due, and so stands in for the smaller ones.
        handed[broken] += 1
        due -= rate**broken
        for rank in reversed(range(broken)):
            spared = min(handed[rank], -due // rate**rank)
            handed[rank] -= spared
            due += spared * rate**rank
    change = fewest_coins(max(-due, 0), rate)
    left = Coins(*(count - given for count, given in zip(held, handed, strict=True)))
    return add_coins(left, change), Coins(*handed), change


def equal_share(coins: Coins, ways: int, rate: int) -> tuple[Coins, Coins]:
    """One equal share, with odd coins changed into smaller ones, and the copper left over."""
    share, odd = [], 0
    for count in reversed(astuple(coins)):
        each, odd = divmod(count + odd * rate, ways)
        share.append(each)
    return Coins(*reversed(share)), Coins(copper=odd)
