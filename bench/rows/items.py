"""Listing what a well-equipped character carries, which Belongings does at every change."""

from collections.abc import Iterator
from functools import partial

from bench.measure import seconds, side_by_side
from bench.table import Row, Within
from narrator_desk.campaign import belongings
from narrator_desk.exchange import new_campaigns
from narrator_desk.model.belongings import Item
from narrator_desk.model.creatures import Creature, characters
from narrator_desk.model.documents import DocumentIndex
from narrator_desk.model.draft import scratch
from narrator_desk.rules.registry import SYSTEMS

SYSTEM = SYSTEMS["mythlight"]
_CARRIED = 40


def rows() -> Iterator[Row]:
    draft = scratch(DocumentIndex(new_campaigns.sample(SYSTEM)))
    id, names = characters(draft)[0].id, SYSTEM.goods.names(draft)
    chosen = names[:: len(names) // _CARRIED][:_CARRIED]
    belongings.add(draft, id, [belongings.completed(draft, Item(name)) for name in chosen])
    ours, baseline = side_by_side(
        partial(seconds, partial(belongings.carried, draft, draft.get(id, Creature))),
        partial(seconds, partial(SYSTEM.creatures.all_figures, draft, id)),
    )
    name = f"List {_CARRIED} things that a character carries"
    yield Row(name, ours, "Its figures alone", baseline, Within(5, or_seconds=0.016))
