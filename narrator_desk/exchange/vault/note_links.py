"""Turning a note's links and pictures into a page's, and back. All else stays as it is written."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from narrator_desk.model.documents import Document
from narrator_desk.model.journal_links import (
    IMAGE,
    PICTURE,
    WIKILINK,
    Wikilink,
    as_wikilink,
    link_for,
)
from narrator_desk.model.markdown_secrets import MARK
from narrator_desk.model.tables.dice_roller import ROLLER
from narrator_desk.model.tables.mentions import MentionKind, mentions

_CODE = (
    r"(?P<code>^[ \t>]*(?P<fence>```+(?!.*`)|~~~+)(?s:.*?)(?:\n[ \t>]*(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`))"
)
_PARTS = re.compile(
    rf"(?m)\\.|{_CODE}|(?P<wiki>!?{WIKILINK.pattern})"
    r"|(?P<bang>!?)\[(?P<label>(?:\\.|[^\[\]\\\n])*+)\]"
    r"""\((?:<(?P<spaced>[^<>\n]+)>|(?P<to>(?:[^\s()]|\([^\s()]*\))++))(?: +"[^"\n]*")?\)"""
)
_CODE_OR_COMMENT = re.compile(
    rf"(?m)\\.|{MARK}(?s:.*?)(?:{MARK}|\Z)|<!--(?s:.*?)(?:-->|\Z)|{_CODE}"
)
_ROLLED_NOTE = re.compile(r"(?<=\[\[)[^\[\]#^|]*(?=#?\^)|(?<=\]\()[^<>#^|]*(?=#?(?:\^|%5E))")
_ELSEWHERE = re.compile(r"(?i)[a-z][a-z\d+.-]*:|//|www\.")
_TAG = re.compile(r"(?<!\S)#(?!\d+(?![\w/-]))([\w/-]+)")
_PARTED_MARK = "%\u2060%"


class Targets(NamedTuple):
    """What a note's links may lead to, by the names that it calls them."""

    document: Callable[[str], Document | None]
    picture: Callable[[str], str | None]


def into_page(text: str, targets: Targets, only_waiting: bool = False) -> str:
    """What leads nowhere yet becomes a link by name. Rollers call a note by its page's id."""

    def rolled(note: re.Match[str]) -> str:
        target = targets.document(unquote(note[0]).strip())
        return target.id if target else note[0]

    def converted(found: re.Match[str]) -> str:
        if found["code"]:
            return _in_roller(found[0], rolled)
        waiting = as_wikilink(found["to"] or "", found["label"])
        if not (wikilink := waiting or (None if only_waiting else _wikilink(found))):
            return found[0]
        if wikilink.embeds and (asset := targets.picture(wikilink.page)):
            return f"![]({IMAGE}{asset})"
        bang = found["bang"] if waiting else ""
        return bang + link_for(wikilink, targets.document(wikilink.page))

    # No exclamation mark embeds a page's link, so it needs no backslash there.
    return re.sub(r"\\(?=!\[[^\n]*?\]\((?:doc|note):)", "", _PARTS.sub(converted, text))


def out_of_page(
    text: str,
    written: Callable[[str, str], Wikilink | str | None],
    note_of: Callable[[str], str] = str,
    pictures: str = "",
) -> str:
    """`written` gives a link from its address and its label, and `note_of` a path from an id."""

    def converted(found: re.Match[str]) -> str:
        if found["code"]:
            return _in_roller(found[0], lambda id: note_of(id[0]))
        if picture := PICTURE.fullmatch(found[0]):
            return f"![[{pictures}/{picture[1]}]]" if pictures else ""
        if not (link := found["to"] and written(found["to"], found["label"])):
            return found[0]
        line = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        in_row = line.lstrip("> \t%").startswith("|")
        # A backslash keeps "Run!" from embedding the note that follows it.
        bang = "\\!" if found["bang"] else ""
        return bang + str(link).replace("|", "\\|" if in_row else "|")

    return _PARTS.sub(converted, text)


def embedded(text: str) -> Iterator[str]:
    """What it calls each file that it shows."""
    found = map(_wikilink, _PARTS.finditer(text) if "![" in text else ())
    return (each.page for each in found if each and each.embeds)


def tags_in(text: str) -> list[str]:
    return _TAG.findall(_PARTS.sub("x", text)) if _TAG.search(text) else []


def with_marks_paired(text: str) -> str:
    """In Obsidian's code, `%%` begins no comment. Here one alone would turn every later secret
    inside out."""

    def paired(found: re.Match[str]) -> str:
        if found[0].count(MARK) % 2 == 0 or found[0].startswith(MARK):
            return found[0]
        if not found["fence"]:
            return found[0].replace(MARK, _PARTED_MARK)
        # Diagrams have comments that run to the end of a line.
        return "\n".join(each + MARK * (each.count(MARK) % 2) for each in found[0].split("\n"))

    return _CODE_OR_COMMENT.sub(paired, text) if MARK in text else text


def _in_roller(code: str, note: Callable[[re.Match[str]], str]) -> str:
    return _ROLLED_NOTE.sub(note, code) if ROLLER.fullmatch(code) else code


def _wikilink(found: re.Match[str]) -> Wikilink | None:
    """Either of Obsidian's kinds of link. One that is cut by a secret stays as text."""
    if MARK in found[0]:
        return None
    if written := found["wiki"]:
        mention = next(mentions(written))
        if mention.kind is not MentionKind.TABLE or mention.count:  # As in a table's row.
            return None
        link = Wikilink.parse(written.lstrip("!")[2:-2])._replace(embeds=written[0] == "!")
        if not link.page:  # Within a note, its own name would say nothing.
            link = link._replace(label=link.label or link.heading.rpartition("#")[2].lstrip("^"))
        return link if link.page or link.heading else None
    to = found["spaced"] or found["to"]
    if not to or _ELSEWHERE.match(to):
        return None
    page, _, heading = map(unquote, to.partition("#"))
    return Wikilink(page, heading, re.sub(r"\\(.)", r"\1", found["label"]), bool(found["bang"]))
