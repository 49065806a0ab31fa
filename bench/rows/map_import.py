"""Reading a map, against parsing its JSON and decoding its picture."""

import base64
import io
import json
import random
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from bench import scenes
from bench.measure import seconds, side_by_side
from bench.table import Row, Within
from narrator_desk.exchange import uvtt_import, watabou_import

REAL_MAPS = Path(__file__).parents[3] / "shared" / "files" / "maps"


def _generated() -> bytes:
    rng = random.Random(1)
    starts = [(rng.randrange(30), rng.randrange(30)) for _ in range(300)]
    file = {
        "resolution": {"map_size": {"x": 30, "y": 30}},
        "line_of_sight": [
            [{"x": x, "y": y}, {"x": x + rng.random(), "y": y + 1}] for x, y in starts
        ],
        "image": base64.b64encode(scenes.picture(3000)).decode(),
    }
    return json.dumps(file).encode()


def _decode(data: bytes) -> None:
    if image := json.loads(data).get("image"):
        Image.open(io.BytesIO(base64.b64decode(image))).load()


def _row(name: str, data: bytes) -> Row:
    read = uvtt_import.read if uvtt_import.recognises(data) else watabou_import.read
    ours, baseline = side_by_side(
        lambda: seconds(lambda: read(data, name, float)), lambda: seconds(lambda: _decode(data)), 3
    )
    times = 2 if json.loads(data).get("image") else 5
    return Row(f"Import {name}", ours, "json and Pillow", baseline, Within(times, or_seconds=0.05))


def rows() -> Iterator[Row]:
    yield _row("a generated map", _generated())
    for path in sorted(REAL_MAPS.glob("*")):
        yield _row(path.stem, path.read_bytes())
