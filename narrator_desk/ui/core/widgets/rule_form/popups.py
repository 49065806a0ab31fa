"""What opens under a part of a sentence: a menu, or a small box for an amount or some words."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from narrator_desk.campaign.rule_writing.offers import AskAmount, AskText, Offer, Pick, Submenu
from narrator_desk.ui.core.widgets.rule_form.amount_box import AmountBox
from narrator_desk.ui.core.widgets.rule_form.question_box import TextBox
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import menu_text
from narrator_desk.ui.kit.search_popup import LONG_LIST, SearchPopup

Chosen = Callable[[Any], object]


def offer(under: Button, offers: Iterable[Offer], now: object, chosen: Chosen) -> None:
    """The one that leads to what is there `now` is ticked. A lone question is put at once."""
    listed = tuple(offers)
    under.setFocus()  # Or what is picked would count as more typing in the field that had it.
    if len(listed) == 1 and not isinstance(listed[0], Pick):
        _follow(under, now, chosen, listed[0])
    elif _is_long(listed):
        labels = [each.label for each in listed]
        current = next((n for n, each in enumerate(listed) if _is(each, now)), 0)
        chooser = SearchPopup(under, labels, lambda n: _follow(under, now, chosen, listed[n]))
        chooser.open_at(under.corner(), current)
    elif listed:
        menu = QMenu(under)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        _fill(menu, listed, now, partial(_follow, under, now, chosen))
        menu.popup(under.corner())


def _is_long(offers: tuple[Offer, ...]) -> bool:
    """A long list of like things is searched. One with menus in it is still read through."""
    return len(offers) > LONG_LIST and not any(isinstance(each, Submenu) for each in offers)


def _is(offer: Offer, now: object) -> bool:
    return isinstance(offer, Pick) and offer.value == now


def _fill(menu: QMenu, offers: Iterable[Offer], now: object, follow: Chosen) -> None:
    for each in offers:
        if isinstance(each, Submenu) and not _is_long(each.offers):
            menu.addMenu(inner := QMenu(menu_text(each.label), menu))
            _fill(inner, each.offers, now, follow)
            continue
        more = "…" if isinstance(each, Submenu) and not each.label.endswith("…") else ""
        action = menu.addAction(menu_text(each.label + more))
        action.triggered.connect(lambda _checked=False, each=each: follow(each))
        if _is(each, now):
            action.setText(f"{action.text()}\t✓")
            menu.setActiveAction(action)


def _follow(under: Button, now: object, chosen: Chosen, picked: Offer) -> None:
    match picked:
        case Pick():
            chosen(picked.value)
        case Submenu():
            offer(under, picked.offers, now, chosen)
        case AskAmount(then=then):
            AmountBox(under, picked, lambda amount: chosen(then(amount))).open()
        case AskText(then=put):
            TextBox(under, picked, lambda text: chosen(put(text))).open()
