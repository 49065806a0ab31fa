"""A figure in the Action pane leads to its rule."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from narrator_desk.ui.core import document_actions


def test_a_right_click_on_a_figure_in_a_roll_leads_to_its_rule(narrator):
    document_actions.character(narrator.desk)
    narrator.order("check for the party")
    name = narrator.find("Advantage", narrator.pane("Action")).parent().name
    at = QPoint(2, 2)
    click = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, name.mapToGlobal(at))
    QApplication.sendEvent(name, click)
    narrator.pick_from_menu("Read the rule: Advantage")
    assert narrator.pane("Rules").text.toPlainText().startswith("Advantage")
