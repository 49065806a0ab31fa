"""What the reader of workbooks does not tell, or tells too late, taken from their XML.

It drops the formats of numbers, knows no hidden rows or columns, nor merged cells in OpenDocument,
and makes room for every blank cell up to the furthest before it says how far that is.
"""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import IO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from narrator_desk.exchange.tables.grid import check_extent

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of the first of some merged cells, and of the last."""
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:"
_TABLE, _VALUE_TYPE = f"{_ODF}table:1.0}}", f"{_ODF}office:1.0}}value-type"
_BUILT_IN = {9: "0%", 10: "0%", 12: "# ?/?", 13: "# ??/??"}
"""The formats that show more than a number."""


@dataclass
class SheetDetails:
    """Of one sheet. Rows and columns count from 0."""

    name: str
    formats: dict[tuple[int, int], str] = field(default_factory=dict)
    """Of numbers, as Excel writes them."""
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    _rows: int = 0
    _columns: int = 0

    def extend_to(self, row: int, column: int) -> None:
        """Note a cell that holds something, and refuse a sheet that is then too large."""
        if row >= self._rows or column >= self._columns:
            self._rows, self._columns = max(self._rows, row + 1), max(self._columns, column + 1)
            advice = f"Look for a stray cell far from the rest of the sheet “{self.name}”."
            check_extent(self._rows, self._rows * self._columns, advice)


def read_ods(book: ZipFile) -> Iterator[SheetDetails]:
    sheet, top, left = SheetDetails(""), 0, 0
    for event, element in iterparse(book.open("content.xml"), ("start", "end")):
        if (event, element.tag) == ("start", f"{_TABLE}table"):
            sheet, top, left = SheetDetails(element.get(f"{_TABLE}name", "")), 0, 0
            yield sheet
        elif (event, element.tag) == ("end", f"{_TABLE}table-column"):
            columns = range(left, left := left + _count(element, "columns-repeated"))
            sheet.hidden_columns += [columns] if _is_collapsed(element) else []
        elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
            rows = range(top, top := top + _count(element, "rows-repeated"))
            sheet.hidden_rows += [rows] if _is_collapsed(element) else []
            _note_opendocument_row(sheet, element, rows)
            element.clear()


def _note_opendocument_row(sheet: SheetDetails, row: Element, rows: range) -> None:
    left = 0
    for cell in row:
        columns = range(left, left := left + _count(cell, "columns-repeated"))
        if kind := cell.get(_VALUE_TYPE):
            sheet.extend_to(rows.stop - 1, columns.stop - 1)
        shown = cell.findtext(f"{_ODF}text:1.0}}p", "") if kind in ("float", "currency") else ""
        if kind == "percentage" or shown.strip("0123456789.,+-E'’ \xa0\u202f"):
            code = "0%" if kind == "percentage" else f'"{shown}"'
            sheet.formats |= dict.fromkeys(product(rows, columns), code)
        if (height := _count(cell, "rows-spanned")) > 1:
            first, last = rows.start, rows.start + height - 1
            sheet.merges.append(((first, columns.start), (last, columns.start)))


def _is_collapsed(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def read_xlsx(book: ZipFile) -> Iterator[SheetDetails]:
    parts, formats = parts_of(book, "workbook.xml"), _number_formats(book)
    for element in fromstring(book.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        part = next((parts[to] for key, to in element.items() if key.endswith("}id")), "")
        sheet = SheetDetails(element.get("name", ""))
        for row, column, cell in _excel_cells(book.open(part), sheet):
            sheet.extend_to(row, column)
            if code := formats.get(cell.get("s", "0")):
                sheet.formats[row, column] = code
        yield sheet


def parts_of(book: ZipFile, workbook: str) -> dict[str | None, str]:
    """Where in the zip each sheet is, by its id."""
    links = fromstring(book.read(f"xl/_rels/{workbook}.rels"))
    return {it.get("Id"): posixpath.join("xl", it.get("Target", "")).lstrip("/") for it in links}


def _number_formats(book: ZipFile) -> dict[str, str]:
    """By the number of the style."""
    if "xl/styles.xml" not in book.namelist():
        return {}
    styles = fromstring(book.read("xl/styles.xml"))
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = _BUILT_IN | {int(it.get("numFmtId", 0)): it.get("formatCode", "") for it in own}
    return {
        str(number): codes.get(int(style.get("numFmtId", 0)), "")
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    }


def _excel_cells(part: IO[bytes], sheet: SheetDetails) -> Iterator[tuple[int, int, Element]]:
    """Those that hold something. A row or a cell that does not say where it is comes next."""
    row = 0
    for _, element in iterparse(part):
        if element.tag.endswith("}row"):
            row, column = int(element.get("r", row + 1)), 0
            sheet.hidden_rows += [range(row - 1, row)] if _is_hidden(element, "ht") else []
            for cell in element:
                letters = (address := cell.get("r", "")).rstrip("0123456789")
                column = _column_number(letters) or column + 1
                if len(cell):
                    yield int(address[len(letters) :] or row) - 1, column - 1, cell
            element.clear()
        elif element.tag.endswith("}col") and _is_hidden(element, "width"):
            first, last = int(element.get("min", 1)), int(element.get("max", 0))
            sheet.hidden_columns.append(range(first - 1, last))


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or float(element.get(size, 1)) == 0


@cache
def _column_number(letters: str) -> int:
    return sum((int(letter, 36) - 9) * 26**power for power, letter in enumerate(letters[::-1]))
