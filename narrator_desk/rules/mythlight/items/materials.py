"""The ingredients and components that someone carries, and which of them a recipe would take."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from narrator_desk.model.belongings import with_fewer
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Switch
from narrator_desk.rules.mythlight.item_enums import Aspect, GearType, Quality
from narrator_desk.rules.mythlight.items import goods
from narrator_desk.rules.mythlight.items.lookup import Lookup, spelled

COIN = "Coin"
_MATERIALS = GearType.INGREDIENT, GearType.COMPONENT
_COUNTED = re.compile(r"(?:([1-9][0-9]?) ?[x×] )?(.*?)(?: [x×]([1-9][0-9]?))?", re.DOTALL)
_MOST_OF_A_PILE = 99
_CONVERTED_BY = {"wood": Switch.CONVERTS_WOOD, "cloth": Switch.CONVERTS_CLOTH}


def counted(lines: Sequence[str]) -> Counter[str]:
    """From lines such as `Bone x2` and `2× Bone`."""
    counts = Counter[str]()
    for found in filter(None, map(_COUNTED.fullmatch, lines)):
        counts[found[2]] += int(found[1] or found[3] or 1)
    return counts


def carried(documents: Documents, creature: Combatant) -> list[Gear]:
    """One for each single thing. Whatever is in the pack can be a material, by its name."""
    found = [each for each in creature.gear if each.sort in _MATERIALS]
    lookup = Lookup(documents, creature)
    for pile in creature.inventory:
        entry, aspect = goods.entry_of(lookup, pile), Aspect.named(pile.name)
        if not isinstance(entry, Gear):
            entry = Gear(aspects=(aspect,) if aspect else ())
        found += [replace(entry, name=pile.name)] * min(pile.quantity, _MOST_OF_A_PILE)
    return found


def has_kit(creature: Combatant, trade: str) -> bool:
    """Such as a brewing kit, stand or tools."""
    names = [each.name for each in creature.gear] + [each.name for each in creature.inventory]
    return any(trade.casefold() in name.casefold() for name in names)


def use_up(draft: Draft, id: Id, material: Gear) -> None:
    """If it is carried."""
    creature = draft.get(id, Combatant)
    piles = (n for n, pile in enumerate(creature.inventory) if pile.name == material.name)
    if material in creature.gear:
        draft.put(goods.without(creature, material))
    elif (place := next(piles, None)) is not None:
        draft.put(replace(creature, inventory=with_fewer(creature.inventory, place, 1)))


def aspects_of(potion: Gear) -> list[Aspect]:
    """One for each slot of its recipe."""
    return list(filter(None, map(Aspect.named, counted(potion.ingredients).elements())))


def can_fill(wanted: Sequence[Aspect], stock: Sequence[Gear]) -> bool:
    """Every group of the slots must have as many ingredients that suit one of them."""
    groups = (group for size in range(len(wanted)) for group in combinations(wanted[:3], size + 1))
    return all(sum(not set(g).isdisjoint(e.aspects) for e in stock) >= len(g) for g in groups)


def for_aspects(wanted: Sequence[Aspect], stock: Sequence[Gear]) -> list[Gear | None]:
    """As many slots filled as can be: all of one quality if possible, and then the best yield."""

    def ways(slots: Sequence[Aspect], left: Counter[str]) -> Iterator[list[Gear | None]]:
        if not slots:
            yield []
            return
        fitting = [each for name, each in kinds.items() if left[name] and slots[0] in each.aspects]
        for each in (*fitting, None):
            rest = left - Counter([each.name] if each else [])
            yield from ([each, *way] for way in ways(slots[1:], rest))

    def merit(way: list[Gear | None]) -> tuple[int, bool, float]:
        used = list(filter(None, way))
        return len(used), len({e.quality for e in used}) == 1, sum(e.quality.gives for e in used)

    useful = [each for each in stock if set(each.aspects) & set(wanted)]
    kinds = {each.name: each for each in useful}
    best = max(ways(wanted[:3], Counter(each.name for each in useful)), key=merit)
    return best + [None] * len(wanted[3:])


def doses_from(qualities: Sequence[Quality]) -> int:
    return max(int(sum(each.gives for each in qualities)), 1)


def family(name: str) -> str:
    """`Wood` of `Wood - Rod`."""
    return spelled(name).partition(" - ")[0]


def is_exactly(material: Gear, wanted: str) -> bool:
    """A recipe that names only a family is met by any of it."""
    return spelled(wanted) in (spelled(material.name), family(material.name))


def serves_as(documents: Documents, maker: Combatant, material: Gear, wanted: str) -> bool:
    """It is the very one, or its maker can turn it into that."""
    switch = _CONVERTED_BY.get(kind := family(wanted))
    akin = switch and kind == family(material.name) and modifiers.is_on(documents, maker, switch)
    return bool(akin) or is_exactly(material, wanted)


def for_components(wanted: Sequence[str], stock: Sequence[Gear]) -> list[Gear | None]:
    """The very one where it is carried, and else another of its family."""
    left, found = list(stock), dict[int, Gear]()
    for fits in is_exactly, lambda material, name: family(material.name) == family(name):
        for place, name in enumerate(wanted):
            if place not in found and (match := next((e for e in left if fits(e, name)), None)):
                found[place] = left.pop(left.index(match))
    return [found.get(place) for place in range(len(wanted))]
