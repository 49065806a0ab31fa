"""Every shape of window and size of text leaves each pane room, and the right ones in front."""

import pytest
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QAbstractButton, QScrollArea

from narrator_desk.ui.kit import theme
from narrator_desk.ui.kit.labels import elided
from narrator_desk.ui.shell.first_run.new_campaign import NewCampaign


def in_view(narrator):
    return {d.windowTitle(): d for d in narrator.window.workspaces.docks.values() if d.in_view}


def test_the_largest_text_on_a_laptop_gets_two_columns_and_every_menu(open_desk):
    narrator = open_desk("simple-attack", None)
    narrator.order("text at 200%")
    narrator.sit_down()
    assert set(in_view(narrator)) == {"Turn order", "Action"}
    narrator.press("Ctrl+2")
    assert set(in_view(narrator)) == {"Bestiary", "Journal"}
    assert min(dock.width() for dock in in_view(narrator).values()) > 2 * 260
    bar = narrator.window.menuBar()
    assert all(bar.rect().contains(bar.actionGeometry(each)) for each in bar.actions())
    for title in "Encounters", "Clock", "Calendar", "Shops", "Belongings", "Tables":
        areas = narrator.pane(title).findChildren(QScrollArea)
        assert not any(area.horizontalScrollBar().isVisible() for area in areas), title
    assert NewCampaign(narrator.window).minimumSizeHint().height() < 768 - 60


def test_a_narrow_journal_shows_its_list_and_its_page_by_turns(open_desk):
    narrator = open_desk(name=None)
    narrator.order("text at 200%")
    narrator.sit_down()
    narrator.press("Ctrl+2")
    journal = narrator.pane("Journal")
    assert journal.text.width() > 0.85 * journal.width()
    narrator.click("‹ Pages")
    narrator.press("Down", "Down")
    assert journal.pages.width() > 0.85 * journal.width()
    narrator.press("Return")
    assert (journal.text.isVisible(), journal.pages.isVisible()) == (True, False)
    assert narrator.find("Name", journal).text() == "Corvin Slake"
    narrator.press("Return")
    assert journal.pages.isVisible()


@pytest.mark.parametrize(("scale", "size"), [(130, (1366, 768)), (200, (1080, 1920))])
def test_the_workspaces_stay_whole_and_the_tables_fold_into_their_menu(open_desk, scale, size):
    narrator = open_desk(name=None)
    narrator.order(f"text at {scale}%")
    narrator.sit_down(*size)
    assert narrator.find("Downtime").width() >= narrator.find("Downtime").sizeHint().width()
    tables = narrator.pane("Tables")
    narrator.click("Draw", tables)
    assert not any(a.horizontalScrollBar().maximum() for a in tables.findChildren(QScrollArea))
    narrator.click("More for this table", tables)
    narrator.pick_from_menu("Refresh")
    assert not any(row.used for row in tables.shown.rows)


def test_an_idle_action_pane_says_what_it_is_for_above_the_encounters_notes(open_desk):
    narrator = open_desk("simple-attack", None)
    action = narrator.pane("Action")
    assert "Attacks and checks are rolled here" in narrator.reads(action)
    assert action.notes_view.isVisible()


def test_a_window_that_is_turned_upright_is_laid_out_again_and_remembers(narrator, qtbot):
    docks = narrator.window.workspaces.docks
    narrator.pane("Rules")
    narrator.window.resize(1080, 1900)
    qtbot.waitUntil(lambda: docks["map"].width() > 1000)
    narrator.window.resize(1366, 768)
    qtbot.waitUntil(lambda: docks["rules"].in_view)


def test_a_fight_brings_its_panes_out_from_behind_the_shop_and_the_clock(narrator):
    for title in "Shops", "Clock", "Tables", "Tonight":
        narrator.pane(title)
    narrator.order("add Lout")
    assert set(in_view(narrator)) == {"Turn order", "Map", "Log", "Action"}


def test_a_notice_stays_above_the_panes_that_come_forward(narrator):
    narrator.order("roll 2d6")
    for title in "Sheet", "Log", "Party":
        narrator.pane(title)
        layers = narrator.window.children()
        assert layers.index(narrator.window.toast) > layers.index(in_view(narrator)[title])


def test_a_sample_opens_on_its_fight_wherever_the_last_campaign_was_left(narrator):
    narrator.pane("Shops")
    narrator.press("Ctrl+3")
    narrator.shell.create(narrator.desk.system, None)
    narrator.settle()
    assert {"Turn order", "Action"} <= set(in_view(narrator))
    assert "The story so far" in narrator.log()


def test_only_a_panes_own_tab_is_bold(narrator):
    for key in "Ctrl+1", "Ctrl+2", "Ctrl+3":
        narrator.press(key)
        for title, dock in in_view(narrator).items():
            tabs = dock.titleBarWidget().findChildren(QAbstractButton)
            assert [tab.text() for tab in tabs if tab.isVisible() and tab.font().bold()] == [title]


def test_words_that_do_not_fit_lose_their_last_part_and_never_leave_a_stub(qapp):
    metrics, words = QFontMetrics(theme.font()), "The Drowned Chapel · narrator’s view"
    whole = metrics.horizontalAdvance(words)
    assert elided(metrics, words, whole + 1) == words
    assert elided(metrics, words, whole - 1) == "The Drowned Chapel"
    assert elided(metrics, words, metrics.horizontalAdvance("Th…")) == ""
