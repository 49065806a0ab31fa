"""The hidden rows and columns of Excel's binary workbooks, which their reader does not tell.

The layouts are those of Microsoft's [MS-CFB], [MS-XLS] and [MS-XLSB].
"""

import struct
from collections import namedtuple
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from narrator_desk.exchange.tables.workbook_xml import SheetDetails

_LAST_SECTOR, _MINI_SECTOR, _DIRECTORY_ENTRY = 0xFFFFFFFA, 64, 128
_BOF, _EOF, _SHEET, _XLSB_SHEET = 0x809, 0x0A, 0x85, 156
_Layout = namedtuple("_Layout", "columns_record columns_format row_record row_format row_hidden")
_XLS = _Layout(0x7D, "<HHH2xB", 0x208, "<H10xB", 0x20)
_XLSB = _Layout(60, "<III4xB", 0, "<I7xB", 0x10)


def read_xls(data: bytes) -> list[SheetDetails]:
    """In the order of the sheets, which is all that tells them apart here."""
    book = _stream(data, "Workbook")
    starts = [_numbers(body[:4])[0] for kind, body in _records(book, 0) if kind == _SHEET]
    return [_details(_records(book, start), _XLS) for start in starts]


def read_xlsb(book: ZipFile) -> list[SheetDetails]:
    """In the order of the sheets."""
    links = fromstring(book.read("xl/_rels/workbook.bin.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    sheets = []
    for kind, body in _xlsb_records(book.read("xl/workbook.bin")):
        if kind == _XLSB_SHEET:
            (length,) = _numbers(body[8:12])
            target = targets[body[12 : 12 + 2 * length].decode("utf-16-le")]
            part = book.read(f"xl/{target.removeprefix('/xl/')}")
            sheets.append(_details(_xlsb_records(part), _XLSB))
    return sheets


def _details(records: Iterable[tuple[int, bytes]], layout: _Layout) -> SheetDetails:
    sheet = SheetDetails("")
    for kind, body in records:
        if kind == layout.columns_record:
            first, last, width, flags = struct.unpack_from(layout.columns_format, body)
            sheet.hidden_columns += [range(first, last + 1)] if flags & 1 or not width else []
        elif kind == layout.row_record:
            row, flags = struct.unpack_from(layout.row_format, body)
            sheet.hidden_rows += [range(row, row + 1)] if flags & layout.row_hidden else []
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
    shift, directory, least, mini_links, more = struct.unpack_from("<H16xI4xII4xI", file, 30)
    size = 1 << min(shift, 12)
    sectors = _cut(file, size)[1:]
    link_sectors = list(_numbers(file[76:512]))
    while more < _LAST_SECTOR and len(link_sectors) < len(sectors):
        *listed, more = _numbers(sectors[more])
        link_sectors += listed
    wanted = link_sectors[: len(sectors)]
    links = _numbers(b"".join(sectors[n] for n in wanted if n < len(sectors)))
    entries = _cut(_chain(sectors, links, directory), _DIRECTORY_ENTRY)
    named = [each for each in entries if each.startswith(f"{name}\0".encode("utf-16-le"))]
    start, length = _numbers(named[0][116:124])
    if length < least:
        small = _chain(sectors, links, _numbers(entries[0][116:120])[0])
        links = _numbers(_chain(sectors, links, mini_links))
        sectors = _cut(small, _MINI_SECTOR)
    return _chain(sectors, links, start)[:length]


def _chain(sectors: Sequence[bytes], links: Sequence[int], number: int) -> bytes:
    found: list[bytes] = []
    while number < len(sectors) and len(found) < len(sectors):
        found.append(sectors[number])
        number = links[number]
    return b"".join(found)


def _numbers(data: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f"<{len(data) // 4}I", data)


def _cut(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]
