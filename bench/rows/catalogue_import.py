"""Reading a catalogue into a campaign, against parsing its JSON."""

import json
from collections.abc import Iterator
from pathlib import Path

from bench.measure import seconds, side_by_side
from bench.table import Row, Within
from narrator_desk.campaign.session import Session
from narrator_desk.exchange import import_formats, new_campaigns
from narrator_desk.rules.registry import SYSTEMS

REAL_CATALOGUES = Path(__file__).parents[3] / "shared" / "files" / "catalogues"


def generated(spells: int = 300) -> bytes:
    spell = {
        "Cost": "1",
        "Range": "6 units, 2 unit radius",
        "Description": "Deals 2 Fire Damage.<br>They must roll [Reflex] to resist.",
        "Upcast": "Increase the damage by +1.",
    }
    return json.dumps(
        [{"ID": f"S{n}", "Name": f"Spell {n}", **spell} for n in range(spells)]
    ).encode()


def _row(name: str, data: bytes) -> Row:
    def stock() -> float:
        session = Session(new_campaigns.blank(SYSTEMS["mythlight"], "Bench"))
        return seconds(lambda: session.apply("Import", import_formats.read(data, name).edit))

    ours, baseline = side_by_side(stock, lambda: seconds(lambda: json.loads(data)))
    return Row(f"Import {name}", ours, "json", baseline, Within(5, or_seconds=0.05))


def rows() -> Iterator[Row]:
    yield _row("a generated catalogue", generated())
    for path in sorted(REAL_CATALOGUES.glob("*/*.json")):
        yield _row(f"{path.parent.name}/{path.stem}", path.read_bytes())
