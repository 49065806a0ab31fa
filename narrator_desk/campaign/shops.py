"""Buying, selling, haggling and restocking."""

from msgspec.structs import replace

from narrator_desk.campaign import belongings
from narrator_desk.campaign.belongings import describe_item
from narrator_desk.campaign.players.aliases import draw_as_known
from narrator_desk.campaign.tables.links import BundledDocuments
from narrator_desk.campaign.tables.rolling import TableRoller
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.events import Narrated, who
from narrator_desk.model.money import fewest_coins, read_coins, worth
from narrator_desk.model.shops import STASH, Shop, Ware, holder, keeper_of
from narrator_desk.model.tables.secret_text import public
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.trade import EXCHANGE_RATE


def minimum(shop: Shop, ware: Ware, rate: int) -> Coins:
    if ware.minimum is not None:
        return ware.minimum
    return fewest_coins(-(-worth(ware.item.worth, rate) * shop.least // 100), rate)


def buy(draft: Draft, id: Id, ware_id: Id, buyer: Id) -> None:
    shop, rate = draft.get(id, Shop), EXCHANGE_RATE.of(draft)
    ware = _ware(shop, ware_id)
    count = draft.ask.amount("count", "How many", 1, 1, 9999)
    price = read_coins(draft.ask.words("price", "Price of one", str(ware.price)))
    payer = belongings.ask_holder(draft, "Paid by", buyer)
    if count > ware.item.quantity:
        draft.flag(f"{shop.name} has only {ware.item.quantity} in stock.")
    if price != ware.price and worth(price, rate) < worth(minimum(shop, ware, rate), rate):
        draft.flag(f"That is below the minimum of {minimum(shop, ware, rate)}.")
    bought = replace(ware.item, quantity=count)
    left = replace(ware.item, quantity=max(ware.item.quantity - count, 0))
    _put(draft, shop, replace(ware, item=left))
    payment = belongings.pay(draft, payer, count * worth(price, rate))
    by = "paying" if payer == buyer else f"and {holder(draft, payer).name} pays"
    owner = belongings.add(draft, buyer, [bought])
    draft.tell(Narrated(who(owner), f"buys {describe_item(bought)} at {shop.name}, {by} {payment}"))
    belongings.log_encumbrance(draft, buyer)


def sell(draft: Draft, id: Id, seller: Id, pile: Item) -> None:
    """The shop puts what it buys on sale, at its full worth."""
    shop, rate = draft.get(id, Shop), EXCHANGE_RATE.of(draft)
    item = belongings.take(draft, seller, pile)
    stocked = next((ware for ware in shop.stock if _is_same(ware.item, item)), None)
    full = stocked.item.worth if stocked else item.worth
    offer = fewest_coins(worth(full, rate) * shop.pays // 100, rate)
    price = read_coins(draft.ask.words("price", "Price of one", str(offer)))
    takings = fewest_coins(item.quantity * worth(price, rate), rate)
    if stocked:
        more = replace(stocked.item, quantity=stocked.item.quantity + item.quantity)
        _put(draft, shop, replace(stocked, item=more))
    else:
        if full == Coins():
            full = fewest_coins(worth(price, rate) * 100 // max(shop.pays, 1), rate)
        draft.put(replace(shop, stock=(*shop.stock, Ware(replace(item, worth=full)))))
    paid = belongings.add(draft, seller, (), takings)
    draft.tell(Narrated(who(paid), f"sells {describe_item(item)} at {shop.name} for {takings}"))
    belongings.log_encumbrance(draft, seller)


def haggle(draft: Draft, id: Id, ware_id: Id, buyer: Id) -> None:
    """Success wins the price offered, or the minimum if that is higher."""
    shop, rate = draft.get(id, Shop), EXCHANGE_RATE.of(draft)
    ware = _ware(shop, ware_id)
    if buyer == STASH:
        buyer = belongings.ask_holder(draft, "Who haggles", STASH, but=STASH)
    least = minimum(shop, ware, rate)
    halfway = fewest_coins(-(-(worth(ware.price, rate) + worth(least, rate)) // 2), rate)
    offer = read_coins(draft.ask.words("offer", "Offer", str(halfway)))
    too_low = worth(offer, rate) < worth(least, rate)
    if too_low and not draft.ask.whether("below", f"Go below the minimum of {least}"):
        offer = least
    if worth(offer, rate) >= worth(ware.price, rate):
        draft.flag(f"{ware.item.name} already costs {ware.price}, and goes no lower.")
        offer = ware.price
    haggler = who(draft.get(buyer, Creature))
    if system_of(draft).trade.haggle(draft, buyer, keeper_of(draft, shop)):
        _put(draft, shop, replace(ware, agreed=offer))
        draft.tell(Narrated(haggler, f"haggles {ware.item.name} down to {offer}"))
    else:
        draft.tell(
            Narrated(haggler, f"haggles in vain, and {ware.item.name} stays at {ware.price}")
        )


def restock(draft: Draft, id: Id, shipped: BundledDocuments) -> None:
    """The usual wares come back at their usual prices, and the table replaces the rest."""
    shop = draft.get(id, Shop)
    stock = [
        replace(ware, item=replace(ware.item, quantity=ware.usual), agreed=None)
        for ware in shop.stock
        if ware.usual
    ]
    for item in _drawn(draft, shop, shipped):
        place = next((n for n, ware in enumerate(stock) if _is_same(ware.item, item)), None)
        if place is None:
            stock.append(Ware(item))
        else:
            own = stock[place].item
            more = replace(own, quantity=own.quantity + item.quantity)
            stock[place] = replace(stock[place], item=more)
    draft.tell(Narrated(who(draft.put(replace(shop, stock=tuple(stock)))), "is restocked"))


def _drawn(draft: Draft, shop: Shop, shipped: BundledDocuments) -> tuple[Item, ...]:
    """A table that mentions no items is taken for a list of them."""
    if not shop.table:
        return ()
    drawn = TableRoller(draft, shipped).draw(shop.table, shop.draws)
    for notice in drawn.notices:
        draft.flag(notice)
    names = filter(None, map(public, draw_as_known(draft, drawn).results))
    return drawn.items if drawn.has_loot else belongings.merge_piles(map(Item, names))


def _is_same(one: Item, other: Item) -> bool:
    return one.name.casefold() == other.name.casefold() and one.text == other.text


def _ware(shop: Shop, id: Id) -> Ware:
    for ware in shop.stock:
        if ware.id == id:
            return ware
    raise Refusal(f"{shop.name} no longer sells that.")


def _put(draft: Draft, shop: Shop, ware: Ware) -> None:
    stock = tuple(ware if each.id == ware.id else each for each in shop.stock)
    draft.put(replace(shop, stock=stock))
