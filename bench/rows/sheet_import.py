"""Reading a character sheet into a campaign, against parsing its JSON and decoding its portrait."""

import base64
import io
import json
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from bench.measure import seconds, side_by_side
from bench.table import Row, Within
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import import_formats, new_campaigns
from narrator_desk.rules.registry import SYSTEMS

REAL_SHEETS = Path(__file__).parents[3] / "shared" / "files" / "sheets"


def generated(items: int = 100) -> bytes:
    sheet = {
        "charName": "Generated",
        "charLevel": "8",
        "weapons": [{"name": f"Sword {n}", "attack": "+2", "damage": "2 slash"} for n in range(6)],
        "inventory_items": [{"name": f"Item {n}", "weight": "1"} for n in range(items)],
    }
    return json.dumps(sheet).encode()


def _decode(data: bytes) -> None:
    if url := json.loads(data).get("portraitDataUrl"):
        Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).load()


def _import(data: bytes) -> float:
    session = Session(new_campaigns.blank(SYSTEMS["mythlight"], "Bench"))
    return seconds(lambda: session.apply("Import", import_formats.read(data, "sheet").edit))


def _row(name: str, data: bytes) -> Row:
    ours, baseline = side_by_side(lambda: _import(data), lambda: seconds(lambda: _decode(data)))
    return Row(f"Import {name}", ours, "json and Pillow", baseline, Within(5, or_seconds=0.05))


def rows() -> Iterator[Row]:
    yield _row("a generated sheet", generated())
    for path in sorted(REAL_SHEETS.glob("*/*")):
        yield _row(f"{path.parent.name}/{path.stem}", path.read_bytes())
