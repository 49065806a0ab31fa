"""The record of what has been drawn from random tables."""

from msgspec import field

from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.documents import Document, Documents, Id, Value, new_id
from narrator_desk.model.events import Event, PublicRoll, Roll
from narrator_desk.model.tables.secret_text import for_narrator

DRAWS: Id = "draws"


class DrawnEnemy(Value, frozen=True):
    creature: Id
    name: str
    count: int = 1


class Draw(Value, frozen=True, kw_only=True):
    """What came of rolling on a table. Its loot and foes stay here until they are used."""

    id: Id = field(default_factory=new_id)
    table: str
    results: tuple[str, ...]
    rolls: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    coins: Coins = Coins()
    foes: tuple[DrawnEnemy, ...] = ()
    named: tuple[tuple[Id, str], ...] = ()
    """Each NPC in the results and its name there, whether or not it is still to be fought."""
    encounters: tuple[Id, ...] = ()
    fought: Id | None = None
    """The encounter that it led to, at whose end its loot is due."""

    @property
    def has_fight(self) -> bool:
        return bool(self.foes or self.encounters)

    @property
    def has_loot(self) -> bool:
        return bool(self.items) or self.coins != Coins()


class Draws(Document, frozen=True, kw_only=True, tag="draws"):
    """The latest draws, newest first. There is at most one."""

    id: Id = DRAWS
    name: str = "Draws"
    latest: tuple[Draw, ...] = ()


def draws_of(documents: Documents) -> Draws:
    return documents.find(DRAWS, Draws) or Draws()


class TableDrawn(Event, frozen=True, tag="drew"):
    table: str
    roll: str
    result: str

    def line(self) -> str:
        return f"{self.table}, {self.roll}: {for_narrator(self.result)}"


class DrawRevealed(Roll, frozen=True, tag="revealed"):
    """The narrator shows a result. The table's name may give too much away, so it is left out."""

    result: str

    def line(self) -> str:
        return f"Shown to the players: {self.result}"

    def public_roll(self) -> PublicRoll:
        return PublicRoll(action="The dice say", outcome=self.result)
