"""Tagging, pinning, archiving and filtering, and opening any kind of document."""

from msgspec.structs import replace

from narrator_desk.campaign import document_edits
from narrator_desk.model.belongings import Item
from narrator_desk.model.document_filter import DocumentFilter, read_tags
from narrator_desk.model.documents import TagsAndFlags
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.model.shops import Shop, StockItem
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.ui.core import document_actions


def npc(name, **filed):
    return replace(SYSTEMS["mythlight"].creatures.new_npc(name), filing=TagsAndFlags(**filed))


def names(documents):
    return [each.name for each in documents]


def shown(index):
    return [row[0] for row in index.list.rows]


def test_pinned_come_first_and_archived_only_when_sought():
    sieve = DocumentFilter([npc("Ant", archived=True), npc("Bat"), npc("Cat", pinned=True)])
    assert names(sieve.matching()) == ["Cat", "Bat"]
    assert names(sieve.matching("t")) == ["Cat", "Bat", "Ant"]
    assert names(sieve.matching(archived=True)) == ["Ant"]


def test_a_tag_is_found_typed_or_chosen():
    sieve = DocumentFilter([npc("Ant", tags=("Forêt",)), npc("Bat", tags=("cave",))])
    assert names(sieve.matching("#foret")) == names(sieve.matching(tag="forêt")) == ["Ant"]


def test_tags_are_read_between_commas_once_each():
    assert read_tags(" #Act  1, undead,, act 1 ") == ("Act 1", "undead")


def test_a_statblock_is_pinned_tagged_and_archived_from_its_list(narrator):
    narrator.press("Ctrl+2")
    document_actions.statblock(narrator.desk, "Zombie lord")
    index = narrator.pane("Bestiary").npcs
    for entry in "Pin", "Tags…":
        narrator.click("All ▾", index)
        narrator.pick_from_menu(entry)
    narrator.type("crypt")
    narrator.press("Return")
    narrator.click("All ▾", index)
    narrator.pick_from_menu("#crypt")
    assert shown(index) == ["★ Zombie lord"]
    narrator.click("#crypt ▾", index)
    narrator.pick_from_menu("Archive")
    assert shown(index) == []
    narrator.press("Ctrl+Z")
    assert shown(index) == ["★ Zombie lord"]


def test_an_encounter_is_found_among_sixty(narrator):
    desk = narrator.desk
    fights = [desk.system.turns.new_encounter(f"Fight {number}") for number in range(60)]
    desk.do("Prepare", lambda draft: [draft.put(each) for each in fights])
    narrator.press("Ctrl+2")
    narrator.click("All encounters (60) ▾")
    narrator.type("fight 47")
    narrator.press("Return", "Return")
    assert narrator.find("Name", narrator.pane("Encounters")).text() == "Fight 47"


def test_each_kind_opens_in_its_own_pane(narrator):
    desk, cave = narrator.desk, BattleMap.blank("Cave", 5, 5)
    document_actions.make(desk, cave)
    document_actions.make(desk, BattleMap.blank("Hall", 5, 5))
    desk.open(cave)
    assert narrator.pane("Map").board.map.name == "Cave"


def test_one_map_of_sixty_is_opened_from_the_maps_menu(narrator):
    caves = [BattleMap.blank(f"Cave {number}", 4, 4) for number in range(60)]
    narrator.desk.do("Prepare", lambda draft: [draft.put(each) for each in caves])
    narrator.desk.open(caves[0])
    narrator.click("Maps ▾")
    narrator.type("cave 47")
    narrator.press("Return")
    assert narrator.pane("Map").board.map.name == "Cave 47"


def test_a_long_party_list_filters(narrator):
    heroes = [narrator.desk.system.creatures.new_character(f"Hero {n}") for n in range(12)]
    narrator.desk.do("Gather", lambda draft: [document_edits.save(draft, each) for each in heroes])
    pane = narrator.pane("Party")
    narrator.fill("Search", "11", pane)
    assert (pane.grid.rowCount(), pane.grid.item(0, 0).text()) == (1, "Hero 11")


def test_a_long_drop_down_is_chosen_from_by_typing(narrator):
    narrator.command("Travel…")
    narrator.click("Travel events")
    narrator.type("wether")
    narrator.press("Return")
    assert narrator.find("Travel events").currentText() == "Weather"


def test_a_long_stock_narrows_and_what_is_hidden_is_not_deleted(narrator):
    names = [*(f"Potion {number}" for number in range(20)), "Rope", "Lamp", "Silk rope"]
    document_actions.make(
        narrator.desk, Shop(name="Store", stock=tuple(StockItem(Item(n)) for n in names))
    )
    narrator.fill("Search the stock", "rope")
    assert narrator.pane("Shops").stock.current().item.name == "Rope"
    narrator.press("Return", "Shift+Down", "Del")
    assert [stocked.item.name for stocked in narrator.named("Store").stock] == [*names[:20], "Lamp"]
    narrator.press("Ctrl+Z")
    grid = narrator.pane("Shops").stock
    assert [row for row in range(23) if not grid.isRowHidden(row)] == [20, 22]
