"""Crafting an item by a roll, and making a combat craft in the middle of a fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model import money
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.figures import Term
from narrator_desk.model.wording import joined
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.missing_target import need_target
from narrator_desk.rules.mythlight import figures
from narrator_desk.rules.mythlight.abilities import powers
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Thing
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.editions.in_use import edition_of
from narrator_desk.rules.mythlight.enums import Stat, Switch
from narrator_desk.rules.mythlight.fight import action_economy
from narrator_desk.rules.mythlight.item_enums import GearType, WeaponProperty
from narrator_desk.rules.mythlight.items import goods, materials, recipes
from narrator_desk.rules.mythlight.items.lookup import Lookup
from narrator_desk.rules.mythlight.rolling import attacks, checks
from narrator_desk.rules.system import EXCHANGE_RATE

_RUINOUS_MARGIN = 5


def craft(draft: Draft, actor: Id) -> None:
    """A failure keeps the components, unless it is by 5 or more, which destroys one."""
    maker = draft.get(actor, Combatant)
    made = _choose(
        draft, maker, [e for e in Lookup(draft, maker).all() if not recipes.is_potion(e)]
    )
    wanted, found = _gather(draft, actor, made)
    if action_economy.fight_of(draft, actor):
        draft.flag("Only a combat craft is made in the middle of a fight.")
    if recipes.tier(made) > figures.changed(draft, maker, Stat.CRAFTING_TIER, 0, None):
        draft.flag(f"{maker.name} has no trait for {recipes.tier_name(made)} crafts.")
    at_hand = 0 < recipes.tier(made) <= figures.changed(draft, maker, Stat.WORKSHOP, 0, None)
    place = "" if at_hand else recipes.workplace(made)
    if place and not draft.ask.whether("place", f"Has {place}", True):
        draft.flag(f"{made.name} takes {place}.")
    draft.narrate(actor, f"works on {made.name}")
    making = recipes.making(actor, made)
    if made.cs and not modifiers.is_on(draft, maker, Switch.SURE_CRAFTING, making):
        paired = zip(found, wanted, strict=True)
        exact = [bool(e and materials.serves_as(draft, maker, e, name)) for e, name in paired]
        precision = Term("precision", "The right components", any(exact) + all(exact))
        result = checks.to_make(draft, making, made.cs, precision)
        if not result.verdict.succeeds:
            if result.faces and made.cs - result.total >= _RUINOUS_MARGIN:
                _destroy_one(draft, actor, list(filter(None, found)))
            return
    _use_up(draft, actor, made, found)
    finish(draft, actor, made)


def finish(draft: Draft, id: Id, made: Thing) -> None:
    maker = draft.get(id, Combatant)
    if made.durability is not None:
        sturdier = figures.changed(draft, maker, Stat.DURABILITY, made.durability, None)
        made = replace(made, durability=sturdier)
    goods.hold(draft, id, made)
    draft.narrate(maker, f"gains {made.name}")


def makes_combat_crafts(documents: Documents, maker: Combatant) -> bool:
    able = not edition_of(documents).combat_crafts_take_a_trait
    return able or modifiers.is_on(documents, maker, Switch.COMBAT_CRAFTER)


def combat_craft(draft: Draft, actor: Id, targets: Sequence[Id]) -> None:
    """It is made and used in the one Action, with no check."""
    maker = draft.get(actor, Combatant)
    made = _choose(draft, maker, list(filter(_is_combat_craft, Lookup(draft, maker).all())))
    _use_up(draft, actor, made, _gather(draft, actor, made)[1])
    if isinstance(held := goods.hold(draft, actor, made), Gear):
        powers.use(draft, actor, held, targets)
    else:
        need_target(draft, targets)
        attacks.with_weapon(draft, actor, held, targets[-1])


def _is_combat_craft(entry: Thing) -> bool:
    if isinstance(entry, Gear):
        return entry.sort is GearType.CRAFT
    return WeaponProperty.COMBAT_CRAFT in entry.properties


def _choose(draft: Draft, maker: Combatant, listed: Sequence[Thing]) -> Thing:
    """Those for which it has the components come first."""
    stock, by_name = materials.carried(draft, maker), {e.name: e for e in listed if e.ingredients}

    def order(made: Thing) -> tuple[bool, bool, int]:
        lacks = not all(materials.for_components(_components(made), stock))
        return lacks, not recipes.knows(draft, maker, made), made.cs

    ranked = sorted(by_name.values(), key=order)
    options = {f"{each.name}, {recipes.tier_name(each)}": each.name for each in ranked}
    return by_name[draft.ask.choose("item", "Item", options)]


def _components(made: Thing) -> list[str]:
    return [e for e in materials.counted(made.ingredients).elements() if e != materials.COIN]


def _gather(draft: Draft, id: Id, made: Thing) -> tuple[list[str], list[Gear | None]]:
    """The components that it takes, and what is carried for each."""
    if not recipes.ask_if_known(draft, id, made):
        draft.flag(f"{draft.get(id, Combatant).name} lacks the recipe.")
    maker, wanted = draft.get(id, Combatant), _components(made)
    found = materials.for_components(wanted, materials.carried(draft, maker))
    if lacking := [name for name, each in zip(wanted, found, strict=True) if not each]:
        draft.flag(f"{maker.name} lacks {joined(lacking)}.")
    return wanted, found


def _use_up(draft: Draft, id: Id, made: Thing, found: Sequence[Gear | None]) -> None:
    """The coins that a recipe takes are copper."""
    for each in (used := list(filter(None, found))):
        materials.use_up(draft, id, each)
    names, maker = [each.name for each in used], draft.get(id, Combatant)
    if coins := materials.counted(made.ingredients)[materials.COIN]:
        left, _, _ = money.after_paying(maker.coins, coins, EXCHANGE_RATE.value(draft))
        draft.put(replace(maker, coins=left))
        names.append(f"{coins} copper")
    if names:
        draft.narrate(maker, f"uses up {joined(names)}")


def _destroy_one(draft: Draft, id: Id, used: Sequence[Gear]) -> None:
    if used:
        many = len(used) > 1
        face = draft.ask.dice("lost", "Component lost", 1, len(used)).values[0] if many else 1
        materials.use_up(draft, id, used[face - 1])
        draft.narrate(id, f"ruins {used[face - 1].name}")
