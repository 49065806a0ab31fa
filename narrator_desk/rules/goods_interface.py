"""How a game's catalogue meets shops, loot and the party's packs."""

from collections.abc import Sequence
from typing import TypeVar

from narrator_desk.model.belongings import Item
from narrator_desk.model.creatures import Creature
from narrator_desk.model.documents import Documents, Id
from narrator_desk.model.draft import Draft

C = TypeVar("C", bound=Creature)


class Goods:
    """A creature holds what acts, such as a weapon, on its sheet, and the rest in its pack.

    Unless a game says otherwise, it lists nothing and all is in the pack.
    """

    def names(self, documents: Documents) -> Sequence[str]:
        return ()

    def find(self, documents: Documents, name: str) -> Item | None:
        """One of it, with its price and weight."""
        return None

    def effect(self, documents: Documents, item: Item) -> str:
        """What it does, if the game knows."""
        return ""

    def held(self, documents: Documents, creature: Creature) -> Sequence[Item]:
        """An item for each single thing."""
        return ()

    def emptied(self, creature: C) -> C:
        """With nothing held."""
        return creature

    def hand_to(self, draft: Draft, id: Id, pile: Item) -> int:
        """Say how many of them it now holds. The others are for its pack."""
        return 0

    def take_from(self, draft: Draft, id: Id, pile: Item) -> None:
        """So many of what it holds."""

    def change(self, draft: Draft, id: Id, before: Item, after: Item) -> None:
        """Give all that it holds of one item the name, note, worth and weight of another."""


NO_GOODS = Goods()
