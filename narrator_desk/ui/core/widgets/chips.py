"""Small buttons in a run, most of which open a document."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from narrator_desk.model.documents import Document
from narrator_desk.model.wording import shortened
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.labels import caption
from narrator_desk.ui.kit.layout import Flow, WidgetPool
from narrator_desk.ui.kit.theme import px

Chip = tuple[str, str, Callable[[], object]]
"""Its words, its hint, and what a click does."""
_LONGEST = 28


class Chips(QWidget):
    """A run of small buttons after a caption, which takes no room when there are none."""

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self._chips: Sequence[Chip] = ()
        lead = caption()
        lead.setContentsMargins(px(4), px(4), 0, 0)
        flow = Flow(lead, gap=4)
        self.buttons = WidgetPool(flow, lambda n: Button("", lambda: self._chips[n][2](), "pill"))
        self.setLayout(flow)
        lead.put(title)

    def load(self, chips: Sequence[Chip]) -> None:
        self._chips = chips
        for button, (words, hint, _) in zip(self.buttons.take(len(chips)), chips, strict=True):
            button.put(shortened(words, _LONGEST), hint)
        self.setVisible(bool(chips))


def opening(desk: Desk, document: Document) -> Chip:
    return document.name, f"Open this {document.kind_name}", partial(desk.open, document)
