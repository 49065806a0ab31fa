"""Excel and OpenDocument workbooks. Each sheet is a page of cells."""

import io
import re
from datetime import date

from narrator_desk.exchange.importing import Progress
from narrator_desk.exchange.tables.found import Found
from narrator_desk.exchange.tables.imported import ImportedTables
from narrator_desk.exchange.tables.page import tables_on
from narrator_desk.refusal import Refusal

_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha) ?\d+")
_PARTS = b"xl/workbook.", b"opendocument.spreadsheet"


def recognises(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "Workbook".encode("utf-16-le") in data
    return data.startswith(b"PK\x03\x04") and any(part in data for part in _PARTS)


def read(data: bytes, name: str, progress: Progress) -> ImportedTables:
    from python_calamine import CalamineError, CalamineWorkbook

    found: list[Found] = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for number, sheet in enumerate(book.sheet_names):
            progress(number / len(book.sheet_names))
            cells = book.get_sheet_by_name(sheet, load_merged_cells=False)
            values = cells.to_python(skip_empty_area=False)
            page = [[_shown(value) for value in row] for row in values]
            found += tables_on(page, name if _UNNAMED.fullmatch(sheet) else sheet)
    except CalamineError as error:
        raise Refusal(f"This spreadsheet is damaged or has a password: {error}.") from error
    return ImportedTables(name, found)


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return f"{value:%Y-%m-%d}" if isinstance(value, date) else str(value).strip()
