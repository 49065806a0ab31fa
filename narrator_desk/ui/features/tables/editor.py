"""A table's name, dice and purpose, above its rows."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from narrator_desk.campaign.tables import editing
from narrator_desk.model.tables.table import Purpose, Table
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core import table_draws
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.features.tables.mention_inserter import MentionInserter
from narrator_desk.ui.features.tables.rows_editor import RowsEditor
from narrator_desk.ui.kit.buttons import Button, MenuButton
from narrator_desk.ui.kit.fields import Checkbox, Choice, NotesField, ParsedText, Segments, Text
from narrator_desk.ui.kit.form import Form
from narrator_desk.ui.kit.labels import caption
from narrator_desk.ui.kit.layout import STRETCH, column, framed, row
from narrator_desk.ui.kit.theme import px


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
            table_draws.save(self._desk, change(self.form.value))
        except Refusal as refusal:
            self._desk.say(str(refusal))
            self.form.display(self.form.value)

    def _save(self, table: Table) -> None:
        field = QApplication.focusWidget()
        typing = isinstance(field, QPlainTextEdit) or (
            isinstance(field, QLineEdit) and field.isModified()
        )
        step = f"Edit {self.form.value.name}"
        table_draws.save(self._desk, table, step, (table.id, id(field)) if typing else None)
