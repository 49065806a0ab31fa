"""Documents, the immutable things that a campaign is made of, and the index that finds them."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from random import Random
from typing import Any, ClassVar, TypeVar

from msgspec import Struct, field

from narrator_desk.model.name_search import sort_key
from narrator_desk.refusal import Refusal

T = TypeVar("T")
Id = str
CAMPAIGN: Id = "campaign"


_SEEDED_IDS: ContextVar[Random | None] = ContextVar("seeded ids", default=None)


def new_id() -> Id:
    seeded = _SEEDED_IDS.get()
    return seeded.randbytes(6).hex() if seeded else secrets.token_hex(6)


@contextmanager
def ids_from(seed: int) -> Iterator[None]:
    """So that an edit which is made again gives what it creates the same ids."""
    token = _SEEDED_IDS.set(Random(seed))
    try:
        yield
    finally:
        _SEEDED_IDS.reset(token)


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """Anything that is stored."""


class TagsAndFlags(Value, frozen=True, omit_defaults=True):
    """The narrator's tags on a document, and whether it is pinned or archived."""

    tags: tuple[str, ...] = ()
    pinned: bool = False
    archived: bool = False


class Document(Value, frozen=True, kw_only=True, tag_field="kind"):
    """The unit of change. Each stored subclass gives itself a `tag`."""

    has_own_file: ClassVar[bool] = False
    """Whether it is large enough to be stored in a file of its own."""

    id: Id = field(default_factory=new_id)
    name: str
    filing: TagsAndFlags = TagsAndFlags()

    @property
    def kind_name(self) -> str:
        """What it is called, such as `map`. One with none is never searched or linked."""
        return ""

    def searchable_text(self) -> str:
        """The narrator's own words in it, for a search to look through."""
        return ""

    def assets(self) -> tuple[str, ...]:
        """The names of the images that it needs."""
        return ()


class Campaign(Document, frozen=True, kw_only=True, tag="campaign"):
    """What is true of the campaign as a whole. There is exactly one."""

    id: Id = CAMPAIGN
    rules: str
    edition: str = ""
    """Of a game that has several. With none it is the oldest."""
    one_shot: bool = False
    """Whether it plays by the game's lighter rules for a single evening."""
    encounter: Id | None = None
    """The current encounter. Any other that is running is paused."""
    map: Id | None = None
    """The map that is on the table between fights."""
    party_order: tuple[Id, ...] = ()
    house_rules: Mapping[str, int] = {}
    damage_types: tuple[str, ...] = ()
    """The narrator's own, beside those of the game."""


D = TypeVar("D", bound=Document)


class Documents:
    """A campaign's documents, to be read."""

    def __init__(self) -> None:
        self.derived: dict[type, Any] = {}
        """What the rules have worked out from them, to be brought up to date from `touched`."""
        self.touched: set[Id] = set()
        self.reading: set[tuple[Id, str]] = set()
        """The figures that are being worked out, in case one comes round to itself."""

    def lookup(self, id: Id) -> Document | None:
        raise NotImplementedError

    def all(self, kind: type[D]) -> list[D]:
        """Every document of a kind, in no particular order."""
        raise NotImplementedError

    def find(self, id: Id | None, kind: type[D]) -> D | None:
        document = None if id is None else self.lookup(id)
        return document if isinstance(document, kind) else None

    def get(self, id: Id, kind: type[D]) -> D:
        document = self.lookup(id)
        if not isinstance(document, kind):
            raise Refusal("That is no longer in the campaign.")
        return document

    @property
    def campaign(self) -> Campaign:
        campaign = self.lookup(CAMPAIGN)
        return campaign if type(campaign) is Campaign else self.get(CAMPAIGN, Campaign)


class DocumentIndex(Documents):
    """Holds the documents as they are now. Only the session updates it."""

    def __init__(self, documents: Iterable[Document]) -> None:
        super().__init__()
        self._by_id: dict[Id, Document] = {}
        self._by_type: dict[type[Document], dict[Id, Document]] = {}
        self.update({document.id: document for document in documents})

    def __iter__(self) -> Iterator[Document]:
        return iter(self._by_id.values())

    def lookup(self, id: Id) -> Document | None:
        return self._by_id.get(id)

    def all(self, kind: type[D]) -> list[D]:
        groups = (group for stored, group in self._by_type.items() if issubclass(stored, kind))
        return [each for group in groups for each in group.values() if isinstance(each, kind)]

    def update(self, changed: Mapping[Id, Document | None]) -> None:
        self.touched.update(changed)
        for id, document in changed.items():
            if old := self._by_id.pop(id, None):
                del self._by_type[type(old)][id]
            if document:
                self._by_id[id] = document
                self._by_type.setdefault(type(document), {})[id] = document


def by_name(documents: Iterable[D]) -> list[D]:
    return sorted(documents, key=lambda document: (sort_key(document.name), document.id))


def unused_name(name: str, others: Iterable[Document]) -> str:
    """With a number after it, if one of them has it."""
    return [*numbered_names((e, None) for e in (*{each.name for each in others}, name))][-1]


def distinct_names(documents: Iterable[Document]) -> dict[str, Id]:
    return numbered_names((document.name, document.id) for document in documents)


def numbered_names(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Names to choose from. Where two are the same, the later has a number after it."""
    things: dict[str, T] = {}
    for plain, thing in named:
        name, number = plain, 1
        while name in things:
            number += 1
            name = plain + f" ({number})"
        things[name] = thing
    return things
