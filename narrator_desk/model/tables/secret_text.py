"""The words of a row or a result that are for the narrator alone, as in `Wolf | %%a trap%%`.

The mark is that of the journal, but a row is not Markdown: a backslash escapes nothing, and a
mark that is not closed holds to the end of the row.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from narrator_desk.model.markdown_secrets import MARK as MARK
from narrator_desk.model.tables.mentions import BRACKETED

BETWEEN_CELLS = " | "
Run = tuple[str, bool]
"""Some words, and whether they are secret."""

_TOKEN = re.compile(rf"{BRACKETED.pattern}|{MARK}| \| |.", re.DOTALL)
_JOINER = "\u2060"
"""Unseen, it parts two percent signs that are no mark, wherever the words are copied to."""
_GAP = "\0"
_EMPTY_CELL = re.compile(rf"(?:^|\s?[|;])\s*{_GAP}[\s{_GAP}]*?(?=\s?[|;]|$)")


def secret(words: str) -> str:
    """The whole of some words as one secret, whatever marks they had."""
    inner = unmarked(words)
    if not (core := inner.strip()):
        return inner
    before, _, after = inner.partition(core)
    # A last % would be taken for half of the closing mark.
    if core.endswith("%"):
        core, after = f"{core} ", after.removeprefix(" ")
    return f"{before}{MARK}{core}{MARK}{after}"


def escape_marks(words: str) -> str:
    """The same to the eye, but with no secret."""
    return re.sub("(?<=%)(?=%)", _JOINER, words)


def unescape_marks(words: str) -> str:
    """For words that will not be searched for secrets again."""
    return re.sub(f"(?<=%){_JOINER}(?=%)", "", words)


def unmarked(text: str) -> str:
    return text.replace(MARK, "")


def runs(text: str) -> list[Run]:
    """A mention is never cut in two, so a mark inside one is left for its reader."""
    if MARK not in text:
        return [(text, False)]
    return _merged((token[0], hidden) for token, hidden in _tokens(text))


def joined(parts: Iterable[Run]) -> str:
    text = ""
    for words, hidden in _merged(parts):
        # A % before an opening mark would be taken for half of it.
        text += (" " if hidden and text.endswith("%") else "") + secret(words) if hidden else words
    return text


def closed(text: str) -> str:
    """With no secret left open, so that it can stand before other text."""
    return joined(runs(text)) if MARK in text else text


def public(text: str) -> str:
    """What players may be shown. No stray bar or space tells where a secret was."""
    if MARK not in text:
        return text
    gapped = "".join(_GAP if hidden else words for words, hidden in _all_runs(text))
    left = re.sub(rf" ?{_GAP}", "", _EMPTY_CELL.sub("", gapped))
    return (left.lstrip(" |;") if gapped.startswith(_GAP) else left).strip()


def private(text: str) -> str:
    return " ".join(words.strip() for words, hidden in _all_runs(text) if hidden)


def for_narrator(text: str) -> str:
    """With each secret labelled."""
    parts = (f"[Secret: {words.strip()}]" if hidden else words for words, hidden in _all_runs(text))
    return unescape_marks("".join(parts))


def cells(text: str) -> list[tuple[int, int]]:
    """Where each part of a row starts and ends: its cells, and the secrets within them."""
    filled = groupby(_tokens(text), lambda each: (each[0][0] == BETWEEN_CELLS, each[1]))
    parts = ([token for token, _ in group] for (between, _), group in filled if not between)
    spans = ((part[0].start(), part[-1].end()) for part in parts)
    return [(start, end) for start, end in spans if text[start:end].strip()]


def is_secret(text: str, start: int, end: int) -> bool:
    """Whether all the words from `start` to `end` are."""
    inside = (each for each in _tokens(text) if each[0].end() > start and each[0].start() < end)
    return all(hidden for token, hidden in inside if token[0].strip(" |"))


def with_secrecy(text: str, start: int, end: int, hidden: bool) -> str:
    """The words from `start` to `end` made secret, or public."""
    return joined(
        (token[0], hidden if token.end() > start and token.start() < end else was)
        for token, was in _tokens(text)
    )


def _all_runs(text: str) -> Iterator[Run]:
    """Those inside mentions too."""
    for words, hidden in runs(text):
        parts = [unmarked(words)] if hidden else words.split(MARK)
        yield from ((part, hidden or bool(n % 2)) for n, part in enumerate(parts) if part)


def _tokens(text: str) -> Iterator[tuple[re.Match[str], bool]]:
    hidden = False
    for token in _TOKEN.finditer(text):
        if token[0] == MARK:
            hidden = not hidden
        else:
            yield token, hidden


def _merged(parts: Iterable[Run]) -> list[Run]:
    groups = groupby(parts, itemgetter(1))
    return [("".join(words for words, _ in group), hidden) for hidden, group in groups]
