"""Loot for a room, from the tables."""

from enum import Enum

from narrator_desk.campaign.belongings import merge_piles
from narrator_desk.generators.part_dice import PartDice
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.money import add_coins


class Find(Enum):
    """Each is the tables that it is drawn from."""

    SMALL = "Loot: pockets", "Trinkets"
    CHEST = ("Loot: modest chest",)
    HIDDEN = "Loot: modest chest", "Gems"


def draw_loot(part: PartDice, find: Find) -> tuple[Coins, tuple[Item, ...]]:
    draws = [part.draw(table) for table in find.value]
    items = merge_piles(item for draw in draws for item in draw.items)
    return add_coins(*(draw.coins for draw in draws)), items
