"""Chance for one part of a result, so that rolling it again leaves every other part as it is."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.campaign.tables.rolling import TableRoller
from narrator_desk.dice.rolling import seeded
from narrator_desk.exchange.tables import bundled
from narrator_desk.generators.interface import Recipe
from narrator_desk.model.documents import Documents
from narrator_desk.model.draft import Draft
from narrator_desk.model.journal import Person, Place, Quest, SessionPlan
from narrator_desk.model.questions import Answers
from narrator_desk.model.tables import secret_text
from narrator_desk.model.tables.draws import Draw
from narrator_desk.model.tables.mentions import MentionKind
from narrator_desk.model.tables.table import Row, Table
from narrator_desk.refusal import Refusal
from narrator_desk.rules.registry import system_of

_LONGEST_NAME = 40


class RowText(NamedTuple):
    """A row such as `Kennel: Straw and bones. %%A dog hides here. Props: hay, bones%%`."""

    name: str
    public: str
    secret: str
    fields: Mapping[str, Sequence[str]]
    """What follows each lead in its secret."""

    @classmethod
    def read(cls, text: str, leads: Sequence[str]) -> "RowText":
        name, colon, public = secret_text.public(text).partition(": ")
        if not colon or len(name) > _LONGEST_NAME:
            name, public = "", secret_text.public(text)
        secret, *rest = re.split(rf"\b({'|'.join(leads)}): ", secret_text.private(text))
        fields: dict[str, list[str]] = {}
        for lead, words in zip(rest[::2], rest[1::2], strict=True):
            fields.setdefault(lead, []).append(words.strip())
        return cls(name.strip(), public.strip(), secret.strip(), fields)

    @classmethod
    def unnamed(cls, text: str) -> "RowText":
        """A row in which a colon means nothing."""
        return cls("", secret_text.public(text).strip(), secret_text.private(text), {})

    @property
    def whole(self) -> str:
        return f"{self.public} {self.secret}".strip()

    def field(self, lead: str) -> str:
        return " ".join(self.fields.get(lead, ()))

    def listed(self, lead: str) -> list[str]:
        """In lower case, between commas."""
        words = (each.strip(" .;").lower() for each in self.field(lead).split(","))
        return list(filter(None, words))


class Dice:
    """All the chance of one run of a generator, and the tables that it draws on."""

    def __init__(self, documents: Documents, recipe: Recipe) -> None:
        self.documents, self.recipe = documents, recipe
        self.links = LinkResolver(documents, bundled.bundled_documents(system_of(documents)))

    def part(self, key: str) -> "PartDice":
        return PartDice(self, key)

    def table(self, name: str) -> Table:
        """The campaign's own of that name, or else the desk's, even if it has been renamed."""
        found = self._find(name)
        if not (found and self.has(name)):
            raise Refusal(f"The table “{name}” needs a row to draw.")
        return found

    def rows(self, *tables: str) -> list[Row]:
        return [row for name in tables for row in self.table(name).rows if row.text.strip()]

    def has(self, table: str) -> bool:
        found = self._find(table)
        return bool(found and any(row.text.strip() for row in found.rows))

    def fresh_rows(self, table: str) -> list[Row]:
        """Those that the journal has already are made too light to be dealt before the others."""
        return [
            Row(row.text, weight=0) if _longest_phrase(row.text) in self._journal else row
            for row in self.rows(table)
        ]

    def _find(self, name: str) -> Table | None:
        if isinstance(found := self.links.named(MentionKind.TABLE, name), Table):
            return found
        shipped = bundled.tables(system_of(self.documents).key)
        return self.links.document(next((e.id for e in shipped if e.name == name), None), Table)

    @cached_property
    def _journal(self) -> str:
        """As it was when first asked for, which is before this run has written in it."""
        pages = (e for kind in (Place, Quest, SessionPlan) for e in self.documents.all(kind))
        people = (f"{e.name} {e.quirk} {e.goal}" for e in self.documents.all(Person))
        return "\n".join((*(f"{each.name} {each.text}" for each in pages), *people))


def _longest_phrase(text: str) -> str:
    """One that is written into a page just as it is."""
    parts = re.split(r"\{.*?\}|\[\[.*?\]\]|%%.*|[^\w ,’]", text)
    return max(parts, key=len).strip()


class PartDice:
    def __init__(self, dice: Dice, key: str) -> None:
        self.key, self._dice = key, dice
        self._rerolls = dice.recipe.rerolls.get(key, 0)
        self.random = Random(f"{dice.recipe.seed}/{key}/{self._rerolls}")

    def draw(self, table: str) -> Draw:
        """As the Tables pane would, but no row is used up."""
        return self._draw_on(self._dice.table(table))

    def deal(self, rows: Sequence[Row], place: int = 0, places: int = 1) -> str:
        """A row for one of several parts, unlike the others' while there are enough to go round.

        Heavier rows tend to be dealt first. Each reroll moves on to one that nobody was dealt.
        """
        deck = _shuffled(rows, Random(f"{self._dice.recipe.seed}/{rows[0].text}"))
        if self._rerolls and len(deck) > places + 1:
            deck, place = deck[places:], place - 1
        row = deck[(place + self._rerolls) % len(deck)]
        if "[[" not in row.text:
            return row.text
        return "".join(self.read(row).results)

    def pick(self, rows: Sequence[Row]) -> Row:
        """By weight. Rerolls go through all the others before they come back to it."""
        deck = _shuffled(rows, Random(f"{self._dice.recipe.seed}/{self.key}/{rows[0].text}"))
        return deck[self._rerolls % len(deck)]

    def shuffled(self, rows: Sequence[Row]) -> list[Row]:
        """Heavier rows tend to come first."""
        return _shuffled(rows, self.random)

    def read(self, row: Row) -> Draw:
        """With all that it mentions rolled."""
        return self._draw_on(Table(name="", rows=(Row(row.text),)))

    def _draw_on(self, table: Table) -> Draw:
        trial = Draft(self._dice.documents, Answers(seeded(self.random.getrandbits(32))))
        return TableRoller(trial, self._dice.links.bundled).draw(trial.put(table).id)


def _shuffled(rows: Sequence[Row], random: Random) -> list[Row]:
    return sorted(rows, key=lambda row: random.expovariate(max(row.weight, 1e-9)))
