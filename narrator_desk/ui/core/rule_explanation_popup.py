"""The popup that explains a figure, and the way from a figure or a condition to its rule."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from narrator_desk.model.questions import FigureQuestion
from narrator_desk.model.rule_articles import Article
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.popup_menus import fill_menu
from narrator_desk.ui.kit.theme import px


def rule_for(desk: Desk, word: str) -> Article | None:
    from narrator_desk.rules.reference import article_for

    return article_for(desk.documents, word)


def explain(desk: Desk, under: QWidget, figure: str, explanation: str) -> None:
    """Show a figure's sum, and the way to the rule behind it."""
    menu = QMenu(under)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    words, held = Label(explanation, wrap=True), QWidgetAction(menu)
    words.setMargin(px(8))
    words.setFixedWidth(px(300))
    held.setDefaultWidget(words)
    menu.addAction(held)
    if article := rule_for(desk, figure):
        fill_menu(menu, [None, (f"Read the rule: {article.name}", partial(desk.open, article))])
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


def explain_review(desk: Desk, under: QWidget, review: FigureQuestion) -> None:
    explain(desk, under, review.label, review.answer.of(review.figure).explain())
