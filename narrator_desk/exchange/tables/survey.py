"""What the reader of workbooks does not tell, or tells too late, taken from their XML.

It drops the formats of numbers, knows no merged cells in OpenDocument, and makes room for every
blank cell up to the furthest before it says how far that is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import IO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from narrator_desk.exchange.tables.merged import Merge
from narrator_desk.exchange.tables.page import check_extent

_ODF = "{urn:oasis:names:tc:opendocument:xmlns:"
_TABLE, _VALUE_TYPE = f"{_ODF}table:1.0}}", f"{_ODF}office:1.0}}value-type"
_BUILT_IN_PERCENTAGES = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
"""In a number's format, text that is only printed. A % there does not multiply by 100."""


@dataclass
class Survey:
    """Of one sheet. Rows and columns count from 0."""

    name: str
    percentages: set[tuple[int, int]] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    _rows: int = 0
    _columns: int = 0

    def reach(self, row: int, column: int) -> None:
        """Note a cell that holds something, and refuse a sheet that is then too large."""
        if row >= self._rows or column >= self._columns:
            self._rows, self._columns = max(self._rows, row + 1), max(self._columns, column + 1)
            advice = f"Look for a stray cell far from the rest of the sheet “{self.name}”."
            check_extent(self._rows, self._rows * self._columns, advice)


def surveys(book: ZipFile) -> dict[str, Survey]:
    """By the name of the sheet. Excel's binary format has no XML, and gives none."""
    parts = book.namelist()
    if "content.xml" in parts:
        return {sheet.name: sheet for sheet in _of_opendocument(book)}
    return {sheet.name: sheet for sheet in _of_excel(book)} if "xl/workbook.xml" in parts else {}


def _of_opendocument(book: ZipFile) -> Iterator[Survey]:
    sheet, top = Survey(""), 0
    for event, element in iterparse(book.open("content.xml"), ("start", "end")):
        if (event, element.tag) == ("start", f"{_TABLE}table"):
            sheet, top = Survey(element.get(f"{_TABLE}name", "")), 0
            yield sheet
        elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
            rows = range(top, top := top + _count(element, "rows-repeated"))
            _note_opendocument_row(sheet, element, rows)
            element.clear()


def _note_opendocument_row(sheet: Survey, row: Element, rows: range) -> None:
    left = 0
    for cell in row:
        columns = range(left, left := left + _count(cell, "columns-repeated"))
        if kind := cell.get(_VALUE_TYPE):
            sheet.reach(rows.stop - 1, columns.stop - 1)
        if kind == "percentage":
            sheet.percentages.update(product(rows, columns))
        if (height := _count(cell, "rows-spanned")) > 1:
            first, last = rows.start, rows.start + height - 1
            sheet.merges.append(((first, columns.start), (last, columns.start)))


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _of_excel(book: ZipFile) -> Iterator[Survey]:
    links = fromstring(book.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    styles = _percentage_styles(book)
    for entry in fromstring(book.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        target = next((targets[to] for key, to in entry.items() if key.endswith("}id")), "")
        sheet = Survey(entry.get("name", ""))
        part = target[1:] if target.startswith("/") else f"xl/{target}"
        for row, column, cell in _excel_cells(book.open(part)):
            sheet.reach(row, column)
            if cell.get("s", "0") in styles:
                sheet.percentages.add((row, column))
        yield sheet


def _percentage_styles(book: ZipFile) -> set[str]:
    if "xl/styles.xml" not in book.namelist():
        return set()
    styles = fromstring(book.read("xl/styles.xml"))
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = _BUILT_IN_PERCENTAGES | {it.get("numFmtId", ""): it.get("formatCode", "") for it in own}
    return {
        str(number)
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if "%" in _LITERAL.sub("", codes.get(style.get("numFmtId", ""), ""))
    }


def _excel_cells(part: IO[bytes]) -> Iterator[tuple[int, int, Element]]:
    """Those that hold something. A row or a cell that does not say where it is comes next."""
    row = 0
    for _, element in iterparse(part):
        if element.tag.endswith("}row"):
            row, column = int(element.get("r", row + 1)), 0
            for cell in element:
                letters = (place := cell.get("r", "")).rstrip("0123456789")
                column = _column_number(letters) or column + 1
                if len(cell):
                    yield int(place[len(letters) :] or row) - 1, column - 1, cell
            element.clear()


@cache
def _column_number(letters: str) -> int:
    return sum((int(letter, 36) - 9) * 26**power for power, letter in enumerate(letters[::-1]))
