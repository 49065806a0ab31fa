"""How a game builds an NPC from an outline, and weighs one against the party."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.npc_ranks import CombatRole, Rank


class Outline(Struct, frozen=True):
    name: str
    role: CombatRole
    rank: Rank
    weapon: str
    harm: str
    """The weapon's type of damage, which a game may not have."""
    abilities: Sequence[str]
    spells: Sequence[str]
    """Names. It takes the first few of each that it can have, and refuses an unknown one."""
    ferocity: int = 0
    """How many steps harder than usual it hits, or softer."""


class Description(Struct, frozen=True):
    """In plain text. Abilities and spells are under their names."""

    figures: str
    attack: str
    abilities: Mapping[str, str]
    spells: Mapping[str, str]


ENTRIES_BY_RANK = {Rank.MINION: 1, Rank.STANDARD: 2, Rank.BOSS: 3}
"""How many abilities it takes at most, and how many spells."""


class Statblocks(Protocol):
    def build(self, documents: Documents, outline: Outline) -> Creature:
        """With figures that suit the party, apart from its Health."""

    def rank(self, npc: Creature) -> Rank: ...

    def with_rank(self, documents: Documents, npc: Creature, rank: Rank) -> Creature:
        """Its figures follow, and nothing that the narrator gave it is dropped."""

    def strength(self, documents: Documents, id: Id) -> float:
        """A quick guess: the root of the damage that fells it times what it deals in a round."""

    def health_range(self, documents: Documents, id: Id, count: int) -> tuple[int, int]:
        """The least and most that the rulebook allows each of so many copies."""

    def describe(self, documents: Documents, id: Id) -> Description: ...
