"""Narrowing a long list of documents by name and tag."""

from collections.abc import Iterable
from typing import Generic

from narrator_desk.model.documents import D, Document, Id, distinct_names
from narrator_desk.model.name_search import NameFinder, name_key

_MARKS = "★ {}", "{}", "{} (archived)"
"""By rank."""


def read_tags(text: str) -> tuple[str, ...]:
    """Tags as they are typed, between commas. The first spelling of each is kept."""
    return _distinct(" ".join(word.replace("#", "").split()) for word in text.split(","))


def tags_in(documents: Iterable[Document]) -> list[str]:
    return sorted(_distinct(tag for each in documents for tag in each.filing.tags), key=name_key)


def _distinct(tags: Iterable[str]) -> tuple[str, ...]:
    spellings: dict[str, str] = {}
    for tag in filter(None, tags):
        spellings.setdefault(name_key(tag), tag)
    return tuple(spellings.values())


def name_and_tags(document: Document) -> str:
    """Its name and its tags, which may be typed with or without a `#`."""
    tags = document.filing.tags
    return " #".join((document.name, *tags)) if tags else document.name


def list_rank(document: Document) -> int:
    """Pinned documents come first, and archived ones last."""
    return 2 if document.filing.archived else 0 if document.filing.pinned else 1


def starred_name(document: Document) -> str:
    return f"★ {document.name}" if document.filing.pinned else document.name


def choice_labels(documents: Iterable[Document]) -> dict[str, Id]:
    """Labels for a drop-down. What is archived stays, at the end, since it may be the choice."""
    ranked = sorted(documents, key=list_rank)
    marks = {each.id: _MARKS[list_rank(each)] for each in ranked}
    return {marks[id].format(name): id for name, id in distinct_names(ranked).items()}


class DocumentFilter(Generic[D]):
    """Keeps the order that it is given, within each rank."""

    def __init__(self, documents: Iterable[D] = ()) -> None:
        self.documents = sorted(documents, key=list_rank)
        self._finder: NameFinder[D] | None = None

    def matching(self, text: str = "", tag: str = "", archived: bool = False) -> list[D]:
        """What is archived shows only when it is asked for, or searched for."""
        found = self.documents
        if text.strip():
            self._finder = self._finder or NameFinder((name_and_tags(each), each) for each in found)
            found = sorted(self._finder.find(text), key=list_rank)
        if archived or not text.strip():
            found = [each for each in found if each.filing.archived == archived]
        if tag:
            found = [each for each in found if name_key(tag) in map(name_key, each.filing.tags)]
        return found
