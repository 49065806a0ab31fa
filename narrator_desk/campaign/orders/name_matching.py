"""Matching names that are typed in part, by initials, in the plural or with a typo."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import TypeVar

from narrator_desk.model.name_search import name_key
from narrator_desk.model.typos import close_matches

T = TypeVar("T")
Words = tuple[str, ...]

_WORD = re.compile(r"\d+|[^\W\d_]+|[^\x00-\u25ff\w]")
_PLURAL_ENDINGS = (
    (r"(?<!hu)(?<!sha)men", "man"),
    (r"(?<=kni)ves", "fe"),
    (r"(?:(?<=[lr])|(?<=ie))ves", "f"),
    (r"(?<!zomb)(?<!pix)(?<!nix)(?<!kelp)(?<!gen)(?<!faer)(?<!brown)(?<!valkyr)ies", "y"),
    (r"(?:(?<=ss|ch|sh)|(?<=x))es", ""),
    (r"(?<![su])s", ""),
    (r"es", ""),
    (r"mice", "mouse"),
    (r"children", "child"),
)


class MatchQuality(IntEnum):
    """How well some words fit a name, the best first."""

    EXACT = 0
    WORDS = 1
    BEGINNINGS = 2
    INITIALS = 3


Rated = tuple[MatchQuality, T]


@lru_cache(maxsize=32_768)
def words(name: str) -> Words:
    """Without case, accents or punctuation. A number is always a word of its own."""
    return tuple(_WORD.findall(name_key(name).replace("'", "")))


def unnumbered(name: str) -> Words:
    """A name without the number that tells it from its like."""
    found = words(name)
    return found[:-1] if len(found) > 1 and found[-1].isdigit() else found


def matches(typed: Words, named: Iterable[tuple[str, T]]) -> list[Rated[T]]:
    """Whatever the words could mean as they are spelled."""
    if not typed:
        return []
    rated = ((_quality(typed, words(name)), thing) for name, thing in named)
    return [(quality, thing) for quality, thing in rated if quality is not None]


def best(rated: Sequence[Rated[T]], worst: MatchQuality = MatchQuality.INITIALS) -> list[T]:
    top = min([worst, *(quality for quality, _ in rated)])
    return [thing for quality, thing in rated if quality == top]


def exactly(text: str, named: Iterable[tuple[str, T]]) -> list[T]:
    """Whatever has that name, but for case, accents and punctuation. Those with both come first."""
    typed, key = words(text), name_key(text)
    found = [(name_key(name) != key, thing) for name, thing in named if words(name) == typed]
    return [thing for differs, thing in sorted(found, key=lambda e: e[0]) if typed or not differs]


def meant(text: str, named: Sequence[tuple[str, T]]) -> list[T]:
    """What fits best: a whole name, or else a name's start, its words, its initials or a typo."""
    typed = words(text)
    rated = matches(typed, [(name, (name, thing)) for name, thing in named])
    fitting = sorted(best(rated), key=lambda each: not words(each[0])[0].startswith(typed[0]))
    return exactly(text, named) or [thing for _, thing in fitting] or mistyped(typed, named)


def mistyped(typed: Words, named: Sequence[tuple[str, T]]) -> list[T]:
    """Whatever the words could mean but for a typo in each."""
    known = list({word for name, _ in named for word in words(name)})
    for word in typed:
        near = close_matches(word, known, shortest=3)
        meant = {each.spelling for each in near if _is_typo(word, each.spelling)}
        named = [(name, thing) for name, thing in named if not meant.isdisjoint(words(name))]
    return [thing for _, thing in named] if typed else []


def singular_forms(phrase: str) -> list[str]:
    """What the phrase could be the plural of, the likeliest first."""
    head, of, tail = phrase.partition(" of ")
    found = (re.subn(f"(?i){ending}$", single, head) for ending, single in _PLURAL_ENDINGS)
    return list(dict.fromkeys(word + of + tail for word, changed in found if changed and word))


def _is_typo(typed: str, near: str) -> bool:
    """A wrong letter that comes first, or is one of three, makes another word: turn, burn."""
    return sorted(typed) == sorted(near) or (len(typed) > 3 and typed[0] == near[0])


def _quality(typed: Words, name: Words) -> MatchQuality | None:
    if typed == name:
        return MatchQuality.EXACT
    first = typed[0][0]
    for word in name:
        if word[0] == first:
            break
    else:
        return None
    rest = iter(name)
    if all(word in rest for word in typed):
        return MatchQuality.WORDS
    if _prefixes(typed, name):
        return MatchQuality.BEGINNINGS
    letters = typed[0].isalpha() and len(typed[0]) <= len(name)
    return MatchQuality.INITIALS if letters and _prefixes((*typed[0], *typed[1:]), name) else None


def _prefixes(typed: Words, name: Words) -> bool:
    """Whether each word begins one of the name, in order. Ghoul 1 does not begin Ghoul 12."""
    rest = iter(name)
    return all(
        any(other == word if word.isdigit() else other.startswith(word) for other in rest)
        for word in typed
    )
