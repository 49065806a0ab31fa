"""Generated loot and shops, in every game."""

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import belongings, loot, shops
from narrator_desk.campaign.map.rooms import rooms_of
from narrator_desk.campaign.tables import rolling
from narrator_desk.exchange.tables.bundled import bundled_documents, tables
from narrator_desk.generators.interface import Recipe
from narrator_desk.generators.item_picker import party_level
from narrator_desk.generators.loot import kinds
from narrator_desk.generators.registry import GENERATORS
from narrator_desk.model.belongings import Coins
from narrator_desk.model.creatures import Creature
from narrator_desk.model.draft import scratch
from narrator_desk.model.journal import Page, Person
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.markdown_secrets import without_secrets
from narrator_desk.model.money import worth
from narrator_desk.model.party_stash import STASH, inventory_owner
from narrator_desk.model.shops import Shop, keeper_of
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.rules.registry import system_of
from tests.generators.test_places import parts, with_party

GAMES = pytest.mark.parametrize("rules", ["mythlight", "simple-attack"])
SHOPS = "general store", "smithy", "bow shop", "armory", "apothecary", "outfitters", "curio shop"


def run(documents, key, seed, **options):
    draft = scratch(documents)
    return draft, GENERATORS[key].run(draft, Recipe(seed, options))


def drawn_loot(documents, seed, **options):
    draft, made = run(documents, "loot", seed, **options)
    return rolling.draw(draft, made.opens, bundled_documents(system_of(draft))), made


def stock_of(documents, seed, **options):
    draft, made = run(documents, "shop", seed, **options)
    return draft.get(made.opens, Shop).stock


@GAMES
def test_every_shipped_ware_has_a_price(rules):
    draft = scratch(with_party(rules).documents)
    roller = rolling.TableRoller(draft, bundled_documents(system_of(draft)))
    for table in (each for each in tables(rules) if each.name.startswith("Shop: ")):
        once = draft.put(replace(table, repeats=False))
        drawn = roller.draw(once.id, len(table.rows))
    assert len(drawn.items) > 100
    assert [each.name for each in drawn.items if each.worth == Coins()] == []


@GAMES
@pytest.mark.parametrize("kind", kinds())
def test_loot_is_drawn_as_previewed_and_grows_with_the_level(rules, kind):
    documents, totals = with_party(rules).documents, {1: 0, 10: 0}
    for level in totals:
        for seed in range(6):
            drawn, made = drawn_loot(documents, seed, kind=kind, level=level)
            previewed = " ".join(text for *_, text in parts(made))
            assert drawn.items
            assert all(each.name in previewed for each in drawn.items)
            prices = [worth(each.worth, 10) for each in drawn.items]
            assert level > 1 or max(prices) <= 6200
            totals[level] += worth(drawn.coins, 10) + sum(prices)
    assert totals[10] > totals[1] * 1.5


def test_a_prefixed_weapon_is_priced_by_its_prefixes_and_works_when_bought():
    """In April's catalogue a Rapier is 14 gold, Superior 25 and Flaming 60."""
    draft = scratch(with_party().documents)
    for name, row in [
        ("Shop: smithy", "Rapier"),
        ("Prefixes: quality", "Superior"),
        ("Prefixes: weapons", "Flaming"),
    ]:
        draft.put(Table(name=name, rows=(Row(row),)))
    draft, made = run(draft, "shop", 1, kind="smithy", level=3)
    plain, rare, _ = draft.get(made.opens, Shop).stock
    assert (plain.item.name, plain.item.worth) == ("Rapier", Coins(gold=14))
    assert (rare.item.name, rare.item.worth) == ("Superior Flaming Rapier", Coins(gold=99))
    assert "fire" in {key: text for key, _, text in parts(made)}["shop rarity 0"].lower()
    shops.buy(draft, made.opens, rare.id, "Ann")
    assert "fire" in [each.type for each in draft.get("Ann", Creature).weapons[-1].damage]


def test_every_shipped_prefix_is_the_catalogues():
    documents = with_party().documents
    bases = {"quality": ("Rapier", "Chainmail"), "weapons": ("Rapier",), "gear": ("Chainmail",)}
    for table in (each for each in tables("mythlight") if each.name.startswith("Prefixes: ")):
        for prefix in (name for row in table.rows for name in row.text.split(", ")):
            for base in bases[table.name.removeprefix("Prefixes: ")]:
                assert system_of(documents).goods.find(documents, f"{prefix} {base}"), prefix


@GAMES
@pytest.mark.parametrize("kind", SHOPS)
def test_a_shop_has_a_keeper_and_usual_stock_that_comes_back(rules, kind):
    draft, made = run(with_party(rules).documents, "shop", 2, kind=kind)
    shop = draft.get(made.opens, Shop)
    assert draft.get(keeper_of(draft, shop), Person).quirk
    usual = {each.item.name for each in shop.stock if each.usual}
    assert len(usual) >= 8
    assert all(worth(each.item.worth, 10) <= 3100 for each in shop.stock if each.usual)
    assert any(not each.usual for each in shop.stock)
    shops.restock(draft, shop.id, bundled_documents(system_of(draft)))
    assert usual <= {each.item.name for each in draft.get(shop.id, Shop).stock}


def test_a_table_of_the_narrators_is_a_kind_of_shop():
    draft = scratch(with_party("simple-attack").documents)
    draft.put(Table(name="Shop: bakery", rows=(Row("Bun"), Row("[[item: Loaf; worth 2 copper]]"))))
    usual = [each.item for each in stock_of(draft, 1, kind="bakery") if each.usual]
    assert [(e.name, e.worth) for e in usual] == [("Bun", Coins()), ("Loaf", Coins(copper=2))]


@GAMES
@pytest.mark.parametrize(("key", "kind"), [("loot", "hoard"), ("shop", "smithy")])
def test_a_reroll_changes_no_other_part(rules, key, kind):
    documents, recipe = with_party(rules).documents, Recipe(5, {"kind": kind, "level": 2})
    before = parts(GENERATORS[key].run(scratch(documents), recipe))
    for part, *_ in before:
        tries = (replace(recipe, rerolls={part: n}) for n in range(1, 5))
        after = [parts(GENERATORS[key].run(scratch(documents), each)) for each in tries]
        changed = {new[0] for each in after for new in set(each) - set(before)}
        assert changed == {part} - {""}


@GAMES
def test_loot_put_in_a_room_is_secret_and_can_be_taken(rules):
    draft, made = run(with_party(rules).documents, "place", 1)
    map = draft.get(made.opens, BattleMap)
    room = next(each for each in rooms_of(draft, map) if not loot.in_key(each))
    public = without_secrets(room.page.text)
    draft, made = run(draft, "loot", 1, kind="arms", level=9, room=f"{map.id} {room.pin.id}")
    assert without_secrets(draft.get(made.opens, Page).text) == public
    loot.take(draft, loot.in_key(next(e for e in rooms_of(draft, map) if e.pin == room.pin)))
    taken = belongings.carried(draft, inventory_owner(draft, STASH))
    assert [f"{each} ({each.worth}" for each in taken] == [
        text[: len(f"{each} ({each.worth}")]
        for each, (*_, text) in zip(taken, parts(made), strict=True)
    ]


def test_the_level_is_the_partys_average():
    draft = scratch(with_party().documents)
    draft.put(replace(draft.get("Ann", Creature), level=9))
    assert party_level(draft) == 3
