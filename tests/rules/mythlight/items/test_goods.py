"""What is bought, looted or handed over is the catalogue's item."""

from functools import partial

import pytest
from msgspec.structs import replace

from narrator_desk.campaign import belongings, shops
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.draft import scratch
from narrator_desk.model.party_stash import STASH, inventory_owner
from narrator_desk.model.shops import Shop, StockItem
from narrator_desk.rules.mythlight import catalogue_hooks, catalogue_shipped, figures
from narrator_desk.rules.mythlight.catalogue_entries import DamagePart, Weapon
from narrator_desk.rules.mythlight.documents import Character
from narrator_desk.rules.mythlight.enums import EditionKey, Feat, Proficiency
from narrator_desk.rules.mythlight.items.lookup import Lookup
from tests.fixtures.game_table import GameTable
from tests.fixtures.mythlight_fight import npc


def market(edition="july", **fields):
    trained = dict.fromkeys(Proficiency, 1)
    own = {"edition": EditionKey(edition), "level": 4, "proficiencies": trained}
    own |= {"feats": {Feat.FORTITUDE: 2, Feat.BRAWN: 2}, "coins": Coins(gold=500)}
    party = Character(name="Odo", **own, **fields), Character(name="Wyn", **own)
    foes = [npc("Ghoul", health=40)]
    return GameTable.of("mythlight", *party, Shop(name="Stall"), foes=foes, edition=edition)


def do(table, edit, *arguments):
    return table.session.apply("Edit", lambda draft: edit(draft, *arguments))


def buy(table, name):
    [shop] = table.documents.all(Shop)
    stocked = StockItem(belongings.completed(table.documents, Item(name)))
    table.add(replace(shop, stock=(*shop.stock, stocked)))
    do(table, shops.buy, shop.id, stocked.id, table["odo"].id)
    return stocked.item


def carried(table, name):
    owner = table[name] if name != STASH else inventory_owner(table.documents, STASH)
    return {each.name: each for each in belongings.carried(table.documents, owner)}


@pytest.mark.parametrize("edition", ["july", "april"])
def test_a_bought_rapier_attacks_and_a_bought_tonic_is_drunk(edition):
    table = market(edition)
    assert buy(table, "rapier") == Item("Rapier", 2, worth=table["odo"].weapons[0].price)
    buy(table, "Vital Tonic")
    table.do("start the fight", "odo attacks ghoul with rapier rolling 2 2")
    assert table.show("ghoul")["Health"] == 38
    table.do("odo takes 5", "odo uses vital tonic")
    assert table["odo"].wounds == 3
    assert list(carried(table, "odo")) == ["Rapier"]


@pytest.mark.parametrize("edition", ["july", "april"])
def test_the_real_weapons_figures_win_over_the_loot_list(edition):
    [bow] = catalogue_shipped.called(edition, "Longbow")
    assert (bow.range, bow.modifier) == (8, 3)


def test_armor_is_worn_at_once_unless_its_slot_is_taken_or_it_is_too_heavy():
    table = market()
    for name in "Plate Armor", "Leather Armor", "Cloth Armor":
        buy(table, name)
    assert table["odo"].armor.name == "Leather Armor"
    assert [each.name for each in table["odo"].gear] == ["Plate Armor", "Cloth Armor"]


def test_selling_takes_it_off_the_sheet_for_the_shops_share_of_its_price():
    table = market()
    table.do("give odo chainmail")
    [shop] = table.documents.all(Shop)
    do(table, shops.sell, shop.id, table["odo"].id, carried(table, "odo")["Chainmail"])
    assert (table["odo"].armor.armor, carried(table, "odo")) == (0, {})
    assert table["odo"].coins == Coins(gold=525)


def test_whatever_passes_through_the_stash_comes_back_as_it_was():
    heirloom = Weapon(name="Tooth", damage=(DamagePart("1d4", "ice"),), range=3, serial="a")
    table = market(weapons=(heirloom,))
    table.do("give odo rapier", "give odo flaming", "give odo vital tonic", "give odo thunderleaf")
    before, load = carried(table, "odo"), figures.load(table["odo"])
    for pile in before.values():
        do(table, belongings.pass_item, table["odo"].id, pile, STASH)
    assert not carried(table, "odo")
    for pile in carried(table, STASH).values():
        do(table, belongings.pass_item, STASH, pile, table["wyn"].id)
    assert (carried(table, "wyn"), figures.load(table["wyn"])) == (before, load)
    assert table["wyn"].weapons[0].damage == (DamagePart("1d4", "ice"), DamagePart("2", "fire"))


@pytest.mark.parametrize("edition", ["july", "april"])
def test_every_thing_of_the_catalogue_is_known_again_by_its_name_alone(edition):
    table = market(edition)
    for entry in Lookup(table.documents).all():
        item = belongings.completed(table.documents, Item(entry.name))
        do(table, belongings.receive, table["odo"].id, [item])
        assert list(carried(table, "odo").values()) == [item]
        table.session.undo()


@pytest.mark.parametrize(
    ("name", "dice", "dealt"),
    [
        ("Masterwork Flaming Mace", "2 2", 6),
        ("Masterwork Flaming Mace", "6 6", 12),
        ("Devastating Mace", "6 6", 6),
        ("Sundering Mace", "1 2", 2),
        ("Wounding Mace", "4 4", 2),
    ],
)
def test_a_prefix_in_a_name_acts(name, dice, dealt):
    table = market("april")
    buy(table, name)
    table.do("start the fight", f"odo attacks ghoul rolling {dice}")
    assert table["ghoul"].wounds == dealt


def test_a_prefix_on_armor_acts_while_it_is_worn():
    table = market()
    before = table.show("odo")
    buy(table, "Flexible Reinforced Leather Armor")
    after = table.show("odo")
    assert (after["Armor"] - before["Armor"], after["Movement"] - before["Movement"]) == (4, 1)


def test_what_is_only_a_name_in_the_pack_can_be_used_from_there():
    table = market(inventory=(Item("vital tonic", quantity=2), Item("Rope")))
    table.do("odo takes 5", "odo uses vital tonic")
    assert table["odo"].wounds == 3
    assert table["odo"].inventory == (Item("vital tonic"), Item("Rope"))
    assert not table["odo"].gear


def test_a_price_of_ours_says_so():
    [rapier], [leaf] = (catalogue_shipped.called("july", e) for e in ("Rapier", "Thunderleaf"))
    assert catalogue_hooks.summary(rapier).endswith("gold (our price)")
    assert catalogue_hooks.summary(leaf).endswith("2 gold")


def test_a_name_that_only_the_other_edition_lists_is_still_known():
    table = market("april")
    assert buy(table, "Zweihander").weight == 3
    assert [each.name for each in table["odo"].weapons] == ["Zweihander"]


def test_changing_a_held_pile_changes_each_of_it_in_its_place():
    table = market()
    table.do("give odo 3 daggers", "give odo mace")
    pile = carried(table, "odo")["Dagger"]
    after = replace(pile, quantity=2, text="Father’s", worth=Coins(gold=1))
    do(table, belongings.change_held, table["odo"].id, pile, after)
    assert carried(table, "odo")["Dagger"] == after
    assert [each.name for each in table["odo"].weapons] == ["Dagger", "Dagger", "Mace"]


def test_an_improvised_shield_is_gone_after_three_hits():
    table = market()
    buy(table, "Improvised Shield")
    for left in 3, 2, 1:
        assert table["odo"].shield.durability == left
        table.do("ghoul attacks odo rolling 6 5")
    assert not table["odo"].shield.armor


def test_whatever_a_thing_offers_can_be_done():
    table = market()
    table.do("start the fight")
    odo, foes = table["odo"].id, [table["ghoul"].id]
    offered = partial(table.session.system.actions.offered, actor=odo, targets=foes)
    usual = {each.label for each in offered(table.documents)}
    for entry in Lookup(table.documents).all():
        belongings.add(held := scratch(table.documents), odo, [Item(entry.name)])
        for action in (each for each in offered(held) if each.label not in usual):
            action.edit(tried := scratch(held))
            assert tried.events, action.label
