"""A shop of any kind that has a table, with its keeper."""

from narrator_desk.campaign.belongings import merge_piles
from narrator_desk.campaign.shops import SHOP_TABLE
from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.generators.interface import Generated, Generator, Option, Part, Recipe, Section
from narrator_desk.generators.item_picker import ItemPicker, described, level_option
from narrator_desk.generators.part_dice import Dice
from narrator_desk.generators.people import People, about
from narrator_desk.model.belongings import Item
from narrator_desk.model.documents import Documents, unused_name
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Person
from narrator_desk.model.shops import Shop, StockItem

_USUAL_KIND, _CURIOS = "general store", "Shop: curio shop"
_EVERYDAY, _DRAWS = 15, 3


def shop_kinds(links: LinkResolver) -> list[str]:
    names = {each.name for each in links.tables() if each.name.startswith(SHOP_TABLE)}
    return sorted({_USUAL_KIND, *(name.removeprefix(SHOP_TABLE) for name in names)})


def add_shop(
    draft: Draft, picker: ItemPicker, kind: str, name: str, keeper: Person, key: str
) -> tuple[Shop, list[Part]]:
    """The keys of its parts begin with `key`."""
    dice, table = picker.dice, SHOP_TABLE + kind
    part = dice.part(f"{key} stock")
    usual = sorted(merge_piles(picker.everyday(part, table, _EVERYDAY)), key=lambda e: e.name)
    parts = [Part("Stock", ", ".join(map(str, usual)), part.key)]
    rare, sources = list[Item](), (table, table, _CURIOS)
    for index, source in enumerate(sources):
        # Each has rows of its own, so that no two are alike.
        rows = picker.rare_rows(source)[sources[:index].count(source) :: sources.count(source)]
        if rows:
            part = dice.part(f"{key} rarity {index}")
            rare += (found := picker.rarity(part, rows))
            words = "\n".join(described(draft, each) for each in found)
            varies = len(rows) > 1 or rows[0].prefixes
            parts.append(Part("Only one", words, part.key if varies else ""))
    part = dice.part(f"{key} terms")
    least, pays = part.random.randrange(60, 95, 5), part.random.randrange(35, 65, 5)
    parts.append(Part("Terms", f"Comes down to {least}% of a price, and pays {pays}%.", part.key))
    stock = *(StockItem(e, usual=e.quantity) for e in usual), *map(StockItem, merge_piles(rare))
    shop = Shop(
        name=unused_name(name, draft.all(Shop)),
        keeper=keeper.name,
        keeper_page=keeper.id,
        notes=about(keeper),
        stock=stock,
        table=dice.table(table).id,
        draws=_DRAWS,
        least=least,
        pays=pays,
    )
    return draft.put(shop), parts


def _options(documents: Documents) -> list[Option]:
    kinds = shop_kinds(Dice(documents, Recipe(0)).links)
    choices = {each[:1].upper() + each[1:]: each for each in kinds}
    return [Option("kind", "Shop", _USUAL_KIND, choices), level_option(documents)]


def _make(draft: Draft, recipe: Recipe) -> Generated:
    dice, kind = Dice(draft, recipe), recipe.word("kind")
    keeper = draft.put(People(dice, 1).person(dice.part("keeper"), 0, "shopkeeper"))
    name, picker = f"{keeper.name.split()[-1]}’s {kind}", ItemPicker(dice, recipe.number("level"))
    shop, parts = add_shop(draft, picker, kind, name, keeper, "shop")
    section = Section(shop.name, [Part("Keeper", about(keeper), "keeper"), *parts])
    return Generated(shop.name, shop.id, [section])


GENERATOR = Generator("Generate a shop", _options, _make)
