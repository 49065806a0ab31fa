"""How an item's figures are shown in a ledger, and read back from it."""

import re

from narrator_desk.campaign.belongings import read_item
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.money import abbreviated
from narrator_desk.refusal import Refusal
from narrator_desk.ui.kit.read_only_grid import Cell


def coins_cell(coins: Coins, ink: str = "", hint: str = "") -> Cell:
    return Cell(
        abbreviated(coins), ink or ("faint" if coins == Coins() else ""), hint or str(coins)
    )


def name_cell(item: Item, ink: str = "") -> Cell:
    """Its note is read in brackets, and typed after a semicolon as it is in a table's row."""
    if not item.text:
        return Cell(item.name, ink, item.name)
    shown = f"{item.name} ({item.text})"
    return Cell(shown, ink, shown, f"{item.name}; {item.text}")


def weight_cell(item: Item) -> Cell:
    return Cell(f"{item.weight:g}", "" if item.weight else "faint")


def read_weight(text: str) -> float:
    if not re.fullmatch(r"[0-9]{0,6}(?:[.,][0-9]*)?", text := text.strip()):
        raise Refusal("Type a weight such as 2 or 0.5.")
    return float("0" + text.replace(",", "."))


def renamed(item: Item, text: str) -> Item:
    return read_item(text, item)
