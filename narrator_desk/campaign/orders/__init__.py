"""The command bar's short orders, such as `ghoul 2 takes 3 fire`, for any rule system."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from narrator_desk.campaign.orders import sentence_patterns, untargeted
from narrator_desk.campaign.orders.order_effects import Order
from narrator_desk.campaign.orders.targets import TargetFinder
from narrator_desk.model.documents import Documents, Id
from narrator_desk.refusal import Refusal

__all__ = ["Order", "read"]


def read(
    text: str, documents: Documents, selection: Sequence[Id], statblocks: untargeted.Statblocks
) -> list[Order]:
    """Every reading, the best first. An order that cannot be read in any way is refused."""
    text = " ".join(text.split())
    if note := untargeted.note(text):
        return note
    readers: tuple[Callable[[], Iterator[Order]], ...] = (
        partial(untargeted.add_creatures, text, documents, statblocks),
        *sentence_patterns.readers(text, TargetFinder(documents, selection)),
    )
    dice: Callable[[], Iterator[Order]] = partial(untargeted.roll, text)
    orders: list[Order] = []
    refusals = []
    # A leading sign says that the dice are meant for the selection.
    for reader in (*readers, dice) if text.startswith(("+", "-", "−")) else (dice, *readers):
        try:
            orders += reader()
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals and not orders:
        raise refusals[0]
    return orders
