"""Looking inside documents and the log, forgiving case, accents and typos."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from narrator_desk.campaign.session import LogEntry
from narrator_desk.model.documents import D, Id
from narrator_desk.model.name_search import folded
from narrator_desk.model.typos import Vocabulary

T = TypeVar("T")
Spellings = Sequence[Sequence[str]]
"""For each word that was typed, the spellings that will do."""
_SHORTEST, _LEAD = 3, 24


class DocumentSearch(Generic[D]):
    """Folds each document's text once, and again only when the document has changed."""

    def __init__(self) -> None:
        self._given: Sequence[D] = ()
        self._known: dict[Id, tuple[D, str]] = {}
        self._vocabulary = Vocabulary()

    def find(self, documents: Sequence[D], text: str) -> Iterator[tuple[D, str]]:
        """Each document that has all the words, with the place where it has them."""
        if words := _words(text):
            if documents is not self._given:
                self._read(documents)
            sought = self._vocabulary.spellings(words)
            for document in _containing(self._known.values(), sought):
                yield document, _passage(document.searchable_text(), sought)

    def _read(self, documents: Sequence[D]) -> None:
        earlier, self._given, self._known = self._known, documents, {}
        for document in documents:
            if (known := earlier.get(document.id)) and known[0] is document:
                self._known[document.id] = earlier.pop(document.id)
            else:
                text = self._vocabulary.learn(folded(document.searchable_text()))
                self._known[document.id] = document, text
        for _, text in earlier.values():
            self._vocabulary.forget(text)


class LogSearch:
    """The same for the log, which only ever changes at its end."""

    def __init__(self) -> None:
        self._known: list[tuple[LogEntry, str]] = []
        self._vocabulary = Vocabulary()

    def find(self, log: Sequence[LogEntry], text: str) -> Iterator[tuple[LogEntry, str]]:
        """From the newest entry."""
        if words := _words(text):
            known, sought = self._read(log), self._vocabulary.spellings(words)
            for entry in _containing(reversed(known), sought):
                yield entry, _passage(_lines_of(entry), sought)

    def matching(self, log: Sequence[LogEntry], text: str) -> list[LogEntry]:
        """The entries with all the words, however short, from the oldest."""
        if not (words := folded(text).split()):
            return list(log)
        return list(_containing(self._read(log), self._vocabulary.spellings(words)))

    def _read(self, log: Sequence[LogEntry]) -> list[tuple[LogEntry, str]]:
        known, learn = self._known, self._vocabulary.learn
        while known and (len(known) > len(log) or known[-1][0] is not log[len(known) - 1]):
            self._vocabulary.forget(known.pop()[1])
        known += ((entry, learn(folded(_lines_of(entry)))) for entry in log[len(known) :])
        return known


def is_verbatim(passage: str, text: str) -> bool:
    """Whether it was found without mending a typo, as far as its own words show."""
    return all(word in folded(passage) for word in _words(text))


def _containing(texts: Iterable[tuple[T, str]], sought: Spellings) -> Iterator[T]:
    if not all(sought):
        return iter(())
    for spellings in sought:
        texts = _with_any(texts, *spellings)
    return (thing for thing, _ in texts)


def _with_any(
    texts: Iterable[tuple[T, str]], word: str, other: str = ""
) -> Iterator[tuple[T, str]]:
    if other:
        return (pair for pair in texts if word in pair[1] or other in pair[1])
    return (pair for pair in texts if word in pair[1])


def _words(text: str) -> list[str]:
    """The longest first, since it rules out the most."""
    words = sorted(folded(text).split(), key=len, reverse=True)
    return words if words and len(words[0]) >= _SHORTEST else []


def _lines_of(entry: LogEntry) -> str:
    return "\n".join([event.line() for event in entry.events])


def _passage(text: str, sought: Spellings) -> str:
    """The line with most of the words, from a little before the first of them."""
    words = [word for spellings in sought for word in spellings]
    line, plain = max(
        zip(text.split("\n"), folded(text).split("\n"), strict=True),
        key=lambda pair: sum(word in pair[1] for word in words),
    )
    at = min(plain.find(word) for word in words if word in plain)
    start = line.rfind(" ", 0, max(at - _LEAD, 0)) + 1
    return ("…" if start else "") + line[start : start + 160].strip()
