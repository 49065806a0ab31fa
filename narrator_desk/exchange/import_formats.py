"""The formats that the desk imports, each known by its content."""

import re
from pathlib import Path

from narrator_desk.exchange import (
    import_catalogues,
    packs,
    picture_map_import,
    simple_calendar_import,
    uvtt_import,
    watabou_import,
)
from narrator_desk.exchange.file_reading import check_size, read_bytes, storable_name
from narrator_desk.exchange.import_characters import SheetReader
from narrator_desk.exchange.importer_interface import Format, Import, OnProgress
from narrator_desk.exchange.tables import foundry, plain_text, spreadsheet
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import SYSTEMS
from narrator_desk.store.folder import campaign_folder_of

FORMATS: tuple[Format, ...] = (
    packs,
    picture_map_import,
    uvtt_import,
    watabou_import,
    simple_calendar_import,
    *(SheetReader(system, sheet) for system in SYSTEMS.values() for sheet in system.sheets),
    foundry,
    spreadsheet,
    import_catalogues,
    plain_text,
)
"""The first that recognises a file reads it."""
_FENCED = re.compile(rb"(?s)(?:\xef\xbb\xbf)?\s*```\w*\r?\n(.*\n)```\s*")
"""How a chat or a forum wraps what is copied from it."""


def read(data: bytes, name: str, progress: OnProgress = float) -> Import:
    check_size(len(data))
    if fenced := _FENCED.fullmatch(data):
        data = fenced[1]
    if not data:
        raise Refusal("The file is empty.")
    for format in FORMATS:
        if format.recognises(data):
            return format.read(data, name, progress)
    raise Refusal(
        "The desk does not know this kind of file. It imports character sheets exported as JSON, "
        "catalogues, Universal VTT maps, Watabou dungeons, pictures, Simple Calendar’s calendars, "
        "and tables from Foundry, Markdown, spreadsheets and text of two lines or more."
    )


def read_file(path: Path, progress: OnProgress = float) -> Import:
    if campaign_folder_of(path):
        raise Refusal("This is a whole campaign. Choose Campaign, Open campaign.")
    if path.is_dir():
        return import_catalogues.read_folder(path, progress)
    return read(read_bytes(path), storable_name(path.stem), progress)
