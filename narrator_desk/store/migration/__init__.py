"""From format 1 to format 2. No other code knows the old shape.

Each step rewrites plain JSON in place, before it is decoded into documents and events.
"""

from narrator_desk.store.migration import (
    effects_to_rules,
    escape_old_markdown,
    labels_to_keys,
    maps,
    npc_aliases,
    shipped_entries,
    simple_attack_powers,
    tokens,
)
from narrator_desk.store.migration.json_rows import Json, Rows

# Keys come early, so that a later step can decode a row.
_STEPS = (
    shipped_entries.mark_edits,
    labels_to_keys.upgrade,
    effects_to_rules.upgrade,
    simple_attack_powers.upgrade,
    escape_old_markdown.upgrade,
    maps.upgrade,
    npc_aliases.upgrade,
    tokens.upgrade,
    shipped_entries.upgrade,
)
_EVENT_STEPS = (
    labels_to_keys.upgrade_events,
    effects_to_rules.upgrade_events,
    escape_old_markdown.upgrade_events,
)


def upgrade_documents(rows: Rows) -> None:
    for step in _STEPS:
        step(rows)


def upgrade_events(events: list[Json]) -> None:
    """The events of one line of the log. Its file is only added to, so this runs on each read."""
    for step in _EVENT_STEPS:
        step(events)
