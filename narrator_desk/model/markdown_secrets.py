"""Secrets in Markdown, written `%%like this%%` as in Obsidian, and the text without them.

Offsets count Python's characters, not Qt's.
"""

import re
from collections.abc import Iterator

MARK = "%%"
Span = tuple[int, int]

LINE_START = r"[ \t]*(?:>[ \t]*|(?:[-+*]|\d{1,9}[.)]|#{1,6})[ \t]+)*"
"""The marks that make a line a quote, an item or a heading."""

_GAP = "\0"
"""Stands where a secret was, until the text has closed over it."""
_PERCENTS = re.compile("%%+")
_NUMBERED = re.compile(r"^(?:%%)?([ \t>]*)(?:%%)?(\d{1,9})[.)][ \t].*", re.MULTILINE)
_WRAPPED = re.compile(
    r"(\*\*|__|~~|[*_`])\0\1|!?\[\0\]\([^()\n]*\)|\(\0\)|\[\[?\0\]\]?|“\0”|\0[ \t]*\0"
)
_EMPTIED = re.compile(rf"{LINE_START}(?:\[[ xX]\] )?[ \t|]*\0[ \t|\0]*")
_SPACE_BEFORE = re.compile(r"(?<=\S)[ \t]+\0(?=[.,;:!?)\]”]|[*_~]+(?![\w*~]))")
_SPACE_AFTER = re.compile(r"((?:^|[ \t])[*_~(\[“]*)\0[ \t]+")
_ITEM = r"[ \t]*(?:[-+*]|\d{1,9}[.)]) "
_QUOTED = re.compile(r"^[ \t\0]*>.*(?:\n(?:[ \t\0]*\0[ \t]*\n)*[ \t\0]*>.*)*", re.MULTILINE)


def marks(text: str, inside: bool = False) -> Iterator[Span]:
    """Each mark that opens or closes a secret. An odd `%` beside one counts as secret."""
    for run in _PERCENTS.finditer(text):
        start, end = run.span()
        if (end - start) % 2 and (inside or _is_escaped(text, start)):
            start += 1
        for at in range(start, end - 1, 2):
            inside = not inside
            yield at, at + 2


def secret_spans(text: str) -> list[Span]:
    """Each secret with its marks. One that is never closed runs to the end."""
    found = marks(text)
    return [(start, next(found, (0, len(text)))[1]) for start, _ in found]


def secret(markdown: str) -> str:
    """All of it as one secret, whatever it holds. Several lines get marks on lines of their own."""
    if not markdown.strip():
        return ""
    safe = re.sub(r"\\[^%]|\\?(%)(?=\\?%)|(?<=%)\\?(%)|\A(%)", _escape_percent, markdown)
    return f"{MARK}\n{safe}\n{MARK}" if "\n" in safe else MARK + safe + MARK


def without_secrets(text: str) -> str:
    """What the players may read. Nothing in it tells whether there was a secret, or where."""
    return excerpt(text, 0, len(text))


def excerpt(text: str, start: int, end: int) -> str:
    """What the players may read of a part of a page, which may begin or end inside a secret."""
    text, spans = text.replace(_GAP, "\ufffd"), secret_spans(text)
    changes = [(*span, _GAP) for span in spans] + list(_renumbered(text, _masked(text, spans)))
    parts: list[str] = []
    at = start
    for first, last, replacement in sorted(changes):
        if first < end and last > start:
            parts += text[at:first], replacement
            at = last
    kept = "".join((*parts, text[at:end]))
    return _tidied("\n".join(_closed_over(re.split(r"\r\n?|\n", kept))))


def passages(text: str) -> list[Span]:
    """The passages to read aloud, which are the block quotes. `excerpt` gives the words of one."""
    quotes = _QUOTED.finditer(_masked(text, secret_spans(text)))
    return [quote.span() for quote in quotes if quote[0].strip("> \t\n\0")]


def _is_escaped(text: str, at: int) -> bool:
    start = at
    while start and text[start - 1] == "\\":
        start -= 1
    return (at - start) % 2 == 1


def _escape_percent(found: re.Match[str]) -> str:
    return r"\%" if found.lastindex else found[0]


def _masked(text: str, spans: list[Span]) -> str:
    """The text at its own length, with each secret blanked."""
    parts: list[str] = []
    at = 0
    for start, end in spans:
        parts += text[at:start], _GAP * (end - start)
        at = end
    return "".join((*parts, text[at:]))


def _renumbered(text: str, masked: str) -> Iterator[tuple[int, int, str]]:
    """The numbers that change because an item before them is secret."""
    shown_as: dict[str, dict[int, int]] = {}
    for item in _NUMBERED.finditer(text):
        indent, public = item[1], masked[item.start(2) : item.end()]
        number, coming = int(item[2]), shown_as.setdefault(indent, {})
        shown = coming.get(number, number)
        if public.startswith(_GAP) or not list(_closed_over([public])):
            coming.setdefault(number + 1, shown)
        else:
            shown_as = {key: each for key, each in shown_as.items() if len(key) < len(indent)}
            shown_as[indent] = {number + 1: shown + 1}
            if shown != number:
                yield *item.span(2), str(shown)


def _closed_over(lines: list[str]) -> Iterator[str]:
    """A secret takes with it the brackets, spaces, bullet or line that held nothing else."""
    for line in lines:
        wrapped = _GAP in line
        while wrapped:
            line, count = _WRAPPED.subn(_GAP, line)
            wrapped = count > 0
        if _GAP not in line:
            yield line
        elif not _EMPTIED.fullmatch(line):
            yield _SPACE_AFTER.sub(r"\1", _SPACE_BEFORE.sub("", line)).replace(_GAP, "")


def _tidied(text: str) -> str:
    """One way to write each kind of space, so that none is left over from a secret."""
    text = re.sub(r"(?<=\S)[ \t]{2,}", " ", text)
    text = "\n".join(line.rstrip(" \t") for line in text.split("\n"))
    text = re.sub(r"(?m)^>(?:\n>$)+", ">", text)
    text = re.sub(r"(?m)^>$(?!\n>)|(?:\A|(?<=\n\n))>\n", "", text)
    text = re.sub(r"\n{3,}", "\n\n", text)
    text = re.sub(rf"(?m)^({_ITEM}.*\n)\n(?={_ITEM})", r"\1", text)
    # Taking a secret out may bring two percent signs together.
    return re.sub(r"(?<=%)%", r"\\%", text).strip(" \t\n")
