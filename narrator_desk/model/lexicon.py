"""The words that some texts are made of, to tell what a mistyped one was meant to be."""

import re
from collections import Counter
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d_]{4,}")
_SHORTEST_MENDED, _LONG = 5, 9
_MOST_SPELLINGS = 2


class Lexicon:
    """Its texts are already folded."""

    def __init__(self) -> None:
        self._unread: list[str] = []
        self._runs = Counter[str]()
        """How often each run of characters between spaces occurs."""
        self._joined = ""
        self._beginnings: dict[int, list[str]] = {}

    def learn(self, text: str) -> str:
        self._unread.append(text)
        return text

    def forget(self, text: str) -> None:
        self._unread.append("")
        self._runs.subtract(text.split())

    def spellings(self, words: Iterable[str]) -> list[list[str]]:
        """For each word, itself if any text has it, or else what it is nearest to, if anything."""
        if self._unread:
            self._runs.update(" ".join(self._unread).split())
            self._runs = +self._runs
            self._unread, self._joined, self._beginnings = [], " ".join(self._runs), {}
        return [[word] if word in self._joined else self._near(word) for word in words]

    def _near(self, word: str) -> list[str]:
        """A slip of one letter, or two in a long word. What is typed may stop short of the end."""
        if len(word) < _SHORTEST_MENDED or not word.isalpha():
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 1 if len(word) < _LONG else 2
        choices = self._begun(len(word) + 1) + self._begun(len(word))
        near = process.extract(word, choices, scorer=OSA.distance, score_cutoff=slips, limit=None)
        nearest = (spelling for spelling, distance, _ in near if distance == near[0][1])
        return list(dict.fromkeys(nearest))[:_MOST_SPELLINGS]

    def _begun(self, length: int) -> list[str]:
        """Each word cut to a length."""
        if not self._beginnings:
            self._beginnings[0] = list(dict.fromkeys(_WORD.findall(self._joined)))
        if length not in self._beginnings:
            self._beginnings[length] = [word[:length] for word in self._beginnings[0]]
        return self._beginnings[length]
