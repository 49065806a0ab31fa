"""In format 1 a copy bore its statblock's alias, and did not know which statblock that was."""

import json
import re
from contextlib import suppress

from narrator_desk.resource_paths import resource
from narrator_desk.store.migration.json_rows import Json, Rows, of_kind


def upgrade(rows: Rows) -> None:
    _link_copies(rows)
    for draws in of_kind(rows, "draws"):
        with suppress(TypeError, AttributeError, KeyError):  # Decoding says what is damaged.
            for draw in draws["latest"]:
                _hide_encounters(draw, rows)


def _hide_encounters(draw: Json, rows: Rows) -> None:
    """A draw that is still to be shown had its encounter's name among its public words."""
    ids = (*draw.get("encounters", ()), draw.get("fought"))
    names = {rows[id].get("name") for id in ids if id in rows}
    if pattern := "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))):
        draw["results"] = [re.sub(pattern, r"%%\g<0>%%", each) for each in draw["results"]]


def _link_copies(rows: Rows) -> None:
    """A link can only add an alias, so no name that was hidden comes to light."""
    copies = [row for row in rows.values() if row.get("role") in ("extra", "individual")]
    own = [row for row in rows.values() if row.get("role") == "statblock"]
    files = sorted(resource("bestiaries").glob("*.json")) if copies else []
    bundled = [row for file in files for row in json.loads(file.read_bytes())]
    for copy in copies:
        if statblock := _original(copy, own) or _original(copy, bundled):
            copy["statblock"] = id = str(statblock.get("id"))
            # One that came with the desk may have been edited, and renamed.
            if _alias(copy) == _alias(rows.get(id, statblock)):
                copy["alias"] = ""


def _original(copy: Json, statblocks: list[Json]) -> Json | None:
    """Known by its name or, where one of the two was renamed, by an alias that no other has."""
    name, alias = str(copy.get("name")), _alias(copy)
    names = name, re.sub(r" \d+$", "", name)
    alike = [row for row in statblocks if row.get("kind") == copy.get("kind")]
    if namesakes := [row for row in alike if row.get("name") in names]:
        return max(namesakes, key=lambda row: (bool(_alias(row)), _alias(row) == alias))
    disguised = [row for row in alike if alias and _alias(row) == alias]
    return disguised[0] if len(disguised) == 1 else None


def _alias(row: Json) -> str:
    return str(row.get("alias", "")).strip()
