"""Finding what a row's mention refers to: by its id, then by its id in a file, then by name."""

from collections.abc import Callable, Iterable
from functools import cached_property

from msgspec.structs import replace

from narrator_desk.model.creatures import Creature, Role, with_role
from narrator_desk.model.documents import D, Document, Documents, Id, by_name
from narrator_desk.model.encounters import Encounter
from narrator_desk.model.name_search import NameFinder, name_key
from narrator_desk.model.tables.mentions import Mention, MentionKind, mentions, replace_mentions
from narrator_desk.model.tables.table import Table
from narrator_desk.refusal import Refusal

BundledDocuments = Callable[[], Iterable[Document]]
"""Loads the tables and statblocks that come with the desk."""


class LinkResolver:
    """Remembers what it finds, so make a new one after a change."""

    def __init__(self, documents: Documents, bundled: BundledDocuments) -> None:
        self.documents, self.bundled = documents, bundled
        self._named: dict[MentionKind, dict[str, Document]] = {}

    def document(self, id: Id | None, kind: type[D]) -> D | None:
        found = id and (self.documents.lookup(id) or self._bundled_by_id.get(id))
        return found if isinstance(found, kind) else None

    def tables(self) -> list[Table]:
        """The campaign's own first. One that came with the desk gives way to its edited copy."""
        return [*by_name(self.documents.all(Table)), *self._unedited(Table)]

    def table_called(self, name: str) -> Table:
        if isinstance(table := self.named(MentionKind.TABLE, name.strip()), Table):
            return table
        near = NameFinder((each.name, each.name) for each in self.tables()).find(name, 3)
        hint = f" Is it {' or '.join(f'“{each}”' for each in near)}?" if near else ""
        raise Refusal(f"There is no table called “{name}”.{hint}")

    def choices(self, kind: MentionKind) -> list[Document]:
        """All that a mention of this kind could name."""
        documents = self.documents
        if kind is MentionKind.NPC:
            own = with_role(documents, Role.STATBLOCK, Role.INDIVIDUAL)
            return [*own, *self._unedited(Creature)]
        if kind is MentionKind.ENCOUNTER:
            return by_name(documents.all(Encounter))
        return [*self.tables()] if kind is MentionKind.TABLE else []

    def target(self, mention: Mention) -> Document | None:
        if not mention.is_link:
            return None
        stand_ins = (self._by_source.get(key) for key in mention.key.split("/")[1:])
        return self._meant(mention) or next(filter(None, stand_ins), None)

    def named(self, kind: MentionKind, name: str) -> Document | None:
        """An NPC's last word is enough, so that one table finds the wolf of any bestiary."""
        if kind not in self._named:
            whole = {name_key(each.name): each for each in reversed(self.choices(kind))}
            last = {name.rpartition(" ")[2]: each for name, each in whole.items()}
            self._named[kind] = last | whole if kind is MentionKind.NPC else whole
        return self._named[kind].get(name_key(name))

    def for_display(self, text: str) -> str:
        """A row as the narrator reads it, with the names that things have now."""
        return replace_mentions(text, lambda mention: replace(self._linked(mention), key=""))

    def for_storage(self, text: str, before: str = "") -> str:
        """A row with its mentions linked by id. Those that it had `before` keep their ids."""
        known = {(each.kind, each.name): each for each in map(self._linked, mentions(before))}

        def link(mention: Mention) -> Mention:
            old = known.get((mention.kind, mention.name), mention)
            return self._linked(replace(mention, key=old.key))

        return replace_mentions(text, link)

    def linked_to_own(self, text: str) -> str:
        """Links only to the campaign's own, since one that it lacks may yet be imported."""

        def link(mention: Mention) -> Mention:
            meant = mention.is_link and self._meant(mention)
            return self._linked(mention) if meant and self.documents.lookup(meant.id) else mention

        return replace_mentions(text, link)

    def missing(self, text: str) -> list[Mention]:
        return [each for each in mentions(text) if each.is_link and not self.target(each)]

    def _meant(self, mention: Mention) -> Document | None:
        """A block of a note is never found by name, since other notes have blocks of that name."""
        key = mention.key.partition("/")[0]
        keyed = self.document(key, Document) or self._by_source.get(key)
        return keyed or (None if "^" in key else self.named(mention.kind, mention.name))

    def _linked(self, mention: Mention) -> Mention:
        found = self.target(mention)
        return replace(mention, name=found.name, key=found.id) if found else mention

    def _unedited(self, kind: type[D]) -> list[D]:
        bundled = (each for each in self._bundled_by_id.values() if isinstance(each, kind))
        return by_name(each for each in bundled if not self.documents.lookup(each.id))

    @cached_property
    def _bundled_by_id(self) -> dict[Id, Document]:
        return {each.id: each for each in self.bundled()}

    @cached_property
    def _by_source(self) -> dict[str, Table]:
        """A table comes before its copy."""
        tables = reversed(by_name(self.documents.all(Table)))
        return {key: each for each in tables for key in (each.source, each.place) if key}
