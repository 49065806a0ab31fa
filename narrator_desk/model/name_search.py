"""Finding things by name, forgiving case, accents and typos."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, TypeVar

from narrator_desk.model.typos import close_beginnings, could_hold

T = TypeVar("T")
_WORD = re.compile(r"\w+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_DIGITS = re.compile(r"[0-9]+")
_TYPED_AS = {"’": "'", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "þ": "th"}
"""What Unicode does not take apart."""


def folded(text: str) -> str:
    """Text without its case and accents."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKD", text.casefold())
    for letter in set(_BEYOND_ASCII.findall(text)):
        if letter in _TYPED_AS or unicodedata.combining(letter):
            text = text.replace(letter, _TYPED_AS.get(letter, ""))
    return text


name_key = lru_cache(maxsize=20_000)(folded)
"""The same for a name, which is folded again and again."""


@lru_cache(maxsize=20_000)
def sort_key(name: str) -> str:
    """Puts Évrard among the Es, and Session 2 before Session 10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), folded(name))


class NameFinder(Generic[T]):
    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        pairs = list(named)
        self._names = [name_key(name) for name, _ in pairs]
        self._things = [thing for _, thing in pairs]

    def find(self, text: str, most: int | None = None) -> list[T]:
        """Names that begin with the text, then those with all its words, or else those near it."""
        wanted = name_key(text).strip()
        indexes = list(range(len(self._names)))
        for word in wanted.split():
            indexes = [n for n in indexes if word in self._names[n]]
        # A whole word comes first: `rest` is Rest before it is Restore a backup.
        indexes.sort(key=lambda n: _beginning(self._names[n], wanted))
        return [self._things[n] for n in (indexes or self._near(wanted))[:most]]

    def _near(self, wanted: str) -> list[int]:
        likely = could_hold(wanted, self._names)
        owners = [n for n in likely for _ in _tails(self._names[n])]
        tails = [tail for n in likely for tail in _tails(self._names[n])]
        return list(dict.fromkeys(owners[m.position] for m in close_beginnings(wanted, tails)))


@lru_cache(maxsize=20_000)
def _tails(name: str) -> list[str]:
    """A name from each of its words on, since typing can start at any."""
    return [name[word.start() :] for word in _WORD.finditer(name)]


def _beginning(name: str, wanted: str) -> int:
    """0 if the text begins the name with whole words, 1 if it ends inside one, and else 2."""
    return name[len(wanted) :][:1].isalnum() if name.startswith(wanted) else 2
