"""Excel and OpenDocument workbooks. Each sheet is a page of cells."""

import io
import re
import struct
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from xml.etree.ElementTree import ParseError
from zipfile import ZipFile

from narrator_desk.exchange.decoding import ZIP_DAMAGE
from narrator_desk.exchange.importer import OnProgress, check_size
from narrator_desk.exchange.tables import binary_workbooks, merged_cells
from narrator_desk.exchange.tables.column_roles import HiddenCell
from narrator_desk.exchange.tables.found_table import FoundTable
from narrator_desk.exchange.tables.imported_tables import ImportedTables
from narrator_desk.exchange.tables.table_detection import tables_on
from narrator_desk.exchange.tables.table_from_cells import Cells
from narrator_desk.exchange.tables.workbook_xml import SheetDetails, sheet_details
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
        surveyed = _surveyed(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        surveyed = surveyed or dict(zip(book.sheet_names, _binary_surveys(data), strict=False))
        for number, sheet in enumerate(book.sheets_metadata):
            progress(number / len(book.sheet_names))
            survey = surveyed.get(sheet.name, SheetDetails(sheet.name))
            survey.name, shown = sheet.name, sheet.visible == SheetVisibleEnum.Visible
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=not is_ods)
            survey.reach(*cells.end or (0, 0))
            page = _page(cells.to_python(skip_empty_area=False), survey)
            merged_cells.fill(page, survey.merges if is_ods else cells.merged_cell_ranges)
            _mark_hidden(page, survey, shown)
            for each in tables_on(page, name if _UNNAMED.fullmatch(sheet.name) else sheet.name):
                found.append(each if shown else replace(each, likely=False, unlikely=_HIDDEN_SHEET))
    except (CalamineError, *_DAMAGE) as error:
        raise Refusal(f"This spreadsheet is damaged or has a password: {error}.") from error
    return ImportedTables(name, found)


def _surveyed(data: bytes) -> dict[str, SheetDetails]:
    if not data.startswith(b"PK"):
        return {}
    with ZipFile(io.BytesIO(data)) as book:
        check_size(sum(part.file_size for part in book.infolist()))
        return sheet_details(book)


def _binary_surveys(data: bytes) -> list[SheetDetails]:
    if not data.startswith(b"PK"):
        return binary_workbooks.of_xls(data)
    with ZipFile(io.BytesIO(data)) as book:
        return binary_workbooks.of_xlsb(book) if "xl/workbook.bin" in book.namelist() else []


def _mark_hidden(page: list[Cells], survey: SheetDetails, shown: bool) -> None:
    width = max(map(len, page), default=0)
    rows = {n for span in survey.hidden_rows for n in range(span.start, min(span.stop, len(page)))}
    columns = {
        n for span in survey.hidden_columns for n in range(span.start, min(span.stop, width))
    }
    if shown and not (rows or columns or survey.blanked):
        return
    for row, cells in enumerate(page):
        for column, cell in enumerate(cells):
            if not shown or row in rows or column in columns or (row, column) in survey.blanked:
                cells[column] = HiddenCell(cell)


def _page(values: Sequence[Sequence[object]], survey: SheetDetails) -> list[Cells]:
    return [
        [
            "" if value == "" else _shown(value, (row, column) in survey.percentages)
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
