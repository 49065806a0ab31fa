"""Which of a game's many words the form offers. The rest are shown, kept and copied.

Most of those serve one entry of a catalogue. Whatever is listed is shown by a test to work.
"""

from collections.abc import Iterable
from functools import cache
from typing import Literal, TypeVar

import msgspec

from narrator_desk.resource_paths import resource

K = TypeVar("K", bound=str)
Kind = Literal["moments", "figures", "tests", "names", "specials"]


def offered(game: str, kind: Kind, keys: Iterable[K]) -> list[K]:
    """A game with no list of its own offers all that it has."""
    listed = _lists(game).get(kind)
    return [key for key in keys if listed is None or key in listed]


@cache
def _lists(game: str) -> dict[Kind, frozenset[str]]:
    file = resource("rule_form", f"{game}.json")
    stored = file.read_bytes() if file.exists() else b"{}"
    return msgspec.json.decode(stored, type=dict[Kind, frozenset[str]])
