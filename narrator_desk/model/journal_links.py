"""How a page's Markdown links to documents and pictures."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote, unquote

from narrator_desk.model.documents import Document, Id
from narrator_desk.model.markdown import escaped

DOCUMENT, IMAGE = "doc:", "asset:"
"""How the address of a link, and of a picture, begins."""
Lookup = Callable[[Id], Document | None]
_OWN_LABEL = "?label"
"""In the address of a link that shows its own words, and not its document's name."""
_LINK = re.compile(rf"\\.|\[((?:\\.|[^\[\]\\])*)\]\(({DOCUMENT}[^\s()]+)\)")
WIKILINK = re.compile(r"\[\[([^\[\]\n]+)\]\]")
PICTURE = re.compile(rf"!\[\]\({IMAGE}([0-9a-f]{{64}}\.\w+)\)")


class Wikilink(NamedTuple):
    """What Obsidian writes in double brackets, as in `People/Vlad#Past|the count`."""

    page: str
    heading: str
    label: str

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


def link(document: Document, heading: str = "", label: str = "") -> str:
    to = address(document.id) + (label and _OWN_LABEL) + (heading and "#" + quote(heading))
    return f"[{escaped(label or document.name)}]({to})"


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
