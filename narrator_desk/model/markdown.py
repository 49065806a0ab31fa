"""The desk's Markdown: one parser for pages, handouts, the manual and paper."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline

_SPECIAL = re.compile(r"[\\`*_\[\]<|~]|&(?=#?\w+;)|(?<![^%])%|%(?=%)")
_TIMES = re.compile(r"(?:(?<=[\d)%])|(?<=\d!))\*(?=[\d(]|[dD][\d%])|(?<=[^\W_])\*(?=\d)")


@cache
def parser() -> "MarkdownIt":
    """It has tables and strikethrough, keeps line ends, and takes raw HTML for text."""
    from markdown_it import MarkdownIt

    made = MarkdownIt("commonmark", {"html": False, "breaks": True})
    # Each of these would change what a line means because of an indent or of some other line.
    made.enable(["table", "strikethrough"]).disable(["code", "lheading", "reference"])
    made.inline.ruler.before("emphasis", "times", _times)
    made.block.ruler.before(
        "paragraph", "unmarked_line", _unmarked_line, {"alt": ["paragraph", "blockquote"]}
    )
    return made


def escaped(text: str) -> str:
    """Text that Markdown will show as it is, within a line. It holds no secret's mark."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def _times(state: "StateInline", silent: bool) -> bool:
    """The star in `1d6*10` multiplies."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _unmarked_line(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    """A quote, an item or a table ends at the first line that does not look like part of it."""
    if not silent:
        return False
    if state.parentType == "table":
        return "|" not in state.src[state.bMarks[line] : state.eMarks[line]]
    return state.parentType == "blockquote" or state.sCount[line] < state.blkIndent
