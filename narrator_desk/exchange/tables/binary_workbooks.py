"""The hidden rows and columns of Excel's binary workbooks, which their reader does not tell.

The layouts are those of Microsoft's [MS-CFB], [MS-XLS] and [MS-XLSB].
"""

import struct
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from narrator_desk.exchange.tables.workbook_xml import SheetDetails

_LAST_SECTOR, _MINI_SECTOR, _DIRECTORY_ENTRY = 0xFFFFFFFA, 64, 128
_BOF, _EOF, _SHEET, _COLUMNS, _ROW = 0x809, 0x0A, 0x85, 0x7D, 0x208
_XLSB_SHEET, _XLSB_COLUMNS, _XLSB_ROW = 156, 60, 0


def of_xls(data: bytes) -> list[SheetDetails]:
    """In the order of the sheets, which is all that tells them apart here."""
    book = _stream(data, "Workbook")
    starts = [_numbers(body[:4])[0] for kind, body in _records(book, 0) if kind == _SHEET]
    return [_xls_sheet(book, start) for start in starts]


def of_xlsb(book: ZipFile) -> list[SheetDetails]:
    """In the order of the sheets."""
    links = fromstring(book.read("xl/_rels/workbook.bin.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    sheets = []
    for kind, body in _xlsb_records(book.read("xl/workbook.bin")):
        if kind == _XLSB_SHEET:
            (length,) = _numbers(body[8:12])
            target = targets[body[12 : 12 + 2 * length].decode("utf-16-le")]
            sheets.append(_xlsb_sheet(book.read(f"xl/{target.removeprefix('/xl/')}")))
    return sheets


def _xls_sheet(book: bytes, start: int) -> SheetDetails:
    sheet = SheetDetails("")
    for kind, body in _records(book, start):
        if kind == _COLUMNS:
            first, last, width, flags = struct.unpack_from("<HHH2xB", body)
            sheet.hidden_columns += [range(first, last + 1)] if flags & 1 or not width else []
        elif kind == _ROW:
            row, flags = struct.unpack_from("<H10xB", body)
            sheet.hidden_rows += [range(row, row + 1)] if flags & 0x20 else []
    return sheet


def _xlsb_sheet(part: bytes) -> SheetDetails:
    sheet = SheetDetails("")
    for kind, body in _xlsb_records(part):
        if kind == _XLSB_COLUMNS:
            first, last, width, flags = struct.unpack_from("<III4xB", body)
            sheet.hidden_columns += [range(first, last + 1)] if flags & 1 or not width else []
        elif kind == _XLSB_ROW:
            row, flags = struct.unpack_from("<I7xB", body)
            sheet.hidden_rows += [range(row, row + 1)] if flags & 0x10 else []
    return sheet


def _records(book: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """Those of the part that begins here. A chart on a sheet is a part within it."""
    depth = 0
    while at + 4 <= len(book):
        kind, length = struct.unpack_from("<HH", book, at)
        yield kind, book[at + 4 : (at := at + 4 + length)]
        if not (depth := depth + (kind == _BOF) - (kind == _EOF)):
            return


def _xlsb_records(part: bytes) -> Iterator[tuple[int, bytes]]:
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


def _stream(file: bytes, name: str) -> bytes:
    """One stream of a compound file, which keeps each in a chain of sectors."""
    shift, directory, least, mini_table, more = struct.unpack_from("<H16xI4xII4xI", file, 30)
    size = 1 << min(shift, 12)
    sectors = [file[at : at + size] for at in range(size, len(file), size)]
    homes = list(_numbers(file[76:512]))
    while more < _LAST_SECTOR and len(homes) < len(sectors):
        *listed, more = _numbers(sectors[more])
        homes += listed
    table = _numbers(b"".join(sectors[n] for n in homes[: len(sectors)] if n < len(sectors)))
    listing = _chain(sectors, table, directory)
    entries = [
        listing[at : at + _DIRECTORY_ENTRY] for at in range(0, len(listing), _DIRECTORY_ENTRY)
    ]
    named = [each for each in entries if each.startswith(f"{name}\0".encode("utf-16-le"))]
    start, length = _numbers(named[0][116:124])
    if length < least:
        small = _chain(sectors, table, _numbers(entries[0][116:120])[0])
        table = _numbers(_chain(sectors, table, mini_table))
        sectors = [small[at : at + _MINI_SECTOR] for at in range(0, len(small), _MINI_SECTOR)]
    return _chain(sectors, table, start)[:length]


def _chain(sectors: Sequence[bytes], table: Sequence[int], number: int) -> bytes:
    found: list[bytes] = []
    while number < len(sectors) and len(found) < len(sectors):
        found.append(sectors[number])
        number = table[number]
    return b"".join(found)


def _numbers(data: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f"<{len(data) // 4}I", data)
