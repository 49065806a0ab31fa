"""Stored documents as plain JSON."""

from typing import Any

Json = dict[str, Any]
Rows = dict[str, Json]
"""Every document of a campaign or pack, maps and fog included, by id."""


def of_kind(rows: Rows, *kinds: str) -> list[Json]:
    return [row for row in rows.values() if row.get("kind") in kinds]
