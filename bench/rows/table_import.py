"""Reading tables into a campaign, against splitting the file into cells or parsing its JSON."""

import csv
import io
import json
from collections.abc import Iterator
from pathlib import Path

from bench.measure import seconds, side_by_side
from bench.table import Row, Within
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import import_formats, new_campaigns
from narrator_desk.rules.registry import SYSTEMS

REAL_TABLES = Path(__file__).parents[3] / "shared" / "files" / "tables"


def _generated(count: int) -> bytes:
    lines = (f"{2 * n + 1}-{2 * n + 2},A wandering thing of kind {n}" for n in range(count))
    return "\n".join((f"d{2 * count},Result", *lines)).encode()


def _split(data: bytes) -> object:
    return json.loads(data) if data[:1] == b"{" else list(csv.reader(io.StringIO(data.decode())))


def _import(data: bytes) -> float:
    session = Session(new_campaigns.blank(SYSTEMS["mythlight"], "Bench"))

    def import_whole() -> object:
        found = import_formats.read(data, "table")
        return found.notices, session.apply("Import", found.edit)

    return seconds(import_whole)


def _row(name: str, data: bytes) -> Row:
    ours, baseline = side_by_side(lambda: _import(data), lambda: seconds(lambda: _split(data)))
    return Row(f"Import {name}", ours, "csv or json", baseline, Within(5, or_seconds=0.05))


def rows() -> Iterator[Row]:
    for count in 1_000, 10_000, 100_000:
        yield _row(f"a table of {count:,} rows", _generated(count))
    for path in sorted(REAL_TABLES.glob("*")):
        yield _row(f"tables/{path.stem}", path.read_bytes())
