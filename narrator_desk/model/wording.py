"""Numbers and lists as the narrator reads them."""

from collections.abc import Sequence


def few(things: Sequence[object], most: int) -> str:
    """Such as `Odo, Isolde and 3 more`."""
    more = f" and {len(things) - most:,} more" if len(things) > most else ""
    return ", ".join(map(str, things[:most])) + more


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"
