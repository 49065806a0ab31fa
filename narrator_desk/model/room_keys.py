"""Room keys as Markdown: the numbered sections of a page, and the lines in them that act.

    ## 3. Guardroom
    > Dice lie on an upturned barrel.

    %%Check: Awareness, difficult. A draught comes from the north wall.%%

    %%Trap: Poison needle. 1d6 poison to whoever lifts the lid.%%

    %%Loot: 2d6 gold, 2 × Torch, Signet ring (worth 5 gold). In the barrel.%%

The text is all there is: loot that has been taken, and a trap that is disarmed, are struck out.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.markdown import escaped, unmarked
from narrator_desk.model.markdown_secrets import MARK, Span, marks, secret
from narrator_desk.model.wording import counted


class LineKind(Labelled):
    CHECK = "check", "Check"
    TRAP = "trap", "Trap"
    LOOT = "loot", "Loot"
    FIGHT = "fight", "Fight"


_SYNONYMS = {"treasure": "loot", "encounter": "fight", "hazard": "trap"}
_HEADING = re.compile(r"^(?:%%)?(#{1,6}) (.*)$", re.MULTILINE)
_NUMBERED = re.compile(
    r"(?:%%)?(?:(?:room|area) ([0-9]{1,4})\b[.):]?|([0-9]{1,4})(?:\\?[.):](?![0-9])| [-–—]| *$))"
    r"(?: [-–—])? *(.*)",
    re.IGNORECASE,
)
_LEADS = "|".join((*(kind.value for kind in LineKind), *_SYNONYMS))
_LINE = re.compile(
    rf"^[-+*_% \t]*({_LEADS})s?(?:[*_]*:|\.(?=[*_]))(?:[*_]+(?= ))?[ \t]*(.*)$",
    re.IGNORECASE | re.MULTILINE,
)
_ENCLOSED = re.compile(r"\\.|\([^()]*\)|\[[^\[\]]*\]|~~.*?~~|(?<=[0-9]),(?=[0-9]{3}\b)")
_SENTENCE_END = re.compile(r"[.:](?=[ %]|$)| [–—] ")
_GAP = "\n\n"


class Phrase(NamedTuple):
    """Some words of a line, and where they are in the page."""

    words: str
    span: Span


class KeyLine(NamedTuple):
    kind: LineKind
    phrases: tuple[Phrase, ...]
    """Its first sentence, cut at the commas, without what is struck out."""
    rest: str


class Section(NamedTuple):
    """One room's part of a page."""

    number: int
    name: str
    heading: Span
    body: Span
    """Without the blank line before the next heading."""

    @property
    def title(self) -> str:
        return f"{self.number}. {self.name}" if self.name else f"Room {self.number}"


@lru_cache(maxsize=8)
def sections(text: str) -> dict[int, Section]:
    """By number. Each runs to the next room, or to a heading no smaller than its own."""
    headings = list(_headings(text))
    found: dict[int, Section] = {}
    for index, (heading, numbered) in enumerate(headings):
        if not numbered:
            continue
        later = (e for e, room in headings[index + 1 :] if room or len(e[1]) <= len(heading[1]))
        start, end = min(heading.end() + 1, len(text)), len(text)
        if following := next(later, None):
            end = following.start()
            end = max(end - (2 if text.endswith(_GAP, 0, end) else 1), start)
        number, name = int(numbered[1] or numbered[2]), unmarked(numbered[3]).strip()
        found.setdefault(number, Section(number, name, heading.span(), (start, end)))
    return found


def _headings(text: str) -> Iterator[tuple[re.Match[str], re.Match[str] | None]]:
    """Each with its number and name, if it begins a room.

    Inside a room, `### 2. Second wave` does not and `### Room 2` does. Nor does a numbered title.
    """
    headings = [(each, _NUMBERED.match(each[2])) for each in _HEADING.finditer(text)]
    levels = [len(heading[1]) for heading, numbered in headings if numbered]
    has_title, room_level = levels[:1] == [1] and 1 not in levels[1:] and len(levels) > 1, None
    for heading, numbered in headings:
        level = len(heading[1])
        if room_level and level > room_level:
            yield heading, numbered if numbered and numbered[1] else None
        else:
            room = None if has_title and level == 1 and not (numbered and numbered[1]) else numbered
            room_level = level if room else None
            yield heading, room


def key_lines(text: str, section: Section) -> Iterator[KeyLine]:
    for line in _LINE.finditer(text, *section.body):
        source = line[2]
        masked = _ENCLOSED.sub(lambda found: "\0" * len(found[0]), source)
        stop = _SENTENCE_END.search(masked)
        pieces = re.finditer(r"[^,%\s](?:[^,]*[^,%\s])?", masked[: stop.start() if stop else None])
        spans = ((line.start(2) + each.start(), line.start(2) + each.end()) for each in pieces)
        left = (Phrase(unmarked(text[a:b]), (a, b)) for a, b in spans if "~~" not in text[a:b])
        kind = LineKind(_SYNONYMS.get(line[1].lower(), line[1].lower()))
        yield KeyLine(kind, tuple(left), unmarked(source[stop.end() :]).strip() if stop else "")


def with_key_lines_blank(text: str) -> str:
    """At the same length, and with every secret's marks in place."""
    return _LINE.sub(lambda line: re.sub(r"[^%\\]|\\(?!\\*%)", " ", line[0]), text)


def struck_out(text: str, spans: list[Span]) -> str:
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start]}~~{text[start:end]}~~{text[end:]}"
    return text


def body_of(text: str, section: Section) -> str:
    """It stands alone: a secret that runs into or out of it has both its marks."""
    start, end = section.body
    return _mark_at(text, start) + text[start:end] + _mark_at(text, end)


def body_offset(text: str, section: Section) -> int:
    """What to add to an offset in `body_of`, to find it in the page."""
    return section.body[0] - len(_mark_at(text, section.body[0]))


def with_body(text: str, section: Section, body: str) -> str:
    """The inverse of `body_of`. All that is outside it stays as secret as it was."""
    start, end = section.body
    # A heading as large as the room's own would end the room.
    level = len(text[slice(*section.heading)].removeprefix(MARK).partition(" ")[0])
    body = re.sub(rf"(?m)^(%%)?#{{1,{level}}} ", rf"\1{'#' * min(level + 1, 6)} ", body)
    after = text[end:].lstrip("\n")
    body += _mark_at(body, len(body)) if after else ""
    if _mark_at(text, start):
        body = body.removeprefix(MARK) if body.startswith(MARK) else MARK + body
    if after and _mark_at(text, end):
        body = body.removesuffix(MARK) if body.endswith(MARK) else body + MARK
    return f"{text[: section.heading[1]]}\n{body}{after and _GAP}{after}"


def with_name(text: str, section: Section, name: str) -> str:
    """A secret's marks in the heading stay there."""
    start, end = section.heading
    old = text[start:end]
    hashes = old[: old.index(" ")]
    count = len(list(marks(old[len(hashes) :])))
    around = MARK * (count > 1), MARK * (count > 0)
    return f"{text[:start]}{hashes} {section.number}. {escaped(name).join(around)}{text[end:]}"


def with_section(text: str, number: int, name: str, body: str = "") -> str:
    """At the end of the page."""
    before = text.rstrip("\n") + _mark_at(text, len(text))
    return f"{before}{before and _GAP}## {number}. {escaped(name)}\n{body}"


def paragraphs(*parts: str) -> str:
    return _GAP.join(filter(None, parts))


def read_aloud(words: str) -> str:
    return "\n".join(f"> {escaped(line)}" for line in words.splitlines())


def key_line(kind: LineKind, markdown: str, rest: str = "") -> str:
    return secret(f"{kind.label}: {markdown}" + (f". {escaped(rest)}" if rest else ""))


def loot_line(coins: Coins, items: tuple[Item, ...] = (), rest: str = "") -> str:
    """An item of the catalogue needs only its name."""
    listed = [*([str(coins)] if coins != Coins() else []), *map(_loot_phrase, items)]
    return key_line(LineKind.LOOT, ", ".join(listed), rest)


def _loot_phrase(item: Item) -> str:
    worth = f"worth {item.worth}" if item.worth != Coins() else ""
    weight = f"weight {item.weight:g}" if item.weight else ""
    details = "; ".join(filter(None, (worth, weight, item.text)))
    name = re.sub(r"[,.:()]", r"\\\g<0>", escaped(counted(item.quantity, item.name)))
    inside = re.sub(r"[()]", "", escaped(" ".join(details.split())))
    return f"{name} ({inside})" if details else name


def _mark_at(text: str, offset: int) -> str:
    """A secret's mark if that offset is inside one, and otherwise nothing."""
    return MARK * (sum(start < offset for start, _ in marks(text)) % 2)
