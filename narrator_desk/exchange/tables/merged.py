"""Cells of a workbook that are merged down several rows, and so belong to each of them."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

from narrator_desk.exchange.tables.columns import is_roll
from narrator_desk.exchange.tables.grid import Cells

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of its first cell, and of its last."""
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def fill(page: list[Cells], merges: Iterable[Merge]) -> None:
    """A roll stays single, since the lines beside it are one result."""
    for (top, column), (bottom, _) in merges:
        text = "".join(page[top][column : column + 1]) if top < len(page) else ""
        if text and not is_roll(text):
            for cells in filter(any, page[top + 1 : bottom + 1]):
                cells[column] = text


def of_opendocument(data: bytes) -> dict[str, list[Merge]]:
    """By sheet. The reader of workbooks knows them only in Excel's formats."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        content = archive.read("content.xml")
    if b"number-rows-spanned" not in content:
        return {}
    sheets = ElementTree.fromstring(content).iter(f"{_TABLE}table")
    return {sheet.get(f"{_TABLE}name", ""): list(_merges(sheet)) for sheet in sheets}


def _merges(sheet: ElementTree.Element) -> Iterator[Merge]:
    top = 0
    for row in sheet.iter(f"{_TABLE}table-row"):
        column = 0
        for cell in row:
            if (height := _count(cell, "rows-spanned")) > 1:
                yield (top, column), (top + height - 1, column)
            column += _count(cell, "columns-repeated")
        top += _count(row, "rows-repeated")


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
