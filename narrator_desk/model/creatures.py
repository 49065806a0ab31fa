"""What every game's creatures have in common."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Self

from msgspec.structs import replace

from narrator_desk.model.belongings import Coins, Item
from narrator_desk.model.documents import Document, Documents, Id, by_name, new_id
from narrator_desk.model.effects import Status
from narrator_desk.model.labelled_enum import Labelled
from narrator_desk.model.rule_language.rules import Period
from narrator_desk.model.temperaments import Temperament


class Role(StrEnum):
    CHARACTER = "character"
    STATBLOCK = "statblock"
    """A template in the bestiary, which never fights itself."""
    EXTRA = "extra"
    """A copy of a statblock, which belongs to one encounter."""
    INDIVIDUAL = "individual"
    """A named NPC, whose wounds go with it from one encounter to the next."""


class Presence(Labelled):
    PRESENT = "present", "Present"
    AWAY = "away", "Away"
    RETIRED = "retired", "Retired"


class Size(Labelled):
    TINY = "tiny", "Tiny"
    SMALL = "small", "Small"
    MEDIUM = "medium", "Medium"
    LARGE = "large", "Large"
    HUGE = "huge", "Huge"

    @property
    def tiles(self) -> int:
        """The side of its footprint."""
        return _SIDES.get(self, 1)


_SIDES = {Size.LARGE: 2, Size.HUGE: 3}


class Creature(Document, frozen=True, kw_only=True):
    """A character or an NPC. Each rule system stores subclasses of its own."""

    role: Role = Role.STATBLOCK
    owner: Id | None = None
    """The encounter that an extra belongs to."""
    summoner: Id | None = None
    """Who called it up, if it is there only for as long as it is Summoned."""
    presence: Presence = Presence.PRESENT
    size: Size = Size.MEDIUM
    portrait: str | None = None
    glyph: str = ""
    colour: str = ""
    """With none, these two are its statblock's, or are guessed."""
    statblock: Id | None = None
    """The one that it was copied from."""
    alias: str = ""
    """What players know it as, if that is not what they know its statblock as."""
    revealed: bool = False
    """Whether the narrator has shown its true name and portrait in spite of an alias."""
    temperament: Temperament | None = None
    """With none, it follows from what the creature fights with."""
    notes: str = ""
    wounds: int = 0
    """Health lost. Kept instead of Health left, so that the maximum is free to change."""
    statuses: tuple[Status, ...] = ()
    used: Mapping[str, int] = {}
    """How many uses are gone, by the key of their limit."""
    fired: Mapping[str, Period] = {}
    """The rules that act only once in a period, and have."""
    coins: Coins = Coins()
    inventory: tuple[Item, ...] = ()

    def copied(self) -> Self:
        """Another like it. Alias and face are looked up in the statblock, so later ones hold."""
        copy = replace(self, id=new_id(), revealed=False, summoner=None)
        if self.role is not Role.STATBLOCK:
            return copy
        return replace(copy, statblock=self.id, alias="", glyph="", colour="")

    @property
    def kinds(self) -> tuple[str, ...]:
        """Words for what it is, such as its class, to guess a glyph from. The best come first."""
        return ()

    @property
    def kind_name(self) -> str:
        return "" if self.role is Role.EXTRA else self.role

    def searchable_text(self) -> str:
        return self.notes

    def assets(self) -> tuple[str, ...]:
        return (self.portrait,) if self.portrait else ()

    @property
    def footprint(self) -> tuple[int, int]:
        """The tiles that it covers, across and down."""
        return self.size.tiles, self.size.tiles

    def is_enclosed(self, documents: Documents) -> bool:
        """Whether it is inside something that the party cannot see into."""
        return False

    @property
    def shown_statuses(self) -> tuple[Status, ...]:
        return tuple([each for each in self.statuses if not each.tally])

    def status(self, key: str) -> Status | None:
        for status in self.statuses:
            if status.key == key:
                return status
        return None


def with_role(documents: Documents, *roles: Role) -> list[Creature]:
    return by_name(each for each in documents.all(Creature) if each.role in roles)


def characters(documents: Documents) -> list[Creature]:
    """Every player character, in the narrator's order."""
    return [documents.get(id, Creature) for id in documents.campaign.party_order]


def unretired(documents: Documents) -> list[Creature]:
    """The characters who are still played, whether they are present or away."""
    return [each for each in characters(documents) if each.presence is not Presence.RETIRED]


def party(documents: Documents) -> list[Creature]:
    """The characters who are present."""
    return [each for each in characters(documents) if each.presence is Presence.PRESENT]
