"""Excel and OpenDocument workbooks. Each sheet is a page of cells."""

import io
import re
from collections.abc import Sequence
from datetime import date
from xml.etree.ElementTree import ParseError
from zipfile import ZipFile

from narrator_desk.exchange.decoding import ZIP_DAMAGE
from narrator_desk.exchange.importing import Progress, check_size
from narrator_desk.exchange.tables import merged
from narrator_desk.exchange.tables.found import Found
from narrator_desk.exchange.tables.grid import Cells
from narrator_desk.exchange.tables.imported import ImportedTables
from narrator_desk.exchange.tables.page import tables_on
from narrator_desk.exchange.tables.survey import Survey, surveys
from narrator_desk.refusal import Refusal

_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha) ?\d+")
_ODS = b"opendocument.spreadsheet"
_PARTS = b"xl/workbook.", _ODS
# The XML parser gives a LookupError for an encoding that it does not know.
_DAMAGE = (*ZIP_DAMAGE, ParseError, LookupError)


def recognises(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "Workbook".encode("utf-16-le") in data
    return data.startswith(b"PK\x03\x04") and any(part in data for part in _PARTS)


def read(data: bytes, name: str, progress: Progress) -> ImportedTables:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    found: list[Found] = []
    is_ods = _ODS in data and b"content.xml" in data
    try:
        surveyed = _surveyed(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for number, sheet in enumerate(book.sheets_metadata):
            progress(number / len(book.sheet_names))
            survey = surveyed.get(sheet.name, Survey(sheet.name))
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=not is_ods)
            survey.reach(*cells.end or (0, 0))
            page = _page(cells.to_python(skip_empty_area=False), survey)
            merged.fill(page, survey.merges if is_ods else cells.merged_cell_ranges)
            for each in tables_on(page, name if _UNNAMED.fullmatch(sheet.name) else sheet.name):
                each.likely &= sheet.visible == SheetVisibleEnum.Visible
                found.append(each)
    except (CalamineError, *_DAMAGE) as error:
        raise Refusal(f"This spreadsheet is damaged or has a password: {error}.") from error
    return ImportedTables(name, found)


def _surveyed(data: bytes) -> dict[str, Survey]:
    if not data.startswith(b"PK"):
        return {}
    with ZipFile(io.BytesIO(data)) as book:
        check_size(sum(part.file_size for part in book.infolist()))
        return surveys(book)


def _page(values: Sequence[Sequence[object]], survey: Survey) -> list[Cells]:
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
