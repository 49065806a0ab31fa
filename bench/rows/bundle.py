"""The bundle's start beside the same start from source, once `dev.py package` has built it."""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.measure import output, seconds, side_by_side
from bench.table import Row, Within

_ROOT = Path(__file__).parents[2]
_BUNDLED = _ROOT / "build" / "bundle" / "narrator-desk" / "narrator-desk"


def rows() -> Iterator[Row]:
    if not _BUNDLED.exists():
        return
    with tempfile.TemporaryDirectory() as scratch:
        sample = Path(scratch, "sample")
        output([_BUNDLED, "new", sample, "--sample"])

        def first_frame(*program: str | Path) -> float:
            # A bitmap, so that compressing a picture is no part of either time.
            drawing = "screenshot", sample, Path(scratch, "desk.bmp")
            return seconds(partial(output, [*program, *drawing]))

        from_source = partial(first_frame, sys.executable, "-m", "narrator_desk")
        ours, baseline = side_by_side(partial(first_frame, _BUNDLED), from_source, 9)
        yield Row("Start, the bundle", ours, "from source", baseline, Within(1.2))
