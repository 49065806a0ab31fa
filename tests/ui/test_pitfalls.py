"""Faults that Qt invites, or that narrators have met in other tools, tried in the window."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QDockWidget

from narrator_desk.campaign import roster
from narrator_desk.campaign.players.screen_filter import player_view
from narrator_desk.model.creatures import Role, characters
from narrator_desk.model.effects import Condition
from narrator_desk.model.rule_language.rules import Modify, always
from narrator_desk.ui.core import document_actions
from narrator_desk.ui.kit.fields import Number
from tests.fixtures.mythlight_fight import npc
from tests.ui.features.map.painter import Painter
from tests.ui.narrator import PLAIN


def test_a_passing_wheel_changes_no_field_of_a_sheet(open_desk):
    narrator = open_desk(name=None)
    narrator.desk.open(characters(narrator.desk.documents)[0])
    sheet = narrator.pane("Sheet")
    fields = [*sheet.findChildren(QAbstractSpinBox), *sheet.findChildren(QComboBox)]
    assert len(fields) > 10
    for field in (each for each in fields if not each.hasFocus()):
        for turn in QPoint(0, 120), QPoint(0, -120):
            still = Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
            QApplication.sendEvent(field, QWheelEvent(QPointF(), QPointF(), QPoint(), turn, *still))
    assert narrator.desk.session.done == []


def test_a_number_field_goes_past_99_and_stops_at_its_own_end(qapp):
    (field := Number()).display(500)
    assert field.value() == 500
    field.display(10**12)
    assert field.value() == field.maximum()


def test_every_dock_has_a_name_to_be_saved_by_and_all_can_be_docked_at_once(narrator):
    docks = narrator.window.findChildren(QDockWidget)
    assert len({dock.objectName() for dock in docks} - {""}) == len(docks)
    narrator.window.workspaces.docks["log"].setFloating(True)
    narrator.command("Dock all panes")
    assert not any(dock.isFloating() for dock in docks)


def test_rats_keep_their_labels_through_a_loss_an_arrival_and_a_restart(narrator):
    narrator.order("add 3 Rat")
    fight, folder = narrator.desk.documents.campaign.encounter, narrator.desk.store.folder
    first, second, third = (narrator.named(f"Rat {n}") for n in (1, 2, 3))
    narrator.desk.do("Remove", lambda draft: roster.remove_from_roster(draft, fight, [second.id]))
    narrator.order("add Rat")
    narrator.window.close()
    narrator.shell.open(folder)
    labels = sorted(row.split(",")[0] for row in narrator.turn_order())
    assert labels == ["Rat 1", "Rat 3", "Rat 4"]
    assert (narrator.named("Rat 1").id, narrator.named("Rat 3").id) == (first.id, third.id)


def test_hurting_the_third_of_five_changes_its_row_alone_on_both_screens(narrator):
    def rows():
        players = player_view(narrator.desk.documents, ()).order.turns
        return narrator.turn_order(), players

    narrator.order("add 5 Lout")
    before = rows()
    narrator.order("lout 3 takes 1")
    for old, new in zip(before, rows(), strict=True):
        changed = [a != b for a, b in zip(old, new, strict=True)]
        assert changed == [False, False, True, False, False]


@pytest.mark.parametrize("tool", ["B", "Shift+B"])
def test_undo_with_the_button_down_leaves_a_history_that_runs_both_ways(narrator, tool):
    painter, desk = Painter(narrator), narrator.desk
    first = set(map(repr, desk.documents))
    narrator.click("New map")
    painter.take(tool)
    painter.drag((1, 1), (4, 1))
    painter.hold((2, 3), (5, 3))
    narrator.press("Ctrl+Z", "Ctrl+Z")
    painter.hover((6, 4))
    painter.let_go((6, 5))
    painter.drag((8, 8), (9, 9))
    last, steps = set(map(repr, desk.documents)), len(desk.session.done)
    narrator.press(*["Ctrl+Z"] * steps)
    assert set(map(repr, desk.documents)) == first
    narrator.press(*["Ctrl+Shift+Z"] * steps)
    assert set(map(repr, desk.documents)) == last != first


def test_choosing_again_the_kind_that_a_step_has_keeps_the_step(narrator):
    rules = (always(Modify("movement", -3)),)
    document_actions.make(narrator.desk, Condition(name="Hex", rules=rules))
    narrator.pick("have", "A penalty")
    assert narrator.named("Hex").rules == rules


def test_a_named_npc_who_cannot_join_twice_is_not_said_to_have_joined(narrator):
    narrator.press("Ctrl+2")
    document_actions.make(narrator.desk, npc("Baron", role=Role.INDIVIDUAL))
    for _ in range(2):
        narrator.click("Join the fight", narrator.pane("Bestiary"))
    assert narrator.window.toast.words.text() == "Baron is already in this encounter."
