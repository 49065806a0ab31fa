"""Brewing and crafting as projects, which take hours in the place of a roll, and their recipes."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.projects import Project, Requirement
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.model.wording import split_commas
from narrator_desk.rules.mythlight.catalogue_entries import Gear, Thing, Weapon
from narrator_desk.rules.mythlight.constants import CHALLENGE_SCORES
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.downtime.ask_project_subject import ask_subject, is_among
from narrator_desk.rules.mythlight.enums import ActionType, CheckTier, Feat
from narrator_desk.rules.mythlight.item_enums import Aspect, GearType, Quality
from narrator_desk.rules.mythlight.items import materials, potions, recipes, workshop
from narrator_desk.rules.mythlight.items.lookup import Lookup
from narrator_desk.rules.mythlight.rolling import checks

_CRAFTED = GearType.CRAFT, GearType.RECIPE


class _CraftProject(Project, frozen=True, kw_only=True):
    """A need can name an aspect, which any ingredient that has it meets, or a kit of tools."""

    def has_elsewhere(self, documents: Documents, need: Requirement) -> bool:
        if need.used_up or Aspect.named(need.name):
            return len(self._meeting(documents, need)) >= need.count
        owner, trade = documents.get(self.owner, Character), need.name.removesuffix(" tools")
        return trade != need.name and materials.has_kit(owner, trade)

    def use_up(self, draft: Draft, need: Requirement) -> None:
        for each in self._meeting(draft, need)[: need.count]:
            materials.use_up(draft, self.owner, each)

    def _ingredients(self, documents: Documents) -> list[tuple[Aspect, Gear | None]]:
        named = ((Aspect.named(need.name), need.count) for need in self.needs)
        slots = [aspect for aspect, count in named if aspect for _ in range(count)]
        stock = materials.carried(documents, documents.get(self.owner, Character))
        return list(zip(slots, materials.for_aspects(slots, stock), strict=True))

    def _meeting(self, documents: Documents, need: Requirement) -> list[Gear]:
        if aspect := Aspect.named(need.name):
            return [each for slot, each in self._ingredients(documents) if each and slot is aspect]
        maker = documents.get(self.owner, Character)
        stock = materials.carried(documents, maker)
        return [each for each in stock if materials.serves_as(documents, maker, each, need.name)]

    def _brew_away(self, draft: Draft) -> int:
        """Use up its ingredients together, and say how many doses they give."""
        if any(need.used_up and Aspect.named(need.name) for need in self.needs):
            return 1
        used = [each for _, each in self._ingredients(draft)]
        for each in filter(None, used):
            materials.use_up(draft, self.owner, each)
            draft.narrate(self.owner, f"uses up {each.name}")
        return materials.doses_from([each.quality if each else Quality.ADEQUATE for each in used])


class Crafting(_CraftProject, frozen=True, kw_only=True, tag="mythlight making"):
    """As many uninterrupted hours as the CS, in the place of the roll."""

    type_label = "Potion or craft"

    product: Weapon | Gear
    unbroken: bool = True

    def problems(self, documents: Documents) -> list[str]:
        maker = documents.get(self.owner, Character)
        known = recipes.knows(documents, maker, self.product)
        return [] if known else [f"{maker.name} lacks the recipe."]

    def reward(self, draft: Draft) -> None:
        if isinstance(self.product, Gear) and (doses := self._brew_away(draft)) > 1:
            potions.bottle(draft, self.owner, self.product, doses)
        else:
            workshop.finish(draft, self.owner, self.product)


class RecipeStudy(_CraftProject, frozen=True, kw_only=True, tag="mythlight recipe study"):
    """Copying one down, or experimenting with one Hard check for each ingredient."""

    type_label = "Recipe"

    recipe: Weapon | Gear

    def passes(self, draft: Draft) -> bool:
        feat = checks.ask_feat(draft, Feat.SCHOLARSHIP)
        hard, tries = CHALLENGE_SCORES[CheckTier.HARD], max(len(self.recipe.ingredients), 1)
        return all(checks.passes(draft, self.owner, feat, hard) for _ in range(tries))

    def reward(self, draft: Draft) -> None:
        self._brew_away(draft)
        recipes.learn(draft, self.owner, self.recipe)


def brew(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    potion = _choose(draft, id, "Potion", catalogue, recipes.is_potion)
    return _new_crafting(draft, id, _potion(potion), "brewing tools")


def craft(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    item = _choose(draft, id, "Item", catalogue, _is_crafted)
    if isinstance(item, Gear) and item.sort is GearType.RECIPE:
        item = replace(item, id="", sort=GearType.ITEM)
    return _new_crafting(draft, id, item, "crafting tools")


def recipe(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    """From a page or a blueprint, which takes no time."""
    made = _choose(draft, id, "Recipe", catalogue, lambda e: recipes.is_potion(e) or _is_crafted(e))
    return RecipeStudy(name=f"Recipe for {made.name}", owner=id, recipe=made, length=0)


def discovery(draft: Draft, id: Id, catalogue: Sequence[Document]) -> Project:
    """Only potions can be discovered. Each ingredient takes an hour."""
    potion = _choose(draft, id, "Potion", catalogue, recipes.is_potion)
    return RecipeStudy(
        name=f"Discovering {potion.name}",
        owner=id,
        recipe=potion,
        length=max(len(potion.ingredients), 1),
        checked=True,
        needs=(Requirement("brewing tools"), *_materials(potion.ingredients)),
    )


def _new_crafting(draft: Draft, id: Id, product: Thing, tools: str) -> Crafting:
    """What is Trivial has no CS, and takes an hour."""
    usual = product.cs or (1 if product.basis else CHALLENGE_SCORES[CheckTier.STANDARD])
    cs = draft.ask.amount("cs", "CS", usual, 1, 99)
    batch = draft.ask.amount("count", "How many", 1, 1, 99)
    known = recipes.knows(draft, draft.get(id, Character), product)
    if not known and draft.ask.whether("recipe", "Learns its written recipe now"):
        recipes.learn(draft, id, replace(product, cs=cs))
    place = recipes.workplace(product) or "a place to work"
    kit = (place,) if "tool" in place.casefold() else (place, tools)
    needs = *map(Requirement, kit), *_materials(product.ingredients)
    return Crafting(
        name=product.name, owner=id, product=product, length=cs, stages=batch, needs=needs
    )


def _is_crafted(entry: Thing) -> bool:
    listed = isinstance(entry, Gear) and entry.sort in _CRAFTED
    return listed or (bool(entry.ingredients) and not recipes.is_potion(entry))


def _choose(
    draft: Draft, id: Id, noun: str, catalogue: Sequence[Document], fits: Callable[[Thing], bool]
) -> Thing:
    """From the catalogue, from the recipes typed in for this character, or newly typed in."""
    maker = draft.get(id, Character)
    offered = (each for each in catalogue if isinstance(each, Gear) and not each.basis)
    stocked: list[Thing] = [*offered, *Lookup(draft, maker).all()]
    own = [each for each in recipes.written(maker) if not is_among(each.name, stocked)]
    name, entry = ask_subject(draft, noun, [*filter(fits, stocked), *own])
    if isinstance(entry, Weapon | Gear):
        return entry
    typed = draft.ask.words("ingredients", "Ingredients, with commas between")
    return Gear(name=name, ingredients=split_commas(typed))


def _potion(made: Thing) -> Thing:
    if recipes.is_potion(made):
        return made
    potion = replace(made, sort=GearType.POTION, use=ActionType.ACTION)
    return replace(potion, uses=1, refresh=Period.NEVER)


def _materials(lines: Sequence[str]) -> list[Requirement]:
    """Ingredients by aspect are used up by the project itself, which reckons their yield."""
    counts = materials.counted(lines).items()
    return [
        Requirement(name, used_up=not Aspect.named(name), count=count) for name, count in counts
    ]
