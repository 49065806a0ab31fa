"""The one filter for the narrator's words and pictures, on their way to the players."""

import re

from msgspec import Struct

from narrator_desk.campaign.players.aliases import alias_for_name, alias_of
from narrator_desk.model.documents import Documents
from narrator_desk.model.journal import PICTURE, addressed
from narrator_desk.model.markdown import escaped
from narrator_desk.model.markdown_lines import public_selection
from narrator_desk.model.markdown_secrets import Span, without_secrets

# Anything that points elsewhere, and so holds an address, a file's name or somebody's true name.
_REFERENCE = re.compile(
    r"""
    \\.
    | (?P<picture>!?)
      \[ (?P<label> (?: \\. | [^\[\]\\] | \[ (?: \\. | [^\[\]\\] )* \] )* ) \]
      \( \s*+ <? (?P<address> [^\s()<>]*+ ) (?: [^()\n] | \( [^()\n]* \) )*+ \)
    | (?P<embedded>!?) \[\[ (?: (?P<page> [^\[\]|\n]* ) \| )? (?P<name> [^\[\]\n]* ) \]\]
    | (?P<other_picture> <img\b [^<>]* > | !\[ .* )
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Handout(Struct, frozen=True):
    """Words and pictures that players may see. Only `handout` makes one."""

    title: str
    markdown: str
    """With no secret and no link, and with no picture but the campaign's own, unnamed."""

    @property
    def pictures(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(PICTURE.findall(self.markdown)))

    @property
    def is_one_picture(self) -> bool:
        return not self.title and bool(PICTURE.fullmatch(self.markdown))


def handout(documents: Documents, text: str, span: Span | None = None, title: str = "") -> Handout:
    """What players get of some Markdown, or of a span of it. The whole decides what is secret."""
    public = public_selection(text, *_widened(text, span)) if span else without_secrets(text)
    return Handout(without_secrets(title), _without_references(documents, public).strip())


def _widened(text: str, span: Span) -> Span:
    """Half of a link would be a name or an address that nothing replaces."""
    start, end = span
    for found in _REFERENCE.finditer(text):
        if found.start() < end and found.end() > start:
            start, end = min(start, found.start()), max(end, found.end())
    return start, end


def _without_references(documents: Documents, markdown: str) -> str:
    """A link leaves an alias or else its words as written, so that no renaming can reach it."""

    def shown(found: re.Match[str]) -> str:
        if found["picture"]:
            unnamed = f"![]({found['address']})"
            return unnamed if PICTURE.fullmatch(unnamed) else ""
        if found["embedded"] or found["other_picture"]:
            return ""
        if found["name"] is not None:
            return _wikilink(documents, found["page"] or found["name"], found["name"])
        if found["label"] is None:
            return found[0]
        target = documents.lookup(addressed(found["address"]) or "")
        alias = alias_of(documents, target) if target else ""
        return escaped(alias) or _without_references(documents, found["label"])

    return _REFERENCE.sub(shown, markdown)


def _wikilink(documents: Documents, page: str, label: str) -> str:
    """Obsidian may write a page with its folder and a heading, as in `People/Vlad#Past`."""
    names = page, page.partition("#")[0].rpartition("/")[2].rstrip("\\")
    aliases = (alias_for_name(documents, name.strip()) for name in names)
    return escaped(next(filter(None, aliases), "")) or label
