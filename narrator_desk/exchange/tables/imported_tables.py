"""The tables found in a file, on their way into a campaign."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import chain, compress

from msgspec.structs import replace

from narrator_desk.campaign.tables.editing import resolve_links
from narrator_desk.exchange.tables.bundled import bundled_documents
from narrator_desk.exchange.tables.grid import Grid
from narrator_desk.exchange.tables.reading import Reading
from narrator_desk.exchange.tables.table_from_grid import FoundTable, ReadGrid
from narrator_desk.model.documents import Document, new_id
from narrator_desk.model.draft import Draft
from narrator_desk.model.tables.chances import dice_of, row_ranges
from narrator_desk.model.tables.mentions import replace_mentions
from narrator_desk.model.tables.roll_ranges import write_range
from narrator_desk.model.tables.secret_text import for_narrator
from narrator_desk.model.tables.table import Table
from narrator_desk.model.wording import pluralised, shortened
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

Splits = Mapping[str, Callable[[], Iterable[Grid]]]
"""The ways to split a file into cells, by name and with the likeliest first."""
_ROWS_SHOWN = 5
_WIDTH = 90
_MOST_NOTICES = 40


class ImportedTables:
    def __init__(self, name: str, splits: Splits, ready: Sequence[FoundTable] = ()) -> None:
        """`ready` are tables that came with their reading."""
        self._file, self.splits, self._ready = name, splits, ready
        self.split_at(next(iter(splits)))

    def split_at(self, split: str) -> None:
        grids = [*map(ReadGrid, self.splits[split]())]
        if not any(each.table.rows for each in chain(self._ready, *(it.found for it in grids))):
            raise Refusal("There is no table in this file.")
        self.grids, self.split = grids, split

    def choose(self, number: int, chosen: Reading) -> None:
        """Read one of the grids again, with the narrator's choices."""
        self.grids[number] = ReadGrid(self.grids[number].given, chosen)

    @property
    def found(self) -> list[FoundTable]:
        read = (each for grid in self.grids for each in grid.found)
        return [each for each in (*self._ready, *read) if each.table.rows]

    @property
    def _wanted(self) -> list[bool]:
        """If none looks meant for rolling on, they are all that the narrator can have meant."""
        likely = [not each.unwanted for each in self.found]
        return likely if any(likely) else [True] * len(likely)

    @property
    def tables(self) -> list[Table]:
        return [each.table for each in compress(self.found, self._wanted)]

    @property
    def name(self) -> str:
        return found[0].table.name if len(found := self.found) == 1 else self._file

    @property
    def notices(self) -> Sequence[str]:
        notices, found = [], self.found
        for each, wanted in zip(found, self._wanted, strict=True):
            unticked = [f"{each.unwanted}, so it is left out unless it is ticked."]
            about = f"{each.table.name}: " if len(found) > 1 else ""
            notices += [about + sentence for sentence in (each.sentences if wanted else unticked)]
        return first_of(notices, _MOST_NOTICES)

    def summary(self) -> Mapping[str, object]:
        return {
            "kind": "tables",
            "tables": [*map(summary_of, self.tables)],
            "notices": self.notices,
        }

    def preview(self) -> Sequence[str]:
        if len(found := self.found) != 1:
            return [f"{len(found)} tables. Tick those to import."]
        table = found[0].table
        shown = replace(table, rows=table.rows[:_ROWS_SHOWN])
        lines = [
            f"{write_range(*totals)}   {_cut(for_narrator(_without_ids(row.text)))}"
            for totals, row in zip(row_ranges(shown), shown.rows, strict=True)
        ]
        more = ["…"] if len(table.rows) > _ROWS_SHOWN else []
        return [f"A table of {_size(table)}.", *lines, *more]

    def ticked(self, draft: Draft) -> list[Table]:
        found = self.found
        return [
            table
            for table, likely in zip((each.table for each in found), self._wanted, strict=True)
            if len(found) == 1 or draft.ask.whether(f"table {table.name}", _label(table), likely)
        ]

    def edit(self, draft: Draft) -> Document:
        """A table that the campaign already has, row for row, is not added again."""
        if not (wanted := self.ticked(draft)):
            raise Refusal("No table is ticked." if self.found else "Read this way, it has no rows.")
        names = {table.name for table in wanted}
        known = {content_of(each): each for each in draft.all(Table) if each.name in names}
        added = [
            (known.get(content_of(each)) if known else None)
            or draft.put(replace(each, id=new_id()))
            for each in wanted
        ]
        resolve_links(draft, bundled_documents(system_of(draft)))
        return added[0]


def first_of(notices: list[str], most: int) -> list[str]:
    return [*notices[:most], f"And {len(notices) - most:,} more."] if notices[most:] else notices


def _label(table: Table) -> str:
    return f"{_cut(table.name)} ({_size(table)})"


def summary_of(table: Table) -> Mapping[str, object]:
    rows = [
        {"low": low, "high": high, "text": _without_ids(row.text)}
        for (low, high), row in zip(row_ranges(table), table.rows, strict=True)
    ]
    return {"name": table.name, "dice": dice_of(table), "rows": rows}


def content_of(table: Table) -> Hashable:
    texts = (_without_ids(row.text) for row in table.rows)
    return table.name, dice_of(table), *row_ranges(table), *texts


def _without_ids(text: str) -> str:
    return replace_mentions(text, lambda mention: replace(mention, key=""))


def _size(table: Table) -> str:
    return pluralised(len(table.rows), "row") + (f" on {table.dice}" if table.dice else "")


def _cut(text: str) -> str:
    return shortened(" ".join(text.split()), _WIDTH)
