"""From format 1 to format 2. No other code knows the old shape.

Each step rewrites plain JSON in place, before it is decoded into documents and events.
"""

from narrator_desk.store.migration import aliases, keys, maps, pages
from narrator_desk.store.migration.rows import Json, Rows


def upgrade_documents(rows: Rows) -> None:
    # Keys come first, so that a later step can decode a row.
    for step in keys.upgrade, pages.upgrade, maps.upgrade, aliases.upgrade:
        step(rows)


def upgrade_events(events: list[Json]) -> None:
    """The events of one line of the log. Its file is only added to, so this runs on each read."""
    keys.upgrade_events(events)
    pages.upgrade_events(events)
