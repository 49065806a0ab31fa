"""What there is to take, from the fallen and from a room's key, and sharing it out."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from narrator_desk.campaign import belongings
from narrator_desk.campaign.map.rooms import Room
from narrator_desk.campaign.orders.order_effects import roll_amount
from narrator_desk.dice.notation import parse
from narrator_desk.model import money, places, room_keys
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.creatures import Creature, Role
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.encounters import Encounter, Looted, Side, Standing
from narrator_desk.model.journal import Page
from narrator_desk.model.party_stash import STASH
from narrator_desk.model.room_keys import LineKind, Phrase
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

_GONE = "That is no longer there to take."
_ROLLED = re.compile(r"[0-9]*d[0-9]+(?: ?[-+×x*] ?[0-9]+)*(?= )", re.IGNORECASE)
_COUNTED = re.compile(r"([1-9][0-9]{0,3}) (?![x×] )(?=[^\W\d])(?!(?:feet|foot|ft|lbs?)\b)")
_DETAILS = re.compile(r" \((.*)\)$")


class CarriedLoot(Struct, frozen=True):
    """One kind of item or, with none, the coins, from all of some creatures."""

    label: str
    carriers: tuple[Id, ...]
    item: Item | None = None


class WrittenLoot(Struct, frozen=True):
    """One thing in a key's Loot line."""

    label: str
    page: Id
    phrase: Phrase
    note: str = ""
    """The rest of its line, such as where it is hidden."""


Loot = CarriedLoot | WrittenLoot


def in_key(room: Room) -> list[Loot]:
    return [
        WrittenLoot(_DETAILS.sub("", phrase.words), room.pin.page, phrase, line.rest)
        for line in room.lines(LineKind.LOOT)
        for phrase in line.phrases
    ]


def of_the_beaten(documents: Documents, creatures: Iterable[Id]) -> list[Loot]:
    """What enemies carry who are down or have given up. Claws have no price, and so stay on."""
    beaten = [documents.get(id, Creature) for id in creatures if _is_beaten(documents, id)]
    ids, coins = tuple(each.id for each in beaten), money.add_coins(*(e.coins for e in beaten))
    items = belongings.merge_piles(item for each in beaten for item in _takeable(documents, each))
    purses = [CarriedLoot(str(coins), ids)] if coins != Coins() else []
    return [*purses, *(CarriedLoot(str(item), ids, item) for item in items)]


def take(draft: Draft, loot: Sequence[Loot], to: Id | None = None) -> None:
    """With nobody named, the coins go evenly to those present, and the items to the stash."""
    found = [
        _from_carriers(draft, each) if isinstance(each, CarriedLoot) else _read(draft, each.phrase)
        for each in loot
    ]
    _strike_out(draft, [each for each in loot if isinstance(each, WrittenLoot)])
    coins = money.add_coins(*(each for each in found if isinstance(each, Coins)))
    if not to and coins != Coins():
        belongings.split_coins(draft, coins)
    items = [each for each in found if isinstance(each, Item) and each.quantity > 0]
    belongings.receive(draft, to or STASH, items, coins if to else Coins())


def _is_beaten(documents: Documents, id: Id) -> bool:
    own = places.encounter_of(documents, id)
    member = own.member(id) if own else None
    if not member or member.side is Side.PARTY or id in documents.campaign.party_order:
        return False
    down = system_of(documents).creatures.vitals(documents, id).down
    return down if member.standing is Standing.FIGHTING else member.standing is not Standing.FLED


def _takeable(documents: Documents, creature: Creature) -> list[Item]:
    priced = (each for each in belongings.held(documents, creature) if each.worth != Coins())
    return [*creature.inventory, *priced]


def _from_carriers(draft: Draft, loot: CarriedLoot) -> Item | Coins:
    taken = [_strip(draft, draft.get(id, Creature), loot.item) for id in loot.carriers]
    count = sum(item.quantity for each in taken for item in each.items)
    coins = money.add_coins(*(each.coins for each in taken))
    if not count and coins == Coins():
        raise Refusal(_GONE)
    return replace(loot.item, quantity=count) if loot.item else coins


def _strip(draft: Draft, creature: Creature, item: Item | None) -> Looted:
    """An extra's encounter notes what it has lost, so that a reset gives it back."""
    if item:
        carried = _takeable(draft, creature)
        alike = tuple(e for e in carried if replace(e, quantity=item.quantity) == item)
        draft.put(
            replace(creature, inventory=tuple(e for e in creature.inventory if e not in alike))
        )
        for pile in (each for each in alike if each not in creature.inventory):
            system_of(draft).goods.take_from(draft, creature.id, pile)
        lost = Looted(creature.id, items=alike)
    else:
        draft.put(replace(creature, coins=Coins()))
        lost = Looted(creature.id, creature.coins)
    if creature.role is Role.EXTRA and lost != Looted(creature.id):
        for home in (each for each in draft.all(Encounter) if each.opening.has(creature.id)):
            opening = replace(home.opening, looted=(*home.opening.looted, lost))
            draft.put(replace(home, opening=opening))
    return lost


def _read(draft: Draft, phrase: Phrase) -> Item | Coins:
    words = phrase.words.removeprefix("and ")
    if dice := _ROLLED.match(words):
        if (count := roll_amount(draft, parse(dice[0]))) < 1:
            return Coins()
        words = f"{count}{words[dice.end() :]}"
    try:
        return money.read_coins(re.sub(r" (?:coins?|pieces?)\b", "", words))
    except Refusal:
        if several := _COUNTED.match(words):
            words = f"{several[1]} × {words[several.end() :]}"
    try:
        item = belongings.read_item(_DETAILS.sub(r"; \1", words))
    except Refusal:  # Its worth is in words, such as “worth 3 cows”.
        item = Item(words)
    return belongings.completed(draft, item)


def _strike_out(draft: Draft, loot: list[WrittenLoot]) -> None:
    for id in dict.fromkeys(each.page for each in loot):
        page, phrases = draft.get(id, Page), {each.phrase for each in loot if each.page == id}
        sections = room_keys.sections(page.text).values()
        lines = (line for each in sections for line in room_keys.key_lines(page.text, each))
        if phrases.difference(*(line.phrases for line in lines)):
            raise Refusal(_GONE)
        draft.put(replace(page, text=room_keys.struck_out(page.text, [e.span for e in phrases])))
