"""A table's rows, with the chance of each, to read and to type into."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QWidget

from narrator_desk.campaign.tables import editing
from narrator_desk.model.tables import secret_text
from narrator_desk.model.tables.chances import Chances, range_warnings, same_chances
from narrator_desk.model.tables.mentions import Mention, mentions
from narrator_desk.model.tables.roll_ranges import read_range, write_range
from narrator_desk.model.tables.table import Purpose, Row, Table
from narrator_desk.model.wording import shortened
from narrator_desk.refusal import Refusal
from narrator_desk.ui.core import random_table_actions
from narrator_desk.ui.core.clicked_dice import roll_dice
from narrator_desk.ui.core.desk import Desk
from narrator_desk.ui.core.widgets.document_grid import DocumentGrid
from narrator_desk.ui.features.tables.row_chips import dice_to_click, spans_of
from narrator_desk.ui.kit.editable_grid import Column, whole_number
from narrator_desk.ui.kit.labels import Label
from narrator_desk.ui.kit.layout import column
from narrator_desk.ui.kit.popup_menus import MenuItem, pop_up
from narrator_desk.ui.kit.read_only_grid import Cell
from narrator_desk.ui.kit.theme import TextStyle

_TOO_DEADLY = "Lethal, in a region that is not dangerous."


class RowsEditor(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._links = desk, random_table_actions.links(desk)
        self._table = Table(name="")
        self._chances, self._modifier = Chances(self._table), 0
        columns = (
            Column("Roll", self._roll, self._set_roll, 76),
            Column("Weight", self._weight, self._set_weight, 62),
            Column("Chance", self._chance, width=66),
            Column("Result", self._result, self._set_result),
            Column("Lethal", self._lethal, width=56, tick=partial(self._toggle, "lethal")),
            Column("Used", self._used, width=46, tick=partial(self._toggle, "used")),
        )
        self.grid = DocumentGrid(desk, "Rows", "Type a new row, or paste several", columns)
        self.grid.added.connect(self._add)
        self.grid.removed.connect(self._remove)
        self.faults = Label("", TextStyle.SMALL, "bad", wrap=True)
        self.setLayout(column(self.grid.search, (self.grid, 1), self.faults, gap=4))

    def display(self, table: Table, modifier: int) -> None:
        self._links = random_table_actions.links(self._desk)
        before, self._table = self._table, table
        if (replace(table, name=before.name), modifier) != (before, self._modifier):
            if modifier != self._modifier or not same_chances(table, before):
                self._chances, self._modifier = Chances(table, modifier), modifier
            self.faults.set_or_hide(" ".join(_faults(table)))
        lethal = table.purpose is Purpose.EVENTS
        shown = {"Roll": table.dice, "Weight": not table.dice, "Used": not table.repeats}
        for title, wanted in {**shown, "Lethal": lethal}.items():
            self.grid.show_column(title, bool(wanted))
        self.grid.show_rows(table.id, len(table.rows))

    def insert(self, mention: Mention) -> None:
        """Put a mention at the end of the current row, or in a new one."""
        number = self.grid.row()
        if number is None:
            self._add(len(self._table.rows), [str(mention)])
        else:
            self._set_result(number, f"{self._result(number).typed} {mention}".strip())
        self.grid.setFocus()

    def secrecy_menu(self) -> list[MenuItem]:
        """For the words that are selected in a cell, or else for each part of the current row."""
        editor, chosen = self.grid.editor(), []
        if editor and editor.hasSelectedText() and self.grid.is_on_main():
            # Qt counts in halves of an emoji.
            typed = editor.text().encode("utf-16-le")[: editor.selectionStart() * 2]
            start = len(typed.decode("utf-16-le").lstrip())
            chosen = [(start, start + len(editor.selectedText()))]
        at = self.grid.currentIndex().row()
        self.grid.finish_typing()
        items = self._row_menu(at, chosen) if 0 <= at < len(self._table.rows) else []
        selected = {each.row() for each in self.grid.selectedIndexes()}
        rows = [n for n in range(len(self._table.rows)) if len(selected) < 2 or n in selected]
        which = "the selected rows" if len(selected) > 1 else "every row"
        return [
            *items,
            None,
            (f"Make all of {which} secret", partial(self._set_secrecy, rows, None, True)),
            (f"Let players see all of {which}", partial(self._set_secrecy, rows, None, False)),
        ]

    def show_secrecy_menu(self) -> None:
        cell = self.grid.visualRect(self.grid.currentIndex())
        pop_up(self, self.grid.viewport().mapToGlobal(cell.bottomLeft()), self.secrecy_menu())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        secrecy, number = self.secrecy_menu(), self.grid.row()
        text = "" if number is None else self._table.rows[number].text
        linked = {it.name: it for it in map(self._links.target, mentions(text)) if it}
        items: list[MenuItem] = [
            *((f"Roll {it}", partial(roll_dice, self._desk, it)) for it in dice_to_click(text)),
            *((f"Open {name}", partial(self._desk.open, it)) for name, it in linked.items()),
        ]
        pop_up(self, event.globalPos(), [*items, None, *secrecy])

    def _row_menu(self, number: int, chosen: list[tuple[int, int]]) -> list[MenuItem]:
        text, items = self._typed_text(number), list[MenuItem]()
        spans = chosen or secret_text.cells(text)
        for start, end in spans:
            words = shortened(secret_text.unmarked(text[start:end]).strip(), 40)
            hide = not secret_text.is_secret(text, start, end)
            title = f"Make “{words}” secret" if hide else f"Let players see “{words}”"
            marked = secret_text.with_secrecy(text, start, end, hide)
            items.append((title, partial(self._set_result, number, marked)))
            if hide and len(spans) > 1:
                rows, place = range(len(self._table.rows)), spans.index((start, end))
                everywhere = partial(self._set_secrecy, rows, place, True)
                items.append((f"Make part {place + 1} of every row secret", everywhere))
        return items

    def _set_secrecy(self, numbers: Iterable[int], part: int | None, hidden: bool) -> None:
        table = editing.with_secrecy(self._table, set(numbers), part, hidden)
        random_table_actions.save(
            self._desk, table, f"{'Hide' if hidden else 'Show'} words of {table.name}"
        )

    def _typed_text(self, number: int) -> str:
        return self._links.for_display(self._table.rows[number].text)

    def _roll(self, number: int) -> Cell:
        row = self._table.rows[number]
        return Cell(write_range(row.low, row.high), self._ink(row))

    def _weight(self, number: int) -> Cell:
        row = self._table.rows[number]
        return Cell(str(row.weight), self._ink(row))

    def _chance(self, number: int) -> Cell:
        try:
            chance = self._chances.of_row(number)
        except Refusal as refusal:
            return Cell("?", "dim", str(refusal))
        return Cell(_percent(chance), "dim", f"Exactly {chance.numerator} in {chance.denominator}")

    def _result(self, number: int) -> Cell:
        row = self._table.rows[number]
        text = self._typed_text(number)
        missing = [f"There is no {m.kind} called {m.name}." for m in self._links.missing(row.text)]
        read = secret_text.for_narrator(text)
        spans = spans_of(self._desk, f"⚠ {read}" if missing else read)
        words = "".join(span.text for span in spans)
        ink = "bad" if missing else self._ink(row)
        return Cell(words, ink, "\n".join((*missing, words)), text, spans=spans)

    def _lethal(self, number: int) -> Cell:
        row = self._table.rows[number]
        deadly = self._table.is_too_deadly(row)
        return Cell("⚠ yes", "bad", _TOO_DEADLY) if deadly else _tick(row.lethal)

    def _used(self, number: int) -> Cell:
        return _tick(self._table.rows[number].used)

    def _ink(self, row: Row) -> str:
        return "faint" if self._table.is_used_up(row) else ""

    def _set_roll(self, number: int, text: str) -> None:
        if not (span := read_range(text)):
            raise Refusal("Type a roll such as 4, 2-5, 10+ or 3 or less.")
        self._save_row(number, replace(self._table.rows[number], low=span[0], high=span[1]))

    def _set_weight(self, number: int, text: str) -> None:
        self._save_row(number, replace(self._table.rows[number], weight=whole_number(text, 1)))

    def _set_result(self, number: int, text: str) -> None:
        stored = self._links.for_storage(text, self._table.rows[number].text)
        random_table_actions.save(self._desk, editing.with_text(self._table, number, stored))

    def _toggle(self, flag: str, number: int) -> None:
        row = self._table.rows[number]
        self._save_row(number, replace(row, **{flag: not getattr(row, flag)}))

    def _save_row(self, number: int, row: Row) -> None:
        random_table_actions.save(self._desk, editing.with_row(self._table, number, row))

    def _add(self, place: int, texts: Sequence[str]) -> None:
        table = editing.with_new_rows(self._table, place, map(self._links.for_storage, texts))
        random_table_actions.save(self._desk, table, f"Add to {table.name}")

    def _remove(self, numbers: Collection[int]) -> None:
        table = editing.without_rows(self._table, numbers)
        random_table_actions.save(self._desk, table, f"Remove rows from {table.name}")


def _faults(table: Table) -> list[str]:
    deadly = sum(map(table.is_too_deadly, table.rows))
    warning = f"Lethal rows outside a dangerous region: {deadly}."
    try:
        return [*range_warnings(table), *([warning] if deadly else [])]
    except Refusal as refusal:
        return [str(refusal)]


def _tick(on: bool) -> Cell:
    return Cell("yes") if on else Cell("no", "faint")


def _percent(chance: Fraction) -> str:
    return "<0.01%" if 0 < chance < Fraction(1, 10_000) else f"{round(float(chance) * 100, 2):g}%"
