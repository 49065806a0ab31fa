"""A shop as its customers know it: no minimum, no haggled price, and no notes."""

from narrator_desk.campaign.players.aliases import alias_of
from narrator_desk.campaign.players.public_types import ForSale, PriceList
from narrator_desk.model.documents import Documents
from narrator_desk.model.markdown_secrets import without_secrets
from narrator_desk.model.shops import Shop, keeper_of
from narrator_desk.model.tables.secret_text import public


def price_list(documents: Documents, shop: Shop) -> PriceList:
    keeper = documents.lookup(keeper_of(documents, shop) or "")
    items = (stocked.item for stocked in shop.stock if stocked.item.quantity > 0)
    known_as = (keeper and alias_of(documents, keeper)) or without_secrets(shop.keeper)
    wares = (ForSale(public(e.name), e.weight, e.quantity, str(e.worth)) for e in items)
    return PriceList(without_secrets(shop.name), known_as, tuple(wares))
