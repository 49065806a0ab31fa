"""How an item's figures are shown in a grid, and read back from it."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from narrator_desk.campaign.belongings import completed, read_item
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.money import abbreviated, read_coins
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.editable_grid import whole_number
from narrator_desk.ui.kit.read_only_grid import Cell

ItemEdit = Callable[[Item, str], Item]
"""From an item and what was typed in one of its cells."""


def coins_cell(coins: Coins, ink: str = "", hint: str = "") -> Cell:
    ink = ink or ("faint" if coins == Coins() else "")
    return Cell(abbreviated(coins), ink, hint or str(coins))


def name_cell(item: Item, ink: str = "") -> Cell:
    """Its note is read in brackets, and typed after a semicolon as it is in a table's row."""
    if not item.text:
        return Cell(item.name, ink, item.name)
    shown = f"{item.name} ({item.text})"
    return Cell(shown, ink, shown, f"{item.name}; {item.text}")


def count_cell(item: Item) -> Cell:
    return Cell(str(item.quantity))


def worth_cell(item: Item) -> Cell:
    return coins_cell(item.worth)


def weight_cell(item: Item) -> Cell:
    return Cell(f"{item.weight:g}", "" if item.weight else "faint")


def read_weight(text: str) -> float:
    if not re.fullmatch(r"[0-9]{0,6}(?:[.,][0-9]*)?", text := text.strip()):
        raise Refusal("Type a weight such as 2 or 0.5.")
    return float("0" + text.replace(",", "."))


def catalogue_names(desk: Desk) -> Sequence[str]:
    return desk.system.goods.names(desk.documents)


def with_name(desk: Desk, item: Item, text: str) -> Item:
    """Another of the catalogue's names brings its own price and weight."""
    typed = read_item(text, item)
    if typed.name == item.name or item.copy:
        return typed
    listed = desk.system.goods.find(desk.documents, typed.name)
    bare = Item("", quantity=item.quantity) if listed else item
    return completed(desk.documents, read_item(text, bare))


def with_count(item: Item, text: str, least: int = 0) -> Item:
    return replace(item, quantity=whole_number(text, least))


def with_worth(item: Item, text: str) -> Item:
    return replace(item, worth=read_coins(text))


def with_weight(item: Item, text: str) -> Item:
    return replace(item, weight=read_weight(text))
