"""How a page's Markdown links to documents and pictures."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote, unquote

from narrator_desk.model.documents import Document, Id
from narrator_desk.model.markdown import escaped

DOCUMENT, IMAGE = "doc:", "asset:"
"""How the address of a link, and of a picture, begins."""
BY_NAME = "note:"
"""How the address begins of a link to a note that the campaign lacks."""
ROLL = "dice:"
"""How the editor addresses what is written for Dice Roller."""
Lookup = Callable[[Id], Document | None]
_OWN_LABEL = "?label"
"""In the address of a link that shows its own words, and not its document's name."""
EMBED = "?embed"
"""In the address of a link that Obsidian shows as the note or the file itself."""
_LINK = re.compile(rf"\\.|\[((?:\\.|[^\[\]\\])*)\]\(((?:{DOCUMENT}|{BY_NAME})[^\s()]+)\)")
WIKILINK = re.compile(r"\[\[([^\[\]\n]+)\]\]")
PICTURE = re.compile(rf"!\[\]\({IMAGE}([0-9a-f]{{64}}\.\w+)\)")


class Wikilink(NamedTuple):
    """What Obsidian writes in double brackets, as in `People/Vlad#Past|the count`."""

    page: str
    heading: str
    label: str
    embeds: bool = False

    def __str__(self) -> str:
        inside = self.page + (self.heading and f"#{self.heading}") + (self.label and "|")
        return f"{'!' if self.embeds else ''}[[{inside}{self.label}]]"

    @classmethod
    def parse(cls, text: str) -> "Wikilink":
        target, _, label = text.replace("\\|", "|").partition("|")
        page, _, heading = target.partition("#")
        return cls(page.strip(), heading.strip(), label.strip())

    @property
    def names(self) -> tuple[str, str]:
        """A slash may be part of the name, or may follow a folder."""
        return self.page, self.page.rpartition("/")[2]


def address(id: Id) -> str:
    return DOCUMENT + quote(id, safe="")


def addressed(address: str) -> Id | None:
    """The document that a link leads to, unless it leads out of the campaign."""
    found = re.match(rf"{DOCUMENT}([^?#]*)", address)
    return unquote(found[1]) if found else None


def heading_of(address: str) -> str:
    """The heading that a link leads to, or the block id with its `^`."""
    return unquote(address.partition("#")[2])


def link(document: Document, heading: str = "", label: str = "") -> str:
    return link_for(Wikilink("", heading, label), document)


def link_for(wikilink: Wikilink, document: Document | None) -> str:
    """With no document, it keeps the name that it was given."""
    page, heading, label, embeds = wikilink
    to = address(document.id) if document else BY_NAME + quote(page, safe="")
    to += (label and _OWN_LABEL) + (EMBED if embeds else "") + (heading and "#" + quote(heading))
    return f"[{escaped(label or (document.name if document else wikilink.names[1]))}]({to})"


def as_wikilink(address: str, label: str, page: str = "") -> Wikilink | None:
    """A link by name, or else any link under the name of its `page`, as Obsidian has it."""
    if not page and not address.startswith(BY_NAME):
        return None
    page = page or unquote(re.split("[?#]", address.removeprefix(BY_NAME))[0])
    label = re.sub(r"\\(.)", r"\1", label) if _OWN_LABEL in address else ""
    return Wikilink(page, heading_of(address), label, EMBED in address)


def link_name(address: str, lookup: Lookup) -> str:
    """The name that a link shows in place of its label, if any, to narrator and players alike."""
    target = None if _OWN_LABEL in address else lookup(addressed(address) or "")
    return (target.name.strip() or target.kind_name) if target else ""


def linked(text: str) -> list[Id]:
    """What some Markdown links to, in order."""
    return list(dict.fromkeys(id for _, to in _LINK.findall(text) if (id := addressed(to))))


def relabelled(text: str, document: Document) -> str:
    """The Markdown with its links to a document under the name that is given here."""
    id, new = document.id, link(document)
    return _LINK.sub(lambda found: new if addressed(found[2] or "") == id else found[0], text)


def words_only(text: str, lookup: Lookup) -> str:
    """The Markdown without its pictures, and with each link as the name that it shows."""

    def name(found: re.Match[str]) -> str:
        return escaped(link_name(found[2] or "", lookup)) or found[1] or found[0]

    return _LINK.sub(name, PICTURE.sub("", text)).strip()
