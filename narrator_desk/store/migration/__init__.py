"""From format 1 to format 2. No other code knows the old shape.

Each step rewrites plain JSON in place, before it is decoded into documents and events.
"""

from narrator_desk.store.migration import aliases, maps, pages
from narrator_desk.store.migration.rows import Rows

_STEPS = pages.upgrade, maps.upgrade, aliases.upgrade


def upgrade_documents(rows: Rows) -> None:
    for step in _STEPS:
        step(rows)
