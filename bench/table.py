"""A measurement beside its baseline, its target, and how the two are printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, quantiles
from typing import Literal

FRAME = 0.016


@dataclass(frozen=True)
class Within:
    """At most this many times the baseline, or else at most `or_seconds`."""

    times: float
    or_seconds: float = 0

    def __str__(self) -> str:
        alternative = f" or {self.or_seconds * 1000:g} ms" if self.or_seconds else ""
        return f"within {self.times:g}x{alternative}"

    def ratio(self, ours: float, baseline: float) -> str:
        return f"{ours / baseline:.2f}x"

    def met(self, ours: float, baseline: float) -> bool:
        return ours <= max(self.times * baseline, self.or_seconds)


@dataclass(frozen=True)
class Faster:
    """At least this many times faster than the baseline."""

    times: float

    def __str__(self) -> str:
        return f"{self.times:g}x faster"

    def ratio(self, ours: float, baseline: float) -> str:
        return f"{baseline / ours:.1f}x faster"

    def met(self, ours: float, baseline: float) -> bool:
        return ours * self.times <= baseline


@dataclass(frozen=True)
class Row:
    """One line of the table. `against` names the baseline."""

    work: str
    ours: float
    against: str
    baseline: float
    target: Within | Faster
    unit: Literal["seconds", "bytes"] = "seconds"

    def __str__(self) -> str:
        return _line(
            self.work,
            self._figure(self.ours),
            self._figure(self.baseline),
            self.against,
            self.target.ratio(self.ours, self.baseline),
            str(self.target),
            "met" if self.target.met(self.ours, self.baseline) else "MISSED",
        )

    def _figure(self, amount: float) -> str:
        if self.unit == "bytes":
            return f"{amount / 1e6:.0f} MB"
        return f"{amount * 1e6:.0f} us" if amount < 0.001 else f"{amount * 1000:.1f} ms"


def frame_rows(work: str, seconds: Sequence[float]) -> list[Row]:
    """Judge a gesture: its median within one frame, and its 95th percentile within two."""
    slow = quantiles(seconds, n=20, method="inclusive")[-1]
    return [
        Row(f"{work}, median", median(seconds), "a frame", FRAME, Within(1)),
        Row(f"{work}, 95th percentile", slow, "a frame", FRAME, Within(2)),
    ]


def _line(*cells: str) -> str:
    # Fixed widths let each row be printed as soon as it is measured.
    return "{:<48} {:>9} {:>9} {:<16} {:>13}  {:<18} {}".format(*cells)


HEADING = _line("Work", "Ours", "Baseline", "", "Ratio", "Target", "Result")
