"""Cells of a workbook that are merged down several rows, and so belong to each of them."""

from collections.abc import Iterable

from narrator_desk.exchange.tables.column_roles import is_roll
from narrator_desk.exchange.tables.table_from_cells import Cells

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of its first cell, and of its last."""


def fill(page: list[Cells], merges: Iterable[Merge]) -> None:
    """A roll stays single, since the lines beside it are one result."""
    for (top, column), (bottom, _) in merges:
        text = "".join(page[top][column : column + 1]) if top < len(page) else ""
        if text and not is_roll(text):
            for cells in filter(any, page[top + 1 : bottom + 1]):
                cells[column] = text
