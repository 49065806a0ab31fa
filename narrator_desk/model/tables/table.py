"""A random table and its rows."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from narrator_desk.model.documents import Document, Value
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.tables.mentions import replace_mentions
from narrator_desk.model.tables.secret_text import unmarked

_MOST_SEARCHED = 1000


class Purpose(Labelled):
    GENERAL = "general", "General"
    LOOT = "loot", "Loot"
    EVENTS = "events", "Events"
    GENERATORS = "generators", "Generators"


class Row(Value, frozen=True, omit_defaults=True, gc=False):
    text: str = ""
    """With its mentions in double brackets, and its secrets between `%%` marks."""
    low: int | None = None
    high: int | None = None
    """The totals that give it, in a table with dice. An open end is `None`."""
    weight: int = 1
    """Its share of a table without dice."""
    lethal: bool = False
    used: bool = False


class Table(Document, frozen=True, kw_only=True, tag="table"):
    dice: str = ""
    """Nothing, for a table whose rows go by weight."""
    rows: tuple[Row, ...] = ()
    repeats: bool = True
    """Otherwise a row that is drawn is used up, until the table is refreshed."""
    purpose: Purpose = Purpose.GENERAL
    theme: str = ""
    region: str = ""
    dangerous: bool = False
    """Whether its region is one where lethal rows belong."""
    notes: str = ""
    source: str = ""
    """What the files that it came with call it, so that links to it hold whenever they arrive."""
    place: str = ""
    """Where it stands in a page, if it does: the page's id, `^` and its block id."""

    kind_name = "table"

    def searchable_text(self) -> str:
        texts = (row.text for row in self.rows[:_MOST_SEARCHED])
        rows = (unmarked(replace_mentions(text, lambda mention: mention.name)) for text in texts)
        return "\n".join(filter(None, (self.theme, self.region, self.notes, *rows)))

    def with_rows(self, rows: Iterable[Row]) -> "Table":
        return replace(self, rows=tuple(rows))

    def with_links(self, rewrite: Callable[[str], str]) -> "Table":
        """With the rows that mention something rewritten. If none changes, the very same table."""
        if not [row for row in self.rows if "[" in row.text]:  # Quick, in a long table.
            return self
        texts = {n: rewrite(row.text) for n, row in enumerate(self.rows) if "[[" in row.text}
        if all(text == self.rows[n].text for n, text in texts.items()):
            return self
        numbered = enumerate(self.rows)
        return self.with_rows(replace(row, text=texts.get(n, row.text)) for n, row in numbered)

    def is_used_up(self, row: Row) -> bool:
        return row.used and not self.repeats

    def is_too_deadly(self, row: Row) -> bool:
        return row.lethal and self.purpose is Purpose.EVENTS and not self.dangerous
