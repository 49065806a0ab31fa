"""A name is shown as it was typed, whatever is in it."""

import re

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment, QTextLayout
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QPlainTextEdit,
    QTextEdit,
    QToolTip,
    QWidget,
)

from narrator_desk.campaign import fights
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.store import folder, paths
from narrator_desk.ui.core.feature import pane_for, panes_of
from narrator_desk.ui.drawing.paper import text_blocks
from narrator_desk.ui.kit.buttons import MenuButton
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.painting import fitted
from narrator_desk.ui.kit.text_card import CardSection, TextCard
from tests.fixtures.manor import IMAGES
from tests.odd_names import ODD, garbled, odd_campaign
from tests.ui.narrator import Narrator


def as_rendered(text, format=Qt.TextFormat.AutoText):
    rich = GuiQt.mightBeRichText(text) if format == Qt.TextFormat.AutoText else format.value
    return QTextDocumentFragment.fromHtml(text).toPlainText() if rich else text


def without_shortcuts(text):
    return re.sub(r"&(.)", r"\1", text)


def words_of(widget):
    yield as_rendered(widget.toolTip())
    for action in widget.actions():
        yield without_shortcuts(action.text())
    if isinstance(widget, QLabel):
        text = as_rendered(widget.text(), widget.textFormat())
        yield without_shortcuts(text) if widget.buddy() else text
    if isinstance(widget, QAbstractButton):
        yield without_shortcuts(widget.text())
    if isinstance(widget, QTextEdit | QPlainTextEdit):
        yield widget.toPlainText()
    if isinstance(widget, QAbstractItemView) and widget.isVisible():
        yield from words_in_rows(widget)


def words_in_rows(view):
    for spot in (QPoint(x, y) for x in range(10, view.width(), 60) for y in (10, 40, 70)):
        yield str(view.indexAt(spot).data())
        hover = QHelpEvent(QEvent.Type.ToolTip, spot, view.viewport().mapToGlobal(spot))
        QApplication.sendEvent(view.viewport(), hover)
        yield as_rendered(QToolTip.text())
    QToolTip.hideText()


def words_within(parent):
    """With those of every menu that a button opens."""
    found = set()
    for widget in parent.findChildren(QWidget):
        if widget.isVisible():
            found.update(words_of(widget))
    for button in parent.findChildren(MenuButton):
        if button.isVisible():
            button.click()
        if menu := QApplication.activePopupWidget():
            found.update(*map(words_of, (menu, *menu.findChildren(QWidget))))
            menu.close()
    return found


def test_every_label_tooltip_menu_and_log_line_shows_a_name_as_typed(shell):
    documents = odd_campaign("mythlight")
    path = paths.free_folder(DocumentIndex(documents).campaign.name)
    assert path.parent == paths.campaigns_folder()
    folder.create(path, documents, IMAGES)
    shell.open(path)
    narrator = Narrator(shell)
    narrator.sit_down()
    for _ in range(2):
        narrator.desk.do(f"Next {ODD}", fights.next_turn)
    narrator.press("Ctrl+Z")
    narrator.desk.select([narrator.desk.documents.all(Creature)[-1].id])
    seen = words_within(narrator.window)
    for kind in panes_of(narrator.desk.system):
        seen |= words_within(narrator.pane(kind.title))
    for document in {each.kind_name: each for each in documents if each.kind_name}.values():
        narrator.desk.open(document)
        seen |= words_within(narrator.pane(pane_for(narrator.desk.system, document).title))
    assert sum(ODD in text for text in seen) > 50
    assert garbled(seen) == []


def on_a_label(text):
    return Label(text).text()


def in_a_list_row(text):
    return fitted(text, QApplication.font())[0]


def on_a_card(text):
    (card := TextCard()).display([CardSection("", [tuple(text.split(" ", 1))])])
    return as_rendered(card.text(), card.textFormat())


def on_paper(text):
    block = text_blocks.Block("", text_blocks.section("", [text.split(" ", 1)]))
    return text_blocks.LaidOutBlock(block, 300)._text.toPlainText()


@pytest.mark.parametrize(
    ("text", "first", "then"),
    [("אבי hits غول.", "א", "غ"), ("אבי → غول", "א", "غ"), ("שלום עולם", "ע", "ש")],
)
@pytest.mark.parametrize("where", [on_a_label, in_a_list_row, on_a_card, on_paper])
def test_a_sentence_runs_left_to_right_unless_all_of_it_runs_the_other_way(
    qapp, where, text, first, then
):
    layout = QTextLayout(shown := where(text))
    layout.beginLayout()
    (line := layout.createLine()).setLineWidth(500)
    layout.endLayout()
    assert line.cursorToX(shown.index(first) + 1) < line.cursorToX(shown.index(then) + 1)
