"""Brewing and crafting, and the recipes that both need."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.projects import Project, Requirement
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.model.wording import split_commas
from narrator_desk.rules.mythlight import catalogue_copies
from narrator_desk.rules.mythlight.catalogue_entries import Gear
from narrator_desk.rules.mythlight.constants import CHALLENGE_SCORES
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.downtime.ask_project_subject import ask_subject, is_among
from narrator_desk.rules.mythlight.enums import ActionType, CheckTier, Feat, GearType
from narrator_desk.rules.mythlight.rolling import checks

_CRAFTED = GearType.CRAFT, GearType.RECIPE
_MATERIALS = GearType.INGREDIENT, GearType.COMPONENT
_COUNTED = re.compile(r"(?:([1-9][0-9]?) ?[x×] )?(.*?)(?: [x×]([1-9][0-9]?))?", re.DOTALL)


class _CraftProject(Project, frozen=True, kw_only=True):
    """Its materials may have come from the catalogue, and then they are among the gear."""

    def has_elsewhere(self, owner: Creature, need: Requirement) -> bool:
        return isinstance(owner, Character) and len(_indexes_of(need, owner)) >= need.count

    def use_up(self, draft: Draft, need: Requirement) -> None:
        maker = draft.get(self.owner, Character)
        used = _indexes_of(need, maker)[: need.count]
        draft.put(replace(maker, gear=tuple(g for n, g in enumerate(maker.gear) if n not in used)))


class Crafting(_CraftProject, frozen=True, kw_only=True, tag="mythlight making"):
    """As many uninterrupted hours as the CS, in the place of the roll."""

    type_label = "Potion or craft"

    product: Gear
    unbroken: bool = True

    def problems(self, documents: Documents) -> list[str]:
        maker = documents.get(self.owner, Character)
        return [] if _knows(maker, self.product.name) else [f"{maker.name} lacks the recipe."]

    def reward(self, draft: Draft) -> None:
        maker = draft.get(self.owner, Character)
        draft.put(catalogue_copies.with_added(maker, self.product))
        draft.narrate(maker, f"gains {self.product.name}")


class RecipeStudy(_CraftProject, frozen=True, kw_only=True, tag="mythlight recipe study"):
    """Copying one down, or experimenting with one Hard check for each ingredient."""

    type_label = "Recipe"

    recipe: Gear

    def passes(self, draft: Draft) -> bool:
        feat = draft.ask.pick("feat", "Feat", Feat, Feat.SCHOLARSHIP)
        hard, tries = CHALLENGE_SCORES[CheckTier.HARD], max(len(self.recipe.ingredients), 1)
        return all(checks.passes(draft, self.owner, feat, hard) for _ in range(tries))

    def reward(self, draft: Draft) -> None:
        _learn_recipe(draft, self.owner, self.recipe)


def brew(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    potion = _choose(draft, id, "Potion", catalogue, GearType.POTION)
    return _new_crafting(draft, id, _potion(potion), "brewing tools")


def craft(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    item = _choose(draft, id, "Item", catalogue, *_CRAFTED)
    if item.sort is GearType.RECIPE:
        item = replace(item, id="", sort=GearType.ITEM)
    return _new_crafting(draft, id, item, "crafting tools")


def recipe(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    """From a page or a blueprint, which takes no time."""
    made = _choose(draft, id, "Recipe", catalogue, GearType.POTION, *_CRAFTED)
    return RecipeStudy(name=f"Recipe for {made.name}", owner=id, recipe=made, length=0)


def discovery(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    """Only potions can be discovered. Each ingredient takes an hour."""
    potion = _choose(draft, id, "Potion", catalogue, GearType.POTION)
    return RecipeStudy(
        name=f"Discovering {potion.name}",
        owner=id,
        recipe=potion,
        length=max(len(potion.ingredients), 1),
        checked=True,
        needs=(Requirement("brewing tools"), *_materials(potion.ingredients)),
    )


def _new_crafting(draft: Draft, id: Id, product: Gear, tools: str) -> Crafting:
    cs = draft.ask.amount("cs", "CS", product.cs or CHALLENGE_SCORES[CheckTier.STANDARD], 1, 99)
    batch = draft.ask.amount("count", "How many", 1, 1, 99)
    known = _knows(draft.get(id, Character), product.name)
    if not known and draft.ask.whether("recipe", "Learns its written recipe now"):
        _learn_recipe(draft, id, replace(product, cs=cs))
    place = product.workplace or "a place to work"
    kit = (place,) if "tool" in place.casefold() else (place, tools)
    needs = *map(Requirement, kit), *_materials(product.ingredients)
    return Crafting(
        name=product.name, owner=id, product=product, length=cs, stages=batch, needs=needs
    )


def _choose(
    draft: Draft, id: Id, noun: str, catalogue: Sequence[Document], *sorts: GearType
) -> Gear:
    """From the catalogue, from the recipes typed in for this character, or newly typed in."""
    stocked = [each for each in catalogue if isinstance(each, Gear)]
    own = [each for each in _recipes(draft.get(id, Character)) if not is_among(each.name, stocked)]
    name, entry = ask_subject(draft, noun, [each for each in stocked if each.sort in sorts] + own)
    if entry:
        return entry
    typed = draft.ask.words("ingredients", "Ingredients, with commas between")
    return Gear(name=name, ingredients=split_commas(typed))


def _potion(gear: Gear) -> Gear:
    if gear.sort is GearType.POTION:
        return gear
    potion = replace(gear, sort=GearType.POTION, use=ActionType.ACTION)
    return replace(potion, uses=1, refresh=Period.NEVER)


def _materials(lines: Sequence[str]) -> list[Requirement]:
    """From lines such as `Bone x2` and `2× Bone`."""
    counts = Counter[str]()
    for found in filter(None, map(_COUNTED.fullmatch, lines)):
        counts[found[2]] += int(found[1] or found[3] or 1)
    return [Requirement(name, used_up=True, count=count) for name, count in counts.items()]


def _indexes_of(need: Requirement, maker: Character) -> list[int]:
    """Where among the gear it is. The author's lists write a name with either kind of dash."""

    def spelled(name: str) -> str:
        return catalogue_copies.match_key(name).replace("–", "-")

    materials = ((n, each) for n, each in enumerate(maker.gear) if each.sort in _MATERIALS)
    return [n for n, each in materials if spelled(each.name) == spelled(need.name)]


def _recipes(character: Character) -> list[Gear]:
    return [each for each in character.gear if each.sort is GearType.RECIPE]


def _knows(character: Character, name: str) -> bool:
    return is_among(name, _recipes(character))


def _learn_recipe(draft: Draft, id: Id, made: Gear) -> None:
    """A recipe that is known is carried, as a piece of gear that does nothing."""
    maker = draft.get(id, Character)
    if not _knows(maker, made.name):
        page = Gear(
            name=made.name,
            sort=GearType.RECIPE,
            text=made.text,
            cs=made.cs,
            ingredients=made.ingredients,
            workplace=made.workplace,
        )
        draft.put(catalogue_copies.with_added(maker, page))
        draft.narrate(maker, f"learns the recipe for {made.name}")
