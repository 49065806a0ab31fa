"""The journal: notes, plans, quests, places and people, and the evenings that they serve."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from narrator_desk.model.documents import Document, Documents, Id, Value
from narrator_desk.model.events import Emphasis, Event
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.markdown import escaped

DOCUMENT, IMAGE = "doc:", "asset:"
"""How the address of a link, and of a picture, begins."""
DIARY: Id = "diary"
Lookup = Callable[[Id], Document | None]

_OWN_LABEL = "?label"
"""In the address of a link that shows its own words, and not its document's name."""
_LINK = re.compile(rf"\\.|\[((?:\\.|[^\[\]\\])*)\]\(({DOCUMENT}[^\s()]+)\)")
WIKILINK = re.compile(r"\[\[([^\[\]\n]+)\]\]")
PICTURE = re.compile(rf"!\[\]\({IMAGE}([0-9a-f]{{64}}\.\w+)\)")
_MARKS = re.compile(r"\\(.)|\]\([^\s()]*\)|!?\[|%%|~~|(?<!\d)\*|\*(?!\d)|_|^[#>|-]+ ", re.MULTILINE)
_CELL_END = re.compile(r" \|(?:( )|$)", re.MULTILINE)


class Page(Document, frozen=True, kw_only=True):
    text: str = ""
    """Markdown. A link holds an id, so that renaming breaks nothing."""

    def searchable_text(self) -> str:
        return unmarked(self.text)

    def assets(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(PICTURE.findall(self.text)))

    def about(self) -> str:
        """A few words for a list."""
        return self.kind_name.capitalize()


class Note(Page, frozen=True, kw_only=True, tag="note"):
    kind_name = "note"


class SessionPlan(Page, frozen=True, kw_only=True, tag="plan"):
    kind_name = "session plan"


class QuestState(Labelled):
    UNHEARD = "unheard", "Unheard of"
    OFFERED = "offered", "Offered"
    ACTIVE = "active", "Under way"
    DONE = "done", "Done"
    FAILED = "failed", "Failed"


class Quest(Page, frozen=True, kw_only=True, tag="quest"):
    main: bool = False
    state: QuestState = QuestState.UNHEARD
    leads_to: tuple[Id, ...] = ()

    kind_name = "quest"

    def about(self) -> str:
        return f"{'Main' if self.main else 'Side'} quest · {self.state}"


class PointOfInterest(Value, frozen=True):
    """A point of interest."""

    name: str = ""
    about: str = ""
    link: Id | None = None
    """Its shop, its keeper, its encounter or a place of its own."""


class Place(Page, frozen=True, kw_only=True, tag="place"):
    sights: tuple[PointOfInterest, ...] = ()
    languages: tuple[str, ...] = ()
    maps: tuple[Id, ...] = ()

    kind_name = "place"

    def searchable_text(self) -> str:
        sights = (f"{each.name} {each.about}" for each in self.sights)
        return "\n".join((*sights, *self.languages, super().searchable_text()))

    def lacking(self, players: int) -> int:
        """How many more points of interest it needs, to have one for each player."""
        return max(players - sum(bool(each.name.strip()) for each in self.sights), 0)


class Person(Page, frozen=True, kw_only=True, tag="person"):
    occupation: str = ""
    quirk: str = ""
    goal: str = ""
    languages: tuple[str, ...] = ()
    reputation: Mapping[Id, int] = {}
    """How they regard each character."""
    statblock: Id | None = None
    alias: str = ""
    """What players know them as, if that is not what they know the statblock as."""
    revealed: bool = False
    """Whether the narrator has shown the true name in spite of an alias."""

    kind_name = "person"

    def searchable_text(self) -> str:
        return "\n".join(
            (self.occupation, self.quirk, self.goal, *self.languages, super().searchable_text())
        )

    def about(self) -> str:
        return f"Person · {self.occupation}" if self.occupation else "Person"


class Evenings(Document, frozen=True, kw_only=True, tag="diary"):
    """Where the campaign stands in its run of evenings. There is at most one."""

    id: Id = DIARY
    name: str = "Evenings"
    evenings: int = 0
    """How many have begun."""
    playing: bool = False
    plan: Id | None = None


class EveningMarked(Event, frozen=True, tag="evening"):
    emphasis = Emphasis.HEADING
    number: int
    begins: bool

    def line(self) -> str:
        return f"━━━  Evening {self.number} {'begins' if self.begins else 'ends'}  ━━━"


JOURNAL: tuple[type[Document], ...] = (Note, SessionPlan, Quest, Place, Person, Evenings)


def evenings_of(documents: Documents) -> Evenings:
    return documents.find(DIARY, Evenings) or Evenings()


def unmarked(text: str) -> str:
    """Markdown as words alone, near enough for a search."""
    cells = _CELL_END.sub(lambda end: " · " if end[1] else "", text)
    return _MARKS.sub(lambda mark: mark[1] or "", cells)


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
