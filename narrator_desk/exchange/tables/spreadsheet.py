"""Excel and OpenDocument workbooks. Each sheet is a page of cells."""

import io
import re
from datetime import date
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from narrator_desk.exchange.importing import Progress, check_size
from narrator_desk.exchange.tables import merged
from narrator_desk.exchange.tables.found import Found
from narrator_desk.exchange.tables.imported import ImportedTables
from narrator_desk.exchange.tables.page import TOO_LARGE, check_extent, tables_on
from narrator_desk.refusal import Refusal

_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha) ?\d+")
_ODS = b"opendocument.spreadsheet"
_PARTS = b"xl/workbook.", _ODS


def recognises(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "Workbook".encode("utf-16-le") in data
    return data.startswith(b"PK\x03\x04") and any(part in data for part in _PARTS)


def read(data: bytes, name: str, progress: Progress) -> ImportedTables:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    found: list[Found] = []
    is_ods = _ODS in data and b"content.xml" in data
    try:
        if data.startswith(b"PK"):
            check_size(sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        ods_merges = merged.of_opendocument(data) if is_ods else {}
        for number, sheet in enumerate(book.sheets_metadata):
            progress(number / len(book.sheet_names))
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=not is_ods)
            rows, columns = (last + 1 for last in cells.end or (0, 0))
            check_extent(rows, rows * columns)
            values = cells.to_python(skip_empty_area=False)
            page = [[_shown(value) for value in row] for row in values]
            merges = ods_merges.get(sheet.name) if is_ods else cells.merged_cell_ranges
            merged.fill(page, merges or ())
            for each in tables_on(page, name if _UNNAMED.fullmatch(sheet.name) else sheet.name):
                each.likely &= sheet.visible == SheetVisibleEnum.Visible
                found.append(each)
    except (CalamineError, BadZipFile, ParseError, ValueError) as error:
        # Calamine has one exception for this and for damage, so only its words tell them apart.
        if "Cell limit exceeded" in str(error):
            raise Refusal(f"{TOO_LARGE} Look for a stray cell far from the rest.") from error
        raise Refusal(f"This spreadsheet is damaged or has a password: {error}.") from error
    return ImportedTables(name, found)


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return str(value).replace("\xa0", " ").strip()
