"""Excel and OpenDocument workbooks. Each sheet is a page of cells."""

import io
import re
import struct
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from xml.etree.ElementTree import ParseError
from zipfile import ZipFile

from narrator_desk.exchange.file_reading import ZIP_DAMAGE, check_size
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.exchange.tables import xls_hidden_cells
from narrator_desk.exchange.tables.column_roles import Cells, HiddenCell, is_roll
from narrator_desk.exchange.tables.imported_tables import ImportedTables
from narrator_desk.exchange.tables.table_detection import tables_on
from narrator_desk.exchange.tables.table_from_cells import FoundTable
from narrator_desk.exchange.tables.workbook_xml import Merge, SheetDetails, sheet_details
from narrator_desk.refusal import Refusal

_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha) ?\d+")
_HIDDEN_SHEET = "Its sheet is hidden, so it is left out unless it is ticked, and is then secret."
_ODS = b"opendocument.spreadsheet"
_PARTS = b"xl/workbook.", _ODS
# The XML parser gives a LookupError for an encoding that it does not know.
_DAMAGE = (*ZIP_DAMAGE, ParseError, LookupError, struct.error, OSError)


def recognises(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "Workbook".encode("utf-16-le") in data
    return data.startswith(b"PK\x03\x04") and any(part in data for part in _PARTS)


def read(data: bytes, name: str, progress: OnProgress) -> ImportedTables:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    found: list[FoundTable] = []
    is_ods = _ODS in data and b"content.xml" in data
    try:
        by_sheet = _xml_details(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        by_sheet = by_sheet or dict(zip(book.sheet_names, _binary_details(data), strict=False))
        for number, sheet in enumerate(book.sheets_metadata):
            progress(number / len(book.sheet_names))
            details = by_sheet.get(sheet.name, SheetDetails(sheet.name))
            details.name, shown = sheet.name, sheet.visible == SheetVisibleEnum.Visible
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=not is_ods)
            details.extend_to(*cells.end or (0, 0))
            page = _page(cells.to_python(skip_empty_area=False), details)
            _fill_merged(page, details.merges if is_ods else cells.merged_cell_ranges)
            _mark_hidden(page, details, shown)
            for each in tables_on(page, name if _UNNAMED.fullmatch(sheet.name) else sheet.name):
                found.append(each if shown else replace(each, likely=False, doubt=_HIDDEN_SHEET))
    except (CalamineError, *_DAMAGE) as error:
        raise Refusal(f"This spreadsheet is damaged or has a password: {error}.") from error
    return ImportedTables(name, found)


def _xml_details(data: bytes) -> dict[str, SheetDetails]:
    if not data.startswith(b"PK"):
        return {}
    with ZipFile(io.BytesIO(data)) as book:
        check_size(sum(part.file_size for part in book.infolist()))
        return sheet_details(book)


def _binary_details(data: bytes) -> list[SheetDetails]:
    if not data.startswith(b"PK"):
        return xls_hidden_cells.read_xls(data)
    with ZipFile(io.BytesIO(data)) as book:
        return xls_hidden_cells.read_xlsb(book) if "xl/workbook.bin" in book.namelist() else []


def _mark_hidden(page: list[Cells], details: SheetDetails, shown: bool) -> None:
    width = max(map(len, page), default=0)
    rows, columns = _within(details.hidden_rows, len(page)), _within(details.hidden_columns, width)
    if shown and not (rows or columns or details.blanked):
        return
    for row, cells in enumerate(page):
        for column, cell in enumerate(cells):
            if not shown or row in rows or column in columns or (row, column) in details.blanked:
                cells[column] = HiddenCell(cell)


def _within(ranges: Iterable[range], size: int) -> set[int]:
    return {n for each in ranges for n in range(each.start, min(each.stop, size))}


def _page(values: Sequence[Sequence[object]], details: SheetDetails) -> list[Cells]:
    return [
        [
            "" if value == "" else _shown(value, (row, column) in details.percentages)
            for column, value in enumerate(line)
        ]
        for row, line in enumerate(values)
    ]


def _shown(value: object, is_percentage: bool) -> str:
    if isinstance(value, float):
        return f"{round(value * 100, 2):.15g}%" if is_percentage else f"{value:.15g}"
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return str(value).replace("\xa0", " ").strip()


def _fill_merged(page: list[Cells], merges: Iterable[Merge]) -> None:
    """A merged cell belongs to all its rows. A roll stays single, since its rows are one result."""
    for (top, column), (bottom, _) in merges:
        text = "".join(page[top][column : column + 1]) if top < len(page) else ""
        if text and not is_roll(text):
            for cells in filter(any, page[top + 1 : bottom + 1]):
                cells[column] = text
