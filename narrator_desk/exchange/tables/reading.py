"""A way to read a grid."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from narrator_desk.model.labelled_enum import Labelled


class ColumnUse(Labelled):
    ROLL = "roll", "Roll"
    ROLL_END = "roll end", "End of roll"
    WEIGHT = "weight", "Weight"
    RESULT = "result", "Result"
    AMOUNT = "amount", "Amount of its heading"
    LETHAL = "lethal", "Lethal"
    LEFT_OUT = "left out", "Left out"


class RowUse(Labelled):
    HEADING = "heading", "Heading"
    ROW = "row", "Row"
    JOINED = "joined", "Joins above"
    LEFT_OUT = "left out", "Left out"


class Reading(NamedTuple):
    """What the columns and rows of a grid are for, by their numbers from 0."""

    columns: Mapping[int, ColumnUse] = {}
    rows: Mapping[int, RowUse] = {}
    """Any other is a row of the table."""
    sideways: bool | None = None
    """Whether the grid is turned first, so that its rows are columns."""
    notices: Sequence[str] = ()
    """Wherever another reading might have been meant."""

    def used_for(self, *uses: ColumnUse) -> list[int]:
        return sorted(n for n, use in self.columns.items() if use in uses)

    def rows_for(self, *uses: RowUse) -> list[int]:
        return sorted(n for n, use in self.rows.items() if use in uses)
