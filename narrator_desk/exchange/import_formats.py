"""The formats that the desk imports, each known by its content."""

import re
from collections.abc import Iterable
from pathlib import Path

from narrator_desk.exchange import (
    import_catalogues,
    packs,
    picture_map_import,
    simple_calendar_import,
    uvtt_import,
    watabou_import,
)
from narrator_desk.exchange.file_reading import check_size, decode_text, read_bytes, storable_name
from narrator_desk.exchange.import_characters import SheetReader
from narrator_desk.exchange.importer_interface import Format, Import, OnProgress, WithNotice
from narrator_desk.exchange.tables import foundry, plain_text, spreadsheet
from narrator_desk.exchange.vault import reading as vault
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store.folder import campaign_folder_of

BINARY_FORMATS: tuple[Format, ...] = (
    packs,
    picture_map_import,
    spreadsheet,
    vault,
    import_catalogues.ZIP,
)
TEXT_FORMATS: tuple[Format, ...] = (
    uvtt_import,
    watabou_import,
    simple_calendar_import,
    *(SheetReader(system, sheet) for system in SYSTEMS.values() for sheet in system.sheets),
    foundry,
    import_catalogues,
    plain_text,
)
"""The first that recognises a file reads it. These are given it in UTF-8, whatever it was in."""
_FENCED = re.compile(r"(?s)\s*```\w*\r?\n(.*\n)```\s*")
"""How a chat or a forum wraps what is copied from it."""


def read(data: bytes, name: str, progress: OnProgress = float, path: Path | None = None) -> Import:
    """A note looks for its pictures around its `path`."""
    check_size(len(data))
    if not data:
        raise Refusal("The file is empty.")
    if format := _recognising(BINARY_FORMATS, data):
        return format.read(data, name, progress)
    text, notice = decode_text(data.removesuffix(b"\x1a"))  # How DOS ended a file.
    data = (fenced[1] if (fenced := _FENCED.fullmatch(text)) else text).encode(errors="replace")
    del text  # A map's can be hundreds of megabytes.
    format = _recognising(TEXT_FORMATS, data)
    found = vault.read_note(data, name, path) if format in (None, plain_text) else None
    if format and not found:
        found = format.read(data, name, progress)
    if found:
        return WithNotice(found, notice) if notice else found
    raise Refusal(
        "The desk does not know this kind of file. It imports character sheets exported as JSON, "
        "catalogues, Universal VTT maps, Watabou dungeons, pictures, Simple Calendar’s calendars, "
        "notes, and tables from Foundry, Markdown, spreadsheets and text of two lines or more."
    )


def _recognising(formats: Iterable[Format], data: bytes) -> Format | None:
    return next((format for format in formats if format.recognises(data)), None)


def read_file(path: Path, progress: OnProgress = float) -> Import:
    if campaign_folder_of(path):
        raise Refusal("This is a whole campaign. Choose Campaign, Open campaign.")
    if path.is_dir():
        return vault.read_folder(path, progress)
    return read(read_bytes(path), storable_name(path.stem), progress, path)
