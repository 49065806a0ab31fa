"""Which monitor is the players', and how large it really is."""

import math
from urllib.parse import quote

from PySide6.QtGui import QGuiApplication, QScreen

from narrator_desk.refusal import Refusal
from narrator_desk.ui.core.settings import Settings

TILES = {"1 inch": 1.0, "25 mm": 25 / 25.4}
"""The side of a tile for real miniatures, in inches."""
_DIAGONALS = 7, 200


class Monitors:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def place(self, own: QScreen, monitor: QScreen | None, full: bool) -> tuple[QScreen, bool]:
        """Where to open, and whether full screen. Unasked, it never covers the desk's monitor."""
        if monitor:
            self._settings.put("players/monitor", _key(monitor))
            self._settings.put("players/window", "full" if full else "movable")
            return monitor, full
        others = other_displays(own)
        last = self._settings.text("players/monitor")
        others.sort(key=lambda each: _key(each) != last)
        movable = self._settings.text("players/window") == "movable"
        if not others or (movable and _key(own) == last):
            return own, False
        return others[0], not movable

    @property
    def tile(self) -> str:
        chosen = self._settings.text("players/tile")
        return chosen if chosen in TILES else next(iter(TILES))

    def set_tile(self, tile: str) -> None:
        self._settings.put("players/tile", tile)

    @property
    def miniatures(self) -> bool:
        return self._settings.text("players/scale") == "miniatures"

    def set_miniatures(self, on: bool) -> None:
        self._settings.put("players/scale", "miniatures" if on else "free")

    def diagonal(self, monitor: QScreen) -> float | None:
        """As the narrator gave it, since what a TV reports of itself is often wrong."""
        try:
            return read_diagonal(self._settings.text(f"players/diagonals/{_key(monitor)}"))
        except Refusal:
            return None

    def set_diagonal(self, monitor: QScreen, inches: float | None) -> None:
        self._settings.put(f"players/diagonals/{_key(monitor)}", str(inches or ""))

    def real_tile(self, monitor: QScreen) -> float | None:
        """The side of a miniature's tile in the monitor's own pixels, at any display scaling."""
        diagonal = self.diagonal(monitor)
        return math.hypot(*_pixels(monitor)) / diagonal * TILES[self.tile] if diagonal else None


def other_displays(own: QScreen) -> list[QScreen]:
    """Most systems report a mirrored display as none at all, and the rest as lying on the first."""
    area = own.geometry()
    return [each for each in QGuiApplication.screens() if not each.geometry().intersects(area)]


def read_diagonal(text: str) -> float | None:
    low, high = _DIAGONALS
    try:
        inches = float(text.replace(",", ".")) if text.strip() else None
    except ValueError:
        inches = 0
    if inches is not None and not low <= inches <= high:
        raise Refusal(f"Give the diagonal in inches, from {low} to {high}.")
    return inches


def described(monitor: QScreen) -> str:
    width, height = _pixels(monitor)
    return f"{monitor.model() or monitor.name() or 'Monitor'}, {width}×{height}"


def _pixels(monitor: QScreen) -> tuple[int, int]:
    size = monitor.size() * monitor.devicePixelRatio()
    return size.width(), size.height()


def _key(monitor: QScreen) -> str:
    return quote(f"{monitor.name()} {monitor.model()} {monitor.serialNumber()}", safe="")
