"""What a mistyped word was meant to be, for orders, lists and searches alike."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_WORD = re.compile(r"[^\W\d_]{4,}")
_SHORTEST, _LONG = 5, 8
_MOST_SPELLINGS = 2


class CloseMatch(NamedTuple):
    spelling: str
    typos: int
    position: int


def close_matches(typed: str, known: Sequence[str], shortest: int = _SHORTEST) -> list[CloseMatch]:
    """Within one typo, or two of a long word, the nearest first. A number is never a typo."""
    # Most of what is typed needs no correcting, so start-up should not pay for the import.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    typos = _typos_allowed(typed, shortest)
    near = process.extract(typed, known, scorer=OSA.distance, score_cutoff=typos, limit=None)
    return [CloseMatch(*each) for each in near]


def close_beginnings(typed: str, known: Sequence[str]) -> list[CloseMatch]:
    """The same for what may have been typed only in part."""
    lengths = len(typed) + 1, len(typed), len(typed) - 1
    likely = could_hold(typed, known)
    near = close_matches(typed, [known[n][:length] for length in lengths for n in likely])
    return [CloseMatch(spelling, typos, likely[at % len(likely)]) for spelling, typos, at in near]


def could_hold(typed: str, texts: Sequence[str]) -> list[int]:
    """The positions of the texts that have its letters in order, but for one for each typo."""
    from rapidfuzz import process
    from rapidfuzz.distance import LCSseq

    least = len(typed) - _typos_allowed(typed, _SHORTEST)
    found = process.extract(typed, texts, scorer=LCSseq.similarity, score_cutoff=least, limit=None)
    return sorted(position for _, _, position in found)


def _typos_allowed(typed: str, shortest: int) -> int:
    return 0 if typed.isdigit() or len(typed) < shortest else 1 if len(typed) < _LONG else 2


class Vocabulary:
    """The words that some texts are made of. The texts are already folded."""

    def __init__(self) -> None:
        self._unread: list[str] = []
        self._runs = Counter[str]()
        """How often each run of characters between spaces occurs."""
        self._joined = ""
        self._words: list[str] = []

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
            self._unread, self._joined, self._words = [], " ".join(self._runs), []
        return [[word] if word in self._joined else self._nearest(word) for word in words]

    def _nearest(self, word: str) -> list[str]:
        self._words = self._words or list(dict.fromkeys(_WORD.findall(self._joined)))
        near = close_beginnings(word, self._words) if word.isalpha() else []
        nearest = (each.spelling for each in near if each.typos == near[0].typos)
        return list(dict.fromkeys(nearest))[:_MOST_SPELLINGS]
