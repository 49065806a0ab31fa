"""Changing a campaign's edition, which its preview does afresh at every click."""

from collections.abc import Iterator
from functools import partial

from bench.measure import seconds, side_by_side
from bench.table import Row, Within
from narrator_desk.exchange import new_campaigns
from narrator_desk.model.creatures import characters
from narrator_desk.model.documents import DocumentIndex, Documents
from narrator_desk.model.draft import scratch
from narrator_desk.rules.registry import SYSTEMS

SYSTEM = SYSTEMS["mythlight"]


def _preview(documents: Documents) -> None:
    assert SYSTEM.editions
    ids = [each.id for each in characters(documents)]
    SYSTEM.editions.change_over(after := scratch(documents), "july", False, ids)
    for id in ids:
        SYSTEM.editions.differences(documents, after, id)


def _figures(documents: Documents) -> None:
    for each in characters(documents):
        SYSTEM.creatures.all_figures(documents, each.id)


def rows() -> Iterator[Row]:
    documents = DocumentIndex(new_campaigns.sample(SYSTEM))
    ours, baseline = side_by_side(
        partial(seconds, partial(_preview, documents)),
        partial(seconds, partial(_figures, documents)),
    )
    name = "Preview changing the sample over to July"
    yield Row(name, ours, "The party's figures alone", baseline, Within(5, or_seconds=0.05))
