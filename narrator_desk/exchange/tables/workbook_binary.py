"""What the reader of Excel's binary workbooks does not tell: what is hidden, and formats.

The layout of xlsb is that of Microsoft's [MS-XLSB].
"""

import io
import struct
from collections.abc import Iterator
from zipfile import ZipFile

from narrator_desk.exchange.tables.workbook_xml import SheetDetails, parts_of

_OPTIONS = {"formatting_info": True, "ragged_rows": True, "ignore_workbook_corruption": True}
_SHEET, _COLUMNS, _ROW = 156, 60, 0


def read_xls(data: bytes) -> Iterator[SheetDetails]:
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **_OPTIONS)
    except Exception as error:  # It meets damage with errors of every kind.
        raise ValueError(error) from error
    codes = [book.format_map[style.format_key].format_str or "" for style in book.xf_list]
    for each in book.sheets():
        sheet = SheetDetails(each.name)
        columns = (n for n, it in each.colinfo_map.items() if it.hidden or not it.width)
        sheet.hidden_columns = [range(n, n + 1) for n in columns]
        sheet.hidden_rows = [range(n, n + 1) for n, it in each.rowinfo_map.items() if it.hidden]
        for row, cells in enumerate(each.get_rows()):
            sheet.formats |= {
                (row, n): codes[it.xf_index] for n, it in enumerate(cells) if it.value
            }
        yield sheet


def read_xlsb(book: ZipFile) -> Iterator[SheetDetails]:
    parts = parts_of(book, "workbook.bin")
    for kind, body in _records(book.read("xl/workbook.bin")):
        if kind == _SHEET:
            end = 12 + 2 * struct.unpack_from("<I", body, 8)[0]
            part = parts[body[12:end].decode("utf-16-le")]
            yield _hidden_in(book.read(part), body[end + 4 :].decode("utf-16-le"))


def _hidden_in(part: bytes, name: str) -> SheetDetails:
    sheet = SheetDetails(name)
    for kind, body in _records(part):
        if kind == _COLUMNS:
            first, last, width, flags = struct.unpack_from("<III4xB", body)
            sheet.hidden_columns += [range(first, last + 1)] if flags & 1 or not width else []
        elif kind == _ROW:
            row, flags = struct.unpack_from("<I7xB", body)
            sheet.hidden_rows += [range(row, row + 1)] if flags & 0x10 else []
    return sheet


def _records(part: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0

    def number() -> int:
        nonlocal at
        value = 0
        for shift in range(0, 28, 7):
            value, at = value | (part[at] & 0x7F) << shift, at + 1
            if part[at - 1] < 0x80:
                break
        return value

    while at < len(part):
        kind, length = number(), number()
        yield kind, part[at : (at := at + length)]
