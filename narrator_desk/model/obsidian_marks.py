"""What Obsidian adds to Markdown, and a page keeps as written: callouts, tasks, block ids, tags."""

import re

from narrator_desk.model.markdown_outline import PREFIX, LineRole, outline

CALLOUT = re.compile(r"[ \t]*>[ \t>]*(?:%%)?(?P<mark>\[!(?P<kind>[\w -]+)[^\]\n]*\][-+]? ?)")
BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z0-9-]+(?=(?:%%)? *$)")
HIGHLIGHT = re.compile(r"(?<![=\\])==(?=[^\s=])([^=\n]+)(?<=\S)==(?!=)")
_ONLY_TAGS = re.compile(r"(?: *#(?!\d+\b)[\w/-]+)+ *")
_NAMES = {"gm": "GM", "dm": "DM", "faq": "FAQ", "tldr": "Summary"}


def callout_name(kind: str) -> str:
    """Its title, if it is given none."""
    return _NAMES.get(kind.lower()) or kind.replace("-", " ").capitalize()


def tick_box(state: str) -> str:
    return "☐" if state == " " else "☑"


def is_only_filing(line: str) -> bool:
    """Whether a line has nothing but tags or a block id, which are for the narrator's own use."""
    return bool(_ONLY_TAGS.fullmatch(line) or BLOCK_ID.fullmatch(line.strip()))


def as_plain_markdown(text: str) -> str:
    """For any reader of Markdown. A callout becomes a quote with a bold title."""
    if not re.search(r"\[!|\[.\] |\^|==", text):
        return text
    lines = zip(*outline(text), strict=True)
    return "\n".join(it if context.role is LineRole.CODE else _plain(it) for it, context in lines)


def _plain(line: str) -> str:
    line = HIGHLIGHT.sub(r"**\1**", BLOCK_ID.sub("", line))
    if callout := CALLOUT.match(line):
        title = line[callout.end() :].strip().replace("**", "") or callout_name(callout["kind"])
        return f"{line[: callout.start('mark')]}**{title}**"
    if (prefix := PREFIX.match(line)) and prefix["task"]:
        start, end = prefix.span("task")
        return line[: start - 1] + tick_box(prefix["task"]) + line[end + 1 :]
    return line
