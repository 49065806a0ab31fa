"""The desk's Markdown: one parser for pages, handouts, the manual and paper."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline

_SPECIAL = re.compile(r"[\\`*_\[\]<|~]|&(?=#?\w+;)|(?<![^%])%|%(?=%)")
_NOT_A_MARK = re.compile(
    r"(?:(?<=[\d)%])|(?<=\d!))\*(?=[\d(]|[dD][\d%])|(?<=[^\W_])\*(?=\d)"
    r"|!(?=\[(?:\\.|[^\[\]\\])*\]\((?:doc|note):)"
)
_ITEM = re.compile(r"(?:[-+*]|[0-9]{1,9}[.)]) ")
_InlineRule = Callable[["StateInline", bool], bool]
_MARKS = re.compile(r"\\(.)|\]\([^\s()]*\)|!?\[|%%|~~|(?<!\d)\*|\*(?!\d)|_|^[#>|-]+ ", re.MULTILINE)
_CELL_END = re.compile(r" \|(?:( )|$)", re.MULTILINE)


@cache
def parser() -> "MarkdownIt":
    """It has tables and strikethrough, keeps line ends, and takes raw HTML for text."""
    from markdown_it import MarkdownIt, rules_inline

    made = MarkdownIt("commonmark", {"html": False, "breaks": True})
    # Each of these would change what a line means because of an indent or of some other line.
    made.enable(["table", "strikethrough"]).disable(["code", "lheading", "reference"])
    made.inline.ruler.before("emphasis", "not_a_mark", _not_a_mark)
    for name in "link", "image", "autolink":
        made.inline.ruler.at(name, _noting_its_end(getattr(rules_inline, name)))
    made.inline.ruler.at("backticks", _noting_its_end(rules_inline.backtick))
    made.block.ruler.before(
        "paragraph", "unmarked_line", _unmarked_line, {"alt": ["paragraph", "blockquote"]}
    )
    return made


def escaped(text: str) -> str:
    """Text that Markdown will show as it is, within a line. It holds no secret's mark."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def _noting_its_end(rule: _InlineRule) -> _InlineRule:
    """An editor must know where things are in a line, which the parser does not say."""

    def noting(state: "StateInline", silent: bool) -> bool:
        count = len(state.tokens)
        matched = rule(state, silent)
        if len(state.tokens) > count:
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return noting


def _not_a_mark(state: "StateInline", silent: bool) -> bool:
    """The star in `1d6*10` multiplies, and "Run!" makes no picture of a link that follows it."""
    if not _NOT_A_MARK.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += state.src[state.pos]
    state.pos += 1
    return True


def _unmarked_line(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    """A quote, an item or a table ends at the first line that does not look like part of it.

    A line that looks like an item is one, whatever its number and whatever is above it.
    """
    if not silent:
        return False
    if _ITEM.match(state.src, state.bMarks[line] + state.tShift[line]):
        return True
    if state.parentType == "table":
        return "|" not in state.src[state.bMarks[line] : state.eMarks[line]]
    return state.parentType == "blockquote" or state.sCount[line] < state.blkIndent


def unmarked(text: str) -> str:
    """Markdown as words alone, near enough for a search."""
    cells = _CELL_END.sub(lambda end: " · " if end[1] else "", text)
    return _MARKS.sub(lambda mark: mark[1] or "", cells)


def markdown_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [heads, ["---"] * len(heads), *([escaped(str(cell)) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
