"""Finding things by name, forgiving case, accents and typos."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")
_NEAR_ENOUGH = 80


@lru_cache(maxsize=20_000)
def plain(name: str) -> str:
    """A name without its case and accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Finder(Generic[T]):
    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        pairs = list(named)
        self._names = [plain(name) for name, _ in pairs]
        self._things = [thing for _, thing in pairs]

    def find(self, text: str, most: int | None = None) -> list[T]:
        """Names that begin with the text, then those with all its words, or else those near it."""
        wanted = plain(text).strip()
        places = list(range(len(self._names)))
        for word in wanted.split():
            places = [place for place in places if word in self._names[place]]
        places.sort(key=lambda place: not self._names[place].startswith(wanted))
        return [self._things[place] for place in (places or self._near(wanted, most))[:most]]

    def _near(self, wanted: str, most: int | None) -> list[int]:
        from rapidfuzz import fuzz, process

        long_enough = {
            n: name for n, name in enumerate(self._names) if len(name) + 2 >= len(wanted)
        }
        near = process.extract(
            wanted, long_enough, scorer=fuzz.partial_ratio, limit=most, score_cutoff=_NEAR_ENOUGH
        )
        return [place for *_, place in near]
