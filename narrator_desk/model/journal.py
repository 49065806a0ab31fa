"""The journal: notes, plans, quests, places and people, and the evenings that they serve."""

from collections.abc import Mapping

from narrator_desk.model.documents import Document, Documents, Id, Value
from narrator_desk.model.events import Emphasis, Event
from narrator_desk.model.journal_links import PICTURE
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.markdown import unmarked

DIARY: Id = "diary"
_DEEPEST_FOLDER = 20


class Origin(Value, frozen=True):
    """The note that a page was imported from."""

    vault: str
    path: str
    note: str
    page: str = ""
    """Checksums of the two at that time, which tell which has changed since."""


class Page(Document, frozen=True, kw_only=True):
    text: str = ""
    """Markdown. A link holds an id, so that renaming breaks nothing."""
    folder: str = ""
    """Such as `People/Villains`."""
    properties: str = ""
    """A note's front matter, as YAML. It is apart from the text, so players never get it."""
    origin: Origin | None = None

    def searchable_text(self) -> str:
        return "\n".join(filter(None, (unmarked(self.text), self.properties)))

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


def tidy_folder(path: str) -> str:
    """A folder as it is typed, or as a file's path has it."""
    parts = (part.strip() for part in path.replace("\\", "/").split("/"))
    return "/".join([part for part in parts if part.strip(".")][:_DEEPEST_FOLDER])


def evenings_of(documents: Documents) -> Evenings:
    return documents.find(DIARY, Evenings) or Evenings()
