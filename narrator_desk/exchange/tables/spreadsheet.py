"""Excel and OpenDocument workbooks. Each sheet is a page of cells."""

import io
import re
import struct
from collections.abc import Iterable, Sequence
from datetime import date
from fractions import Fraction
from unicodedata import normalize
from xml.etree.ElementTree import ParseError
from zipfile import ZipFile

from narrator_desk.exchange.file_reading import ZIP_DAMAGE, check_size
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.exchange.tables.grid import Cells, Grid, HiddenCell, width
from narrator_desk.exchange.tables.imported_tables import ImportedTables
from narrator_desk.exchange.tables.page_splitting import grids_on
from narrator_desk.exchange.tables.rolls import is_roll
from narrator_desk.exchange.tables.table_from_grid import NOT_FOR_ROLLING
from narrator_desk.exchange.tables.workbook_binary import read_xls, read_xlsb
from narrator_desk.exchange.tables.workbook_xml import Merge, SheetDetails, read_ods, read_xlsx
from narrator_desk.refusal import Refusal

_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha) ?\d+")
_ABOUT = re.compile(r"(?i)read ?me|about|notes|info|instructions|credits|licen[cs]e|contents")
_HIDDEN_SHEET = "Its sheet is hidden, which makes its rows secret"
_PASSWORD = "This spreadsheet has a password. Save a copy without one, and import that."
_NO_FORMATS = "Numbers in xlsb lose their units and percent signs. Save it as xlsx to keep them."
_LOCKED = "EncryptedPackage".encode("utf-16-le")
_FORMAT_PART = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
    r"|(?P<number>(?i:general)|[0#?@][0#?.,]*(?:[eE][-+]0+|(?: [0#?]+)?/[0-9#?]+)?)|(.)"
)
_ODS = b"opendocument.spreadsheet"
_READERS = {"content.xml": read_ods, "xl/workbook.xml": read_xlsx, "xl/workbook.bin": read_xlsb}
_PARTS = b"xl/workbook.", _ODS
# The XML parser gives a LookupError for an encoding that it does not know.
_DAMAGE = (*ZIP_DAMAGE, ParseError, LookupError, struct.error, OSError)


def recognises(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "Workbook".encode("utf-16-le") in data or _LOCKED in data
    return data.startswith(b"PK\x03\x04") and any(part in data for part in _PARTS)


def read(data: bytes, name: str, progress: OnProgress) -> ImportedTables:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    grids: list[Grid] = []
    is_ods = _ODS in data and b"content.xml" in data
    try:
        by_sheet = {sheet.name: sheet for sheet in _details(data)}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for number, sheet in enumerate(book.sheets_metadata):
            progress(number / len(book.sheet_names))
            details = by_sheet.get(sheet.name, SheetDetails(sheet.name))
            shown = sheet.visible == SheetVisibleEnum.Visible
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=not is_ods)
            details.extend_to(*cells.end or (0, 0))
            page = _page(cells.to_python(skip_empty_area=False), details)
            _fill_merged(page, details.merges if is_ods else cells.merged_cell_ranges)
            _mark_hidden(page, details, shown)
            for grid in grids_on(page, name if _UNNAMED.fullmatch(sheet.name) else sheet.name):
                about = NOT_FOR_ROLLING if _ABOUT.fullmatch(sheet.name) else ""
                grid.unwanted = about if shown else _HIDDEN_SHEET
                grid.notices += [_NO_FORMATS] if b"xl/workbook.bin" in data else []
                grids.append(grid)
    except (CalamineError, *_DAMAGE) as error:
        locked = _LOCKED in data or "encrypted" in str(error)
        damage = f"This spreadsheet is damaged or has a password: {error}."
        raise Refusal(_PASSWORD if locked else damage) from error
    return ImportedTables(name, {"": grids.copy})


def _details(data: bytes) -> list[SheetDetails]:
    if not data.startswith(b"PK"):
        return [*read_xls(data)]
    with ZipFile(io.BytesIO(data)) as book:
        check_size(sum(part.file_size for part in book.infolist()))
        read = next((_READERS[part] for part in book.namelist() if part in _READERS), None)
        return [*read(book)] if read else []


def _mark_hidden(page: list[Cells], details: SheetDetails, shown: bool) -> None:
    rows = _within(details.hidden_rows if shown else [range(len(page))], len(page))
    columns = _within(details.hidden_columns, width(page))
    blanked = {place for place, code in details.formats.items() if code == ";;;"}
    for row, cells in enumerate(page if rows or columns or blanked else ()):
        for column, cell in enumerate(cells):
            if row in rows or column in columns or (row, column) in blanked:
                cells[column] = HiddenCell(cell)


def _within(ranges: Iterable[range], size: int) -> set[int]:
    return {n for each in ranges for n in range(each.start, min(each.stop, size))}


def _page(values: Sequence[Sequence[object]], details: SheetDetails) -> list[Cells]:
    return [
        [
            "" if value == "" else _shown(value, details.formats.get((row, column), ""))
            for column, value in enumerate(line)
        ]
        for row, line in enumerate(values)
    ]


def _shown(value: object, code: str) -> str:
    if isinstance(value, float | int) and not isinstance(value, bool):
        return _formatted(value, code.partition(";")[0] or "0")
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return normalize("NFC", str(value)).replace("\xa0", " ").strip()


def _formatted(value: float, code: str) -> str:
    """With the words and signs of its format. It keeps its decimals, and gains no separators."""
    parts = [*_FORMAT_PART.finditer(code)]
    number = f"{value:.15g}"
    if any(part[5] == "%" for part in parts):
        number = f"{round(value * 100, 2):.15g}"
    elif (code_of := next((it["number"] for it in parts if it["number"]), "")).count("/"):
        below = code_of.partition("/")[2]
        exact = Fraction(abs(value)).limit_denominator(10 ** len(below) - 1)
        whole, rest = divmod(exact, 1) if " " in code_of else (0, exact)
        number = "-" * (value < 0) + (" ".join(str(it) for it in (whole, rest) if it) or "0")
    numbers = iter([number])
    words = (next(numbers, "") if it["number"] else "".join(it.groups("")) for it in parts)
    return "".join(words).replace("\xa0", " ").strip()


def _fill_merged(page: list[Cells], merges: Iterable[Merge]) -> None:
    """A merged cell belongs to all its rows. A roll stays single, since its rows are one result."""
    for (top, column), (bottom, _) in merges:
        text = "".join(page[top][column : column + 1]) if top < len(page) else ""
        if text and not is_roll(text):
            for cells in filter(any, page[top + 1 : bottom + 1]):
                cells[column] = text
