"""A short piece of a game's rules. It is opened, searched and linked to, but never stored."""

from narrator_desk.model.documents import Document
from narrator_desk.model.markdown import unmarked


class Article(Document, frozen=True, kw_only=True):
    """Its tags are the other words that it explains, such as the names of figures."""

    text: str
    chapter: str

    kind_name = "rule"

    def searchable_text(self) -> str:
        return unmarked(self.text)
