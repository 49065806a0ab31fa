"""From format 1 to format 2. No other code knows the old shape.

Each step rewrites plain JSON in place, before it is decoded into documents and events.
"""

from narrator_desk.store.migration import keys, maps, npc_aliases, pages
from narrator_desk.store.migration.json_rows import Json, Rows

# Keys come first, so that a later step can decode a row.
_STEPS = keys.upgrade, pages.upgrade, maps.upgrade, npc_aliases.upgrade
_EVENT_STEPS = keys.upgrade_events, pages.upgrade_events


def upgrade_documents(rows: Rows) -> None:
    for step in _STEPS:
        step(rows)


def upgrade_events(events: list[Json]) -> None:
    """The events of one line of the log. Its file is only added to, so this runs on each read."""
    for step in _EVENT_STEPS:
        step(events)
