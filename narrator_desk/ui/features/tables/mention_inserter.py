"""Writes a mention for a narrator who would rather not type its brackets."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.tables.editing import read_dice
from narrator_desk.model.money import METALS, metal_of
from narrator_desk.model.tables.mentions import Mention, MentionKind
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core import table_draws
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.kit.buttons import Button
from narrator_desk.ui.kit.fields import Choice, Text
from narrator_desk.ui.kit.layout import row
from narrator_desk.ui.kit.theme import px
from narrator_desk.ui.kit.unsent_text import set_scope

_KINDS = {
    "Item": (MentionKind.ITEM, "Lantern; worth 2 gold; weight 1"),
    "Coins": (MentionKind.COINS, "gold"),
    "Dice": (MentionKind.DICE, ""),
    "Table": (MentionKind.TABLE, "A table’s name"),
    "NPC": (MentionKind.NPC, "An NPC’s name"),
    "Encounter": (MentionKind.ENCOUNTER, "An encounter’s name"),
}


class MentionInserter(QWidget):
    written = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._kind, self._count, self._name = Choice(tuple(_KINDS)), Text("2d6"), Text()
        self._kind.setAccessibleName("Kind of thing")
        self._count.setAccessibleName("How many of it")
        self._name.setAccessibleName("Which")
        self._count.setFixedWidth(px(64))
        self._kind.display(next(iter(_KINDS)))
        self._kind.edited.connect(self.refresh)
        for key, field in ("count", self._count), ("name", self._name):
            set_scope(field, f"new_mention.{key}")
            field.returnPressed.connect(self._write)
        add = Button("Add to row", self._write, hint="Put it in the row that is selected")
        self.setLayout(row(self._kind, self._count, (self._name, 1), add, gap=4))

    def refresh(self) -> None:
        kind, example = _KINDS[self._kind.currentText()]
        names = [each.name for each in table_draws.links(self._desk).choices(kind)]
        self._name.suggest(METALS if kind is MentionKind.COINS else names)
        self._name.setPlaceholderText(example)
        self._name.setEnabled(kind is not MentionKind.DICE)
        rolled = kind in (MentionKind.DICE, MentionKind.COINS)
        self._count.setPlaceholderText("2d6" if rolled else "1")

    def _write(self) -> None:
        try:
            self.written.emit(self._mention())
        except Refusal as refusal:
            self._desk.say(str(refusal))
        else:
            self._count.clear()
            self._name.clear()

    def _mention(self) -> Mention:
        kind, example = _KINDS[self._kind.currentText()]
        name = self._name.text().strip()
        count = read_dice(self._count.text().strip() or self._count.placeholderText())
        if kind is MentionKind.COINS:
            return Mention(kind, metal_of(name or example), count)
        if kind is not MentionKind.DICE and not name:
            raise Refusal(f"Say which {kind}.")
        return Mention(kind, name, "" if count == "1" and kind is not MentionKind.DICE else count)
