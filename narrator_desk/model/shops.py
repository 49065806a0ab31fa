"""Shops, their stock and their keepers."""

from msgspec import field

from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.documents import Document, Documents, Id, Value, new_id
from narrator_desk.model.journal import Person
from narrator_desk.model.name_search import name_key


class StockItem(Value, frozen=True):
    item: Item
    """Its quantity is what is left, and its worth is the price that the shop expects."""
    minimum: Coins | None = None
    """Nothing, for the shop's usual share of the price."""
    usual: int = 0
    """How many restocking brings it back to. With none, it is gone at the next restock."""
    agreed: Coins | None = None
    """The price that haggling has won, until the next restock."""
    id: Id = field(default_factory=new_id)

    @property
    def price(self) -> Coins:
        return self.item.worth if self.agreed is None else self.agreed


class Shop(Document, frozen=True, kw_only=True, tag="shop"):
    keeper: str = ""
    keeper_page: Id | None = None
    """The person in the journal whose changes of name the keeper has followed."""
    notes: str = ""
    stock: tuple[StockItem, ...] = ()
    table: Id | None = None
    """Where its changing stock comes from."""
    draws: int = 6
    least: int = 75
    """The percentage of a price that it will come down to, for items with no minimum."""
    pays: int = 50
    """The percentage of an item's worth that it offers."""

    kind_name = "shop"

    def searchable_text(self) -> str:
        return "\n".join((self.keeper, self.notes, *(stocked.item.name for stocked in self.stock)))


def keeper_of(documents: Documents, shop: Shop) -> Id | None:
    """The keeper's page in the journal, if there is one."""
    if documents.find(shop.keeper_page, Person):
        return shop.keeper_page
    name = name_key(shop.keeper)
    return next((p.id for p in documents.all(Person) if name and name_key(p.name) == name), None)
