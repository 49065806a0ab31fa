"""How a rule system keeps lists of things for its creatures to have, such as spells and gear."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Document, Documents, Id
from narrator_desk.model.draft import Draft
from narrator_desk.model.rule_language.rules import Rule, Runs

Give = Callable[[Draft, Id], None]


class Listing(Struct, frozen=True):
    """An entry that a creature can be given, as orders and scripts know it."""

    type: str
    name: str
    runs: Runs
    give: Give
    forms: Callable[[], Mapping[str, Give]] = dict
    """The more exact things that it can be given as, by name, such as `Fire Orb 2`."""
    rules: tuple[Rule, ...] = ()


class CatalogueFile(Struct, frozen=True):
    """What one file of a catalogue holds."""

    entries: Sequence[Document]
    notices: Sequence[str] = ()


class Catalogues(Protocol):
    @property
    def kinds(self) -> tuple[type[Document], ...]: ...

    @property
    def type_labels(self) -> Sequence[str]:
        """What a narrator can write, such as `Spell`."""

    @property
    def folder(self) -> str:
        """Where the author's download keeps its lists. Drafts and copies lie elsewhere in it."""

    def entries(
        self, documents: Documents, bundled: Iterable[Document], creature: Creature | None = None
    ) -> list[Document]:
        """All that a campaign can draw on, or else one creature, in the order to list them."""

    def catch_up(self, draft: Draft) -> list[str]:
        """Give copies what this desk has corrected. Returns what the narrator should be told."""

    def new_entry(self, sort: str) -> Document: ...

    def summary(self, entry: Document) -> str:
        """One line, such as `Level 2 spell`."""

    def runs(self, entry: Document) -> Runs: ...

    def in_words(self, documents: Documents, entry: Document) -> str:
        """What its rules do."""

    def remarks(self, entry: Document) -> str:
        """What its rules leave unsaid: the part for the narrator, and any ruling."""

    def recognises(self, text: str) -> bool:
        """A quick look at a JSON file, which a damaged one should pass too."""

    def read(self, lists: object) -> CatalogueFile:
        """An entry has the same id whenever it is read."""

    def add_entries(self, draft: Draft, entries: Sequence[Document]) -> None:
        """Add or update entries, and hand them to the creatures that were waiting for them."""

    def give(self, draft: Draft, creature: Id, entry: Document) -> None: ...

    def on_saved(self, draft: Draft, before: Document | None, after: Document) -> None:
        """A document has been saved. If it is an entry, bring its copies up to date."""
