"""Writing a table to a file that spreadsheets, note apps and the desk itself can read."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.exchange.tables import delimited, markdown
from narrator_desk.model.tables.secret_text import closed
from narrator_desk.model.tables.table import Table
from narrator_desk.refusal import Refusal
from narrator_desk.store import disk
from narrator_desk.store.disk_errors import refusing

WRITERS: dict[str, Callable[[Table], bytes]] = {".csv": delimited.write, ".md": markdown.write}


def export(table: Table, links: LinkResolver, path: Path) -> None:
    """In the format of the path's extension, with links by the names that things have now."""
    write = WRITERS.get(path.suffix.lower())
    if not write:
        raise Refusal(f"A table is exported to a file that ends in {' or '.join(WRITERS)}.")
    rows = (replace(row, text=closed(links.for_display(row.text))) for row in table.rows)
    with refusing(f"{path.name} cannot be written"):
        disk.write(path, write(table.with_rows(rows)))
