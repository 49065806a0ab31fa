"""Any file of text that is nothing else is taken for tables."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from narrator_desk.exchange.file_reading import decode_text
from narrator_desk.exchange.importer_interface import OnProgress
from narrator_desk.exchange.tables import delimited, markdown
from narrator_desk.exchange.tables.imported_tables import ImportedTables
from narrator_desk.exchange.tables.table_detection import check_extent

_UTF_16 = BOM_UTF16_LE, BOM_UTF16_BE
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_SECOND_LINE = re.compile(rb"[\r\n][^\S\r\n]*\S")
_PROGRAM_DATA = re.compile(
    rb"(?i)[^!-~]*(?://.*\s*)*"
    rb'(?:\{\s*["}\\]|\{\s*$|\[\s*[\]{"]|\[\s*\d+\s*,|<[?!]|<html|<svg|%PDF)'
)


def recognises(data: bytes) -> bool:
    head = data[:4096].replace(b"\0", b"") if data.startswith(_UTF_16) else data[:4096]
    is_text = data.startswith(_UTF_16) or not _CONTROL.search(head)
    return is_text and not _PROGRAM_DATA.match(head) and bool(_SECOND_LINE.search(data))


def read(data: bytes, name: str, progress: OnProgress) -> ImportedTables:
    text = decode_text(data).replace("\r\n", "\n").replace("\r", "\n")
    check_extent(text.count("\n"), max(map(text.count, delimited.SEPARATORS)))
    text = text.replace("\xa0", " ").rstrip("\x1a")
    reader = markdown if markdown.recognises(text) else delimited
    return ImportedTables(name, reader.read(text, name))
