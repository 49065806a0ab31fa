"""Looking inside documents and the log, forgiving case and accents."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from narrator_desk.campaign.session import Entry
from narrator_desk.model.documents import D, Id
from narrator_desk.model.names import folded

T = TypeVar("T")
_SHORTEST, _LEAD = 3, 24


class Passages(Generic[D]):
    """Folds each document's prose once, and again only when the document has changed."""

    def __init__(self) -> None:
        self._given: Sequence[D] = ()
        self._known: dict[Id, tuple[D, str]] = {}

    def find(self, documents: Sequence[D], text: str) -> Iterator[tuple[D, str]]:
        """Each document that has all the words, with the place where it has them."""
        if words := _words(text):
            if documents is not self._given:
                self._given, self._known = documents, {d.id: self._folded(d) for d in documents}
            for document in _holding(self._known.values(), words):
                yield document, _passage(document.prose(), words)

    def _folded(self, document: D) -> tuple[D, str]:
        known = self._known.get(document.id)
        return known if known and known[0] is document else (document, folded(document.prose()))


class Happenings:
    """The same for the log, which only ever changes at its end."""

    def __init__(self) -> None:
        self._known: list[tuple[Entry, str]] = []

    def find(self, log: Sequence[Entry], text: str) -> Iterator[tuple[Entry, str]]:
        """From the newest entry."""
        if words := _words(text):
            for entry in _holding(reversed(self._read(log)), words):
                yield entry, _passage(_told(entry), words)

    def sift(self, log: Sequence[Entry], text: str) -> list[Entry]:
        """The entries with all the words, however short, from the oldest."""
        words = folded(text).split()
        return list(_holding(self._read(log), words) if words else log)

    def _read(self, log: Sequence[Entry]) -> list[tuple[Entry, str]]:
        known = self._known
        while known and (len(known) > len(log) or known[-1][0] is not log[len(known) - 1]):
            known.pop()
        known += ((entry, folded(_told(entry))) for entry in log[len(known) :])
        return known


def _holding(texts: Iterable[tuple[T, str]], words: Sequence[str]) -> Iterator[T]:
    first, *rest = words
    return (thing for thing, text in texts if first in text and all(w in text for w in rest))


def _words(text: str) -> list[str]:
    """The longest first, since it rules out the most."""
    words = sorted(folded(text).split(), key=len, reverse=True)
    return words if words and len(words[0]) >= _SHORTEST else []


def _told(entry: Entry) -> str:
    return "\n".join([event.line() for event in entry.events])


def _passage(prose: str, words: Sequence[str]) -> str:
    """The line with most of the words, from a little before the first of them."""
    line, plain = max(
        zip(prose.split("\n"), folded(prose).split("\n"), strict=True),
        key=lambda pair: sum(word in pair[1] for word in words),
    )
    at = min(plain.find(word) for word in words if word in plain)
    start = line.rfind(" ", 0, max(at - _LEAD, 0)) + 1
    return ("…" if start else "") + line[start : start + 160].strip()
