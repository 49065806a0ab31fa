"""Putting a prefix on a weapon or a piece of gear, or a trait on a weapon."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from narrator_desk.model.documents import Id, numbered_names
from narrator_desk.model.draft import Draft
from narrator_desk.model.money import add_coins
from narrator_desk.model.rule_language.rules import Modify, Runs, always
from narrator_desk.rules.mythlight import catalogue_copies
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Gear, Weapon
from narrator_desk.rules.mythlight.constants import WORN
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Feat, Stat
from narrator_desk.rules.mythlight.item_enums import GearType

T = TypeVar("T", bound=Weapon | Gear)
_TAKES_PREFIXES = GearType.ITEM, GearType.TOOL, *WORN
_RAISED = Stat.ARMOR, Stat.HEALTH, Stat.MOVEMENT, Stat.ENCUMBRANCE, *Feat


def fits(prefix: Gear, item: Weapon | Gear) -> bool:
    if isinstance(item, Weapon):
        return prefix.sort in (GearType.WEAPON_PREFIX, GearType.PROPERTY)
    return prefix.sort is GearType.GEAR_PREFIX and item.sort in _TAKES_PREFIXES and bool(item.name)


def put_on(prefix: Gear, item: T, raised: Sequence[str] = ()) -> T:
    """`raised` are the figures picked for its points, if not those that suit the item."""
    if isinstance(item, Weapon) and prefix.sort is GearType.PROPERTY and prefix.basis:
        return replace(item, traits=(*item.traits, prefix.basis.id))
    points = map(Modify, raised or _suited(item), prefix.raises)
    changes: dict[str, object] = {}
    if isinstance(item, Weapon):
        changes["damage"] = _merged(item.damage, prefix.damage)
        changes["properties"] = tuple(dict.fromkeys((*item.properties, *prefix.properties)))
    remark = f"{prefix.name}: {prefix.text}" if prefix.text and prefix.runs is not Runs.ALL else ""
    return replace(
        item,
        name=f"{prefix.name.partition(' (')[0]} {item.name}",
        rules=(*item.rules, *prefix.rules, *([always(*points)] if prefix.raises else ())),
        durability=None if prefix.lasting else prefix.durability or item.durability,
        price=add_coins(item.price, prefix.price),
        ruling=" ".join(filter(None, (item.ruling, remark))),
        **changes,
    )


def give(draft: Draft, id: Id, prefix: Gear) -> None:
    """It goes on one of the things that the creature holds."""
    creature = draft.get(id, Combatant)
    held: list[Weapon | Gear] = [*creature.weapons]
    held += (each for each in creature.powers() if isinstance(each, Gear))
    if not (fitting := [each for each in held if fits(prefix, each)]):
        draft.flag(f"{creature.name} has nothing to put the {prefix.kind_name} on.")
        return
    names = numbered_names((each.name, place) for place, each in enumerate(fitting))
    item = fitting[draft.ask.choose("item", "On", names)]
    raised = [
        draft.ask.pick(f"raised {place}", f"+{points} to", _RAISED, usual)
        for place, (points, usual) in enumerate(zip(prefix.raises, _suited(item), strict=False))
    ]
    draft.put(catalogue_copies.with_replaced(creature, item, put_on(prefix, item, raised)))
    draft.narrate(creature, f"has {prefix.name} put on {item.name}")


def _suited(item: Weapon | Gear) -> tuple[Stat | Feat, ...]:
    if isinstance(item, Gear) and item.aids:
        return item.aids, Stat.ENCUMBRANCE
    worn = isinstance(item, Gear) and item.sort in WORN
    return (Stat.ARMOR, Stat.HEALTH) if worn else (Stat.ENCUMBRANCE, Stat.HEALTH)


def _merged(own: Sequence[DamagePart], added: Sequence[DamagePart]) -> tuple[DamagePart, ...]:
    """Damage of no type is more of the weapon's own."""
    parts = list(own)
    for more in added:
        flat = (n for n, e in enumerate(parts) if e.amount.isdecimal() and more.amount.isdecimal())
        if (place := next((n for n in flat if more.type in ("", parts[n].type)), None)) is None:
            parts.append(replace(more, type=more.type or (parts[0].type if parts else "")))
        else:
            total = int(parts[place].amount) + int(more.amount)
            parts[place] = replace(parts[place], amount=str(total))
    return tuple(parts)
