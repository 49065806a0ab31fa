"""The items and coins that the party keeps in common."""

from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents, Id

STASH: Id = "stash"


class Stash(Document, frozen=True, kw_only=True, tag="stash"):
    """There is at most one."""

    id: Id = STASH
    name: str = "Party stash"
    coins: Coins = Coins()
    inventory: tuple[Item, ...] = ()


InventoryOwner = Creature | Stash


def inventory_owner(documents: Documents, id: Id) -> InventoryOwner:
    if id == STASH:
        return documents.find(STASH, Stash) or Stash()
    return documents.get(id, Creature)
