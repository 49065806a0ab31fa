"""Writing the pieces of a line as Markdown, with the marks of emphasis wherever they must go."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_lines import (
    InlineStyle,
    LineContext,
    LineKind,
    Segment,
    read_pieces,
    text_piece,
)

_OPENS, _CLOSES = "\ufdd0", "\ufdd1"
"""Never characters, so they can stand outside the marks of emphasis until a line is whole."""
_LETTER = rf"[^\s!-/:-@\[-`{{-~{_OPENS}{_CLOSES}]"
_TOUCHING = re.compile(rf"(?<={_CLOSES}){_LETTER}|{_LETTER}(?={_OPENS})")
_UNSTYLED = LineKind.SECRET_MARK, LineKind.CELL_EDGE
"""Emphasis stops at these, so that what is on either side stands by itself."""


def written(pieces: Sequence[Segment], context: LineContext, *drafts: str) -> str:
    """The first of the drafts that shows these pieces, or else the simplest text that does."""
    pieces = [piece for piece in pieces if piece.kind is not LineKind.EMPHASIS_MARK]
    wanted = _appearance(pieces)
    for text in _attempts(pieces, drafts):
        if _appearance(read_pieces(text, context)) == wanted:
            return text
    return "".join(piece.source for piece in pieces)


def _attempts(pieces: Sequence[Segment], drafts: Sequence[str]) -> Iterator[str]:
    yield from drafts
    words = _words(pieces)
    safe = [
        word._replace(source=escaped(word.source)) if word.kind is LineKind.TEXT else word
        for word in words
    ]
    for each, italic in (words, "_"), (words, "*"), (safe, "_"), (safe, "*"):
        yield _without_stand_ins(_marked(each, italic))
    # Markdown takes no mark between punctuation and a letter, unless the letter is an entity.
    yield _without_stand_ins(_TOUCHING.sub(lambda at: f"&#{ord(at[0])};", _marked(safe, "_")))


def _appearance(pieces: Iterable[Segment]) -> list[tuple[InlineStyle, str]]:
    runs = groupby((each for each in map(_seen, pieces) if each[1]), lambda each: each[0])
    return [(style, "".join(text for _, text in run)) for style, run in runs]


def _seen(piece: Segment) -> tuple[InlineStyle, str]:
    if piece.divisible or piece.kind in (LineKind.CHARACTER, LineKind.EMPHASIS_MARK):
        return piece.style, "".join(piece.shown.split())
    return InlineStyle.PLAIN if piece.kind in _UNSTYLED else piece.style, "\0" + piece.address


def _words(pieces: Sequence[Segment]) -> list[Segment]:
    """A space has the styles that the words on both sides of it share."""
    words = [Segment(LineKind.TEXT, "")]
    for piece in pieces:
        if piece.kind is LineKind.CHARACTER and piece.shown.isalnum():
            words.append(text_piece(piece.shown, piece.style))
        elif piece.kind is LineKind.TEXT:
            parts = re.findall(r"\s+|%|[^\s%]+", piece.source)
            words += (text_piece(part, piece.style) for part in parts)
        else:
            words.append(
                piece._replace(style=InlineStyle.PLAIN) if piece.kind in _UNSTYLED else piece
            )
    words.append(words[0])
    for number, word in enumerate(words[1:-1], 1):
        before, after = words[number - 1], words[number + 1]
        if word.source.isspace():
            words[number] = word._replace(style=before.style & after.style)
        elif word.source == "%" and "%" in (before.source[-1:], after.source[:1]):
            words[number] = word._replace(kind=LineKind.CHARACTER, source="\\%")
    return words


def _marked(words: Iterable[Segment], italic: str, level: int = 0) -> str:
    """Spaces go outside the marks, or Markdown would not take them for emphasis."""
    layers = (InlineStyle.STRIKE, "~~"), (InlineStyle.BOLD, "**"), (InlineStyle.ITALIC, italic)
    if level == len(layers):
        return "".join(word.source for word in words)
    style, mark = layers[level]
    groups = groupby(words, lambda word: style in word.style)
    parts = ((on, _marked(group, italic, level + 1)) for on, group in groups)
    around = rf"{_OPENS}{mark}\g<0>{mark}{_CLOSES}"
    return "".join(re.sub(r"\S(?:.*\S)?", around, text) if on else text for on, text in parts)


def _without_stand_ins(text: str) -> str:
    return text.replace(_OPENS, "").replace(_CLOSES, "")
