"""How hard a thing is to make, and who knows how."""

from collections import Counter

from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.rules.engine import modifiers
from narrator_desk.rules.engine.interface import Happening
from narrator_desk.rules.mythlight import catalogue_copies, figures
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Thing
from narrator_desk.rules.mythlight.constants import CRAFT_TIERS, POTION_TIERS
from narrator_desk.rules.mythlight.documents import Combatant
from narrator_desk.rules.mythlight.enums import Fact, Feat, Stat, Switch
from narrator_desk.rules.mythlight.item_enums import Aspect, GearType
from narrator_desk.rules.mythlight.items import materials
from narrator_desk.rules.mythlight.items.lookup import spelled

_WORKPLACES = ("", "", "a workbench", "a workshop", "a full workshop")


def is_potion(made: Thing) -> bool:
    return isinstance(made, Gear) and made.sort is GearType.POTION


def tier(made: Thing) -> int:
    """A potion's is from 1 to 3, and anything else's from 0 to 4."""
    reached = sum(made.cs >= cs for cs in (POTION_TIERS if is_potion(made) else CRAFT_TIERS))
    return max(reached, 1) if is_potion(made) else max(reached - 1, 0)


def tier_name(made: Thing) -> str:
    names = ("", *POTION_TIERS.values()) if is_potion(made) else tuple(CRAFT_TIERS.values())
    return names[tier(made)]


def workplace(made: Thing) -> str:
    own = made.workplace if isinstance(made, Gear) else ""
    return own or ("" if is_potion(made) else _WORKPLACES[tier(made)])


def making(maker: Id, made: Thing) -> Happening:
    """What rules can ask of the check."""
    aspects = Counter(materials.aspects_of(made) if isinstance(made, Gear) else ())
    wooden = any(materials.family(each) == "wood" for each in materials.counted(made.ingredients))
    facts = {Fact.CHECK, Feat.TINKER, Fact.BREWING if is_potion(made) else Fact.CRAFTING}
    numbers = {f"{each.value}_parts": aspects[each] for each in Aspect}
    numbers |= {"tier": tier(made), "aspects": len(aspects)}
    return Happening(
        maker, None, frozenset(facts | ({Fact.WOODEN} if wooden else set())), numbers=numbers
    )


def written(creature: Combatant) -> list[Gear]:
    return [each for each in creature.gear if each.sort is GearType.RECIPE]


def knows(documents: Documents, maker: Combatant, made: Thing) -> bool:
    """Anyone can make a Simple potion or a Trivial craft."""
    if made.ingredients and made.basis and tier(made) == is_potion(made):
        return True
    if any(spelled(each.name) == spelled(made.name) for each in written(maker)):
        return True
    return modifiers.is_on(documents, maker, Switch.KNOWS_RECIPE, making(maker.id, made))


def ask_if_known(draft: Draft, id: Id, made: Thing) -> bool:
    """One that traits leave room for can be named as known when it is first made."""
    maker, potion = draft.get(id, Combatant), is_potion(made)
    if knows(draft, maker, made):
        return True
    allowed = figures.changed(
        draft, maker, Stat.KNOWN_POTIONS if potion else Stat.KNOWN_CRAFTS, 0, None
    )
    taken = sum(bool(materials.aspects_of(each)) == potion for each in written(maker))
    room = f" ({taken} of {allowed} known)" if allowed else ""
    if known := draft.ask.whether("recipe", f"Has its recipe{room}", taken < allowed):
        learn(draft, id, made)
    return known


def learn(draft: Draft, id: Id, made: Thing) -> None:
    """A recipe that is known is carried, as a piece of gear that does nothing."""
    maker = draft.get(id, Combatant)
    if all(spelled(each.name) != spelled(made.name) for each in written(maker)):
        page = Gear(
            name=made.name,
            sort=GearType.RECIPE,
            text=made.text,
            cs=made.cs,
            ingredients=made.ingredients,
            workplace=workplace(made),
        )
        draft.put(catalogue_copies.with_added(maker, page))
        draft.narrate(maker, f"learns the recipe for {made.name}")
