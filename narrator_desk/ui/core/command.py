"""One row of the command table."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    menu: str
    """Such as `Edit`, or `View/Text size` for a menu within a menu."""
    title: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    checked: Callable[[], bool] | None = None
    starts_group: bool = False
    """Whether there is a line above it in its menu."""
    pane_key: str = ""
    """A key that works only while the command's own pane has the keyboard."""
