"""Secrets in Markdown, written `%%like this%%` as in Obsidian, and the text without them.

Offsets count Python's characters, not Qt's.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from narrator_desk.model.markdown import parser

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
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_BLOCK_SIGNS = {"table_open": ("|",), "fence": ("```", "~~~")}
"""A text with none of these has no such block, and needs no parser."""
_HIDDEN = {
    "---": r"\A[\ufeff\s]*(---[ \t\r]*\n(?=(?:\s|#.*\n)*[^\n:]+:)(?s:.*?)\n(?:---|\.\.\.))\s*?$",
    "<!--": r"\\.|(<!--(?s:.*?)(?:-->|\Z))",
    "[!": r"^[ \t]*>[ \t>]*(\[!(?:(?:secret|gm|dm|narrator|hidden|private|spoiler)[^\]\n]*\]"
    r"|[^\]\n]+\]-).*(?:\n[ \t]*[^\s#].*)*)",
    "[[": r"`dice[-+\w]*:[^`\n]*`|\[\[[^\[\]\n#|\\]*(#[^\[\]\n|]*?)(?:\\?\|[^\[\]\n]*)?\]\]",
}
"""What Obsidian hides: front matter, comments, secret or folded callouts, and a link's heading.

Each pattern is tried only on a text that holds its key, since this runs for every keystroke.
"""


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


def hidden_spans(text: str, kinds: Iterable[str] = _HIDDEN) -> list[Span]:
    """What Obsidian would hide, and is not yet between the marks of a secret."""
    patterns = [_HIDDEN[key] for key in kinds if key in text]
    if not any(re.search(each, text, re.MULTILINE | re.IGNORECASE) for each in patterns):
        return []
    public = _masked(text, secret_spans(text))
    spans: list[Span] = []
    for pattern in patterns:
        found = re.finditer(pattern, public, re.MULTILINE | re.IGNORECASE)
        spans += (each.span(1) for each in found if each[1])
    return sorted(spans)


def missing_marks(text: str, kinds: Iterable[str] = _HIDDEN) -> list[int]:
    """Where a mark must go for all hidden text to be secret."""
    if not (hidden := hidden_spans(text, kinds)):
        return []
    bare = bytearray(len(text))
    for spans, flag in (hidden, b"\1"), (secret_spans(text), b"\0"):
        for start, end in spans:
            bare[start:end] = flag * (end - start)
    return [at for run in re.finditer(b"\1+", bare) for at in run.span()]


def with_hidden_text_marked(text: str, start: int = 0, end: int = 0) -> tuple[str, int, int]:
    """And where two offsets then are."""
    return inserted(text, MARK, missing_marks(text), start, end)


def with_asides_marked(text: str) -> str:
    """Only comments and secret callouts, for a reader that needs front matter and links whole."""
    return inserted(text, MARK, missing_marks(text, ("<!--", "[!")), 0, 0)[0]


def inserted(text: str, mark: str, at: Sequence[int], start: int, end: int) -> tuple[str, int, int]:
    """The text with a mark at each of some offsets, and where two other offsets then are."""
    start, end = (each + len(mark) * bisect_left(at, each) for each in (start, end))
    return mark.join(text[a:b] for a, b in pairwise((0, *at, len(text)))), start, end


def secret(markdown: str) -> str:
    """All of it as one secret, whatever it holds. Several lines get marks on lines of their own."""
    if not markdown.strip():
        return ""
    safe = re.sub(r"\\[^%]|\\?(%)(?=\\?%)|(?<=%)\\?(%)|\A(%)", _escape_percent, markdown)
    return f"{MARK}\n{safe}\n{MARK}" if "\n" in safe else MARK + safe + MARK


def without_secrets(text: str) -> str:
    """What the players may read. Nothing in it tells whether there was a secret, or where."""
    return excerpt(*with_hidden_text_marked(text, 0, len(text)))


def excerpt(text: str, start: int, end: int) -> str:
    """What the players may read of a part of a page, which may begin or end inside a secret."""
    text, spans = text.replace(_GAP, "\ufffd"), secret_spans(text)
    changes = [(*span, _gap(text, *span)) for span in spans]
    changes += _renumbered(text, _masked(text, spans))
    parts: list[str] = []
    at = start
    for first, last, replacement in sorted(changes):
        if first < end and last > start:
            parts += text[at:first], replacement
            at = last
    lines = re.split(r"\r\n?|\n", "".join((*parts, text[at:end])))
    lines = [line for line in map(_unwrapped, lines) if "|" in line or not _EMPTIED.fullmatch(line)]
    for first, last in reversed(_blocks(lines, "table_open")):
        lines[first:last] = _without_secret_columns(lines[first:last])
    return _tidied([_closed_over(line) for line in lines if not _EMPTIED.fullmatch(line)])


def passages(text: str) -> list[Span]:
    """The passages to read aloud, which are the block quotes. `excerpt` gives the words of one."""
    public = _masked(text, secret_spans(text))
    for span in hidden_spans(text):  # These may overlap.
        public = _masked(public, [span])
    quotes = _QUOTED.finditer(public)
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
        if public.startswith(_GAP) or _EMPTIED.fullmatch(_unwrapped(public)):
            coming.setdefault(number + 1, shown)
        else:
            shown_as = {key: each for key, each in shown_as.items() if len(key) < len(indent)}
            shown_as[indent] = {number + 1: shown + 1}
            if shown != number:
                yield *item.span(2), str(shown)


def _gap(text: str, start: int, end: int) -> str:
    """A secret within a row leaves the edges of its cells, so that later cells stay in place."""
    in_row = text.startswith("|", text.rfind("\n", 0, start) + 1) and "\n" not in text[start:end]
    return "|".join(_GAP for _ in _CELL_EDGE.split(text[start:end])) if in_row else _GAP


def _blocks(lines: list[str], kind: str) -> list[Span]:
    """From which line to which each table or block of code runs. A table is not in a quote."""
    text = "\n".join(lines)
    if not any(sign in text for sign in _BLOCK_SIGNS[kind]):
        return []
    tokens = parser().parse(text)
    wanted = (each for each in tokens if each.type == kind and (kind == "fence" or not each.level))
    return [(each.map[0], each.map[1]) for each in wanted if each.map]


def _without_secret_columns(table: list[str]) -> list[str]:
    """A column goes, heading and all, if secrets were all that it held."""
    lines = [*table[:2], *(line for line in table[2:] if not _EMPTIED.fullmatch(line))]
    rows = [_CELL_EDGE.split(re.sub(r"^\||(?<!\\)\|$", "", line.strip())) for line in lines]

    def is_secret(column: int) -> bool:
        head, _, *body = ("".join(row[column : column + 1]) for row in rows)
        cells = "".join(body) if head.strip(" \t\0") else head + "".join(body)
        return _GAP in cells and not cells.strip(" \t\0")

    kept = [column for column in range(len(rows[0])) if not is_secret(column)]
    if len(kept) < len(rows[0]):
        lines = [f"|{'|'.join(row[n] for n in kept if n < len(row))}|" for row in rows]
    return [_closed_over(lines[0]), *lines[1:]] if kept else []


def _unwrapped(line: str) -> str:
    """A secret takes with it the brackets or emphasis that held nothing else."""
    count = int(_GAP in line)
    while count:
        line, count = _WRAPPED.subn(_GAP, line)
    return line


def _closed_over(line: str) -> str:
    if _GAP not in line:
        return line
    return _SPACE_AFTER.sub(r"\1", _SPACE_BEFORE.sub("", line)).replace(_GAP, "")


def _tidied(lines: list[str]) -> str:
    """One way to write each kind of space, so that none is left over from a secret.

    Code keeps its own. A gap stands for each block of it meanwhile.
    """
    code: list[str] = []
    for first, last in reversed(_blocks(lines, "fence")):
        code.append("\n".join(lines[first:last]))
        lines[first:last] = [_GAP]
    text = "\n".join(line.rstrip(" \t") for line in lines)
    text = re.sub(r"(`[^`\n]+`)|(?<=\S)[ \t]{2,}", lambda found: found[1] or " ", text)
    text = re.sub(r"(?m)^>(?:\n>$)+", ">", text)
    text = re.sub(r"(?m)^>$(?!\n>)|(?:\A|(?<=\n\n))>\n", "", text)
    text = re.sub(r"\n{3,}", "\n\n", text)
    text = re.sub(rf"(?m)^({_ITEM}.*\n)\n(?={_ITEM})", r"\1", text)
    text = re.sub(_GAP, lambda _: code.pop(), text)
    # Taking a secret out may bring two percent signs together.
    return re.sub(r"(?<=%)%", r"\\%", text).strip(" \t\n")
