"""What a creature carries, in any game."""

from msgspec.structs import replace

from narrator_desk.model.documents import Value
from narrator_desk.model.wording import counted


class Coins(Value, frozen=True):
    copper: int = 0
    silver: int = 0
    gold: int = 0
    platinum: int = 0

    def __str__(self) -> str:
        held = ((getattr(self, metal), metal) for metal in reversed(self.__struct_fields__))
        return ", ".join(f"{count} {metal}" for count, metal in held if count) or "no coins"


class Item(Value, frozen=True):
    name: str
    weight: float = 0
    """Of one."""
    text: str = ""
    quantity: int = 1
    worth: Coins = Coins()
    """Of one."""
    copy: str = ""
    """The game's own record of it, where its name alone would not bring it back as it was."""

    def __str__(self) -> str:
        return counted(self.quantity, self.name)


def with_fewer(pack: tuple[Item, ...], index: int, count: int) -> tuple[Item, ...]:
    """With so many taken off one pile."""
    left = replace(pack[index], quantity=pack[index].quantity - count)
    return (*pack[:index], *([left] if left.quantity > 0 else ()), *pack[index + 1 :])


def with_more(pack: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """On the first pile of its like, or as a new one."""
    alike = (n for n, each in enumerate(pack) if replace(each, quantity=item.quantity) == item)
    index = next(alike, None)
    return (*pack, item) if index is None else with_fewer(pack, index, -item.quantity)
