"""Items out of the tables, at prices that suit a level, with any prefixes that the game has."""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from msgspec.structs import replace

from narrator_desk.campaign.shops import wares_of
from narrator_desk.generators.interface import Option
from narrator_desk.generators.part_dice import Dice, PartDice
from narrator_desk.model import money
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import party
from narrator_desk.model.documents import Documents
from narrator_desk.model.tables.secret_text import public
from narrator_desk.model.tables.table import Row
from narrator_desk.model.wording import split_commas
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import EXCHANGE_RATE

_LEVELS = range(1, 31)
_QUALITIES, _PREFIXES = "Prefixes: quality", ("Prefixes: weapons", "Prefixes: gear")
_LEAST_FOR_A_PREFIX = Coins(gold=1)
_EXTRAS = 0, 0, 1, 1, 1, 1, 1, 1, 2
"""How many prefixes each try has besides its quality."""
_NO_PREFIXES = "Shop: general store", "Shop: apothecary", "Shop: inn"
_RARE_SHARE = 3
_SPREAD = 4
"""A find with no prefixes is worth at least the dearest that it could be, over this."""


def party_level(documents: Documents) -> int:
    figures = system_of(documents).creatures.all_figures
    levels = [figures(documents, each.id).get("Level", 1) for each in party(documents)]
    return min(max(round(mean(levels or [1])), _LEVELS[0]), _LEVELS[-1])


def level_option(documents: Documents) -> Option:
    return Option("level", "Level", party_level(documents), numbers=_LEVELS)


def gold_for(level: int) -> int:
    """The most that one ordinary find is worth."""
    return 20 + 10 * level + level**2


def described(documents: Documents, item: Item) -> str:
    """With its price, its note and what it does."""
    details = "; ".join(filter(None, ("" if item.worth == Coins() else str(item.worth), item.text)))
    named = f"{item} ({details})" if details else str(item)
    return ": ".join(filter(None, (named, system_of(documents).goods.effect(documents, item))))


class Priced(NamedTuple):
    row: Row
    copper: int
    """For one of the dearest thing that it gives."""
    prefixes: str
    """The table of those that it can take, if any."""


class ItemPicker:
    """A `share` is of `gold_for` the level."""

    def __init__(self, dice: Dice, level: int) -> None:
        self.dice, self.level = dice, level
        self._rate = EXCHANGE_RATE.value(dice.documents)
        self._priced: dict[str, list[Priced]] = {}

    def find(self, part: PartDice, tables: Sequence[str], share: float = 1) -> tuple[Item, ...]:
        """One row's worth, from the dearer end of what the level allows."""
        rows = self._within(tables, share)
        least = max(each.copper for each in rows) / _SPREAD
        return self._improved(part, [e for e in rows if e.prefixes or e.copper >= least], share)

    def everyday(self, part: PartDice, table: str, count: int) -> list[Item]:
        """From so many different rows, with no prefixes."""
        rows = part.shuffled([each.row for each in self._within([table], 1)])
        return [item for row in rows[:count] for item in self._read(part, row)]

    def rare_rows(self, table: str) -> list[Priced]:
        """Those that are never `everyday` as they are picked, by their price or their prefixes."""
        usual, rows = self._within([table], 1), self._within([table], _RARE_SHARE)
        return [each for each in rows if each.prefixes or each not in usual]

    def rarity(self, part: PartDice, rows: Sequence[Priced]) -> tuple[Item, ...]:
        return tuple(replace(e, quantity=1) for e in self._improved(part, rows, _RARE_SHARE))

    def times(self, coins: Coins, factor: float) -> Coins:
        if factor == 1:
            return coins
        return money.fewest_coins(round(self._copper(coins) * factor), self._rate)

    def _copper(self, coins: Coins) -> int:
        return money.worth(coins, self._rate)

    def _most(self, share: float) -> float:
        return self._copper(Coins(gold=gold_for(self.level))) * share

    def _within(self, tables: Sequence[str], share: float) -> list[Priced]:
        """Or else the cheapest, so that there is always one."""
        rows = [each for table in tables for each in self._prices(table)]
        most = max(self._most(share), min(each.copper for each in rows))
        return [each for each in rows if each.copper <= most]

    def _prices(self, table: str) -> list[Priced]:
        if table not in self._priced:
            part = self.dice.part(f"prices of {table}")
            self._priced[table] = [self._price(part, table, row) for row in self.dice.rows(table)]
        return self._priced[table]

    def _price(self, part: PartDice, table: str, row: Row) -> Priced:
        dearest = max(self._read(part, row), key=lambda e: self._copper(e.worth), default=Item(""))
        prefixes = "" if table in _NO_PREFIXES else self._prefix_table(dearest)
        return Priced(row, self._copper(dearest.worth), prefixes)

    def _read(self, part: PartDice, row: Row) -> tuple[Item, ...]:
        return wares_of(self.dice.documents, part.read(row))

    def _improved(self, part: PartDice, rows: Sequence[Priced], share: float) -> tuple[Item, ...]:
        tables = {each.row: each.prefixes for each in rows}
        row, most = part.pick([*tables]), self._most(share)
        return tuple(self._with_prefixes(part, e, tables[row], most) for e in self._read(part, row))

    def _with_prefixes(self, part: PartDice, item: Item, table: str, most: float) -> Item:
        """One of quality and up to two others: of a few tries, the dearest that is allowed."""
        if not table:
            return item
        qualities, others, tried = self.dice.rows(_QUALITIES), self.dice.rows(table), []
        for extras in _EXTRAS:
            rows = part.shuffled(qualities)[0], *part.shuffled(others)[:extras]
            tried.append(self._prefixed(item, *(part.random.choice(_names(e)) for e in rows)))
        affordable = (each for each in tried if each and self._copper(each.worth) <= most)
        return max(affordable, key=lambda each: self._copper(each.worth), default=item)

    def _prefix_table(self, item: Item) -> str:
        """The one whose prefixes the game's catalogue can put on it, if any."""
        if self._copper(item.worth) < self._copper(_LEAST_FOR_A_PREFIX):
            return ""
        for table in filter(self.dice.has, _PREFIXES):
            if any(self._prefixed(item, _names(row)[0]) for row in self.dice.rows(table)[:2]):
                return table
        return ""

    def _prefixed(self, item: Item, *prefixes: str) -> Item | None:
        documents = self.dice.documents
        found = system_of(documents).goods.find(documents, " ".join((*prefixes, item.name)))
        return found and replace(found, text=item.text or found.text)


def _names(row: Row) -> Sequence[str]:
    """A row may list prefixes that are not to be found together."""
    return split_commas(public(row.text)) or ("",)
