"""Where the players take a fight to be, which is not always where it is."""

from narrator_desk.model.documents import Document, Id, Value

HELD_MARKER: Id = "held-marker"


class TurnMarker(Value, frozen=True):
    round: int
    order: tuple[Id, ...]
    up: tuple[Id, ...]
    next: tuple[Id, ...] = ()


class HeldTurnMarker(Document, frozen=True, kw_only=True, tag="held marker"):
    """The marker as it was before a turn that players cannot see. There is at most one."""

    id: Id = HELD_MARKER
    name: str = "The players’ marker"
    during: tuple[Id, int, Id | None]
    """The encounter, the round and the taker of that turn."""
    marker: TurnMarker
