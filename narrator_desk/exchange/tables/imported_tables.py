"""The tables found in a file, on their way into a campaign."""

import dataclasses
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from narrator_desk.campaign.tables.editing import check_size, resolve_links
from narrator_desk.exchange.tables.bundled import bundled_documents
from narrator_desk.exchange.tables.table_from_cells import FoundTable
from narrator_desk.model.documents import Document, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.tables.chances import dice_of, range_warnings, row_ranges
from narrator_desk.model.tables.mentions import replace_mentions
from narrator_desk.model.tables.roll_ranges import write_range
from narrator_desk.model.tables.secret_text import MARK, for_narrator
from narrator_desk.model.tables.table import Table
from narrator_desk.model.wording import pluralised, shortened
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

_ROWS_SHOWN = 5
_WIDTH = 90
_MOST_NOTICES = 40


class ImportedTables:
    def __init__(self, name: str, found: Sequence[FoundTable]) -> None:
        self.found = [each for each in found if each.table.rows]
        if not self.found:
            raise Refusal("There is no table in this file.")
        for each in self.found:
            check_size(len(each.table.rows))
        if not any(each.likely for each in self.found):
            self.found = [dataclasses.replace(each, likely=True) for each in self.found]
        self.tables = [each.table for each in self.found if each.likely]
        self.name = self.found[0].table.name if len(self.found) == 1 else name

    @cached_property
    def notices(self) -> Sequence[str]:
        notices = []
        for each in self.found:
            sentences = [each.doubt]
            if each.likely:
                sentences = [*_secrets(each.table), *each.notices, *range_warnings(each.table)]
            about = f"{each.table.name}: " if len(self.found) > 1 else ""
            notices += [about + sentence for sentence in sentences]
        more = len(notices) - _MOST_NOTICES
        return [*notices[:_MOST_NOTICES], *([f"And {more:,} more."] if more > 0 else [])]

    def summary(self) -> Mapping[str, object]:
        return {"kind": "tables", "tables": [*map(_summary, self.tables)], "notices": self.notices}

    def preview(self) -> Sequence[str]:
        if len(self.found) > 1:
            return [f"{len(self.found)} tables. Tick those to import."]
        (table,) = self.tables
        shown = replace(table, rows=table.rows[:_ROWS_SHOWN])
        lines = [
            f"{write_range(*totals)}   {_cut(for_narrator(_without_ids(row.text)))}"
            for totals, row in zip(row_ranges(shown), shown.rows, strict=True)
        ]
        more = ["…"] if len(table.rows) > _ROWS_SHOWN else []
        return [f"A table of {_size(table)}.", *lines, *more]

    def edit(self, draft: Draft) -> Document:
        """A table that the campaign already has, row for row, is not added again."""
        ticked = ((n, each) for n, each in enumerate(self.found) if self._is_wanted(draft, n, each))
        wanted = [_ask_which(draft, n, each) for n, each in ticked]
        if not wanted:
            raise Refusal("No table is ticked.")
        names = {table.name for table in wanted}
        known = {_content(each): each for each in draft.all(Table) if each.name in names}
        added = [
            (known.get(_content(each)) if known else None) or draft.put(replace(each, id=new_id()))
            for each in wanted
        ]
        resolve_links(draft, bundled_documents(system_of(draft)))
        return added[0]

    def _is_wanted(self, draft: Draft, number: int, found: FoundTable) -> bool:
        label = f"{_cut(found.table.name)} ({_size(found.table)})"
        return len(self.found) == 1 or draft.ask.whether(f"table {number}", label, found.likely)


def _secrets(table: Table) -> list[str]:
    if not (count := len([row for row in table.rows if MARK in row.text])):
        return []
    return [
        f"What is hidden in the file, in {pluralised(count, 'row')}, is marked Secret: "
        "you see it, and the players never do."
    ]


def _ask_which(draft: Draft, number: int, found: FoundTable) -> Table:
    if found.alternative and draft.ask.whether(f"otherwise {number}", found.alternative[0]):
        return found.alternative[1]
    return found.table


def _summary(table: Table) -> Mapping[str, object]:
    rows = [
        {"low": low, "high": high, "text": _without_ids(row.text)}
        for (low, high), row in zip(row_ranges(table), table.rows, strict=True)
    ]
    return {"name": table.name, "dice": dice_of(table), "rows": rows}


def _content(table: Table) -> Hashable:
    texts = (_without_ids(row.text) for row in table.rows)
    return table.name, dice_of(table), *row_ranges(table), *texts


def _without_ids(text: str) -> str:
    return replace_mentions(text, lambda mention: replace(mention, key=""))


def _size(table: Table) -> str:
    return pluralised(len(table.rows), "row") + (f" on {table.dice}" if table.dice else "")


def _cut(text: str) -> str:
    return shortened(" ".join(text.split()), _WIDTH)
