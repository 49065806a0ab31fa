"""Items and coins changing hands, among the characters and the party's stash."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce

from msgspec.structs import replace

from narrator_desk.model import money
from narrator_desk.model.belongings import Coins, Item, with_fewer, with_more
from narrator_desk.model.creatures import Creature, party, unretired
from narrator_desk.model.documents import Documents, Id, distinct_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.name_search import name_key
from narrator_desk.model.party_stash import STASH, InventoryOwner, inventory_owner
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of
from narrator_desk.rules.system import EXCHANGE_RATE

_NO_COINS, _NO_ITEM = Coins(), Item("")
_QUANTITY = re.compile(r"([1-9][0-9]{0,3})\s*(?:x\s|×)\s*(\D.*)", re.IGNORECASE)
_WEIGHT = re.compile(r"weight:?\s*([0-9]{1,6}(?:\.[0-9]+)?)", re.IGNORECASE)
_WORTH = re.compile(r"worth:?\s*([0-9].*)", re.IGNORECASE)


def inventory_owners(documents: Documents) -> list[InventoryOwner]:
    return [inventory_owner(documents, STASH), *unretired(documents)]


def ask_owner(draft: Draft, label: str, proposal: Id, but: Id | None = None) -> Id:
    names = distinct_names(each for each in inventory_owners(draft) if each.id != but)
    if not names:
        raise Refusal("The party has no characters yet.")
    return draft.ask.choose("holder", label, names, proposal)


def read_item(text: str, before: Item = _NO_ITEM) -> Item:
    """Such as `2 x Ring; worth 5 gold; weight 0.1; engraved`. A figure left out is as `before`."""
    name, *details = (part.strip() for part in text.split(";"))
    item = replace(before, name=name, text="")
    if several := _QUANTITY.fullmatch(name):
        item = replace(item, name=several[2], quantity=int(several[1]))
    for detail in filter(None, details):
        if found := _WEIGHT.fullmatch(detail):
            item = replace(item, weight=float(found[1]))
        elif found := _WORTH.fullmatch(detail):
            item = replace(item, worth=money.read_coins(found[1]))
        else:
            item = replace(item, text=f"{item.text}; {detail}" if item.text else detail)
    return item


def merge_piles(items: Iterable[Item]) -> tuple[Item, ...]:
    """Like items in one pile, and no pile of none."""
    counts: dict[Item, int] = {}
    for item in items:
        one = replace(item, quantity=1)
        counts[one] = counts.get(one, 0) + item.quantity
    return tuple(replace(one, quantity=count) for one, count in counts.items() if count > 0)


def completed(documents: Documents, item: Item) -> Item:
    """With the catalogue's price and weight, where it has none of its own."""
    if item.copy or not (listed := system_of(documents).goods.find(documents, item.name)):
        return item
    return replace(
        item,
        name=listed.name if name_key(listed.name) == name_key(item.name) else item.name,
        worth=listed.worth if item.worth == _NO_COINS else item.worth,
        weight=item.weight or listed.weight,
    )


def held(documents: Documents, owner: InventoryOwner) -> tuple[Item, ...]:
    """What is on its sheet rather than in its pack, such as its weapons."""
    goods = system_of(documents).goods
    return merge_piles(goods.held(documents, owner)) if isinstance(owner, Creature) else ()


def carried(documents: Documents, owner: InventoryOwner) -> tuple[Item, ...]:
    return (*owner.inventory, *held(documents, owner))


def hand_over(draft: Draft, id: Id, items: Iterable[Item]) -> list[Item]:
    """Put on a creature's sheet whatever acts, and return what is left for its pack."""
    goods = system_of(draft).goods
    left = []
    for item in items:
        taken = 0 if id == STASH else goods.hand_to(draft, id, item)
        left += [replace(item, quantity=item.quantity - taken)] if taken < item.quantity else []
    return left


def add(draft: Draft, id: Id, items: Sequence[Item] = (), coins: Coins = _NO_COINS) -> None:
    """Leaves alone the piles that it does not add to."""
    packed = hand_over(draft, id, merge_piles(items))
    owner = inventory_owner(draft, id)
    inventory = reduce(with_more, packed, owner.inventory)
    draft.put(replace(owner, inventory=inventory, coins=money.add_coins(owner.coins, coins)))


def remove(draft: Draft, id: Id, index: int, count: int) -> None:
    """Take so many off the pile at one index of the inventory."""
    owner = inventory_owner(draft, id)
    draft.put(replace(owner, inventory=with_fewer(owner.inventory, index, count)))


def take(draft: Draft, id: Id, pile: Item) -> Item:
    """Ask how many of one pile, and take them from their owner."""
    owner = inventory_owner(draft, id)
    if pile not in carried(draft, owner):
        raise Refusal(f"{owner.name} no longer has that.")
    count = draft.ask.amount("count", "How many", 1, 1, pile.quantity) if pile.quantity > 1 else 1
    if pile in owner.inventory:
        remove(draft, id, owner.inventory.index(pile), count)
    else:
        system_of(draft).goods.take_from(draft, id, replace(pile, quantity=count))
    return replace(pile, quantity=count)


def change_held(draft: Draft, id: Id, before: Item, after: Item) -> None:
    """Make a pile of what a creature holds into another, which may be of none."""
    goods, more = system_of(draft).goods, after.quantity - before.quantity
    if more < 0:
        goods.take_from(draft, id, replace(before, quantity=-more))
    if replace(after, quantity=before.quantity) != before:
        goods.change(draft, id, before, after)
    if more > 0:
        add(draft, id, [replace(after, quantity=more)])


def pay(draft: Draft, id: Id, copper: int) -> str:
    """Take an amount from a purse, and say which coins went and what change came back."""
    owner, rate = inventory_owner(draft, id), EXCHANGE_RATE.value(draft)
    left, handed, change = money.after_paying(owner.coins, copper, rate)
    if (short := copper - money.worth(owner.coins, rate)) > 0:
        draft.flag(f"{owner.name} is {money.fewest_coins(short, rate)} short.")
    draft.put(replace(owner, coins=left))
    return f"{handed}" + (f", with {change} in change" if change != _NO_COINS else "")


def receive(draft: Draft, id: Id, items: Sequence[Item], coins: Coins = _NO_COINS) -> None:
    if gains := [*items, *([coins] if coins != _NO_COINS else [])]:
        add(draft, id, items, coins)
        draft.narrate(id, f"gains {', '.join(map(str, gains))}")
        if items:
            log_encumbrance(draft, id)


def pass_item(draft: Draft, giver: Id, pile: Item, to: Id) -> None:
    item = take(draft, giver, pile)
    add(draft, to, [item])
    draft.narrate(giver, f"passes {item} to {inventory_owner(draft, to).name}")
    log_encumbrance(draft, to)


def pass_coins(draft: Draft, giver: Id) -> None:
    """Coins that the giver lacks are made by changing others."""
    to = ask_owner(draft, "To", STASH, but=giver)
    owner, rate = inventory_owner(draft, giver), EXCHANGE_RATE.value(draft)
    coins = money.read_coins(draft.ask.words("coins", "Coins", str(owner.coins)))
    if coins == _NO_COINS:
        raise Refusal("Say how many coins, such as “2 gold, 5 silver”.")
    if money.worth(coins, rate) > money.worth(owner.coins, rate):
        raise Refusal(f"{owner.name} has only {owner.coins}.")
    left = {m: getattr(owner.coins, m) - getattr(coins, m) for m in Coins.__struct_fields__}
    if min(left.values()) >= 0:
        draft.put(replace(owner, coins=Coins(**left)))
    else:
        pay(draft, giver, money.worth(coins, rate))
    add(draft, to, (), coins)
    draft.narrate(owner, f"passes {coins} to {inventory_owner(draft, to).name}")


def split_coins(draft: Draft, coins: Coins) -> None:
    """Split coins evenly among those present. What will not divide goes to the stash."""
    present = party(draft)
    if not present:
        raise Refusal("Nobody in the party is present.")
    each, odd = money.equal_share(coins, len(present), EXCHANGE_RATE.value(draft))
    for character in present:
        receive(draft, character.id, (), each)
    receive(draft, STASH, (), odd)


def split_purse(draft: Draft, id: Id) -> None:
    owner = inventory_owner(draft, id)
    if owner.coins == _NO_COINS:
        raise Refusal(f"{owner.name} has no coins to split.")
    draft.put(replace(owner, coins=Coins()))
    split_coins(draft, owner.coins)


def log_encumbrance(draft: Draft, id: Id) -> None:
    if id != STASH and (burden := system_of(draft).downtime.carried_load(draft, id)):
        draft.narrate(id, f"now has {burden.text}")
