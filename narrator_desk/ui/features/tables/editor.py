"""A table's name, dice and purpose, above its rows."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from narrator_desk.campaign.tables import editing
from narrator_desk.campaign.tables.editing import read_dice
from narrator_desk.model.money import METALS, metal_of
from narrator_desk.model.tables.mentions import Mention, MentionKind
from narrator_desk.model.tables.table import Purpose, Table
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core import random_table_actions
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.tables.rows_editor import RowsEditor
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.fields import Checkbox, Choice, NotesField, ParsedText, Segments, Text
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.labels import caption
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row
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


class TableEditor(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.form = form = Form()
        form.edited.connect(self._save)
        self.name = form.bind(Text("Table name"), "name")
        purpose = form.bind(Choice(tuple(Purpose)), "purpose", name="Purpose")
        form.with_column(row((self.name, 1), purpose), self._dice_row(), self._event_row(), gap=4)
        self.rows, self.inserter = RowsEditor(desk), MentionInserter(desk)
        self.name.returnPressed.connect(self.rows.grid.setFocus)
        self.inserter.written.connect(self.rows.insert)
        self._notes = framed(row(caption("Notes"), (form.bind(NotesField(), "notes"), 1)))
        why = "Keep part of a row from the players. Or right-click the row"
        secret = MenuButton("Secret ▾", self.rows.secrecy_menu, hint=why)
        self._tools = framed(row((self.inserter, 1), secret, gap=4))
        self.setLayout(column(form, (self.rows, 1), self._tools, self._notes, gap=4))

    def display(self, table: Table, modifier: int, roomy: bool) -> None:
        """Where there is little room, only the rows are shown."""
        self.form.display(table)
        self.rows.display(table, modifier)
        self.inserter.refresh()
        for part in self.form, self._tools, self._notes:
            part.setVisible(roomy)

    def _dice_row(self) -> QWidget:
        form = self.form
        mode = Segments({"By range": True, "By weight": False}, "segment")
        form.link(mode, lambda table: bool(table.dice), self._set_mode)
        dice = form.bind(ParsedText(editing.read_dice, str, "Dice"), "dice")
        dice.setFixedWidth(px(76))
        hint = "Share the dice’s totals out evenly among the rows"
        spread = Button("Spread", lambda: self._reshape(editing.spread_totals), "flat", hint)
        for ranged_only in dice, spread:
            form.when(ranged_only, lambda table: table.dice)
        hint = "Without repeats, a row that is drawn stays used until a refresh"
        repeats = Checkbox("Repeats", hint)
        return framed(row(mode, dice, spread, STRETCH, form.bind(repeats, "repeats"), gap=4))

    def _event_row(self) -> QWidget:
        form = self.form
        theme, region = form.bind(Text("Theme"), "theme"), form.bind(Text("Region"), "region")
        dangerous = Checkbox("Dangerous", "Lethal rows belong in this region")
        form.bind(dangerous, "dangerous")
        for field in theme, region:
            field.setPlaceholderText("")
        line = framed(row(caption("Theme"), (theme, 1), caption("Region"), (region, 1), dangerous))
        return form.when(line, lambda table: table.purpose is Purpose.EVENTS)

    def _set_mode(self, ranged: bool) -> None:
        if ranged != bool(self.form.value.dice):
            self._reshape(editing.by_range if ranged else editing.by_weight)

    def _reshape(self, change: Callable[[Table], Table]) -> None:
        try:
            random_table_actions.save(self._desk, change(self.form.value))
        except Refusal as refusal:
            self._desk.say(str(refusal))
            self.form.display(self.form.value)

    def _save(self, table: Table) -> None:
        field = QApplication.focusWidget()
        modified = isinstance(field, QLineEdit) and field.isModified()
        typing = isinstance(field, QPlainTextEdit) or (modified)
        step = f"Edit {self.form.value.name}"
        random_table_actions.save(
            self._desk, table, step, (table.id, id(field)) if typing else None
        )


class MentionInserter(QWidget):
    """Writes a mention for a narrator who would rather not type its brackets."""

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
        self._name.textEdited.connect(self._suggest_items)
        for key, field in ("count", self._count), ("name", self._name):
            set_scope(field, f"new_mention.{key}")
            field.returnPressed.connect(self._write)
        add = Button("Add to row", self._write, hint="Put it in the row that is selected")
        self.setLayout(row(self._kind, self._count, (self._name, 1), add, gap=4))

    def refresh(self) -> None:
        kind, example = _KINDS[self._kind.currentText()]
        names = [each.name for each in random_table_actions.links(self._desk).choices(kind)]
        self._name.suggest(METALS if kind is MentionKind.COINS else names)
        self._name.setPlaceholderText(example)
        self._name.setEnabled(kind is not MentionKind.DICE)
        rolled = kind in (MentionKind.DICE, MentionKind.COINS)
        self._count.setPlaceholderText("2d6" if rolled else "1")

    def _suggest_items(self) -> None:
        """Only once typing begins, since the catalogue is read for it."""
        if _KINDS[self._kind.currentText()][0] is MentionKind.ITEM:
            self._name.suggest(self._desk.system.goods.names(self._desk.documents))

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
