"""One table as a reader found it."""

from dataclasses import dataclass, field

from narrator_desk.model.tables.table import Table


@dataclass
class FoundTable:
    table: Table
    notices: list[str] = field(default_factory=list)
    likely: bool = True
    """Whether it looks meant for rolling on, as a price list or a list of steps does not."""
    alternative: tuple[str, Table] | None = None
    """Another way to read it, for the narrator to tick."""
    doubt: str = "It does not look like a table to roll on, so it is left out unless it is ticked."
    """What to say of it when it is not `likely`."""
