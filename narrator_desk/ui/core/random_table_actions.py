"""What any pane can do with a table."""

from collections.abc import Sequence
from functools import partial

from narrator_desk.campaign.tables import editing, rolling
from narrator_desk.campaign.tables.links import BundledDocuments, LinkResolver
from narrator_desk.exchange.tables.bundled import bundled_documents
from narrator_desk.model.document_filter import choice_labels
from narrator_desk.model.documents import Id
from narrator_desk.model.tables.table import Purpose, Table
from narrator_desk.ui.core.desk import Desk


def bundled(desk: Desk) -> BundledDocuments:
    return bundled_documents(desk.system)


def links(desk: Desk) -> LinkResolver:
    return LinkResolver(desk.documents, bundled(desk))


def choices(tables: Sequence[Table], chosen: Id | None) -> dict[str, Id | None]:
    """The options of a field that names a table, which may have been deleted since."""
    offered = choice_labels(
        [e for e in tables if e.purpose is not Purpose.GENERATORS or e.id == chosen]
    )
    gone = {"A deleted table": chosen} if chosen and chosen not in offered.values() else {}
    return {"No table": None, **gone, **offered}


def draw(desk: Desk, table: Table, times: str = "1", modifier: int = 0, ask: bool = False) -> None:
    """With `ask`, the dice wait in the Action pane to be typed in."""
    stock = bundled(desk)
    edit = partial(rolling.draw, table=table.id, bundled=stock, times=times, modifier=modifier)
    desk.open(table)
    (desk.offer if ask else desk.do)(f"Draw on {table.name}", edit)


def save(desk: Desk, table: Table, step: str = "", run: object = None) -> None:
    edit = partial(editing.save, table=table, bundled=bundled(desk))
    desk.do(step or f"Edit {table.name}", edit, run=run)
