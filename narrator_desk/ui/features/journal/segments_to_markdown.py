"""Writing the segments of a line as Markdown, with the marks of emphasis wherever they must go."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_lines import (
    InlineStyle,
    Segment,
    SegmentKind,
    read_segments,
    text_segment,
)
from narrator_desk.model.markdown_outline import LineContext

_OPENS, _CLOSES = "\ufdd0", "\ufdd1"
"""Never characters, so they can stand outside the marks of emphasis until a line is whole."""
_LETTER = rf"[^\s!-/:-@\[-`{{-~{_OPENS}{_CLOSES}]"
_TOUCHING = re.compile(rf"(?<={_CLOSES}){_LETTER}|{_LETTER}(?={_OPENS})")
_UNSTYLED = SegmentKind.SECRET_MARK, SegmentKind.CELL_EDGE
"""Emphasis stops at these, so that what is on either side stands by itself."""


def to_source(segments: Sequence[Segment], context: LineContext, *drafts: str) -> str:
    """The first of the drafts that shows these segments, or else the simplest text that does."""
    segments = [segment for segment in segments if segment.kind is not SegmentKind.EMPHASIS_MARK]
    wanted = _appearance(segments)
    for text in _attempts(segments, drafts):
        if _appearance(read_segments(text, context)) == wanted:
            return text
    return "".join(segment.source for segment in segments)


def _attempts(segments: Sequence[Segment], drafts: Sequence[str]) -> Iterator[str]:
    yield from drafts
    words = _words(segments)
    safe = [
        word._replace(source=escaped(word.source)) if word.kind is SegmentKind.TEXT else word
        for word in words
    ]
    for each, italic in (words, "_"), (words, "*"), (safe, "_"), (safe, "*"):
        yield _without_stand_ins(_marked(each, italic))
    # Markdown takes no mark between punctuation and a letter, unless the letter is an entity.
    yield _without_stand_ins(_TOUCHING.sub(lambda at: f"&#{ord(at[0])};", _marked(safe, "_")))


def _appearance(segments: Iterable[Segment]) -> list[tuple[InlineStyle, str]]:
    runs = groupby((each for each in map(_seen, segments) if each[1]), lambda each: each[0])
    return [(style, "".join(text for _, text in run)) for style, run in runs]


def _seen(segment: Segment) -> tuple[InlineStyle, str]:
    if segment.is_text or segment.kind in (SegmentKind.CHARACTER, SegmentKind.EMPHASIS_MARK):
        return segment.style, "".join(segment.shown.split())
    return InlineStyle.PLAIN if segment.kind in _UNSTYLED else segment.style, "\0" + segment.address


def _words(segments: Sequence[Segment]) -> list[Segment]:
    """A space has the styles that the words on both sides of it share."""
    words = [Segment(SegmentKind.TEXT, "")]
    for segment in segments:
        if segment.kind is SegmentKind.CHARACTER and segment.shown.isalnum():
            words.append(text_segment(segment.shown, segment.style))
        elif segment.kind is SegmentKind.TEXT:
            parts = re.findall(r"\s+|%|[^\s%]+", segment.source)
            words += (text_segment(part, segment.style) for part in parts)
        elif segment.kind in _UNSTYLED:
            words.append(segment._replace(style=InlineStyle.PLAIN))
        else:
            words.append(segment)
    words.append(words[0])
    for number, word in enumerate(words[1:-1], 1):
        before, after = words[number - 1], words[number + 1]
        if word.source.isspace():
            words[number] = word._replace(style=before.style & after.style)
        elif word.source == "%" and "%" in (before.source[-1:], after.source[:1]):
            words[number] = word._replace(kind=SegmentKind.CHARACTER, source="\\%")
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
