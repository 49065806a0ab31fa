"""Buying, selling, haggling and restocking."""

from fractions import Fraction

from msgspec.structs import replace

from narrator_desk.campaign import belongings
from narrator_desk.campaign.players.aliases import draw_as_known
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.campaign.tables.rolling import TableRoller
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.money import fewest_coins, read_coins, worth
from narrator_desk.model.party_stash import STASH, inventory_owner
from narrator_desk.model.shops import Shop, StockItem, keeper_of
from narrator_desk.model.tables.draws import Draw
from narrator_desk.model.tables.secret_text import public
from narrator_desk.model.tables.table import Purpose, Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import EXCHANGE_RATE

SHOP_TABLE = "Shop: "
"""How the name of a table of wares begins."""


def stock_table_rank(table: Table) -> tuple[bool, bool]:
    """Tables of wares first, and then those of loot."""
    return not table.name.startswith(SHOP_TABLE), table.purpose is not Purpose.LOOT


def minimum(shop: Shop, stocked: StockItem, rate: int) -> Coins:
    if stocked.minimum is not None:
        return stocked.minimum
    return fewest_coins(-(-worth(stocked.item.worth, rate) * shop.least // 100), rate)


def buy(draft: Draft, id: Id, stock_id: Id, buyer: Id) -> None:
    shop, rate = draft.get(id, Shop), EXCHANGE_RATE.value(draft)
    stocked = _find(shop, stock_id)
    count = draft.ask.amount("count", "How many", 1, 1, 9999)
    percent = max(100 - system_of(draft).downtime.bargain(draft, buyer), 0)
    asked = _share(stocked.price, 1, percent, rate) if percent != 100 else stocked.price
    price = read_coins(draft.ask.words("price", "Price of one", str(asked)))
    payer = belongings.ask_owner(draft, "Paid by", buyer)
    if count > stocked.item.quantity:
        draft.flag(f"{shop.name} has only {stocked.item.quantity} in stock.")
    if price not in (asked, stocked.price) and worth(price, rate) < worth(
        minimum(shop, stocked, rate), rate
    ):
        draft.flag(f"That is below the minimum of {minimum(shop, stocked, rate)}.")
    bought = replace(stocked.item, quantity=count)
    _put(draft, shop, _with_more(stocked, -min(count, stocked.item.quantity)))

    each, share = (stocked.price, percent) if price == asked else (price, 100)
    payment = belongings.pay(draft, payer, worth(_share(each, count, share, rate), rate))
    by = "paying" if payer == buyer else f"and {inventory_owner(draft, payer).name} pays"
    belongings.add(draft, buyer, [bought])
    draft.narrate(buyer, f"buys {bought} at {shop.name}, {by} {payment}")
    belongings.log_encumbrance(draft, buyer)


def sell(draft: Draft, id: Id, seller: Id, pile: Item) -> None:
    """The shop puts what it buys on sale, at its full worth."""
    shop, rate = draft.get(id, Shop), EXCHANGE_RATE.value(draft)
    item = belongings.take(draft, seller, pile)
    stocked = next((stocked for stocked in shop.stock if _is_same(stocked.item, item)), None)
    full = (stocked.item if stocked else belongings.completed(draft, item)).worth
    percent = Fraction(shop.pays * (100 + system_of(draft).downtime.bargain(draft, seller)), 100)
    offer = _share(full, item.quantity, percent, rate)
    label = f"Price of all {item.quantity}" if item.quantity > 1 else "Price"
    takings = read_coins(draft.ask.words("price", label, str(offer)))
    if stocked:
        _put(draft, shop, _with_more(stocked, item.quantity))
    else:
        if full == Coins():
            paid_for = max(shop.pays * item.quantity, 1)
            full = fewest_coins(worth(takings, rate) * 100 // paid_for, rate)
        draft.put(replace(shop, stock=(*shop.stock, StockItem(replace(item, worth=full)))))
    belongings.add(draft, seller, (), takings)
    draft.narrate(seller, f"sells {item} at {shop.name} for {takings}")
    belongings.log_encumbrance(draft, seller)


def haggle(draft: Draft, id: Id, stock_id: Id, buyer: Id) -> None:
    """Success wins the price offered, or the minimum if that is higher."""
    shop, rate = draft.get(id, Shop), EXCHANGE_RATE.value(draft)
    stocked = _find(shop, stock_id)
    if buyer == STASH:
        buyer = belongings.ask_owner(draft, "Who haggles", STASH, but=STASH)
    least = minimum(shop, stocked, rate)
    halfway = fewest_coins(-(-(worth(stocked.price, rate) + worth(least, rate)) // 2), rate)
    offer = read_coins(draft.ask.words("offer", "Offer", str(halfway)))
    too_low = worth(offer, rate) < worth(least, rate)
    if too_low and not draft.ask.whether("below", f"Go below the minimum of {least}"):
        offer = least
    if worth(offer, rate) >= worth(stocked.price, rate):
        draft.flag(f"{stocked.item.name} already costs {stocked.price}, and goes no lower.")
        offer = stocked.price
    haggler, name = draft.get(buyer, Creature), stocked.item.name
    if system_of(draft).downtime.haggle(draft, buyer, keeper_of(draft, shop)):
        _put(draft, shop, replace(stocked, agreed=offer))
        draft.narrate(haggler, f"haggles {name} down to {offer}")
    else:
        draft.narrate(haggler, f"haggles in vain, and {name} stays at {stocked.price}")


def restock(draft: Draft, id: Id, bundled: BundledDocuments) -> None:
    """The usual items come back at their usual prices, and the table replaces the rest."""
    shop = draft.get(id, Shop)
    stock = [
        replace(stocked, item=replace(stocked.item, quantity=stocked.usual), agreed=None)
        for stocked in shop.stock
        if stocked.usual
    ]
    for item in _draw_stock(draft, shop, bundled):
        index = next((n for n, each in enumerate(stock) if _is_same(each.item, item)), None)
        if index is None:
            stock.append(StockItem(item))
        else:
            stock[index] = _with_more(stock[index], item.quantity)
    draft.narrate(draft.put(replace(shop, stock=tuple(stock))), "is restocked")


def wares_of(documents: Documents, drawn: Draw) -> tuple[Item, ...]:
    """A table that mentions no items is taken for a list of them."""
    if drawn.has_loot:
        return drawn.items
    names = filter(None, map(public, draw_as_known(documents, drawn).results))
    return belongings.merge_piles(belongings.completed(documents, Item(name)) for name in names)


def _share(price: Coins, count: int, percent: Fraction | int, rate: int) -> Coins:
    """Of what they all come to, rounded once, to the nearest of the smallest coin."""
    return fewest_coins((worth(price, rate) * count * percent + 50) // 100, rate)


def _draw_stock(draft: Draft, shop: Shop, bundled: BundledDocuments) -> tuple[Item, ...]:
    if not shop.table:
        return ()
    drawn = TableRoller(draft, bundled).draw(shop.table, shop.draws)
    for notice in drawn.notices:
        draft.flag(notice)
    return wares_of(draft, drawn)


def _is_same(one: Item, other: Item) -> bool:
    return one.name.casefold() == other.name.casefold() and (one.text, one.copy) == (
        other.text,
        other.copy,
    )


def _find(shop: Shop, id: Id) -> StockItem:
    for stocked in shop.stock:
        if stocked.id == id:
            return stocked
    raise Refusal(f"{shop.name} no longer sells that.")


def _put(draft: Draft, shop: Shop, stocked: StockItem) -> None:
    stock = tuple(stocked if each.id == stocked.id else each for each in shop.stock)
    draft.put(replace(shop, stock=stock))


def _with_more(stocked: StockItem, count: int) -> StockItem:
    return replace(stocked, item=replace(stocked.item, quantity=stocked.item.quantity + count))
