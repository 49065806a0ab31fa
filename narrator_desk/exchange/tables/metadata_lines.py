"""What a table says of itself in lines under its rows, such as `Region: The Fens`."""

import re
from collections import defaultdict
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
    pairs = [(it[1], it[2]) if (it := FIELD_LINE.match(line)) else ("Note", line) for line in lines]
    fields = defaultdict(str, pairs)
    return replace(
        table,
        purpose=Purpose.named(fields["Purpose"]) or Purpose.GENERAL,
        theme=fields["Theme"],
        region=fields["Region"],
        dangerous=fields["Dangerous"].lower() == "yes",
        repeats=fields["Repeats"].lower() != "no",
        notes="\n".join(words for field, words in pairs if field == "Note"),
    )
