"""One kind of item: what is in a shop, the stash or a pack is the catalogue's weapon or gear."""

from collections.abc import Iterator, Sequence

from msgspec import DecodeError
from msgspec.json import Decoder, encode
from msgspec.structs import astuple, replace

from narrator_desk.model.belongings import Coins, Item, with_fewer, with_more
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.model.wording import signed
from narrator_desk.refusal import Refusal
from narrator_desk.rules.engine.describe import describe
from narrator_desk.rules.goods_interface import C, Goods
from narrator_desk.rules.mythlight import catalogue_copies, catalogue_shipped
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Thing, Weapon
from narrator_desk.rules.mythlight.characters import equipment
from narrator_desk.rules.mythlight.constants import WORN
from narrator_desk.rules.mythlight.documents import Character, Combatant, Vehicle
from narrator_desk.rules.mythlight.item_enums import GearType
from narrator_desk.rules.mythlight.items.lookup import Lookup, is_carried
from narrator_desk.rules.mythlight.rolling import damage

_MOST_HELD = 12
"""Of one thing. The others wait in the pack."""
_DECODER = Decoder(Weapon | Gear)


class CatalogueGoods(Goods):
    def names(self, documents: Documents) -> Sequence[str]:
        return [each.name for each in Lookup(documents).all()]

    def find(self, documents: Documents, name: str) -> Item | None:
        entry = Lookup(documents).find(name)
        return _plain_item(entry) if entry else None

    def effect(self, documents: Documents, item: Item) -> str:
        if not (entry := entry_of(Lookup(documents), item)):
            return ""
        if isinstance(entry, Weapon):
            figure = f"{damage.as_text(entry.damage)} damage."
        else:
            figure = f"Armor {signed(entry.armor)}." if entry.armor else ""
        return f"{figure} {describe(documents, entry.rules) or entry.text}".strip()

    def held(self, documents: Documents, creature: Creature) -> Sequence[Item]:
        return [item for _, item in _holdings(documents, creature)]

    def emptied(self, creature: C) -> C:
        slots = WORN.values() if isinstance(creature, Character) else ()
        return replace(creature, weapons=(), gear=(), **dict.fromkeys(slots, Gear()))

    def hand_to(self, draft: Draft, id: Id, pile: Item) -> int:
        creature = draft.get(id, Combatant)
        entry = entry_of(Lookup(draft, creature), pile)
        if not (entry and acts(entry)) or isinstance(creature, Vehicle):
            return 0
        alike = sum(each.name == entry.name for each in (*creature.weapons, *creature.gear))
        count = max(min(pile.quantity, _MOST_HELD - alike), 0)
        for _ in range(count):
            hold(draft, id, entry)
        return count

    def take_from(self, draft: Draft, id: Id, pile: Item) -> None:
        """A spare goes before the one that is in hand or worn."""
        creature, one = draft.get(id, Combatant), replace(pile, quantity=1)
        alike = [entry for entry, item in _holdings(draft, creature) if item == one]
        for entry in alike[::-1][: pile.quantity]:
            creature = without(creature, entry)
        draft.put(creature)

    def change(self, draft: Draft, id: Id, before: Item, after: Item) -> None:
        creature, one = draft.get(id, Combatant), replace(before, quantity=1)
        lookup = Lookup(draft, creature)
        for old in [entry for entry, item in _holdings(draft, creature) if item == one]:
            named = lookup.find(after.name) if after.name != old.name and not one.copy else None
            new = replace(named, serial=old.serial) if named and type(named) is type(old) else old
            new = _as_described(replace(catalogue_copies.copy_of(new), serial=old.serial), after)
            creature = catalogue_copies.with_replaced(creature, old, new)
        draft.put(creature)


def entry_of(lookup: Lookup, item: Item) -> Thing | None:
    """What it is, if the catalogue knows it or it has been on a sheet."""
    try:
        entry = catalogue_shipped.up_to_date(_DECODER.decode(item.copy)) if item.copy else None
    except DecodeError:
        entry = None
    entry = entry or lookup.find(item.name)
    return _as_described(catalogue_copies.copy_of(entry), item) if entry else None


def acts(entry: Thing) -> bool:
    """Whether it does more on a sheet than in a pack."""
    if isinstance(entry, Weapon):
        return True
    return bool(entry.rules or entry.aids or entry.uses or entry.sort in WORN)


def only_for_the_pack(documents: Documents, creature: Combatant, entry: Gear) -> Combatant | None:
    """The character with one more of it in the pack, if it does nothing but be carried."""
    if not (isinstance(creature, Character) and entry.basis and is_carried(entry)) or acts(entry):
        return None
    item = _item(Lookup(documents, creature), catalogue_copies.copy_of(entry))
    return replace(creature, inventory=with_more(creature.inventory, item))


def in_the_pack(documents: Documents, creature: Combatant) -> Iterator[tuple[Item, Thing]]:
    """What would act, and is not held already. A sheet's list of belongings can have such."""
    if not (creature.inventory and isinstance(creature, Character)):
        return
    lookup = Lookup(documents, creature)
    held = {catalogue_shipped.match_key(e.name) for e in (*creature.weapons, *creature.powers())}
    for pile in creature.inventory:
        entry = None if catalogue_shipped.match_key(pile.name) in held else entry_of(lookup, pile)
        if entry and acts(entry):
            yield pile, entry


def take_out(draft: Draft, id: Id, pile: Item) -> Thing:
    """One of a pile in the pack, which is now held."""
    creature = draft.get(id, Combatant)
    if not (pile in creature.inventory and (entry := entry_of(Lookup(draft, creature), pile))):
        raise Refusal(f"{creature.name} no longer has that.")
    place = creature.inventory.index(pile)
    draft.put(replace(creature, inventory=with_fewer(creature.inventory, place, 1)))
    return hold(draft, id, entry)


def without(creature: Combatant, entry: Thing) -> Combatant:
    if entry not in (
        held := list(creature.weapons if isinstance(entry, Weapon) else creature.gear)
    ):
        return catalogue_copies.with_replaced(creature, entry, Gear())
    held.remove(entry)
    used = {key: count for key, count in creature.used.items() if key != entry.serial}
    return replace(
        creature, used=used, **{"weapons" if isinstance(entry, Weapon) else "gear": tuple(held)}
    )


def as_it_is(creature: Combatant, entry: Thing) -> Thing:
    """Apart from its holder, with only the doses that are left."""
    loose = catalogue_copies.copy_of(entry)
    if isinstance(loose, Weapon):
        return replace(loose, stowed=False)
    if loose.refresh is Period.NEVER and isinstance(loose.uses, int):
        return replace(loose, uses=max(loose.uses - creature.used.get(entry.serial, 0), 0))
    return loose


def hold(draft: Draft, id: Id, entry: Thing) -> Thing:
    """It is worn at once if its slot is free. A further weapon is stowed."""
    creature = draft.get(id, Combatant)
    if isinstance(entry, Weapon):
        creature = catalogue_copies.with_added(
            creature, replace(entry, stowed=bool(creature.weapons))
        )
        return draft.put(creature).weapons[-1]
    if isinstance(creature, Character) and entry.sort in WORN:
        old: Gear = getattr(creature, WORN[entry.sort])
        worn = equipment.wearing(creature, entry)
        if not (old.name or old.armor) and equipment.problems(draft, worn) == equipment.problems(
            draft, creature
        ):
            draft.put(worn)
            return entry
    return draft.put(catalogue_copies.with_added(creature, entry)).gear[-1]


def _holdings(documents: Documents, creature: Creature) -> list[tuple[Thing, Item]]:
    """An NPC's claws and bites are not for the taking: only what has come from the catalogue."""
    assert isinstance(creature, Combatant)
    slots = zip(WORN, creature.in_slots(), strict=True) if isinstance(creature, Character) else ()
    held: list[tuple[Thing, Thing]] = [(e, replace(e, sort=sort)) for sort, e in slots if e.name]
    held = [(e, e) for e in creature.weapons] + held + [(e, e) for e in creature.gear]
    held = [(e, s) for e, s in held if is_carried(s) and (e.id or isinstance(creature, Character))]
    lookup = Lookup(documents, creature) if held else None
    return [(e, _item(lookup, as_it_is(creature, sorted))) for e, sorted in held if lookup]


def _item(lookup: Lookup, entry: Thing) -> Item:
    item = _plain_item(entry)
    return item if entry_of(lookup, item) == entry else replace(item, copy=encode(entry).decode())


def _plain_item(entry: Thing) -> Item:
    """A potion's price is that of one dose."""
    doses = _doses(entry)
    text = "; ".join(filter(None, (f"{doses} doses" if doses > 1 else "", entry.note)))
    worth = Coins(*(count * doses for count in astuple(entry.price)))
    return Item(entry.name, entry.weight, text, worth=worth)


def _as_described(entry: Thing, item: Item) -> Thing:
    """What the item leaves blank stays as the entry has it."""
    doses = _doses(entry)
    price = Coins(*(count // doses for count in astuple(item.worth)))
    return replace(
        entry,
        name=item.name
        if item.copy
        or catalogue_shipped.match_key(item.name) != catalogue_shipped.match_key(entry.name)
        else entry.name,
        weight=item.weight or entry.weight,
        note=item.text.removeprefix(f"{doses} doses").removeprefix("; "),
        price=entry.price if item.worth == Coins() else price,
    )


def _doses(entry: Thing) -> int:
    potion = isinstance(entry, Gear) and entry.sort is GearType.POTION
    return (
        max(entry.uses, 1)
        if potion and isinstance(entry, Gear) and isinstance(entry.uses, int)
        else 1
    )
