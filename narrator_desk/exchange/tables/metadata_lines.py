"""What a table says of itself in lines under its rows, such as `Region: The Fens`."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from narrator_desk.model.tables.table import Purpose, Table

FIELD_LINE = re.compile(r"(Purpose|Theme|Region|Dangerous|Repeats|Note): ?(.*)", re.DOTALL)


def write(table: Table) -> list[str]:
    fields = {
        "Purpose": table.purpose is not Purpose.GENERAL and table.purpose.capitalize(),
        "Theme": table.theme,
        "Region": table.region,
        "Dangerous": table.dangerous and "yes",
        "Repeats": not table.repeats and "no",
    }
    lines = [f"{name}: {value}" for name, value in fields.items() if value]
    return lines + [f"Note: {line}" for line in table.notes.splitlines()]


def read(table: Table, lines: Iterable[str]) -> Table:
    """Any other line is kept as a note."""
    fields: dict[str, str] = {}
    notes = table.notes.splitlines()
    for line in lines:
        found = FIELD_LINE.fullmatch(line)
        if found and found[1] != "Note":
            fields[found[1]] = found[2]
        else:
            notes.append(found[2] if found else line)
    return replace(
        table,
        purpose=Purpose.named(fields.get("Purpose", "")) or table.purpose,
        theme=fields.get("Theme", table.theme),
        region=fields.get("Region", table.region),
        dangerous=table.dangerous or fields.get("Dangerous", "").lower() == "yes",
        repeats=table.repeats and fields.get("Repeats", "").lower() != "no",
        notes="\n".join(notes),
    )
