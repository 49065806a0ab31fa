"""Dragging creatures and groups onto the map, and keeping a fight in view."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDrag, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrator_desk.model import places
from narrator_desk.model.encounters import Encounter, Stage, current_encounter
from tests.ui.narrator import LEFT, PLAIN


@pytest.fixture
def drag(monkeypatch):
    """The system's own loop is left out: what it would carry goes straight to the map."""
    carried = []
    monkeypatch.setattr(QDrag, "exec", lambda drag, *_: carried.append(drag))

    def drag(player, rows, number, tile):
        start = rows.visualItemRect(rows.item(number)).topLeft() + QPoint(20, 12)
        QTest.mousePress(rows.viewport(), LEFT, pos=start)
        QTest.mouseMove(rows.viewport(), start - QPoint(40, 0))
        QTest.mouseRelease(rows.viewport(), LEFT, pos=start - QPoint(40, 0))
        how = Qt.DropAction.CopyAction, carried.pop().mimeData(), LEFT, PLAIN
        QApplication.sendEvent(player.canvas, QDragEnterEvent(player.pixel(tile), *how))
        QApplication.sendEvent(player.canvas, QDropEvent(QPointF(player.pixel(tile)), *how))
        player.narrator.settle()

    return drag


@pytest.fixture(params=["mythlight", "simple-attack"])
def blank(request, open_desk, play_at):
    narrator = open_desk(request.param)
    narrator.press("Ctrl+2")
    narrator.command("New map")
    return play_at(narrator)


def standing(player):
    return {each.creature.name: each.box[:2] for each in player.board.field.creatures.values()}


def test_statblocks_dropped_while_preparing_wait_there_as_one_group(blank, drag):
    rows = blank.narrator.pane("Bestiary").npcs.list
    drag(blank, rows, 0, (3, 3))
    drag(blank, rows, 0, (6, 4))
    documents = blank.narrator.desk.documents
    (group,) = documents.all(Encounter)
    assert (group.stage, len(group.roster)) == (Stage.PREPARED, 2)
    assert not current_encounter(documents)
    assert sorted(standing(blank).values()) == [(3, 3), (6, 4)]
    blank.narrator.press("Ctrl+Z", "Ctrl+Z")
    assert not places.all_tokens(documents)
    assert not list(documents.all(Encounter))


def test_one_of_a_roster_and_then_its_whole_encounter_are_placed(blank, drag):
    narrator = blank.narrator
    narrator.command("New encounter")
    pane = narrator.pane("Encounters")
    narrator.fill("Add by name", "2 Zzyx", pane)
    narrator.press("Return")
    drag(blank, pane.list, 1, (3, 3))
    assert standing(blank) == {"Zzyx 2": (3, 3)}
    narrator.click("All encounters (1) ▾", pane)
    drag(blank, pane.all.list, 0, (9, 9))
    assert len(standing(blank)) == 2
    assert all(abs(x - 9) <= 1 and abs(y - 9) <= 1 for x, y in standing(blank).values())


def test_a_statblock_dropped_in_a_fight_joins_it(chapel, drag):
    narrator = chapel.narrator
    before, (x, y) = standing(chapel), chapel.at("Brannoch")
    rows = narrator.pane("Bestiary").npcs.list
    drag(chapel, rows, 0, (x, y))
    (new,) = standing(chapel).keys() - before.keys()
    assert narrator.row(new)
    assert chapel.at("Brannoch") == (x, y)


@pytest.mark.parametrize("zoom", [1, 4])
def test_a_fight_started_from_prepare_is_in_view(open_desk, play_at, zoom):
    narrator = open_desk("simple-attack", name=None)
    narrator.press("Ctrl+2")
    player = play_at(narrator)
    board = player.board
    player.click((0, 0))
    player.canvas.zoom(zoom)
    narrator.click("Start the fight", narrator.pane("Encounters"))
    narrator.press("Return", "Return")
    assert current_encounter(narrator.desk.documents).stage is Stage.RUNNING
    assert all(board.shows(each.box) for each in board.field.creatures.values())
    assert zoom > 1 or board.shows(board.map.box)
