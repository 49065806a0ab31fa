"""Looking inside documents and the log, forgiving case and accents."""

from collections.abc import Iterable, Iterator, Sequence

from narrator_desk.campaign.session import Entry
from narrator_desk.model.documents import D, Document, Id
from narrator_desk.model.names import folded

_SHORTEST, _LEAD = 3, 24


class Fulltext:
    """Folds each text once, and again only when it has changed."""

    def __init__(self) -> None:
        self._prose: dict[Id, tuple[Document, str]] = {}
        self._entries: list[tuple[Entry, str]] = []

    def passages(self, documents: Iterable[D], text: str) -> Iterator[tuple[D, str]]:
        """Each document that has all the words, with the place where it has them."""
        words = _words(text)
        for document in documents if words else ():
            known = self._prose.get(document.id)
            if not known or known[0] is not document:
                known = self._prose[document.id] = document, folded(document.prose())
            if words[0] in known[1] and all(word in known[1] for word in words):
                yield document, _passage(document.prose(), words)

    def happenings(self, log: Sequence[Entry], text: str) -> Iterator[tuple[Entry, str]]:
        """The same for the log, from the newest entry."""
        if not (words := _words(text)):
            return
        known = self._entries
        while known and (len(known) > len(log) or known[-1][0] is not log[len(known) - 1]):
            known.pop()
        known += ((entry, folded(_told(entry))) for entry in log[len(known) :])
        first = words[0]
        for entry, told in reversed(known):
            if first in told and all(word in told for word in words):
                yield entry, _passage(_told(entry), words)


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
