import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.ui.narrator import LEFT


@pytest.fixture
def table(narrator):
    party = narrator.pane("Party")
    for name in "Ada", "Bo", "Cy":
        narrator.fill("Add a character", name, party)
        narrator.press("Tab")
        narrator.type("10")
        narrator.press("Tab")
        narrator.type("7")
        narrator.press("Return")
    narrator.order("add 3 louts")
    return narrator


def names(narrator):
    return [row.split(",")[0] for row in narrator.turn_order()]


def fix_link(narrator, text):
    log = narrator.pane("Log").text
    cursor = log.document().find("fix", log.document().find(text))
    cursor.setPosition(cursor.position() - 1)
    log.setTextCursor(cursor)
    QTest.mouseClick(log.viewport(), LEFT, pos=log.cursorRect(cursor).center())


def test_an_order_starts_a_fight_with_no_builder(table):
    assert names(table) == ["Ada", "Bo", "Lout 1", "Lout 2", "Lout 3", "Cy"]
    assert "10 of 10" in table.row("Lout 2")  # A Moderate pool of 30, among three.


def test_space_is_next_turn_and_undo_takes_it_back(table):
    table.press("Space", "Space")
    assert table.active() == "Lout 1"
    table.press("Ctrl+Z")
    assert table.active() == "Bo"
    assert "Lout 1’s turn" not in table.log()
    table.press("Ctrl+Shift+Z")
    assert table.active() == "Lout 1"
    assert "Lout 1’s turn" in table.log()


def test_keys_never_fire_while_typing(table):
    table.press("Ctrl+K")
    table.type("a d h c t ")
    assert table.window.bar.text() == "a d h c t "
    assert table.active() == "Ada"


def test_dragging_changes_the_players_order_and_starts_no_turn(table):
    view = table.pane("Turn order").list.viewport()
    start, end = table.row_middle("Cy"), table.row_middle("Bo") - QPoint(0, 12)
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, LEFT, pos=end)
    assert names(table) == ["Ada", "Cy", "Lout 1", "Lout 2", "Lout 3", "Bo"]
    assert table.active() == "Ada"


def test_the_order_changes_by_keyboard_too(table):
    table.select("Cy")
    table.press("Alt+Up")
    assert names(table)[:2] == ["Ada", "Cy"]


def test_several_creatures_are_hurt_at_once(table):
    table.select("Lout 1")
    table.select("Lout 3", Qt.KeyboardModifier.ControlModifier)
    table.type("4")
    table.press("Shift+Return")
    healths = [table.row(f"Lout {number}").split(", ")[2] for number in (1, 2, 3)]
    assert healths == ["6 of 10", "10 of 10", "6 of 10"]


def test_one_click_sends_a_character_away(table):
    table.click("Away", table.pane("Party"))
    assert "Ada" not in names(table)
    assert table.active() == "Bo"


def test_a_creature_hides_flees_and_is_kept_by_name(table):
    table.select("Lout 2")
    table.press("Shift+H")
    assert "hidden" in table.row("Lout 2")
    table.order("flee")
    assert "fled" in table.turn_order()[-1]
    table.order("keep as a named")
    table.type("Scarface")
    table.press("Return")
    assert table.pane("Bestiary").npcs.list.item(0).text() == "Scarface"


def test_old_damage_is_moved_to_another_target_from_its_log_line(table):
    table.order("lout 1 takes 4")
    table.press("Space", "Space", "Space", "Space")
    fix_link(table, "Lout 1 takes 4")
    table.pick_from_menu("Change it, or move it to another…")
    table.choose("Target", "Lout 2")
    table.fill("Amount", 3)
    table.press("Return")
    assert "10 of 10" in table.row("Lout 1")
    assert "7 of 10" in table.row("Lout 2")
    assert table.active() == "Lout 3"


def test_the_turn_is_set_without_anything_ticking(table):
    table.order("burn on cy")
    table.select("Cy")
    table.press("Shift+Space")
    assert table.active() == "Cy"
    assert "10 of 10" in table.row("Cy")


def test_ending_a_fight_keeps_wounds_and_offers_to_clear_conditions(table):
    table.order("ada takes 3")
    table.order("bleed 2 on ada")
    table.press("Ctrl+E", "Return")
    assert table.row("Ada") == "Ada, 7 of 10"
    assert table.active() is None


def test_a_fatal_level_of_fatigue_waits_as_a_reminder(table):
    table.order("bo gains 6 fatigue")
    table.press("Space")
    assert table.active() == "Bo"
    table.click("Resolve")
    assert "Dead" in table.row("Bo")


def test_a_new_turn_brings_the_turn_order_out_from_behind_a_tab(table):
    table.pane("Tonight")
    table.press("Space")
    assert table.window.workspaces.docks["turn order"].in_view


def test_each_line_keeps_to_its_creature_however_the_rows_come_and_go(table):
    view, chance = table.pane("Turn order").list, random.Random(1)
    everyone = view.rows
    for _ in range(60):
        rows = chance.choices(everyone, k=chance.randrange(9))
        chosen = [row.creature.id for row in rows[:1]]
        view.display(rows, chosen)
        assert [view.item(n).text() for n in range(view.count())] == [r.spoken() for r in rows]
        assert {rows[each.row()].creature.id for each in view.selectedIndexes()} == set(chosen)


def test_rows_can_go_from_both_ends_while_the_scroll_bar_does(table):
    table.order("add 12 louts")
    rows = table.pane("Turn order").list
    assert rows.verticalScrollBar().isVisible()
    rows.setCurrentRow(0)
    rows.display(rows.rows[1:2], ())
    assert names(table) == ["Bo"]


def test_add_opens_creatures_to_pick(narrator):
    narrator.click("+ Add")
    narrator.type("3 ash")
    narrator.pick_from_menu("Ash Cultist")
    assert {"Ash Cultist 1", "Ash Cultist 3"} <= set(names(narrator))
    narrator.click("+ Add")
    narrator.type("Zzyx")
    narrator.press("Return")
    assert "Zzyx" in names(narrator)


def test_a_lists_the_bestiary_and_nothing_else(narrator):
    narrator.press("A")
    listed = [text for text, *_ in narrator.find("Command bar").results.rows]
    assert listed[0] == "add Ash Cultist"
    assert all(each.startswith("add ") for each in listed)
    narrator.press("Return", "Return")
    assert "Ash Cultist" in narrator.log()
