"""Stored documents as plain JSON."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]
Rows = dict[str, Json]
"""Every document of a campaign or pack, maps and fog included, by id."""


def of_kind(rows: Rows, *kinds: str) -> list[Json]:
    return [row for row in rows.values() if row.get("kind") in kinds]


def objects(value: Any) -> Iterator[Json]:
    """Every object within some JSON, the outer ones first."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        if isinstance(part, dict | list):
            yield from objects(part)
