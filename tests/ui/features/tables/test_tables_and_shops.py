import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from narrator_desk.campaign import belongings
from narrator_desk.exchange.tables.bundled import links_in
from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.encounters import running_fight
from narrator_desk.model.party_stash import STASH, inventory_owner
from narrator_desk.model.shops import Shop, StockItem
from narrator_desk.model.tables.table import Purpose, Row, Table
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.kit import dialogs
from narrator_desk.ui.kit.buttons import MenuButton
from tests.fixtures.games import FURNISHED


def shown(grid):
    model = grid.model()
    columns = [n for n in range(model.columnCount()) if not grid.isColumnHidden(n)]
    return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount() - 1)]


def type_lines(narrator, grid, *lines):
    grid.setFocus()
    grid.go_to(999)
    for line in lines:
        narrator.type(line)
        narrator.press("Return")


def new_table(narrator, name, *lines):
    narrator.order("New table")
    narrator.type(name)
    pane = narrator.pane("Tables")
    type_lines(narrator, pane.editor.rows.grid, *lines)
    return pane


def draw(narrator, name):
    narrator.press("Ctrl+D")
    narrator.type(name)
    narrator.press("Return")


def result(narrator):
    return narrator.pane("Tables").results.cards.shown[0].result.text()


def test_a_table_is_typed_straight_down_and_shows_its_chances_and_gaps(narrator):
    pane = new_table(narrator, "Mood", "Calm / easy", "Wary", "<b>Wild</b>")
    grid = pane.editor.rows.grid
    assert shown(grid)[2] == ["1", "33.33%", "<b>Wild</b>"]
    narrator.click("By range")
    narrator.fill("Dice", "2d6", pane)
    narrator.click("Spread")
    assert [row[:2] for row in shown(grid)] == [
        ["2–4", "16.67%"],
        ["5–8", "55.56%"],
        ["9–12", "27.78%"],
    ]
    grid.setFocus()
    grid.go_to(1)
    narrator.press("Home")
    narrator.type("5-6")
    narrator.press("Return")
    assert "Gap: no row for 7–8" in narrator.reads(pane)
    narrator.press("Delete")
    assert len(shown(grid)) == 2
    narrator.press("Ctrl+Z", "Ctrl+Z")
    assert [row[0] for row in shown(grid)] == ["2–4", "5–8", "9–12"]


def test_pasted_lines_become_rows_and_a_mention_is_written_for_the_narrator(narrator):
    pane = new_table(narrator, "Chest")
    QApplication.clipboard().setText("Dust\nA purse:\n")
    narrator.press("Ctrl+V")
    pane.editor.rows.grid.go_to(1)
    narrator.choose("Kind of thing", "Coins")
    narrator.click("Add to row")
    texts = [row[-1] for row in shown(pane.editor.rows.grid)]
    assert texts == ["Dust", "A purse: 2d6 gold"]
    assert pane.shown.rows[1].text == "A purse: [[coins: 2d6 gold]]"


def test_a_renamed_table_shows_its_new_name_wherever_it_is_mentioned(narrator):
    pane = new_table(narrator, "Chest", "[[Gems]]")
    narrator.desk.open(next(each for each in pane.documents() if each.name == "Gems"))
    narrator.fill("Table name", "Jewels")
    narrator.desk.open(narrator.named("Chest"))
    assert shown(pane.editor.rows.grid)[0][-1] == "→ Jewels"


def test_draw_acts_on_what_the_search_has_found(narrator):
    narrator.press("Ctrl+D")
    narrator.type("weather")
    narrator.click("Draw")
    assert "Weather, 2d6" in narrator.log()


def test_real_dice_are_typed_into_the_action_pane(narrator):
    narrator.press("Ctrl+D")
    narrator.type("weather")
    narrator.press("Return")
    narrator.click("Type dice")
    narrator.type("34")
    narrator.press("Return")
    assert result(narrator) == "Mild, with drifting cloud."


def test_used_rows_are_saved_until_refreshed(narrator):
    draw(narrator, "travel: road")
    narrator.desk.store.flush()
    saved = links_in(narrator.desk.store.folder).table_called("Travel: road")
    assert sum(row.used for row in saved.rows) == 1
    narrator.click("Refresh")
    assert not any(row.used for row in narrator.named("Travel: road").rows)


def test_the_preview_lets_the_narrator_tick_which_are_tables(narrator):
    table = "# {}\n\n| d2 | Result |\n|-|-|\n| 1 | A |\n| 2 | B |\n\n"
    QApplication.clipboard().setText(table.format("Keep") + table.format("Skip"))
    narrator.press("Ctrl+Shift+V")
    preview = narrator.import_preview()
    narrator.click("Skip (2 rows on 1d2)", preview)
    narrator.click("Import", preview)
    assert [each.name for each in narrator.desk.documents.all(Table)] == ["Keep"]
    assert narrator.pane("Tables").shown.name == "Keep"


@pytest.mark.parametrize("rules", FURNISHED)
def test_an_event_becomes_a_fight_whose_loot_is_shared_out_and_spent(open_desk, rules):
    narrator = open_desk(rules)
    for name in "Ann", "Bo":
        narrator.order("New character")
        narrator.type(name)
    new_table(narrator, "Ford", "[[npc: 2 x Wolf]] guard [[coins: 5 gold]] and [[item: Ring]]")
    narrator.order("New shop")
    narrator.type("Chandler")
    type_lines(narrator, narrator.pane("Shops").stock, "Rope; worth 8 silver; weight 2")

    draw(narrator, "ford")
    narrator.click("Start the fight")
    assert len(running_fight(narrator.desk.documents).roster) == 4
    narrator.pane("Tables")
    narrator.click("Share out")
    assert narrator.named("Bo").coins == Coins(silver=5, gold=2)
    assert [item.name for item in inventory_owner(narrator.desk.documents, STASH).inventory] == [
        "Ring"
    ]

    narrator.pane("Belongings")
    narrator.click("Pass item to ▾")
    narrator.pick_from_menu("Bo")
    assert [item.name for item in narrator.named("Bo").inventory] == ["Ring"]

    pane = narrator.pane("Shops")
    pane.stock.go_to(0)
    narrator.click("Buy")
    narrator.press("Return")
    assert [item.name for item in narrator.named("Ann").inventory] == ["Rope"]
    assert "1 gold, 7 silver" in narrator.reads(pane)
    assert shown(pane.stock)[0][:2] == ["Rope", "0"]


def test_a_table_of_one_row_speaks_of_no_die(narrator):
    new_table(narrator, "Ford", "Mud")
    draw(narrator, "ford")
    assert narrator.log() == "Ford, its only row: Mud"


@pytest.mark.parametrize(
    ("title", "blank", "labels"),
    [
        ("Shops", Shop(name="Forge"), ["Keeper", "Notes"]),
        (
            "Tables",
            Table(name="Fen", rows=(Row("Mud"),), purpose=Purpose.EVENTS),
            ["Theme", "Region", "Notes"],
        ),
    ],
)
def test_notes_are_labelled_shown_whole_and_undone_in_one_step(narrator, title, blank, labels):
    narrator.press("Ctrl+2")
    long = "The smith owes the guild, and will trade a favour for silence. " * 3
    document_actions.make(narrator.desk, replace(blank, notes=long))
    narrator.settle()
    pane = narrator.pane(title)
    assert all(label.lower() in narrator.reads(pane).lower() for label in labels)
    notes = narrator.find("Notes", pane)
    assert notes.document().size().height() > 1
    assert notes.verticalScrollBar().maximum() == 0
    narrator.fill("Notes", "Shut", pane)
    assert narrator.named(blank.name).notes == "Shut"
    narrator.press("Ctrl+Z")
    assert notes.toPlainText() == long


def test_an_items_note_is_read_in_brackets_and_an_empty_purse_in_words(narrator):
    pane = narrator.pane("Belongings")
    type_lines(narrator, pane.grid, "Rations; smoked eel")
    assert shown(pane.grid)[0][0] == "Rations (smoked eel)"
    assert pane.grid.model().index(0, 0).data(Qt.ItemDataRole.EditRole) == "Rations; smoked eel"
    assert pane.list.rows[0][:2] == ("Party stash", "no coins")


def test_what_is_passed_is_what_was_chosen_though_the_pack_changes_meanwhile(narrator):
    desk, arrows, opals = narrator.desk, Item("Arrow", quantity=5), Item("Opal", quantity=2)
    document_actions.character(desk)
    desk.do("Loot", lambda draft: belongings.add(draft, STASH, [Item("Rope"), arrows, opals]))
    pane = narrator.pane("Belongings")
    pane.grid.go_to(1)
    narrator.click("Pass item to ▾", pane)
    narrator.pick_from_menu("New character")
    pane.grid.removed.emit({0})
    narrator.press("Ctrl+Return")
    assert inventory_owner(desk.documents, STASH).inventory == (replace(arrows, quantity=4), opals)


def test_an_export_asks_before_it_replaces_a_file_that_the_dialog_did_not_see(
    narrator, tmp_path, monkeypatch
):
    new_table(narrator, "Road", "Wolves")
    (file := tmp_path / "Road.csv").write_text("Mine")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "Road"), ""))
    for answer, exported in (None, False), ("Replace it", True):
        monkeypatch.setattr(dialogs, "choose", lambda *_, answer=answer: answer)
        narrator.command("Export the table as CSV…")
        assert ("Wolves" in file.read_text("utf-8")) == exported


def test_a_draw_with_a_fight_and_loot_shows_all_its_buttons_on_a_small_screen(narrator):
    row = "[[npc: 2 x Wolf]] guard a corpse by the ford, with [[coins: 5 gold]] and [[item: Ring]]"
    pane = new_table(narrator, "Ford", f"{row} in the mud")
    narrator.press("Escape", "Ctrl+1")
    draw(narrator, "ford")
    for name in "Start the fight", "Share out", "Give to ▾", "Show players":
        button = narrator.find(name)
        assert button.visibleRegion().boundingRect() == button.rect()
    place = button.pos()
    pane.results.cards.shown[0].findChild(MenuButton).click()
    narrator.pick_from_menu("Party stash")
    assert inventory_owner(narrator.desk.documents, STASH).coins == Coins(gold=5)
    assert button.pos() == place


def test_a_count_and_figures_are_read_in_a_new_item_and_in_one_typed_over(narrator):
    narrator.order("New shop")
    grid = narrator.pane("Shops").stock
    type_lines(narrator, grid, "3 x Lamp; worth 2 gold", "2 x 4 plank")
    assert [row[:3] for row in shown(grid)] == [["Lamp", "3", "3"], ["2 x 4 plank", "1", "1"]]
    assert grid.rowHeight(2) == grid.rowHeight(0)
    grid.go_to(0)
    narrator.type("Lantern; weight 2")
    narrator.press("Return")
    assert shown(grid)[0] == ["Lantern", "3", "3", "2g", "1g 5s", "2"]


def test_chances_are_worked_out_again_for_a_new_weight_and_not_for_new_words(narrator, monkeypatch):
    grid = new_table(narrator, "Mood", "Calm", "Wary").editor.rows.grid
    grid.go_to(0)
    narrator.press("Home")
    narrator.type("3")
    narrator.press("Return")
    monkeypatch.setattr("narrator_desk.ui.features.tables.rows_editor.Chances", None)
    grid.go_to(0)
    narrator.type("Still")
    narrator.press("Return")
    assert shown(grid) == [["3", "75%", "Still"], ["1", "25%", "Wary"]]


def test_every_table_that_an_import_brings_is_named(narrator):
    QApplication.clipboard().setText("d2,Sky\n1,Sun\n2,Rain\n".join(("Day\n", "\nNight\n", "")))
    narrator.press("Ctrl+Shift+V")
    narrator.click("Import", narrator.import_preview())
    assert narrator.window.toast.words.text() == "Imported Day, Night."


def test_a_haggled_price_fits_on_one_line(narrator):
    stocked = StockItem(Item("Lamp", worth=Coins(gold=2)), agreed=Coins(gold=1, silver=7, copper=5))
    document_actions.make(narrator.desk, Shop(name="Chandler", stock=(stocked,)))
    grid = narrator.pane("Shops").stock
    assert (shown(grid)[0][3], grid.rowHeight(0)) == ("↓ 1g 7s 5c", grid.rowHeight(1))


def test_stock_is_completed_from_the_catalogue_and_a_held_weapon_is_passed_on(narrator):
    for name in "Odo", "Wyn":
        narrator.order("New character")
        narrator.type(name)
    narrator.order("New shop")
    narrator.type("Armoury")
    shops = narrator.pane("Shops")
    type_lines(narrator, shops.stock, "flaming rapier")
    assert str(shops.shown.stock[0].item.worth) == "74 gold"
    shops.stock.go_to(0)
    narrator.click("Buy")
    narrator.press("Return")
    assert [each.name for each in narrator.named("Odo").weapons] == ["Flaming Rapier"]

    pane = narrator.desk.show_pane("belongings", True)
    pane.list.picked.emit(narrator.named("Odo"))
    narrator.click("Pass item to ▾")
    narrator.pick_from_menu("Wyn")
    narrator.press("Return")
    assert narrator.named("Odo").weapons == ()
    assert [each.name for each in narrator.named("Wyn").weapons] == ["Flaming Rapier"]


def test_the_count_and_the_results_stay_with_their_table(narrator):
    pane = narrator.pane("Tables")
    first, second, *_ = pane.documents()
    narrator.fill("Number of draws", 8, pane)
    narrator.press("Return")
    narrator.desk.open(second)
    assert (pane.times.text(), len(pane.results.cards.shown)) == ("", 0)
    narrator.desk.open(first)
    assert len(pane.results.cards.shown) == 1
