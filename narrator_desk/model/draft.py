"""A working copy of the campaign's documents, which an edit reads and changes."""

import hashlib
from collections.abc import Callable
from itertools import count

from msgspec import Struct

from narrator_desk.dice.rolling import seeded
from narrator_desk.grid.area_templates import Template
from narrator_desk.grid.tiles import Tile
from narrator_desk.model.documents import D, Document, Documents, Id
from narrator_desk.model.events import Event, Narrated, ref
from narrator_desk.model.questions import Answers
from narrator_desk.refusal import Refusal


class AbilityUsed(Struct, frozen=True):
    """A spell, a trait or the like, used on purpose."""

    actor: Id
    name: str
    targets: tuple[Id, ...]
    area: Template | None


class Draft(Documents):
    """The documents as an edit has left them so far. Those beneath it are never touched."""

    def __init__(self, base: Documents, answers: Answers) -> None:
        super().__init__()
        self.base = base
        self.ask = answers
        self.changed: dict[Id, Document | None] = {}
        self.events: list[Event] = []
        self.flags: list[str] = []
        self.assets: dict[str, bytes] = {}
        self.area: Template | None = None
        """Where its effect falls, for the map to show while the edit is only being tried."""
        self.paths: dict[Id, tuple[Tile, ...]] = {}
        self.uses: list[AbilityUsed] = []
        """These two are for the player screen to act out, and are never stored."""
        self.causes: list[tuple[Id, str]] = []
        """The rules that are acting, each set off by the one before it."""
        self.rules_set_off = 0

    def lookup(self, id: Id) -> Document | None:
        changed = self.changed
        return changed[id] if id in changed else self.base.lookup(id)

    def get(self, id: Id, kind: type[D]) -> D:
        # The rules ask dozens of times in a turn, nearly always for what they have just put.
        document = self.changed.get(id)
        return document if isinstance(document, kind) else super().get(id, kind)

    def all(self, kind: type[D]) -> list[D]:
        kept = [each for each in self.base.all(kind) if each.id not in self.changed]
        return kept + [each for each in self.changed.values() if isinstance(each, kind)]

    def put(self, document: D) -> D:
        self.changed[document.id] = document
        self.touched.add(document.id)
        return document

    def remove(self, id: Id) -> None:
        self.changed[id] = None
        self.touched.add(id)

    def steady_id(self, *words: str) -> Id:
        """An unused one that is the same each time that the edit is tried, for answers to name."""
        ids = (hashlib.sha256(repr((words, n)).encode()).hexdigest()[:12] for n in count())
        return next(id for id in ids if not (id in self.changed or self.lookup(id)))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def narrate(self, subject: Document | Id, what: str) -> None:
        """Log a line such as `Ann flees.`"""
        document = self.get(subject, Document) if isinstance(subject, str) else subject
        self.tell(Narrated(ref(document), what))

    def flag(self, *reasons: str) -> None:
        """Say why this is against the rules, and let it happen all the same."""
        for reason in reasons:
            if reason not in self.flags:
                self.flags.append(reason)

    def attempt(self, edit: "Edit") -> bool:
        """Make an edit, but take it back if it breaks a rule. Say whether it stands."""
        before, told, used, flags = dict(self.changed), len(self.events), len(self.uses), self.flags
        self.flags = []
        try:
            edit(self)
            legal = not self.flags
        except Refusal:
            legal = False
        self.flags = flags
        if not legal:
            self.touched.update(self.changed)
            self.changed = before
            del self.events[told:], self.uses[used:]
        return legal

    def attach(self, image: bytes, extension: str) -> str:
        """Add an image to the campaign, and return the name that documents know it by."""
        name = asset_name(image, extension)
        self.assets[name] = image
        return name


def scratch(documents: Documents) -> Draft:
    """A draft to be thrown away, with dice of its own."""
    return Draft(documents, Answers(seeded(0)))


Edit = Callable[[Draft], object]
"""Depends on nothing but the draft's documents and answers, so it can be tried, and run again."""


def asset_name(image: bytes, extension: str) -> str:
    return f"{hashlib.sha256(image).hexdigest()}.{extension}"
