"""A short piece of a game's rules. It is opened, searched and linked to, but never stored."""

from collections.abc import Iterable, Sequence

from narrator_desk.model.documents import Document
from narrator_desk.model.journal import unmarked
from narrator_desk.model.markdown import escaped


class Article(Document, frozen=True, kw_only=True):
    """Its tags are the other words that it explains, such as the names of figures."""

    text: str
    chapter: str

    kind_name = "rule"

    def searchable_text(self) -> str:
        return unmarked(self.text)


def markdown_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [heads, ["---"] * len(heads), *([escaped(str(cell)) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
