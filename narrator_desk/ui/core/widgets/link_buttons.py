"""Small buttons in a run, most of which open a document."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from narrator_desk.model.documents import Document
from narrator_desk.model.wording import shortened
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.buttons import ButtonPool, ButtonSpec
from narrator_desk.ui.kit.labels import caption
from narrator_desk.ui.kit.layout import Flow
from narrator_desk.ui.kit.popup_menus import MenuItem
from narrator_desk.ui.kit.theme import px

_LONGEST = 28


class LinkButtons(QWidget):
    """A run of small buttons after a caption, which takes no room when there are none."""

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.lead = lead = caption()
        lead.setContentsMargins(px(4), px(4), 0, 0)
        flow = Flow(lead, gap=4)
        self.buttons = ButtonPool(flow, "pill")
        self.setLayout(flow)
        lead.set_or_hide(title)

    def display(self, links: Sequence[ButtonSpec]) -> None:
        self.buttons.display((shortened(text, _LONGEST), hint, run) for text, hint, run in links)
        self.setVisible(bool(links))

    def with_menu(self, number: int, text: str, hint: str, items: Sequence[MenuItem]) -> ButtonSpec:
        """For the button that is to be so far along the run."""
        label = f"{shortened(text, _LONGEST - 2)} ▾"
        return label, hint, lambda: self.buttons.shown[number].pop(items)


def link_to(desk: Desk, document: Document) -> ButtonSpec:
    return document.name, f"Open this {document.kind_name}", partial(desk.open, document)
